//! `sweep`: a table and lines for one axis, heat maps for a grid.

use super::data;
use crate::analysis::Played;
use serde_json::{Value, json};

use super::{assumptions, common};
use crate::analysis::sweep::{Axis, Point};
use crate::metric::Unit;
use crate::report::chart::{Chart, Heat, Lines, Series, Stroke};
use crate::report::csv::{Cell, Sheet};
use crate::report::page::{Block, Page, Table};
use crate::report::{Report, words};
use crate::scenario::Outline;
use crate::text::counted;

/// The most columns that a grid is shown with as a grid, and the most heat maps of one metric.
const MOST_COLUMNS: usize = 12;
const MOST_LAYERS: usize = 12;

pub struct Sweep<'a> {
    /// Of the first point.
    pub outline: &'a Outline,
    pub axes: &'a [Axis],
    pub points: Vec<Point>,
    /// The metrics to show, with their units.
    pub shown: Vec<(String, Unit)>,
    pub seed: u64,
}

/// The seed and the most campaigns of any point, unless they are exact.
pub fn sample<'p>(seed: u64, points: impl IntoIterator<Item = &'p Point>) -> Option<Played> {
    points.into_iter().filter_map(|point| point.campaigns).max().map(|campaigns| Played { seed, campaigns })
}

pub fn point_json(axes: &[Axis], point: &Point) -> Value {
    let values = axes.iter().zip(&point.values).map(|(axis, value)| (&axis.path, data::typed(value)));
    json!({ "values": values.collect::<Value>(), "campaigns": point.campaigns, "metrics": point.metrics })
}

/// A row for each metric of each point. `extra` names a column, and gives each point's cell.
pub fn sheet<'p>(
    name: &'static str,
    axes: &[Axis],
    extra: Option<&str>,
    points: impl Iterator<Item = (&'p Point, Option<Cell>)>,
) -> Sheet {
    let mut sheet =
        Sheet::of_estimates(name, axes.iter().map(|axis| axis.path.as_str()).chain(extra).chain(["metric"]));
    for (point, cell) in points {
        for (metric, estimate) in &point.metrics {
            sheet.push_estimate(
                point.values.iter().map(Cell::from).chain(cell.clone()).chain([metric.into()]),
                *estimate,
            );
        }
    }
    sheet
}

/// Some metrics of one unit along an axis.
pub fn lines(axis: &Axis, points: &[&Point], unit: Unit, metrics: &[&String]) -> Lines {
    let numbers: Option<Vec<f64>> =
        axis.values.iter().map(|value| value.parse().ok().filter(|number: &f64| number.is_finite())).collect();
    let numbers = numbers.filter(|numbers| numbers.is_sorted());
    let x = |index: usize| numbers.as_ref().map_or(index as f64, |numbers| numbers[index]);
    let series = |(place, &metric): (usize, &&String)| Series {
        name: metric.clone(),
        colour: common::colour_of(metric, &metrics[..place]),
        points: points.iter().enumerate().map(|(index, point)| (x(index), point.get(metric))).collect(),
    };
    // Words have no order, so no line joins them.
    let is_ordered =
        axis.values.iter().all(|value| value.starts_with(|first: char| first.is_ascii_digit() || first == '-'));
    let stroke = if is_ordered { Stroke::Line } else { Stroke::Columns };
    let lines = Lines::new(
        stroke,
        unit,
        &axis.path,
        common::axis_title(unit),
        metrics.iter().enumerate().map(series).collect(),
    );
    Lines { words: if numbers.is_some() { Vec::new() } else { axis.values.clone() }, ..lines }
}

impl Sweep<'_> {
    fn place(&self, point: &Point, axes: usize) -> String {
        self.axes
            .iter()
            .zip(&point.values)
            .take(axes)
            .map(|(axis, value)| format!("{} = {value}", axis.path))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn extremes(&self, (metric, unit): &(String, Unit)) -> Option<String> {
        let measured = || self.points.iter().filter_map(|point| Some((point.get(metric).mean?, point)));
        let (low, high) =
            (measured().min_by(|a, b| a.0.total_cmp(&b.0))?, measured().rev().max_by(|a, b| a.0.total_cmp(&b.0))?);
        let at = |(mean, point): (f64, &Point)| {
            format!("{} (at {})", words::number(*unit, mean), self.place(point, usize::MAX))
        };
        (high.0 - low.0 > 1e-12).then(|| format!("{metric} runs from {} to {}.", at(low), at(high)))
    }

    fn list(&self) -> Block {
        let head = self.axes.iter().map(|axis| &axis.path).chain(self.shown.iter().map(|shown| &shown.0));
        let figures =
            |point: &Point| self.shown.iter().map(|(metric, unit)| words::figure(*unit, point.get(metric))).collect();
        Block::Table(
            Table::new(self.axes.len(), head)
                .with_rows(self.points.iter().map(|point| [point.values.clone(), figures(point)].concat())),
        )
    }

    fn line_charts(&self, axis: &Axis) -> Vec<Block> {
        let points: Vec<_> = self.points.iter().collect();
        let (shares, others): (Vec<_>, Vec<_>) = self.shown.iter().partition(|shown| shown.1 == Unit::Share);
        let shares: Vec<_> = shares.iter().map(|shown| &shown.0).collect();
        let together = (!shares.is_empty()).then(|| {
            Chart::new("sweep", format!("Outcomes by {}", axis.path), lines(axis, &points, Unit::Share, &shares))
        });
        let alone = |(metric, unit): &(String, Unit)| {
            Chart::new(
                &format!("sweep-{metric}"),
                format!("{metric} by {}", axis.path),
                lines(axis, &points, *unit, &[metric]),
            )
        };
        together.into_iter().chain(others.into_iter().map(alone)).map(Block::Chart).collect()
    }

    /// A heat map over the last two axes, for each setting of those before them.
    fn heat_maps(&self, [down, across]: [&Axis; 2], (metric, unit): &(String, Unit)) -> Vec<Block> {
        let chart = |(layer, points): (usize, &[Point])| {
            let cells = points.iter().map(|point| point.get(metric).mean).collect();
            let [down, across] = [down, across].map(|axis| (axis.path.clone(), axis.values.clone()));
            let (name, place) = match self.axes.len() - 2 {
                0 => (format!("heat-{metric}"), String::new()),
                outer => (format!("heat-{}-{metric}", layer + 1), format!(" at {}", self.place(&points[0], outer))),
            };
            let title = format!("{metric}{}{place}", if *unit == Unit::Share { ", in %" } else { "" });
            Block::Chart(Chart::new(&name, title, Heat { unit: *unit, down, across, cells }))
        };
        self.points.chunks(down.values.len() * across.values.len()).enumerate().take(MOST_LAYERS).map(chart).collect()
    }

    fn grid(&self, [down, across]: [&Axis; 2], (metric, unit): &(String, Unit)) -> [Block; 2] {
        let row = |(value, points): (&String, &[Point])| {
            [vec![value.clone()], points.iter().map(|point| words::figure(*unit, point.get(metric))).collect()].concat()
        };
        let table = Table::new(1, [&down.path].into_iter().chain(&across.values));
        [
            Block::Note(format!("Across: {}", across.path)),
            Block::Table(table.with_rows(down.values.iter().zip(self.points.chunks(across.values.len())).map(row))),
        ]
    }
}

impl Report for Sweep<'_> {
    fn page(&self) -> Page {
        let mut answer: Vec<_> = self.shown.iter().filter_map(|shown| self.extremes(shown)).take(3).collect();
        answer.extend(answer.is_empty().then(|| "None of these figures changes over the sweep.".to_owned()));
        let byline = common::byline(self.outline, sample(self.seed, &self.points));
        let mut page = Page::new(
            &self.outline.title,
            format!("{byline} · {}", counted(self.points.len() as i64, "point")),
            answer,
        );
        let shares = self.shown.iter().filter(|shown| shown.1 == Unit::Share);
        let margin = || {
            common::margin_note(shares.clone().flat_map(|shown| self.points.iter().map(|point| point.get(&shown.0))))
                .map(Block::Note)
        };
        match self.axes {
            [down, across] if across.values.len() <= MOST_COLUMNS => {
                for shown in &self.shown {
                    let note = margin().filter(|_| shown.1 == Unit::Share);
                    page.add(
                        &shown.0,
                        self.heat_maps([down, across], shown)
                            .into_iter()
                            .chain(self.grid([down, across], shown))
                            .chain(note),
                    );
                }
            }
            [.., down, across] => {
                page.add_detail("Heat maps", self.shown.iter().flat_map(|shown| self.heat_maps([down, across], shown)));
                page.add("Every point", [self.list()].into_iter().chain(margin()));
            }
            axes => page
                .add("Sweep", axes.iter().flat_map(|axis| self.line_charts(axis)).chain([self.list()]).chain(margin())),
        }
        assumptions::add_but(&mut page, self.outline, self.axes);
        page
    }

    fn json(&self) -> Value {
        let points: Value = self.points.iter().map(|point| point_json(self.axes, point)).collect();
        data::document(self.outline, sample(self.seed, &self.points), json!({ "points": points }))
    }

    fn sheets(&self) -> Vec<Sheet> {
        vec![sheet("sweep", self.axes, None, self.points.iter().map(|point| (point, None)))]
    }
}
