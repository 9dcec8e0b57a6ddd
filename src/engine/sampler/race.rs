//! Picks the quicker of two ways to do the same work, by trying both.
//!
//! Whether the compiler turned a rule into vector code depends on the processor, the rule and the
//! build, and where it did not, haste is the slower way. Both give the same results to the bit.

use std::time::{Duration, Instant};

/// Of both ways together. Each is judged by its best, so a lap that is interrupted does not count.
const LAPS: u32 = 12;

pub struct Race {
    lap: u32,
    best: [Duration; 2],
}

impl Race {
    pub fn new() -> Self {
        Self { lap: 0, best: [Duration::MAX; 2] }
    }

    /// `work` is told whether to use haste.
    #[inline]
    pub fn run(&mut self, work: impl FnOnce(bool)) {
        let started = (self.lap < LAPS).then(Instant::now);
        let hasty = if started.is_some() { self.lap % 2 == 1 } else { self.best[1] < self.best[0] };
        work(hasty);
        if let Some(started) = started {
            self.best[usize::from(hasty)] = self.best[usize::from(hasty)].min(started.elapsed());
            self.lap += 1;
        }
    }
}
