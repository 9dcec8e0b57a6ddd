//! The twelve effects and the four horrors.

use std::hint::select_unpredictable as select;

use crate::dice::{Dice, pick};
use crate::format::words;
use crate::rules::mark::{self, Marks};

words!(Effect {
    Blackout = "blackout",
    Denial = "denial",
    Horrified = "horrified",
    Unhinged = "unhinged",
    Delusions = "delusions",
    Depression = "depression",
    Hallucinations = "hallucinations",
    Paranoia = "paranoia",
    Amnesia = "amnesia",
    MultiplePersonalities = "multiple_personalities",
    Schizophrenia = "schizophrenia",
    SuicidalThoughts = "suicidal_thoughts",
    Nightmares = "nightmares",
    Obsession = "obsession",
    Rage = "rage",
    Revulsion = "revulsion",
    None = "none",
});

impl Default for Effect {
    #[inline(always)]
    fn default() -> Self {
        Self::None
    }
}

impl Effect {
    /// The names that a table or a perpetrator can choose from.
    pub const NAMES: &[&str] = Self::WORDS.split_at(16).0;
    pub const HORRORS: &[&str] = Self::NAMES.split_at(12).1;
    pub const EVERY_MARK: Marks = mark::own(16) - mark::own(0);

    #[inline(always)]
    pub const fn mark(self) -> Marks {
        mark::own(0) << self as u32 & Self::EVERY_MARK
    }

    /// Depression, or what includes it.
    #[inline(always)]
    pub fn is_listless(self) -> bool {
        self.mark() & (Self::Depression.mark() | Self::SuicidalThoughts.mark()) != 0
    }

    /// Whether it denies her sleep: it worsens by the day, and wounds do not close.
    #[inline(always)]
    pub fn is_sleepless(self) -> bool {
        matches!(self, Self::Nightmares | Self::Obsession)
    }

    #[inline(always)]
    pub fn leaves_shaken(self) -> bool {
        self.mark() & (Self::Blackout.mark() | Self::Revulsion.mark() | Self::Nightmares.mark()) != 0
    }

    pub fn title(self) -> String {
        crate::text::title_case(&self.to_string())
    }
}

/// Effects on the faces of a die, four bits to a face, which vector code can shift out.
#[derive(Clone, Copy)]
pub struct EffectTable {
    sides: u32,
    faces: u64,
}

impl EffectTable {
    pub const MOST: usize = 16;

    pub fn new(effects: &[Effect]) -> Self {
        Self {
            sides: effects.len() as u32,
            faces: effects.iter().rfold(0, |faces, &effect| faces << 4 | effect as u64),
        }
    }

    #[inline(always)]
    pub fn of_band(tables: &[Self; 3], band: usize) -> Self {
        Self { sides: pick(tables, band, |table| table.sides), faces: pick(tables, band, |table| table.faces) }
    }

    /// `None`, and no roll, unless it is `wanted`.
    #[inline(always)]
    pub fn roll_if(&self, wanted: bool, dice: &mut impl Dice) -> Effect {
        select(wanted, self.face(dice.roll(select(wanted, self.sides, 1))), Effect::None)
    }

    #[inline(always)]
    fn face(&self, roll: i32) -> Effect {
        bytemuck::checked::try_cast(self.faces.wrapping_shr(4 * (roll as u32 - 1)) as u8 % 16).unwrap_or_default()
    }

    pub fn marks(&self) -> Marks {
        (1..=self.sides as i32).fold(0, |marks, roll| marks | self.face(roll).mark())
    }

    pub fn contains(&self, effect: Effect) -> bool {
        self.marks() & effect.mark() != 0
    }
}
