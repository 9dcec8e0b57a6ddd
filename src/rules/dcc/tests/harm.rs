use super::*;
use crate::rules::dcc::abilities::Ability;
use crate::rules::mark::{DEAD, TRAPPED};
use crate::rules::table::says;
use crate::time::DAY;

const PIT: &str = "kind = 'hazard', save = 'reflex', dc = 10, fail = '2d10', pass = 'half'";
const BRAWL: &str = "kind = 'fight', foes = 'Rat: Init +0; Atk bite +0 melee (1); AC 10; hp 1; SV Will +0'";

/// Intelligence, Personality, the d10 for ancestry, the other four scores, the augur, hp, occupation.
fn peasant(scores: [i32; 4], augur: i32, hit_die: i32, occupation: i32) -> Table<Dcc> {
    Table::rolled("", &[BRAWL], &[], &[&[10, 10, 1][..], &scores, &[augur, hit_die, occupation]].concat())
}

#[test]
fn a_peasant_is_rolled_by_the_book() {
    let body = peasant([16, 13, 3, 10], 30, 2, 74).body;
    assert_eq!((body.vitality.hp, body.ac, body.reflex, body.fortitude, body.initiative), (1, 11, 1, -3, 1));
    assert_eq!((body.attack, body.damage), (2, 2));
    assert_eq!([73, 74, 85, 86].map(|occupation| peasant([10; 4], 30, 1, occupation).body.weapon), [0, 1, 1, 2]);
}

#[test]
fn each_augur_adds_her_luck_modifier_to_its_own_figures() {
    let figures = |augur| {
        let body = peasant([10, 10, 10, 16], augur, 1, 1).body;
        let (hp, ac) = (body.vitality.hp as i8 - 1, body.ac - 10);
        let all = [
            body.attack,
            body.damage,
            body.fortitude,
            body.reflex,
            body.will_luck,
            body.trap_luck,
            body.poison_luck,
            ac,
            body.initiative,
            hp,
            body.crit_luck,
        ];
        assert!(all.iter().all(|figure| [0, 2].contains(figure)));
        (0..all.len()).filter(|&figure| all[figure] == 2).collect::<Vec<_>>()
    };
    let book: [(i32, &[usize]); 15] = [
        (1, &[0]),
        (2, &[0]),
        (6, &[1]),
        (7, &[1]),
        (9, &[0, 1]),
        (17, &[2, 3, 4]),
        (18, &[5]),
        (19, &[6]),
        (20, &[3]),
        (21, &[2]),
        (22, &[4]),
        (23, &[7]),
        (24, &[8]),
        (25, &[9]),
        (26, &[10]),
    ];
    for augur in 1..=30 {
        assert_eq!(
            figures(augur),
            book.iter().find(|row| row.0 == augur).map_or(&[][..], |row| row.1),
            "augur {augur}"
        );
    }
}

#[test]
fn a_stated_figure_is_final() {
    let her = table(&[PIT], &["party.1.agility=18", "party.1.luck=18", "party.1.augur=20", "party.1.reflex=1"]);
    assert_eq!(her.body.reflex, 1);
}

#[test]
fn a_pass_takes_half_and_wounds_close_by_the_day() {
    let mut her = table(&[PIT], &[]);
    her.meet(0, &[10, 15]);
    assert_eq!(her.body.vitality.hp, 3);
    her.wait(2 * DAY - 1);
    assert_eq!(her.body.vitality.hp, 4);
    her.pass(DAY + 1, true);
    assert_eq!(her.body.vitality.hp, 8);
    her.wait(9 * DAY);
    assert_eq!(her.body.vitality.hp, 10);
}

#[test]
fn at_0_hp_a_peasant_dies_and_a_hero_needs_a_healer_or_luck() {
    let fallen = |level, healer, rolls: &[i32]| {
        let mut her = table(&[PIT], &[level]);
        her.healer = healer;
        her.meet(0, rolls);
        (her.is(DEAD | TRAPPED), her.body.vitality.hp, her.body.score(Ability::Stamina))
    };
    assert_eq!(fallen("party.1.level=0", true, &[9, 10]), (true, 0, 12));
    assert_eq!(fallen("party.1.level=1", true, &[9, 10]), (false, 1, 11));
    assert_eq!(fallen("party.1.level=1", false, &[9, 10, 12]), (false, 1, 11));
    assert_eq!(fallen("party.1.level=1", false, &[9, 10, 13]), (true, 0, 12));
}

#[test]
fn death_allows_no_luck_roll() {
    let mut her = table(&["kind = 'hazard', fail = 'death'"], &["party.1.level=9"]);
    her.meet(0, &[]);
    assert!(her.is(DEAD));
}

#[test]
fn she_burns_the_fewest_luck_and_only_to_live() {
    let mut her =
        table(&["kind = 'hazard', save = 'reflex', dc = 15, fail = '1d12'"], &["rulings.luck_burning=to-survive"]);
    her.meet(0, &[10, 1]);
    assert_eq!(her.body.score(Ability::Luck), 12);
    says(her.meet(0, &[10, 12]), "burns 5 Luck");
    her.meet(0, &[7, 12]);
    assert!(her.is(DEAD) && her.body.score(Ability::Luck) == 7);
}

#[test]
fn a_check_uses_the_modifier_and_a_drain_lowers_what_follows_the_score() {
    let mut her = table(
        &["kind = 'hazard', check = 'agility', dc = 10, drain = { ability = 'agility', amount = 8 }", PIT],
        &["party.1.agility=13"],
    );
    says(her.meet(0, &[9]), "9 + 1 = 10 against DC 10: passes");
    her.meet(0, &[8]);
    says(her.meet(1, &[20, 2]), "20 - 2");
}
