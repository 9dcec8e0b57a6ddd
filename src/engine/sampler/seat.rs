//! One seat across the lanes, and the loops that apply a rule to it. The rules and the rule come
//! in as arguments of their own, because only then does the compiler know that nothing in a loop
//! changes them.

use super::across;
use crate::dice::{Event, Hasty, Sampled};
use crate::engine::plan::Entry;
use crate::engine::watcher::Watcher;
use crate::lanes::{self, Across, LANES, Lanes, Planes, Stream, for_each_processor};
use crate::rules::mark::{self, Marks};
use crate::rules::{Act, Character, Memory, Rules, Stirs};

pub struct Column<R: Rules> {
    pub minds: Planes<R::Mind>,
    pub bodies: Planes<R::Body>,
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
    pub const EMPTY: Self = Self {
        minds: Planes::EMPTY,
        bodies: Planes::EMPTY,
        guard: [0; LANES],
        present: 0,
        in_play: 0,
        mending: 0,
        restless: 0,
        scope: 0,
        entered: 0,
        reach: 0,
    };

    /// Returns when time must next be told to her.
    #[inline(always)]
    fn keep(&mut self, rules: &R, lane: usize, mind: &R::Mind, body: &R::Body) -> Stirs {
        self.minds.set(lane, mind);
        self.bodies.set(lane, body);
        self.guard[lane] = rules.guard(mind);
        rules.stirs(mind, body)
    }

    /// Brings the sets of lanes up to date, after a rule was applied in `lanes`.
    #[inline(always)]
    fn note(&mut self, lanes: Lanes, mending: Lanes, restless: Lanes, marks: &Across<Marks>) {
        self.mending = self.mending & !lanes | mending;
        self.restless = self.restless & !lanes | restless;
        self.in_play = across::marked(marks, mark::IN_PLAY);
    }
}

pub struct Seat<'b, R: Rules, W> {
    pub number: usize,
    pub entry: &'b Entry<R>,
    pub column: &'b mut Column<R>,
    pub marks: &'b mut Across<Marks>,
    pub cells: &'b mut [u16],
    pub watcher: &'b mut W,
}

impl<R: Rules, W: Watcher> Seat<'_, R, W> {
    /// Applies `rule` to her in each of `lanes`, and keeps what is cached of her true.
    #[inline(always)]
    pub fn visit(
        self,
        rules: &R,
        lanes: Lanes,
        slots: &[Option<usize>],
        mut rule: impl FnMut(usize, &mut Character<R>, &mut W),
    ) {
        let Self { number, entry, column, marks, cells, watcher } = self;
        let (mut mending, mut restless) = (0, 0);
        for lane in lanes::each(lanes) {
            let (mut mind, mut body, before) = (column.minds.get(lane), column.bodies.get(lane), marks[lane]);
            let memory = Memory { cells, slots, first: lane, stride: LANES };
            let mut her = Character { marks: before, memory, ..entry.character(&mut mind, &mut body) };
            rule(lane, &mut her, watcher);
            marks[lane] = rules.marks(&her);
            let Stirs { at_dawn, sooner } = column.keep(rules, lane, &mind, &body);
            (mending, restless) = (mending | Lanes::from(at_dawn) << lane, restless | Lanes::from(sooner) << lane);
            remark(watcher, number, before, marks[lane]);
        }
        column.note(lanes, mending, restless, marks);
    }
}

for_each_processor! {
    /// Applies a rule to her in one lane after another.
    pub fn act<R: Rules, W: Watcher, A: Act<R>>(
        rules: &R,
        rule: A,
        stream: Stream,
        slots: &[Option<usize>],
        lanes: Lanes,
        seat: Seat<'_, R, W>,
    ) {
        let number = seat.number;
        seat.visit(rules, lanes, slots, #[inline(always)] |lane, her, watcher| {
            let word = stream.word(lane);
            rule.on(rules, lane, her, &mut watcher.watch(Sampled::cut(word), number, word));
        });
    }

    /// Applies it in every lane at once, and returns those that must be done again one by one.
    pub fn hasten<R: Rules, A: Act<R>, const BODY: bool>(
        rules: &R,
        rule: A,
        entry: &Entry<R>,
        stream: Stream,
        lanes: Lanes,
        column: &mut Column<R>,
        marks: &mut Across<Marks>,
    ) -> Lanes {
        const DONE: u32 = 1;
        const MENDING: u32 = 2;
        const RESTLESS: u32 = 4;
        if !rule.suits_haste(rules) {
            return lanes;
        }
        let (wanted, mut news) = (lanes::flags(lanes), [0; LANES]);
        for lane in 0..LANES {
            let (mut mind, mut body) = (column.minds.get(lane), column.bodies.get(lane));
            let mut her = Character { marks: marks[lane], ..entry.character(&mut mind, &mut body) };
            let mut dice = Hasty::<BODY>::cut(stream.word(lane));
            rule.on(rules, lane, &mut her, &mut dice);
            if (wanted[lane] != 0) & !dice.gave_up() {
                marks[lane] = rules.marks(&her);
                let Stirs { at_dawn, sooner } = column.keep(rules, lane, &mind, &body);
                news[lane] = DONE | (MENDING * u32::from(at_dawn)) | (RESTLESS * u32::from(sooner));
            }
        }
        let done = lanes::such(|lane| news[lane] & DONE != 0);
        let mending = lanes::such(|lane| news[lane] & MENDING != 0);
        column.note(done, mending, lanes::such(|lane| news[lane] & RESTLESS != 0), marks);
        lanes & !done
    }
}

/// Says so when she becomes a lost one, or comes back.
#[inline(always)]
fn remark<W: Watcher>(watcher: &mut W, seat: usize, before: Marks, after: Marks) {
    if W::LISTENS && before != 0 && (before ^ after) & mark::IN_PLAY != 0 && after & mark::DEAD == 0 {
        let lost = after & mark::IN_PLAY == 0;
        watcher.tell(seat, || {
            if lost { Event::new("lost", "is now a lost one") } else { Event::new("found", "is no longer a lost one") }
        });
    }
}
