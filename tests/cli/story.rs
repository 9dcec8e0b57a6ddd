use crate::desk::*;

#[test]
fn the_stories_of_a_run_add_up_to_its_fates() {
    const CAMPAIGNS: usize = 70;
    let desk = Desk::new();
    for file in [FUNNEL, "scenarios/mythos-tidewater-codex.toml"] {
        let story = |campaign| {
            desk.json(&format!("story {file} --seed 7 --campaign {campaign}"))["characters"].as_array().unwrap().clone()
        };
        let cast: Vec<_> = (1..=CAMPAIGNS).flat_map(story).collect();
        let metrics = &desk.json(&format!("run {file} --seed 7 -n {CAMPAIGNS}"))["metrics"];
        for fate in ["dead", "lost_one", "mad", "sane"] {
            assert_eq!(
                cast.iter().filter(|her| her["fate"] == fate).count() as f64 / cast.len() as f64,
                mean(&metrics[fate]),
                "{fate}"
            );
        }
        let days: Vec<_> = cast.iter().filter_map(|her| her["recovery_days"].as_f64()).collect();
        assert!((days.iter().sum::<f64>() / days.len() as f64 - mean(&metrics["recovery_days"])).abs() < 1e-6);
    }
}

#[test]
fn where_finds_the_first_campaign_in_which_it_happened() {
    let desk = Desk::new();
    let story = desk.json(&format!("story {FUNNEL} --where wipe"));
    let wipes = |campaigns: u64| {
        (mean(&desk.json(&format!("run {FUNNEL} -n {campaigns}"))["metrics"]["wipe"]) * campaigns as f64).round()
    };
    let campaign = story["campaign"].as_u64().unwrap();
    assert_eq!([wipes(campaign - 1), wipes(campaign)], [0.0, 1.0]);
    has(
        &desk.ok(&format!("story {FUNNEL} --where wipe")),
        &["Madness save", "against DC", "Round 1", "attacks Cured salter"],
    );
}

#[test]
fn where_says_so_when_it_never_happened() {
    let desk = Desk::new();
    has(&desk.ok(&format!("story {ONE_SAVE} --where wipe -n 100")), &["none of 100 campaigns"]);
    has(
        &desk.ok("story scenarios/ravenloft-widows-lantern.toml --where lost_one"),
        &["not possible under these rules"],
    );
    desk.refuses(&format!("story {ONE_SAVE} --where wipw"), &["did you mean `wipe`"]);
}
