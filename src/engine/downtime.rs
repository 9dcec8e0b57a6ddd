//! Treatment between adventures, for one character.

use crate::dice::{Dice, Event};
use crate::rules::{Care, Character, Rules};
use crate::time::{self, Span};

/// The first period of `span`: its time passes, then comes the attempt.
#[inline(always)]
pub fn period<R: Rules>(
    rules: &R,
    care: &Care<R::Treatment>,
    shared: i32,
    span: Span,
    her: &mut Character<R>,
    dice: &mut impl Dice,
) {
    rules.elapse(Span { length: care.period, ..span }, her, dice);
    if rules.needs_care(&care.rule, her.mind) {
        rules.attempt(&care.rule, shared, her.mind, dice);
    }
}

/// What is left of a downtime once no more attempts will be made.
#[inline(always)]
pub fn finish<R: Rules>(rules: &R, span: Span, her: &mut Character<R>, dice: &mut impl Dice) {
    rules.elapse(span, her, dice);
    rules.discharge(her.mind);
}

#[inline(always)]
pub fn undergo<R: Rules>(
    rules: &R,
    care: &Care<R::Treatment>,
    shared: i32,
    whole: Span,
    her: &mut Character<R>,
    dice: &mut impl Dice,
) {
    let mut left = whole;
    while left.length >= care.period && rules.needs_care(&care.rule, her.mind) {
        dice.tell(|| when(u64::from(whole.length - left.length + care.period)));
        period(rules, care, shared, left, her, dice);
        left = left.after(care.period);
    }
    finish(rules, left, her, dice);
}

/// Dates the events of one attempt.
pub fn when(minutes: u64) -> Event {
    let days = minutes as f64 / f64::from(time::DAY);
    let text = if days.fract() == 0.0 { format!("day {days}") } else { format!("after {}", time::spell(minutes)) };
    Event::new("when", text).with("day", days)
}
