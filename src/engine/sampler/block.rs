//! The characters of 64 campaigns, and how a rule is applied to some of them.

use super::across;
use super::queue::Queue;
use super::seat::{self, Column, Seat};
use crate::dice::{Dice, Roll, Sampled, StreamKey};
use crate::engine::Plan;
use crate::engine::race::Race;
use crate::engine::watcher::Watcher;
use crate::lanes::{self, Across, LANES, Lanes, Stream};
use crate::rules::mark::{self, Marks};
use crate::rules::{Act, Character, Reads, Rules};
use crate::time::Minutes;

/// What a stream is for, within the key of its step or scene.
#[derive(Clone, Copy)]
pub enum Purpose {
    Creation,
    Chance,
    Shared,
    HowMany,
    Who,
    Rule,
    LastSurvivor,
    Recovery,
    Together,
}

impl Purpose {
    pub fn of(self, key: StreamKey) -> StreamKey {
        key.and(self as u64)
    }
}

/// What may be quicker in haste, each whether or not the others are.
#[derive(Clone, Copy)]
pub enum Work {
    RollingUp,
    Saves,
    Hazards,
    Time,
}

pub struct Block<'p, R: Rules, W> {
    pub plan: &'p Plan<R>,
    pub watcher: W,
    pub seed: StreamKey,
    /// The campaign in lane 0, and the lanes in use.
    pub first: u64,
    pub lanes: Lanes,
    pub columns: Vec<Column<R>>,
    /// By seat. They are 0 for one who is not present. `before` is from the start of the scene.
    pub marks: Vec<Across<Marks>>,
    pub before: Vec<Across<Marks>>,
    /// By seat, then by cell.
    pub cells: Vec<Across<u16>>,
    /// Minutes into the day.
    pub clock: Across<Minutes>,
    /// Where each fork has been taken, and where the last survivor has made her save.
    pub forks: Vec<Lanes>,
    pub left_alone: Lanes,
    /// For each player, the seats that are his and where.
    pub holdings: Vec<Vec<(usize, Lanes)>>,
    /// The scene's fights by how they ended: how many, and where any has in this block.
    pub endings: [(u64, Lanes); 4],
    /// Whether to run rules as vector code, with `Hasty` dice.
    pub hasty: bool,
    /// By `Work`.
    pub races: [Race; 4],
    pub queue: Box<Queue<R>>,
}

impl<'p, R: Rules, W: Watcher> Block<'p, R, W> {
    pub fn new(plan: &'p Plan<R>, seed: u64, watcher: W) -> Self {
        let seats = plan.seats.len();
        Self {
            plan,
            watcher,
            seed: StreamKey::default().and(seed),
            first: 0,
            lanes: 0,
            columns: (0..seats).map(|_| Column::EMPTY).collect(),
            marks: vec![[0; LANES]; seats],
            before: vec![[0; LANES]; seats],
            cells: vec![[0; LANES]; seats * plan.cells],
            clock: [0; LANES],
            forks: vec![0; plan.forks],
            left_alone: 0,
            holdings: vec![Vec::new(); plan.players],
            endings: Default::default(),
            hasty: false,
            races: [Race::OPEN; _],
            queue: Queue::new(),
        }
    }

    #[inline(always)]
    pub fn race(&mut self, work: Work, run: impl FnOnce(&mut Self)) {
        let started;
        (self.hasty, started) = self.races[work as usize].start();
        run(self);
        self.races[work as usize].stop(started);
    }

    /// Rolls up fresh parties for up to 64 of `campaigns`, from its first.
    pub fn start(&mut self, campaigns: std::ops::Range<u64>) {
        self.races.iter_mut().for_each(Race::end_lap);
        self.first = campaigns.start;
        self.lanes = Lanes::MAX >> (LANES as u64).saturating_sub(campaigns.end - campaigns.start);
        (self.clock, self.left_alone, self.endings) = ([0; LANES], 0, Default::default());
        self.forks.fill(0);
        self.cells.fill([0; LANES]);
        self.marks.fill([0; LANES]);
        self.holdings.iter_mut().for_each(Vec::clear);
        for (seat, place) in self.plan.seats.iter().enumerate() {
            (self.columns[seat].present, self.columns[seat].in_play) = (0, 0);
            if !self.plan.entries[place.entry].reserve {
                self.join(seat, self.lanes);
            }
            if let Some(player) = place.player {
                self.holdings[player].push((seat, self.lanes));
            }
        }
    }

    /// Rolls up a character, who is in the party from now on.
    pub fn join(&mut self, seat: usize, lanes: Lanes) {
        let (reads, stream) = (self.plan.reads, self.stream_of(seat, Purpose::Creation.of(self.seed)));
        self.race(Work::RollingUp, |block| match reads.any(Reads::HARM.and(Reads::WOUNDS)) {
            true => block.act::<true>(seat, lanes, stream, RollUp(reads)),
            false => block.act::<false>(seat, lanes, stream, RollUp(reads)),
        });
        // Time has nothing to change in one who is new.
        let column = &mut self.columns[seat];
        (column.mending, column.restless) = (column.mending & !lanes, column.restless & !lanes);
        column.present |= lanes;
    }

    /// Applies a rule that has no memory: in haste if there are enough lanes for that to pay.
    #[inline(always)]
    pub fn act<const BODY: bool>(&mut self, seat: usize, mut lanes: Lanes, stream: Stream, rule: impl Act<R>) {
        const ENOUGH: u32 = 6;
        let (rules, entry) = (&self.plan.rules, self.plan.entry_at(seat));
        if !W::LISTENS && self.hasty && lanes.count_ones() >= ENOUGH {
            let (column, marks) = (&mut self.columns[seat], &mut self.marks[seat]);
            lanes = seat::hasten::<R, _, BODY>(rules, rule, entry, stream, lanes, column, marks);
        }
        if lanes != 0 {
            seat::act(rules, rule, stream, &[], lanes, self.seat(seat));
        }
    }

    #[inline(always)]
    pub fn stream(&self, key: StreamKey) -> Stream {
        Stream { key, first: self.first }
    }

    #[inline(always)]
    pub fn stream_of(&self, seat: usize, key: StreamKey) -> Stream {
        self.stream(key.beside(self.plan.seats[seat].key))
    }

    /// A roll that is made once for each campaign's whole party.
    pub fn share(&self, roll: &Roll, key: StreamKey) -> Across<i32> {
        self.stream(key).draw(roll)
    }

    /// Those of `lanes` in which something with this chance happens.
    pub fn happens(&self, chance: f64, key: StreamKey, lanes: Lanes) -> Lanes {
        if chance >= 1.0 {
            return lanes;
        }
        let stream = self.stream(Purpose::Chance.of(key));
        lanes::among(lanes, |lane| Sampled::cut(stream.word(lane)).chance(chance))
    }

    pub fn alive(&self, seat: usize) -> Lanes {
        across::marked(&self.marks[seat], mark::SURVIVOR | mark::LOST)
    }

    /// A seat's characters, to apply a rule to.
    #[inline(always)]
    pub fn seat(&mut self, seat: usize) -> Seat<'_, R, W> {
        let cells = self.cells[seat * self.plan.cells..][..self.plan.cells].as_flattened_mut();
        Seat {
            number: seat,
            entry: self.plan.entry_at(seat),
            column: &mut self.columns[seat],
            marks: &mut self.marks[seat],
            cells,
            watcher: &mut self.watcher,
        }
    }
}

#[derive(Clone, Copy)]
struct RollUp(Reads);

impl<R: Rules> Act<R> for RollUp {
    #[inline(always)]
    fn on(self, rules: &R, _: usize, her: &mut Character<R>, dice: &mut impl Dice) {
        her.marks = 0;
        (*her.mind, *her.body) = rules.create(her.sheet, self.0, dice);
    }
}
