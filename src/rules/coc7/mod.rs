//! Call of Cthulhu, 7th edition.

mod care;
mod insanity;
mod keys;
#[cfg(test)]
mod tests;

use care::{Homes, Treatment};
use insanity::Insanity;

use super::mark::{self, Marks};
use super::shared::flesh::{self, Flesh, FleshSheet, NaturalHealing};
use super::shared::hazard::Hazard;
use super::shared::percentile::{self, Loss};
use super::{Care, Character, Cue, Facts, GAUGES, Reads, Rules, Screen, Spec, Staging, Stirs};
use crate::dice::{Dice, Roll};
use crate::error::Result;
use crate::format::Fields;
use crate::time::Span;

const INDEFINITE: Marks = mark::own(1);

pub struct Coc7 {
    insanity: Insanity,
    homes: Homes,
    wounds: NaturalHealing,
}

pub struct Sheet {
    san: Roll,
    intelligence: Roll,
    most: u8,
    will: i32,
    flesh: FleshSheet,
}

#[derive(Clone, Copy, Default, bytemuck::NoUninit, bytemuck::CheckedBitPattern)]
#[repr(C)]
pub struct Mind {
    /// Minutes of temporary insanity left.
    temporary: u16,
    bouts: u16,
    san: u8,
    most: u8,
    intelligence: u8,
    /// The further loss today that would be indefinite insanity.
    bearable: u8,
    indefinite: bool,
    set_back: bool,
}

#[repr(u8)]
pub enum Step {
    Exposure { loss: Loss, creature: bool },
    Reward(Roll),
    Hazard(Hazard),
}

impl Rules for Coc7 {
    const SPEC: &'static Spec = keys::SPEC;

    type Sheet = Sheet;
    type Mind = Mind;
    type Body = Flesh;
    type Step = Step;
    type Blow = ();
    type Treatment = Treatment;

    fn read(_: &Fields, tables: &Fields) -> Result<Self> {
        Ok(Self {
            insanity: Insanity::read(tables)?,
            homes: Homes::read(tables)?,
            wounds: NaturalHealing::read(tables)?,
        })
    }

    fn read_sheet(&self, entry: &Fields, wounds: bool) -> Result<Sheet> {
        let pow = entry.get("pow")?;
        Ok(Sheet {
            san: entry.optional("san")?.unwrap_or(pow),
            intelligence: entry.get("intelligence")?,
            most: 99 - entry.get::<i32>("cthulhu_mythos")? as u8,
            will: entry.get("will")?,
            flesh: FleshSheet::read(entry, wounds)?,
        })
    }

    fn read_step(&self, kind: &str, step: &Fields, staging: &mut Staging) -> Result<Step> {
        Ok(match kind {
            "hazard" => Step::Hazard(Hazard::stage(step, staging)?),
            "reward" => Step::Reward(step.get("amount")?),
            _ => {
                let creature = step.get("creature")?;
                if creature {
                    staging.remember_source("creature");
                }
                Step::Exposure { loss: Loss::read(step)?, creature }
            }
        })
    }

    fn read_care(&self, method: &str, _: &Fields) -> Result<Care<Treatment>> {
        Ok(self.homes.care(method))
    }

    #[inline(always)]
    fn create(&self, sheet: &Sheet, reads: Reads, dice: &mut impl Dice) -> (Mind, Flesh) {
        let san = (dice.draw(&sheet.san) as u8).min(sheet.most);
        let mut mind =
            Mind { san, most: sheet.most, intelligence: dice.draw(&sheet.intelligence) as u8, ..Mind::default() };
        self.insanity.start_day(&mut mind);
        (mind, sheet.flesh.create(reads, dice))
    }

    #[inline(always)]
    fn standing(&self, mind: &Mind) -> Marks {
        mark::standing(mind.san == 0, mind.indefinite, mind.indefinite | (mind.san == 0))
    }

    #[inline(always)]
    fn meet(&self, step: &Step, cue: Cue, her: &mut Character<Self>, dice: &mut impl Dice) -> Option<()> {
        match step {
            Step::Exposure { loss, creature } => self.insanity.expose(loss, *creature, her, dice),
            _ if dice.defer_body() => {}
            Step::Hazard(hazard) => {
                _ = flesh::endure(hazard, percentile::hazard_save(her.sheet.will, cue.shared), her, dice)
            }
            _ if dice.defer() => {}
            Step::Reward(amount) => percentile::gain(&mut her.mind.san, amount, her.mind.most, dice),
        }
        None
    }

    #[inline(always)]
    fn elapse(&self, span: Span, her: &mut Character<Self>, _: &mut impl Dice) {
        self.insanity.elapse(span, her.mind);
        self.wounds.apply(span, &mut her.body.vitality);
    }

    #[inline(always)]
    fn is_hazard(&self, step: &Step) -> bool {
        matches!(step, Step::Hazard(_))
    }

    #[inline(always)]
    fn stirs(&self, mind: &Mind, body: &Flesh) -> Stirs {
        Stirs {
            at_dawn: body.stirs().at_dawn | (mind.bearable != self.insanity.bearable(mind)),
            sooner: mind.temporary > 0,
        }
    }

    #[inline(always)]
    fn attempt(&self, treatment: &Treatment, _: i32, mind: &mut Mind, dice: &mut impl Dice) {
        treatment.attempt(mind, dice);
        // A period of care ends on a new day.
        self.insanity.start_day(mind);
    }

    fn discharge(&self, mind: &mut Mind) {
        mind.set_back = false;
    }

    #[inline(always)]
    fn screen(&self, step: &Step) -> Option<Screen> {
        matches!(step, Step::Exposure { .. }).then_some(Screen::Anyone)
    }

    #[inline(always)]
    fn as_patient(&self, _: &Care<Treatment>, mind: Mind) -> Mind {
        Mind { temporary: 0, bouts: 0, intelligence: 0, bearable: 0, ..mind }
    }

    fn forget(&self, ahead: Reads, her: &mut Character<Self>) {
        insanity::forget(ahead, her.mind);
        her.body.forget(ahead);
    }

    fn cohort(mind: &Mind) -> u32 {
        mind.intelligence.into()
    }

    #[inline(always)]
    fn gauges(&self, mind: &Mind) -> [i32; GAUGES] {
        [mind.san.into(), mind.bouts.into(), 0]
    }

    fn describe(&self, her: &Character<Self>, reads: Reads) -> Facts {
        [
            vec![("san", her.mind.san.to_string()), ("intelligence", her.mind.intelligence.to_string())],
            her.body.describe(reads),
        ]
        .concat()
    }
}
