//! The campaign clock, which counts minutes.

use crate::error::{Error, Result};
use crate::limits;
use crate::text::{counted, pattern, plain};

pub type Minutes = u32;

pub const HOUR: Minutes = 60;
pub const DAY: Minutes = 24 * HOUR;
pub const WEEK: Minutes = 7 * DAY;
pub const MONTH: Minutes = 30 * DAY;
pub const YEAR: Minutes = 365 * DAY;
pub const LONGEST: Minutes = limits::YEARS * YEAR;

/// Each unit's name, then its short forms. A turn is ten minutes at the table.
const UNITS: [(&[&str], Minutes); 7] = [
    (&["year", "yr", "y"], YEAR),
    (&["month", "mo"], MONTH),
    (&["week", "wk", "w"], WEEK),
    (&["day", "d"], DAY),
    (&["hour", "hr", "h"], HOUR),
    (&["minute", "min"], 1),
    (&["turn"], 10),
];

/// A stretch of the campaign clock.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// Minutes into the campaign's day at its start.
    pub from: Minutes,
    pub length: Minutes,
    /// Whether it is spent in a `downtime`.
    pub resting: bool,
}

impl Span {
    pub fn new(clock: u64, length: Minutes, resting: bool) -> Self {
        Self { from: (clock % u64::from(DAY)) as Minutes, length, resting }
    }

    /// How many times the clock completes a day.
    #[inline(always)]
    pub fn dawns(self) -> u32 {
        (self.from + self.length) / DAY
    }

    /// What is left once `minutes` have gone.
    pub fn after(self, minutes: Minutes) -> Self {
        let gone = minutes.min(self.length);
        Self::new((self.from + gone).into(), self.length - gone, self.resting)
    }
}

/// Reads `8 hours`, `1.5 days` or `1 week 2 days`. `var` gives the value of a named number.
pub fn parse(text: &str, var: impl Fn(&str) -> Result<f64>) -> Result<Minutes> {
    let text = plain(text).to_lowercase();
    let unreadable = || {
        Error::new(format!("`{text}` is not a length of time"))
            .help("write a number and a unit, such as \"20 minutes\", \"8 hours\" or \"2 months\"")
    };
    let mut rest = text.trim();
    let mut total = 0.0;
    while rest != "0" {
        let part = pattern!(r"^(?:(\d+(?:\.\d+)?) *|([a-z_]\w*) +)([a-z]+)(?:[ ,]+(?:and +)?|$)")
            .captures(rest)
            .ok_or_else(unreadable)?;
        let count = match part.get(1) {
            Some(number) => number.as_str().parse().map_err(|_| unreadable())?,
            None => var(&part[2])?,
        };
        let word = part[3].strip_suffix('s').unwrap_or(&part[3]);
        let (_, unit) = UNITS.iter().find(|(names, _)| names.contains(&word)).ok_or_else(|| {
            Error::new(format!("`{}` is not a unit of time", &part[3])).suggest(word, UNITS.map(|(names, _)| names[0]))
        })?;
        total += count * f64::from(*unit);
        rest = &rest[part[0].len()..];
        if rest.is_empty() {
            break;
        }
    }
    if !(0.0..=f64::from(LONGEST)).contains(&total) {
        return Err(Error::new(format!("a length of time must be from 0 to {}", spell(LONGEST.into()))));
    }
    if (total - total.round()).abs() > 1e-6 {
        return Err(Error::new(format!("`{text}` is not a whole number of minutes")));
    }
    Ok(total.round() as Minutes)
}

/// The largest unit that fits exactly: `36 hours`, `2 months`.
pub fn spell(minutes: u64) -> String {
    let fits = |(_, unit): &&(_, Minutes)| minutes > 0 && minutes.is_multiple_of((*unit).into());
    let (names, unit) = UNITS.iter().find(fits).unwrap_or(&UNITS[5]);
    counted((minutes / u64::from(*unit)) as i64, names[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Minutes> {
        parse(text, |name| if name == "stay" { Ok(3.0) } else { Err(Error::new("no such var")) })
    }

    #[test]
    fn reads_units_fractions_sums_and_vars() {
        for (text, minutes) in [
            ("8 Hours", 480),
            ("1.5 days", 2160),
            ("1 week, 2d", 9 * DAY),
            ("stay months", 90 * DAY),
            ("2 turns", 20),
            ("0", 0),
        ] {
            assert_eq!(read(text).unwrap(), minutes, "{text}");
        }
    }

    #[test]
    fn refuses_what_it_would_have_to_guess() {
        for text in ["", "5", "-1 day", "1d4 days", "3 m", "0.5 minutes", "201 years", "nan days"] {
            assert!(read(text).is_err(), "{text}");
        }
    }

    #[test]
    fn dawns_follow_the_campaign_clock() {
        assert_eq!(Span::new(23 * 60, HOUR, false).dawns(), 1);
        assert_eq!(Span::new(0, 23 * HOUR, false).dawns(), 0);
    }
}
