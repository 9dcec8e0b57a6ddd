//! A dice expression, ready to be drawn in one step however many dice it has.

use std::fmt;
use std::sync::Arc;

use super::Odds;
use super::hasty::Ladder;

/// Expressions with no more throws than this are drawn from a table of them all.
const TABLED: u64 = 4096;

#[derive(Clone, Debug)]
pub struct Roll {
    /// The result of every equally likely throw, lowest first; empty if there are too many.
    pub(super) faces: Arc<[i32]>,
    /// Otherwise, the highest random word that gives each outcome.
    pub(super) bounds: Arc<[u64]>,
    pub(super) ladder: Ladder,
    ends: [i32; 2],
    odds: Arc<Odds>,
    text: Arc<str>,
}

impl Roll {
    pub fn new(text: &str, odds: Odds) -> Self {
        let (mut faces, mut bounds) = (Vec::new(), Vec::new());
        let mut below = 0.0;
        for &(value, p) in &odds.outcomes {
            below += p;
            if odds.throws <= TABLED {
                faces.resize((below * odds.throws as f64).round() as usize, value);
            } else {
                bounds.push((below * u64::MAX as f64) as u64);
            }
        }
        let ends = [0, odds.outcomes.len() - 1].map(|end| odds.outcomes[end].0);
        Self {
            ends,
            ladder: Ladder::new(&faces),
            faces: faces.into(),
            bounds: bounds.into(),
            odds: Arc::new(odds),
            text: text.trim().into(),
        }
    }

    pub fn fixed(value: i32) -> Self {
        Self::new(&value.to_string(), Odds::certain(value))
    }

    /// The same roll with `amount` added.
    pub fn plus(&self, amount: i32) -> Self {
        if amount == 0 {
            return self.clone();
        }
        let outcomes = self.outcomes().iter().map(|&(value, p)| (value + amount, p)).collect();
        let text = self.constant().map_or_else(|| format!("{self}{amount:+}"), |value| (value + amount).to_string());
        Self::new(&text, Odds { outcomes, throws: self.odds.throws, flat: self.odds.flat + amount })
    }

    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    pub fn outcomes(&self) -> &[(i32, f64)] {
        &self.odds.outcomes
    }

    #[inline(always)]
    pub fn min(&self) -> i32 {
        self.ends[0]
    }

    #[inline(always)]
    pub fn max(&self) -> i32 {
        self.ends[1]
    }

    pub fn mean(&self) -> f64 {
        self.outcomes().iter().map(|&(value, p)| f64::from(value) * p).sum()
    }

    /// Its value, if no die can change it.
    pub fn constant(&self) -> Option<i32> {
        (self.outcomes().len() == 1).then(|| self.min())
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}
