use super::DeltaGreen;
use super::trauma::{Nature, adapted};
use crate::rules::mark::{LOST, MAD, SANE};
use crate::rules::shared::percentile::TEMPORARY_INSANITY;
use crate::rules::table::{Table, says};
use crate::time::DAY;

const STEPS: [&str; 3] = [
    "kind = 'exposure', loss = '1d4/1d100'",
    "kind = 'exposure', loss = '0/1d10', nature = 'violence'",
    "kind = 'exposure', loss = '0/1d10', nature = 'helplessness'",
];

/// Her SAN is 60, and her breaking point 48.
fn agent(settings: &[&str]) -> Table<DeltaGreen> {
    Table::new("pow = 12", &STEPS, settings)
}

#[test]
fn san_is_five_times_pow_and_a_roll_at_or_under_it_passes() {
    says(agent(&[]).meet(0, &[60, 4]), "against 60: passes");
    says(agent(&[]).meet(0, &[61, 4]), "fails");
}

#[test]
fn criticals_take_the_least_on_a_pass_and_the_most_on_a_failure() {
    for (roll, san) in [(1, 59), (55, 59), (66, 0), (100, 0)] {
        let mut her = agent(&[]);
        her.meet(0, &[roll]);
        assert_eq!((her.mind.san, her.is(LOST)), (san, san == 0));
    }
}

#[test]
fn a_loss_of_5_is_temporary_insanity() {
    let mut her = agent(&[]);
    her.meet(0, &[90, 4]);
    assert!(!her.is(TEMPORARY_INSANITY));
    her.meet(0, &[90, 5]);
    assert!(her.is(TEMPORARY_INSANITY | SANE));
}

#[test]
fn reaching_the_breaking_point_gives_a_disorder_and_resets_it() {
    let mut her = agent(&[]);
    her.meet(0, &[90, 11]);
    assert!(her.is(SANE));
    her.meet(0, &[90, 1]);
    assert!(her.is(MAD) && (her.mind.disorders, her.mind.breaking_point) == (1, 36));
}

#[test]
fn three_losses_in_a_row_adapt_her_to_that_kind_alone() {
    let mut her = agent(&[]);
    (0..3).for_each(|_| drop(her.meet(1, &[90, 1])));
    assert!(her.is(adapted(Nature::Violence)));
    assert_eq!(her.meet(1, &[]), "");
    says(her.meet(2, &[2]), "SAN roll");
}

#[test]
fn insanity_starts_the_count_again() {
    let mut her = agent(&[]);
    for loss in [1, 1, 5, 1, 1] {
        her.meet(2, &[90, loss]);
    }
    assert!(!her.is(adapted(Nature::Helplessness)));
}

#[test]
fn by_ruling_adapting_costs_bonds_or_pow() {
    for (step, bonds, pow) in [(1, 30, 12), (2, 36, 10)] {
        let mut her = agent(&["rulings.adaptation_costs=true"]);
        (0..2).for_each(|_| drop(her.meet(step, &[90, 1])));
        her.meet(step, &[90, 1, 2]);
        assert_eq!((her.mind.bond_points(), her.mind.pow), (bonds, pow));
    }
}

#[test]
fn projecting_spends_willpower_and_takes_as_much_off_the_loss_and_a_bond() {
    let mut her = agent(&["rulings.projection=to-avoid-insanity"]);
    her.meet(0, &[90, 4]);
    her.meet(0, &[90, 7, 4]);
    assert_eq!((her.mind.san, her.mind.willpower, her.mind.bond_points()), (53, 8, 32));
    assert!(!her.is(TEMPORARY_INSANITY));
    her.wait(DAY);
    assert_eq!(her.mind.willpower, 11);
}

#[test]
fn she_never_projects_with_her_last_willpower_or_with_no_bond() {
    let mut her = agent(&["rulings.projection=always"]);
    (0..2).for_each(|_| drop(her.meet(0, &[90, 1, 4])));
    says(her.meet(0, &[90, 1]), "loses 1 SAN");
    says(agent(&["rulings.projection=always", "party.1.bonds=0"]).meet(0, &[90, 1]), "loses 1 SAN");
}

#[test]
fn therapy_strains_a_bond_and_may_return_san_and_lift_a_disorder() {
    let mut her = agent(&["recovery.method=therapy"]);
    her.meet(0, &[90, 12]);
    her.treat(&[51]);
    her.treat(&[50, 6, 55]);
    assert!(her.is(MAD) && (her.mind.san, her.mind.bond_points()) == (54, 34));
    her.treat(&[50, 6, 60]);
    assert!(her.is_whole());
}
