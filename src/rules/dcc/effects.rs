//! The twelve effects and the four horrors.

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

    pub fn leaves_shaken(self) -> bool {
        matches!(self, Self::Blackout | Self::Revulsion | Self::Nightmares)
    }

    pub fn title(self) -> String {
        self.to_string().split('_').map(crate::text::capitalize).collect::<Vec<_>>().join(" ")
    }
}
