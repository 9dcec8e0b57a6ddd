//! Bars that lie down, so that long names and forty rooms still fit. They can be stacked, and
//! they can point left, which makes a tornado.

use plotters::prelude::*;

use super::Plot;
use super::style::{self, Area, Colour, Drawn, FAINT, GRID, INK, LINE};
use crate::analysis::Estimate;
use crate::metric::Unit;

pub struct Bars {
    pub unit: Unit,
    pub axis: String,
    pub legend: Vec<(String, Colour)>,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub label: String,
    pub parts: Vec<(f64, Colour)>,
    /// Of all its parts together.
    pub total: Estimate,
    pub figure: String,
}

impl Row {
    pub fn plain(label: impl Into<String>, total: Estimate, figure: String, colour: Colour) -> Self {
        Self { label: label.into(), parts: vec![(total.or_zero(), colour)], total, figure }
    }
}

const AXIS: i32 = 44;
const HALF_BAR: i32 = 7;

impl Bars {
    /// The width of the column of labels; `None` if they go above their bars.
    fn label_room(&self, width: i32) -> Option<i32> {
        let longest = self.rows.iter().map(|row| style::width_of(&row.label)).max().unwrap_or(0) + 12;
        (longest <= width * 3 / 10 || width > 500 && longest <= width * 2 / 5).then_some(longest)
    }

    fn pitch(&self, width: i32) -> i32 {
        if self.label_room(width).is_some() { 23 } else { 23 + LINE }
    }
}

impl Plot for Bars {
    fn height(&self, width: i32) -> i32 {
        self.rows.len() as i32 * self.pitch(width) + AXIS
    }

    fn legend(&self) -> Vec<(String, Colour)> {
        self.legend.clone()
    }

    fn draw(&self, area: &Area, width: i32) -> Drawn {
        let (labels, pitch) = (self.label_room(width), self.pitch(width));
        let figures = self.rows.iter().map(|row| style::width_of(&row.figure) + 14).fold(24, i32::max);
        let ends = self.rows.iter().flat_map(|row| [row.total.mean, row.total.low, row.total.high]).flatten();
        let left = labels.unwrap_or(18).max(18);
        let mut chart = ChartBuilder::on(area)
            .margin_left(left)
            .margin_right(figures)
            .x_label_area_size(AXIS)
            .build_cartesian_2d(style::range(ends), 0.0..1.0)?;
        chart
            .configure_mesh()
            .disable_y_mesh()
            .disable_y_axis()
            .max_light_lines(0)
            .bold_line_style(if labels.is_some() { GRID } else { WHITE })
            .axis_style(FAINT)
            .label_style(style::font().color(&FAINT))
            .x_labels(((width - left - figures) / 55).max(2) as usize)
            .x_label_formatter(&|value| style::tick(self.unit, *value))
            .draw()?;
        area.draw_text(&style::fit(&self.axis, width), &style::centred(&FAINT), (width / 2, self.height(width) - 11))?;
        let x = |value: f64| chart.backend_coord(&(value, 0.0)).0;
        for (row, number) in self.rows.iter().zip(1..) {
            let y = number * pitch - 12;
            match labels {
                Some(room) => area.draw_text(&style::fit(&row.label, room), &style::right(&INK), (room - 8, y))?,
                None => area.draw_text(&style::fit(&row.label, width - 22), &style::left(&INK), (18, y - LINE))?,
            }
            let mut start = 0.0;
            for &(length, colour) in row.parts.iter().filter(|part| part.0 != 0.0) {
                let (from, to) = (x(start), x(start + length));
                area.draw(&Rectangle::new(
                    [(from.min(to), y - HALF_BAR), (from.max(to), y + HALF_BAR)],
                    colour.filled(),
                ))?;
                start += length;
            }
            if let Some((low, high)) = row.total.low.zip(row.total.high).filter(|(low, high)| low < high) {
                let (low, high) = (x(low), x(high));
                area.draw(&PathElement::new(
                    [(low, y - 4), (low, y + 4), (low, y), (high, y), (high, y - 4), (high, y + 4)],
                    INK,
                ))?;
            }
            area.draw_text(&row.figure, &style::right(&INK), (width - 4, y))?;
        }
        Ok(())
    }
}
