//! The Ravenloft sanity pool: mental hit points, with a madness when they run out.

mod keys;
mod pool;
#[cfg(test)]
mod tests;

use super::mark::Marks;
use super::shared::flesh::{self, Flesh, NaturalHealing};
use super::shared::hazard::Hazard;
use super::shared::healing::{self, Healing, Treatment};
use super::shared::psyche::{AbilityDamage, Psyche, Sheet, Stakes};
use super::{Care, Character, Cue, Facts, GAUGES, Reads, Rules, Screen, Spec, Staging, Stirs};
use crate::dice::Dice;
use crate::error::Result;
use crate::format::Fields;
use crate::time::Span;

pub struct Ravenloft {
    naturals: bool,
    healing: Healing,
    stay_days: u16,
    wounds: NaturalHealing,
}

#[repr(u8)]
pub enum Step {
    Exposure { stakes: Stakes, great_old_one: bool },
    AbilityDamage(AbilityDamage),
    Hazard(Hazard),
}

impl Rules for Ravenloft {
    const SPEC: &'static Spec = keys::SPEC;

    type Sheet = Sheet;
    type Mind = Psyche;
    type Body = Flesh;
    type Step = Step;
    type Blow = ();
    type Treatment = Treatment;

    fn read(rulings: &Fields, tables: &Fields) -> Result<Self> {
        Ok(Self {
            naturals: rulings.get("natural_rolls")?,
            healing: Healing::read(tables)?,
            stay_days: healing::days(&tables.table("stay")?, "period")?,
            wounds: NaturalHealing::read(tables)?,
        })
    }

    fn read_sheet(&self, entry: &Fields, wounds: bool) -> Result<Sheet> {
        Sheet::read(entry, wounds)
    }

    fn read_step(&self, kind: &str, step: &Fields, staging: &mut Staging) -> Result<Step> {
        Ok(match kind {
            "hazard" => Step::Hazard(Hazard::stage(step, staging)?),
            "ability-damage" => Step::AbilityDamage(AbilityDamage::read(step)?),
            _ => {
                staging.read_dc(step)?;
                Step::Exposure { stakes: Stakes::read(step)?, great_old_one: step.get("great_old_one")? }
            }
        })
    }

    fn read_care(&self, method: &str, care: &Fields) -> Result<Care<Treatment>> {
        self.healing.read_care(method, care, self.stay_days)
    }

    #[inline(always)]
    fn create(&self, sheet: &Sheet, reads: Reads, dice: &mut impl Dice) -> (Psyche, Flesh) {
        sheet.create(reads, dice)
    }

    #[inline(always)]
    fn standing(&self, mind: &Psyche) -> Marks {
        mind.standing()
    }

    #[inline(always)]
    fn meet(&self, step: &Step, cue: Cue, her: &mut Character<Self>, dice: &mut impl Dice) -> Option<()> {
        let save = her.mind.save(cue.shared, self.naturals);
        match step {
            Step::Exposure { stakes, great_old_one } => {
                pool::take_hit(stakes.face(save, dice), *great_old_one, her, dice)
            }
            _ if dice.defer_body() => {}
            Step::Hazard(hazard) => _ = flesh::endure(hazard, save, her, dice),
            _ if dice.defer() => {}
            Step::AbilityDamage(damage) => {
                damage.apply(her.mind, dice);
                pool::shrink(her.mind, dice);
            }
        }
        None
    }

    #[inline(always)]
    fn elapse(&self, span: Span, her: &mut Character<Self>, _: &mut impl Dice) {
        self.wounds.apply(span, &mut her.body.vitality);
    }

    #[inline(always)]
    fn is_hazard(&self, step: &Step) -> bool {
        matches!(step, Step::Hazard(_))
    }

    #[inline(always)]
    fn stirs(&self, _: &Psyche, body: &Flesh) -> Stirs {
        body.stirs()
    }

    #[inline(always)]
    fn attempt(&self, treatment: &Treatment, _: i32, mind: &mut Psyche, dice: &mut impl Dice) {
        self.healing.attempt(treatment, |psyche| psyche.damage.into(), mind, dice);
        pool::clear_if_whole(mind);
    }

    #[inline(always)]
    fn needs_care(&self, treatment: &Treatment, mind: &Psyche) -> bool {
        treatment.has_work(mind)
    }

    fn discharge(&self, mind: &mut Psyche) {
        healing::discharge(mind);
    }

    #[inline(always)]
    fn screen(&self, step: &Step) -> Option<Screen> {
        if let Step::Exposure { stakes, .. } = step { Some(stakes.screen()) } else { None }
    }

    #[inline(always)]
    fn guard(&self, mind: &Psyche) -> i32 {
        mind.will()
    }

    #[inline(always)]
    fn as_patient(&self, care: &Care<Treatment>, mind: Psyche) -> Psyche {
        mind.as_patient(care.rule.reads_edge(false))
    }

    fn forget(&self, ahead: Reads, her: &mut Character<Self>) {
        her.body.forget(ahead);
    }

    fn cohort(mind: &Psyche) -> u32 {
        mind.cohort()
    }

    #[inline(always)]
    fn gauges(&self, mind: &Psyche) -> [i32; GAUGES] {
        [mind.damage.into(), 0, 0]
    }

    fn describe(&self, her: &Character<Self>, reads: Reads) -> Facts {
        [her.mind.describe(), her.body.describe(reads)].concat()
    }
}
