//! `tune`: every value that meets a target, with the deaths at each.

use super::data;
use crate::analysis::Played;
use serde_json::{Value, json};

use super::{assumptions, common, sweep};
use crate::analysis::Target;
use crate::analysis::sweep::{Axis, Point};
use crate::analysis::tune::{Fit, Tuning};
use crate::metric::{self, Metric, Unit};
use crate::report::chart::{Chart, Lines};
use crate::report::csv::Sheet;
use crate::report::page::{Block, Page, Table};
use crate::report::{Report, words};
use crate::scenario::Outline;

const DEAD: &str = metric::DEAD.name;
const MOST_CHARTS: usize = 24;

pub struct Tuned<'a> {
    pub outline: &'a Outline,
    /// That of `--for`, if there is one, then the tuned one.
    pub axes: &'a [Axis],
    pub target: &'a Target,
    pub tunings: Vec<Tuning>,
    pub seed: u64,
}

fn value(point: &Point) -> String {
    point.values.last().cloned().unwrap_or_default()
}

/// `12 to 21, 24`.
fn stretches(tuning: &Tuning, wanted: Fit) -> String {
    let stretch = |run: &[(Point, Fit)]| match run {
        [(first, _), _, .., (last, _)] => format!("{} to {}", value(first), value(last)),
        _ => run.iter().map(|(point, _)| value(point)).collect::<Vec<_>>().join(", "),
    };
    tuning
        .points
        .chunk_by(|a, b| a.1 == b.1)
        .filter(|run| run[0].1 == wanted)
        .map(stretch)
        .collect::<Vec<_>>()
        .join(", ")
}

/// The choice as it came out on a fresh seed, where there is luck to allow for.
fn chosen(tuning: &Tuning) -> Option<&Point> {
    tuning.again.as_ref().or(Some(&tuning.points[tuning.choice?].0))
}

impl Tuned<'_> {
    fn axis(&self) -> &Axis {
        &self.axes[self.axes.len() - 1]
    }

    fn points(&self) -> impl Iterator<Item = &(Point, Fit)> {
        self.tunings.iter().flat_map(|tuning| &tuning.points)
    }

    fn sample(&self) -> Option<Played> {
        sweep::sample(self.seed, self.points().map(|(point, _)| point))
    }

    fn figures(&self, point: &Point) -> [String; 3] {
        let subject = &self.target.subject;
        let beside = |fate: &Metric| {
            if fate.name == subject.name { String::new() } else { words::figure(Unit::Share, point.get(fate.name)) }
        };
        [
            words::measured(subject.metric.unit(), point.get(&subject.name)),
            beside(&metric::DEAD),
            beside(&metric::LOST_ONE),
        ]
    }

    fn answer(&self, tuning: &Tuning) -> Vec<String> {
        let (path, target, metric) = (&self.axis().path, common::target_words(self.target), &self.target.subject.name);
        let Some(point) = chosen(tuning) else {
            return vec![format!("{metric} has nobody to measure at any of these values.")];
        };
        let [figure, dead, lost] = self.figures(point);
        let tolls = [(dead, "dead"), (lost, "lost ones")].into_iter().filter(|(share, _)| !share.is_empty());
        let tolls: Vec<_> = tolls.map(|(share, fate)| format!("{share} {fate}")).collect();
        let fresh = if tuning.again.is_some() { " on a fresh seed" } else { "" };
        let result = format!("{metric} is {figure}{fresh}, with {}", words::listed(&tolls));
        match (stretches(tuning, Fit::Meets), tuning.reachable) {
            (_, false) => vec![
                format!("{target} is out of reach for these values of {path}."),
                format!("The nearest is {}: {result}.", value(point)),
            ],
            (none, true) if none.is_empty() => vec![
                format!("No value of {path} gives {target}: the target falls between two of them."),
                format!("The nearest is {}: {result}.", value(point)),
            ],
            (all, true) if tuning.choice.is_some_and(|choice| tuning.points[choice].1 != Fit::Meets) => {
                let deaths = tuning
                    .points
                    .iter()
                    .filter(|(_, fit)| *fit == Fit::Meets)
                    .map(|(point, _)| point.get(metric::OUT_OF_PLAY.name).or_zero());
                let least = words::percent(deaths.fold(1.0, f64::min));
                vec![
                    format!("Set {path} to {}, which comes near: {result}.", value(point)),
                    format!("{target} is met only at {all}, where {least} or more are dead or lost."),
                ]
            }
            (all, true) => {
                let is_only = all == value(point);
                let mut answer = vec![format!("Set {path} to {}: {result}.", value(point))];
                answer.push(match is_only {
                    true => format!("It is the only value that meets {target}."),
                    false => format!("The values that meet {target} are {all}. The choice is the least deadly."),
                });
                answer
            }
        }
    }

    fn chart(&self, name: &str, place: &str, tuning: &Tuning) -> Block {
        let (subject, dead) = (&self.target.subject, DEAD.to_owned());
        let with_deaths =
            subject.metric.unit() == Unit::Share && subject.name != DEAD && self.outline.is_possible(&metric::DEAD);
        let points: Vec<_> = tuning.points.iter().map(|(point, _)| point).collect();
        let lines = sweep::lines(
            self.axis(),
            &points,
            subject.metric.unit(),
            &[&subject.name, &dead][..1 + usize::from(with_deaths)],
        );
        let title = format!("{} against its target (dashed){place}", subject.name);
        Block::Chart(Chart::new(name, title, Lines { level: Some(self.target.value), ..lines }))
    }

    fn every_value(&self, tuning: &Tuning) -> Block {
        let row = |(index, (point, fit)): (usize, &(Point, Fit))| {
            let verdict = format!(
                "{}{}",
                if *fit == Fit::Misses { "" } else { fit.word() },
                if tuning.choice == Some(index) { ", chosen" } else { "" }
            );
            [value(point)].into_iter().chain(self.figures(point)).chain([verdict])
        };
        let table =
            Table::new(1, [&self.axis().path, &self.target.subject.name, "Dead", "Lost", "Target"]).ending_in_words();
        Block::Table(table.with_rows(tuning.points.iter().enumerate().map(row)).trimmed())
    }

    fn by_tier(&self) -> Block {
        let row = |(tier, tuning): (&String, &Tuning)| {
            let point = chosen(tuning);
            let verdict = match stretches(tuning, Fit::Meets) {
                _ if !tuning.reachable => "none: out of reach".to_owned(),
                none if none.is_empty() => "none: falls between".to_owned(),
                all => all,
            };
            let figures = point.map_or([words::NOTHING; 3].map(str::to_owned), |point| self.figures(point));
            [tier.clone(), point.map_or(words::NOTHING.to_owned(), value)].into_iter().chain(figures).chain([verdict])
        };
        let head =
            [&self.axes[0].path, &self.axis().path, &self.target.subject.name, "Dead", "Lost", "Values that meet it"];
        Block::Table(
            Table::new(2, head)
                .ending_in_words()
                .with_rows(self.axes[0].values.iter().zip(&self.tunings).map(row))
                .trimmed(),
        )
    }
}

impl Report for Tuned<'_> {
    fn page(&self) -> Page {
        let mut page = Page::new(&self.outline.title, common::byline(self.outline, self.sample()), Vec::new());
        if let ([_], [tuning]) = (self.axes, &self.tunings[..]) {
            page.answer = self.answer(tuning);
            page.add("Every value", [self.chart("tune", "", tuning), self.every_value(tuning)]);
        } else {
            let (tiers, target) = (&self.axes[0], common::target_words(self.target));
            let met =
                self.tunings.iter().filter(|tuning| tuning.points.iter().any(|(_, fit)| *fit == Fit::Meets)).count();
            page.answer.push(format!(
                "Some {} meets {target} for {met} of the {} values of {}.",
                self.axis().path,
                tiers.values.len(),
                tiers.path
            ));
            page.add(
                "The table",
                [self.by_tier(), Block::Note("Where no value meets the target, the nearest is shown.".to_owned())],
            );
            let chart = |((tier, tuning), number)| {
                self.chart(&format!("tune-{number}"), &format!(", at {} = {tier}", tiers.path), tuning)
            };
            page.add_detail("Every value", tiers.values.iter().zip(&self.tunings).zip(1..=MOST_CHARTS).map(chart));
        }
        assumptions::add_but(&mut page, self.outline, self.axes);
        page
    }

    fn json(&self) -> Value {
        let point = |(point, fit): &(Point, Fit)| {
            let mut json = sweep::point_json(self.axes, point);
            json["fit"] = fit.word().into();
            json
        };
        let tuning = |tuning: &Tuning| {
            let meets =
                tuning.points.iter().filter(|(_, fit)| *fit == Fit::Meets).map(|(point, _)| data::typed(&value(point)));
            json!({
                "reachable": tuning.reachable,
                "meets": meets.collect::<Value>(),
                "choice": chosen(tuning).map(|point| sweep::point_json(self.axes, point)),
                "points": tuning.points.iter().map(point).collect::<Value>(),
            })
        };
        let more = json!({ "target": data::target_json(self.target), "tunings": self.tunings.iter().map(tuning).collect::<Value>() });
        data::document(self.outline, self.sample(), more)
    }

    fn sheets(&self) -> Vec<Sheet> {
        vec![sweep::sheet(
            "tune",
            self.axes,
            Some("fit"),
            self.points().map(|(point, fit)| (point, Some(fit.word().into()))),
        )]
    }
}
