//! The characters of 64 campaigns, and how a rule is applied to some of them.

use super::lanes::{self, Across, LANES, Lanes};
use super::watcher::Watcher;
use crate::dice::{Dice, Event, Roll, Sampled, StreamKey};
use crate::engine::Plan;
use crate::rules::mark::{self, Marks};
use crate::rules::{Character, Member, Memory, Rules};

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
}

impl Purpose {
    pub fn of(self, key: StreamKey) -> StreamKey {
        key.and(self as u64)
    }
}

/// One seat, across the lanes.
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
    pub clock: Across<u64>,
    /// Where each fork has been taken, and where the last survivor has made her save.
    pub forks: Vec<Lanes>,
    pub left_alone: Lanes,
    /// For each player, the seats that are his and where.
    pub holdings: Vec<Vec<(usize, Lanes)>>,
    /// The scene's fights by how they ended: how many, and where any has in this block.
    pub endings: [(u64, Lanes); 4],
    pub party: Vec<Member<'p, R>>,
    pub arena: R::Arena,
}

impl<'p, R: Rules, W: Watcher> Block<'p, R, W> {
    pub fn new(plan: &'p Plan<R>, seed: u64, watcher: W) -> Self {
        let column = |_| Column {
            minds: [R::Mind::default(); LANES],
            bodies: [R::Body::default(); LANES],
            guard: [0; LANES],
            present: 0,
            in_play: 0,
            restless: 0,
            scope: 0,
            entered: 0,
            reach: 0,
        };
        let seats = plan.seats.len();
        Self {
            plan,
            watcher,
            seed: StreamKey::default().and(seed),
            first: 0,
            lanes: 0,
            columns: (0..seats).map(column).collect(),
            marks: vec![[0; LANES]; seats],
            before: vec![[0; LANES]; seats],
            cells: vec![[0; LANES]; seats * plan.cells],
            clock: [0; LANES],
            forks: vec![0; plan.forks],
            left_alone: 0,
            holdings: vec![Vec::new(); plan.players],
            endings: Default::default(),
            party: Vec::new(),
            arena: R::Arena::default(),
        }
    }

    /// Rolls up fresh parties for up to 64 of `campaigns`, from its first.
    pub fn start(&mut self, campaigns: std::ops::Range<u64>) {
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
        let (rules, reads) = (&self.plan.rules, self.plan.reads);
        let words = self.words(Purpose::Creation.of(self.seed), seat);
        self.columns[seat].present |= lanes;
        self.visit(
            seat,
            lanes,
            &[],
            #[inline(always)]
            |lane, her, _| (*her.mind, *her.body) = rules.create(her.sheet, reads, &mut Sampled::cut(words[lane])),
        );
    }

    #[inline(always)]
    pub fn words(&self, key: StreamKey, seat: usize) -> Across<u64> {
        let mut words = [0; LANES];
        lanes::words(key.with(self.plan.seats[seat].key), self.first, &mut words);
        words
    }

    /// A roll that is made once for each campaign's whole party.
    pub fn share(&self, roll: &Roll, key: StreamKey) -> Across<i32> {
        match roll.constant() {
            Some(value) => [value; LANES],
            None => std::array::from_fn(|lane| Sampled::cut(key.word(self.first + lane as u64)).draw(roll)),
        }
    }

    /// Those of `lanes` in which something with this chance happens.
    pub fn happens(&self, chance: f64, key: StreamKey, lanes: Lanes) -> Lanes {
        if chance >= 1.0 {
            return lanes;
        }
        let key = Purpose::Chance.of(key);
        lanes::each(lanes).fold(0, |happens, lane| {
            happens | Lanes::from(Sampled::cut(key.word(self.first + lane as u64)).chance(chance)) << lane
        })
    }

    pub fn alive(&self, seat: usize) -> Lanes {
        lanes::marked(&self.marks[seat], mark::SURVIVOR | mark::LOST)
    }

    /// Applies `rule` to a seat's character in each of `lanes`, and keeps what is cached of her true.
    #[inline(always)]
    pub fn visit(
        &mut self,
        seat: usize,
        lanes: Lanes,
        slots: &[Option<usize>],
        mut rule: impl FnMut(usize, &mut Character<R>, &mut W),
    ) {
        let (rules, entry, column) = (&self.plan.rules, self.plan.entry_at(seat), &mut self.columns[seat]);
        let (all_marks, cells) =
            (&mut self.marks[seat], self.cells[seat * self.plan.cells..][..self.plan.cells].as_flattened_mut());
        let mut in_play = column.in_play & !lanes;
        for lane in lanes::each(lanes) {
            let before = all_marks[lane];
            let memory = Memory { cells, slots, first: lane, stride: LANES };
            let (mind, body) = (&mut column.minds[lane], &mut column.bodies[lane]);
            let mut her =
                Character { sheet: &entry.sheet, mindless: entry.mindless, mind, body, marks: before, memory };
            rule(lane, &mut her, &mut self.watcher);
            let marks = rules.marks(&her);
            column.guard[lane] = rules.guard(her.mind) as i16;
            all_marks[lane] = marks;
            in_play |= Lanes::from(marks & mark::IN_PLAY != 0) << lane;
            remark(&mut self.watcher, seat, before, marks);
        }
        column.in_play = in_play;
        column.restless |= lanes;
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
