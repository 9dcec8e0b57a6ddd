use crate::desk::*;

#[test]
fn merged_shards_are_the_same_bytes_as_one_run() {
    let desk = Desk::new();
    let jobs = [
        format!("run {FUNNEL} -n 5003 --seed 4 --set vars.dread=9"),
        format!("run {GAUNTLET} -n 300k"),
        format!("sweep {ONE_SAVE} --vary step.idol.dc=8..12 -n 3k --metric step.idol.dead"),
    ];
    for (job, number) in jobs.iter().zip(1..) {
        (1..=3).rev().for_each(|shard| drop(desk.ok(&format!("{job} --shard {shard}/3 --out shards{number}"))));
        assert_eq!(
            desk.ok(&format!("merge shards{number} --out merged{number}")),
            desk.ok(&format!("{job} --out whole{number}"))
        );
        assert_eq!(desk.ok(&format!("merge shards{number} --json")), desk.ok(&format!("{job} --json")));
        assert_eq!(desk.contents(&format!("merged{number}")), desk.contents(&format!("whole{number}")));
    }
}

#[test]
fn a_missing_repeated_foreign_or_damaged_shard_is_refused_by_name() {
    let desk = Desk::new();
    let shard = |name: &str, flags: &str| desk.write(name, desk.ok(&format!("run {ONE_SAVE} -n 100 --shard {flags}")));
    [("a", "1/2"), ("b", "2/2"), ("seed", "2/2 --seed 9"), ("edit", "2/2 --set step.1.dc=3")]
        .iter()
        .for_each(|(name, flags)| shard(name, flags));
    desk.write("torn", desk.read("b").replacen("\"campaigns\":100", "\"campaigns\":101", 1));
    desk.refuses("merge a", &["missing", "2/2"]);
    desk.refuses("merge a b a", &["1/2 is given twice"]);
    desk.refuses("merge a seed", &["seed is not from the same run", "its seed differs"]);
    desk.refuses("merge a edit", &["its --set differs"]);
    desk.refuses("merge a torn", &["torn is damaged"]);
    std::fs::remove_file(desk.path(ONE_SAVE)).unwrap();
    has(&desk.ok("merge b a"), &["100 campaigns"]);
}

#[test]
fn a_shard_of_format_1_still_opens() {
    has(&Desk::new().ok("merge tests/fixtures/format-1.shard.json"), &["Format 1", "3 campaigns"]);
}
