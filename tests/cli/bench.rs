//! The designer's commands, against answers worked out by hand.

use serde_json::json;

use crate::desk::*;

/// With Will +0 she is shattered, and dies, on a roll of DC − 10 or less.
const PLAIN: &str = "system = 'dcc'\nvars.dread = 15\nparty = [{ name = 'P', count = 4, will = 0 }]\nstep = [{ id = 'idol', kind = 'exposure', dc = 'dread' }]";

#[test]
fn the_wider_bands_make_14_8_in_100_lost_ones() {
    let desk = Desk::with(&format!("extends = '{ONE_SAVE}'\n[tables]\nbands = [1, 6, 11, 16]"));
    assert_eq!((1000.0 * mean(&desk.json("run s.toml --exact")["metrics"]["lost_one"])).round(), 148.0);
    desk.refuses("run s.toml --set rulings.shatter_margin=8", &["`tables.bands` already says"]);
    desk.ok("run s.toml -n 1 --set rulings.shatter_margin=8 --set rulings.shatter_margin=default");
}

#[test]
fn a_file_that_extends_another_can_change_one_of_its_steps_and_its_recovery() {
    let desk = Desk::with(&format!("extends = '{ONE_SAVE}'\nstep.idol.dc = 9\ntables.rest.period = '3 days'"));
    let days = |line: &str| {
        mean(&desk.json(&format!("run {line} --exact --set 'recovery.horizon=50 years'"))["metrics"]["recovery_days"])
    };
    assert!((days("s.toml") * 10.0 - days(&format!("{ONE_SAVE} --set step.idol.dc=9"))).abs() < 1e-6);
}

#[test]
fn a_sweep_has_a_point_for_each_value_and_a_grid_for_each_pair() {
    let desk = Desk::with(PLAIN);
    for flags in ["--exact", "-n 20k"] {
        let sweep =
            desk.json(&format!("sweep s.toml --vary dc_shift=-2..2 --vary rulings.shattered=dying,survives {flags}"));
        let points = sweep["points"].as_array().unwrap();
        assert_eq!(
            (points.len(), &points[1]["values"]),
            (10, &json!({ "dc_shift": -2, "rulings.shattered": "survives" }))
        );
        for (pair, faces) in points.chunks(2).zip(3..) {
            agrees(&pair[0]["metrics"]["dead"], f64::from(faces) / 20.0);
            assert_eq!(mean(&pair[1]["metrics"]["dead"]), 0.0);
        }
    }
}

#[test]
fn a_path_that_names_nothing_lists_what_is_there() {
    let desk = Desk::with(PLAIN);
    desk.refuses("sweep s.toml --vary step.idle.dc=1..3", &["did you mean `idol`"]);
    desk.refuses("sweep s.toml --vary step.idol.dc=1,2 --vary step.1.dc=3,4", &["changes nothing"]);
    desk.refuses("sweep s.toml --vary vars.fear=1..3", &["dread"]);
    desk.refuses("sweep s.toml --vary tables.loss.huge=1..3", &["minor, moderate, major"]);
}

#[test]
fn tune_lists_a_plateau_whole_and_does_not_pick_the_dc_that_kills() {
    let desk = Desk::new();
    for flags in ["--exact", "-n 100k"] {
        let tune = |target: &str| {
            desk.json(&format!(
                "tune {ONE_SAVE} --vary step.idol.dc=5..25 --set recovery.method=none {flags} --target {target}"
            ))["tunings"][0]
                .take()
        };
        let trap = tune("lost_one=11%");
        assert_eq!((&trap["meets"], &trap["choice"]["values"]["step.idol.dc"]), (&json!([25]), &json!(9)));
        assert_eq!(tune("lost_one=14% --within 0.35%")["meets"], json!((11..=22).collect::<Vec<_>>()));
    }
    has(
        &desk.ok(&format!("tune {ONE_SAVE} --vary step.idol.dc=5..25 --target lost_one=40% --exact")),
        &["is out of reach"],
    );
}

#[test]
fn tune_for_makes_a_table_of_dcs() {
    let table =
        Desk::with(PLAIN).json("tune s.toml --vary vars.dread=5..25 --for party.P.will=0..3 --target dead=10% --exact");
    let choices: Vec<_> =
        table["tunings"].as_array().unwrap().iter().map(|row| row["choice"]["values"]["vars.dread"].clone()).collect();
    assert_eq!(choices, [12, 13, 14, 15]);
}

#[test]
fn compare_gives_each_difference_with_its_interval() {
    let desk = Desk::with(PLAIN);
    desk.write("harder.toml", "extends = 's.toml'\nvars.dread = 17");
    for flags in ["--exact", "-n 20k"] {
        agrees(&desk.json(&format!("compare s.toml harder.toml {flags}"))["variants"][1]["differences"]["dead"], 0.1);
    }
}

#[test]
fn compare_runs_one_adventure_under_every_system() {
    let (desk, file) = (Desk::new(), "scenarios/three-horrors.toml");
    let all = desk.json(&format!("compare {file} -n 5k --systems dcc,planescape,ravenloft,mythos,coc7,delta-green"));
    assert_eq!(all["variants"][3]["metrics"], desk.json(&format!("run {file} -n 5k --set system=mythos"))["metrics"]);
    has(
        &desk.ok(&format!("compare {file} -n 5k --systems dcc,coc7")),
        &["has reached SAN 0", "not possible", "no use for step.dc"],
    );
}

#[test]
fn rulings_are_ranked_by_how_far_they_move_the_result() {
    let readings = &Desk::with(PLAIN).json("rulings s.toml --exact")["readings"];
    for (rank, ruling, change) in [(0, "shattered", -0.25), (1, "shatter_margin", 0.1)] {
        assert_eq!(readings[rank]["ruling"], ruling);
        agrees(&readings[rank]["differences"]["dead"], change);
    }
    assert_eq!(readings.as_array().unwrap().last().unwrap()["matters"], false);
}

#[test]
fn each_piece_of_advice_does_what_it_says_when_it_is_applied() {
    let desk = Desk::with(PLAIN);
    let best = &desk.json("advise s.toml --target dead=15% --exact")["edits"][0];
    assert_eq!((&best["set"], &best["meets"]), (&json!("step.idol.dc=dread-2"), &json!(true)));
    agrees(&best["figure"], 0.15);
    let advice = desk.json(&format!("advise {FUNNEL} --target every_player_keeps_one=80% -n 2k"));
    assert!(advice["edits"].as_array().unwrap().len() > 5);
    for edit in advice["edits"].as_array().unwrap() {
        let applied = desk.json(&format!("run {FUNNEL} -n 2k --set '{}'", edit["set"].as_str().unwrap()));
        assert_eq!(applied["metrics"]["every_player_keeps_one"], edit["figure"]);
    }
}

#[test]
fn advice_that_works_by_ruining_the_party_says_so() {
    let desk = Desk::with("system = 'mythos'\nparty = [{}]\nstep = [{ kind = 'creature', cr = 20 }]");
    has(&desk.ok("advise s.toml --target mad=5% --exact"), &["But the dead and lost go from 0% to 95.0%"]);
}
