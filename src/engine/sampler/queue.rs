//! Those who may fail a screened save, gathered from all the seats of an entry and then taken
//! through the rule together, as vector code.

use std::hint::select_unpredictable as select;

use super::seat::Column;
use crate::dice::Hasty;
use crate::lanes::{self, Across, LANES, Lanes, Planes, WIDTH, Words, for_each_processor};
use crate::rules::mark::Marks;
use crate::rules::{Character, Cue, Memory, Rules};

const ROOM: usize = 8 * LANES;
/// In place of a guard.
const GAVE_UP: i32 = i32::MAX;

#[repr(C)]
pub struct Queue<R: Rules> {
    minds: Planes<R::Mind, ROOM>,
    marks: [Marks; ROOM],
    words: Words<ROOM>,
    /// The shared roll going in, and her guard coming out.
    figures: [i32; ROOM],
    /// What she remembers of the step's source, if it has a slot.
    cells: [u16; ROOM],
    /// Seat times `LANES`, plus lane.
    places: [u32; ROOM],
    len: usize,
}

impl<R: Rules> Queue<R> {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            minds: Planes::EMPTY,
            marks: [0; _],
            words: Planes::EMPTY,
            figures: [0; _],
            cells: [0; _],
            places: [0; _],
            len: 0,
        })
    }

    /// Takes the cells of those who are about to be gathered.
    pub fn remember(&mut self, cells: &Across<u16>, lanes: Lanes) {
        self.cells[self.len..].iter_mut().zip(lanes::each(lanes)).for_each(|(cell, lane)| *cell = cells[lane]);
    }

    /// Hands back each seat, lane and cell of those who are about to be scattered.
    pub fn memories(&self) -> impl Iterator<Item = (usize, usize, u16)> {
        let done = (0..self.len).filter(|&index| self.figures[index] != GAVE_UP);
        done.map(|index| (self.places[index] as usize / LANES, self.places[index] as usize % LANES, self.cells[index]))
    }

    /// Fills the last vector with copies of the first in line, whose sums cannot overflow as those of
    /// stale figures might. Returns its end.
    #[inline(never)]
    fn pad(&mut self) -> usize {
        let spare = self.len..self.len.next_multiple_of(WIDTH);
        self.minds.repeat_first(spare.clone());
        let (figure, cell) = (self.figures[0], self.cells[0]);
        self.figures[spare.clone()].fill(figure);
        self.cells[spare.clone()].fill(cell);
        spare.end
    }

    pub fn has_room(&self) -> bool {
        self.len + LANES <= ROOM
    }
}

for_each_processor! {
    pub fn gather<R: Rules>(
        queue: &mut Queue<R>,
        seat: usize,
        column: &Column<R>,
        marks: &Across<Marks>,
        words: &Words,
        shared: &Across<i32>,
        lanes: Lanes,
    ) {
        for (index, lane) in (queue.len..).zip(lanes::each(lanes)) {
            let index = index % ROOM;
            queue.minds.copy(index, &column.minds, lane);
            queue.words.copy(index, words, lane);
            (queue.marks[index], queue.figures[index]) = (marks[lane], shared[lane]);
            queue.places[index] = (seat * LANES + lane) as u32;
        }
        queue.len += lanes.count_ones() as usize;
    }

    pub fn resolve<R: Rules>(rules: &R, step: &R::Step, sheet: &R::Sheet, remembers: bool, queue: &mut Queue<R>) {
        // It always is screened, but saying so here leaves other sorts of step out of the loop.
        if rules.screen(step).is_none() {
            return;
        }
        let end = queue.pad().next_multiple_of(WIDTH).min(ROOM);
        for index in 0..end {
            let (mut mind, mut body) = (queue.minds.get(index), R::Body::default());
            let (marks, mut cell) = (queue.marks[index], [queue.cells[index] * u16::from(remembers)]);
            let memory = Memory { cells: &mut cell, slots: &[Some(0)], first: 0, stride: 1 };
            let mut her = Character { sheet, mindless: false, mind: &mut mind, body: &mut body, marks, memory };
            let mut dice = Hasty::<false>::cut(queue.words.get(index));
            rules.resolve(step, Cue { shared: queue.figures[index], healer: false }, &mut her, &mut dice);
            queue.marks[index] = rules.marks(&her);
            queue.figures[index] = select(dice.gave_up(), GAVE_UP, rules.guard(&mind));
            queue.minds.set(index, &mind);
            queue.cells[index] = cell[0];
        }
    }

    /// Puts everyone back, but for those given up on, who go into their seat's `reach` again.
    pub fn scatter<R: Rules>(queue: &mut Queue<R>, columns: &mut [Column<R>], marks: &mut [Across<Marks>]) {
        let marks = &mut marks[..columns.len()];
        for index in 0..std::mem::take(&mut queue.len).min(ROOM) {
            let (seat, lane) = (queue.places[index] as usize / LANES, queue.places[index] as usize % LANES);
            let column = &mut columns[seat];
            if queue.figures[index] == GAVE_UP {
                std::hint::cold_path();
                column.reach |= 1 << lane;
            } else {
                column.minds.copy(lane, &queue.minds, index);
                (column.guard[lane], marks[seat][lane]) = (queue.figures[index], queue.marks[index]);
            }
        }
    }
}
