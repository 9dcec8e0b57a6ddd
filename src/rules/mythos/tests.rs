use super::Mythos;
use crate::rules::mark::{LOST, MAD, SANE};
use crate::rules::shared::psyche::{GREATER, LESSER, Madness};
use crate::rules::table::{Table, says};

const HIT: &str = "kind = 'exposure', dc = 10, fail = '1d100', pass = 3";
/// Her score is 36, her edge 18 and her threshold 3.
const SCHOLAR: &str = "intelligence = 16";
/// So deep a score that no test fills it.
const SAGE: &str = "intelligence = 100, charisma = 100";

fn scholar(steps: &[&str], settings: &[&str]) -> Table<Mythos> {
    Table::new(SCHOLAR, steps, settings)
}

#[test]
fn a_hit_at_the_threshold_maddens_even_on_a_pass_and_from_the_edge_greatly() {
    let mut her = scholar(&[HIT], &[]);
    her.meet(0, &[9, 2]);
    assert!(her.is(SANE));
    her.meet(0, &[10]);
    assert!(her.is(MAD | LESSER));
    her.meet(0, &[9, 12]);
    assert!(!her.is(GREATER));
    her.meet(0, &[10]);
    assert!(her.is(GREATER) && her.mind.madnesses == 3);
}

#[test]
fn at_her_score_she_is_lost_until_damage_is_0() {
    let mut her = scholar(&[HIT], &["recovery.method=magic", "recovery.spell=limited-wish"]);
    her.meet(0, &[9, 40]);
    assert_eq!(her.mind.damage, 40);
    her.treat(&[]);
    assert!(her.is(LOST) && her.mind.damage == 17);
    her.treat(&[]);
    assert!(her.is(SANE));
}

#[test]
fn a_dormant_greater_wakes_at_any_damage_and_a_lesser_at_the_edge() {
    let steps = [
        HIT,
        "kind = 'ability-damage', ability = 'intelligence', amount = 16",
        "kind = 'ability-damage', ability = 'wisdom', amount = 10",
    ];
    let mut her = scholar(&steps, &["recovery.method=magic", "recovery.spell=limited-wish"]);
    her.meet(0, &[9, 3]);
    her.meet(0, &[9, 20]);
    (0..2).for_each(|_| drop(her.treat(&[])));
    (0..3).for_each(|_| drop(her.meet(0, &[9, 2])));
    her.meet(1, &[]);
    assert_eq!((her.mind.greater, her.mind.lesser), (Madness::Active, Madness::Dormant));
    her.meet(2, &[]);
    assert_eq!(her.mind.lesser, Madness::Active);
}

#[test]
fn each_situation_has_its_dc_and_its_damage() {
    let situations = [
        ("'creature', cr = 9", 19, 4, 2),
        ("'creature', cr = 10", 20, 10, 5),
        ("'creature', cr = 20", 30, 20, 10),
        ("'creature', cr = 21", 31, 42, 21),
        ("'learn-spell', level = 5", 20, 5, 2),
        ("'cast-spell', level = 5", 15, 5, 2),
        ("'mythos-creature', cr = 7", 17, 14, 7),
        ("'mythos-creature', cr = '1/2'", 10, 1, 0),
        ("'lose-concentration', level = 3", 20, 3, 1),
    ];
    for (kind, dc, fail, pass) in situations {
        for (roll, damage) in [(1, fail), (20, pass)] {
            let mut her = Table::<Mythos>::new(SAGE, &[&format!("kind = {kind}")], &[]);
            says(her.meet(0, &[roll]), &format!("DC {dc}:"));
            assert_eq!(her.mind.damage, damage, "{kind}");
        }
    }
}

#[test]
fn only_her_first_corpse_or_scene_counts_and_the_first_of_each_tome() {
    for (kind, dc, most, again) in [("corpse", 10, 3, &[][..]), ("gruesome", 12, 6, &[]), ("tome", 20, 6, &[20])] {
        let [one, other] = ["one", "other"].map(|source| format!("kind = '{kind}', source = '{source}'"));
        let mut her = scholar(&[&one, &other, &one], &[]);
        says(her.meet(0, &[2, most]), &format!("DC {dc}:"));
        says(her.meet(2, &[]), "need not save");
        assert_eq!(her.meet(1, again).contains("need not save"), again.is_empty());
    }
}

#[test]
fn she_saves_ten_times_against_a_spell_or_creature_and_then_no_more() {
    for kind in ["'cast-spell', level = 2", "'mythos-creature', cr = 2"] {
        let mut her = Table::<Mythos>::new(SAGE, &[&format!("kind = {kind}, repeat = 11")], &[]);
        (3..=12).rev().for_each(|dc| says(her.meet(0, &[20]), &format!("DC {dc}:")));
        says(her.meet(0, &[]), "need not save");
    }
}

#[test]
fn a_mixed_group_is_one_save_against_the_worst_and_counts_for_all() {
    let steps = [
        "kind = 'mythos-creature', source = 'elder', cr = 5",
        "kind = 'mythos-creature', creatures = [{ source = 'elder', cr = 5 }, { source = 'spawn', cr = 1 }]",
    ];
    let mut her = Table::<Mythos>::new(SAGE, &steps, &["step.2.repeat=2"]);
    (0..9).for_each(|_| drop(her.meet(0, &[20])));
    says(her.meet(1, &[20]), "DC 6:");
    says(her.meet(1, &[20]), "DC 10:");
}

#[test]
fn only_a_natural_1_against_the_effect_calls_for_the_save() {
    let mut her = scholar(&["kind = 'mythos-save', dc = 18, level = 4"], &["rulings.natural_rolls=false"]);
    her.meet(0, &[2]);
    says(her.meet(0, &[1, 17]), "DC 18: fails by 1\ntakes 4");
}

#[test]
fn the_allys_dc_is_15_below_the_edge_and_20_from_it() {
    let mut her = scholar(&[HIT], &["recovery.method=therapy"]);
    her.meet(0, &[9, 18]);
    says(her.treat(&[1]), "DC 20");
    says(her.treat(&[1]), "DC 15");
}
