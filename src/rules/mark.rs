//! What is true of a character, one bit each. Every share that is reported counts one of these.

pub type Marks = u32;

// Her fate, were it counted now.
pub const SANE: Marks = 1 << 0;
pub const MAD: Marks = 1 << 1;
pub const LOST: Marks = 1 << 2;
pub const DEAD: Marks = 1 << 3;
pub const IN_PLAY: Marks = 1 << 4;
pub const NEEDS_RECOVERY: Marks = 1 << 5;

// What has ever happened to her. A death with no cause marked was by madness.
pub const EVER_LOST: Marks = 1 << 6;
pub const SLAIN: Marks = 1 << 7;
pub const TRAPPED: Marks = 1 << 8;
/// A lost one from an earlier room, left behind by a beaten party.
pub const ABANDONED: Marks = 1 << 9;

/// A system's own marks, of which it may have 20.
#[inline(always)]
pub const fn own(index: u32) -> Marks {
    assert!(index < 20);
    1 << (10 + index)
}

// What the room just ended did to her.
pub const NEWLY_LOST: Marks = 1 << 30;
pub const NEWLY_MAD: Marks = 1 << 31;

pub const SURVIVOR: Marks = SANE | MAD;
/// Those that are worked out afresh from her mind.
pub const STANDING: Marks = SURVIVOR | LOST | IN_PLAY | NEEDS_RECOVERY;

#[inline(always)]
pub const fn when(condition: bool, marks: Marks) -> Marks {
    condition as Marks * marks
}

/// The fate of one who is alive.
#[inline(always)]
pub const fn fate(lost: bool, mad: bool) -> Marks {
    when(lost, LOST) | when(!lost & mad, MAD) | when(!lost & !mad, SANE)
}

/// The standing of one who is alive, where a lost one's fate and her place in play agree.
#[inline(always)]
pub const fn standing(lost: bool, mad: bool, needs_recovery: bool) -> Marks {
    fate(lost, mad) | when(!lost, IN_PLAY) | when(needs_recovery, NEEDS_RECOVERY)
}

/// `after`, with what changed since `before`.
#[inline(always)]
pub const fn with_news(before: Marks, after: Marks) -> Marks {
    after
        | when((before & LOST == 0) & (after & LOST != 0), NEWLY_LOST)
        | when((before & SANE != 0) & (after & MAD != 0), NEWLY_MAD)
}
