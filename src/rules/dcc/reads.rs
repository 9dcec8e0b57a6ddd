//! What a `dcc` step can look at.

use super::abilities::Ability;
use crate::rules::Reads;

/// The score itself, not just its modifier.
pub const fn score(ability: Ability) -> Reads {
    Reads::own(ability as u32)
}

pub const MADNESS: Reads = Reads::own(6);
pub const TRIGGER: Reads = Reads::own(7);
pub const FORTITUDE: Reads = Reads::own(8);
pub const REFLEX: Reads = Reads::own(9);
/// A hazard's Will save.
pub const WILL: Reads = Reads::own(10);
pub const FIGHT: Reads = Reads::own(11);

/// Anything that her mind can change the result of.
pub const MIND: Reads = MADNESS.and(Reads::CARE).and(WILL).and(STARTING_MIND);
pub const STARTING_MIND: Reads = score(Ability::Intelligence).and(score(Ability::Personality));
pub const BODY: Reads = Reads::HARM.and(Reads::WOUNDS);
