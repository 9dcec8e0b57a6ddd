//! A grid of figures, darker where they are higher.

use plotters::prelude::*;

use super::Plot;
use super::style::{self, Area, Colour, Drawn, FAINT, INK, LINE};
use crate::metric::Unit;
use crate::report::words;

pub struct Heat {
    pub unit: Unit,
    /// Each axis's name and values.
    pub down: (String, Vec<String>),
    pub across: (String, Vec<String>),
    /// Row by row.
    pub cells: Vec<Option<f64>>,
}

/// One hue from pale to dark, which reads the same without colour.
fn shade(part: f64) -> Colour {
    let blend = |pale: f64, dark: f64| (pale + (dark - pale) * part) as u8;
    RGBColor(blend(240.0, 6.0), blend(246.0, 58.0), blend(251.0, 116.0))
}

impl Heat {
    fn pitch(&self) -> i32 {
        (560 / self.down.1.len() as i32).clamp(1, 26)
    }

    fn bounds(&self) -> (f64, f64) {
        let ends = [f64::min, f64::max].map(|end| self.cells.iter().flatten().copied().reduce(end).unwrap_or(0.0));
        (ends[0], ends[1])
    }
}

impl Plot for Heat {
    fn height(&self, _: i32) -> i32 {
        LINE + self.pitch() * self.down.1.len() as i32 + 46
    }

    fn legend(&self) -> Vec<(String, Colour)> {
        let (low, high) = self.bounds();
        let parts: &[f64] = if low < high { &[0.0, 0.25, 0.5, 0.75, 1.0] } else { &[0.0] };
        parts.iter().map(|&part| (words::number(self.unit, low + (high - low) * part), shade(part))).collect()
    }

    fn draw(&self, area: &Area, width: i32) -> Drawn {
        let widest = |values: &[String]| {
            values.iter().map(|value| style::width_of(value) + 10).max().unwrap_or(0).min(width / 4)
        };
        let (left, columns, pitch) = (widest(&self.down.1).max(24), self.across.1.len() as i32, self.pitch());
        let x = |column: i32| left + (width - left - 12) * column / columns;
        let (low, high) = self.bounds();
        area.draw_text(&style::fit(&self.down.0, width - 8), &style::left(&FAINT), (4, 5))?;
        for (cell, index) in self.cells.iter().zip(0..) {
            let Some(value) = *cell else { continue };
            let (column, y, part) =
                (index % columns, LINE + index / columns * pitch, (value - low) / (high - low).max(1e-12));
            area.draw(&Rectangle::new([(x(column), y), (x(column + 1), y + pitch)], shade(part).filled()))?;
            let figure = if self.unit == Unit::Share {
                format!("{:.0}", 100.0 * value)
            } else {
                words::number(self.unit, value)
            };
            if pitch >= LINE && style::width_of(&figure) + 2 <= x(1) - x(0) {
                let ink = if part > 0.55 { WHITE } else { INK };
                area.draw_text(&figure, &style::centred(&ink), ((x(column) + x(column + 1)) / 2, y + pitch / 2))?;
            }
        }
        for (value, row) in self.down.1.iter().zip(0..).step_by(((LINE - 1) / pitch + 1) as usize) {
            area.draw_text(
                &style::fit(value, left - 8),
                &style::right(&FAINT),
                (left - 6, LINE + row * pitch + pitch / 2),
            )?;
        }
        let (room, bottom) = (widest(&self.across.1), self.height(width) - 46);
        for (value, column) in
            self.across.1.iter().zip(0..).step_by((room * columns / (x(columns) - left + 1) + 1) as usize)
        {
            let middle = ((x(column) + x(column + 1)) / 2).min(width - room / 2 + 4);
            area.draw_text(&style::fit(value, room - 8), &style::centred(&FAINT), (middle, bottom + 12))?;
        }
        area.draw_text(
            &style::fit(&self.across.0, width - left),
            &style::centred(&FAINT),
            ((left + width) / 2, bottom + 33),
        )
    }
}
