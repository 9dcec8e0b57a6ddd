//! What a run adds up. Sampled sums are integers, so they merge to the same bytes in any order.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::rules::GAUGES;
use crate::rules::mark::Marks;

/// A run is dealt into this many batches, and every interval comes from the spread between them.
pub const BATCHES: u64 = 64;

/// The columns of a row of sums. The first 32 count the characters with each mark.
pub mod column {
    use super::{GAUGES, Marks};
    use crate::rules::Ending;

    pub const MARKS: usize = Marks::BITS as usize;
    /// Campaigns in which anyone of the row's group is in the party.
    pub const GAMES: usize = MARKS;
    pub const ANY_DEAD: usize = MARKS + 1;
    pub const ANY_LOST: usize = MARKS + 2;
    pub const WIPE: usize = MARKS + 3;
    pub const EVERY_PLAYER_KEEPS_ONE: usize = MARKS + 4;
    /// Campaigns that came to the scene, and characters whom it reached.
    pub const VISITS: usize = MARKS + 5;
    pub const ENTERED: usize = MARKS + 6;

    /// The scene's fights that ended so.
    pub const fn ending(ending: Ending) -> usize {
        MARKS + 7 + ending as usize
    }

    pub const fn gauge(index: usize) -> usize {
        ending(Ending::Stalemate) + 1 + index
    }

    pub const COUNT: usize = gauge(GAUGES);

    /// The columns of each of `marks`.
    pub fn of(marks: Marks) -> impl Iterator<Item = usize> {
        crate::lanes::each(marks.into())
    }
}

/// How many moments of recovery each batch keeps a figure for.
pub const CHECKPOINTS: usize = 8;

/// Those moments, in periods: the horizon, and each halving of it.
pub fn checkpoints(periods: u32) -> [u32; CHECKPOINTS] {
    std::array::from_fn(|index| periods.div_ceil(1 << (CHECKPOINTS - 1 - index)))
}

/// Recovery is counted in parts of a character, because a solved one is whole only in probability.
pub const WHOLE: u64 = 1 << 31;

/// The recovery of one entry's characters.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Recovered<W> {
    pub by: [W; CHECKPOINTS],
    /// The periods that they took, summed.
    pub periods: W,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Batch<N, W> {
    pub campaigns: N,
    /// A row for the party after each scene, then one for each entry at the end.
    pub rows: Vec<N>,
    /// Campaigns in which each player keeps someone.
    pub players: Vec<N>,
    /// Campaigns with each number of survivors.
    pub survivors: Vec<N>,
    pub recovered: Vec<Recovered<W>>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sums<N, W> {
    /// One that nothing was dealt to is empty.
    pub batches: Vec<Batch<N, W>>,
    /// For each entry, those who become whole at the end of each period, from the first.
    pub curves: Vec<Vec<W>>,
}

/// Of a sample.
pub type Tally = Sums<u64, u128>;
/// Of a sample or, as one batch of one campaign, of an exact solution.
pub type Totals = Sums<f64, f64>;

/// How many of each thing a batch counts.
#[derive(Clone, Copy)]
pub struct Layout {
    pub scenes: usize,
    pub entries: usize,
    pub players: usize,
    pub seats: usize,
}

impl Layout {
    pub fn of<R: crate::rules::Rules>(plan: &super::Plan<R>) -> Self {
        Self { scenes: plan.scenes.len(), entries: plan.entries.len(), players: plan.players, seats: plan.seats.len() }
    }
}

impl<N: Copy + Default, W: Copy + Default> Batch<N, W> {
    pub fn new(layout: Layout) -> Self {
        Self {
            campaigns: N::default(),
            rows: vec![N::default(); (layout.scenes + layout.entries) * column::COUNT],
            players: vec![N::default(); layout.players],
            survivors: vec![N::default(); layout.seats + 1],
            recovered: vec![Recovered::default(); layout.entries],
        }
    }

    pub fn fits(&self, layout: Layout) -> bool {
        let lengths =
            |batch: &Self| [batch.rows.len(), batch.players.len(), batch.survivors.len(), batch.recovered.len()];
        lengths(self) == lengths(&Self::new(layout))
    }

    pub fn row(&self, index: usize) -> &[N; column::COUNT] {
        &self.rows.as_chunks().0[index]
    }

    pub fn row_mut(&mut self, index: usize) -> &mut [N; column::COUNT] {
        &mut self.rows.as_chunks_mut().0[index]
    }
}

/// Adds element by element, growing `sums` to fit.
pub fn add<T: AddAssign + Default>(sums: &mut Vec<T>, more: Vec<T>) {
    sums.resize_with(sums.len().max(more.len()), T::default);
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

impl<W: AddAssign> AddAssign for Recovered<W> {
    fn add_assign(&mut self, other: Self) {
        self.by.iter_mut().zip(other.by).for_each(|(sum, more)| *sum += more);
        self.periods += other.periods;
    }
}

impl AddAssign for Batch<u64, u128> {
    fn add_assign(&mut self, other: Self) {
        self.campaigns += other.campaigns;
        add(&mut self.rows, other.rows);
        add(&mut self.players, other.players);
        add(&mut self.survivors, other.survivors);
        add(&mut self.recovered, other.recovered);
    }
}

impl Tally {
    pub fn merge(mut self, other: Self) -> Self {
        add(&mut self.batches, other.batches);
        self.curves.resize(self.curves.len().max(other.curves.len()), Vec::new());
        self.curves.iter_mut().zip(other.curves).for_each(|(curve, more)| add(curve, more));
        self
    }

    pub fn campaigns(&self) -> u64 {
        self.batches.iter().map(|batch| batch.campaigns).sum()
    }

    pub fn totals(&self) -> Totals {
        let counts = |sums: &[u64]| sums.iter().map(|&sum| sum as f64).collect();
        let parts = |sum: u128| sum as f64 / WHOLE as f64;
        let batch = |batch: &Batch<u64, u128>| Batch {
            campaigns: batch.campaigns as f64,
            rows: counts(&batch.rows),
            players: counts(&batch.players),
            survivors: counts(&batch.survivors),
            recovered: batch
                .recovered
                .iter()
                .map(|sums| Recovered { by: sums.by.map(parts), periods: parts(sums.periods) })
                .collect(),
        };
        let curve = |curve: &Vec<u128>| curve.iter().copied().map(parts).collect();
        Totals {
            batches: self.batches.iter().filter(|batch| batch.campaigns > 0).map(batch).collect(),
            curves: self.curves.iter().map(curve).collect(),
        }
    }
}
