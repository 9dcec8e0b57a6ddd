//! One patient's recovery, rolled period by period.

use crate::dice::{Dice, Enumerator};
use crate::engine::bytes::Bytes;
use crate::engine::downtime;
use crate::engine::plan::Recovery;
use crate::rules::Rules;

/// How often to ask whether any roll could still help her.
pub const PATIENCE: u32 = 16;

/// The period at whose end she is whole, if that is within the horizon.
#[inline(always)]
pub fn roll<R: Rules>(
    rules: &R,
    recovery: &Recovery<R>,
    shared: i32,
    mut mind: R::Mind,
    dice: &mut impl Dice,
) -> Option<u32> {
    let mut earlier = mind;
    for period in 1..=recovery.periods {
        dice.tell(|| downtime::when(u64::from(period) * u64::from(recovery.care.period)));
        rules.convalesce(&recovery.care, shared, &mut mind, dice);
        if !rules.needs_recovery(&mind) {
            return Some(period);
        }
        if period % PATIENCE == 0 {
            let now = rules.as_patient(&recovery.care, mind);
            if Bytes(now) == Bytes(earlier) && is_hopeless(rules, recovery, shared, now) {
                return None;
            }
            earlier = now;
        }
    }
    None
}

#[inline(never)]
pub fn is_hopeless<R: Rules>(rules: &R, recovery: &Recovery<R>, shared: i32, patient: R::Mind) -> bool {
    let unchanged = |dice: &mut Enumerator| {
        let mut mind = patient;
        rules.convalesce(&recovery.care, shared, &mut mind, dice);
        rules.needs_recovery(&mind) && Bytes(rules.as_patient(&recovery.care, mind)) == Bytes(patient)
    };
    Enumerator::default().explore_while(unchanged, |unchanged, _| unchanged)
}
