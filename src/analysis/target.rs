//! `--target lost_one=10%`.

use crate::error::{Origin, Result};
use crate::format::parse_number;
use crate::metric::Unit;
use crate::scenario::{Outline, Subject};
use crate::text::pattern;
use crate::time::{self, DAY};

#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    About,
    AtMost,
    AtLeast,
}

#[derive(Clone)]
pub struct Target {
    pub subject: Subject,
    pub relation: Relation,
    pub value: f64,
    /// How near counts as `About`.
    pub within: f64,
}

impl Target {
    pub fn parse(text: &str, within: Option<&str>, outline: &Outline) -> Result<Self> {
        let flag = Origin::typed("--target", text);
        let sign = pattern!(r"[<>]?=").find(text).ok_or_else(|| {
            flag.error("a target is a metric, then =, <= or >=, then a value").help("such as lost_one=10%")
        })?;
        let name = flag.part(0..sign.start());
        let subject = outline.subject(name.text()).map_err(|error| error.at(&name))?;
        let unit = subject.metric.unit();
        let value = figure(&flag.part(sign.end()..text.len()), unit)?;
        let within = within.map(|text| figure(&Origin::typed("--within", text), unit)).transpose()?;
        let relation = match sign.as_str() {
            "<=" => Relation::AtMost,
            ">=" => Relation::AtLeast,
            _ => Relation::About,
        };
        // A tenth of the way to the nearer end, so that a target of 1% is not met by 0%.
        let usual = if unit == Unit::Share { (value.min(1.0 - value) / 10.0).min(0.01) } else { value / 20.0 };
        Ok(Self { subject, relation, value, within: within.unwrap_or(usual) })
    }

    /// How far a figure is from meeting it.
    pub fn shortfall(&self, figure: f64) -> f64 {
        match self.relation {
            Relation::About => (figure - self.value).abs(),
            Relation::AtMost => (figure - self.value).max(0.0),
            Relation::AtLeast => (self.value - figure).max(0.0),
        }
    }

    pub fn is_met_by(&self, figure: f64) -> bool {
        self.shortfall(figure) <= 1e-12 + self.slack()
    }

    /// How far off a figure may be and still meet it.
    pub fn slack(&self) -> f64 {
        if self.relation == Relation::About { self.within } else { 0.0 }
    }

    pub fn sign(&self) -> &'static str {
        match self.relation {
            Relation::About => "=",
            Relation::AtMost => "<=",
            Relation::AtLeast => ">=",
        }
    }
}

fn figure(text: &Origin, unit: Unit) -> Result<f64> {
    match (unit, parse_number(text.text())) {
        (Unit::Share, Some(share @ 0.0..=1.0)) => Ok(share),
        (Unit::Share, Some(percent @ 1.0..=100.0)) => {
            Err(text.error("this metric is a share, from 0 to 1").help(format!("did you mean {percent}%?")))
        }
        (Unit::Share, _) => Err(text.error("this metric is a share, such as 10% or 0.1")),
        (_, Some(number @ 0.0..)) if !text.text().contains('%') => Ok(number),
        (Unit::Days, None) => time::parse(text.text(), |_| Err(text.error("a target cannot use a var")))
            .map(|minutes| f64::from(minutes) / f64::from(DAY))
            .map_err(|error| error.at(text)),
        _ => Err(text.error("this metric is a number, 0 or more")),
    }
}
