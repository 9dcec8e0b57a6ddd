//! The rounds of a fight, until one side is gone.

use super::field::Side;
use super::fighter::{Fighter, Temper};
use super::setup::Surprised;
use super::volley::{self, Volley};
use super::{Melee, Purpose};
use crate::dice::{Dice, Event};
use crate::lanes::{self, Across, LANES, Lanes, Stream};
use crate::rules::Party;
use crate::rules::dcc::Dcc;

impl<'p, P: Party<'p, Dcc>> Melee<'p, '_, P> {
    pub(super) fn rounds(&mut self) {
        let (began, mut surprised) = (self.field.line(Side::Party).standing, self.surprise());
        let mut volley = Volley::EMPTY;
        for round in 1..=self.fight.rounds {
            if self.field.fighting == 0 {
                return;
            }
            self.party.tell(0, || {
                let idle = ["", ": the party is surprised", ": the foes are surprised"][self.fight.surprised as usize];
                Event::scene("round", format!("Round {round}{}", if surprised != 0 { idle } else { "" }))
            });
            let stream = Purpose::Round.of(self.stream, round as usize);
            for turn in 0..self.field.acting.len() {
                let (order, seats) = (&self.field.order[turn], self.field.seats);
                let is_idle = |lane: usize| (order[lane].rank() < seats) == (self.fight.surprised == Surprised::Party);
                let lanes = self.field.acting[turn] & self.field.fighting;
                let lanes = lanes & !lanes::among(lanes & surprised, is_idle);
                if lanes != 0 {
                    self.turn(turn, lanes, stream.and(turn), &mut volley);
                }
            }
            surprised = 0;
            self.tire(round);
            self.flee(&began);
        }
    }

    fn surprise(&mut self) -> Lanes {
        let (stream, chance) = (Purpose::Surprise.of(self.stream, 0), self.fight.surprise_chance);
        let lanes = if self.fight.surprised == Surprised::Nobody { 0 } else { self.field.fighting };
        lanes::among(lanes, |lane| self.party.dice(0, stream.word(lane)).chance(chance))
    }

    #[inline(always)]
    fn turn(&mut self, turn: usize, lanes: Lanes, stream: Stream, volley: &mut Volley) {
        let (swung, foes_reeling) = volley::loose(self.rules, &mut self.field, turn, lanes, stream, volley);
        let mut packs = [0; LANES];
        let wavering = lanes::among(foes_reeling, |lane| {
            let (pack, wavers) = self.foe_reels(volley.places[lane] as usize, lane);
            packs[lane] = pack as u16;
            wavers
        });
        lanes::each(wavering).for_each(|lane| self.check_morale(packs[lane].into(), lane, stream));
        lanes::each(lanes & !swung).for_each(|lane| self.take_turn(self.field.order[turn][lane].rank(), lane, stream));
    }

    /// Rage runs out.
    fn tire(&mut self, round: i32) {
        for &(seat, lane, _) in self.rages.iter().filter(|rage| rage.2 == round) {
            let (her, hp) = (self.party.member(seat), self.field.ranks[seat].get(lane).hp);
            let tired = self.rules.fighter(&her.minds.get(lane), &her.bodies.get(lane), Temper::Fatigued as u8);
            self.field.ranks[seat].set(lane, &Fighter { hp, ..tired });
        }
    }

    fn flee(&mut self, began: &Across<u16>) {
        let Some(share) = self.fight.flee_at else { return };
        for lane in lanes::each(self.field.fighting) {
            let (began, standing) = (f64::from(began[lane]), f64::from(self.field.line(Side::Party).standing[lane]));
            if began - standing >= share * began - 1e-9 {
                self.fled |= Lanes::from(self.field.rout(Side::Party, lane, |_, her| !her.is(Temper::Raging))) << lane;
            }
        }
    }
}
