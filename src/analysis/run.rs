//! Running scenarios: for a number of campaigns, to a precision, or exactly.

use rayon::prelude::*;

use super::{Outcome, Played};
use crate::engine::tally::Tally;
use crate::engine::{Progress, Sampling, Shard};
use crate::error::{Error, Result};
use crate::limits;
use crate::metric::Unit;
use crate::scenario::Scenario;
use crate::text::thousands;

/// How to run a scenario. The default is a million campaigns with seed 1.
/// It serializes as an object of these four fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Options {
    /// How many campaigns to play or, with a `precision`, the most to play.
    pub campaigns: Option<u64>,
    /// The same scenario and seed give the same results on any machine.
    pub seed: Option<u64>,
    /// Doubles the campaigns until every share is known to ± this.
    pub precision: Option<f64>,
    /// Computes the true odds, with no sampling.
    pub exact: bool,
}

const FIRST_LOOK: u64 = 10_000;
const PRECISION_CAP: u64 = FIRST_LOOK << 15;

impl Options {
    pub(crate) fn campaigns(&self) -> u64 {
        self.campaigns.unwrap_or(if self.precision.is_some() { PRECISION_CAP } else { 1_000_000 })
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or(1)
    }

    pub(crate) fn validate(&self) -> Result<()> {
        if !(1..=limits::CAMPAIGNS).contains(&self.campaigns()) {
            return Err(Error::new(format!(
                "the number of campaigns must be from 1 to {}",
                thousands(limits::CAMPAIGNS)
            )));
        }
        if self.exact && self.precision.is_some() {
            return Err(Error::new("exact odds need no precision: ask for one or the other"));
        }
        if self.precision.is_some_and(|precision| !(precision > 0.0 && precision < 1.0)) {
            return Err(Error::new("a precision is a share above 0 and below 1, such as 0.1%"));
        }
        Ok(())
    }
}

/// Why a run with a precision stopped.
#[derive(Clone, Debug)]
pub struct Stop {
    pub wanted: f64,
    pub reached: f64,
}

/// Shows how long work is going.
pub trait Monitor: Sync {
    /// A new piece of work starts from nothing.
    fn begin(&self, _task: &str) {}

    /// That much more of it is done.
    fn advance(&self, _share: f64) {}
}

pub struct Silent;
impl Monitor for Silent {}

/// A sample that can be made larger.
pub struct Sample<'a> {
    scenario: &'a Scenario,
    seed: u64,
    tally: Tally,
}

impl<'a> Sample<'a> {
    pub fn new(scenario: &'a Scenario, seed: u64) -> Self {
        Self { scenario, seed, tally: Tally::default() }
    }

    pub fn grow(&mut self, campaigns: u64, workers: usize, progress: Progress) -> Outcome {
        let sampling =
            Sampling { seed: self.seed, campaigns: self.tally.campaigns()..campaigns, shard: Shard::WHOLE, workers };
        self.tally = std::mem::take(&mut self.tally).merge(self.scenario.model.sample(&sampling, progress));
        Outcome::new(self.scenario.outline.clone(), self.tally.totals(), Some(Played { seed: self.seed, campaigns }))
    }
}

impl Scenario {
    /// Plays or solves the scenario, on rayon's threads.
    pub fn run(&self, options: &Options) -> Result<Outcome> {
        self.run_watched(options, &Silent)
    }

    pub(crate) fn run_watched(&self, options: &Options, monitor: &dyn Monitor) -> Result<Outcome> {
        Ok(run_on(std::slice::from_ref(self), options, rayon::current_num_threads(), monitor)?.remove(0))
    }
}

/// How many threads each of `jobs` should use. With jobs to spare, one each wastes least.
fn workers_each(jobs: usize) -> usize {
    let threads = rayon::current_num_threads();
    if jobs >= 4 * threads { 1 } else { threads }
}

/// Does each of `jobs`, which `run` is given with the number of threads that it should use.
pub fn share_out<J: Sync, T: Send>(
    jobs: &[J],
    options: &Options,
    run: impl Fn(&J, usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    match workers_each(jobs.len()) {
        // The solver has its own threads, and a budget of memory for each.
        1 if !options.exact => jobs.par_iter().with_max_len(1).map(|job| run(job, 1)).collect(),
        workers => jobs.iter().map(|job| run(job, workers)).collect(),
    }
}

/// Runs variants on the very same campaigns, so that their differences can be paired.
pub fn run_together(scenarios: &[Scenario], options: &Options, monitor: &dyn Monitor) -> Result<Vec<Outcome>> {
    run_on(scenarios, options, workers_each(scenarios.len()), monitor)
}

pub fn run_on(
    scenarios: &[Scenario],
    options: &Options,
    workers: usize,
    monitor: &dyn Monitor,
) -> Result<Vec<Outcome>> {
    options.validate()?;
    let progress = |share: f64| monitor.advance(share / scenarios.len() as f64);
    if options.exact {
        monitor.begin("Solving");
        return scenarios
            .iter()
            .map(|scenario| Ok(Outcome::new(scenario.outline.clone(), scenario.model.solve(&progress)?, None)))
            .collect();
    }
    let mut samples: Vec<_> = scenarios.iter().map(|scenario| Sample::new(scenario, options.seed())).collect();
    let mut campaigns =
        if options.precision.is_some() { FIRST_LOOK.min(options.campaigns()) } else { options.campaigns() };
    loop {
        monitor.begin(&format!("Playing {} campaigns", thousands(campaigns)));
        let grow = |sample: &mut Sample| sample.grow(campaigns, workers, &progress);
        let mut outcomes: Vec<_> = if workers == 1 {
            samples.par_iter_mut().with_max_len(1).map(grow).collect()
        } else {
            samples.iter_mut().map(grow).collect()
        };
        let Some(wanted) = options.precision else { return Ok(outcomes) };
        let reached = outcomes.iter().map(widest_share).fold(0.0, f64::max);
        if reached <= wanted || campaigns == options.campaigns() {
            outcomes.iter_mut().for_each(|outcome| outcome.stop = Some(Stop { wanted, reached }));
            return Ok(outcomes);
        }
        campaigns = options.campaigns().min(2 * campaigns);
    }
}

fn widest_share(outcome: &Outcome) -> f64 {
    let estimates = outcome.outline.scopes().flat_map(|scope| outcome.estimates(scope));
    estimates
        .filter(|(metric, _)| metric.unit() == Unit::Share)
        .filter_map(|(_, estimate)| estimate.half_width())
        .fold(0.0, f64::max)
}
