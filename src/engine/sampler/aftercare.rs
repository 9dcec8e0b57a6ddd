//! Sending a block's survivors to recovery, and deciding whether it is rolled or solved.

use super::across;
use super::block::{Block, Purpose};
use super::watcher::Watcher;
use crate::dice::Sampled;
use crate::engine::Plan;
use crate::engine::bytes::{Bytes, Interned};
use crate::engine::plan::Recovery;
use crate::engine::recovery::{self, Chain, Ward};
use crate::lanes::{self, Across, LANES, Lanes, Planes, for_each_processor};
use crate::rules::{Care, Rules, mark};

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
            let words = self.stream_of(seat, Purpose::Recovery.of(self.seed)).words();
            for lane in lanes::each(across::marked(&self.marks[seat], mark::NEEDS_RECOVERY)) {
                let mind = self.settled(seat, lane);
                let dice = &mut self.watcher.watch(Sampled::stream(words.get(lane)), seat, !words.get(lane));
                each(seat, lane, recovery::roll(&self.plan.rules, recovery, shared[lane], mind, dice));
            }
        }
    }

    /// Hands `each` the patients of one seat after another: their entry, their lanes and their cases.
    #[inline(always)]
    fn patients(&self, recovery: &Recovery<R>, mut each: impl FnMut(usize, Lanes, &Planes<R::Mind>, &Across<i32>)) {
        let (shared, mut patients) = (self.care_rolls(recovery), Planes::EMPTY);
        for ((column, marks), seat) in self.columns.iter().zip(&self.marks).zip(&self.plan.seats) {
            as_patients(&self.plan.rules, &recovery.care, &column.minds, &mut patients);
            each(seat.entry, across::marked(marks, mark::NEEDS_RECOVERY), &patients, &shared);
        }
    }

    pub(super) fn admit(&self, recovery: &Recovery<R>, batch: usize, ward: &mut Ward<R>) {
        self.patients(recovery, |entry, lanes, minds, shared| {
            ward.admit(batch, entry, lanes::each(lanes), |lane| (minds.packed(lane), shared[lane]));
        });
    }
}

for_each_processor! {
    fn as_patients<R: Rules>(rules: &R, care: &Care<R::Treatment>, minds: &Planes<R::Mind>, patients: &mut Planes<R::Mind>) {
        for lane in 0..LANES {
            let mut mind = minds.get(lane);
            rules.settle(&mut mind);
            patients.set(lane, &rules.as_patient(care, mind));
        }
    }
}

/// Whether solving recovery is quicker than rolling it, judged by the run's first campaigns. The
/// costs are fixed guesses in nanoseconds, not timings, so every thread and shard decides alike.
pub fn solving_pays<R: Rules>(plan: &Plan<R>, recovery: &Recovery<R>, seed: u64, campaigns: u64) -> bool {
    const PATIENTS: usize = 1000;
    /// More would still be quicker than rolling, but would take over 100 MB on each thread.
    const MOST_CASES: f64 = 40_000.0;
    const ROLL: f64 = 8.0;
    const ADMIT: f64 = 12.0;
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
        block.patients(recovery, |_, lanes, minds, shared| {
            cases.extend(lanes::each(lanes).map(|lane| (Bytes(minds.get(lane)), shared[lane])))
        });
        block.roll_recovery(recovery, |_, _, period| {
            patients += 1;
            rolled += u64::from(period.unwrap_or(recovery.periods.min(100)));
            longest = longest.max(period.unwrap_or(0));
        });
        tried += LANES as u64;
    }
    let saved = (ROLL * rolled as f64 - ADMIT * patients as f64) * campaigns as f64 / tried.max(1) as f64;
    let affordable = saved / GROWTH / (CASE + CASE_PERIOD * f64::from(recovery.periods.min(4 * longest)));
    // These few campaigns meet each patient under one shared roll, and a whole run under them all.
    let most = affordable.min(MOST_CASES / recovery.care.shared.outcomes().len() as f64);
    most >= cases.len().max(1) as f64 && Chain::grow(&plan.rules, &recovery.care, cases, most as usize).is_some()
}
