//! Dice with a listener, for stories.

use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Map, Value};

use super::{Dice, Roll, Sampled};

/// One thing that happened.
#[derive(Clone, Debug)]
pub struct Event {
    pub kind: &'static str,
    /// Whom it happened to; `None` when `text` is a whole sentence.
    pub seat: Option<usize>,
    pub text: String,
    /// The numbers in `text`, for programs.
    pub facts: Map<String, Value>,
    about_her: bool,
}

impl Event {
    /// Something about the character in focus: `text` follows her name.
    pub fn new(kind: &'static str, text: impl Into<String>) -> Self {
        Self { kind, seat: None, text: text.into(), facts: Map::new(), about_her: true }
    }

    /// Something about nobody in the party.
    pub fn scene(kind: &'static str, text: impl Into<String>) -> Self {
        Self { about_her: false, ..Self::new(kind, text) }
    }

    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.facts.insert(name.to_owned(), value.into());
        self
    }
}

/// What has been told so far.
#[derive(Default)]
pub struct Journal {
    pub events: Vec<Event>,
    pub focus: usize,
}

impl Journal {
    pub fn write(&mut self, event: Event) {
        self.events.push(Event { seat: event.about_her.then_some(self.focus), ..event });
    }
}

pub struct Watched<'a, D> {
    pub dice: D,
    pub journal: &'a mut Journal,
    /// Seeds the asides.
    pub word: u64,
}

impl<D: Dice> Dice for Watched<'_, D> {
    type Aside = Aside;

    fn roll(&mut self, sides: u32) -> i32 {
        self.dice.roll(sides)
    }

    fn draw(&mut self, roll: &Roll) -> i32 {
        self.dice.draw(roll)
    }

    fn draw_if(&mut self, wanted: bool, roll: &Roll) -> i32 {
        self.dice.draw_if(wanted, roll)
    }

    fn chance(&mut self, share: f64) -> bool {
        self.dice.chance(share)
    }

    fn tell(&mut self, event: impl FnOnce() -> Event) {
        self.journal.write(event());
    }

    fn aside(&mut self, details: impl FnOnce(&mut Aside)) {
        self.word = self.word.wrapping_add(1);
        let mut aside = Aside { dice: Sampled::stream(self.word), events: Vec::new() };
        details(&mut aside);
        aside.events.into_iter().for_each(|event| self.tell(|| event));
    }

    fn renew(&mut self) {
        self.dice.renew();
    }

    fn focus(&mut self, seat: usize) {
        self.journal.focus = seat;
    }
}

pub struct Aside {
    dice: Sampled<Xoshiro256PlusPlus>,
    events: Vec<Event>,
}

impl Dice for Aside {
    type Aside = Self;

    fn roll(&mut self, sides: u32) -> i32 {
        self.dice.roll(sides)
    }

    fn draw(&mut self, roll: &Roll) -> i32 {
        self.dice.draw(roll)
    }

    fn chance(&mut self, share: f64) -> bool {
        self.dice.chance(share)
    }

    fn tell(&mut self, event: impl FnOnce() -> Event) {
        self.events.push(event());
    }

    fn aside(&mut self, details: impl FnOnce(&mut Self)) {
        details(self);
    }
}
