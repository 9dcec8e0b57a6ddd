//! Fights: how one is set up from its keys, and how it is fought.

mod fighter;
mod rounds;
mod setup;

pub use rounds::Arena;
pub use setup::{Fight, KEYS};

pub use super::import::action_dice;
