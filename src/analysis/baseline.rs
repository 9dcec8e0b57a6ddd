//! The saved figures that `check` holds a scenario to.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Estimate, Outcome, Played};
use crate::error::Result;
use crate::metric::{Formula, Scope, Unit};
use crate::stored;
use crate::time::{DAY, spell};

const FORMAT: u32 = 1;
/// Standard errors to each side of a 95% interval.
const Z: f64 = 1.96;

/// A mean and its standard error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure(pub f64, pub f64);

impl Figure {
    /// Rounded, so that the file is short and an unchanged scenario saves the same bytes.
    pub fn of(estimate: Estimate) -> Option<Self> {
        let round = |value: f64, digits: usize| format!("{value:.digits$e}").parse().unwrap_or(value);
        let error = estimate.high.zip(estimate.low).map_or(f64::MAX.sqrt(), |(high, low)| (high - low) / (2.0 * Z));
        Some(Self(round(estimate.mean?, 8), round(error, 2)))
    }

    pub fn estimate(self) -> Estimate {
        Estimate::between((self.0 - Z * self.1).max(0.0), self.0, self.0 + Z * self.1)
    }
}

/// What a figure measures.
#[derive(Clone, Debug, PartialEq)]
pub enum Probe {
    Metric(String, Unit),
    SurvivorsAtMost(usize),
    /// The share who are whole by this minute of recovery.
    WholeBy(u64),
}

impl Probe {
    pub fn unit(&self) -> Unit {
        if let Self::Metric(_, unit) = self { *unit } else { Unit::Share }
    }
}

impl std::fmt::Display for Probe {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::Metric(ref name, _) => out.write_str(name),
            Self::SurvivorsAtMost(count) => write!(out, "games with at most {count} survivors"),
            // A probe that is a minute short of an attempt.
            Self::WholeBy(minute) if minute % 60 == 59 => write!(out, "whole before {}", spell(minute + 1)),
            Self::WholeBy(minute) => write!(out, "whole within {}", spell(minute)),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    format: u32,
    /// The version that saved it.
    alienist: String,
    pub system: String,
    /// `None` if it is exact.
    pub seed: Option<u64>,
    pub campaigns: Option<u64>,
    pub rulings: IndexMap<String, String>,
    pub has_recovery: bool,
    metrics: IndexMap<String, (Unit, Figure)>,
    /// By number of survivors, from 0.
    survivors_at_most: Vec<Figure>,
    /// A minute of recovery, then the share who are whole just before it and at it.
    whole_by_minute: Vec<(u64, Figure, Figure)>,
}

impl Baseline {
    /// `None` if it is exact.
    pub fn played(&self) -> Option<Played> {
        Some(Played { seed: self.seed?, campaigns: self.campaigns? })
    }

    pub fn path_for(scenario: &Path) -> PathBuf {
        scenario.with_extension("baseline.json")
    }

    pub fn of(outcome: &Outcome) -> Self {
        let outline = &outcome.outline;
        // The cumulative distribution stands in for the quantiles.
        let metrics = outcome
            .estimates(Scope::Party)
            .into_iter()
            .filter(|(metric, _)| !matches!(metric.formula, Formula::Quantile(_)));
        let whole_by_minute = outcome.curve(Scope::Party).map(|curve| {
            let landmark = |period: u32| {
                Some((
                    u64::from(period) * u64::from(curve.recovery.period),
                    Figure::of(curve.by_period(period - 1))?,
                    Figure::of(curve.by_period(period))?,
                ))
            };
            curve.landmarks(outline.tolerance.max(0.002) / 2.0).into_iter().filter_map(landmark).collect()
        });
        Self {
            format: FORMAT,
            alienist: env!("CARGO_PKG_VERSION").to_owned(),
            system: outline.spec.name.to_owned(),
            seed: outcome.sample.map(|sample| sample.seed),
            campaigns: outcome.campaigns(),
            rulings: outline.rulings.iter().map(|ruling| (ruling.name.to_owned(), ruling.value.clone())).collect(),
            has_recovery: outline.recovery.is_some(),
            metrics: metrics
                .filter_map(|(metric, estimate)| Some((metric.name.to_owned(), (metric.unit(), Figure::of(estimate)?))))
                .collect(),
            survivors_at_most: (0..=outline.seats.len())
                .filter_map(|count| Figure::of(outcome.survivors(0..=count)))
                .collect(),
            whole_by_minute: whole_by_minute.unwrap_or_default(),
        }
    }

    pub fn figures(&self) -> Vec<(Probe, Figure)> {
        let metrics = self.metrics.iter().map(|(name, &(unit, figure))| (Probe::Metric(name.clone(), unit), figure));
        let survivors =
            self.survivors_at_most.iter().enumerate().map(|(count, &figure)| (Probe::SurvivorsAtMost(count), figure));
        let recovery = self.whole_by_minute.iter().flat_map(|&(minute, before, by)| {
            [(Probe::WholeBy(minute.saturating_sub(1)), before), (Probe::WholeBy(minute), by)]
        });
        metrics.chain(survivors).chain(recovery).collect()
    }

    pub fn metric(&self, name: &str) -> Option<Figure> {
        self.metrics.get(name).map(|&(_, figure)| figure)
    }

    /// The saved recovery curve, by day.
    pub fn curve(&self) -> Vec<(f64, Figure)> {
        self.whole_by_minute.iter().map(|&(minute, _, by)| (minute as f64 / f64::from(DAY), by)).collect()
    }

    pub fn survivors_at_most(&self) -> &[Figure] {
        &self.survivors_at_most
    }

    pub fn load(path: &Path) -> Result<Self> {
        let again = "restore it from version control, or save a new one with `alienist check --bless`";
        let baseline: Self = stored::read(path, "baseline", FORMAT, again)?;
        let sound = |(probe, Figure(mean, error)): &(Probe, Figure)| {
            *mean >= 0.0 && *error >= 0.0 && (probe.unit() != Unit::Share || *mean <= 1.0)
        };
        let whole = baseline.metrics.contains_key("dead")
            && baseline.survivors_at_most.len() > 1
            && baseline.campaigns.is_none_or(|campaigns| (1..=crate::limits::CAMPAIGNS).contains(&campaigns));
        if whole && baseline.figures().iter().all(sound) {
            Ok(baseline)
        } else {
            Err(stored::damaged(path, "baseline", "its figures are not ones that a run could give").help(again))
        }
    }

    /// JSON with one figure to a line, so that a change shows as a small diff.
    pub fn to_text(&self) -> String {
        use serde_json::Value;
        let block = |[open, close]: [&str; 2], lines: Vec<String>| {
            if lines.is_empty() {
                format!("{open}{close}")
            } else {
                format!("{open}\n    {}\n  {close}", lines.join(",\n    "))
            }
        };
        let field = |(name, value): (&String, &Value)| {
            let value = match value {
                Value::Object(pairs) => block(
                    ["{", "}"],
                    pairs.iter().map(|(name, value)| format!("{}: {value}", Value::from(name.as_str()))).collect(),
                ),
                Value::Array(values) => block(["[", "]"], values.iter().map(Value::to_string).collect()),
                other => other.to_string(),
            };
            format!("  \"{name}\": {value}")
        };
        let fields = serde_json::json!(self).as_object().into_iter().flatten().map(field).collect::<Vec<_>>();
        format!("{{\n{}\n}}\n", fields.join(",\n"))
    }
}
