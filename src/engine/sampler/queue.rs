//! Those who may fail a screened save, gathered from all the seats of an entry and then taken
//! through the rule together, as vector code.

use super::across;
use super::seat::Column;
use crate::dice::Hasty;
use crate::lanes::{self, Across, And, LANES, Lanes, Planes, WIDTH, Words, for_each_processor};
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
    cells: [u32; ROOM],
    /// Each seat that is in line, and which of its lanes.
    seats: Vec<(usize, Lanes)>,
    len: usize,
    any_gave_up: bool,
}

/// One seat, and its memory of the step's source if it has a slot.
pub struct Sitter<'b, R: Rules> {
    pub column: &'b mut Column<R>,
    pub marks: &'b mut Across<Marks>,
    pub cells: Option<&'b mut Across<u16>>,
}

impl<R: Rules> Queue<R> {
    pub fn new() -> Box<Self> {
        let (minds, words, seats) = (Planes::EMPTY, Words::EMPTY, Vec::new());
        Box::new(Self {
            minds,
            marks: [0; _],
            words,
            figures: [0; _],
            cells: [0; _],
            seats,
            len: 0,
            any_gave_up: false,
        })
    }

    pub fn has_room(&self) -> bool {
        self.len + LANES <= ROOM
    }

    /// Takes her from wherever the step reaches her.
    #[inline(always)]
    pub fn gather(&mut self, seat: usize, her: Sitter<R>, words: &Words, shared: &Across<i32>) {
        let lanes = std::mem::take(&mut her.column.reach);
        let state = And((&her.column.minds, &mut self.minds), (&*her.marks, &mut self.marks));
        lanes::pack(lanes, self.len, And(state, And((words, &mut self.words), (shared, &mut self.figures))));
        if let Some(cells) = her.cells {
            lanes::pack(lanes, self.len, (&cells.map(u32::from), &mut self.cells));
        }
        self.seats.push((seat, lanes));
        self.len += lanes.count_ones() as usize;
    }

    /// The last seat in line, if there is any.
    pub fn last(&self) -> Option<usize> {
        self.seats.last().map(|last| last.0)
    }

    /// Puts the last seat back. Where the dice gave up she is as she was, and the step still reaches her.
    #[inline(always)]
    pub fn scatter(&mut self, her: Sitter<R>) {
        let lanes = self.seats.pop().map_or(0, |last| last.1);
        self.len -= lanes.count_ones() as usize;
        let state = And((&self.minds, &mut her.column.minds), (&self.marks, her.marks));
        lanes::spread(lanes, self.len, And(state, (&self.figures, &mut her.column.guard)));
        if self.any_gave_up {
            her.column.reach = lanes & across::equal(&her.column.guard, GAVE_UP);
        }
        if let Some(cells) = her.cells {
            let mut wide = cells.map(u32::from);
            lanes::spread(lanes, self.len, (&self.cells, &mut wide));
            *cells = wide.map(|cell| cell as u16);
        }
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
}

for_each_processor! {
    pub fn resolve<R: Rules>(rules: &R, step: &R::Step, sheet: &R::Sheet, remembers: bool, queue: &mut Queue<R>) {
        // It always is screened, but saying so here leaves other sorts of step out of the loop.
        if rules.screen(step).is_none() {
            return;
        }
        // Rounded again only to show the compiler whole vectors, which need no slow tail.
        let end = queue.pad().next_multiple_of(WIDTH).min(ROOM);
        for index in 0..end {
            let (mut mind, mut body) = (queue.minds.get(index), R::Body::default());
            let (marks, mut cell) = (queue.marks[index], [queue.cells[index] as u16 * u16::from(remembers)]);
            let memory = Memory { cells: &mut cell, slots: &[Some(0)], first: 0, stride: 1 };
            let mut her = Character { sheet, mindless: false, mind: &mut mind, body: &mut body, marks, memory };
            let mut dice = Hasty::<false>::cut(queue.words.get(index));
            rules.resolve(step, Cue { shared: queue.figures[index], healer: false }, &mut her, &mut dice);
            let marks = rules.marks(&her);
            queue.figures[index] = std::hint::select_unpredictable(dice.gave_up(), GAVE_UP, rules.guard(&mind));
            if !dice.gave_up() {
                queue.minds.set(index, &mind);
                (queue.marks[index], queue.cells[index]) = (marks, cell[0].into());
            }
        }
        queue.any_gave_up = queue.figures[..end].iter().fold(0, |highest, &figure| figure.max(highest)) == GAVE_UP;
    }
}
