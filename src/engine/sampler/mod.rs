//! Monte Carlo: campaigns are dealt into batches, and each batch is played a block at a time.

mod across;
mod aftercare;
mod block;
mod census;
mod play;
mod queue;
mod race;
mod replay;
mod reserves;
mod seat;
#[cfg(test)]
mod tests;
mod together;
mod watcher;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use block::Block;
use race::Race;
use rayon::prelude::*;
pub use replay::{Record, Sought, Story, find, records, story};
use serde::{Deserialize, Serialize};
#[cfg(test)]
pub use tests::rehearse;

use super::recovery::{self, Ward};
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
    let solved =
        plan.recovery.as_ref().filter(|recovery| aftercare::solving_pays(plan, recovery, sampling.seed, count));
    let mine = part(&sampling.campaigns, sampling.shard.index - 1, sampling.shard.of);
    let pieces_per_batch = count.div_ceil(BATCHES).div_ceil(PIECE).max(1);
    let next_piece = AtomicU64::new(0);
    let work = |_| {
        let mut tally =
            Tally { batches: vec![Batch::default(); BATCHES as usize], curves: vec![Vec::new(); plan.entries.len()] };
        let mut block = Block::new(plan, sampling.seed, ());
        let (mut starting, mut playing) = (Race::new(), Race::new());
        let mut ward = solved.map(|recovery| Ward::new(&plan.rules, recovery));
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
                starting.run(|hasty| block.in_haste(hasty).start(first..end));
                playing.run(|hasty| block.in_haste(hasty).play_and_count(&mut tally.batches[index]));
                recover(&mut block, ward.as_mut(), index, &mut tally);
            }
            progress((end - start) as f64 / (mine.end - mine.start).max(1) as f64);
        }
        ward.iter_mut().for_each(|ward| ward.discharge(&mut tally));
        tally
    };
    (0..sampling.workers).into_par_iter().map(work).reduce(Tally::default, Tally::merge)
}

fn recover<R: Rules>(block: &mut Block<R, ()>, ward: Option<&mut Ward<R>>, batch: usize, tally: &mut Tally) {
    let plan = block.plan;
    match (&plan.recovery, ward) {
        (None, _) => {}
        (Some(recovery), Some(ward)) => {
            block.admit(recovery, batch, ward);
            if ward.is_full() {
                ward.discharge(tally);
            }
        }
        (Some(recovery), None) => block.roll_recovery(recovery, |seat, _, period| {
            let entry = plan.seats[seat].entry;
            if let Some(period) = period {
                recovery::credit(
                    period,
                    recovery.periods,
                    &mut tally.batches[batch].recovered[entry],
                    &mut tally.curves[entry],
                );
            }
        }),
    }
}
