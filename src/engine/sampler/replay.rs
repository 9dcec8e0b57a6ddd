//! Going back to single campaigns of a run: to tell one, to find one, or to list their characters.

use std::ops::Range;

use rayon::prelude::*;

use super::across;
use super::block::Block;
use crate::dice::{Event, Journal};
use crate::engine::watcher::Watcher;
use crate::engine::{Plan, Progress};
use crate::lanes::{self, LANES, Lanes, has};
use crate::rules::mark::{self, Marks};
use crate::rules::{Ending, Facts, Rules};

/// One character of one campaign.
pub struct Record {
    pub campaign: u64,
    pub seat: usize,
    pub player: Option<usize>,
    pub marks: Marks,
    pub start: Facts,
    /// When fates are counted.
    pub end: Facts,
    /// The period at whose end she was whole.
    pub whole_after: Option<u32>,
}

pub struct Story {
    /// Those who were ever in the party.
    pub cast: Vec<Record>,
    pub events: Vec<Event>,
    pub recovery: Vec<Event>,
    /// The shared roll of the treatment, if it is rolled.
    pub care_roll: Option<i32>,
}

/// Something that can happen in a campaign.
#[derive(Clone, Copy)]
pub enum Sought {
    /// Anyone ends with any of the first marks, and none of the second.
    Mark(Marks, Marks),
    /// Anyone's gauge ends above 0.
    Gauge(usize),
    Wipe,
    EveryPlayerKeepsOne,
    Ending(Ending),
    Recovered,
}

impl<R: Rules, W: Watcher> Block<'_, R, W> {
    fn facts(&self, seat: usize, lane: usize, settled: bool) -> Facts {
        let (entry, column) = (self.plan.entry_at(seat), &self.columns[seat]);
        let (mut mind, mut body) = (column.minds.get(lane), column.bodies.get(lane));
        if settled {
            self.plan.rules.settle(&mut mind);
        }
        let her = entry.character(&mut mind, &mut body);
        self.plan.rules.describe(&her, self.plan.reads)
    }

    /// Plays `campaigns` as far as the counting of fates, and lists everyone by campaign and seat.
    fn play_for_records(&mut self, campaigns: Range<u64>) -> Vec<Record> {
        // A reserve is rolled the same whenever she joins, so her start can be seen on the side.
        let mut fresh = Block::new(self.plan, 0, ());
        fresh.seed = self.seed;
        fresh.start(campaigns.clone());
        (0..fresh.columns.len()).for_each(|seat| fresh.join(seat, fresh.lanes & !fresh.columns[seat].present));
        self.start(campaigns);
        self.plan.scenes.iter().for_each(|scene| _ = self.play(scene));
        let places = lanes::each(self.lanes).flat_map(|lane| (0..self.columns.len()).map(move |seat| (lane, seat)));
        let record = |(lane, seat): (usize, usize)| Record {
            campaign: self.first + lane as u64,
            seat,
            player: self.player_of(seat, lane),
            marks: self.marks[seat][lane],
            start: fresh.facts(seat, lane, false),
            end: self.facts(seat, lane, true),
            whole_after: None,
        };
        places.filter(|&(lane, seat)| has(self.columns[seat].present, lane)).map(record).collect()
    }

    fn recover_records(&mut self, records: &mut [Record]) {
        let (first, Some(recovery)) = (self.first, &self.plan.recovery) else { return };
        self.roll_recovery(recovery, |seat, lane, period| {
            let place = records.partition_point(|record| (record.campaign, record.seat) < (first + lane as u64, seat));
            records[place].whole_after = period;
        });
    }

    fn lanes_with(&mut self, sought: Sought) -> Lanes {
        let marked = |marks, but| {
            self.marks.iter().fold(0, |lanes, seat| lanes | across::marked(seat, marks) & !across::marked(seat, but))
        };
        match sought {
            Sought::Mark(marks, but) => marked(marks, but),
            Sought::Wipe => self.lanes & !marked(mark::SURVIVOR, 0),
            Sought::EveryPlayerKeepsOne => self.keepers().fold(self.lanes, |all, keeps| all & keeps),
            Sought::Ending(ending) => self.endings[ending as usize].1,
            Sought::Gauge(index) => self.columns.iter().fold(0, |lanes, column| {
                lanes | lanes::among(column.present, |lane| self.plan.rules.gauges(&column.minds.get(lane))[index] > 0)
            }),
            Sought::Recovered => {
                let mut lanes = 0;
                if let Some(recovery) = &self.plan.recovery {
                    self.roll_recovery(recovery, |_, lane, period| lanes |= Lanes::from(period.is_some()) << lane);
                }
                lanes
            }
        }
    }
}

pub fn story<R: Rules>(plan: &Plan<R>, seed: u64, campaign: u64) -> Story {
    let mut block = Block::new(plan, seed, Journal::default());
    let mut cast = block.play_for_records(campaign..campaign + 1);
    let events = std::mem::take(&mut block.watcher.events);
    block.recover_records(&mut cast);
    let care_roll = plan
        .recovery
        .as_ref()
        .filter(|recovery| recovery.care.shared.constant().is_none())
        .map(|recovery| block.care_rolls(recovery)[0]);
    Story { cast, events, recovery: block.watcher.events, care_roll }
}

pub fn records<R: Rules>(plan: &Plan<R>, seed: u64, campaigns: Range<u64>) -> Vec<Record> {
    let firsts: Vec<u64> = campaigns.clone().step_by(LANES).collect();
    let of_block = |&first: &u64| {
        let mut block = Block::new(plan, seed, ());
        let mut records = block.play_for_records(first..campaigns.end);
        block.recover_records(&mut records);
        records
    };
    firsts.par_iter().flat_map_iter(of_block).collect()
}

/// The first campaign in which it happens.
pub fn find<'p, R: Rules>(
    plan: &'p Plan<R>,
    seed: u64,
    campaigns: u64,
    sought: Sought,
    progress: Progress,
) -> Option<u64> {
    const STRIDE: usize = 256;
    let look = |block: &mut Block<'p, R, ()>, index: usize| {
        if index.is_multiple_of(STRIDE) {
            progress((STRIDE * LANES) as f64 / campaigns as f64);
        }
        block.start((index * LANES) as u64..campaigns);
        plan.scenes.iter().for_each(|scene| _ = block.play(scene));
        lanes::each(block.lanes_with(sought)).next().map(|lane| block.first + lane as u64)
    };
    let blocks =
        (0..campaigns.div_ceil(LANES as u64) as usize).into_par_iter().map_init(|| Block::new(plan, seed, ()), look);
    blocks.by_exponential_blocks().find_map_first(|found| found)
}
