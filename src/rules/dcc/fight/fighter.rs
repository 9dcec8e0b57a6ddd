//! Anyone's figures in one fight, with what her madness does to them.

use std::hint::select_unpredictable as select;

use crate::dice::Roll;
use crate::rules::dcc::Dcc;
use crate::rules::dcc::abilities::{Ability, modifier};
use crate::rules::dcc::body::Body;
use crate::rules::dcc::effects::Effect;
use crate::rules::dcc::harm::{Harm, forfeited_agility};
use crate::rules::dcc::import::Attack;
use crate::rules::dcc::mind::Mind;
use crate::rules::shared::hazard::hp_after;

const LISTLESS_PENALTY: i32 = 4;
const RAGE_BONUS: i32 = 2;
const FATIGUE_PENALTY: i32 = 1;

#[derive(Clone, Copy)]
pub enum Temper {
    Raging = 1,
    Fatigued,
    Shaken,
    /// Depression: she must save to act.
    Listless,
    /// Denial: she makes no attack on these foes.
    Denying,
}

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(4))]
pub struct Fighter {
    pub hp: i16,
    /// At or below this a character is down, and a foe is down or must check morale.
    pub alarm: i16,
    pub ac: i16,
    pub initiative: i16,
    /// Added to an attack, to its damage, and to that of a crit.
    pub attack: i16,
    pub damage: i8,
    pub crit_luck: i8,
    /// Where she first stood in line.
    pub place: u16,
    pub weapon: u8,
    /// A `Temper`, or 0 if she is steady.
    pub temper: u8,
}

impl Fighter {
    #[inline(always)]
    pub fn is(&self, temper: Temper) -> bool {
        self.temper == temper as u8
    }

    #[inline(always)]
    pub fn hurt(&mut self, damage: i32) {
        self.hp = hp_after(self.hp, damage);
    }

    #[inline(always)]
    pub fn is_reeling(&self) -> bool {
        self.hp <= self.alarm
    }
}

/// What a rank attacks with, which is the same in every lane.
#[derive(Clone, Copy)]
pub struct Arms<'p> {
    pub attacks: &'p [Attack],
    /// For each attack, if any has them.
    pub riders: &'p [Vec<Harm>],
    /// Rolled once a round, for all her attacks.
    pub deed: Option<&'p Roll>,
    pub crit_from: i32,
}

pub fn rounds_of_rage(body: &Body) -> i32 {
    3 + modifier(body.score(Ability::Stamina)) + RAGE_BONUS
}

impl Dcc {
    /// `fresh`: her effect began at the sight of these foes.
    #[inline(always)]
    pub(super) fn temper(mind: &Mind, source: u16, fresh: bool) -> u8 {
        let when = |condition: bool, temper: Temper| u8::from(condition) * temper as u8;
        // She has one effect, so one of these at most.
        when(mind.effect.is_listless(), Temper::Listless)
            | when(Self::denies(mind, source), Temper::Denying)
            | when(fresh & (mind.effect == Effect::Rage), Temper::Raging)
            | when(fresh & mind.effect.leaves_shaken(), Temper::Shaken)
    }

    #[inline(always)]
    pub(super) fn fighter(&self, mind: &Mind, body: &Body, temper: u8) -> Fighter {
        let when = |wanted: Temper, amount: i32| select(temper == wanted as u8, amount, 0);
        let (rage, fatigue) = (when(Temper::Raging, RAGE_BONUS), when(Temper::Fatigued, FATIGUE_PENALTY));
        let gloom = when(Temper::Listless, LISTLESS_PENALTY) + when(Temper::Shaken, self.rulings.shaken_penalty);
        Fighter {
            hp: body.vitality.hp,
            alarm: body.subdual,
            ac: (i32::from(body.ac) - rage - fatigue - forfeited_agility(mind, body)) as i16,
            initiative: (i32::from(body.initiative) - self.sleepless_days(Effect::Obsession, mind)) as i16,
            attack: (i32::from(body.attack) + rage - fatigue - gloom - self.penalty(mind)) as i16,
            damage: (i32::from(body.damage) + rage - fatigue) as i8,
            crit_luck: body.crit_luck,
            place: 0,
            weapon: body.weapon,
            temper,
        }
    }
}
