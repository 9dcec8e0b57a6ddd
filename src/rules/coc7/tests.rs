use super::Coc7;
use crate::rules::mark::{LOST, MAD, SANE};
use crate::rules::shared::percentile::TEMPORARY_INSANITY;
use crate::rules::table::{Table, says};
use crate::time::{DAY, HOUR, MONTH};

const STEPS: [&str; 3] = [
    "kind = 'exposure', loss = '1/1d20'",
    "kind = 'exposure', loss = '0/1d6', creature = true, repeat = 9",
    "kind = 'reward', amount = '1d100'",
];

fn at(pow: i32, settings: &[&str]) -> Table<Coc7> {
    Table::new(&format!("pow = {pow}, intelligence = 60"), &STEPS, settings)
}

#[test]
fn san_starts_at_pow_and_a_roll_at_or_under_it_passes() {
    let mut her = at(70, &[]);
    her.meet(0, &[70]);
    her.meet(0, &[70, 4]);
    assert_eq!((her.mind.san, at(70, &["party.1.san=30"]).mind.san), (65, 30));
}

#[test]
fn a_fumble_takes_the_most_on_100_or_below_san_50_from_96() {
    says(at(50, &[]).meet(0, &[99, 1]), "loses 1 SAN");
    says(at(50, &[]).meet(0, &[100, 99]), "loses 20 SAN");
    says(at(49, &[]).meet(0, &[96, 99]), "loses 20 SAN");
}

#[test]
fn a_loss_of_5_is_temporary_insanity_if_she_passes_her_int_roll() {
    let (mut spared, mut shaken) = (at(80, &[]), at(80, &[]));
    spared.meet(0, &[90, 5, 61]);
    says(shaken.meet(0, &[90, 5, 60, 3]), "for 3 hours");
    assert!(!spared.is(TEMPORARY_INSANITY) && shaken.is(TEMPORARY_INSANITY | SANE));
}

#[test]
fn while_she_is_insane_any_loss_is_a_bout() {
    let mut her = at(80, &[]);
    her.meet(0, &[90, 5, 60, 3]);
    her.wait(2 * HOUR);
    her.meet(0, &[1]);
    her.wait(HOUR);
    her.meet(0, &[1]);
    assert_eq!(her.mind.bouts, 2);
}

#[test]
fn a_fifth_of_the_days_starting_san_is_indefinite_insanity() {
    let mut her = at(60, &[]);
    her.meet(0, &[90, 11, 99]);
    her.wait(DAY);
    her.meet(0, &[90, 8, 99]);
    assert!(her.is(SANE));
    her.meet(0, &[1]);
    assert!(her.is(MAD));
}

#[test]
fn san_0_is_for_good() {
    let mut her = at(3, &["recovery.method=private-care"]);
    her.meet(0, &[90, 4]);
    her.treat(&[]);
    assert!(her.is(LOST) && !her.is_whole());
}

#[test]
fn one_kind_of_creature_costs_no_more_than_its_highest_roll() {
    let mut her = at(80, &[]);
    (0..3).for_each(|_| drop(her.meet(1, &[90, 4])));
    assert_eq!(her.mind.san, 74);
}

#[test]
fn a_reward_stops_at_99_less_her_mythos() {
    says(at(80, &["party.1.cthulhu_mythos=10"]).meet(2, &[50]), "now 89");
}

#[test]
fn care_helps_on_its_roll_and_a_san_roll_then_cures() {
    for (method, highest) in [("recovery.method=private-care", 95), ("recovery.method=institution", 50)] {
        let mut her = at(60, &[method]);
        her.meet(0, &[90, 20, 99]);
        her.treat(&[highest, 3, 44]);
        assert!(her.mind.san == 43 && her.is(MAD) && her.care().period == MONTH);
        her.treat(&[1, 1, 44]);
        assert!(her.is_whole());
    }
}

#[test]
fn an_institution_may_do_nothing_and_a_setback_costs_1d6_and_the_next_month() {
    let mut her = at(60, &["recovery.method=institution"]);
    her.meet(0, &[90, 20, 99]);
    her.treat(&[51]);
    her.treat(&[96, 6]);
    assert_eq!((her.treat(&[]), her.mind.san), (String::new(), 34));
}
