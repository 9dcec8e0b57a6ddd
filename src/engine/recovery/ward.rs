//! Counts the patients of a sample by kind, and credits each kind with its odds of being whole.
//!
//! The odds are worked out in integers, backwards from the horizon, so those of a case depend on
//! that case alone. However a run is split among threads or machines, the sums are the same.

use super::register::{Kind, Register, SEATS, WaitingRoom};
use super::{Arrivals, Case, Chain, Hospital};
use crate::engine::bytes::{Bytes, Interned};
use crate::engine::plan::Recovery;
use crate::engine::tally::{CHECKPOINTS, Recovered, Tally, WHOLE, checkpoints};
use crate::lanes::{self, And, LANES, for_each_processor, unpack};
use crate::rules::Rules;

/// Past either of these the ward is emptied, which bounds its memory and its sums.
const MOST_KINDS: usize = 150_000;
const MOST_PATIENTS: u64 = 1 << 31;

pub struct Ward<'p, R: Rules> {
    rules: &'p R,
    recovery: &'p Recovery<R>,
    room: Box<WaitingRoom<R>>,
    kinds: Register,
    /// For each batch, how many it had of each kind. The last is being filled.
    batches: Vec<(usize, Vec<u32>)>,
    patients: u64,
}

/// What became of a case: its parts still ill at each checkpoint, and its periods until whole.
#[derive(Clone, Copy, Default)]
struct Outlook {
    ill: [u32; CHECKPOINTS],
    periods: u64,
}

impl<'p, R: Rules> Ward<'p, R> {
    pub fn new(rules: &'p R, recovery: &'p Recovery<R>) -> Self {
        Self {
            rules,
            recovery,
            room: Box::new(WaitingRoom::EMPTY),
            kinds: Register::new(),
            batches: Vec::new(),
            patients: 0,
        }
    }

    fn count(&mut self) {
        if let Some((_, counts)) = self.batches.last_mut() {
            self.patients += self.room.len as u64;
            self.kinds.count(self.rules, &self.recovery.care, &mut self.room, counts);
        }
    }
}

impl<R: Rules> Hospital<R> for Ward<'_, R> {
    fn admit(&mut self, Arrivals { batch, entry, lanes, minds, shared, .. }: Arrivals<R>, tally: &mut Tally) {
        let is_new = |batches: &[(usize, _)]| batches.last().is_none_or(|last| last.0 != usize::from(batch));
        if is_new(&self.batches) || self.room.entry != entry || self.room.len > SEATS - LANES {
            self.count();
            if self.kinds.len() > MOST_KINDS || self.patients > MOST_PATIENTS {
                self.discharge(tally);
            }
            if is_new(&self.batches) {
                self.batches.push((batch.into(), vec![0; self.kinds.len()]));
            }
        }
        let room = &mut *self.room;
        lanes::pack(lanes, room.len, And((minds, &mut room.minds), (shared, &mut room.shared)));
        (room.entry, room.len) = (entry, room.len + lanes.count_ones() as usize);
    }

    fn discharge(&mut self, tally: &mut Tally) {
        self.count();
        let mut cases = Interned::<Case<R>>::default();
        // Each kind's case and entry.
        let case = |kind: Kind| (cases.insert_full((Bytes(unpack(kind.mind)), kind.shared())).0 as u32, kind.entry());
        let kinds: Vec<(u32, u32)> = self.kinds.drain().map(case).collect();
        let chain =
            Chain::grow(self.rules, &self.recovery.care, cases, usize::MAX / 16).expect("there is no limit to pass");

        let mut totals = vec![0; kinds.len()];
        for (_, counts) in &self.batches {
            totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        }
        let mut by_entry = vec![Vec::new(); tally.curves.len()];
        kinds.iter().zip(totals).for_each(|(&(case, entry), total)| by_entry[entry as usize].push((case, total)));
        let outlooks = outlooks(&chain, self.recovery.periods, &by_entry, &mut tally.curves);

        let mut sifted = vec![(0, 0); kinds.len()];
        for (batch, counts) in self.batches.drain(..) {
            let mut sums = vec![(0u64, [0u64; CHECKPOINTS], 0u128); by_entry.len()];
            // Most kinds are missing from any one batch. They are sifted out with no branch to guess.
            let mut present = 0;
            for (kind, &count) in counts.iter().enumerate() {
                sifted[present] = (kind as u32, count);
                present += usize::from(count > 0);
            }
            for &(kind, count) in &sifted[..present] {
                let (case, entry) = kinds[kind as usize];
                let (outlook, (patients, ill, periods)) = (&outlooks[case as usize], &mut sums[entry as usize]);
                *patients += u64::from(count);
                *periods += u128::from(outlook.periods) * u128::from(count);
                ill.iter_mut().zip(outlook.ill).for_each(|(sum, ill)| *sum += u64::from(ill) * u64::from(count));
            }
            for (recovered, (patients, ill, periods)) in tally.batches[batch].recovered.iter_mut().zip(sums) {
                *recovered += Recovered { by: ill.map(|ill| (patients * WHOLE - ill).into()), periods };
            }
        }
        self.patients = 0;
    }
}

/// Follows every case to the horizon, adding each entry's (case, count) to its curve on the way.
fn outlooks<R: Rules>(
    chain: &Chain<R>,
    periods: u32,
    by_entry: &[Vec<(u32, u32)>],
    curves: &mut [Vec<u128>],
) -> Vec<Outlook> {
    const SCALE: f64 = (1u64 << 32) as f64;
    let (mut edges, mut stays) = (Vec::with_capacity(chain.edges.len()), vec![0; chain.cases.len()]);
    for (from, row) in chain.rows().enumerate() {
        // Rounding the running total keeps a hopeless case's odds at exactly 1.
        row.iter().fold((0.0, 0), |(odds, parts), edge| {
            let total = ((odds + edge.odds) * SCALE).round().min(SCALE) as u64;
            if edge.to as usize == from {
                stays[from] += total - parts;
            } else {
                edges.push((from as u32, edge.to, total - parts));
            }
            (odds + edge.odds, total)
        });
    }
    let mut ill = vec![WHOLE as u32; chain.cases.len()];
    let mut still_ill: Vec<u64> = by_entry.iter().map(|kinds| weigh(&ill, kinds)).collect();
    let (mut next, mut waited) = (vec![0u64; ill.len()], vec![0u64; ill.len()]);
    let mut outlooks = vec![Outlook::default(); ill.len()];
    let (mut period, mut moving) = (0, true);
    for (index, checkpoint) in checkpoints(periods).into_iter().enumerate() {
        while moving && period < checkpoint {
            period += 1;
            edges.iter().for_each(|&(from, to, parts)| next[from as usize] += parts * u64::from(ill[to as usize]));
            moving = advance(period, &stays, &mut next, &mut ill, &mut waited);
            for ((kinds, before), curve) in by_entry.iter().zip(&mut still_ill).zip(&mut *curves) {
                let cured = std::mem::replace(before, weigh(&ill, kinds)) - *before;
                if cured > 0 {
                    curve.resize(curve.len().max(period as usize), 0);
                    curve[period as usize - 1] += u128::from(cured);
                }
            }
        }
        outlooks.iter_mut().zip(&ill).for_each(|(outlook, &ill)| outlook.ill[index] = ill);
    }
    outlooks.iter_mut().zip(waited).for_each(|(outlook, periods)| outlook.periods = periods);
    outlooks
}

for_each_processor! {
    /// Takes each case one period on. `moved` holds what its edges to other cases bring, and is
    /// cleared. Returns whether any case has changed.
    fn advance(period: u32, stays: &[u64], moved: &mut [u64], ill: &mut [u32], waited: &mut [u64]) -> bool {
        let mut changed = 0;
        for (((stays, moved), ill), waited) in stays.iter().zip(moved).zip(ill).zip(waited) {
            let cured = *ill - ((std::mem::take(moved) + stays * u64::from(*ill)) >> 32) as u32;
            *ill -= cured;
            *waited += u64::from(cured) * u64::from(period);
            changed |= cured;
        }
        changed != 0
    }
}

/// The parts still ill of some (case, count).
fn weigh(ill: &[u32], kinds: &[(u32, u32)]) -> u64 {
    kinds.iter().map(|&(case, count)| u64::from(ill[case as usize]) * u64::from(count)).sum()
}
