//! The files that Judges already have: Purple Sorcerer parties, and stat lines pasted from a PDF.

mod attacks;
mod headcount;
mod paste;
mod purple;
mod purple_json;
mod purple_text;
mod stat_fields;
mod stat_line;
#[cfg(test)]
mod tests;

pub use attacks::{Attack, action_dice};
pub use purple::party;
pub use stat_line::{Foe, foes};
