//! The mythos situation table, in the frame of a sanity score with a threshold and an edge.

mod keys;
mod situations;
#[cfg(test)]
mod tests;
mod threshold;

use situations::{Situation, Situations};

use super::mark::Marks;
use super::shared::flesh::{self, Flesh, NaturalHealing};
use super::shared::hazard::Hazard;
use super::shared::healing::{self, Healing, Treatment};
use super::shared::psyche::{AbilityDamage, Psyche, Sheet};
use super::{Care, Character, Cue, Facts, GAUGES, Reads, Rules, Screen, Spec, Staging, Stirs};
use crate::dice::Dice;
use crate::error::Result;
use crate::format::Fields;
use crate::time::Span;

pub struct Mythos {
    naturals: bool,
    situations: Situations,
    healing: Healing,
    /// Below the edge, and from it on.
    therapy_dc: [i32; 2],
    wounds: NaturalHealing,
}

#[repr(u8)]
pub enum Step {
    Situation(Situation),
    AbilityDamage(AbilityDamage),
    Hazard(Hazard),
}

impl Rules for Mythos {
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
            situations: Situations::read(tables)?,
            healing: Healing::read(tables)?,
            therapy_dc: tables.get("therapy_dc")?,
            wounds: NaturalHealing::read(tables)?,
        })
    }

    fn read_sheet(&self, entry: &Fields, wounds: bool) -> Result<Sheet> {
        Sheet::read(entry, wounds)
    }

    fn read_step(&self, kind: &str, step: &Fields, staging: &mut Staging) -> Result<Step> {
        match kind {
            "hazard" => Hazard::stage(step, staging).map(Step::Hazard),
            "ability-damage" => AbilityDamage::read(step).map(Step::AbilityDamage),
            _ => self.situations.stage(kind, step, staging).map(Step::Situation),
        }
    }

    fn read_care(&self, method: &str, care: &Fields) -> Result<Care<Treatment>> {
        self.healing.read_care(method, care, 0)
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
        match step {
            Step::Situation(situation) => {
                let (stakes, dc) = situation.arise(cue.shared, &mut her.memory, dice)?;
                threshold::take_hit(stakes.face(her.mind.save(dc, self.naturals), dice), her, dice);
            }
            _ if dice.defer_body() => {}
            Step::Hazard(hazard) => _ = flesh::endure(hazard, her.mind.save(cue.shared, self.naturals), her, dice),
            _ if dice.defer() => {}
            Step::AbilityDamage(damage) => {
                damage.apply(her.mind, dice);
                threshold::review(her.mind, dice);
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
        self.healing.attempt(treatment, |psyche| self.therapy_dc[usize::from(!psyche.below_edge())], mind, dice);
        threshold::review(mind, dice);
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
        match step {
            Step::Situation(Situation::Plain(stakes)) => Some(stakes.screen()),
            _ => None,
        }
    }

    #[inline(always)]
    fn guard(&self, mind: &Psyche) -> i32 {
        mind.will()
    }

    #[inline(always)]
    fn as_patient(&self, care: &Care<Treatment>, mind: Psyche) -> Psyche {
        mind.as_patient(care.rule.reads_edge(true))
    }

    fn forget(&self, ahead: Reads, her: &mut Character<Self>) {
        her.body.forget(ahead);
    }

    fn cohort(mind: &Psyche) -> u32 {
        mind.cohort()
    }

    #[inline(always)]
    fn gauges(&self, mind: &Psyche) -> [i32; GAUGES] {
        [mind.damage.into(), mind.madnesses.into(), 0]
    }

    fn describe(&self, her: &Character<Self>, reads: Reads) -> Facts {
        [her.mind.describe(), her.body.describe(reads)].concat()
    }
}
