//! Campaigns are played 64 at a time, one to a lane. These loops work across the lanes; each is
//! compiled for several processors, picked at run time, and all are in integers, so all agree.

use crate::dice::StreamKey;
use crate::rules::mark::{self, Marks};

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

macro_rules! for_each_processor {
    ($($function:item)*) => {
        $(#[multiversion::multiversion(targets(
            "x86_64+avx512f+avx512bw+avx512dq+avx512vl+bmi1+bmi2+popcnt",
            "x86_64+avx2+bmi1+bmi2+popcnt"
        ))] $function)*
    };
}
pub(super) use for_each_processor;

for_each_processor! {
    /// The lanes in which a character has any of `wanted`.
    pub fn marked(marks: &Across<Marks>, wanted: Marks) -> Lanes {
        let mut lanes = 0;
        for (lane, marks) in marks.iter().enumerate() {
            lanes |= Lanes::from(marks & wanted != 0) << lane;
        }
        lanes
    }

    /// Each lane's word of a stream.
    pub fn words(key: StreamKey, first: u64, words: &mut Across<u64>) {
        for (lane, word) in words.iter_mut().enumerate() {
            *word = key.word(first + lane as u64);
        }
    }

    /// The lanes whose d20, the first die of their word, may fall short of `dc - guard`. A 1 is
    /// always let through, and the die is judged by the top of its word, which can only understate it.
    pub fn screen(words: &Across<u64>, guard: &Across<i16>, dc: &Across<i32>, bonus: i32) -> Lanes {
        let mut lanes = 0;
        for lane in 0..LANES {
            let roll = (((words[lane] >> 32) * 20) >> 32) as i32 + 1;
            lanes |= Lanes::from((roll == 1) | (roll + i32::from(guard[lane]) + bonus < dc[lane])) << lane;
        }
        lanes
    }

    /// One step of selection sampling: takes each of `open` with odds `wanted` in `left`.
    pub fn pick(words: &Across<u64>, open: Lanes, wanted: &mut Across<u32>, left: &mut Across<u32>) -> Lanes {
        let mut lanes = 0;
        for lane in 0..LANES {
            let taken = has(open, lane) & ((((words[lane] >> 32) * u64::from(left[lane])) >> 32) < wanted[lane].into());
            wanted[lane] -= u32::from(taken);
            left[lane] -= u32::from(has(open, lane));
            lanes |= Lanes::from(taken) << lane;
        }
        lanes
    }

    pub fn count_up(counts: &mut Across<u32>, lanes: Lanes) {
        for (lane, count) in counts.iter_mut().enumerate() {
            *count += u32::from(has(lanes, lane));
        }
    }

    /// Adds how many characters have each mark, news included, to `counts`. Returns what marks
    /// anyone has, lane by lane.
    pub fn census(before: &[Across<Marks>], after: &[Across<Marks>], counts: &mut [u64]) -> Across<Marks> {
        // Four counters share a word, a byte each, and three seats cannot overflow one.
        for (before, after) in before.chunks(3).zip(after.chunks(3)) {
            let mut packed = [0u32; 8];
            for (&before, &after) in before.as_flattened().iter().zip(after.as_flattened()) {
                let marks = mark::with_news(before, after);
                for (bit, sum) in packed.iter_mut().enumerate() {
                    *sum += marks >> bit & 0x0101_0101;
                }
            }
            for (byte, counts) in counts[..32].as_chunks_mut::<8>().0.iter_mut().enumerate() {
                for (count, sum) in counts.iter_mut().zip(packed) {
                    *count += u64::from(sum >> (8 * byte) & 0xff);
                }
            }
        }
        let mut any = [0; LANES];
        for marks in after {
            for lane in 0..LANES {
                any[lane] |= marks[lane];
            }
        }
        any
    }
}
