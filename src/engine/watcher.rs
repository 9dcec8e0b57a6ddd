//! Who is listening to a block: nobody, or the journal of a story.

use crate::dice::{Dice, Event, Journal, Watched};

pub trait Watcher {
    const LISTENS: bool;

    /// The dice for what happens to `seat`. `word` seeds their asides.
    fn watch<D: Dice>(&mut self, dice: D, seat: usize, word: u64) -> impl Dice;

    fn tell(&mut self, seat: usize, event: impl FnOnce() -> Event);
}

impl Watcher for () {
    const LISTENS: bool = false;

    #[inline(always)]
    fn watch<D: Dice>(&mut self, dice: D, _: usize, _: u64) -> impl Dice {
        dice
    }

    #[inline(always)]
    fn tell(&mut self, _: usize, _: impl FnOnce() -> Event) {}
}

impl Watcher for Journal {
    const LISTENS: bool = true;

    fn watch<D: Dice>(&mut self, dice: D, seat: usize, word: u64) -> impl Dice {
        self.focus = seat;
        Watched { dice, journal: self, word }
    }

    fn tell(&mut self, seat: usize, event: impl FnOnce() -> Event) {
        self.focus = seat;
        self.write(event());
    }
}
