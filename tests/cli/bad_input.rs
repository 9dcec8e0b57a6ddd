use crate::desk::*;

const GOOD: &str = "system = \"dcc\"\n\n[[party]]\nname = \"Peasant\"\ncount = 4\npersonality = \"3d6\"\nwill_bonus = -1\n\n[[step]]\nkind = \"exposure\"\ndc = 12\n";

#[test]
fn a_file_as_people_save_or_type_it_gives_the_same_result() {
    let result = |text: &str| Desk::with(text).ok("run s.toml -n 500 --json");
    let variants = [
        format!("\u{feff}{}", GOOD.replace('\n', "\r\n")),
        GOOD.replace("3d6", "3D6").replace("\"dcc\"", "\"DCC\"").replace("kind = \"exposure\"", "Kind = \"Exposure\""),
        GOOD.replace("12", "\"12\"").replace("will_bonus", "will-bonus"),
        GOOD.replace("-1", "−1"),
        GOOD.replace("-1", "\"–1\"").replace(" = ", "\u{a0}= "),
    ];
    variants.iter().for_each(|text| assert_eq!(result(text), result(GOOD), "{text}"));
}

#[test]
fn a_mistake_is_shown_at_its_line_with_the_nearest_right_name() {
    let mistakes = [
        ("personality", "personalty", &["s.toml:6", "did you mean `personality`"][..]),
        ("exposure", "exposre", &["s.toml:10", "did you mean `exposure`"]),
        ("\"dcc\"", "\"dc\"", &["s.toml:1", "did you mean `dcc`"]),
        ("\"3d6\"", "“3d6”", &["s.toml:6", "curly quote"]),
        ("\"3d6\"", "3d6", &["s.toml:6", "go in quotes"]),
        ("\"3d6\"", "\"3d10\"", &["s.toml:6", "can roll 30"]),
        ("dc = 12", "dc = 12\ngreat_old_one = true", &["s.toml:12", "belongs to ravenloft"]),
        ("dc = 12", "dc = 12\nchance = 50", &["s.toml:12", "did you mean \"50%\""]),
        ("dc = 12", "", &["s.toml:9", "needs `dc`"]),
        ("count = 4", "will = 1", &["not both"]),
        ("dc = 12", "dc = 12\nwho = []", &["s.toml:12", "names nobody"]),
        ("dc = 12", "dc = 12\nwho = -3", &["s.toml:12", "fewer than nobody"]),
        ("\"exposure\"", "\"hazard\"\nsave = \"reflex\"\nfail = -5", &["s.toml:12", "no minus sign"]),
        ("count = 4", "actions = \"0d20\"", &["s.toml:5", "as action dice"]),
        ("count = 4", "actions = \"101d20\"", &["s.toml:5", "100 action dice at most"]),
        ("count = 4", r#"import = "party\peasants.txt""#, &["s.toml:5", "write / in place of"]),
        ("count = 4", r#"import = "party\new.txt""#, &["s.toml:5", "write / in place of"]),
    ];
    for (good, bad, phrases) in mistakes {
        Desk::with(&GOOD.replace(good, bad)).refuses("run s.toml", phrases);
    }
    Desk::new().refuses("run nothing.toml", &["cannot read nothing.toml"]);
    Desk::new()
        .refuses("run scenarios/planescape-howling-stair.toml --set recovery.method=rest", &["have no recovery"]);
}

#[test]
fn loops_zeros_and_sizes_past_a_limit_are_refused() {
    let desk = Desk::with(GOOD);
    let deep = format!("step.1.dc={}1{}", "(".repeat(40), ")".repeat(40));
    let settings = [
        ("party.1.count=1001", "from 0 to 1000"),
        ("step.1.repeat=100001", "from 0 to 100000"),
        ("step.1.dc=201d2", "200 dice"),
        ("step.1.dc=d10001", "sides"),
        ("step.1.who=1-4", "such as 1d4"),
        ("step.1.dc=1/0", "divide by zero"),
        ("step.1.dc=999999*999999", "largest number"),
        ("step.1.chance=nan", "is a share"),
        ("tables.rest.period=0", "cannot be zero"),
        ("recovery={ method = \"rest\", horizon = \"201 years\" }", "200 years"),
        ("recovery={ method = \"magic\", every = \"1 minute\" }", "periods at most"),
        ("step=[{ kind = \"downtime\", method = \"magic\", time = \"200 years\", repeat = 1000 }]", "periods at most"),
        ("vars={ a = \"b\", b = \"a\" }", "go round in a loop"),
        (&deep, "nested 32 deep"),
    ];
    for (setting, cause) in settings {
        desk.refuses(&format!("run s.toml --set '{setting}'"), &[cause]);
    }
    desk.refuses("sweep s.toml --vary step.1.dc=1..200 --vary dc_shift=-50..50", &["10,000 points"]);
    desk.refuses("run s.toml -n 0", &["from 1 to"]);
    desk.refuses("run s.toml --rows 1M --out o", &["500,000 campaigns here"]);
    desk.write("s.toml", "extends = 's.toml'");
    desk.refuses("run s.toml", &["in a loop"]);
    desk.write("s.toml", "#".repeat(3 << 20));
    desk.refuses("run s.toml", &["larger than the limit"]);
    desk.write("s.toml", format!("a = {}", "[".repeat(100_000)));
    desk.refuses("run s.toml", &["not valid TOML"]);
}

#[test]
fn flags_that_could_be_read_two_ways_are_refused() {
    let desk = Desk::with(GOOD);
    desk.refuses("sweep s.toml --vary step.1.chance=0..1:25%", &["mixes percentages"]);
    desk.refuses("sweep s.toml --vary step.1.chance=0%..100%:0.25", &["mixes percentages"]);
    desk.refuses("run s.toml --set step.1.dc=“12”", &["curly quote"]);
}

#[test]
fn a_file_counts_toward_the_limit_on_imports_each_time_that_it_is_named() {
    let fights = "[[step]]\nkind = 'fight'\nfoes_file = 'foes\\rats.txt'\n".repeat(30);
    let desk = Desk::with(&format!("system = 'dcc'\nparty = [{{}}]\n{fights}"));
    let rat = "Rat: Init +0; Atk bite +0 melee (1); AC 10; hp 1";
    desk.write("foes/rats.txt", rat);
    desk.ok("run s.toml -n 10");
    desk.write("foes/rats.txt", rat.to_owned() + &"\n".repeat(100_000));
    desk.refuses("run s.toml", &["s.toml:65", "may import 2 MB at most"]);
}
