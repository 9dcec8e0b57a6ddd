use super::*;
use crate::rules::table::says;
use crate::time::{DAY, MONTH, WEEK};

const REST: &str = "recovery.method=rest";

#[test]
fn the_villager_at_dc_24_cannot_recover_alone_but_can_under_hypnosis() {
    let villager = |method| {
        let settings =
            ["party.1.personality=13", "party.1.will=3", "rulings.effects=false", method, "recovery.skill=8"];
        let mut villager = table(&["kind = 'exposure', dc = 24"], &settings);
        villager.meet(0, &[18, 1, 2]);
        villager
    };
    says(villager(REST).treat(&[20]), "20 + 2 = 22 against DC 24: fails");
    let mut patient = villager("recovery.method=hypnosis");
    says(patient.treat(&[18, 20]), "26 against DC 24: passes");
    says(patient.treat(&[18, 20]), "22 against DC 23: fails");
    says(patient.treat(&[18, 20]), "22 against DC 22: passes");
}

#[test]
fn a_month_of_rest_returns_one_point_personality_first() {
    let mut her = afflicted(Effect::Delusions, &[DC_12], &[REST]);
    assert_eq!(her.care().period, MONTH);
    her.treat(&[11]);
    assert_eq!(her.mind.kept, [11, 11]);
    her.treat(&[12]);
    assert_eq!(her.mind.kept, [11, 12]);
    her.treat(&[12]);
    assert!(her.is_whole() && her.mind.effect == Effect::None);
}

#[test]
fn the_recovery_dc_is_the_highest_lasting_failure_and_a_new_one_wipes_relief() {
    let steps = [DC_12, "kind = 'exposure', dc = 15", "kind = 'exposure', dc = 8"];
    let mut her = afflicted(Effect::Delusions, &steps, &["recovery.method=hypnosis"]);
    her.treat(&[12, 1]);
    her.meet(1, &[14, 1, 1]);
    assert_eq!((her.mind.recovery_dc, her.mind.relief), (12, 1));
    her.meet(2, &[5, 1, 1]);
    assert_eq!((her.mind.recovery_dc, her.mind.relief), (12, 0));
}

#[test]
fn a_hypnotist_has_his_bonuses_and_a_failed_one_changes_nothing() {
    let helps = ["by_spell", "senses_emotions", "safe_setting", "same_alignment", "similar_background"]
        .map(|key| format!("recovery.{key}=true"));
    let settings: Vec<_> = helps.iter().map(String::as_str).chain(["recovery.method=hypnosis"]).collect();
    let mut her = afflicted(Effect::Delusions, &[DC_12], &settings);
    assert_eq!(her.care().period, WEEK);
    says(her.treat(&[6]), "6 + 5 = 11 against DC 12: fails");
    says(her.treat(&[7, 1]), "1 + 2 = 3 against DC 12");
}

#[test]
fn a_sanitarium_adds_its_quality_and_only_a_pass_lowers_the_dc() {
    let mut her = afflicted(Effect::Delusions, &[DC_12], &["recovery.method=sanitarium"]);
    says(her.treat(&[-4, 15]), "15 - 4 = 11 against DC 12: fails");
    her.treat(&[-4, 16]);
    says(her.treat(&[-4, 15]), "against DC 11: passes");
}

#[test]
fn depression_helps_recovery_checks_and_sleep_lifts_nightmares() {
    says(afflicted(Effect::Depression, &[DC_12], &[REST]).treat(&[8]), "8 + 4");
    for (sleep, check) in [("recovery.sleep_spell=false", "8 - 4"), ("recovery.sleep_spell=true", "8 against")] {
        let mut her = afflicted(Effect::Nightmares, &[DC_12], &[REST, sleep]);
        her.meet(0, &[9, 1, 1]);
        says(her.treat(&[8]), check);
    }
}

#[test]
fn restoration_takes_three_castings_or_by_ruling_two() {
    let mut her = afflicted(Effect::Delusions, &[DC_12], &["recovery.method=magic"]);
    assert_eq!(her.care().period, DAY);
    for kept in [[11, 12], [12, 12]] {
        her.treat(&[]);
        assert_eq!((her.mind.kept, her.mind.effect, her.is_whole()), (kept, Effect::Delusions, false));
    }
    her.treat(&[]);
    assert!(her.is_whole());
    let mut quicker =
        afflicted(Effect::Delusions, &[DC_12], &["recovery.method=magic", "rulings.restoration_castings=2"]);
    (0..2).for_each(|_| drop(quicker.treat(&[])));
    assert!(quicker.is_whole());
}

#[test]
fn castings_do_not_carry_over_but_two_of_three_leave_her_whole() {
    let mut her = afflicted(Effect::Delusions, &[DC_12], &["recovery.method=magic"]);
    her.treat(&[]);
    her.discharge();
    says(her.treat(&[]), "casting 1");
    her.treat(&[]);
    her.discharge();
    assert!(her.is_whole() && her.mind.effect == Effect::None);
}

#[test]
fn greater_spells_work_at_once_and_only_heal_returns_memories() {
    for (spell, memories) in
        [("recovery.spell=greater-restoration", "do not return"), ("recovery.spell=heal", "her memories return")]
    {
        let mut her = afflicted(Effect::Amnesia, &[DC_12], &["recovery.method=magic", spell]);
        says(her.treat(&[]), memories);
        assert!(her.is_whole());
    }
}

#[test]
fn paranoia_must_save_to_accept_help() {
    let heal = ["recovery.method=magic", "recovery.spell=heal", "rulings.paranoia_refuses_help=false"];
    let (mut wary, mut willing) =
        (afflicted(Effect::Paranoia, &[DC_12], &heal[..2]), afflicted(Effect::Paranoia, &[DC_12], &heal));
    wary.treat(&[11]);
    assert!(!wary.is_whole());
    wary.treat(&[12]);
    willing.treat(&[]);
    assert!(wary.is_whole() && willing.is_whole());
}

#[test]
fn by_ruling_a_failed_symptom_save_restarts_the_rest() {
    let settings = [REST, "rulings.symptom_saves_break_rest=true", "tables.rest.period=3 days"];
    let mut her = afflicted(Effect::MultiplePersonalities, &[DC_12], &settings);
    for night in [15, 15, 14, 15, 15] {
        her.treat(&[night]);
    }
    says(her.treat(&[15, 12]), "recovery check");
}

#[test]
fn the_quiet_days_of_broken_rest_roll_nothing_and_the_next_does() {
    use crate::rules::Rules;
    for effect in [Effect::Delusions, Effect::Nightmares, Effect::Schizophrenia, Effect::MultiplePersonalities] {
        let mut her = table(&[DC_12], &["recovery.method=rest", "rulings.symptom_saves_break_rest=true"]);
        (her.mind.kept[0], her.mind.current[0], her.mind.effect, her.mind.progress) = (5, 5, effect, 3);
        let mut skipped = her.mind;
        for _ in 0..her.plan.rules.idle(her.care(), 99, &mut skipped) {
            her.treat(&[]);
        }
        assert_eq!(bytemuck::bytes_of(&skipped), bytemuck::bytes_of(&her.mind), "{effect}");
        her.treat(&[1]);
    }
}
