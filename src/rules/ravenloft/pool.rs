//! The pool: damage stops at the score, and only a full loss brings madness.

use super::Ravenloft;
use crate::dice::{Dice, Event};
use crate::rules::Character;
use crate::rules::shared::psyche::{GREATER, LESSER, Madness, Psyche};

#[inline(always)]
pub fn take_hit(hit: i32, great_old_one: bool, her: &mut Character<Ravenloft>, dice: &mut impl Dice) {
    if hit == 0 {
        return;
    }
    let score = her.mind.score();
    her.mind.damage = (i32::from(her.mind.damage) + hit).min(score) as u16;
    dice.tell(|| her.mind.hit_event(hit));
    if i32::from(her.mind.damage) == score {
        full_loss(great_old_one, her, dice);
    }
}

#[inline(always)]
fn full_loss(great_old_one: bool, her: &mut Character<Ravenloft>, dice: &mut impl Dice) {
    if her.mind.greater.turn(Madness::Dormant, Madness::Active) {
        dice.tell(|| Event::new("madness", "her greater madness wakes"));
    }
    if great_old_one && her.mind.greater.turn(Madness::Never, Madness::Active) {
        her.marks |= GREATER;
        dice.tell(|| Event::new("madness", "gains a greater madness"));
    } else if her.mind.lesser != Madness::Active {
        her.mind.lesser = Madness::Active;
        her.marks |= LESSER;
        dice.tell(|| Event::new("madness", "gains a lesser madness"));
    }
    clear_if_whole(her.mind);
}

/// A smaller pool holds less damage, but that is no hit.
pub fn shrink(psyche: &mut Psyche, dice: &mut impl Dice) {
    if i32::from(psyche.damage) > psyche.score() {
        dice.tell(|| Event::new("detail", format!("her damage is cut to her new score, {}", psyche.score())));
    }
    psyche.damage = psyche.damage.min(psyche.score() as u16);
    clear_if_whole(psyche);
}

#[inline(always)]
pub fn clear_if_whole(psyche: &mut Psyche) {
    if psyche.damage == 0 {
        psyche.lesser = Madness::Never;
        psyche.greater.turn(Madness::Active, Madness::Dormant);
    }
}
