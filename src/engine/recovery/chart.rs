//! One patient's recovery, rolled period by period.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::dice::{Dice, Enumerator, Sampled, StreamKey};
use crate::engine::bytes::Bytes;
use crate::engine::downtime;
use crate::engine::plan::Recovery;
use crate::engine::watcher::Watcher;
use crate::rules::Rules;

/// The periods before it is first asked whether any roll could still help her.
const PATIENCE: u32 = 16;

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Chart {
    /// The periods that she has had, and after how many she is next reviewed.
    pub periods: u32,
    due: u32,
    /// A hash of her case at the last review.
    last_seen: u32,
}

impl Chart {
    /// `None` if the horizon comes before the first period ends.
    pub fn open<R: Rules>(recovery: &Recovery<R>) -> Option<Self> {
        (recovery.periods > 0).then(|| Self { due: PATIENCE.min(recovery.periods), ..Self::default() })
    }

    /// Passes over her idle periods and begins the next. Returns its word, from the stream that is hers.
    #[inline(always)]
    pub fn turn_page<R: Rules>(&mut self, rules: &R, recovery: &Recovery<R>, hers: u64, mind: &mut R::Mind) -> u64 {
        self.periods += rules.idle(&recovery.care, self.due - self.periods - 1, mind) + 1;
        StreamKey::of(hers).word(self.periods.into())
    }

    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.periods == self.due
    }

    /// Asked of one who is still ill, after each period: whether she is at the horizon, or past all help.
    #[inline(always)]
    pub fn gives_up<R: Rules>(&mut self, rules: &R, recovery: &Recovery<R>, shared: i32, mind: R::Mind) -> bool {
        if !self.is_due() {
            return false;
        }
        let patient = rules.as_patient(&recovery.care, mind);
        let hash = FxBuildHasher.hash_one(Bytes(patient)) as u32;
        let is_unchanged = std::mem::replace(&mut self.last_seen, hash) == hash;
        self.due = (2 * self.due).min(recovery.periods);
        self.periods == recovery.periods || is_unchanged && is_hopeless(rules, recovery, shared, patient)
    }
}

/// The period at whose end she is whole, if that is within the horizon. `hers` begins her dice.
pub fn roll<R: Rules>(
    rules: &R,
    recovery: &Recovery<R>,
    shared: i32,
    mut mind: R::Mind,
    hers: u64,
    (watcher, seat): (&mut impl Watcher, usize),
) -> Option<u32> {
    let mut chart = Chart::open(recovery)?;
    loop {
        let word = chart.turn_page(rules, recovery, hers, &mut mind);
        let dice = &mut watcher.watch(Sampled::cut(word), seat, word);
        dice.tell(|| downtime::when(u64::from(chart.periods) * u64::from(recovery.care.period)));
        rules.convalesce(&recovery.care, shared, &mut mind, dice);
        if !rules.needs_recovery(&mind) {
            return Some(chart.periods);
        }
        if chart.gives_up(rules, recovery, shared, mind) {
            return None;
        }
    }
}

#[inline(never)]
fn is_hopeless<R: Rules>(rules: &R, recovery: &Recovery<R>, shared: i32, patient: R::Mind) -> bool {
    let unchanged = |dice: &mut Enumerator| {
        let mut mind = patient;
        rules.convalesce(&recovery.care, shared, &mut mind, dice);
        rules.needs_recovery(&mind) && Bytes(rules.as_patient(&recovery.care, mind)) == Bytes(patient)
    };
    Enumerator::default().explore_while(unchanged, |unchanged, _| unchanged)
}
