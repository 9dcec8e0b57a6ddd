//! Charts, as data that plotters draws to SVG at any width.

mod bars;
mod heat;
mod lines;
mod style;

pub use bars::{Bars, Row};
pub use heat::Heat;
pub use lines::{Lines, Series, Stroke};
use plotters::prelude::*;
use style::{Area, Drawn, INK, LINE};
pub use style::{Colour, FATE_COLOURS, colour};

const WIDE: i32 = 720;
const NARROW: i32 = 350;

pub struct Chart {
    /// The stem of its file.
    pub name: String,
    pub title: String,
    plot: Box<dyn Plot>,
}

pub trait Plot {
    fn height(&self, width: i32) -> i32;
    fn legend(&self) -> Vec<(String, Colour)>;
    fn draw(&self, area: &Area, width: i32) -> Drawn;
}

impl Chart {
    pub fn new(name: &str, title: impl Into<String>, plot: impl Plot + 'static) -> Self {
        // Names can come from users, and become file names.
        let name = name.chars().take(80).map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).collect();
        Self { name, title: title.into(), plot: Box::new(plot) }
    }

    pub fn svg(&self) -> String {
        self.at(WIDE)
    }

    fn at(&self, width: i32) -> String {
        let mut svg = String::new();
        self.draw(&mut svg, width).expect("drawing to a string cannot fail");
        svg
    }

    fn draw(&self, svg: &mut String, width: i32) -> Drawn {
        let title = style::wrap(&self.title, (width - 8) * 3 / 4, 4);
        let (mut x, mut y) = (4, title.len() as i32 * (LINE + 3) + 18);
        let mut legend = Vec::new();
        for (name, colour) in self.plot.legend() {
            let name = style::fit(&name, width - 40);
            let length = style::width_of(&name) + 30;
            if x > 4 && x + length > width {
                (x, y) = (4, y + LINE + 2);
            }
            legend.push((name, colour, x, y));
            x += length;
        }
        let top = if legend.is_empty() { y - 8 } else { y + LINE };
        let size = (width as u32, (top + self.plot.height(width)) as u32);
        let area = SVGBackend::with_string(svg, size).into_drawing_area();
        area.fill(&WHITE)?;
        for (line, number) in title.iter().zip(0..) {
            area.draw_text(line, &style::title(), (4, 14 + number * (LINE + 3)))?;
        }
        for (name, colour, x, y) in legend {
            area.draw(&Rectangle::new([(x, y - 6), (x + 11, y + 5)], colour.filled()))?;
            area.draw_text(&name, &style::left(&INK), (x + 16, y))?;
        }
        self.plot.draw(&area.margin(top, 0, 0, 0), width)?;
        area.present()
    }
}

/// A page has each chart twice, so that its text is as large on a phone as on paper.
impl serde::Serialize for Chart {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map([("title", self.title.clone()), ("wide", self.svg()), ("narrow", self.at(NARROW))])
    }
}
