//! Rolls the recovery of a few hundred patients at a time, one period for all and then the next.
//! Each has dice of her own, so it does not matter who lies beside her.

use super::chart::Chart;
use super::{Arrivals, Hospital};
use crate::dice::{Hasty, Sampled};
use crate::engine::plan::Recovery;
use crate::engine::race::Race;
use crate::engine::tally::{Tally, WHOLE, checkpoints};
use crate::lanes::{self, And, LANES, Planes, WIDTH, Words, for_each_processor};
use crate::rules::Rules;

const BEDS: usize = 8 * LANES;

// What a period in haste has come to.
const STILL_ILL: u32 = 0;
const TO_BE_SEEN: u32 = 1;
const GAVE_UP: u32 = 2;

struct Beds<R: Rules> {
    minds: Planes<R::Mind, BEDS>,
    charts: Planes<Chart, BEDS, 3>,
    /// Her batch and her entry.
    whose: [[u16; 2]; BEDS],
    words: Words<BEDS>,
    shared: [i32; BEDS],
    news: [u32; BEDS],
    taken: usize,
}

pub struct Infirmary<'p, R: Rules> {
    rules: &'p R,
    recovery: &'p Recovery<R>,
    beds: Box<Beds<R>>,
    race: Race,
}

impl<'p, R: Rules> Infirmary<'p, R> {
    pub fn new(rules: &'p R, recovery: &'p Recovery<R>, race: Race) -> Self {
        let (minds, charts, words) = (Planes::EMPTY, Planes::EMPTY, Words::EMPTY);
        let beds = Box::new(Beds { minds, charts, words, whose: [[0; 2]; _], shared: [0; _], news: [0; _], taken: 0 });
        Self { rules, recovery, beds, race }
    }

    fn pass_period(&mut self, tally: &mut Tally) {
        let (hasty, started) = self.race.start();
        if hasty {
            hasten(self.rules, self.recovery, &mut self.beds);
        } else {
            self.beds.news.fill(GAVE_UP);
        }
        // From the last, who may move into a bed that is left.
        for first in (0..self.beds.taken).step_by(LANES).rev() {
            let (news, taken) = (&self.beds.news.as_chunks::<LANES>().0[first / LANES], self.beds.taken - first);
            let flagged = lanes::such(|lane| news[lane] != STILL_ILL) & u64::MAX >> LANES.saturating_sub(taken);
            for bed in lanes::each(flagged.reverse_bits()).map(|lane| first + LANES - 1 - lane) {
                if self.see(bed % BEDS, tally) {
                    self.beds.vacate(bed % BEDS);
                }
            }
        }
        self.race.stop(started);
        self.race.end_lap();
    }

    /// Returns whether she leaves: whole, or past all hope.
    #[inline(always)]
    fn see(&mut self, bed: usize, tally: &mut Tally) -> bool {
        let (rules, recovery, beds) = (self.rules, self.recovery, &mut *self.beds);
        let (mut mind, mut chart, shared) = (beds.minds.get(bed), beds.charts.get(bed), beds.shared[bed]);
        if beds.news[bed] == GAVE_UP {
            let word = chart.turn_page(rules, recovery, beds.words.get(bed), &mut mind);
            rules.convalesce(&recovery.care, shared, &mut mind, &mut Sampled::cut(word));
            beds.minds.set(bed, &mind);
        }
        if !rules.needs_recovery(&mind) {
            credit(beds.whose[bed], chart.periods, recovery.periods, tally);
            return true;
        }
        let leaves = chart.gives_up(rules, recovery, shared, mind);
        beds.charts.set(bed, &chart);
        leaves
    }
}

impl<R: Rules> Hospital<R> for Infirmary<'_, R> {
    fn admit(&mut self, arrivals: Arrivals<R>, tally: &mut Tally) {
        let Some(chart) = Chart::open(self.recovery) else { return };
        while self.beds.taken > BEDS - LANES {
            self.pass_period(tally);
        }
        let (Arrivals { batch, entry, lanes, minds, shared, stream }, beds) = (arrivals, &mut *self.beds);
        let dice = And((&stream.words(), &mut beds.words), (shared, &mut beds.shared));
        lanes::pack(lanes, beds.taken, And((minds, &mut beds.minds), dice));
        for bed in beds.taken..beds.taken + lanes.count_ones() as usize {
            let mut mind = beds.minds.get(bed);
            self.rules.settle(&mut mind);
            beds.minds.set(bed, &mind);
            beds.charts.set(bed, &chart);
            beds.whose[bed] = [batch, entry];
        }
        beds.taken += lanes.count_ones() as usize;
    }

    fn discharge(&mut self, tally: &mut Tally) {
        while self.beds.taken > 0 {
            self.pass_period(tally);
        }
    }
}

impl<R: Rules> Beds<R> {
    #[inline(always)]
    fn vacate(&mut self, bed: usize) {
        self.taken -= 1;
        self.copy(self.taken % BEDS, bed);
    }

    #[inline(always)]
    fn copy(&mut self, from: usize, to: usize) {
        self.minds.copy(from, to);
        self.charts.copy(from, to);
        self.words.copy(from, to);
        (self.whose[to], self.shared[to]) = (self.whose[from], self.shared[from]);
    }
}

for_each_processor! {
    fn hasten<R: Rules>(rules: &R, recovery: &Recovery<R>, beds: &mut Beds<R>) {
        // Whole vectors have no slow tail. The spare beds get a patient whose sums cannot overflow.
        let end = beds.taken.next_multiple_of(WIDTH).min(BEDS);
        for bed in beds.taken..end {
            beds.copy(0, bed);
        }
        for bed in 0..end {
            let (mut mind, mut chart) = (beds.minds.get(bed), beds.charts.get(bed));
            let mut dice = Hasty::<false>::cut(chart.turn_page(rules, recovery, beds.words.get(bed), &mut mind));
            rules.convalesce(&recovery.care, beds.shared[bed], &mut mind, &mut dice);
            let is_seen = !rules.needs_recovery(&mind) | chart.is_due();
            beds.news[bed] = if dice.gave_up() { GAVE_UP } else { TO_BE_SEEN * u32::from(is_seen) };
            if !dice.gave_up() {
                beds.minds.set(bed, &mind);
                beds.charts.set(bed, &chart);
            }
        }
    }
}

/// Counts one who was whole after `period` of `periods`.
#[inline(always)]
fn credit([batch, entry]: [u16; 2], period: u32, periods: u32, tally: &mut Tally) {
    let entry = usize::from(entry);
    let (sums, curve) = (&mut tally.batches[usize::from(batch)].recovered[entry], &mut tally.curves[entry]);
    for (sum, checkpoint) in sums.by.iter_mut().zip(checkpoints(periods)) {
        *sum += u128::from(WHOLE * u64::from(period <= checkpoint));
    }
    sums.periods += u128::from(WHOLE * u64::from(period));
    curve.resize(curve.len().max(period as usize), 0);
    curve[period as usize - 1] += u128::from(WHOLE);
}
