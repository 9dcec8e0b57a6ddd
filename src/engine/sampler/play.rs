//! Playing a scene in every lane: what happens, to whom, and how long it takes.

use super::block::{Block, Purpose};
use super::seat::{self, Column};
use super::watcher::Watcher;
use super::{across, queue};
use crate::dice::{Dice, Event, Roll, Sampled, StreamKey};
use crate::engine::downtime;
use crate::engine::plan::{Action, Meeting, Scene, Step, Who};
use crate::lanes::{self, Across, LANES, Lanes};
use crate::rules::{Act, Care, Character, Cue, Rules, Screen, mark};
use crate::time::{Minutes, Span, spell};

impl<'p, R: Rules, W: Watcher> Block<'p, R, W> {
    /// Returns the lanes that came to it.
    pub fn play(&mut self, scene: &'p Scene<R>) -> Lanes {
        let key = self.seed.with(scene.key);
        let open = self.lanes & !scene.fork.map_or(0, |fork| self.forks[fork]);
        let visits = self.happens(scene.chance, key, open);
        if let Some(fork) = scene.fork {
            self.forks[fork] |= visits;
        }

        self.endings.iter_mut().for_each(|ending| ending.0 = 0);
        self.columns.iter_mut().for_each(|column| (column.scope, column.entered) = (visits, 0));
        if visits != 0 {
            self.watcher.tell(0, || Event::scene("scene", &scene.place.name));
            if !matches!(scene.who, Who::All) {
                self.pick(&scene.who, key, visits);
                let random = matches!(scene.who, Who::Random(_));
                for (column, seat) in self.columns.iter_mut().zip(&self.plan.seats) {
                    column.scope =
                        if random { column.reach } else { visits * Lanes::from(scene.who.includes(seat.entry)) };
                }
            }
            if scene.is_room {
                self.columns.iter_mut().for_each(|column| column.entered = column.scope & column.in_play);
            }
            scene.steps.iter().for_each(|step| self.take(step, scene.is_room, visits));
            self.wait(scene.time, visits);
        }
        for &cell in &scene.forgets {
            self.cells.iter_mut().skip(cell).step_by(self.plan.cells).for_each(|cells| *cells = [0; LANES]);
        }
        visits
    }

    fn take(&mut self, step: &'p Step<R>, in_room: bool, visits: Lanes) {
        for repeat in 0..step.repeat {
            if repeat > 0 {
                self.wait(step.every, visits);
            }
            let key = self.seed.with(step.key).and(repeat.into());
            let lanes = self.happens(step.chance, key, visits);
            if in_room || step.repeat > 1 || lanes == 0 {
                self.watcher.tell(0, || step_event(step, repeat, lanes != 0));
            }
            match &step.action {
                _ if lanes == 0 => {}
                Action::Meet(meeting) => self.meet(meeting, &step.who, key, lanes),
                Action::Wait(time) => self.wait(*time, lanes),
                Action::Downtime { care, time } => self.downtime(care.as_ref(), *time, key, lanes),
                Action::Reinforce(count) => self.reinforce(count, &step.who, key, lanes),
            }
        }
    }

    /// Sets each seat's `reach`.
    fn pick(&mut self, who: &Who, key: StreamKey, lanes: Lanes) {
        for (column, seat) in self.columns.iter_mut().zip(&self.plan.seats) {
            column.reach = (lanes & column.scope & column.in_play) * Lanes::from(who.includes(seat.entry));
        }
        let Who::Random(count) = who else { return };
        let mut wanted = self.share(count, Purpose::HowMany.of(key)).map(|count| count.max(0) as u32);
        let mut left = [0; LANES];
        self.columns.iter().for_each(|column| across::count_up(&mut left, column.reach));
        let key = Purpose::Who.of(key);
        for seat in 0..self.columns.len() {
            if self.columns[seat].reach != 0 {
                self.columns[seat].reach =
                    across::pick(&self.stream_of(seat, key).words(), self.columns[seat].reach, &mut wanted, &mut left);
            }
        }
    }

    fn meet(&mut self, meeting: &'p Meeting<R>, who: &Who, key: StreamKey, lanes: Lanes) {
        self.wait(meeting.lead, lanes);
        self.pick(who, key, lanes);
        self.columns.iter_mut().for_each(|column| column.entered |= column.reach);
        if meeting.together {
            self.together(meeting, key);
        } else {
            self.alone(meeting, key);
        }
        if let Some((step, dc)) = self.plan.rules.last_survivor() {
            self.last_survivor(step, dc, Purpose::LastSurvivor.of(key), lanes);
        }
    }

    /// Each whom it reaches meets it by herself.
    pub(super) fn alone(&mut self, meeting: &Meeting<R>, key: StreamKey) {
        let (shared, key) = (self.share(&meeting.shared, Purpose::Shared.of(key)), Purpose::Rule.of(key));
        if let Some(screen) = self.plan.rules.screen(&meeting.step).filter(|_| !W::LISTENS && meeting.slots.len() <= 1)
        {
            return self.screened(meeting, screen, key, &shared);
        }
        let (one_healer, two_healers) = if meeting.calls_healer {
            self.one_and_two(|seat, column| column.in_play * Lanes::from(R::is_healer(&self.plan.entry_at(seat).sheet)))
        } else {
            (0, 0)
        };
        for seat in 0..self.columns.len() {
            let entry = self.plan.entry_at(seat);
            if self.columns[seat].reach != 0 && meeting.reaches(entry) {
                let healer = if R::is_healer(&entry.sheet) { two_healers } else { one_healer };
                self.resolve(&meeting.step, &meeting.slots, seat, key, &shared, healer);
            }
        }
    }

    /// Only those whom the step may change are taken through it, and in haste all together.
    fn screened(&mut self, meeting: &Meeting<R>, screen: Screen, key: StreamKey, shared: &Across<i32>) {
        let (plan, slot) = (self.plan, meeting.slots.first().copied().flatten());
        for entry in plan.entries.iter().filter(|entry| meeting.reaches(entry)) {
            for seat in entry.seats.clone() {
                if self.columns[seat].reach != 0 {
                    let (words, column) = (self.stream_of(seat, key).words(), &mut self.columns[seat]);
                    let changed = match screen {
                        Screen::Anyone => column.reach,
                        Screen::Failures(bonus) => column.reach & across::screen(&words, &column.guard, shared, bonus),
                    };
                    column.restless |= changed;
                    // A pass is remembered too, so with a slot nobody can be left out.
                    if slot.is_none() {
                        column.reach = changed;
                    }
                    if self.hasty {
                        let failing = std::mem::take(&mut column.reach);
                        if let Some(slot) = slot {
                            self.queue.remember(&self.cells[seat * plan.cells + slot], failing);
                        }
                        queue::gather(&mut self.queue, seat, column, &self.marks[seat], &words, shared, failing);
                    }
                }
                if !self.queue.has_room() || seat + 1 == entry.seats.end {
                    queue::resolve(&plan.rules, &meeting.step, &entry.sheet, slot.is_some(), &mut self.queue);
                    if let Some(slot) = slot {
                        self.queue
                            .memories()
                            .for_each(|(seat, lane, cell)| self.cells[seat * plan.cells + slot][lane] = cell);
                    }
                    queue::scatter(&mut self.queue, &mut self.columns, &mut self.marks);
                }
            }
            for seat in entry.seats.clone() {
                match self.columns[seat].reach {
                    0 => self.columns[seat].in_play = across::marked(&self.marks[seat], mark::IN_PLAY),
                    _ => self.resolve(&meeting.step, &meeting.slots, seat, key, shared, 0),
                }
            }
        }
    }

    /// One seat meets a step, wherever it reaches her.
    fn resolve(
        &mut self,
        step: &R::Step,
        slots: &[Option<usize>],
        seat: usize,
        key: StreamKey,
        shared: &Across<i32>,
        healer: Lanes,
    ) {
        let (rules, stream, lanes) = (&self.plan.rules, self.stream_of(seat, key), self.columns[seat].reach);
        seat::act(rules, &Meet { step, shared, healer }, stream, slots, lanes, self.seat(seat));
    }

    /// The lanes in which at least one seat, and at least two, are `such`.
    fn one_and_two(&self, such: impl Fn(usize, &Column<R>) -> Lanes) -> (Lanes, Lanes) {
        self.columns
            .iter()
            .enumerate()
            .map(|(seat, column)| such(seat, column))
            .fold((0, 0), |(one, two), such| (one | such, two | one & such))
    }

    fn last_survivor(&mut self, step: &R::Step, dc: &Roll, key: StreamKey, lanes: Lanes) {
        let ((one, two), (_, had_company)) =
            (self.one_and_two(|_, column| column.in_play), self.one_and_two(|_, column| column.present));
        let alone = lanes & one & !two & had_company & !self.left_alone;
        self.left_alone |= alone;
        let shared = self.share(dc, Purpose::Shared.of(key));
        for seat in 0..self.columns.len() {
            let column = &mut self.columns[seat];
            column.reach = column.in_play & alone;
            if column.reach != 0 && !self.plan.entry_at(seat).mindless {
                column.entered |= column.reach;
                self.watcher.tell(seat, || Event::new("alone", "is the last one left"));
                self.resolve(step, &[], seat, key, &shared, 0);
            }
        }
    }

    fn wait(&mut self, time: Minutes, lanes: Lanes) {
        if time > 0 {
            self.watcher
                .tell(0, || Event::scene("time", format!("Time passes: {}", spell(time.into()))).with("minutes", time));
            self.elapse(time, false, lanes);
        }
    }

    fn elapse(&mut self, time: Minutes, resting: bool, lanes: Lanes) {
        let (rules, spans) = (&self.plan.rules, self.advance_clock(time, resting, lanes));
        let dawns = lanes::such(|lane| spans(lane).dawns() > 0);
        for seat in 0..self.columns.len() {
            let stirring = lanes & (self.columns[seat].restless | self.columns[seat].mending & dawns);
            if stirring != 0 {
                let alive = self.alive(seat);
                self.seat(seat).visit(
                    rules,
                    stirring & alive,
                    &[],
                    #[inline(always)]
                    |lane, her, _| rules.elapse(spans(lane), her),
                );
            }
        }
    }

    /// Moves the clock and the timers on, and returns the stretch of time for each lane.
    fn advance_clock(&mut self, time: Minutes, resting: bool, lanes: Lanes) -> impl Fn(usize) -> Span + use<R, W> {
        let from = self.clock;
        across::advance(&mut self.clock, &mut self.cells, [self.plan.timers, self.plan.cells], time, lanes);
        move |lane| Span { from: from[lane], length: time, resting }
    }

    fn downtime(&mut self, care: Option<&Care<R::Treatment>>, time: Minutes, key: StreamKey, lanes: Lanes) {
        self.watcher.tell(0, || {
            Event::scene(
                "downtime",
                format!("Downtime of {}: {}", spell(time.into()), care.map_or("no treatment", |care| &care.summary)),
            )
        });
        let Some(care) = care else { return self.elapse(time, true, lanes) };
        let (rules, spans) = (&self.plan.rules, self.advance_clock(time, true, lanes));
        let shared = self.share(&care.shared, Purpose::Shared.of(key));
        for seat in 0..self.columns.len() {
            let (stream, alive) = (self.stream_of(seat, Purpose::Rule.of(key)), lanes & self.alive(seat));
            self.columns[seat].entered |= alive;
            self.seat(seat).visit(
                rules,
                alive,
                &[],
                #[inline(always)]
                |lane, her, watcher| {
                    downtime::undergo(
                        rules,
                        care,
                        shared[lane],
                        spans(lane),
                        her,
                        &mut watcher.watch(Sampled::stream(stream.word(lane)), seat, !stream.word(lane)),
                    );
                },
            );
        }
    }
}

/// One repeat of a step, and what each lane brings to it.
struct Meet<'a, R: Rules> {
    step: &'a R::Step,
    shared: &'a Across<i32>,
    healer: Lanes,
}

impl<R: Rules> Act<R> for Meet<'_, R> {
    #[inline(always)]
    fn on(&self, rules: &R, lane: usize, her: &mut Character<R>, dice: &mut impl Dice) {
        rules.resolve(self.step, Cue { shared: self.shared[lane], healer: lanes::has(self.healer, lane) }, her, dice);
    }
}

fn step_event<R: Rules>(step: &Step<R>, repeat: u32, happens: bool) -> Event {
    let count = if step.repeat > 1 { format!(" ({} of {})", repeat + 1, step.repeat) } else { String::new() };
    Event::scene("step", format!("{}{count}{}", step.place.name, if happens { "" } else { ": does not happen" }))
        .with("happens", happens)
}
