//! Therapy between operations.

use super::Mind;
use crate::dice::{Dice, Event, Roll};
use crate::error::Result;
use crate::format::{Fields, Share};
use crate::rules::shared::{percentile, period};
use crate::time::{LONGEST, Minutes};

#[derive(Clone)]
pub struct Therapy {
    pub period: Minutes,
    chance: Share,
    gain: Roll,
    bond_cost: i32,
}

/// Therapy cannot take SAN past five times POW.
#[inline(always)]
pub fn ceiling(mind: &Mind) -> u8 {
    (mind.pow * 5).min(mind.most)
}

impl Therapy {
    pub fn read(tables: &Fields) -> Result<Self> {
        let therapy = tables.table("therapy")?;
        let period = period(&therapy, "period", LONGEST)?;
        Ok(Self {
            period,
            chance: therapy.get("chance")?,
            gain: therapy.get("gain")?,
            bond_cost: therapy.get("bond_cost")?,
        })
    }

    #[inline(always)]
    pub fn attempt(&self, mind: &mut Mind, dice: &mut impl Dice) {
        if mind.san == 0 {
            return;
        }
        mind.strain_bond(self.bond_cost as u8);
        if !dice.chance(self.chance.0) {
            return dice.tell(|| Event::new("roll", "therapy does not help this time"));
        }
        let most = ceiling(mind);
        percentile::gain(&mut mind.san, &self.gain, most, dice);
        if mind.disorders > 0 && percentile::passes("SAN", mind.san, dice) {
            mind.disorders -= 1;
            dice.tell(|| Event::new("cured", "a disorder goes into remission"));
        }
    }
}
