//! The order of turns, sorted in every lane at once.

use std::hint::select_unpredictable as select;

use super::field::{Field, Post, Rank, Swings};
use super::volley::Swing;
use crate::lanes::{self, Across, LANES, Lanes, for_each_processor};

/// Whose turn it is. Turns sort by initiative and then by rank, so ties go to the party.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn(u32);

impl Turn {
    const NOBODY: Self = Self(u32::MAX);

    #[inline(always)]
    fn new(initiative: i32, rank: usize) -> Self {
        Self(((i32::from(i16::MAX) - initiative) as u32) << 16 | rank as u32)
    }

    #[inline(always)]
    pub fn rank(self) -> usize {
        usize::from(self.0 as u16)
    }
}

for_each_processor! {
    /// The turns of one rank in the lanes where she fights, and her swings with each of `weapons`.
    pub fn turns(
        fighters: &Rank,
        rank: usize,
        lanes: Lanes,
        rolls: &Across<i32>,
        weapons: &[Swing; 3],
        swings: &mut Swings,
    ) -> Across<Turn> {
        let (fights, mut turns) = (lanes::flags(lanes), [Turn::NOBODY; LANES]);
        for lane in 0..LANES {
            let her = fighters.get(lane);
            let turn = Turn::new(rolls[lane] + i32::from(her.initiative), rank);
            turns[lane] = select(fights[lane] != 0, turn, Turn::NOBODY);
            swings.set(lane, &Swing::by(her, weapons));
        }
        turns
    }

    /// Batcher's odd-even merge sort, whose comparisons are the same whatever the values.
    fn sort(order: &mut [Across<Turn>]) {
        for power in 0..order.len().next_power_of_two().ilog2() {
            for smaller in (0..power + 1).rev() {
                let (run, gap) = (1 << power, 1 << smaller);
                let first = gap & (run - 1);
                for low in first..order.len().saturating_sub(gap) {
                    if (low - first) & gap == 0 && low ^ (low + gap) < 2 * run {
                        let (before, after) = order.split_at_mut(low + gap);
                        compare(&mut before[low], &mut after[0]);
                    }
                }
            }
        }
    }

    /// Sorts the turns, and puts all who have one in line. `swings` are by rank.
    pub fn form_lines(field: &mut Field, swings: &[Swings]) {
        sort(&mut field.order);
        let (ranks, posts) = (&field.ranks[..], &mut field.posts[..]);
        let swings = &swings[..ranks.len()];
        field.swings = vec![Swings::EMPTY; field.order.len()];
        for (turn, (order, by_turn)) in field.order.iter().zip(&mut field.swings).enumerate() {
            let taken = lanes::such(|lane| order[lane] != Turn::NOBODY);
            if taken == 0 {
                break;
            }
            field.acting.push(taken);
            for lane in lanes::each(taken) {
                let rank = order[lane].rank();
                by_turn.set(lane, &swings[rank].get(lane));
                posts[usize::from(ranks[rank].get(lane).place)][lane] = Post { rank: rank as u16, turn: turn as u16 };
            }
        }
    }
}

#[inline(always)]
fn compare(early: &mut Across<Turn>, late: &mut Across<Turn>) {
    let (one, other) = (*early, *late);
    for lane in 0..LANES {
        early[lane].0 = one[lane].0.min(other[lane].0);
    }
    for lane in 0..LANES {
        late[lane].0 = one[lane].0.max(other[lane].0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::StreamKey;

    #[test]
    fn every_lane_is_sorted_whatever_the_number_of_turns() {
        for count in (0..70).chain([129, 1000]) {
            let turn = |row, lane| Turn(StreamKey::default().and(row).word(lane as u64) as u32 % 500);
            let mut order: Vec<Across<Turn>> =
                (0..count).map(|row| std::array::from_fn(|lane| turn(row, lane))).collect();
            sort(&mut order);
            for lane in 0..LANES {
                let mut expected: Vec<_> = (0..count).map(|row| turn(row, lane)).collect();
                expected.sort();
                assert!(order.iter().map(|row| row[lane]).eq(expected), "{count}");
            }
        }
    }
}
