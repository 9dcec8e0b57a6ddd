//! Threshold, edge and score: what a hit of sanity damage does.

use std::hint::select_unpredictable;

use super::Mythos;
use crate::dice::{Dice, Event};
use crate::rules::shared::psyche::{Ability, GREATER, LESSER, Madness, Psyche};
use crate::rules::{Character, mark};

#[inline(always)]
pub fn take_hit(hit: i32, her: &mut Character<Mythos>, dice: &mut impl Dice) {
    if hit == 0 {
        return;
    }
    let psyche = &mut *her.mind;
    psyche.damage += hit as u16;
    dice.tell(|| psyche.hit_event(hit));
    review(psyche, dice);
    let threshold = psyche
        .modifier(Ability::Intelligence)
        .max(psyche.modifier(Ability::Wisdom))
        .max(psyche.modifier(Ability::Charisma));
    let (lesser, greater) = ((hit >= threshold) & psyche.below_edge(), (hit >= threshold) & !psyche.below_edge());
    psyche.lesser = select_unpredictable(lesser, Madness::Active, psyche.lesser);
    psyche.greater = select_unpredictable(greater, Madness::Active, psyche.greater);
    psyche.madnesses = psyche.madnesses.saturating_add((lesser | greater).into());
    her.marks |= mark::when(lesser, LESSER) | mark::when(greater, GREATER);
    if lesser | greater {
        dice.tell(|| Event::new("madness", format!("gains a {} madness", if lesser { "lesser" } else { "greater" })));
    }
}

/// Called whenever damage or the score changes.
#[inline(always)]
pub fn review(psyche: &mut Psyche, dice: &mut impl Dice) {
    if psyche.damage == 0 {
        psyche.lost = false;
        if psyche.lesser.turn(Madness::Active, Madness::Dormant)
            | psyche.greater.turn(Madness::Active, Madness::Dormant)
        {
            dice.tell(|| Event::new("dormant", "her madnesses turn dormant"));
        }
        return;
    }
    psyche.lost |= i32::from(psyche.damage) >= psyche.score();
    let lesser_wakes = psyche.lesser == Madness::Dormant && !psyche.below_edge();
    if lesser_wakes {
        psyche.lesser = Madness::Active;
    }
    if psyche.greater.turn(Madness::Dormant, Madness::Active) | lesser_wakes {
        dice.tell(|| Event::new("madness", "a dormant madness wakes"));
    }
}
