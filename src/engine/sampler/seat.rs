//! One seat across the lanes, and the loops that apply a rule to it. Nearly all of a run is spent
//! here. The rules and the step come in as arguments of their own, because only then does the
//! compiler know that nothing in a loop changes them.

use super::lanes::{self, Across, LANES, Lanes, Words};
use super::watcher::Watcher;
use crate::dice::{Event, Hasty, Sampled};
use crate::engine::bytes::Bytes;
use crate::engine::plan::Entry;
use crate::engine::planes::{Planes, pack};
use crate::engine::processors::for_each_processor;
use crate::rules::mark::{self, Marks};
use crate::rules::{Character, Cue, Memory, Reads, Rules, Stirs};

/// The most words in a body.
const BODY_WORDS: usize = 7;

pub struct Column<R: Rules> {
    pub minds: Planes<LANES>,
    pub bodies: Across<R::Body>,
    pub guard: Across<i32>,
    /// Where she has joined the party, and where she is in play.
    pub present: Lanes,
    pub in_play: Lanes,
    /// Where a new day may change her, and where any time may.
    pub mending: Lanes,
    pub restless: Lanes,
    /// Where the scene picked her, where any of its steps has reached her, and where this one does.
    pub scope: Lanes,
    pub entered: Lanes,
    pub reach: Lanes,
}

impl<R: Rules> Column<R> {
    pub fn new() -> Self {
        let (minds, bodies) = (Planes::EMPTY, [R::Body::default(); LANES]);
        Self {
            minds,
            bodies,
            guard: [0; LANES],
            present: 0,
            in_play: 0,
            mending: 0,
            restless: 0,
            scope: 0,
            entered: 0,
            reach: 0,
        }
    }

    #[inline(always)]
    pub fn keep(&mut self, rules: &R, lane: usize, mind: &R::Mind) {
        self.minds.set::<R>(lane, mind);
        self.guard[lane] = rules.guard(mind);
    }

    /// Notes when time must next be told to her, after a rule that may have touched her body.
    #[inline(always)]
    pub fn watch(&mut self, rules: &R, lane: usize, mind: &R::Mind) {
        let Stirs { at_dawn, sooner } = rules.stirs(mind, &self.bodies[lane]);
        self.mending = self.mending & !(1 << lane) | Lanes::from(at_dawn) << lane;
        self.restless = self.restless & !(1 << lane) | Lanes::from(sooner) << lane;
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
    pub words: &'a Words<LANES>,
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
            let (mut mind, before) = (column.minds.get::<R>(lane), all_marks[lane]);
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
            column.keep(rules, lane, &mind);
            column.watch(rules, lane, &mind);
            remark(watcher, number, before, all_marks[lane]);
        }
        column.in_play = lanes::marked(all_marks, mark::IN_PLAY);
    }
}

for_each_processor! {
    /// Rolls her up in every lane at once, and returns those that must be done again one by one.
    pub fn create_all<R: Rules, const BODY: bool>(
        rules: &R,
        sheet: &R::Sheet,
        reads: Reads,
        words: &Words<LANES>,
        in_use: Lanes,
        column: &mut Column<R>,
        marks: &mut Across<Marks>,
    ) -> Lanes {
        let (mut gave_up, mut bodies) = ([0; LANES], [[0u32; LANES]; BODY_WORDS]);
        for lane in 0..LANES {
            let mut dice = Hasty::<BODY>::cut(words.get(lane));
            let (mut mind, mut body) = rules.create(sheet, reads, &mut dice);
            gave_up[lane] = Marks::from(dice.gave_up());
 if BODY { let packed: [u32; BODY_WORDS] = pack(&body); for word in 0..size_of::<R::Body>().div_ceil(4) { bodies[word][lane] = packed[word]; } }
            debug_assert!(BODY || dice.gave_up() || Bytes(body) == Bytes(R::Body::default()), "a body was rolled in haste");
            let her = Character { sheet, mindless: false, mind: &mut mind, body: &mut body, marks: 0, memory: Memory::default() };
            marks[lane] = rules.marks(&her);
            column.keep(rules, lane, &mind);
        }
        marks[in_use.count_ones() as usize..].fill(0);
        column.bodies = [R::Body::default(); LANES];
        for (lane, body) in column.bodies.iter_mut().enumerate().filter(|_| BODY) {
            for (bytes, plane) in bytemuck::bytes_of_mut(body).chunks_mut(4).zip(&bodies) {
                bytes.copy_from_slice(&plane[lane].to_ne_bytes()[..bytes.len()]);
            }
        }
        // Time has nothing to change in one who is new.
(column.mending, column.restless) = (0, 0);
        lanes::such(|lane| gave_up[lane] != 0)
    }

    pub fn create<R: Rules, W: Watcher>(
        rules: &R,
        entry: &Entry<R>,
        reads: Reads,
        words: &Words<LANES>,
        lanes: Lanes,
        seat: Seat<'_, R, W>,
    ) {
        seat.visit(rules, entry, lanes, &[], #[inline(always)] |lane, her, _| {
            her.marks = 0;
            (*her.mind, *her.body) = rules.create(her.sheet, reads, &mut Sampled::cut(words.get(lane)));
        });
    }

    /// She meets a step wherever it reaches her.
    pub fn meet<R: Rules, W: Watcher>(
        rules: &R,
        step: &R::Step,
        entry: &Entry<R>,
        rolls: Rolls<'_>,
        slots: &[Option<usize>], lanes: Lanes, seat: Seat<'_, R, W>,
    ) {
        let (Rolls { words, shared, healer }, number) = (rolls, seat.number);
        seat.visit(rules, entry, lanes, slots, #[inline(always)] |lane, her, watcher| {
            let cue = Cue { shared: shared[lane], healer: lanes::has(healer, lane) };
            rules.resolve(step, cue, her, &mut watcher.watch(Sampled::cut(words.get(lane)), number, words.get(lane)));
        });
    }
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
