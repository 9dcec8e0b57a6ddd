//! Bonds, and projecting a loss onto them. She leans on one Bond until it breaks, then the next.

use super::Mind;
use crate::dice::{Dice, Event, Roll};
use crate::error::Result;
use crate::format::{Fields, words};
use crate::time::Span;

words!(Policy { Never = "never", ToAvoidInsanity = "to-avoid-insanity", Always = "always" });

pub struct Bonds {
    policy: Policy,
    cost: Roll,
    willpower_per_day: u32,
}

impl Bonds {
    pub fn read(rulings: &Fields, tables: &Fields) -> Result<Self> {
        let willpower_per_day = tables.get::<i32>("willpower_per_day")? as u32;
        Ok(Self { policy: rulings.get("projection")?, cost: tables.get("projection")?, willpower_per_day })
    }

    /// The points taken off a loss. She never risks her last WP, without which it would not work.
    #[inline(always)]
    pub fn project(&self, endangers: bool, mind: &mut Mind, dice: &mut impl Dice) -> i32 {
        let wanted = self.policy == Policy::Always || self.policy == Policy::ToAvoidInsanity && endangers;
        if !wanted || mind.bond == 0 || i32::from(mind.willpower) <= self.cost.max() || dice.defer() {
            return 0;
        }
        let points = dice.draw(&self.cost);
        mind.willpower -= points as u8;
        mind.strain_bond(points as u8);
        dice.tell(|| {
            Event::new("projection", format!("projects {points} onto a Bond: {} WP left", mind.willpower))
                .with("points", points)
        });
        points
    }

    #[inline(always)]
    pub fn elapse(&self, span: Span, mind: &mut Mind) {
        mind.willpower = (u32::from(mind.willpower) + span.dawns() * self.willpower_per_day).min(mind.pow.into()) as u8;
    }
}

impl Mind {
    #[inline(always)]
    pub(super) fn strain_bond(&mut self, points: u8) {
        self.bond = self.bond.saturating_sub(points);
        if self.bond == 0 && self.spare_bonds > 0 {
            self.spare_bonds -= 1;
            self.bond = self.spare_score;
        }
    }

    pub(super) fn strain_every_bond(&mut self, points: u8) {
        self.spare_score = self.spare_score.saturating_sub(points);
        self.strain_bond(points);
    }

    #[inline(always)]
    pub(super) fn bond_points(&self) -> i32 {
        i32::from(self.bond) + i32::from(self.spare_bonds) * i32::from(self.spare_score)
    }
}
