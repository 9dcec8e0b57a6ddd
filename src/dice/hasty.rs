//! Dice for many characters at once. They roll what `Sampled::cut` would, but with no loop, call or
//! panic, so that the compiler can turn a rule into vector code. Where that is not enough they give
//! up, and the engine takes that character through the rule again with ordinary dice.

use std::hint::select_unpredictable as select;

use super::{Dice, Roll, Sampled};

/// Enough for 3d6.
const RUNGS: usize = 15;

/// A figure from one row of a table. It reads every row and selects, which vector code does far
/// faster than it indexes.
#[inline(always)]
pub fn pick<T, F, const N: usize>(table: &[T; N], row: usize, figure: impl Fn(&T) -> F) -> F {
    let (mut found, mut other) = (figure(&table[0]), 1);
    while other < N {
        found = select(row == other, figure(&table[other]), found);
        other += 1;
    }
    found
}

impl Roll {
    /// Its sides, if it is one die and a number.
    pub fn one_die(&self) -> Option<u32> {
        Some(self.ladder.sides).filter(|&sides| sides > 0 && self.ladder.lowest == self.odds().flat + 1)
    }

    /// What `Sampled::cut` would draw from each of `N` words.
    #[inline(always)]
    pub fn draw_each<const N: usize>(&self, word: impl Fn(usize) -> u64) -> [i32; N] {
        let mut results = [0; N];
        let throws = self.faces.len() as u32;
        for (index, result) in results.iter_mut().enumerate() {
            *result = Hasty::<false>::cut(word(index)).below(throws) as i32;
        }
        if self.ladder.sides > 0 {
            results.iter_mut().for_each(|result| *result += self.ladder.lowest);
        } else if throws > 0 {
            results.iter_mut().for_each(|result| *result = self.faces[*result as usize]);
        } else {
            results = std::array::from_fn(|index| Sampled::cut(word(index)).draw(self));
        }
        results
    }
}

/// A roll with a few evenly spaced results, as the first throw that gives each after the lowest.
/// Searching them is quicker in vector code than looking one up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ladder {
    /// 0 for a roll that is no such thing.
    throws: u32,
    /// Its throws if it is one die plus a number, and else 0.
    sides: u32,
    lowest: i32,
    stride: i32,
    rungs: [u16; RUNGS],
}

impl Ladder {
    /// From the result of every throw, lowest first.
    pub(super) fn new(faces: &[i32]) -> Self {
        let rises: Vec<usize> = (1..faces.len()).filter(|&throw| faces[throw] != faces[throw - 1]).collect();
        let rise = |throw: &usize| faces[*throw] - faces[throw - 1];
        let stride = rises.first().map_or(0, rise);
        let rungs = std::array::from_fn(|rung| rises.get(rung).map_or(u16::MAX, |&throw| throw as u16));
        let is_even = rises.iter().all(|throw| rise(throw) == stride);
        let throws = |fits: bool| if is_even && fits { faces.len() as u32 } else { 0 };
        let (sides, lowest) =
            (throws(stride <= 1 && rises.len() + 1 == faces.len()), faces.first().copied().unwrap_or(0));
        Self { throws: throws(rises.len() <= RUNGS), sides, lowest, stride, rungs }
    }
}

/// `BODY`: whether they go on past `defer_body`.
pub struct Hasty<const BODY: bool> {
    word: u64,
    /// The two halves of what is left of the word, and the bits of it that are used up.
    high: u32,
    low: u32,
    spent: u32,
    gave_up: bool,
}

impl<const BODY: bool> Hasty<BODY> {
    #[inline(always)]
    pub fn cut(word: u64) -> Self {
        Self { word, high: (word >> 32) as u32, low: word as u32, spent: 0, gave_up: false }
    }

    #[inline(always)]
    pub fn gave_up(&self) -> bool {
        self.gave_up | (self.spent > 32)
    }

    #[inline(always)]
    fn below(&mut self, bound: u32) -> u32 {
        let low = u64::from(self.low) * u64::from(bound);
        let high = u64::from(self.high) * u64::from(bound) + (low >> 32);
        (self.high, self.low) = (high as u32, low as u32);
        self.spent += super::sampled::bits(bound);
        (high >> 32) as u32
    }
}

impl<const BODY: bool> Dice for Hasty<BODY> {
    type Aside = Self;

    #[inline(always)]
    fn roll(&mut self, sides: u32) -> i32 {
        self.below(sides) as i32 + 1
    }

    #[inline(always)]
    fn draw(&mut self, roll: &Roll) -> i32 {
        self.draw_row(std::array::from_ref(roll), 0, |value| value)
    }

    #[inline(always)]
    fn draw_figure(&mut self, roll: &Roll) -> i32 {
        self.gave_up |= roll.ladder.throws != 1;
        roll.ladder.lowest
    }

    #[inline(always)]
    fn draw_row<K: PartialEq, const N: usize>(&mut self, rolls: &[Roll; N], row: usize, _: impl Fn(i32) -> K) -> i32 {
        // Each row makes a ladder dearer, so a table of three takes only single dice.
        let throws = pick(rolls, row, |roll| if N < 3 { roll.ladder.throws } else { roll.ladder.sides });
        let (throw, lowest) = (self.below(throws), pick(rolls, row, |roll| roll.ladder.lowest));
        self.gave_up |= throws == 0;
        if N >= 3 {
            return lowest + throw as i32;
        }
        let (mut rungs, mut climbed) = ([0; RUNGS], 0);
        for (index, rung) in rungs.iter_mut().enumerate() {
            *rung = pick(rolls, row, |roll| roll.ladder.rungs[index]);
        }
        // A binary search, which keeps the half that it is in by selecting.
        for half in [8, 4, 2, 1] {
            let is_above = throw as u16 >= rungs[half - 1];
            for index in 0..half - 1 {
                rungs[index] = select(is_above, rungs[index + half], rungs[index]);
            }
            climbed |= select(is_above, half as u16, 0);
        }
        lowest + i32::from(climbed) * pick(rolls, row, |roll| roll.ladder.stride)
    }

    #[inline(always)]
    fn draw_if(&mut self, wanted: bool, roll: &Roll) -> i32 {
        select(wanted, self.draw(roll), 0)
    }

    #[inline(always)]
    fn chance(&mut self, share: f64) -> bool {
        self.word = super::sampled::next(self.word);
        super::sampled::happens(self.word, share)
    }

    #[inline(always)]
    fn renew(&mut self) {
        *self = Self { gave_up: self.gave_up(), ..Self::cut(super::sampled::next(self.word)) };
    }

    #[inline(always)]
    fn defer(&mut self) -> bool {
        self.gave_up = true;
        true
    }

    #[inline(always)]
    fn defer_body(&mut self) -> bool {
        !BODY && self.defer()
    }
}
