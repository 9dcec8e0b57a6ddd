use super::Planescape;
use super::symptoms::{DISILLUSIONED, Symptom};
use crate::rules::mark::{LOST, MAD, SANE};
use crate::rules::table::{Table, says};

const DC_20: &str = "kind = 'exposure', dc = 20, repeat = 2";
const INJURY: &str = "kind = 'trigger', event = 'injury'";

fn at(rating: i32, step: &str, settings: &[&str]) -> Table<Planescape> {
    Table::new(&format!("rating = {rating}, hp = 9"), &[step], settings)
}

#[test]
fn the_margin_sets_the_points() {
    for (roll, dice) in [(19, "1d4"), (15, "1d4"), (14, "1d6"), (10, "1d6"), (9, "2d4"), (5, "2d4"), (4, "2d6")] {
        says(at(0, DC_20, &[]).meet(0, &[roll, 3]), &format!("rises by 3 ({dice})"));
    }
}

#[test]
fn natural_rolls_count_and_a_pass_gives_immunity() {
    let mut her = at(0, "kind = 'catastrophe', dc = 30, repeat = 2", &[]);
    says(her.meet(0, &[20]), "passes");
    says(her.meet(0, &[]), "need not save");
    says(at(0, "kind = 'contact', hd = 2", &["party.1.will=20"]).meet(0, &[1, 1]), "DC 11: fails by 1");
}

#[test]
fn at_16_she_is_mad_and_saves_add_nothing_more() {
    let mut her = at(12, DC_20, &[]);
    her.meet(0, &[19, 3]);
    assert!(her.is(SANE));
    her.meet(0, &[19, 1]);
    assert!(her.is(MAD));
    assert_eq!(her.meet(0, &[]), "");
}

#[test]
fn from_31_an_exposure_is_a_trigger_that_gives_no_immunity_unless_points_go_on() {
    let mut her = at(31, DC_20, &[]);
    (0..2).for_each(|_| says(her.meet(0, &[20]), "check for madness, 20 against DC 31"));
    says(at(31, DC_20, &["rulings.gain_past_16=true"]).meet(0, &[19, 2]), "to 33");
}

#[test]
fn psyching_is_opposed_by_sense_motive_and_stops_at_16() {
    let psyching = "kind = 'psyching', perpetrator = 4";
    says(at(0, psyching, &["party.1.sense_motive=2"]).meet(0, &[10, 6, 5]), "fails by 6\nher rating rises by 5 (1d6)");
    assert_eq!(at(16, psyching, &[]).meet(0, &[]), "");
}

#[test]
fn levels_raise_the_innate_always_and_others_from_16() {
    let level_up = "kind = 'level-up'";
    assert_eq!(at(15, level_up, &[]).meet(0, &[]), "");
    says(at(16, level_up, &[]).meet(0, &[4]), "to 20");
    says(at(0, level_up, &["party.1.innate=true", "party.1.per_level=1d8"]).meet(0, &[8]), "to 8");
    assert_eq!(at(0, DC_20, &["party.1.innate=true"]).meet(0, &[]), "");
}

#[test]
fn each_trigger_starts_at_its_rating() {
    for (event, rating, ruling) in
        [("injury", 16, 51), ("will-save", 31, 51), ("contradiction", 41, 51), ("threat", 51, 51), ("threat", 41, 41)]
    {
        let (step, ruling) =
            (format!("kind = 'trigger', event = '{event}'"), format!("rulings.threat_rating={ruling}"));
        assert_eq!(at(rating - 1, &step, &[&ruling]).meet(0, &[]), "");
        says(at(rating, &step, &[&ruling]).meet(0, &[20]), "check for madness");
    }
}

#[test]
fn each_passing_symptom_has_its_range_and_its_duration() {
    let symptoms = [
        (0, 5, "Delusion", "minutes"),
        (6, 15, "Suspicion", "hours"),
        (16, 25, "Panic", "rounds"),
        (26, 35, "Withdrawal", "hours"),
        (36, 45, "Fury", "rounds"),
    ];
    for (first, last, name, unit) in symptoms {
        for result in [first, last] {
            let roll = if result < 40 { 16 } else { 1 };
            let mut her = at(result + roll, INJURY, &[]);
            her.details = true;
            says(her.meet(0, &[1, roll, 7]), &format!("= {result}: {name}\nit lasts 7 {unit}"));
            assert_eq!((her.mind.episodes, her.mind.rating), (1, result + roll));
        }
    }
}

#[test]
fn disillusionment_can_be_resisted_and_dementia_or_61_makes_a_lost_one() {
    for (save, for_good) in [(20, false), (19, true)] {
        let mut her = at(47, INJURY, &[]);
        her.meet(0, &[2, 1, save]);
        assert!(her.is(MAD | Symptom::Disillusionment.mark()) && her.is(DISILLUSIONED) == for_good);
    }
    let mut her = at(57, INJURY, &[]);
    her.meet(0, &[2, 1]);
    assert!(her.is(LOST) && at(61, INJURY, &[]).is(LOST) && at(60, INJURY, &[]).is(MAD));
}

#[test]
fn a_hazard_calls_for_one_check_at_most() {
    let hazard = "kind = 'hazard', save = 'will', dc = 10, fail = 1";
    assert_eq!(at(31, hazard, &[]).meet(0, &[2, 20]).matches("check for madness").count(), 1);
    says(at(16, hazard, &[]).meet(0, &[2, 20]), "check for madness");
    assert!(!at(16, hazard, &[]).meet(0, &[10]).contains("check"));
}
