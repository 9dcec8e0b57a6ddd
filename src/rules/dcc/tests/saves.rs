use super::*;
use crate::rules::dcc::abilities::modifier;
use crate::rules::dcc::{CATATONIC, SHATTERED};
use crate::rules::mark::{DEAD, EVER_LOST, IN_PLAY, LOST, MAD, SANE};
use crate::rules::table::says;
use crate::time::{DAY, HOUR};

#[test]
fn modifiers_follow_the_book() {
    let book = [-4, -4, -3, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6];
    assert_eq!((0..=24).map(modifier).collect::<Vec<_>>(), book);
}

#[test]
fn a_roll_that_equals_the_dc_passes() {
    let mut her = table(&[DC_12], &[]);
    says(her.meet(0, &[12]), "passes");
    assert!(her.is(SANE));
}

#[test]
fn the_margin_sets_the_band_the_loss_die_and_whether_it_lasts() {
    for (roll, band, die, lasts) in [
        (11, "minor", 6, false),
        (10, "minor", 6, false),
        (9, "moderate", 6, true),
        (8, "moderate", 6, true),
        (7, "major", 10, true),
        (3, "major", 10, true),
    ] {
        let mut her = table(&[DC_12], &[]);
        let told = her.meet(0, &[roll, 1, die, 1]);
        says(&told, &format!("a {band} failure"));
        says(&told, &format!("(1d{die},"));
        assert_eq!((her.mind.current, her.mind.has_lasting_loss()), ([12 - die as u8, 11], lasts));
    }
}

#[test]
fn a_catastrophe_has_no_minor_failure() {
    says(table(&["kind = 'catastrophe', dc = 12"], &[]).meet(0, &[11, 1, 1, 1]), "a moderate failure");
}

#[test]
fn contact_is_ten_plus_half_the_hit_dice_plus_the_modifier() {
    says(table(&["kind = 'contact', hd = 7, modifier = 2"], &[]).meet(0, &[15]), "DC 15");
}

#[test]
fn a_shattered_peasant_dies_with_no_effect_or_loss() {
    let mut her = table(&[DC_12], &[]);
    her.meet(0, &[2]);
    assert!(her.is(DEAD | SHATTERED));
    assert_eq!((her.mind.effect, her.mind.current), (Effect::None, [12, 12]));
}

#[test]
fn above_level_0_she_survives_shattering_on_luck_with_1_hp() {
    let steps = [DC_12, "kind = 'hazard', fail = 1"];
    let (mut lucky, mut unlucky) = (table(&steps, &["party.1.level=1"]), table(&steps, &["party.1.level=1"]));
    says(lucky.meet(0, &[2, 12, 3, 1, 1]), "a major failure");
    unlucky.meet(0, &[2, 13]);
    assert!(lucky.is(MAD | SHATTERED) && lucky.body.vitality.hp == 1 && unlucky.is(DEAD));
}

#[test]
fn rulings_move_the_shattering_and_its_price() {
    let fate = |rolls: &[i32], settings: &[&str]| {
        let mut her = table(&[DC_12], settings);
        her.meet(0, rolls);
        (her.is(SHATTERED), her.is(DEAD))
    };
    assert_eq!(fate(&[4], &["rulings.shatter_margin=8"]), (true, true));
    assert_eq!(fate(&[2, 3, 1, 1], &["rulings.shattered=survives"]), (true, false));
    assert_eq!(fate(&[2], &["rulings.shattered=dies", "party.1.level=5"]), (true, true));
}

#[test]
fn natural_rolls_count_only_under_their_ruling() {
    let (hard, easy, ruling) =
        ("kind = 'exposure', dc = 21", "kind = 'exposure', dc = 1", "rulings.natural_rolls=true");
    says(table(&[hard], &[]).meet(0, &[20, 1, 1, 1]), "fails by 1");
    says(table(&[hard], &[ruling]).meet(0, &[20]), "passes");
    says(table(&[easy], &[]).meet(0, &[1]), "passes");
    says(table(&[easy], &[ruling]).meet(0, &[1, 1, 1, 1]), "fails by 1");
}

#[test]
fn a_pass_protects_her_from_that_source_for_just_under_a_day() {
    let mut her = table(&["kind = 'exposure', dc = 12, repeat = 9", DC_12], &[]);
    her.meet(0, &[12]);
    her.wait(DAY - 1);
    says(her.meet(0, &[]), "need not save");
    says(her.meet(1, &[12]), "passes");
    her.wait(1);
    her.meet(0, &[11, 1, 1, 1]);
    says(her.meet(0, &[12]), "passes");
}

#[test]
fn will_follows_current_personality_whether_stated_or_added() {
    for (key, before) in [("party.1.will=3", 3), ("party.1.will_bonus=3", 4)] {
        let mut her = table(&[DC_12], &["party.1.personality=13", key]);
        assert_eq!(her.mind.will(), before);
        her.meet(0, &[11 - before, 1, 1, 5]);
        assert_eq!(her.mind.will(), before - 2);
    }
}

#[test]
fn fleeting_loss_returns_by_the_hour_and_ends_the_effect() {
    let mut her = table(&[DC_12], &[]);
    her.meet(0, &[11, 1, 2, 3]);
    her.wait(HOUR + 30);
    her.wait(30);
    assert_eq!((her.mind.current, her.mind.effect), ([12, 11], Effect::Blackout));
    her.wait(HOUR);
    assert_eq!((her.mind.current, her.mind.effect), ([12, 12], Effect::None));
}

#[test]
fn fleeting_loss_takes_her_out_of_play_but_is_no_fate() {
    let mut her = table(&[DC_12], &["party.1.intelligence=6"]);
    her.meet(0, &[11, 1, 4, 1]);
    assert!(her.is(SANE | EVER_LOST) && !her.is(IN_PLAY));
    her.wait(HOUR);
    assert!(her.is(IN_PLAY));
}

#[test]
fn below_3_she_is_a_lost_one_and_at_0_catatonic() {
    for (loss, marks) in [(6, MAD), (7, LOST), (10, LOST | CATATONIC)] {
        let mut her = table(&[DC_12], &["party.1.intelligence=9"]);
        her.meet(0, &[7, 1, loss, 1]);
        assert_eq!(her.marks & (MAD | LOST | CATATONIC), marks);
    }
}

#[test]
fn a_second_failure_keeps_her_effect_unless_a_worse_band_escalates() {
    let mut keeps = afflicted(Effect::Delusions, &[DC_12], &[]);
    keeps.meet(0, &[7, 1, 1]);
    assert_eq!((keeps.mind.effect, keeps.mind.kept), (Effect::Delusions, [10, 10]));
    let mut escalates = afflicted(Effect::Delusions, &[DC_12], &["rulings.repeat_failure=escalate"]);
    escalates.meet(0, &[9, 1, 1]);
    escalates.meet(0, &[7, 3, 1, 1]);
    assert_eq!(escalates.mind.effect, Effect::Schizophrenia);
}

#[test]
fn without_effects_only_the_losses_are_rolled() {
    let mut her = table(&[DC_12], &["rulings.effects=false"]);
    her.meet(0, &[9, 2, 3]);
    assert_eq!((her.mind.effect, her.mind.kept), (Effect::None, [10, 9]));
}

#[test]
fn gaslighting_is_opposed_and_his_pick_replaces_the_d4() {
    let mut her = table(&["kind = 'gaslighting', perpetrator = 3, effect = ['amnesia', 'paranoia'], repeat = 9"], &[]);
    says(her.meet(0, &[10, 13]), "passes");
    her.meet(0, &[10, 10, 1, 1]);
    assert_eq!((her.mind.effect, her.mind.recovery_dc), (Effect::Paranoia, 13));
    assert_eq!(her.meet(0, &[]), "");
}

#[test]
fn ten_ahead_she_notices_and_is_left_alone() {
    let mut her = table(&["kind = 'gaslighting', repeat = 9"], &[]);
    assert!(!her.meet(0, &[5, 14]).contains("left alone"));
    says(her.meet(0, &[5, 15]), "left alone");
    assert_eq!(her.meet(0, &[]), "");
}

#[test]
fn a_printed_will_gives_up_its_augur_on_madness_saves_only() {
    let steps = [DC_12, "kind = 'hazard', save = 'will', dc = 5, fail = 1"];
    let mut her = table(&steps, &["party.1.luck=16", "party.1.augur=22", "party.1.will=2", "party.1.printed=true"]);
    says(her.meet(0, &[12]), "12 against");
    says(her.meet(1, &[12]), "12 + 2 = 14");
}
