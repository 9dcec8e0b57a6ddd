use serde_json::Value;

use crate::desk::*;

const SYSTEMS: [&str; 6] = ["dcc", "planescape", "ravenloft", "mythos", "coc7", "delta-green"];
const COMMANDS: [&str; 13] = [
    "run",
    "story",
    "sweep",
    "tune",
    "advise",
    "compare",
    "rulings",
    "check",
    "merge",
    "inspect",
    "new",
    "schema",
    "completions",
];

#[test]
fn every_starter_works_under_every_command() {
    let desk = Desk::new();
    for system in SYSTEMS {
        desk.ok(&format!("new {system}"));
        let file = format!("{system}.toml");
        assert_eq!(desk.json(&format!("run {file} -n 500 --out {system}"))["system"], system);
        has(&desk.read(format!("{system}/report.html")), &["How characters end"]);
        let tip = desk
            .read(&file)
            .split("try: alienist ")
            .nth(1)
            .unwrap()
            .lines()
            .next()
            .unwrap()
            .replace("THIS_FILE", &file);
        for line in [
            tip,
            format!("story {file}"),
            format!("rulings {file}"),
            format!("advise {file} --target mad=1%"),
            format!("tune {file} --vary party.1.count=3..4 --target mad=1%"),
        ] {
            has(&desk.ok(&format!("{line} -n 200")), &["My "]);
        }
    }
}

#[test]
fn new_never_overwrites() {
    let desk = Desk::with("mine");
    desk.refuses("new s.toml --system mythos", &["already exists"]);
    assert_eq!(desk.read("s.toml"), "mine");
}

#[test]
fn every_shipped_scenario_fits_the_schema_and_a_slip_does_not() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("schema.json", serde_json::from_str(&Desk::new().ok("schema")).unwrap()).unwrap();
    let schema = compiler.compile("schema.json", &mut schemas).unwrap();
    let fault = |text: &str| {
        schemas.validate(&toml::from_str::<Value>(text).unwrap(), schema).err().map(|fault| format!("{fault:#}"))
    };
    for file in ["scenarios", "src", "reports", "benches", "tests"].iter().flat_map(|folder| files(folder, ".toml")) {
        assert_eq!(fault(&std::fs::read_to_string(&file).unwrap()), None, "{}", file.display());
    }
    assert!(fault("system = 'dcc'\nstep = [{ kind = 'exposure', fail = 1 }]").is_some());
}

#[test]
fn each_help_has_an_example_and_completions_know_every_command() {
    let desk = Desk::new();
    COMMANDS
        .iter()
        .for_each(|command| has(&desk.ok(&format!("{command} --help")), &["Example:", &format!("alienist {command}")]));
    has(&desk.ok("completions fish"), &COMMANDS);
}
