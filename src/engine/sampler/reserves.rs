//! Reinforcements, and whose characters they become.

use super::across;
use super::block::{Block, Purpose};
use crate::dice::{Event, Roll, StreamKey};
use crate::engine::plan::Who;
use crate::engine::watcher::Watcher;
use crate::lanes::{self, LANES, Lanes, has};
use crate::rules::Rules;

impl<R: Rules, W: Watcher> Block<'_, R, W> {
    /// Reserves join in the order that they are listed, each going to the player with the fewest
    /// in play.
    pub(super) fn reinforce(&mut self, count: &Roll, who: &Who, key: StreamKey, lanes: Lanes) {
        let mut wanted = self.share(count, Purpose::HowMany.of(key));
        let mut left = vec![[0; LANES]; self.holdings.len()];
        for (left, holdings) in left.iter_mut().zip(&self.holdings) {
            holdings.iter().for_each(|&(seat, held)| across::count_up(left, held & self.columns[seat].in_play));
        }
        for (seat, _) in self.plan.seats.iter().enumerate().filter(|(_, seat)| who.includes(seat.entry)) {
            let joins = lanes::among(lanes & !self.columns[seat].present, |lane| wanted[lane] > 0);
            if joins == 0 {
                continue;
            }
            self.join(seat, joins);
            self.watcher.tell(seat, || Event::new("joins", "joins the party"));
            let mut dealt = vec![0; left.len()];
            for lane in lanes::each(joins) {
                wanted[lane] -= 1;
                self.before[seat][lane] = self.marks[seat][lane];
                if let Some(player) = (0..left.len()).min_by_key(|&player| left[player][lane]) {
                    left[player][lane] += 1;
                    dealt[player] |= 1 << lane;
                }
            }
            for (holdings, dealt) in self.holdings.iter_mut().zip(dealt).filter(|&(_, dealt)| dealt != 0) {
                holdings.push((seat, dealt));
            }
        }
    }

    pub(super) fn player_of(&self, seat: usize, lane: usize) -> Option<usize> {
        let holds =
            |holdings: &Vec<(usize, Lanes)>| holdings.iter().any(|&(held, lanes)| held == seat && has(lanes, lane));
        self.plan.seats[seat].player.or_else(|| self.holdings.iter().position(holds))
    }
}
