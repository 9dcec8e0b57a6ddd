use std::path::PathBuf;

use super::flags::{self, Running};
use super::outlet::{Open, Outlet};
use super::progress::watch;
use crate::analysis::shard::{Job, Piece, Work};
use crate::analysis::sweep::{Axis, Grid, Point};
use crate::engine::Shard;
use crate::error::{Origin, Result};
use crate::format::Files;
use crate::metric::Unit;
use crate::report::pages::common::headline_metrics;
use crate::report::pages::sweep::Sweep;
use crate::scenario::Draft;

/// Run a scenario once for each value of a path, or over a grid
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  alienist sweep crypt.toml --vary step.idol.dc=8..20\n  alienist sweep crypt.toml --vary dc_shift=-4..4 --vary rulings.shattered=dying,survives"
)]
pub struct Args {
    /// The scenario
    file: PathBuf,
    /// A path and its values: 8..20, 8..20:2 or a,b,c. Two make a grid
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    vary: Vec<String>,
    /// A metric to show in place of the usual ones, such as room.crypt.dead; may be repeated
    #[arg(long = "metric", value_name = "METRIC")]
    metrics: Vec<String>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    outlet: Outlet,
    /// Run only every Nth point from the Ith, and print them or put them in --out, for `alienist merge`
    #[arg(long, value_name = "I/N", value_parser = flags::shard)]
    shard: Option<Shard>,
}

impl Args {
    pub fn execute(self) -> Result<()> {
        let job = Job { vary: self.vary, metrics: self.metrics, ..self.running.job(&self.file) };
        let plan = Plan::new(&job, job.draft(Files::default())?)?;
        let (outlet, Shard { index, of }) = (self.outlet.open()?, self.shard.unwrap_or(Shard::WHOLE));
        let indices = (index as usize - 1..plan.grid.len()).step_by(of as usize).collect();
        let names: Vec<_> =
            plan.shown.iter().map(|(name, _)| name.clone()).filter(|_| !job.metrics.is_empty()).collect();
        let points = watch(|monitor| plan.grid.run(indices, &names, &job.options, monitor))?;
        match self.shard {
            Some(shard) => outlet.deliver_shard(&Piece::new(shard, job, &plan.grid.draft, Work::Points(points))),
            None => plan.deliver(&outlet, &job, points),
        }
    }
}

/// A sweep that has been checked.
pub struct Plan {
    pub grid: Grid,
    shown: Vec<(String, Unit)>,
}

impl Plan {
    pub fn new(job: &Job, draft: Draft) -> Result<Self> {
        let grid = Grid::new(draft, job.vary.iter().map(|text| Axis::parse("--vary", text)).collect::<Result<_>>()?)?;
        // A metric may only come with some of the values, as recovery does with a method.
        let ends = [grid.scenario(0)?, grid.scenario(grid.len() - 1)?];
        let mut shown = indexmap::IndexMap::new();
        for name in &job.metrics {
            let subject = ends[0].outline.subject(name).or_else(|_| ends[1].outline.subject(name));
            let subject = subject.map_err(|error| error.at(&Origin::new("--metric", name, "".as_ref())))?;
            shown.insert(subject.name, subject.metric.unit());
        }
        if shown.is_empty() {
            shown.extend(
                ends.iter()
                    .flat_map(|end| headline_metrics(&end.outline))
                    .map(|metric| (metric.name.to_owned(), metric.unit())),
            );
        }
        Ok(Self { grid, shown: shown.into_iter().collect() })
    }

    pub fn deliver(self, outlet: &Open, job: &Job, points: Vec<Point>) -> Result<()> {
        let outline = &self.grid.scenario(0)?.outline;
        let sweep = Sweep { outline, axes: &self.grid.axes, points, shown: self.shown, seed: job.options.seed() };
        outlet.deliver(&sweep, &job.command("sweep", &[]))
    }
}
