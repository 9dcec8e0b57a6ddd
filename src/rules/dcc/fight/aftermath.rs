//! After a fight the fallen are seen to, and a party that has lost loses those whom it was leading.

use super::field::{Rank, reeling};
use super::{Melee, Purpose};
use crate::dice::{Dice, Event};
use crate::lanes::{self, Lanes};
use crate::rules::dcc::Dcc;
use crate::rules::dcc::body::fall;
use crate::rules::{Act, Character, Ending, Party, mark};

/// By `Ending`.
const WORDS: [&str; 4] =
    ["The party wins", "The party flees", "The party is beaten", "The cap on rounds is reached, and the sides part"];

impl<'p, P: Party<'p, Dcc>> Melee<'p, '_, P> {
    pub(super) fn aftermath(&mut self, endings: [Lanes; 4]) {
        let Some(ending) = endings.iter().position(|&lanes| lanes != 0) else { return };
        self.party.tell(0, || Event::scene("ending", WORDS[ending]));
        let fought = endings.iter().fold(0, |fought, lanes| fought | lanes);
        let lost = endings[Ending::Beaten as usize] | endings[Ending::Fled as usize];
        let ranks = &self.field.ranks[..self.field.seats];
        let (mut on_their_feet, mut healer, mut others_lead) = (Vec::with_capacity(ranks.len()), 0, 0);
        for (seat, rank) in ranks.iter().enumerate() {
            let her = self.party.member(seat);
            let on_her_feet = her.in_play & !reeling(rank);
            healer |= on_her_feet * Lanes::from(her.sheet.healer);
            others_lead |= on_her_feet & !her.reached;
            on_their_feet.push(on_her_feet);
        }
        for (seat, (rank, on_her_feet)) in ranks.iter().zip(on_their_feet).enumerate() {
            let her = self.party.member(seat);
            let stranded = lost & !on_her_feet & (her.reached | !others_lead);
            let lanes = fought & her.reached | stranded;
            let rule = Aftermath { rank, healer, stranded, entered: her.entered };
            self.party.act_across(seat, lanes, Purpose::Aftermath.of(self.stream, seat), &rule);
        }
    }
}

struct Aftermath<'a> {
    rank: &'a Rank,
    healer: Lanes,
    stranded: Lanes,
    entered: Lanes,
}

impl Act<Dcc> for &Aftermath<'_> {
    #[inline(always)]
    fn on(self, _: &Dcc, lane: usize, her: &mut Character<Dcc>, dice: &mut impl Dice) {
        her.body.vitality.hp = self.rank.get(lane).hp;
        if her.body.vitality.hp == 0 {
            fall(lanes::has(self.healer, lane), mark::SLAIN, her, dice);
        } else if lanes::has(self.stranded, lane) {
            dice.tell(|| Event::new("abandoned", "is left behind"));
            her.die(if lanes::has(self.entered, lane) { mark::SLAIN } else { mark::ABANDONED }, dice);
        }
    }
}
