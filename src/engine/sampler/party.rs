//! Steps that need one campaign's whole party at once: fights, and reinforcements.

use super::block::{Block, Purpose};
use super::lanes::{self, LANES, Lanes, has};
use super::seat::remark;
use super::watcher::Watcher;
use crate::dice::{Event, Roll, Sampled, StreamKey};
use crate::engine::plan::{Meeting, Who};
use crate::rules::{Rules, mark};

impl<R: Rules, W: Watcher> Block<'_, R, W> {
    pub(super) fn together(&mut self, meeting: &Meeting<R>, key: StreamKey) {
        let (plan, slot) = (self.plan, meeting.slots.first().copied().flatten());
        let lanes = self.columns.iter().fold(0, |lanes, column| lanes | column.reach);
        for lane in lanes::each(lanes) {
            // Filled in place, and with no branch on who is alive, since that is a coin flip.
            let mut alive = 0;
            for (seat, (column, marks)) in self.columns.iter().zip(&self.marks).enumerate() {
                let (member, entry) = (&mut self.party[alive], plan.entry_at(seat));
                (member.seat, member.sheet, member.mindless) = (seat, &entry.sheet, entry.mindless);
                member.mind = column.minds.get::<R>(lane);
                member.body = column.bodies[lane];
                member.marks = marks[lane];
                member.memory = [slot.map_or(0, |slot| self.cells[seat * plan.cells + slot][lane])];
                (member.reached, member.entered) = (has(column.reach, lane), has(column.entered, lane));
                alive += usize::from(marks[lane] & (mark::SURVIVOR | mark::LOST) != 0);
            }
            let word = key.word(self.first + lane as u64);
            let ending = plan.rules.together(
                &meeting.step,
                &mut self.party[..alive],
                &mut self.arena,
                &mut self.watcher.watch(Sampled::stream(word), 0, !word),
            );
            let (count, seen) = &mut self.endings[ending as usize];
            (*count, *seen) = (*count + 1, *seen | 1 << lane);
            for member in &self.party[..alive] {
                let column = &mut self.columns[member.seat];
                column.keep(&plan.rules, lane, &member.mind);
                column.bodies[lane] = member.body;
                column.watch(&plan.rules, lane, &member.mind);
                column.in_play = column.in_play & !(1 << lane) | Lanes::from(member.in_play()) << lane;
                remark(
                    &mut self.watcher,
                    member.seat,
                    std::mem::replace(&mut self.marks[member.seat][lane], member.marks),
                    member.marks,
                );
                if let Some(slot) = slot {
                    self.cells[member.seat * plan.cells + slot][lane] = member.memory[0];
                }
            }
        }
    }

    /// Reserves join in the order that they are listed, each going to the player with the fewest
    /// in play.
    pub(super) fn reinforce(&mut self, count: &Roll, who: &Who, key: StreamKey, lanes: Lanes) {
        let mut wanted = self.share(count, Purpose::HowMany.of(key));
        let mut left = vec![[0; LANES]; self.holdings.len()];
        for (left, holdings) in left.iter_mut().zip(&self.holdings) {
            holdings.iter().for_each(|&(seat, held)| lanes::count_up(left, held & self.columns[seat].in_play));
        }
        for (seat, _) in self.plan.seats.iter().enumerate().filter(|(_, seat)| who.includes(seat.entry)) {
            let joins = lanes::each(lanes & !self.columns[seat].present)
                .fold(0, |joins, lane| joins | Lanes::from(wanted[lane] > 0) << lane);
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
