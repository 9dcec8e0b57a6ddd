//! The whole party in 64 campaigns at once, as the engine lends it to a step that is taken together.

use super::{Character, Rules};
use crate::dice::{Dice, Event, Roll};
use crate::lanes::{Across, Lanes, Planes, Stream};

pub trait Party<'p, R: Rules> {
    /// Whether anyone is listening, so that even rolls which change nothing must be made.
    const TOLD: bool;

    fn seats(&self) -> usize;

    fn member(&self, seat: usize) -> Member<'p, '_, R>;

    /// The dice of one word, for what happens to `seat`.
    fn dice(&mut self, seat: usize, word: u64) -> impl Dice;

    /// One roll in each of `lanes`. The others hold any result that it could have.
    fn draw(&mut self, roll: &Roll, stream: Stream, lanes: Lanes) -> Across<i32>;

    fn tell(&mut self, seat: usize, event: impl FnOnce() -> Event);

    /// All whom the step reached in `lanes` take it through `Rules::meet`, but for the mindless.
    fn meet_alone(&mut self, lanes: Lanes);

    fn act(&mut self, seat: usize, lane: usize, stream: Stream, rule: impl Act<R>);

    /// The same in many lanes. The rule may be run in haste, so its rare paths ask `Dice::defer`.
    fn act_across(&mut self, seat: usize, lanes: Lanes, stream: Stream, rule: impl Act<R>);
}

/// One seat, across the lanes.
pub struct Member<'p, 'b, R: Rules> {
    pub sheet: &'p R::Sheet,
    pub minds: &'b Planes<R::Mind>,
    pub bodies: &'b Planes<R::Body>,
    pub in_play: Lanes,
    /// Where the step picked her, and where any step of this room has.
    pub reached: Lanes,
    pub entered: Lanes,
}

/// A rule for one character. It would be a closure, if a closure could take any sort of dice.
pub trait Act<R: Rules>: Copy {
    fn on(self, rules: &R, lane: usize, her: &mut Character<R>, dice: &mut impl Dice);

    /// Asked before a hasty loop, which is then compiled for this case alone.
    #[inline(always)]
    fn suits_haste(self, _rules: &R) -> bool {
        true
    }
}
