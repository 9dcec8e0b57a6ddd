use super::Ravenloft;
use crate::rules::mark::{DEAD, MAD, SANE};
use crate::rules::shared::psyche::{GREATER, LESSER, Madness};
use crate::rules::table::{Table, says};
use crate::time::WEEK;

const STEPS: [&str; 4] = [
    "kind = 'exposure', dc = 10, fail = '1d100', pass = 1",
    "kind = 'exposure', dc = 10, fail = '1d100', great_old_one = true",
    "kind = 'ability-damage', ability = 'wisdom', amount = '1d20'",
    "kind = 'hazard', save = 'reflex', dc = 10, fail = '1d6'",
];

/// Her score is 30 and her edge 15, and she has taken `damage` from the step at `index`.
fn hurt(index: usize, damage: i32, settings: &[&str]) -> Table<Ravenloft> {
    let mut her = Table::new("hp = 6", &STEPS, settings);
    her.meet(index, &[9, damage]);
    her
}

#[test]
fn a_pass_has_its_own_damage_and_gives_no_immunity() {
    let mut her = hurt(0, 5, &[]);
    (0..2).for_each(|_| drop(her.meet(0, &[10])));
    assert!(her.mind.damage == 7 && her.is(SANE));
}

#[test]
fn damage_stops_at_the_score_and_a_full_loss_is_a_lesser_madness() {
    let her = hurt(0, 99, &[]);
    assert!(her.mind.damage == 30 && her.is(MAD | LESSER) && !hurt(0, 29, &[]).is(MAD));
}

#[test]
fn a_great_old_one_gives_the_greater_madness_once_and_then_a_lesser() {
    let mut her = hurt(1, 30, &[]);
    assert!(her.is(GREATER) && !her.is(LESSER));
    her.meet(1, &[9, 1]);
    assert!(her.is(LESSER));
}

#[test]
fn at_damage_0_the_greater_sleeps_and_only_a_full_loss_wakes_it() {
    let mut her = hurt(1, 30, &["recovery.method=magic", "recovery.spell=greater-restoration"]);
    her.treat(&[]);
    assert_eq!(her.mind.damage, 14);
    her.treat(&[]);
    assert!(her.is(SANE) && her.mind.greater == Madness::Dormant);
    her.meet(0, &[9, 29]);
    assert!(her.is(SANE));
    says(her.meet(0, &[10]), "her greater madness wakes");
}

#[test]
fn ability_damage_cuts_damage_to_the_score_with_no_full_loss_and_lowers_will() {
    let mut her = hurt(0, 28, &[]);
    her.meet(2, &[15]);
    assert!(her.mind.damage == 20 && her.is(SANE));
    says(her.meet(0, &[20]), "20 - 5");
}

#[test]
fn a_week_of_rest_heals_the_charisma_modifier_and_at_least_1() {
    for (charisma, left) in [("party.1.charisma=4", 9), ("party.1.charisma=16", 7)] {
        let mut her = hurt(0, 10, &["recovery.method=rest", charisma]);
        her.meet(2, &[9]);
        her.treat(&[]);
        assert_eq!((her.care().period, her.mind.damage, her.mind.abilities[1]), (WEEK, left, 8));
    }
}

#[test]
fn therapy_is_rolled_against_her_damage_and_a_poor_ally_does_no_harm() {
    let mut her = hurt(0, 20, &["recovery.method=therapy", "recovery.ally=3"]);
    says(her.treat(&[16]), "DC 20: fails");
    says(her.treat(&[16]), "heals 4");
    says(hurt(0, 5, &["recovery.method=therapy", "recovery.ally=-2"]).treat(&[20]), "heals 1");
}

#[test]
fn day_30_of_a_stay_cures_the_greater_madness_for_good() {
    let mut her = hurt(1, 30, &["recovery.method=stay"]);
    (0..29).for_each(|_| drop(her.treat(&[])));
    assert!(her.is(MAD));
    says(her.treat(&[]), "cured");
    her.meet(1, &[9, 30]);
    assert_eq!((her.mind.greater, her.mind.lesser), (Madness::Cured, Madness::Active));
}

#[test]
fn each_spell_heals_as_it_says() {
    let spells: [(&str, &[i32], u16); 10] = [
        ("lesser-restoration", &[2], 28),
        ("restoration", &[8], 22),
        ("heal", &[12], 18),
        ("greater-restoration", &[], 14),
        ("psychic-surgery", &[], 14),
        ("limited-wish", &[], 14),
        ("bend-reality", &[], 14),
        ("wish", &[], 0),
        ("miracle", &[], 0),
        ("reality-revision", &[], 0),
    ];
    for (spell, rolls, left) in spells {
        let mut her = hurt(1, 30, &["recovery.method=magic", &format!("recovery.spell={spell}")]);
        her.treat(rolls);
        assert_eq!((her.mind.damage, her.mind.greater == Madness::Cured), (left, left == 0), "{spell}");
    }
}

#[test]
fn a_hazard_kills_at_0_hp() {
    assert!(hurt(3, 6, &[]).is(DEAD) && !hurt(3, 5, &[]).is(DEAD));
}
