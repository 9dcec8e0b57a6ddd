//! Delta Green.

mod bonds;
mod keys;
#[cfg(test)]
mod tests;
mod therapy;
mod trauma;

use bonds::Bonds;
use therapy::Therapy;
use trauma::{Nature, Trauma};

use super::mark::{self, Marks};
use super::shared::flesh::{self, Flesh, FleshSheet, NaturalHealing};
use super::shared::hazard::Hazard;
use super::shared::percentile::{self, Loss};
use super::{Care, Character, Cue, Facts, GAUGES, Reads, Rules, Screen, Spec, Staging, Stirs};
use crate::dice::{Dice, Roll};
use crate::error::Result;
use crate::format::Fields;
use crate::time::Span;

pub struct DeltaGreen {
    trauma: Trauma,
    bonds: Bonds,
    therapy: Therapy,
    wounds: NaturalHealing,
}

pub struct Sheet {
    pow: Roll,
    san: Option<Roll>,
    will: i32,
    /// All of her that is not rolled.
    fresh: Mind,
    flesh: FleshSheet,
}

#[derive(Clone, Copy, Default, bytemuck::NoUninit, bytemuck::CheckedBitPattern)]
#[repr(C)]
pub struct Mind {
    san: u8,
    most: u8,
    pow: u8,
    breaking_point: u8,
    disorders: u8,
    willpower: u8,
    /// Losses in a row to violence, and to helplessness.
    incidents: [u8; 2],
    /// The score of the Bond that she leans on, then how many others she has, and their score.
    bond: u8,
    spare_bonds: u8,
    spare_score: u8,
}

#[repr(u8)]
pub enum Step {
    Exposure(Loss, Nature),
    Reward(Roll),
    Hazard(Hazard),
}

impl Rules for DeltaGreen {
    const SPEC: &'static Spec = keys::SPEC;

    type Sheet = Sheet;
    type Mind = Mind;
    type Body = Flesh;
    type Step = Step;
    type Blow = ();
    type Treatment = Therapy;

    fn read(rulings: &Fields, tables: &Fields) -> Result<Self> {
        Ok(Self {
            trauma: Trauma::read(rulings, tables)?,
            bonds: Bonds::read(rulings, tables)?,
            therapy: Therapy::read(tables)?,
            wounds: NaturalHealing::read(tables)?,
        })
    }

    fn read_sheet(&self, entry: &Fields, wounds: bool) -> Result<Sheet> {
        let number = |name| entry.get::<i32>(name).map(|number| number as u8);
        let mut fresh = Mind {
            most: 99 - number("unnatural")?,
            spare_bonds: number("bonds")?,
            spare_score: number("charisma")?,
            ..Mind::default()
        };
        // She takes up her first Bond.
        fresh.strain_bond(0);
        Ok(Sheet {
            pow: entry.get("pow")?,
            san: entry.optional("san")?,
            will: entry.get("will")?,
            fresh,
            flesh: FleshSheet::read(entry, wounds)?,
        })
    }

    fn read_step(&self, kind: &str, step: &Fields, staging: &mut Staging) -> Result<Step> {
        match kind {
            "hazard" => Hazard::stage(step, staging).map(Step::Hazard),
            "reward" => step.get("amount").map(Step::Reward),
            _ => Ok(Step::Exposure(Loss::read(step)?, step.get("nature")?)),
        }
    }

    fn read_care(&self, _: &str, _: &Fields) -> Result<Care<Therapy>> {
        Ok(Care::new(self.therapy.clone(), self.therapy.period, "therapy".to_owned()))
    }

    #[inline(always)]
    fn create(&self, sheet: &Sheet, reads: Reads, dice: &mut impl Dice) -> (Mind, Flesh) {
        let pow = dice.draw(&sheet.pow) as u8;
        let san = if let Some(san) = &sheet.san { dice.draw(san) as u8 } else { pow * 5 }.min(sheet.fresh.most);
        let mut mind = Mind { san, pow, willpower: pow, ..sheet.fresh };
        mind.reset_breaking_point();
        (mind, sheet.flesh.create(reads, dice))
    }

    #[inline(always)]
    fn standing(&self, mind: &Mind) -> Marks {
        mark::standing(mind.san == 0, mind.disorders > 0, (mind.disorders > 0) | (mind.san == 0))
    }

    #[inline(always)]
    fn meet(&self, step: &Step, cue: Cue, her: &mut Character<Self>, dice: &mut impl Dice) -> Option<()> {
        match step {
            Step::Exposure(loss, nature) => self.expose(loss, *nature, her, dice),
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
        self.bonds.elapse(span, her.mind);
        self.wounds.apply(span, &mut her.body.vitality);
    }

    #[inline(always)]
    fn is_hazard(&self, step: &Step) -> bool {
        matches!(step, Step::Hazard(_))
    }

    #[inline(always)]
    fn stirs(&self, mind: &Mind, body: &Flesh) -> Stirs {
        Stirs { at_dawn: body.stirs().at_dawn | (mind.willpower < mind.pow), sooner: false }
    }

    #[inline(always)]
    fn attempt(&self, therapy: &Therapy, _: i32, mind: &mut Mind, dice: &mut impl Dice) {
        therapy.attempt(mind, dice);
    }

    #[inline(always)]
    fn needs_care(&self, _: &Therapy, mind: &Mind) -> bool {
        mind.san > 0 && (mind.disorders > 0 || mind.san < therapy::ceiling(mind))
    }

    #[inline(always)]
    fn screen(&self, step: &Step) -> Option<Screen> {
        matches!(step, Step::Exposure { .. }).then_some(Screen::Anyone)
    }

    #[inline(always)]
    fn as_patient(&self, _: &Care<Therapy>, Mind { san, most, pow, disorders, .. }: Mind) -> Mind {
        Mind { san, most, pow, disorders, ..Mind::default() }
    }

    fn forget(&self, ahead: Reads, her: &mut Character<Self>) {
        her.body.forget(ahead);
    }

    fn cohort(mind: &Mind) -> u32 {
        mind.pow.into()
    }

    #[inline(always)]
    fn gauges(&self, mind: &Mind) -> [i32; GAUGES] {
        [mind.san.into(), mind.disorders.into(), mind.bond_points()]
    }

    fn describe(&self, her: &Character<Self>, reads: Reads) -> Facts {
        let Mind { pow, san, breaking_point, disorders, .. } = *her.mind;
        let figures = [("pow", pow), ("san", san), ("breaking_point", breaking_point), ("disorders", disorders)];
        [figures.map(|(name, figure)| (name, figure.to_string())).to_vec(), her.body.describe(reads)].concat()
    }
}
