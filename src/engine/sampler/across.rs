//! The sampler's own loops across the lanes.

use crate::lanes::{Across, LANES, Lanes, Stream, Words, flags, for_each_processor, such};
use crate::rules::mark::{self, Marks};
use crate::time::{DAY, Minutes};

for_each_processor! {
    /// The lanes in which a character has any of `wanted`.
    pub fn marked(marks: &Across<Marks>, wanted: Marks) -> Lanes {
        such(|lane| marks[lane] & wanted != 0)
    }

    pub fn equal(figures: &Across<i32>, figure: i32) -> Lanes {
        such(|lane| figures[lane] == figure)
    }

    /// Fills in `words`, and returns the lanes whose d20, the first die of their word, may fall short of
    /// `dc - guard`. A 1 is always let through, and the die is judged by the top of its word, which can
    /// only understate it.
    pub fn screen(stream: Stream, guard: &Across<i32>, dc: &Across<i32>, bonus: i32, words: &mut Words) -> Lanes {
        such(|lane| {
            let word = stream.word(lane);
            words.set(lane, &word);
            let roll = (((word >> 37) as u32 * 20) >> 27) as i32 + 1;
            (roll == 1) | (roll + guard[lane] + bonus < dc[lane])
        })
    }

    /// One step of selection sampling: takes each of `open` with odds `wanted` in `left`.
    pub fn pick(words: &Words, open: Lanes, wanted: &mut Across<u32>, left: &mut Across<u32>) -> Lanes {
        let open = flags(open);
        such(|lane| {
            let place = ((words.get(lane) >> 32) * u64::from(left[lane])) >> 32;
            let taken = (open[lane] != 0) & ((place as u32) < wanted[lane]);
            wanted[lane] -= u32::from(taken);
            left[lane] -= open[lane];
            taken
        })
    }

    /// Moves the clock on, and counts down the first `timers` of every `each` cells.
    pub fn advance(
        clock: &mut Across<Minutes>,
        cells: &mut [Across<u16>],
        layout: [usize; 2],
        time: Minutes,
        lanes: Lanes,
    ) {
        let ([timers, each], passes, mut minutes) = (layout, flags(lanes), [0; LANES]);
        for lane in 0..LANES {
            let time = time * passes[lane];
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
        for (count, flag) in counts.iter_mut().zip(flags(lanes)) {
            *count += flag;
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
