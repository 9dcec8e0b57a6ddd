//! Lending a block's whole party to a step that is taken together, such as a fight.

use super::block::{Block, Purpose};
use super::seat;
use crate::dice::{Dice, Event, Roll, Sampled, StreamKey};
use crate::engine::plan::Meeting;
use crate::engine::watcher::Watcher;
use crate::lanes::{self, Across, LANES, Lanes, Stream};
use crate::rules::{Act, Member, Party, Rules};

struct Company<'b, 'p, R: Rules, W> {
    block: &'b mut Block<'p, R, W>,
    meeting: &'b Meeting<R>,
    key: StreamKey,
}

impl<'p, R: Rules, W: Watcher> Block<'p, R, W> {
    pub(super) fn together(&mut self, meeting: &'p Meeting<R>, key: StreamKey) {
        let lanes = self.columns.iter().fold(0, |lanes, column| lanes | column.reach);
        if lanes == 0 {
            return;
        }
        let (rules, stream) = (&self.plan.rules, self.stream(Purpose::Together.of(key)));
        let party = &mut Company { block: self, meeting, key };
        let endings = rules.together(&meeting.step, party, lanes, stream);
        for ((count, seen), lanes) in self.endings.iter_mut().zip(endings) {
            (*count, *seen) = (*count + u64::from(lanes.count_ones()), *seen | lanes);
        }
    }
}

impl<'p, R: Rules, W: Watcher> Party<'p, R> for Company<'_, 'p, R, W> {
    const TOLD: bool = W::LISTENS;

    #[inline(always)]
    fn seats(&self) -> usize {
        self.block.columns.len()
    }

    #[inline(always)]
    fn member(&self, seat: usize) -> Member<'p, '_, R> {
        let column = &self.block.columns[seat];
        Member {
            sheet: &self.block.plan.entry_at(seat).sheet,
            minds: &column.minds,
            bodies: &column.bodies,
            in_play: column.in_play,
            reached: column.reach,
            entered: column.entered,
        }
    }

    #[inline(always)]
    fn dice(&mut self, seat: usize, word: u64) -> impl Dice {
        self.block.watcher.watch(Sampled::cut(word), seat, word)
    }

    #[inline(always)]
    fn draw(&mut self, roll: &Roll, stream: Stream, lanes: Lanes) -> Across<i32> {
        if !W::LISTENS {
            return stream.draw(roll);
        }
        let mut results = [roll.min(); LANES];
        lanes::each(lanes).for_each(|lane| results[lane] = self.dice(0, stream.word(lane)).draw(roll));
        results
    }

    #[inline(always)]
    fn tell(&mut self, seat: usize, event: impl FnOnce() -> Event) {
        self.block.watcher.tell(seat, event);
    }

    fn meet_alone(&mut self, lanes: Lanes) {
        let block = &mut *self.block;
        let reached: Vec<Lanes> = block.columns.iter().map(|column| column.reach).collect();
        for (seat, column) in block.columns.iter_mut().enumerate() {
            column.reach &= lanes * Lanes::from(!block.plan.entry_at(seat).mindless);
        }
        block.alone(self.meeting, self.key);
        block.columns.iter_mut().zip(reached).for_each(|(column, reached)| column.reach = reached);
    }

    fn act(&mut self, seat: usize, lane: usize, stream: Stream, rule: impl Act<R>) {
        seat::act(&self.block.plan.rules, rule, stream, &[], 1 << lane, self.block.seat(seat));
    }

    fn act_across(&mut self, seat: usize, lanes: Lanes, stream: Stream, rule: impl Act<R>) {
        let alive = self.block.alive(seat);
        // Most lanes are in use here, so haste costs little even where it is not vector code.
        self.block.hasty = true;
        self.block.act::<false>(seat, lanes & alive, stream, rule);
    }
}
