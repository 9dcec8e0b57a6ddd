//! Who stands where. Each seat has a rank, and after them so has each foe that there may be.

use std::ops::Range;

use super::Fight;
use super::fighter::Fighter;
use super::initiative::Turn;
use super::volley::Swing;
use crate::lanes::{self, Across, LANES, Lanes, Planes, for_each_processor};

pub type Swings = Planes<Swing, LANES, 1>;
pub type Rank = Planes<Fighter, LANES, { size_of::<Fighter>() / 4 }>;

for_each_processor! {
    pub fn reeling(rank: &Rank) -> Lanes {
        lanes::such(|lane| rank.get(lane).is_reeling())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Party,
    Foes,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Party, Self::Foes];
}

/// One who is standing.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub struct Post {
    pub rank: u16,
    pub turn: u16,
}

/// The standing of one side. Their places run from `front`, with those in reach first.
pub struct Line {
    pub standing: Across<u16>,
    pub front: usize,
    pub reach: u16,
    /// No more than the AC of any of them.
    pub lowest_ac: Across<i32>,
}

impl Line {
    /// The lanes in which anyone is standing.
    pub fn held(&self) -> Lanes {
        lanes::such(|lane| self.standing[lane] > 0)
    }

    #[inline(always)]
    pub fn places(&self, lane: usize) -> Range<usize> {
        self.front..self.front + usize::from(self.standing[lane])
    }

    #[inline(always)]
    pub fn within_reach(&self, lane: usize) -> u32 {
        self.standing[lane].min(self.reach).into()
    }
}

pub struct Field {
    pub seats: usize,
    pub ranks: Vec<Rank>,
    pub lines: [Line; 2],
    /// By place.
    pub posts: Vec<Across<Post>>,
    /// Whose each turn of a round is, and where she is standing and in reach to take it.
    pub order: Vec<Across<Turn>>,
    pub acting: Vec<Lanes>,
    pub swings: Vec<Swings>,
    /// Where both sides stand.
    pub fighting: Lanes,
}

impl Field {
    pub fn new(seats: usize, fight: &Fight) -> Self {
        let foes = fight.groups.iter().map(|group| group.most()).sum::<usize>();
        let line = |front, reach: usize| Line {
            standing: [0; LANES],
            front,
            reach: reach.min(seats + foes) as u16,
            lowest_ac: [i32::MAX; LANES],
        };
        Self {
            seats,
            ranks: (0..seats + foes).map(|_| Rank::EMPTY).collect(),
            lines: [line(0, fight.reach), line(seats, fight.foe_reach)],
            posts: vec![[Post::default(); LANES]; seats + foes],
            order: Vec::with_capacity(seats + foes),
            acting: Vec::with_capacity(seats + foes),
            swings: Vec::new(),
            fighting: 0,
        }
    }

    #[inline(always)]
    pub fn line(&self, side: Side) -> &Line {
        &self.lines[side as usize]
    }

    #[inline(always)]
    pub fn rank_at(&self, place: usize, lane: usize) -> usize {
        self.posts[place][lane].rank.into()
    }

    /// The last in line steps into her place.
    #[inline(always)]
    pub fn leave(&mut self, side: Side, place: usize, lane: usize) {
        let line = &mut self.lines[side as usize];
        line.standing[lane] -= 1;
        let last = self.posts[line.places(lane).end][lane];
        let gone = std::mem::replace(&mut self.posts[place][lane], last);
        if line.standing[lane] >= line.reach {
            self.acting[usize::from(last.turn)] |= Lanes::from(place < line.front + usize::from(line.reach)) << lane;
        }
        self.acting[usize::from(gone.turn)] &= !(1 << lane);
        self.fighting &= !(Lanes::from(line.standing[lane] == 0) << lane);
    }

    /// All of a side who are `such` leave, and the rest close up. Returns whether any left.
    pub fn rout(&mut self, side: Side, lane: usize, such: impl Fn(usize, Fighter) -> bool) -> bool {
        let (line, mut kept) = (&mut self.lines[side as usize], 0);
        for place in line.places(lane) {
            let post = self.posts[place][lane];
            let stays = !such(post.rank.into(), self.ranks[usize::from(post.rank)].get(lane));
            let acting = &mut self.acting[usize::from(post.turn)];
            *acting = *acting & !(1 << lane) | Lanes::from(stays & (kept < line.reach)) << lane;
            self.posts[line.front + usize::from(kept)][lane] = post;
            kept += u16::from(stays);
        }
        self.fighting &= !(Lanes::from(kept == 0) << lane);
        std::mem::replace(&mut line.standing[lane], kept) > kept
    }
}
