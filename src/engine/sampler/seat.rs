//! One seat across the lanes, and the loops that apply a rule to it. Nearly all of a run is spent
//! here. The rules and the step come in as arguments of their own, because only then does the
//! compiler know that nothing in a loop changes them.

use super::lanes::{self, Across, LANES, Lanes, for_each_processor};
use super::watcher::Watcher;
use crate::dice::{Event, Sampled};
use crate::engine::plan::Entry;
use crate::rules::mark::{self, Marks};
use crate::rules::{Character, Cue, Memory, Reads, Rules};

pub struct Column<R: Rules> {
    pub minds: Across<R::Mind>,
    pub bodies: Across<R::Body>,
    pub guard: Across<i16>,
    /// Where she has joined the party, where she is in play, and where time may change her.
    pub present: Lanes,
    pub in_play: Lanes,
    pub restless: Lanes,
    /// Where the scene picked her, where any of its steps has reached her, and where this one does.
    pub scope: Lanes,
    pub entered: Lanes,
    pub reach: Lanes,
}

impl<R: Rules> Column<R> {
    pub fn new() -> Self {
        let (minds, bodies) = ([R::Mind::default(); LANES], [R::Body::default(); LANES]);
        Self { minds, bodies, guard: [0; LANES], present: 0, in_play: 0, restless: 0, scope: 0, entered: 0, reach: 0 }
    }
}

pub struct Seat<'b, R: Rules, W> {
    pub number: usize,
    pub column: &'b mut Column<R>,
    pub marks: &'b mut Across<Marks>,
    pub cells: &'b mut [u16],
    pub watcher: &'b mut W,
}

/// What each lane brings to one repeat of a step.
#[derive(Clone, Copy)]
pub struct Rolls<'a> {
    pub words: &'a Across<u64>,
    pub shared: &'a Across<i32>,
    pub healer: Lanes,
}

impl<R: Rules, W: Watcher> Seat<'_, R, W> {
    /// Applies `rule` to her in each of `lanes`, and keeps what is cached of her true.
    #[inline(always)]
    pub fn visit(
        self,
        rules: &R,
        entry: &Entry<R>,
        lanes: Lanes,
        slots: &[Option<usize>],
        mut rule: impl FnMut(usize, &mut Character<R>, &mut W),
    ) {
        let Self { number, column, marks: all_marks, cells, watcher } = self;
        for lane in lanes::each(lanes) {
            // A copy can live in registers. In place, a wide read would stall on two narrow writes.
            let (mut mind, before) = (column.minds[lane], all_marks[lane]);
            let (memory, body) = (Memory { cells, slots, first: lane, stride: LANES }, &mut column.bodies[lane]);
            let mut her = Character {
                sheet: &entry.sheet,
                mindless: entry.mindless,
                mind: &mut mind,
                body,
                marks: before,
                memory,
            };
            rule(lane, &mut her, watcher);
            all_marks[lane] = rules.marks(&her);
            (column.guard[lane], column.minds[lane]) = (rules.guard(&mind) as i16, mind);
            remark(watcher, number, before, all_marks[lane]);
        }
        column.in_play = lanes::marked(all_marks, mark::IN_PLAY);
        column.restless |= lanes;
    }
}

for_each_processor! {
    pub fn create<R: Rules, W: Watcher>(
        rules: &R,
        entry: &Entry<R>,
        reads: Reads,
        words: &Across<u64>,
        lanes: Lanes,
        seat: Seat<'_, R, W>,
    ) {
        seat.visit(rules, entry, lanes, &[], #[inline(always)] |lane, her, _| {
            her.marks = 0;
            (*her.mind, *her.body) = rules.create(her.sheet, reads, &mut Sampled::cut(words[lane]));
        });
    }

    /// She meets a step wherever it reaches her.
    pub fn meet<R: Rules, W: Watcher>(
        rules: &R,
        step: &R::Step,
        entry: &Entry<R>,
        rolls: Rolls<'_>,
        slots: &[Option<usize>],
        seat: Seat<'_, R, W>,
    ) {
        let reach = seat.column.reach;
        // Each arm is compiled by itself, and the first knows what sort of step it has.
        match rules.screen(step) {
            Some(bonus) if !W::LISTENS && slots.iter().all(Option::is_none) => {
                let failing = lanes::screen(rolls.words, &seat.column.guard, rolls.shared, bonus);
                resolve(rules, step, entry, rolls, &[], reach & failing, seat);
            }
            _ => resolve(rules, step, entry, rolls, slots, reach, seat),
        }
    }
}

#[inline(always)]
fn resolve<R: Rules, W: Watcher>(
    rules: &R,
    step: &R::Step,
    entry: &Entry<R>,
    Rolls { words, shared, healer }: Rolls,
    slots: &[Option<usize>],
    lanes: Lanes,
    seat: Seat<R, W>,
) {
    let number = seat.number;
    seat.visit(
        rules,
        entry,
        lanes,
        slots,
        #[inline(always)]
        |lane, her, watcher| {
            let cue = Cue { shared: shared[lane], healer: lanes::has(healer, lane) };
            rules.resolve(step, cue, her, &mut watcher.watch(Sampled::cut(words[lane]), number, words[lane]));
        },
    );
}

/// Says so when she becomes a lost one, or comes back.
#[inline(always)]
pub fn remark<W: Watcher>(watcher: &mut W, seat: usize, before: Marks, after: Marks) {
    if W::LISTENS && before != 0 && (before ^ after) & mark::IN_PLAY != 0 && after & mark::DEAD == 0 {
        let lost = after & mark::IN_PLAY == 0;
        watcher.tell(seat, || {
            if lost { Event::new("lost", "is now a lost one") } else { Event::new("found", "is no longer a lost one") }
        });
    }
}
