//! `rulings`: which ambiguous sentence of the rules matters here, as a tornado.

use super::data;
use serde_json::{Value, json};

use super::{assumptions, common};
use crate::analysis::rulings::{Reading, Rulings};
use crate::metric::{Metric, Unit};
use crate::report::chart::{Bars, Chart, Row};
use crate::report::csv::Sheet;
use crate::report::page::{Block, Page, Table};
use crate::report::{Report, words};

fn name(reading: &Reading) -> String {
    format!("{} = {}", reading.ruling, reading.value)
}

impl Rulings {
    fn answer(&self) -> Vec<String> {
        let Some(top) = self.readings.iter().find(|reading| reading.matters) else {
            let why = if self.readings.is_empty() {
                "This system has no ruling to read another way."
            } else {
                "No other reading of any ruling changes this scenario."
            };
            return vec![why.to_owned()];
        };
        let moved = |metric: &Metric| {
            self.comparison.difference(top.variant, metric.name).is_some_and(|change| change.or_zero().abs() > 1e-9)
        };
        let metric = [top.metric].into_iter().chain(self.comparison.metrics()).find(moved).unwrap_or(top.metric);
        let [old, new] = [0, top.variant].map(|variant| {
            words::figure(metric.unit(), self.comparison.figure(variant, metric.name).unwrap_or_default())
        });
        vec![
            format!("The ruling that matters most is {} (\"{}\").", top.ruling, top.help),
            format!("Changing it from {} to {} moves {} from {old} to {new}.", top.in_force, top.value, metric.name),
        ]
    }

    fn tornado(&self, readings: &[&Reading]) -> Option<Block> {
        let unit = readings.first()?.metric.unit();
        let colour = |metric: &str| common::colour_of(metric, &[]);
        let row = |reading: &&Reading| {
            Row::plain(name(reading), reading.change, words::change(unit, reading.change), colour(reading.metric.name))
        };
        let metrics: indexmap::IndexSet<_> = readings.iter().map(|reading| reading.metric.name).collect();
        let bars = Bars {
            unit,
            axis: "Change from the rulings in force".to_owned(),
            legend: metrics.iter().map(|&metric| (metric.to_owned(), colour(metric))).collect(),
            rows: readings.iter().map(row).collect(),
        };
        Some(Block::Chart(Chart::new("rulings", "How far each other reading moves the result", bars)))
    }

    fn table(&self, readings: &[&Reading]) -> Vec<Block> {
        let outline = &self.comparison.base().outline;
        let change = |reading: &Reading, metric: &Metric| {
            self.comparison.difference(reading.variant, metric.name).unwrap_or_default()
        };
        let moves = |metric: &&Metric| readings.iter().any(|reading| change(reading, metric).or_zero().abs() > 1e-9);
        let shown: Vec<&Metric> =
            self.shown.iter().filter(|metric| outline.is_possible(metric) || moves(metric)).collect();
        let base = ["as written".to_owned()]
            .into_iter()
            .chain(shown.iter().map(|metric| words::figure(metric.unit(), self.comparison.base().of_party(metric))));
        let row = |reading: &&Reading| {
            [
                vec![name(reading)],
                shown.iter().map(|metric| words::rough_change(metric.unit(), change(reading, metric))).collect(),
            ]
            .concat()
        };
        let shares = shown.iter().filter(|metric| metric.unit() == Unit::Share);
        let margin =
            common::margin_note(shares.flat_map(|metric| readings.iter().map(|reading| change(reading, metric))));
        let table = Table::new(1, ["Other reading"].into_iter().chain(shown.iter().map(|metric| metric.name)));
        vec![
            Block::Table(table.with_rows([base]).with_rows(readings.iter().map(row))),
            Block::Note(format!("Shares change by percentage points. {}", margin.unwrap_or_default())),
        ]
    }
}

impl Report for Rulings {
    fn page(&self) -> Page {
        let base = self.comparison.base();
        let mut page = Page::new(&base.outline.title, common::byline(&base.outline, base.sample), self.answer());
        let (matter, idle): (Vec<_>, Vec<_>) = self.readings.iter().partition(|reading| reading.matters);
        page.add(
            "Readings that matter",
            self.tornado(&matter).into_iter().flat_map(|chart| [chart].into_iter().chain(self.table(&matter))),
        );
        let idle: Vec<_> = idle.into_iter().map(name).collect();
        page.add("Readings that change nothing here", (!idle.is_empty()).then(|| Block::Text(idle.join("; "))));
        page.add("Not tried", [Block::List(self.refused.clone())]);
        assumptions::add(&mut page, &base.outline, Some(base));
        page
    }

    fn json(&self) -> Value {
        let reading = |reading: &Reading| {
            let changes = self.comparison.metrics().into_iter().filter_map(|metric| {
                Some((metric.name, json!(self.comparison.difference(reading.variant, metric.name)?)))
            });
            json!({
                "ruling": reading.ruling,
                "in_force": data::typed(&reading.in_force),
                "value": data::typed(reading.value),
                "matters": reading.matters,
                "metric": reading.metric.name,
                "change": reading.change,
                "differences": changes.collect::<Value>(),
            })
        };
        let base = self.comparison.base();
        let metrics = data::metrics_json(base, crate::metric::Scope::Party);
        let more = json!({ "metrics": metrics, "readings": self.readings.iter().map(reading).collect::<Value>(), "not_tried": self.refused });
        data::document(&base.outline, base.sample, more)
    }

    fn sheets(&self) -> Vec<Sheet> {
        let mut sheet = Sheet::of_estimates("rulings", ["rank", "ruling", "in_force", "value", "metric"]);
        for (reading, rank) in self.readings.iter().zip(1usize..) {
            for metric in self.comparison.metrics() {
                let keys = [
                    rank.into(),
                    reading.ruling.into(),
                    (&reading.in_force).into(),
                    reading.value.into(),
                    metric.name.into(),
                ];
                sheet.push_estimate(keys, self.comparison.difference(reading.variant, metric.name).unwrap_or_default());
            }
        }
        vec![sheet]
    }
}
