//! Campaigns are played 64 at a time, one to a lane. These loops work across the lanes.

use crate::dice::StreamKey;
use crate::engine::processors::for_each_processor;
use crate::rules::mark::{self, Marks};
use crate::time::{DAY, Minutes};

pub const LANES: usize = 64;

/// One bit for each lane.
pub type Lanes = u64;
pub type Across<T> = [T; LANES];

#[inline(always)]
pub fn each(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % LANES);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

#[inline(always)]
pub fn has(lanes: Lanes, lane: usize) -> bool {
    lanes >> lane & 1 == 1
}

/// Random words, kept in halves: a vector holds twice as many of those.
#[repr(align(64))]
pub struct Words<const N: usize> {
    high: [u32; N],
    low: [u32; N],
}

impl<const N: usize> Words<N> {
    pub const EMPTY: Self = Self { high: [0; N], low: [0; N] };

    #[inline(always)]
    pub fn get(&self, index: usize) -> u64 {
        u64::from(self.high[index]) << 32 | u64::from(self.low[index])
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, word: u64) {
        (self.high[index], self.low[index]) = ((word >> 32) as u32, word as u32);
    }

    #[inline(always)]
    pub fn copy(&mut self, index: usize, from: &Words<LANES>, lane: usize) {
        (self.high[index], self.low[index]) = (from.high[lane], from.low[lane]);
    }
}

/// The lanes that pass a test.
#[inline(always)]
pub fn such(mut test: impl FnMut(usize) -> bool) -> Lanes {
    let mut flags = [0; LANES];
    for (lane, flag) in flags.iter_mut().enumerate() {
        *flag = -i8::from(test(lane));
    }
    let mut lanes = 0;
    for (&flags, quarter) in flags.as_chunks().0.iter().zip(0..) {
        lanes |= Lanes::from(wide::i8x16::from_array(flags).to_bitmask()) << (16 * quarter);
    }
    lanes
}

for_each_processor! {
    /// The lanes in which a character has any of `wanted`.
    pub fn marked(marks: &Across<Marks>, wanted: Marks) -> Lanes {
        such(|lane| marks[lane] & wanted != 0)
    }

    /// Each lane's word of a stream.
    pub fn words(key: StreamKey, first: u64) -> Words<LANES> {
        let mut words = Words::EMPTY;
        for lane in 0..LANES {
            words.set(lane, key.word(first + lane as u64));
        }
        words
    }

    /// The lanes whose d20, the first die of their word, may fall short of `dc - guard`. A 1 is
    /// always let through, and the die is judged by the top of its word, which can only understate it.
    pub fn screen(words: &Words<LANES>, guard: &Across<i32>, dc: &Across<i32>, bonus: i32) -> Lanes {
        such(|lane| {
            let roll = (((words.high[lane] >> 5) * 20) >> 27) as i32 + 1;
            (roll == 1) | (roll + guard[lane] + bonus < dc[lane])
        })
    }

    /// One step of selection sampling: takes each of `open` with odds `wanted` in `left`.
    pub fn pick(words: &Words<LANES>, open: Lanes, wanted: &mut Across<u32>, left: &mut Across<u32>) -> Lanes {
        such(|lane| {
            let place = (u64::from(words.high[lane]) * u64::from(left[lane])) >> 32;
            let taken = has(open, lane) & ((place as u32) < wanted[lane]);
            wanted[lane] -= u32::from(taken);
            left[lane] -= u32::from(has(open, lane));
            taken
        })
    }

    /// Moves the clock on, and counts down the first `timers` of every `each` cells.
    pub fn advance(clock: &mut Across<Minutes>, cells: &mut [Across<u16>], layout: [usize; 2], time: Minutes, lanes: Lanes) {
        let ([timers, each], mut minutes) = (layout, [0; LANES]);
        for lane in 0..LANES {
            let time = time * Minutes::from(has(lanes, lane));
            (clock[lane], minutes[lane]) = ((clock[lane] + time) % DAY, time.min(u16::MAX.into()) as u16);
        }
        for cells in cells.chunks_mut(each.max(1)) {
            for timer in &mut cells[..timers] {
                for lane in 0..LANES {
                    timer[lane] = timer[lane].saturating_sub(minutes[lane]);
                }
            }
        }
    }

    pub fn count_up(counts: &mut Across<u32>, lanes: Lanes) {
        for (lane, count) in counts.iter_mut().enumerate() {
            *count += u32::from(has(lanes, lane));
        }
    }

    /// Adds how many characters have each mark to `counts`, with the news since `before`, which it
    /// brings up to date. Returns what marks anyone has, lane by lane.
    pub fn census(before: &mut [Across<Marks>], after: &[Across<Marks>], counts: &mut [u64]) -> Across<Marks> {
        let mut any = [0; LANES];
        // Eight counters share a word, four bits each, which fifteen seats cannot overflow.
        for (before, after) in before.chunks_mut(15).zip(after.chunks(15)) {
            let mut packed = [[0u32; LANES]; 4];
            for (before, after) in before.iter_mut().zip(after) {
                for lane in 0..LANES {
                    let marks = mark::with_news(before[lane], after[lane]);
                    (before[lane], any[lane]) = (after[lane], any[lane] | marks);
                    for (bit, sums) in packed.iter_mut().enumerate() {
                        sums[lane] += marks >> bit & 0x1111_1111;
                    }
                }
            }
            for (bit, sums) in packed.iter().enumerate() {
                for nibble in 0..4 {
                    let two: u32 = sums.iter().map(|sum| sum >> (4 * nibble) & 0x000f_000f).sum();
                    counts[4 * nibble + bit] += u64::from(two & 0xffff);
                    counts[4 * nibble + bit + 16] += u64::from(two >> 16);
                }
            }
        }
        any
    }
}
