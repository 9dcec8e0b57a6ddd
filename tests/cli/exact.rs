use crate::desk::*;

#[test]
fn the_gauntlets_fates_are_those_of_icepool() {
    let desk = Desk::new();
    let fates = |scores: &str| desk.json(&format!("run {GAUNTLET} --exact --set recovery.method=none {scores}"));
    agrees(&fates("")["metrics"]["lost_one"], 0.5191664851);
    let fixed = fates("--set party.1.personality=11 --set party.1.intelligence=11");
    agrees(&fixed["metrics"]["lost_one"], 0.487116254971293);
    assert_eq!((&fixed["method"], half_width(&fixed["metrics"]["dead"])), (&"exact".into(), 0.0));
}

#[test]
#[ignore = "takes half a minute in a release build"]
fn the_whole_gauntlet_solves_with_recovery() {
    let metrics = &Desk::new().json(&format!("run {GAUNTLET} --exact"))["metrics"];
    agrees(&metrics["lost_one"], 0.5191664851);
    assert!((mean(&metrics["recovery_days"]) - 633.855).abs() < 5e-4);
}

/// Spears and Spreadsheets, December 2023.
#[test]
fn the_published_delta_green_figures_come_out() {
    let desk = Desk::with(
        "system = 'delta-green'\nparty = [{ pow = 18 }]\nstep = [{ kind = 'exposure', loss = '1d10/1d100' }]",
    );
    let metrics = &desk.json("run s.toml --exact")["metrics"];
    agrees(&metrics["lost_one"], 0.0288);
    agrees(&metrics["temporary_insanity"], 0.5828);
}

#[test]
fn it_names_the_step_that_it_cannot_solve() {
    let desk = Desk::new();
    desk.refuses(&format!("run {FUNNEL} --exact"), &["\"The tide turns early\"", "random `who`", "drop --exact"]);
    desk.refuses("run benches/peers/fight.toml --exact", &["\"Fight\"", "fight.toml:10", "drop --exact"]);
    desk.refuses(
        &format!("run {ONE_SAVE} --exact --set step.idol.dc=1d20 --set step.idol.repeat=30"),
        &["\"The idol speaks\"", "budget"],
    );
}

#[test]
fn a_step_with_no_repeats_does_not_happen() {
    let desk = Desk::with("system = 'dcc'\nparty = [{}]\nstep = [{ kind = 'exposure', dc = 30, repeat = 0 }]");
    assert!(mean(&desk.json("run s.toml --exact")["metrics"]["sane"]) > 1.0 - 1e-9);
}
