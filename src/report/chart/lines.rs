//! Figures against a number or a list of words: as lines with bands, as steps, or as columns.

use plotters::prelude::*;

use super::Plot;
use super::style::{self, Area, Colour, Drawn, FAINT, GRID, INK};
use crate::analysis::Estimate;
use crate::metric::Unit;

#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
    Line,
    /// Each figure holds until the next.
    Steps,
    Columns,
}

pub struct Series {
    pub name: String,
    pub colour: Colour,
    pub points: Vec<(f64, Estimate)>,
}

pub struct Lines {
    pub stroke: Stroke,
    pub unit: Unit,
    pub across: String,
    pub up: String,
    /// What stands at 0, 1, 2… along the axis, if that is not just numbers.
    pub words: Vec<String>,
    pub series: Vec<Series>,
    /// A level to draw a dashed line at.
    pub level: Option<f64>,
}

impl Lines {
    pub fn new(
        stroke: Stroke,
        unit: Unit,
        across: impl Into<String>,
        up: impl Into<String>,
        series: Vec<Series>,
    ) -> Self {
        Self { stroke, unit, across: across.into(), up: up.into(), words: Vec::new(), series, level: None }
    }

    fn points(&self) -> impl Iterator<Item = &(f64, Estimate)> {
        self.series.iter().flat_map(|series| &series.points)
    }

    fn span(&self) -> std::ops::Range<f64> {
        let (first, last) =
            self.points().fold((f64::MAX, f64::MIN), |(first, last), &(x, _)| (first.min(x), last.max(x)));
        let margin = if self.stroke == Stroke::Columns || first == last { 0.6 } else { (last - first) / 60.0 };
        if first > last { 0.0..1.0 } else { first - margin..last + margin }
    }

    /// The corners of one of a series' three lines.
    fn trace(&self, series: &Series, end: fn(&Estimate) -> Option<f64>) -> Vec<(f64, f64)> {
        let mut corners: Vec<(f64, f64)> = Vec::new();
        for (x, y) in series.points.iter().filter_map(|(x, estimate)| Some((*x, end(estimate).or(estimate.mean)?))) {
            corners.extend(corners.last().filter(|_| self.stroke == Stroke::Steps).map(|&(_, before)| (x, before)));
            corners.push((x, y));
        }
        corners
    }
}

impl Plot for Lines {
    fn height(&self, width: i32) -> i32 {
        (width * 2 / 5).max(240)
    }

    fn legend(&self) -> Vec<(String, Colour)> {
        self.series
            .iter()
            .filter(|series| !series.name.is_empty())
            .map(|series| (series.name.clone(), series.colour))
            .collect()
    }

    fn draw(&self, area: &Area, width: i32) -> Drawn {
        let heights = style::range(
            self.points().flat_map(|(_, estimate)| [estimate.mean, estimate.high]).flatten().chain(self.level),
        );
        let left = 28 + style::width_of(&style::tick(self.unit, heights.end.ceil())).max(36);
        let slot = ((width - left) / self.words.len().clamp(1, 4) as i32 - 8).min(150);
        let words: Vec<String> = self.words.iter().map(|word| style::fit(word, slot)).collect();
        let is_whole = self.points().all(|(x, _)| x.fract() == 0.0);
        let label = |x: &f64| match words.get(x.round() as usize) {
            _ if is_whole && (x - x.round()).abs() > 1e-6 => String::new(),
            None if words.is_empty() => style::tick(Unit::Mean, *x),
            word => word.cloned().unwrap_or_default(),
        };
        let widest = words.iter().map(|word| style::width_of(word) + 8).max().unwrap_or(48);
        let mut chart = ChartBuilder::on(area)
            .margin_top(8)
            .margin_left(4)
            .margin_right(if self.stroke == Stroke::Columns { 10 } else { widest / 2 })
            .x_label_area_size(46)
            .y_label_area_size(left)
            .build_cartesian_2d(self.span(), heights)?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .axis_style(FAINT)
            .label_style(style::font().color(&FAINT))
            .x_labels(((width - left) / widest).max(2) as usize)
            .y_labels(7)
            .x_label_formatter(&label)
            .y_label_formatter(&|value| style::tick(self.unit, *value))
            .x_desc(style::fit(&self.across, width - left - 10))
            .y_desc(style::fit(&self.up, self.height(width) - 50))
            .draw()?;
        if let Some(level) = self.level {
            let ends = [(self.span().start, level), (self.span().end, level)];
            chart.draw_series(DashedLineSeries::new(ends, 6, 4, INK.into()))?;
        }
        let breadth = 0.8 / self.series.len() as f64;
        for (series, place) in self.series.iter().zip(0..) {
            if self.stroke == Stroke::Columns {
                for (x, estimate) in series.points.iter().filter(|point| point.1.or_zero() > 0.0) {
                    let from = x - 0.4 + breadth * f64::from(place);
                    let whisker = [estimate.low, estimate.high]
                        .map(|end| (from + breadth / 2.0, end.unwrap_or(estimate.or_zero())));
                    chart.plotting_area().draw(&Rectangle::new(
                        [(from, estimate.or_zero()), (from + breadth, 0.0)],
                        series.colour.filled(),
                    ))?;
                    chart.plotting_area().draw(&PathElement::new(whisker, INK))?;
                }
                continue;
            }
            let (line, mut band) = (self.trace(series, |at| at.mean), self.trace(series, |at| at.low));
            band.extend(self.trace(series, |at| at.high).into_iter().rev());
            chart.draw_series([Polygon::new(band, series.colour.mix(0.22))])?;
            let dot = if self.stroke == Stroke::Line && line.len() <= 40 { 3 } else { 0 };
            chart.draw_series(LineSeries::new(line, series.colour.filled().stroke_width(2)).point_size(dot))?;
        }
        Ok(())
    }
}
