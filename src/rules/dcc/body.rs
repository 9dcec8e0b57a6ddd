//! Hit points, saves and fighting figures, and what time and lost scores do to them.

use super::Dcc;
use super::abilities::{Ability, modifier};
use super::effects::Effect;
use super::sheet::Sheet;
use crate::dice::{Dice, Event};
use crate::rules::Character;
use crate::rules::mark::Marks;
use crate::rules::shared::hazard::Vitality;
use crate::time::{HOUR, Span};

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(4))]
pub struct Body {
    pub vitality: Vitality,
    /// Strength, Agility, Stamina and Luck. Vector code needs them to lie within one word.
    pub scores: [u8; 4],
    /// Damage from visions.
    pub subdual: i16,
    /// Stamina that Obsession has taken.
    pub wasted: u8,
    pub level: u8,
    /// 1 for an elf. A `bool` would have to be checked each time that a body is unpacked.
    pub elf: u8,
    /// Her d4 and augur, if her hit points follow Stamina.
    pub hit_die: i8,
    pub fortitude: i8,
    pub reflex: i8,
    pub ac: i8,
    pub initiative: i8,
    pub attack: i8,
    /// Added to her occupation's `weapon`: a d4, d6 or d8.
    pub damage: i8,
    pub weapon: u8,
    /// What her augur adds to a hazard's Will save, and so on.
    pub will_luck: i8,
    pub trap_luck: i8,
    pub poison_luck: i8,
    pub crit_luck: i8,
    /// These fill the last word, so that there is no padding to hash.
    pub spare: u8,
    pub more_spare: u16,
}

impl Body {
    #[inline(always)]
    pub fn score(&self, ability: Ability) -> u8 {
        self.scores[ability as usize - Ability::MENTAL.len()]
    }

    #[inline(always)]
    pub fn score_mut(&mut self, ability: Ability) -> &mut u8 {
        &mut self.scores[ability as usize - Ability::MENTAL.len()]
    }

    #[inline(always)]
    pub fn derived_hp(&self) -> i32 {
        (i32::from(self.hit_die) + modifier(self.score(Ability::Stamina))).max(1)
    }

    /// Changes a score, and each figure that follows it.
    pub fn set_score(&mut self, ability: Ability, score: u8, sheet: &Sheet) {
        let change = (modifier(score) - modifier(self.score(ability))) as i8;
        *self.score_mut(ability) = score;
        let follow = |figure: &mut i8, stated: &Option<_>| *figure += if stated.is_none() { change } else { 0 };
        match ability {
            Ability::Strength => {
                follow(&mut self.attack, &sheet.attack);
                follow(&mut self.damage, &sheet.damage);
            }
            Ability::Agility => {
                follow(&mut self.ac, &sheet.ac);
                follow(&mut self.reflex, &sheet.reflex);
                follow(&mut self.initiative, &sheet.initiative);
            }
            Ability::Stamina => {
                follow(&mut self.fortitude, &sheet.fortitude);
                if sheet.hp.is_none() && self.vitality.hp > 0 {
                    let (full, wounds) = (self.derived_hp() as i16, self.vitality.full - self.vitality.hp);
                    self.vitality = Vitality { hp: (full - wounds).max(1), full };
                }
            }
            _ => {}
        }
    }

    #[inline(always)]
    pub fn is_mending(&self) -> bool {
        self.vitality.is_hurt() | (self.wasted > 0) | (self.subdual > 0)
    }

    #[inline(always)]
    pub fn is_knocked_out(&self) -> bool {
        self.subdual > 0 && self.subdual >= self.vitality.hp
    }

    #[inline(always)]
    pub fn passes_luck_check(&self, dice: &mut impl Dice) -> bool {
        let luck = self.score(Ability::Luck);
        let passes = |roll| roll <= luck.into();
        let roll = dice.roll_by(20, passes);
        let result = if passes(roll) { "passes" } else { "fails" };
        dice.tell(|| {
            Event::new("roll", format!("Luck check, {roll} against Luck {luck}: {result}"))
                .with("roll", roll)
                .with("target", luck)
        });
        passes(roll)
    }
}

/// She is at 0 hp.
#[inline(always)]
pub fn fall(healer: bool, cause: Marks, her: &mut Character<Dcc>, dice: &mut impl Dice) {
    if her.body.level == 0 || dice.defer() || !healer && !her.body.passes_luck_check(dice) {
        return her.die(cause, dice);
    }
    her.body.set_score(Ability::Stamina, her.body.score(Ability::Stamina).saturating_sub(1), her.sheet);
    her.body.vitality.hp = 1;
    dice.tell(|| {
        Event::new(
            "saved",
            format!("is saved by {}, with 1 hp and 1 Stamina fewer", if healer { "a healer" } else { "luck" }),
        )
    });
}

impl Dcc {
    /// Time passes, in a stretch for all of which her effect lasts.
    #[inline(always)]
    pub(super) fn pass_time(&self, span: Span, her: &mut Character<Self>, dice: &mut impl Dice) {
        const FLOOR: u8 = 3;
        let (effect, body) = (her.mind.effect, &mut *her.body);
        let weeks = her.mind.go_sleepless(span.length);
        her.mind.mend(span.length, self.tables.fleeting_period);
        if !body.is_mending() && effect != Effect::Obsession {
            return;
        }
        let stamina = body.score(Ability::Stamina);
        let wastes = effect == Effect::Obsession;
        if wastes && weeks > 0 && !dice.defer() {
            let lost = weeks.min(stamina.saturating_sub(FLOOR).into()) as u8;
            body.wasted += lost;
            body.set_score(Ability::Stamina, stamina - lost, her.sheet);
        } else if !wastes && body.wasted > 0 && !dice.defer() {
            let back = span.dawns().min(body.wasted.into()) as u8;
            body.wasted -= back;
            body.set_score(Ability::Stamina, stamina + back, her.sheet);
        }
        if !effect.is_sleepless() {
            self.wounds.apply(span, &mut body.vitality);
        }
        let hours = (span.from % HOUR + span.length) / HOUR;
        body.subdual = (body.subdual as u32).saturating_sub(hours) as i16;
    }
}
