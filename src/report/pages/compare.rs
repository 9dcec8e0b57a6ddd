//! `compare`: variants side by side, with each difference and its paired interval.

use super::data;
use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::{assumptions, common, recovery};
use crate::analysis::compare::Comparison;
use crate::analysis::{Estimate, Outcome};
use crate::metric::{FATES, Metric, SURVIVORS, Scope, Unit, WIPE};
use crate::report::chart::{Bars, Chart, FATE_COLOURS, Row, colour};
use crate::report::csv::Sheet;
use crate::report::page::{Block, Page, Table};
use crate::report::{Report, words};

impl Comparison {
    fn shown(&self) -> Vec<Metric> {
        let own = self.variants.iter().flat_map(|(_, outcome)| outcome.outline.headline_metrics());
        let all = FATES.into_iter().chain([WIPE, SURVIVORS]).chain(own);
        all.map(|metric| (metric.name, metric)).collect::<IndexMap<_, _>>().into_values().collect()
    }

    fn others(&self) -> impl Iterator<Item = (usize, &String)> + Clone {
        self.variants.iter().map(|(name, _)| name).enumerate().skip(1)
    }

    fn sentence(&self, (variant, name): (usize, &String)) -> String {
        let size = |metric: &Metric| self.difference(variant, metric.name).map_or(0.0, |change| change.or_zero().abs());
        let is_real = |metric: &Metric| {
            self.difference(variant, metric.name)
                .is_some_and(|change| size(metric) > change.half_width().unwrap_or(0.0).max(1e-9))
        };
        let real = || self.shown().into_iter().rev().filter(is_real);
        let furthest = real().filter(|metric| metric.unit() == Unit::Share).max_by(|a, b| size(a).total_cmp(&size(b)));
        let Some(metric) = furthest.or(real().next_back()) else {
            return format!("{name} cannot be told apart from {}.", self.variants[0].0);
        };
        let [old, new] = [0, variant]
            .map(|variant| words::figure(metric.unit(), self.figure(variant, metric.name).unwrap_or_default()));
        let change = words::change(metric.unit(), self.difference(variant, metric.name).unwrap_or_default());
        format!(
            "From {} to {name}, {} goes from {old} to {new} ({change}{}).",
            self.variants[0].0,
            metric.name,
            words::change_unit(metric.unit())
        )
    }

    fn figures(&self) -> Vec<Block> {
        let cell = |metric: Metric, variant: usize| match self.figure(variant, metric.name) {
            Some(_) if !self.variants[variant].1.outline.is_possible(&metric) => "not possible".to_owned(),
            estimate => words::figure(metric.unit(), estimate.unwrap_or_default()),
        };
        let row = |metric: Metric| {
            [metric.name.to_owned()]
                .into_iter()
                .chain((0..self.variants.len()).map(move |variant| cell(metric, variant)))
        };
        let table = Table::new(1, ["Metric"].into_iter().chain(self.variants.iter().map(|(name, _)| name.as_str())));
        let stack = |(name, outcome): &(String, Outcome)| Row {
            label: name.clone(),
            parts: FATES.iter().map(|fate| outcome.of_party(fate).or_zero()).zip(FATE_COLOURS).collect(),
            total: Estimate::exactly(1.0),
            figure: String::new(),
        };
        let legend = FATES.iter().map(|fate| fate.meaning.to_owned()).zip(FATE_COLOURS).collect();
        let bars = Bars {
            unit: Unit::Share,
            axis: "Share of characters".to_owned(),
            legend,
            rows: self.variants.iter().map(stack).collect(),
        };
        let margin = common::margin_note(
            self.variants.iter().flat_map(|(_, outcome)| FATES.map(|fate| outcome.of_party(&fate))),
        );
        let blocks = [
            Block::Chart(Chart::new("fates", "How characters end", bars)),
            Block::Table(table.with_rows(self.shown().into_iter().map(row))),
        ];
        blocks.into_iter().chain(margin.map(Block::Note)).collect()
    }

    fn differences(&self) -> [Block; 3] {
        let change = |metric: Metric, variant| self.difference(variant, metric.name).unwrap_or_default();
        let row = |metric: Metric| {
            [metric.name.to_owned()]
                .into_iter()
                .chain(self.others().map(move |(variant, _)| words::change(metric.unit(), change(metric, variant))))
        };
        let shared = self
            .shown()
            .into_iter()
            .filter(|&metric| self.others().any(|(variant, _)| change(metric, variant).mean.is_some()));
        let table = Table::new(1, ["Metric"].into_iter().chain(self.others().map(|(_, name)| name.as_str())));
        let bar = |fate: Metric, variant| {
            Row::plain(
                fate.meaning,
                change(fate, variant),
                words::change(Unit::Share, change(fate, variant)),
                colour(variant),
            )
        };
        let bars = Bars {
            unit: Unit::Share,
            axis: "Change in the share of characters".to_owned(),
            legend: self.others().map(|(variant, name)| (name.clone(), colour(variant))).collect(),
            rows: FATES
                .into_iter()
                .flat_map(|fate| self.others().map(move |(variant, _)| bar(fate, variant)))
                .collect(),
        };
        [
            Block::Chart(Chart::new("differences", format!("Differences from {}", self.variants[0].0), bars)),
            Block::Table(table.with_rows(shared.map(row))),
            Block::Note(
                "Shares differ by percentage points. All play the same campaigns, so shared luck cancels out."
                    .to_owned(),
            ),
        ]
    }

    fn curves(&self) -> Option<Block> {
        let series = |(variant, (name, outcome)): (usize, &(String, Outcome))| {
            let curve = outcome.curve(Scope::Party)?;
            let never = words::percent(1.0 - curve.by_period(curve.last()).or_zero());
            Some(recovery::series(&curve, &format!("{name} (never: {never})"), colour(variant)))
        };
        let series: Vec<_> = self.variants.iter().enumerate().filter_map(series).collect();
        (!series.is_empty()).then(|| Block::Chart(recovery::chart("recovery", series)))
    }

    fn meanings(&self) -> Block {
        let row = |(_, outcome): &(String, Outcome)| {
            let outline = &outcome.outline;
            [outline.spec.name, &outline.mad, outline.lost_one.as_deref().unwrap_or(words::IMPOSSIBLE)]
                .map(str::to_owned)
        };
        Block::Table(
            Table::new(3, ["System", "One who is mad", "A lost one"])
                .with_rows(self.variants.iter().map(row).collect::<IndexSet<_>>()),
        )
    }
}

impl Report for Comparison {
    fn page(&self) -> Page {
        let titles: IndexSet<_> = self.variants.iter().map(|(_, outcome)| outcome.outline.title.as_str()).collect();
        let byline = format!("{} variants · {}", self.variants.len(), common::method(self.base().sample));
        let mut page = Page::new(
            Vec::from_iter(titles).join(" against "),
            byline,
            self.others().map(|other| self.sentence(other)).collect(),
        );
        page.add("Side by side", self.figures());
        page.add(format!("Differences from {}", self.variants[0].0), self.differences());
        page.add("Recovery", self.curves());
        page.add("What the fates mean", [self.meanings()]);
        for (name, outcome) in &self.variants {
            let first = page.sections.len();
            assumptions::add(&mut page, &outcome.outline, Some(outcome));
            for section in &mut page.sections[first..] {
                section.on_screen &= section.heading != assumptions::HEADING;
                section.heading += &format!(": {name}");
            }
        }
        page
    }

    fn json(&self) -> Value {
        let variant = |(index, (name, outcome)): (usize, &(String, Outcome))| {
            let differences = self
                .metrics()
                .into_iter()
                .filter_map(|metric| Some((metric.name, json!(self.difference(index, metric.name)?))));
            json!({
                "name": name,
                "system": outcome.outline.spec.name,
                "metrics": data::metrics_json(outcome, Scope::Party),
                "differences": (index > 0).then(|| differences.collect::<Value>()),
                "meanings": { "mad": outcome.outline.mad, "lost_one": outcome.outline.lost_one },
                "not_simulated": outcome.outline.not_simulated,
            })
        };
        data::document(
            &self.base().outline,
            self.base().sample,
            json!({ "variants": self.variants.iter().enumerate().map(variant).collect::<Value>() }),
        )
    }

    fn sheets(&self) -> Vec<Sheet> {
        let [mut figures, mut differences] =
            ["compare", "differences"].map(|name| Sheet::of_estimates(name, ["variant", "metric"]));
        for (variant, (name, outcome)) in self.variants.iter().enumerate() {
            for (metric, estimate) in outcome.estimates(Scope::Party) {
                figures.push_estimate([name.into(), metric.name.into()], estimate);
                if let Some(change) = self.difference(variant, metric.name).filter(|_| variant > 0) {
                    differences.push_estimate([name.into(), metric.name.into()], change);
                }
            }
        }
        vec![figures, differences]
    }
}
