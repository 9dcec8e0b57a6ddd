//! The random words of one purpose, one for each lane.

use super::{Across, LANES, Planes, for_each_processor};
use crate::dice::{Roll, StreamKey};

/// Words kept in halves: a vector holds twice as many of those.
pub type Words<const N: usize = LANES> = Planes<u64, N, 2>;

#[derive(Clone, Copy)]
pub struct Stream {
    pub key: StreamKey,
    /// The campaign in lane 0.
    pub first: u64,
}

impl Stream {
    /// A stream of its own for each `part`.
    #[inline(always)]
    pub fn and(self, part: usize) -> Self {
        Self { key: self.key.and(part as u64), ..self }
    }

    #[inline(always)]
    pub fn word(self, lane: usize) -> u64 {
        self.key.word(self.first + lane as u64)
    }

    #[inline(always)]
    pub fn words(self) -> Words {
        words(self)
    }

    /// What `Sampled::cut` would draw from each word.
    #[inline(always)]
    pub fn draw(self, roll: &Roll) -> Across<i32> {
        roll.constant().map_or_else(|| draw(self, roll), |value| [value; LANES])
    }
}

for_each_processor! {
    fn words(stream: Stream) -> Words {
        let mut words = Planes::EMPTY;
        for lane in 0..LANES {
            words.set(lane, &stream.word(lane));
        }
        words
    }

    fn draw(stream: Stream, roll: &Roll) -> Across<i32> {
        roll.draw_each(#[inline(always)] |lane| stream.word(lane))
    }
}
