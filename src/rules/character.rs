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
