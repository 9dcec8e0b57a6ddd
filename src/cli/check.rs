use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::flags::{self, Sampling};
use super::folder::{can_write, uninterrupted};
use super::gather::gather;
use super::outlet::{self, Outlet, print};
use super::progress::watch;
use crate::analysis::Job;
use crate::analysis::Options;
use crate::analysis::baseline::Baseline;
use crate::analysis::check::{self, BUDGET, Checked, Verdict};
use crate::error::{Error, Result};
use crate::report::pages::common::method;
use crate::report::{Report, junit, markdown};
use crate::scenario::Scenario;
use crate::stored;
use crate::text::printable;

/// Hold scenarios to their expectations and baselines, for CI
#[derive(clap::Args)]
#[command(
    after_help = "Here -n is only the first look: campaigns double until there is a verdict.\nExits 0 if all pass, 1 if any fails, 2 on bad input, and 3 if any is too near to call.\n\nExample:\n  alienist check --bless scenarios\n  alienist check scenarios --junit check.xml"
)]
pub struct Args {
    /// Scenarios, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Save each scenario's baseline, in place of comparing with it
    #[arg(long, conflicts_with = "set")]
    bless: bool,
    /// The most campaigns to spend on one scenario [default: 64M]
    #[arg(long, value_name = "N", value_parser = flags::count)]
    max_campaigns: Option<u64>,
    #[command(flatten)]
    sampling: Sampling,
    /// Compute the true odds, so that there is no noise at all
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    outlet: Outlet,
    /// Also write JUnit XML to this file
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write Markdown, for a pull request, to this file
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode> {
        let files = gather(&self.paths, "NAME.toml", |name| name.to_lowercase().ends_with(".toml"))?;
        // Every mistake is found before anything long is started.
        let cases = files.iter().map(|file| self.prepare(file)).collect::<Result<Vec<_>>>()?;
        let outlet = self.outlet.open()?;
        self.junit
            .iter()
            .chain(&self.markdown)
            .try_for_each(|file| spares_inputs(file, &cases).and_then(|()| can_write(file)))?;
        let (options, budget) = (
            self.job(&files[0]).options,
            self.max_campaigns.unwrap_or(BUDGET.max(self.sampling.campaigns.unwrap_or(0))),
        );
        let say = |line: &str| if outlet.json { Ok(()) } else { print(&format!("{line}\n")) };
        let mut all: Vec<Checked> = Vec::new();
        for (file, (scenario, baseline)) in files.iter().zip(cases) {
            if self.bless {
                say(&bless(file, &scenario, &options, budget)?)?;
            }
            if baseline.is_some() || !scenario.outline.expectations.is_empty() {
                let checked = watch(|monitor| check::judge(file, &scenario, baseline, &options, budget, monitor))?;
                say(&checked.to_string())?;
                all.push(checked);
            }
        }
        if outlet.json {
            print(&format!("{:#}\n", all.json()))?;
        }
        let mut others: Vec<_> = self.paths[1..].iter().map(|path| path.display().to_string()).collect();
        others.extend(self.max_campaigns.into_iter().flat_map(|most| ["--max-campaigns".to_owned(), most.to_string()]));
        let command = self.job(&self.paths[0]).command("check", &others.iter().map(String::as_str).collect::<Vec<_>>());
        let page = LazyCell::new(|| all.page());
        if let Some(folder) = &outlet.folder {
            outlet::save(folder, &all, &page, &command, |_| Ok(()))?;
        }
        save(self.junit.as_deref(), || junit::render(&all.iter().map(Checked::summary).collect::<Vec<_>>()))?;
        save(self.markdown.as_deref(), || markdown::render(&page))?;
        Ok(ExitCode::from(match all.iter().map(Checked::verdict).max() {
            Some(Verdict::Failed) => 1,
            Some(Verdict::Undecided) => 3,
            Some(Verdict::Passed) | None => 0,
        }))
    }

    fn job(&self, file: &Path) -> Job {
        let job = self.sampling.job(file);
        Job { options: Options { exact: self.exact, ..job.options }, ..job }
    }

    fn prepare(&self, file: &Path) -> Result<(Scenario, Option<Baseline>)> {
        let scenario = self.job(file).scenario()?;
        let baseline = if self.bless {
            can_write(&Baseline::path_for(file)).map(|()| None)
        } else {
            check::prepare(file, &scenario)
        }?;
        Ok((scenario, baseline))
    }
}

/// `--junit *.toml` would otherwise write over the first scenario.
fn spares_inputs(report: &Path, cases: &[(Scenario, Option<Baseline>)]) -> Result<()> {
    let (name, place) = (report.to_string_lossy().to_lowercase(), report.canonicalize().ok());
    let mut inputs = cases.iter().flat_map(|(scenario, _)| scenario.draft.files.names());
    let is_input = place.is_some() && inputs.any(|input| Path::new(&input).canonicalize().ok() == place);
    if is_input || name.ends_with(".toml") || name.ends_with(".baseline.json") {
        return Err(Error::new(format!(
            "a report will not be written to {}, which is named like a scenario or is one of its files",
            report.display()
        ))
        .help("put the report's own name after the flag, such as --junit check.xml"));
    }
    Ok(())
}

fn bless(file: &Path, scenario: &Scenario, options: &Options, budget: u64) -> Result<String> {
    let (baseline, path) =
        (watch(|monitor| check::bless(file, scenario, options, budget, monitor))?, Baseline::path_for(file));
    uninterrupted(|| stored::write(&path, baseline.to_text().as_bytes()))?;
    Ok(printable(&format!("{:9}  {} ({})", "blessed", path.display(), method(baseline.played()))))
}

fn save(path: Option<&Path>, text: impl FnOnce() -> String) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    uninterrupted(|| stored::write(path, text().as_bytes()))?;
    outlet::remark(&format!("Wrote {}", path.display()));
    Ok(())
}
