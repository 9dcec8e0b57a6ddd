//! The body in systems that are only about the mind: stated hit points, and death at 0.

use super::ROLLED_BONUS;
use super::hazard::{Against, Hazard, Vitality};
use super::save::Save;
use crate::dice::{Dice, Roll};
use crate::error::Result;
use crate::format::{Fields, Key, Shape, key};
use crate::rules::{Character, Facts, Reads, Rules, Stirs, mark};
use crate::time::Span;

pub const KEYS: &[Key] = &[
    key("hp", Shape::Dice(1, 10_000), "Hit points; needed if a hazard does damage"),
    key("fortitude", ROLLED_BONUS, "Her Fortitude bonus").or("0"),
    key("reflex", ROLLED_BONUS, "Her Reflex bonus").or("0"),
];
pub const TABLES: &[Key] = &[key(
    "natural_healing",
    Shape::Table(&[
        key("day", Shape::Number(0, 1000), "Hit points back each day").or("1"),
        key("downtime", Shape::Number(0, 1000), "Hit points back each day of a downtime").or("2"),
    ]),
    "How fast wounds close",
)];

/// Hit points back each day: on the road, and at rest.
#[derive(Clone, Copy)]
pub struct NaturalHealing([i32; 2]);

impl NaturalHealing {
    pub fn read(tables: &Fields) -> Result<Self> {
        let healing = tables.table("natural_healing")?;
        Ok(Self([healing.get("day")?, healing.get("downtime")?]))
    }

    #[inline(always)]
    pub fn apply(self, span: Span, vitality: &mut Vitality) {
        vitality.heal(span.dawns() * (self.0[0] + i32::from(span.resting) * (self.0[1] - self.0[0])) as u32);
    }
}

pub struct FleshSheet([Roll; 3]);

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(4))]
pub struct Flesh {
    pub vitality: Vitality,
    fortitude: i16,
    reflex: i16,
}

impl FleshSheet {
    pub fn read(entry: &Fields, wounds: bool) -> Result<Self> {
        let hp = match entry.optional("hp")? {
            None if wounds => return Err(entry.error("a hazard can wound this character, so she needs `hp`")),
            hp => hp.unwrap_or(Roll::fixed(1)),
        };
        Ok(Self([hp, entry.get("fortitude")?, entry.get("reflex")?]))
    }

    #[inline(always)]
    pub fn create(&self, reads: Reads, dice: &mut impl Dice) -> Flesh {
        if !reads.any(Reads::HARM) || dice.defer_body() {
            return Flesh::default();
        }
        dice.renew();
        let [hp, fortitude, reflex] =
            [dice.draw(&self.0[0]), dice.draw_figure(&self.0[1]), dice.draw_figure(&self.0[2])];
        Flesh { vitality: Vitality::new(hp), fortitude: fortitude as i16, reflex: reflex as i16 }
    }
}

impl Flesh {
    /// Wounds close only as days end.
    #[inline(always)]
    pub fn stirs(&self) -> Stirs {
        Stirs { at_dawn: self.vitality.is_hurt(), sooner: false }
    }

    pub fn forget(&mut self, ahead: Reads) {
        if !ahead.any(Reads::HARM) {
            *self = Self::default();
        }
    }

    pub fn describe(&self, reads: Reads) -> Facts {
        reads.any(Reads::WOUNDS).then(|| ("hp", self.vitality.hp.to_string())).into_iter().collect()
    }
}

/// She meets a hazard, whose save is `will` but for its bonus. Returns whether she took damage.
#[inline(always)]
pub fn endure<R: Rules<Body = Flesh>>(
    hazard: &Hazard,
    will: Save,
    her: &mut Character<R>,
    dice: &mut impl Dice,
) -> bool {
    let bonus = hazard.save.pick([her.body.reflex.into(), her.body.fortitude.into(), will.bonus]);
    let passed = hazard.save != Against::None && Save { name: hazard.save.title(), bonus, ..will }.passes(dice);
    let wound = hazard.wound(passed, her.body.vitality.hp, dice);
    if wound.kills | her.body.vitality.hurt(wound.damage, dice) {
        her.die(mark::TRAPPED, dice);
    }
    wound.kills | (wound.damage > 0)
}
