//! The recovery curve: of all who need recovery, the share who are whole by each day.

use super::estimate::{Estimate, Level};
use crate::engine::tally::CHECKPOINTS;
use crate::scenario::RecoveryOutline;

pub struct Curve<'a> {
    pub recovery: &'a RecoveryOutline,
    /// After 0 periods, 1 period, and so on until it rises no more.
    pub(super) shares: Vec<f64>,
    /// At each checkpoint, its period and how many independent trials the share is worth.
    pub(super) sizes: [(u32, Option<f64>); CHECKPOINTS],
    pub(super) trials: f64,
    pub(super) level: Level,
}

impl Curve<'_> {
    /// The last period in which anyone becomes whole.
    pub fn last(&self) -> u32 {
        self.shares.len() as u32 - 1
    }

    pub fn day(&self, period: u32) -> f64 {
        self.recovery.days(period.into())
    }

    pub fn by_period(&self, period: u32) -> Estimate {
        if period == 0 {
            return Estimate::exactly(0.0);
        }
        // Between checkpoints, the less sure of the two around it stands in.
        let above = self.sizes.iter().position(|&(at, _)| at >= period).unwrap_or(CHECKPOINTS - 1);
        let below = if self.sizes[above].0 == period { above } else { above.saturating_sub(1) };
        let size = self.sizes[below..=above].iter().filter_map(|checkpoint| checkpoint.1).reduce(f64::min);
        self.level.share(self.shares[period.min(self.last()) as usize], size.or(Some(self.trials)), self.trials)
    }

    pub fn by_minute(&self, minute: u64) -> Estimate {
        self.by_period((minute / u64::from(self.recovery.period)).min(self.recovery.periods.into()) as u32)
    }

    /// The first day by which `share` are whole. Its bounds are the first days on which the ends
    /// of the curve's own interval get there.
    pub fn quantile(&self, share: f64) -> Estimate {
        let first = |end: fn(Estimate) -> Option<f64>| {
            (1..=self.last())
                .find(|&period| end(self.by_period(period)) >= Some(share - 1e-12))
                .map(|period| self.day(period))
        };
        Estimate { mean: first(|at| at.mean), low: first(|at| at.high), high: first(|at| at.low) }
    }

    /// The periods in which the share rises by `step` or more since the last one listed, and the last.
    pub fn landmarks(&self, step: f64) -> Vec<u32> {
        let mut reached = 0.0;
        let mut rises = |period: &u32| {
            let share = self.shares[*period as usize];
            let listed = share > reached && share - reached >= step || *period == self.last();
            reached = if listed { share } else { reached };
            listed
        };
        (1..=self.last()).filter(&mut rises).collect()
    }
}
