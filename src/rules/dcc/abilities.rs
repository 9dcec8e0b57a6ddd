//! The six abilities and their modifiers.

use crate::format::words;

words!(
    /// The two that madness lowers come first.
    Ability {
        Intelligence = "intelligence",
        Personality = "personality",
        Strength = "strength",
        Agility = "agility",
        Stamina = "stamina",
        Luck = "luck",
    }
);

impl Ability {
    pub const MENTAL: [Self; 2] = [Self::Intelligence, Self::Personality];
    pub const BODILY: [Self; 4] = [Self::Strength, Self::Agility, Self::Stamina, Self::Luck];
}

pub const HIGHEST: i32 = 24;

#[inline(always)]
pub fn modifier(score: u8) -> i32 {
    // Half the score, but for the plateau from 9 to 12. A table would be slow in vector code.
    let score = i32::from(score);
    score.min(7) / 2 - 4 + i32::from(score >= 9) + i32::from(score >= 13) + (score / 2 - 7).max(0)
}

/// The lowest score that has the same modifier. No modifier spans more than four scores.
#[inline(always)]
pub fn lowest_like(score: u8) -> u8 {
    let is_like = |less| u8::from((score >= less) & (modifier(score.wrapping_sub(less)) == modifier(score)));
    score - is_like(1) - is_like(2) - is_like(3)
}
