//! Private care and institutions.

use super::Mind;
use crate::dice::{Dice, Event, Roll};
use crate::error::Result;
use crate::format::Fields;
use crate::rules::Care;
use crate::rules::shared::{percentile, period};
use crate::time::{LONGEST, Minutes};

#[derive(Clone)]
pub struct Treatment {
    helps: i32,
    setback: i32,
    gain: Roll,
    loss: Roll,
}

pub struct Homes {
    period: Minutes,
    private: Treatment,
    institution: Treatment,
}

impl Homes {
    pub fn read(tables: &Fields) -> Result<Self> {
        let care = tables.table("care")?;
        let home = |name| {
            Ok(Treatment {
                helps: care.get(name)?,
                setback: care.get("setback")?,
                gain: care.get("gain")?,
                loss: care.get("loss")?,
            })
        };
        Ok(Self {
            period: period(&care, "period", LONGEST)?,
            private: home("private")?,
            institution: home("institution")?,
        })
    }

    pub fn care(&self, method: &str) -> Care<Treatment> {
        match method {
            "institution" => Care::new(self.institution.clone(), self.period, "an institution".to_owned()),
            _ => Care::new(self.private.clone(), self.period, "private care".to_owned()),
        }
    }
}

impl Treatment {
    #[inline(always)]
    pub fn attempt(&self, mind: &mut Mind, dice: &mut impl Dice) {
        // SAN 0 is for good, and a setback costs the next period too.
        if mind.san == 0 || std::mem::take(&mut mind.set_back) {
            return;
        }
        let meaning = |roll| (roll >= self.setback, roll <= self.helps);
        let roll = dice.roll_by(100, meaning);
        dice.tell(|| Event::new("roll", format!("her care rolls {roll:02}")).with("roll", roll));
        match meaning(roll) {
            (true, _) => {
                let points = dice.draw(&self.loss).max(0);
                percentile::lose(&mut mind.san, points, dice);
                mind.set_back = true;
            }
            (_, true) => {
                percentile::gain(&mut mind.san, &self.gain, mind.most, dice);
                mind.indefinite = !percentile::passes("SAN", mind.san, dice);
            }
            _ => {}
        }
    }
}
