//! One character, as the engine lends her to a rule.

use super::Rules;
use super::mark::{self, Marks};
use crate::dice::{Dice, Event};

pub struct Character<'a, R: Rules> {
    pub sheet: &'a R::Sheet,
    pub mindless: bool,
    pub mind: &'a mut R::Mind,
    pub body: &'a mut R::Body,
    pub marks: Marks,
    pub memory: Memory<'a>,
}

impl<R: Rules> Character<'_, R> {
    #[inline(always)]
    pub fn die(&mut self, cause: Marks, dice: &mut impl Dice) {
        self.marks |= mark::DEAD | cause;
        dice.tell(|| Event::new("death", "dies"));
    }

    #[inline(always)]
    pub fn is_dead(&self) -> bool {
        self.marks & mark::DEAD != 0
    }
}

/// What she remembers of a step's sources, in the order that the step asked for them. A source
/// that cannot come up again has no slot, and always reads 0.
#[derive(Default)]
pub struct Memory<'a> {
    pub cells: &'a mut [u16],
    pub slots: &'a [Option<usize>],
    /// Where her first cell is, and how far apart they lie.
    pub first: usize,
    pub stride: usize,
}

impl Memory<'_> {
    #[inline(always)]
    fn cell(&self, index: usize) -> Option<usize> {
        Some(self.first + (*self.slots.get(index)?)? * self.stride)
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> u16 {
        self.cell(index).map_or(0, |cell| self.cells[cell])
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, value: u16) {
        if let Some(cell) = self.cell(index) {
            self.cells[cell] = value;
        }
    }
}

/// A living character in a step that the party takes together.
pub struct Member<'a, R: Rules> {
    pub seat: usize,
    pub sheet: &'a R::Sheet,
    pub mindless: bool,
    pub mind: R::Mind,
    pub body: R::Body,
    pub marks: Marks,
    /// Such a step remembers one source at most.
    pub memory: [u16; 1],
    /// Whether the step picked her, and whether any step of this room has.
    pub reached: bool,
    pub entered: bool,
}

impl<'a, R: Rules> Member<'a, R> {
    pub fn new(seat: usize, sheet: &'a R::Sheet) -> Self {
        let (mind, body) = Default::default();
        Self { seat, sheet, mindless: false, mind, body, marks: 0, memory: [0], reached: true, entered: true }
    }

    #[inline(always)]
    pub fn character(&mut self) -> Character<'_, R> {
        let Self { sheet, mindless, marks, .. } = *self;
        let memory = Memory { cells: &mut self.memory, slots: &[Some(0)], first: 0, stride: 1 };
        Character { sheet, mindless, mind: &mut self.mind, body: &mut self.body, marks, memory }
    }

    /// Applies a rule to her, and brings her marks up to date.
    #[inline(always)]
    pub fn act<T>(&mut self, rules: &R, rule: impl FnOnce(&mut Character<R>) -> T) -> T {
        let mut her = self.character();
        let result = rule(&mut her);
        self.marks = rules.marks(&her);
        result
    }

    #[inline(always)]
    pub fn in_play(&self) -> bool {
        self.marks & mark::IN_PLAY != 0
    }
}
