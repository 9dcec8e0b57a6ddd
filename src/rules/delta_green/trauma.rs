//! The SAN roll: criticals, temporary insanity, the breaking point and adaptation.

use super::{DeltaGreen, Mind};
use crate::dice::{Dice, Event, Roll, pick};
use crate::error::Result;
use crate::format::{Fields, words};
use crate::rules::Character;
use crate::rules::mark::{self, Marks};
use crate::rules::shared::percentile::{self, Loss, TEMPORARY_INSANITY};
use std::hint::select_unpredictable as select;

words!(Nature { Violence = "violence", Helplessness = "helplessness", Unnatural = "unnatural" });

#[inline(always)]
pub const fn adapted(nature: Nature) -> Marks {
    mark::own(1) << nature as u32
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
        let [violence, helplessness] = mind.incidents;
        let before = pick(&[violence, helplessness, 0], nature as usize, |&incidents| incidents);
        let is_adapted = before == self.trauma.adaptation;
        let critical = |roll| ((roll == 1) | (roll == 100) | (roll % 11 == 0)).then_some("a critical");
        let (passed, critical) =
            if is_adapted { (true, false) } else { percentile::roll_under("SAN", mind.san, dice, critical) };
        let points = loss.roll(passed, critical, dice);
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
        if (nature != Nature::Unnatural) & !is_adapted {
            let incidents = if shocked | broken { 0 } else { before + 1 };
            mind.incidents = [
                select(nature == Nature::Violence, incidents, violence),
                select(nature == Nature::Violence, helplessness, incidents),
            ];
            if incidents == self.trauma.adaptation {
                self.adapt(nature, her, dice);
            }
        }
    }

    #[inline(always)]
    fn adapt(&self, nature: Nature, her: &mut Character<Self>, dice: &mut impl Dice) {
        her.marks |= adapted(nature);
        dice.tell(|| Event::new("adapted", format!("is now adapted to {nature}")));
        let Some(cost) = self.trauma.adaptation_cost.as_ref().filter(|_| !dice.defer()) else { return };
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
