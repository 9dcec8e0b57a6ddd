//! Dice notation: `3d6`, `d%`, `4d6kh3`, `2d20kl1`, named numbers, `+ - * /` and brackets.

use super::{Odds, Work};
use crate::error::{Error, Result};
use crate::limits;
use crate::text::{pattern, plain, shorten};

/// Works out the odds of `text`. `var` gives the odds of a name.
pub fn parse(text: &str, work: &Work, var: &dyn Fn(&str) -> Result<Odds>) -> Result<Odds> {
    let cleaned = plain(text).to_lowercase();
    // Older modules print 1d6 as 1-6, and nobody writes a negative number that way.
    if let Some(ends) = pattern!(r"^ *(\d{1,6}) *- *(\d{1,6}) *$").captures(&cleaned)
        && let [Ok(low), Ok(high)] = [&ends[1], &ends[2]].map(str::parse::<i32>)
        && low < high
    {
        let dice = format!("1d{}{:+}", high - low + 1, low - 1);
        return Err(Error::new(format!("`{}` looks like a range, but would be read as a subtraction", text.trim()))
            .help(format!("write it as dice, such as {}", dice.trim_end_matches("+0"))));
    }
    let mut parser = Parser { whole: text, rest: cleaned.trim(), work, var };
    let odds = parser.sum(0)?;
    if parser.rest.is_empty() { Ok(odds) } else { Err(parser.unexpected()) }
}

struct Parser<'a> {
    whole: &'a str,
    rest: &'a str,
    work: &'a Work,
    var: &'a dyn Fn(&str) -> Result<Odds>,
}

impl Parser<'_> {
    fn sum(&mut self, depth: usize) -> Result<Odds> {
        let mut odds = self.product(depth)?;
        while let Some(sign) = self.take(&['+', '-']) {
            let term = self.product(depth)?;
            odds = odds.combine(&term, self.work, |a, b| Ok(if sign == '+' { a + b } else { a - b }))?;
        }
        Ok(odds)
    }

    fn product(&mut self, depth: usize) -> Result<Odds> {
        let mut odds = self.factor(depth)?;
        while let Some(sign) = self.take(&['*', 'x', '/']) {
            let factor = self.factor(depth)?;
            odds = odds.combine(&factor, self.work, |a, b| match (sign, b) {
                ('/', 0) => Err(Error::new(format!("`{}` can divide by zero", shorten(self.whole, 60)))),
                ('/', _) => Ok((a * b.signum()).div_euclid(b.abs())),
                _ => Ok(a * b),
            })?;
        }
        Ok(odds)
    }

    fn factor(&mut self, depth: usize) -> Result<Odds> {
        if depth > limits::NESTING {
            return Err(Error::new(format!("brackets and signs may be nested {} deep at most", limits::NESTING)));
        }
        match self.take(&['(', '+', '-']) {
            Some('(') => {
                let odds = self.sum(depth + 1)?;
                self.take(&[')']).map(|_| odds).ok_or_else(|| self.unexpected())
            }
            Some('-') => Odds::certain(0).combine(&self.factor(depth + 1)?, self.work, |a, b| Ok(a - b)),
            Some(_) => self.factor(depth + 1),
            None => self.atom(),
        }
    }

    fn atom(&mut self) -> Result<Odds> {
        let token =
            pattern!(r"^(?:(\d*)d(\d+|%)(?:k([hl]?)(\d*))?|(\d+)|([^\x00-@\[-^`{-\x7f][^\x00-/:-@\[-^`{-\x7f]*))")
                .captures(self.rest)
                .ok_or_else(|| self.unexpected())?;
        self.rest = self.rest[token[0].len()..].trim_start();
        // Too many digits to hold is past every limit too.
        let number =
            |group: usize| token.get(group).filter(|m| !m.is_empty()).map(|m| m.as_str().parse().unwrap_or(i64::MAX));
        if let Some(name) = token.get(6) {
            return (self.var)(name.as_str());
        }
        if let Some(value) = number(5) {
            return Odds::fixed(value);
        }
        let count = number(1).unwrap_or(1);
        let sides = if &token[2] == "%" { 100 } else { number(2).unwrap_or(0) };
        let keep = token.get(3).map_or(count, |_| number(4).unwrap_or(1));
        let fault = |why: String| Err(Error::new(format!("`{}`: {why}", shorten(&token[0], 60))));
        if !(1..=limits::DICE).contains(&count) {
            return fault(format!("a roll has from 1 to {} dice", limits::DICE));
        }
        if !(1..=limits::SIDES).contains(&sides) {
            return fault(format!("a die has from 1 to {} sides", limits::SIDES));
        }
        if !(1..=count).contains(&keep) {
            return fault(format!("it can keep from 1 to {count} dice"));
        }
        let highest = Odds::dice(count as usize, sides as usize, keep as usize, self.work)?;
        match token.get(3).map(|end| end.as_str()) {
            // The lowest dice are the highest ones turned upside down.
            Some("l") => Ok(Odds {
                flat: 0,
                ..Odds::certain(0).combine(&highest, self.work, |_, sum| Ok(keep * (sides + 1) - sum))?
            }),
            _ => Ok(highest),
        }
    }

    fn take(&mut self, signs: &[char]) -> Option<char> {
        let sign = self.rest.chars().next().filter(|sign| signs.contains(sign))?;
        self.rest = self.rest[1..].trim_start();
        Some(sign)
    }

    fn unexpected(&self) -> Error {
        let place = match self.rest {
            "" => "it ends too soon".to_owned(),
            rest => format!("it stops making sense at `{}`", shorten(rest, 20)),
        };
        Error::new(format!("cannot read `{}` as a whole number or dice: {place}", shorten(self.whole, 60)))
            .help("write something like 12, \"3d6\", \"4d6kh3\", \"1d8-5\", \"d%\" or \"dread + 1\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Odds> {
        parse(text, &Work::default(), &|name| {
            if name == "dread" { Odds::fixed(12) } else { Err(Error::new("no such var")) }
        })
    }

    fn span(text: &str) -> (i32, i32) {
        let outcomes = read(text).unwrap().outcomes;
        (outcomes[0].0, outcomes[outcomes.len() - 1].0)
    }

    #[test]
    fn reads_every_form() {
        let forms = [
            ("3D6", (3, 18)),
            ("d%", (1, 100)),
            ("1d8−5", (-4, 3)),
            ("3d6×5", (15, 90)),
            ("3d6x5", (15, 90)),
            ("d7", (1, 7)),
            ("(2d6+6)*5", (40, 90)),
            ("dread + 1", (13, 13)),
            ("2+3*4", (14, 14)),
            ("200d20", (200, 4000)),
        ];
        for (text, expected) in forms {
            assert_eq!(span(text), expected, "{text}");
        }
    }

    #[test]
    fn division_rounds_down() {
        assert_eq!([span("7/2").0, span("-7/2").0, span("7/-2").0], [3, -4, -4]);
    }

    #[test]
    fn keeping_dice_matches_a_count_of_every_throw() {
        for (text, kept) in [("4d6kh3", 1..4), ("4d6kl2", 0..2)] {
            let mut counts = [0.0; 19];
            for throw in 0..1296 {
                let mut dice = [1, 6, 36, 216].map(|place| throw / place % 6 + 1);
                dice.sort_unstable();
                counts[dice[kept.clone()].iter().sum::<usize>()] += 1.0;
            }
            for (value, p) in read(text).unwrap().outcomes {
                assert!((p * 1296.0 - counts[value as usize]).abs() < 1e-9, "{text} = {value}");
            }
        }
    }

    #[test]
    fn refuses_nonsense_and_excess() {
        let deep = format!("{}1{}", "(".repeat(99), ")".repeat(99));
        for text in [
            "",
            "1d0",
            "0d6",
            "2d6kh3",
            "1/(1d2-1)",
            "1.5",
            "1-6",
            "3 6",
            "201d6",
            "d10001",
            "200d10000",
            "99999999999999999999",
            "1000*1000*2",
            &deep,
        ] {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
