use alienist::{Options, Verdict};

use crate::desk::*;

/// `mad` is the step's chance, near a half, where sampling is noisiest.
fn coin(chance: &str) -> String {
    format!(
        "system = 'planescape'\nparty = [{{ rating = 15, innate = true, per_level = 1 }}]\nstep = [{{ id = 'toss', kind = 'level-up', chance = '{chance}' }}]\n"
    )
}

/// On average it kills five, whatever `who` is below.
fn cull(who: &str) -> String {
    format!(
        "system = 'dcc'\nparty = [{{ count = 9 }}]\nstep = [{{ kind = 'hazard', fail = 'death', who = '{who}' }}]\n"
    )
}

fn blessed(text: &str) -> Desk {
    let desk = Desk::with(text);
    desk.ok("check --bless s.toml");
    desk
}

/// Checks a file from `seeds` fresh seeds, through the library.
fn always(desk: &Desk, file: &str, seeds: u64, verdict: Verdict) {
    for seed in 1000..1000 + seeds {
        let checked = alienist::check(desk.path(file), &Options { seed: Some(seed), ..Options::default() }).unwrap();
        assert_eq!(checked.verdict(), verdict, "seed {seed}: {checked}");
    }
}

fn error_rates(seeds: u64) {
    let desk = blessed(&coin("50%"));
    always(&desk, "s.toml", seeds, Verdict::Passed);
    always(&desk, ONE_SAVE, seeds, Verdict::Passed);
    desk.write("s.toml", coin("51%"));
    always(&desk, "s.toml", seeds, Verdict::Failed);
    let desk = blessed(&cull("5"));
    desk.write("s.toml", cull("1d3+3"));
    always(&desk, "s.toml", seeds.div_ceil(10), Verdict::Failed);
    has(&desk.exits(1, "check s.toml").out, &["1 figure out of bounds", "games with at most"]);
}

#[test]
fn it_raises_no_false_alarm_and_catches_a_shift_or_a_change_of_shape() {
    error_rates(3);
}

#[test]
#[ignore = "the measurement behind docs/check.md; takes minutes"]
fn two_hundred_times_over() {
    error_rates(200);
}

#[test]
fn a_failure_shows_old_and_new_and_the_command_that_accepts_it() {
    let desk = blessed(&coin("50%"));
    let saved = desk.read("s.baseline.json");
    desk.write("s.toml", coin("60%"));
    let ran = desk.exits(1, "check s.toml --junit j.xml --markdown m.md --out o");
    has(&ran.out, &["FAILED s.toml", "mad: 50.0% → 60.0% (tolerance ± 0.5 points)", "alienist check --bless s.toml"]);
    let junit = desk.read("j.xml");
    assert_eq!(
        roxmltree::Document::parse(&junit).unwrap().descendants().filter(|node| node.has_tag_name("failure")).count(),
        1
    );
    has(&desk.read("m.md"), &["| s.toml | failed |", "50.0% → 60.0%"]);
    has(&desk.read("o/1-survivors.svg"), &["Baseline", "Now"]);
    assert_eq!(desk.read("s.baseline.json"), saved);
    desk.ok("check --bless s.toml");
    assert_eq!(desk.ok("check s.toml").lines().count(), 1);
}

#[test]
fn a_shift_right_at_the_tolerance_is_undecided_unless_it_is_exact() {
    let desk = Desk::with(&coin("50%"));
    desk.ok("check --bless --exact s.toml");
    has(
        &desk.exits(3, "check s.toml --set step.toss.chance=50.5% --max-campaigns 2M").out,
        &["UNDECIDED", "--max-campaigns"],
    );
    desk.exits(0, "check s.toml --exact --set step.toss.chance=50.49%");
    desk.exits(1, "check s.toml --exact --set step.toss.chance=50.51%");
}

#[test]
fn expectations_hold_the_party_a_step_or_an_entry() {
    let expect = |keys: &str| Desk::with(&format!("{}[[expect]]\n{keys}", coin("50%")));
    expect("metric = 'mad'\nbetween = ['45%', 0.55]").ok("check s.toml");
    expect("metric = 'rating'\nparty = 1\nat_least = 15.4").ok("check s.toml");
    has(
        &expect("metric = 'mad'\nstep = 'toss'\nat_most = '90%'").exits(1, "check s.toml").out,
        &["step.toss.mad is 100%", "at most 90.0%"],
    );
    expect("metric = 'mad'\nbetween = [10, 20]").refuses("check s.toml", &["did you mean \"10%\"", "s.toml:6"]);
}

#[test]
fn there_must_be_something_to_check_and_a_sample_that_can_resolve_it() {
    let desk = Desk::with(&coin("50%"));
    desk.refuses("check s.toml", &["neither an [[expect]] nor a baseline"]);
    desk.refuses("check --bless s.toml -n 1000", &["cannot resolve"]);
    assert!(!desk.path("s.baseline.json").exists());
}

#[test]
fn a_damaged_or_newer_baseline_is_an_error_and_is_left_alone() {
    let desk = blessed(&coin("50%"));
    let saved = desk.read("s.baseline.json");
    for (text, cause) in [
        (saved[..saved.len() / 2].to_owned(), "is damaged"),
        (saved.replace("\"format\": 1", "\"format\": 2"), "newer alienist"),
    ] {
        desk.write("s.baseline.json", &text);
        desk.refuses("check s.toml", &["s.baseline.json", cause]);
        assert_eq!(desk.read("s.baseline.json"), text);
    }
    desk.write("s.baseline.json", format!("\u{feff}{}", saved.replace('\n', "\r\n")));
    desk.ok("check s.toml");
}

#[test]
fn a_folder_is_every_scenario_in_it() {
    let desk = Desk::new();
    ["d/a.toml", "d/deep/b.toml"].iter().for_each(|file| desk.write(file, coin("50%")));
    desk.ok("check --bless --exact d");
    desk.write("d/a.toml", coin("40%"));
    has(&desk.exits(1, "check --exact d").out, &["FAILED d/a.toml", "--bless --exact", "ok d/deep/b.toml"]);
}

#[test]
fn a_baseline_of_format_1_still_opens() {
    Desk::new().ok("check tests/fixtures/format-1.toml");
}

#[test]
fn a_report_is_never_written_over_a_scenario_or_its_files() {
    let desk = Desk::with("system = 'dcc'\nextends = 'base.txt'\nexpect = [{ metric = 'dead', at_most = 1 }]");
    desk.write("base.txt", "party = [{}]\nstep = [{ kind = 'exposure', dc = 10 }]");
    for flag in ["--junit other.toml", "--markdown s.toml", "--junit ./base.txt", "--junit s.baseline.json"] {
        desk.refuses(&format!("check --exact {flag} s.toml"), &["will not be written"]);
    }
    desk.ok("check --exact --junit check.xml s.toml");
}
