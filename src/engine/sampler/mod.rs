//! Monte Carlo: campaigns are dealt into batches, and each batch is played a block at a time.

mod across;
mod aftercare;
mod block;
mod census;
mod meeting;
mod passing;
mod play;
mod queue;
mod replay;
mod reserves;
mod seat;
#[cfg(test)]
mod tests;
mod together;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use block::Block;
use rayon::prelude::*;
pub use replay::{Record, Sought, Story, find, records, story};
use serde::{Deserialize, Serialize};
#[cfg(test)]
pub use tests::rehearse;

use super::race::Race;
use super::recovery::{Hospital, Infirmary, Ward};
use super::tally::{BATCHES, Batch, Layout, Tally};
use super::{Plan, Progress};
use crate::lanes::LANES;
use crate::rules::Rules;

/// One machine's part of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: u64,
    pub of: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, of: 1 };
}

pub struct Sampling {
    pub seed: u64,
    pub campaigns: Range<u64>,
    pub shard: Shard,
    /// How many threads may share it.
    pub workers: usize,
}

/// The `index`th of `parts` stretches of nearly equal length.
fn part(range: &Range<u64>, index: u64, parts: u64) -> Range<u64> {
    let edge = |index: u64| range.start + (range.end - range.start) * index / parts;
    edge(index)..edge(index + 1)
}

impl Sampling {
    /// The campaigns of a batch that fall to this shard.
    pub fn batch(&self, batch: u64) -> Range<u64> {
        let (batch, shard) =
            (part(&self.campaigns, batch, BATCHES), part(&self.campaigns, self.shard.index - 1, self.shard.of));
        batch.start.max(shard.start)..batch.end.min(shard.end).max(batch.start.max(shard.start))
    }
}

pub fn sample<R: Rules>(plan: &Plan<R>, sampling: &Sampling, progress: Progress) -> Tally {
    /// Blocks in one piece of work: few enough that threads finish together.
    const PIECE: u64 = 256 * LANES as u64;

    let count = sampling.campaigns.end - sampling.campaigns.start;
    let solves = |recovery| aftercare::solving_pays(plan, recovery, sampling.seed, count);
    let recovery = plan.recovery.as_ref().map(|recovery| (recovery, solves(recovery)));
    let mine = part(&sampling.campaigns, sampling.shard.index - 1, sampling.shard.of);
    let pieces_per_batch = count.div_ceil(BATCHES).div_ceil(PIECE).max(1);
    let next_piece = AtomicU64::new(0);
    let work = |_| {
        let mut tally =
            Tally { batches: vec![Batch::default(); BATCHES as usize], curves: vec![Vec::new(); plan.entries.len()] };
        let mut block = Block::new(plan, sampling.seed, ());
        let mut hospital = recovery.map(|(recovery, solved)| -> (_, Box<dyn Hospital<R>>) {
            match solved {
                true => (recovery, Box::new(Ward::new(&plan.rules, recovery))),
                false => (recovery, Box::new(Infirmary::new(&plan.rules, recovery, Race::OPEN))),
            }
        });
        let pieces = std::iter::repeat_with(|| next_piece.fetch_add(1, Ordering::Relaxed))
            .take_while(|&piece| piece < BATCHES * pieces_per_batch);
        for piece in pieces {
            let (index, campaigns) = ((piece / pieces_per_batch) as usize, sampling.batch(piece / pieces_per_batch));
            let start = (campaigns.start + piece % pieces_per_batch * PIECE).min(campaigns.end);
            let end = campaigns.end.min(start + PIECE);
            if start < end && tally.batches[index].rows.is_empty() {
                tally.batches[index] = Batch::new(Layout::of(plan));
            }
            for first in (start..end).step_by(LANES) {
                block.start(first..end);
                block.play_and_count(&mut tally.batches[index]);
                if let Some((recovery, hospital)) = &mut hospital {
                    block.send(recovery, index, &mut **hospital, &mut tally);
                }
            }
            progress((end - start) as f64 / (mine.end - mine.start).max(1) as f64);
        }
        hospital.iter_mut().for_each(|(_, hospital)| hospital.discharge(&mut tally));
        tally
    };
    (0..sampling.workers).into_par_iter().map(work).reduce(Tally::default, Tally::merge)
}
