//! The d20 save, and the Will bonus behind it.

use std::hint::select_unpredictable as select;

use super::ROLLED_BONUS;
use crate::dice::{Dice, Event, Roll};
use crate::error::Result;
use crate::format::{Fields, Key, Shape, key};

pub const NATURAL_ROLLS: Key =
    key("natural_rolls", Shape::Flag, "A natural 20 passes a save, and a natural 1 fails it");

#[derive(Clone, Copy)]
pub struct Save {
    pub name: &'static str,
    pub bonus: i32,
    pub dc: i32,
    /// Whether a 20 always passes and a 1 always fails.
    pub naturals: bool,
}

impl Save {
    /// A roll that is no save, so that its 1 and 20 are ordinary numbers.
    #[inline(always)]
    pub fn check(name: &'static str, bonus: i32, dc: i32) -> Self {
        Self { name, bonus, dc, naturals: false }
    }

    /// By how much a roll fails: 0 or less is a pass.
    #[inline(always)]
    pub fn margin(self, roll: i32) -> i32 {
        let margin = self.dc - roll - self.bonus;
        margin.min(select(self.naturals & (roll == 20), 0, i32::MAX)).max(select(
            self.naturals & (roll == 1),
            1,
            i32::MIN,
        ))
    }

    /// Rolls it and returns the die. Only the `meaning` of the die is kept apart by the solver.
    #[inline(always)]
    pub fn roll<K: PartialEq>(self, dice: &mut impl Dice, meaning: impl Fn(i32) -> K) -> i32 {
        let roll = dice.roll_by(20, meaning);
        dice.tell(|| self.event(roll));
        roll
    }

    /// Rolls it and returns what its margin means.
    #[inline(always)]
    pub fn outcome<K: PartialEq>(self, dice: &mut impl Dice, meaning: impl Fn(i32) -> K) -> K {
        meaning(self.margin(self.roll(dice, |roll| meaning(self.margin(roll)))))
    }

    #[inline(always)]
    pub fn passes(self, dice: &mut impl Dice) -> bool {
        self.outcome(dice, |margin| margin <= 0)
    }

    pub fn event(self, roll: i32) -> Event {
        let Self { name, bonus, dc, .. } = self;
        let margin = self.margin(roll);
        let result = if margin > 0 { format!("fails by {margin}") } else { "passes".to_owned() };
        let natural = if margin == dc - roll - bonus { String::new() } else { format!(" on a natural {roll}") };
        Event::new("roll", format!("{name}, {} against DC {dc}: {result}{natural}", sum(roll, bonus)))
            .with("roll", roll)
            .with("bonus", bonus)
            .with("dc", dc)
            .with("margin", margin)
    }
}

/// `12 + 1 = 13`, or just `12`.
pub fn sum(roll: i32, bonus: i32) -> String {
    match bonus {
        0 => roll.to_string(),
        _ => format!("{roll} {} {} = {}", if bonus < 0 { '-' } else { '+' }, bonus.abs(), roll + bonus),
    }
}

pub const WILL: &[Key] = &[
    key("will", ROLLED_BONUS, "The whole Will bonus, as on her sheet, at her starting scores"),
    key("will_bonus", ROLLED_BONUS, "Added to her ability modifier to give Will").or("0"),
];

/// A Will bonus that follows an ability's modifier.
pub struct Will {
    roll: Roll,
    pub stated: bool,
}

impl Will {
    pub fn read(entry: &Fields) -> Result<Self> {
        entry.not_both("will", "will_bonus")?;
        let stated = entry.has("will");
        Ok(Self { roll: entry.get(if stated { "will" } else { "will_bonus" })?, stated })
    }

    /// The part of her Will that is not the modifier.
    #[inline(always)]
    pub fn roll(&self, starting_modifier: i32, dice: &mut impl Dice) -> i8 {
        (dice.draw_figure(&self.roll) - if self.stated { starting_modifier } else { 0 }) as i8
    }
}
