use super::*;
use crate::rules::dcc::abilities::Ability;
use crate::rules::dcc::{CRISIS, KNOCKED_OUT};
use crate::rules::mark::DEAD;
use crate::rules::table::says;
use crate::time::{DAY, WEEK};

const WILL_HAZARD: &str = "kind = 'hazard', save = 'will', dc = 2, fail = 0, source = 'idol'";
const SLOW: &str = "tables.fleeting.period=40 days";

#[test]
fn each_face_of_each_table_gives_its_effect_and_a_horror_counts_as_horrified() {
    for &effect in Effect::ALL[..16].iter().filter(|&&effect| effect != Effect::Horrified) {
        let horrified = if effect >= Effect::Nightmares { Effect::Horrified.mark() } else { 0 };
        assert_eq!(afflicted(effect, &[DC_12], &[]).marks & Effect::EVERY_MARK, effect.mark() | horrified);
    }
}

#[test]
fn an_elf_rerolls_nightmares() {
    let mut elf = table(&[DC_12], &["party.1.ancestry=elf"]);
    elf.meet(0, &[11, 3, 1, 2, 1, 1]);
    assert_eq!(elf.mind.effect, Effect::Rage);
}

#[test]
fn denial_helps_only_against_its_own_source() {
    let mut her = afflicted(Effect::Denial, &["kind = 'exposure', dc = 12, source = 'idol'", DC_12, WILL_HAZARD], &[]);
    says(her.meet(0, &[8]), "8 + 4");
    says(her.meet(1, &[12]), "12 against");
    says(her.meet(2, &[8]), "8 + 4");
}

#[test]
fn depression_helps_madness_saves_but_no_hazard_and_costs_her_agility() {
    let steps = [DC_12, WILL_HAZARD, "kind = 'hazard', save = 'reflex', dc = 2, fail = 0"];
    let mut her = afflicted(Effect::Depression, &steps, &["party.1.agility=16"]);
    says(her.meet(0, &[8]), "8 + 4");
    says(her.meet(1, &[8]), "8 against");
    says(her.meet(2, &[8]), "8 against");
}

#[test]
fn each_later_failure_is_a_crisis_whose_losses_come_first() {
    let mut her = afflicted(Effect::SuicidalThoughts, &[DC_12], &["rulings.crisis_lethality=50%"]);
    assert!(!her.is(CRISIS));
    her.meet(0, &[7, 1, 1, 51]);
    assert!(her.is(CRISIS) && !her.is(DEAD));
    her.meet(0, &[7, 1, 1, 50]);
    assert!(her.is(DEAD) && her.mind.current == [9, 9]);
}

#[test]
fn nightmares_cost_1_for_each_full_day_up_to_4_and_stop_wounds_closing() {
    let mut her = afflicted(Effect::Nightmares, &[DC_12, WILL_HAZARD, "kind = 'hazard', fail = 3"], &[SLOW]);
    her.meet(2, &[]);
    her.wait(2 * DAY - 1);
    says(her.meet(0, &[20]), "20 - 1");
    her.wait(WEEK);
    says(her.meet(1, &[20]), "20 - 4");
    assert_eq!(her.body.vitality.hp, 7);
}

#[test]
fn obsession_takes_stamina_by_the_week_to_3_and_gives_it_back_by_the_day() {
    let mut her = afflicted(Effect::Obsession, &[DC_12, WILL_HAZARD], &[SLOW, "party.1.stamina=6"]);
    her.wait(2 * WEEK);
    assert_eq!(her.body.score(Ability::Stamina), 4);
    her.wait(26 * DAY);
    assert_eq!((her.body.score(Ability::Stamina), her.mind.effect), (3, Effect::None));
    her.wait(2 * DAY);
    assert_eq!(her.body.score(Ability::Stamina), 5);
}

#[test]
fn a_trigger_reaches_only_its_own_effect_and_gives_no_immunity() {
    let triggers = ["contradiction'", "betrayal'", "vision', dc = 11"]
        .map(|event| format!("kind = 'trigger', repeat = 2, event = '{event}"));
    let steps = [DC_12, &triggers[0], &triggers[1], &triggers[2]];
    for (step, effect, save) in [
        (1, Effect::Delusions, "20 against DC 15"),
        (2, Effect::Paranoia, "20 against DC 12"),
        (3, Effect::Hallucinations, "20 - 2 = 18 against DC 11"),
    ] {
        let mut her = afflicted(effect, &steps, &[]);
        (0..2).for_each(|_| says(her.meet(step, &[20]), save));
        assert_eq!(her.meet(step % 3 + 1, &[]), "");
    }
}

#[test]
fn a_vision_that_she_believes_can_knock_her_out_but_not_kill() {
    let mut her =
        afflicted(Effect::Hallucinations, &[DC_12, "kind = 'trigger', event = 'vision', dc = 5, subdual = 50"], &[]);
    her.meet(1, &[13, 20]);
    assert!(!her.is(KNOCKED_OUT));
    her.meet(1, &[12, 20]);
    assert!(her.is(KNOCKED_OUT) && !her.is(DEAD));
}

#[test]
fn the_8th_level_amnesiac_who_rolls_48_loses_three_levels() {
    let mut warrior = table(&[DC_12], &["party.1.level=8", "rulings.negative_level_penalty=1"]);
    says(warrior.meet(0, &[7, 1, 48, 1, 1]), "3 negative levels; she remembers nothing since level 5");
    says(warrior.meet(0, &[20]), "20 - 3");
}

#[test]
fn a_story_rolls_alter_egos_and_alignment() {
    let detailed = |rolls: &[i32]| {
        let mut her = table(&[DC_12], &["party.1.alignment=lawful"]);
        her.details = true;
        her.meet(0, rolls)
    };
    says(detailed(&[7, 2, 5, 1, 6, 1, 1, 1]), "5 fragments and 1 alter ego\nalter ego 1 is venerable");
    says(detailed(&[11, 4, 2, 1, 1]), "from lawful to chaotic");
}
