//! The SAN roll: criticals, temporary insanity, the breaking point and adaptation.

use super::{DeltaGreen, Mind};
use crate::dice::{Dice, Event, Roll};
use crate::error::Result;
use crate::format::{Fields, words};
use crate::rules::Character;
use crate::rules::mark::{self, Marks};
use crate::rules::shared::percentile::{self, Loss, TEMPORARY_INSANITY};

words!(Nature { Violence = "violence", Helplessness = "helplessness", Unnatural = "unnatural" });

pub const fn adapted(nature: Nature) -> Marks {
    mark::own(1 + nature as u32)
}

pub struct Trauma {
    shock: i32,
    adaptation: u8,
    adaptation_cost: Option<Roll>,
}

impl Trauma {
    pub fn read(rulings: &Fields, tables: &Fields) -> Result<Self> {
        Ok(Self {
            shock: tables.get("shock")?,
            adaptation: tables.get::<i32>("adaptation")? as u8,
            adaptation_cost: rulings.get::<bool>("adaptation_costs")?.then_some(tables.get("adaptation_loss")?),
        })
    }
}

impl Mind {
    #[inline(always)]
    pub(super) fn reset_breaking_point(&mut self) {
        self.breaking_point = self.san.saturating_sub(self.pow);
    }
}

impl DeltaGreen {
    #[inline(always)]
    pub(super) fn expose(&self, loss: &Loss, nature: Nature, her: &mut Character<Self>, dice: &mut impl Dice) {
        let mind = &mut *her.mind;
        let is_adapted = mind.incidents.get(nature as usize) == Some(&self.trauma.adaptation);
        let critical = |roll| ((roll == 1) | (roll == 100) | (roll % 11 == 0)).then_some("a critical");
        let points =
            match if is_adapted { (true, false) } else { percentile::roll_under("SAN", mind.san, dice, critical) } {
                (true, true) => loss.pass.min(),
                (false, true) => loss.fail.max(),
                (passed, false) => dice.draw(loss.on(passed)),
            };
        if points <= 0 {
            return;
        }
        let endangers = points >= self.trauma.shock || points >= (mind.san - mind.breaking_point).into();
        let points = points - self.bonds.project(endangers, mind, dice);
        if points <= 0 {
            return;
        }
        percentile::lose(&mut mind.san, points, dice);
        let (shocked, broken) = (points >= self.trauma.shock, mind.san <= mind.breaking_point);
        her.marks |= mark::when(shocked, TEMPORARY_INSANITY);
        if shocked {
            dice.tell(|| Event::new("madness", "suffers temporary insanity"));
        }
        if broken {
            mind.disorders = mind.disorders.saturating_add(1);
            mind.reset_breaking_point();
            dice.tell(|| {
                Event::new(
                    "madness",
                    format!("reaches her breaking point and gains a disorder; the next is at {}", mind.breaking_point),
                )
            });
        }
        if let Some(incidents) = mind.incidents.get_mut(nature as usize).filter(|_| !is_adapted) {
            *incidents = if shocked | broken { 0 } else { *incidents + 1 };
            if *incidents == self.trauma.adaptation {
                self.adapt(nature, her, dice);
            }
        }
    }

    fn adapt(&self, nature: Nature, her: &mut Character<Self>, dice: &mut impl Dice) {
        her.marks |= adapted(nature);
        dice.tell(|| Event::new("adapted", format!("is now adapted to {nature}")));
        let Some(cost) = &self.trauma.adaptation_cost else { return };
        let points = dice.draw(cost) as u8;
        if nature == Nature::Violence {
            her.mind.strain_every_bond(points);
        } else {
            her.mind.pow = her.mind.pow.saturating_sub(points).max(1);
            her.mind.willpower = her.mind.willpower.min(her.mind.pow);
        }
        dice.tell(|| {
            Event::new(
                "loss",
                format!("it costs her {points} {}", if nature == Nature::Violence { "from each Bond" } else { "POW" }),
            )
        });
    }
}
