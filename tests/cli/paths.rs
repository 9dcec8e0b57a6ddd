//! How flags name a part of a scenario, or a figure of one.

use crate::desk::*;

const HALLS: &str = r#"
system = "dcc"
party = [{ name = "Dr. Vane", count = 4 }, { count = 3 }, { name = "Character (2)" }, {}]
room = [
  { name = "Hall", step = [{ id = "idol", kind = "exposure", dc = 15, dcc = { dc = 12 } }] },
  { name = "Hall", step = [{ kind = "exposure", dc = 5 }] },
]
"#;

#[test]
fn a_setting_wins_over_a_key_for_one_system() {
    let points = &Desk::with(HALLS).json("sweep s.toml --exact --vary step.idol.dc=2,25")["points"];
    assert!(mean(&points[1]["metrics"]["dead"]) > mean(&points[0]["metrics"]["dead"]) + 0.5);
}

#[test]
fn a_name_may_have_a_full_stop_in_it() {
    let desk = Desk::with(HALLS);
    let figure = |name| {
        let sweep = desk.json(&format!("sweep s.toml -n 500 --vary step.idol.dc=20 --metric 'party.{name}.dead'"));
        mean(&sweep["points"][0]["metrics"]["party.Dr. Vane.dead"])
    };
    assert!(figure("1") > 0.1 && figure("1") == figure("Dr. Vane"));
    desk.ok(
        "sweep s.toml -n 9 --set 'room.2.name=1. Crypt' --vary 'room.1. Crypt.chance=0,1' --metric 'room.1. Crypt.mad'",
    );
}

#[test]
fn a_name_that_fits_two_or_is_of_the_wrong_sort_is_refused() {
    let desk = Desk::with(HALLS);
    desk.refuses("run s.toml --set room.Hall.skip=true", &["more than one room is called `Hall`", "1 or 2"]);
    desk.refuses("sweep s.toml --vary dc_shift=0,1 --metric room.Hall.dead", &["more than one room"]);
    desk.refuses("sweep s.toml --vary dc_shift=0,1 --metric step.2.dead", &["kept by room"]);
}

#[test]
fn entries_never_share_a_name() {
    has(&Desk::with(HALLS).ok("inspect s.toml"), &["Character (2)", "Character (3)"]);
}

#[test]
fn advice_reaches_entries_with_no_name_and_figures_that_are_fractions() {
    has(
        &Desk::with(HALLS).ok("advise s.toml -n 2000 --target 'survivors>=9'"),
        &["party.1.count=5", "party.2.count=4"],
    );
    let desk = Desk::with("system = 'mythos'\nparty = [{}]\nstep = [{ kind = 'creature', cr = '19/2' }]");
    has(&desk.ok("advise s.toml --exact --target 'sanity_damage>=9'"), &["step.1.cr=10.5"]);
}

#[test]
fn a_star_reaches_a_key_that_is_given_for_one_system() {
    let desk = Desk::with(&HALLS.replace("dc = 15, ", ""));
    assert!(mean(&desk.json("run s.toml -n 500 --set step.*.dc=60")["metrics"]["dead"]) > 0.9);
}

#[test]
fn advice_counts_from_the_figures_in_force_and_keeps_edits_that_tie() {
    let steps =
        "step = [{ kind = 'hazard', fail = 'death', chance = 0.1 }, { kind = 'hazard', fail = 'death', chance = 0.1 }";
    let desk = Desk::with(&format!(
        "system = 'dcc'\nparty = [{{}}]\ndcc.dc_shift = 6\n{steps}, {{ kind = 'exposure', dc = 9 }}]"
    ));
    has(&desk.ok("advise s.toml --exact --target dead=1%"), &["dc_shift=4", "step.1.skip=true", "step.2.skip=true"]);
}

#[test]
fn a_path_that_a_later_one_undoes_is_refused() {
    let desk = Desk::with(HALLS);
    desk.refuses("sweep s.toml --vary room.1.step.1.dc=10,10,12 --vary step.idol.dc=10,11", &["changes nothing"]);
    desk.ok("sweep s.toml -n 9 --vary 'step.idol.dc=\"9\",9,10'");
}
