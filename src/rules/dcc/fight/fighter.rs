//! A character's figures in one fight, with what her madness does to them.

use crate::dice::{Dice, Event, Roll};
use crate::rules::Character;
use crate::rules::dcc::Dcc;
use crate::rules::dcc::abilities::{Ability, modifier};
use crate::rules::dcc::effects::Effect;
use crate::rules::dcc::harm::forfeited_agility;
use crate::rules::dcc::tables::Crits;
use crate::rules::shared::save::sum;

const LISTLESS_PENALTY: i32 = 4;
const RAGE_BONUS: i32 = 2;
const FATIGUE_PENALTY: i32 = 1;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Temper {
    #[default]
    Steady,
    /// Depression: she must save to act.
    Listless,
    /// Denial: she makes no attack on these foes.
    Denying,
    /// With this many rounds to go.
    Raging(i32),
    Fatigued,
    Shaken,
}

#[derive(Clone, Copy, Default)]
pub struct Fighter {
    /// Her place in the party, and in the line of those standing.
    pub member: usize,
    pub place: Option<usize>,
    pub temper: Temper,
    pub ac: i32,
    pub attack: i32,
    pub damage: i32,
}

impl Dcc {
    /// `fresh`: her effect began at the sight of these foes.
    #[inline(always)]
    pub(super) fn temper(&self, her: &Character<Self>, source: u16, fresh: bool) -> Temper {
        match her.mind.effect {
            Effect::None => Temper::Steady,
            effect if effect.is_listless() => Temper::Listless,
            _ if Self::denies(her.mind, source) => Temper::Denying,
            Effect::Rage if fresh => Temper::Raging(3 + modifier(her.body.score(Ability::Stamina)) + RAGE_BONUS),
            effect if fresh && effect.leaves_shaken() => Temper::Shaken,
            _ => Temper::Steady,
        }
    }

    /// Works her figures out again, after anything that may have changed them.
    #[inline(always)]
    pub(super) fn ready(&self, fighter: &mut Fighter, her: &Character<Self>) {
        let (attack, damage, ac) = match fighter.temper {
            Temper::Steady | Temper::Denying => (0, 0, 0),
            Temper::Listless => (-LISTLESS_PENALTY, 0, -forfeited_agility(her)),
            Temper::Raging(_) => (RAGE_BONUS, RAGE_BONUS, -RAGE_BONUS),
            Temper::Fatigued => (-FATIGUE_PENALTY, -FATIGUE_PENALTY, -FATIGUE_PENALTY),
            Temper::Shaken => (-self.rulings.shaken_penalty, 0, 0),
        };
        fighter.attack = i32::from(her.body.attack) + attack - self.penalty(her.mind);
        fighter.damage = i32::from(her.body.damage) + damage;
        fighter.ac = i32::from(her.body.ac) + ac;
    }

    /// One attack, by either side. Returns its damage, which is 0 only on a miss.
    #[inline(always)]
    pub(super) fn strike(
        &self,
        blow: Strike,
        ac: i32,
        dice: &mut impl Dice,
        tell: impl FnOnce(String) -> Event,
    ) -> i32 {
        let roll = dice.roll(blow.die);
        let hits = (roll != 1) & ((roll >= 20) | (roll + blow.bonus >= ac));
        let mut damage = dice.draw_if(hits, blow.damage) + blow.extra;
        let crit = roll >= blow.crit_from && hits && self.rulings.crits == Crits::ExtraDice;
        if crit {
            damage += (dice.draw(blow.damage) - blow.damage.odds().flat + blow.crit_extra).max(0);
        }
        let damage = std::hint::select_unpredictable(hits, damage.max(1), 0);
        dice.tell(|| {
            let result = if hits {
                format!("{} for {damage}", if crit { "a critical hit" } else { "hits" })
            } else {
                "misses".to_owned()
            };
            tell(format!("{} against AC {ac}: {result}", sum(roll, blow.bonus)))
                .with("roll", roll)
                .with("bonus", blow.bonus)
                .with("ac", ac)
                .with("damage", damage)
        });
        damage
    }
}

#[derive(Clone, Copy)]
pub struct Strike<'a> {
    pub die: u32,
    pub bonus: i32,
    pub damage: &'a Roll,
    /// Added to the damage of any hit, and to that of a crit.
    pub extra: i32,
    pub crit_extra: i32,
    pub crit_from: i32,
}
