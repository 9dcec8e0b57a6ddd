//! Dice that a test has chosen. A rule that rolls more or fewer than the script fails the test.

use std::collections::VecDeque;

use super::{Dice, Event, Roll};

pub struct Scripted {
    rolls: VecDeque<i32>,
    /// Whether the script covers asides too.
    details: bool,
    pub told: String,
}

impl Scripted {
    pub fn new(rolls: &[i32], details: bool) -> Self {
        Self { rolls: rolls.iter().copied().collect(), details, told: String::new() }
    }

    #[track_caller]
    pub fn finish(self) -> String {
        assert!(self.rolls.is_empty(), "never rolled: {:?}\n{}", self.rolls, self.told);
        self.told
    }

    fn next(&mut self, lowest: i32, highest: i32) -> i32 {
        if lowest == highest {
            return lowest;
        }
        let roll =
            self.rolls.pop_front().unwrap_or_else(|| panic!("no roll left for {lowest}..{highest}\n{}", self.told));
        assert!((lowest..=highest).contains(&roll), "{roll} is not in {lowest}..{highest}\n{}", self.told);
        roll
    }
}

impl Dice for &mut Scripted {
    type Aside = Self;

    fn roll(&mut self, sides: u32) -> i32 {
        self.next(1, sides as i32)
    }

    fn draw(&mut self, roll: &Roll) -> i32 {
        self.next(roll.min(), roll.max())
    }

    /// Scripted as a d100.
    fn chance(&mut self, share: f64) -> bool {
        share >= 1.0 || share > 0.0 && f64::from(self.next(1, 100)) <= share * 100.0
    }

    fn tell(&mut self, event: impl FnOnce() -> Event) {
        self.told += &(event().text + "\n");
    }

    fn aside(&mut self, details: impl FnOnce(&mut Self)) {
        if self.details {
            details(self);
        }
    }
}
