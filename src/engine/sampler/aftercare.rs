//! Sending a block's survivors to recovery, and deciding whether it is rolled or solved.

use super::across;
use super::block::{Block, Purpose};
use crate::engine::Plan;
use crate::engine::bytes::{Bytes, Interned};
use crate::engine::plan::Recovery;
use crate::engine::recovery::{self, Arrivals, Chain, Hospital};
use crate::engine::tally::Tally;
use crate::engine::watcher::Watcher;
use crate::lanes::{self, Across, LANES};
use crate::rules::{Rules, mark};

impl<R: Rules, W: Watcher> Block<'_, R, W> {
    pub(super) fn care_rolls(&self, recovery: &Recovery<R>) -> Across<i32> {
        self.share(&recovery.care.shared, Purpose::Shared.of(Purpose::Recovery.of(self.seed)))
    }

    #[inline(always)]
    fn settled(&self, seat: usize, lane: usize) -> R::Mind {
        let mut mind = self.columns[seat].minds.get(lane);
        self.plan.rules.settle(&mut mind);
        mind
    }

    /// Rolls the recovery of all who need it. `each` gets the seat, the lane and the period.
    pub(super) fn roll_recovery(&mut self, recovery: &Recovery<R>, mut each: impl FnMut(usize, usize, Option<u32>)) {
        let shared = self.care_rolls(recovery);
        for seat in 0..self.columns.len() {
            let stream = self.stream_of(seat, Purpose::Recovery.of(self.seed));
            for lane in lanes::each(across::marked(&self.marks[seat], mark::NEEDS_RECOVERY)) {
                let mind = self.settled(seat, lane);
                let told = (&mut self.watcher, seat);
                each(
                    seat,
                    lane,
                    recovery::roll(&self.plan.rules, recovery, shared[lane], mind, stream.word(lane), told),
                );
            }
        }
    }

    /// Sends all who need it to the hospital.
    pub(super) fn send(&self, recovery: &Recovery<R>, batch: usize, hospital: &mut dyn Hospital<R>, tally: &mut Tally) {
        let (shared, key) = (&self.care_rolls(recovery), Purpose::Recovery.of(self.seed));
        for (seat, (column, marks)) in self.columns.iter().zip(&self.marks).enumerate() {
            let (batch, entry) = (batch as u16, self.plan.seats[seat].entry as u16);
            let (lanes, stream) = (across::marked(marks, mark::NEEDS_RECOVERY), self.stream_of(seat, key));
            if lanes != 0 {
                hospital.admit(Arrivals { batch, entry, lanes, minds: &column.minds, shared, stream }, tally);
            }
        }
    }
}

/// Whether solving recovery is quicker than rolling it, judged by the run's first campaigns. The
/// costs are fixed guesses in nanoseconds, not timings, so every thread and shard decides alike.
pub fn solving_pays<R: Rules>(plan: &Plan<R>, recovery: &Recovery<R>, seed: u64, campaigns: u64) -> bool {
    const PATIENTS: usize = 1000;
    /// More would still be quicker than rolling, but would take over 100 MB on each thread.
    const MOST_CASES: f64 = 40_000.0;
    const ROLL: f64 = 4.0;
    const CASE: f64 = 250.0;
    const CASE_PERIOD: f64 = 2.5;
    /// A whole run meets more cases than its start does, and each thread solves its own.
    const GROWTH: f64 = 5.0;

    let most_tried = (campaigns / 50).min(4096);
    let (mut block, mut cases) = (Block::new(plan, seed, ()), Interned::default());
    let (mut tried, mut patients, mut rolled, mut longest) = (0, 0, 0, 0);
    while tried + LANES as u64 <= most_tried && patients < PATIENTS {
        block.start(tried..campaigns);
        plan.scenes.iter().for_each(|scene| _ = block.play(scene));
        let (shared, mut places) = (block.care_rolls(recovery), Vec::new());
        block.roll_recovery(recovery, |seat, lane, period| {
            places.push((seat, lane));
            patients += 1;
            rolled += u64::from(period.unwrap_or(recovery.periods.min(100)));
            longest = longest.max(period.unwrap_or(0));
        });
        let case =
            |(seat, lane)| (Bytes(plan.rules.as_patient(&recovery.care, block.settled(seat, lane))), shared[lane]);
        cases.extend(places.into_iter().map(case));
        tried += LANES as u64;
    }
    let saved = ROLL * rolled as f64 * campaigns as f64 / tried.max(1) as f64;
    let affordable = saved / GROWTH / (CASE + CASE_PERIOD * f64::from(recovery.periods.min(4 * longest)));
    // These few campaigns meet each patient under one shared roll, and a whole run under them all.
    let most = affordable.min(MOST_CASES / recovery.care.shared.outcomes().len() as f64);
    most >= cases.len().max(1) as f64 && Chain::grow(&plan.rules, &recovery.care, cases, most as usize).is_some()
}
