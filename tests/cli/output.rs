use std::process::Stdio;

use crate::desk::*;

pub const EVERY_REPORT: [&str; 9] = [
    "run s.toml -n 2k --rows 3",
    "story s.toml",
    "sweep s.toml -n 1k --vary dc_shift=-2..2",
    "sweep s.toml -n 500 --vary dc_shift=-9..9 --vary rulings.shattered=dying,survives,dies",
    "tune s.toml -n 1k --vary dc_shift=-2..2 --target dead=10%",
    "advise s.toml -n 200 --target dead=5%",
    "compare s.toml -n 1k --against dc_shift=2",
    "rulings s.toml -n 1k",
    "check s.toml -n 1k",
];

/// A funnel in which every name is `name`, with a number after it.
pub fn named(name: &str, rooms: usize) -> Desk {
    let quoted = |number: usize| serde_json::to_string(&format!("{name}{number}")).unwrap();
    let room =
        |number| format!("[[room]]\nname = {}\nstep = [{{ kind = 'exposure', dc = 11, who = 1 }}]\n", quoted(number));
    let (first, second) = (quoted(1), quoted(2));
    Desk::with(&format!(
        "title = {first}\nsystem = 'dcc'\nplayers = [{first}, {second}]\nparty = [{{ name = {first}, count = 20 }}, {{ name = {second} }}]\n\
         recovery.method = 'rest'\nexpect = [{{ party = 1, metric = 'dead', at_most = 0.9 }}]\n{}",
        (1..=rooms).map(room).collect::<String>()
    ))
}

#[test]
fn output_is_the_same_bytes_at_1_2_and_7_threads() {
    let desk = Desk::new();
    for job in [
        format!("run {GAUNTLET} -n 300k"),
        format!("run {FUNNEL} -n 20k"),
        "run scenarios/long-winter.toml --exact".to_owned(),
    ] {
        let with = |threads: u32| (desk.ok(&format!("{job} --json --threads {threads} --out o")), desk.contents("o"));
        assert!(with(1) == with(2) && with(1) == with(7), "{job}");
    }
}

#[test]
fn the_summary_answers_in_words_and_has_no_colour_when_piped() {
    let summary = Desk::new().ok(&format!("run {FUNNEL} -n 20k"));
    has(
        &summary,
        &[
            "Every player keeps someone in",
            "The killer is room",
            "never are",
            "Default scores for Peasant",
            "dissolves in fresh water",
        ],
    );
    assert!(!summary.contains('\u{1b}'));
    has(
        &Desk::new().ok("run scenarios/ravenloft-widows-lantern.toml -n 1k"),
        &["Lost one not possible under these rules"],
    );
}

#[test]
fn out_writes_a_page_tidy_tables_and_charts_and_deletes_nothing() {
    let desk = Desk::new();
    desk.write("o/mine.txt", "keep");
    let run = desk.json(&format!("run {FUNNEL} -n 50 --rows 50 --out o"));
    let names: Vec<_> = desk.contents("o").into_iter().map(|(name, _)| name).collect();
    let expected = "attrition.svg effects.svg fates.svg metrics.csv mine.txt party.csv players.csv recovery.csv recovery.svg report.html rows.csv steps.csv survivors.csv survivors.svg";
    assert_eq!(names.join(" "), expected);
    let dead = mean(&run["metrics"]["dead"]);
    assert!(desk.read("o/metrics.csv").starts_with(&format!("metric,mean,low,high\ndead,{dead},")));
    let rows = desk.read("o/rows.csv");
    assert_eq!(
        rows.lines().filter(|row| row.split(',').nth(4) == Some("dead")).count() as f64
            / (rows.lines().count() - 1) as f64,
        dead
    );
    desk.ok("run scenarios/planescape-howling-stair.toml -n 50 --out p");
    has(&desk.read("p/track.svg"), &["Madness rating per character"]);
}

#[test]
fn users_text_stays_text_in_every_format() {
    let desk = named("=<b>&\"\u{1b}[31m\u{7}|@x", 3);
    for (command, number) in EVERY_REPORT.iter().zip(1..) {
        assert!(!desk.ok(&format!("{command} --out o{number}")).contains(['\u{1b}', '\u{7}']), "{command}");
        for (name, text) in desk.contents(&format!("o{number}")) {
            let is_safe = match name.rsplit('.').next().unwrap() {
                "svg" => roxmltree::Document::parse(&text).is_ok(),
                "csv" => !["\n=", ",=", "\n\"=", ",\"="].iter().any(|start| text.contains(start)),
                _ => !text.contains("<b>") && !text.contains("<script") && !text.contains("src="),
            };
            assert!(is_safe && !text.contains('\u{1b}'), "{command}: {name}");
        }
    }
    desk.exits(1, "check s.toml -n 1k --set expect.1.at_most=0 --junit j.xml --markdown m.md");
    assert!(roxmltree::Document::parse(&desk.read("j.xml")).is_ok());
    has(&desk.read("m.md"), &["\\<b\\>\\&", "\\|@\u{2060}x"]);
}

#[test]
fn an_unwritable_out_is_found_before_the_run() {
    let desk = Desk::new();
    desk.write("taken/report.html/inner", "");
    for out in [format!("{ONE_SAVE}/below"), "taken".to_owned()] {
        desk.refuses(&format!("run {FUNNEL} -n 10B --out {out}"), &["cannot write"]);
    }
}

#[test]
fn a_failed_write_leaves_the_earlier_files_whole() {
    let desk = Desk::new();
    desk.ok(&format!("run {ONE_SAVE} -n 10 --out o"));
    desk.write("o/rows.csv/in the way", "");
    let before = desk.contents("o");
    desk.exits(2, &format!("run {ONE_SAVE} -n 20 --out o --rows 1"));
    assert_eq!(desk.contents("o"), before);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    let mut child = desk.command("schema").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let output = Desk::new().command("schema").stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    has(&String::from_utf8_lossy(&output.stderr), &["cannot write to standard output"]);
}

#[cfg(unix)]
#[test]
fn a_limit_on_file_size_is_an_error_that_leaves_nothing_behind() {
    let desk = Desk::new();
    let line = format!("ulimit -f 8; exec '{}' run {FUNNEL} -n 100 --out out", env!("CARGO_BIN_EXE_alienist"));
    let ran = std::process::Command::new("sh").args(["-c", &line]).current_dir(desk.path("")).output().unwrap();
    has(&String::from_utf8_lossy(&ran.stderr), &["cannot write out/report.html"]);
    assert_eq!((ran.status.code(), desk.contents("out")), (Some(2), Vec::new()));
}

#[test]
fn the_words_for_a_fate_and_a_ruling_follow_the_scenario() {
    let desk = Desk::with("system = 'dcc'\nparty = [{}]\nstep = [{ kind = 'exposure', dc = 12, repeat = 9 }]");
    has(&desk.ok("run s.toml -n 100 --set tables.lost_below=8"), &["Personality below 8"]);
    let lethal = "--set rulings.crisis_lethality=0.4% --set rulings.shattered=survives --set tables.lost_below=0";
    has(&desk.ok(&format!("run s.toml -n 10k {lethal}")), &["0.4% of crises"]);
    assert!(
        !desk.ok("sweep s.toml -n 100 --vary rulings.shattered=survives,dying").contains("differ from the default")
    );
}
