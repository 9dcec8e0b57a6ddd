//! Dice that take every path: a rule is run once for each sequence of rolls that it can ask for.

use super::{Dice, Roll};

/// One roll on the current path.
struct Fork {
    /// Which outcome this path takes, and the first that means something else.
    taken: usize,
    next: usize,
    outcomes: usize,
    /// The probability of the path as far as here.
    weight: f64,
}

#[derive(Default)]
pub struct Enumerator {
    path: Vec<Fork>,
    depth: usize,
    /// The outcome at which the roll after the end of `path` resumes.
    resume: usize,
    /// How many paths have been run, ever.
    pub runs: u64,
}

impl Enumerator {
    /// Runs `rule` down every path, and hands `each` its result with the path's probability.
    #[inline(always)]
    pub fn explore<T>(&mut self, rule: impl FnMut(&mut Self) -> T, mut each: impl FnMut(T, f64)) {
        self.explore_while(rule, |result, weight| {
            each(result, weight);
            true
        });
    }

    /// The same, for as long as `each` says to go on. Returns whether it got to the end.
    #[inline(always)]
    pub fn explore_while<T>(
        &mut self,
        mut rule: impl FnMut(&mut Self) -> T,
        mut each: impl FnMut(T, f64) -> bool,
    ) -> bool {
        self.path.clear();
        self.resume = 0;
        loop {
            self.depth = 0;
            self.runs += 1;
            let result = rule(self);
            if !each(result, self.weight()) {
                return false;
            }
            self.resume = loop {
                match self.path.pop() {
                    Some(fork) if fork.next < fork.outcomes => break fork.next,
                    Some(_) => {}
                    None => return true,
                }
            };
        }
    }

    #[inline(always)]
    fn weight(&self) -> f64 {
        self.path.last().map_or(1.0, |fork| fork.weight)
    }

    /// Picks one of `outcomes`, standing for the run of its neighbours that are `alike`.
    #[inline(always)]
    fn choose(&mut self, outcomes: usize, odds: impl Fn(usize) -> f64, alike: impl Fn(usize, usize) -> bool) -> usize {
        self.depth += 1;
        if let Some(fork) = self.path.get(self.depth - 1) {
            return fork.taken;
        }
        let taken = std::mem::take(&mut self.resume);
        let next = (taken + 1..outcomes).find(|&other| !alike(taken, other)).unwrap_or(outcomes);
        let share = if next - taken == outcomes { 1.0 } else { (taken..next).map(odds).sum() };
        self.path.push(Fork { taken, next, outcomes, weight: self.weight() * share });
        taken
    }
}

impl Dice for Enumerator {
    type Aside = Self;

    #[inline(always)]
    fn roll(&mut self, sides: u32) -> i32 {
        self.roll_by(sides, |face| face)
    }

    #[inline(always)]
    fn draw(&mut self, roll: &Roll) -> i32 {
        self.draw_by(roll, |value| value)
    }

    fn chance(&mut self, share: f64) -> bool {
        share >= 1.0 || share > 0.0 && self.choose(2, |side| [share, 1.0 - share][side], |_, _| false) == 0
    }

    #[inline(always)]
    fn roll_by<K: PartialEq>(&mut self, sides: u32, meaning: impl Fn(i32) -> K) -> i32 {
        let face = |index: usize| index as i32 + 1;
        face(self.choose(sides as usize, |_| 1.0 / f64::from(sides), |a, b| meaning(face(a)) == meaning(face(b))))
    }

    #[inline(always)]
    fn draw_by<K: PartialEq>(&mut self, roll: &Roll, meaning: impl Fn(i32) -> K) -> i32 {
        let all = roll.outcomes();
        all[self.choose(all.len(), |index| all[index].1, |a, b| meaning(all[a].0) == meaning(all[b].0))].0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_every_path_once_and_lumps_faces_that_mean_the_same() {
        let mut paths = Vec::new();
        let rule = |dice: &mut Enumerator| if dice.roll_by(20, |face| face > 15) > 15 { dice.roll(2) } else { 0 };
        Enumerator::default().explore(rule, |result, weight| paths.push((result, (weight * 1000.0).round())));
        assert_eq!(paths, [(0, 750.0), (1, 125.0), (2, 125.0)]);
    }
}
