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
    // Padded to a power of two, so that the look-up needs no bounds check.
    const MODIFIERS: [i8; 32] =
        [-4, -4, -3, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 6, 6, 6, 6, 6, 6];
    MODIFIERS[usize::from(score % 32)].into()
}
