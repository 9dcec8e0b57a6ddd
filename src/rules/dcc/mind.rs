//! Intelligence and Personality, what madness has taken from them, and how it comes back.

use super::abilities::{Ability, modifier};
use super::effects::Effect;
use crate::rules::shared::divisor::Divisor;
use crate::time::{Minutes, WEEK};

/// Each pair is Intelligence, then Personality.
#[derive(Clone, Copy, Default, bytemuck::NoUninit, bytemuck::CheckedBitPattern)]
#[repr(C, align(8))]
pub struct Mind {
    pub starting: [u8; 2],
    /// Less lasting loss.
    pub kept: [u8; 2],
    /// Less fleeting loss too.
    pub current: [u8; 2],
    pub effect: Effect,
    /// Will, but for the Personality modifier.
    pub will: i8,
    /// Means nothing unless she has lasting loss.
    pub recovery_dc: i16,
    /// What her effect needs: Denial its source, Depression its DC, Amnesia its negative levels,
    /// Nightmares and Obsession their age in minutes, Schizophrenia the day of the week at rest.
    pub detail: i16,
    /// Minutes towards the next fleeting point.
    pub mending: u16,
    /// What treatment has taken off the recovery DC.
    pub relief: u8,
    /// Within one treatment: castings accepted, or calm days.
    pub progress: u8,
}

const PERSONALITY: usize = Ability::Personality as usize;

impl Mind {
    #[inline(always)]
    pub fn new(scores: [u8; 2], will: i8) -> Self {
        Self { starting: scores, kept: scores, current: scores, will, ..Self::default() }
    }

    #[inline(always)]
    pub fn personality(&self) -> i32 {
        modifier(self.current[PERSONALITY])
    }

    #[inline(always)]
    pub fn will(&self) -> i32 {
        i32::from(self.will) + self.personality()
    }

    #[inline(always)]
    pub fn has_lasting_loss(&self) -> bool {
        self.kept != self.starting
    }

    #[inline(always)]
    pub fn lose(&mut self, ability: usize, points: i32, lasting: bool) {
        let points = points.clamp(0, 255) as u8;
        self.current[ability] = self.current[ability].saturating_sub(points);
        self.kept[ability] = self.kept[ability].saturating_sub(points * u8::from(lasting));
    }

    /// Returns lasting points to one ability, and gives back those that it had no room for.
    #[inline(always)]
    pub fn restore(&mut self, ability: Ability, points: u8) -> u8 {
        let ability = ability as usize;
        let used = points.min(self.starting[ability] - self.kept[ability]);
        self.kept[ability] += used;
        self.current[ability] += used;
        points - used
    }

    /// A hazard takes points for good. That is no madness, and no treatment returns them.
    pub fn drain(&mut self, ability: Ability, points: u8) {
        for scores in [&mut self.starting, &mut self.kept, &mut self.current] {
            scores[ability as usize] = scores[ability as usize].saturating_sub(points);
        }
        self.end_effect_if_whole();
    }

    #[inline(always)]
    pub fn make_whole(&mut self) {
        *self = Self::new(self.starting, self.will);
    }

    /// The effect ends when every point is back, unless a course of castings is under way.
    #[inline(always)]
    pub fn end_effect_if_whole(&mut self) {
        if self.current == self.starting && self.progress == 0 {
            self.make_whole();
        }
    }

    #[inline(always)]
    pub fn shed_fleeting_loss(&mut self) {
        (self.current, self.mending) = (self.kept, 0);
    }

    /// Minutes until her effect ends by itself, if it will.
    #[inline(always)]
    pub fn effect_ends_in(&self, fleeting_period: Minutes) -> Option<Minutes> {
        let points = (self.kept[0] - self.current[0]).max(self.kept[1] - self.current[1]);
        (points > 0 && !self.has_lasting_loss()).then(|| u32::from(points) * fleeting_period - u32::from(self.mending))
    }

    /// Time passes for an effect that denies her sleep. Returns how many full weeks of it that completes.
    #[inline(always)]
    pub fn go_sleepless(&mut self, minutes: Minutes) -> u32 {
        if !self.effect.is_sleepless() {
            return 0;
        }
        let (before, after) = (self.detail as u32, self.detail as u32 + minutes);
        // Past the first week, only the place within the week matters.
        self.detail = after.min(WEEK + after % WEEK) as i16;
        after / WEEK - before / WEEK
    }

    /// Time passes for fleeting loss.
    #[inline(always)]
    pub fn mend(&mut self, minutes: Minutes, period: Divisor) {
        /// More points than any score has.
        const PLENTY: u32 = 99;
        if self.current != self.kept {
            let waited = u32::from(self.mending) + minutes.min(PLENTY * period.value);
            let points = period.times_into(waited) as u8;
            let mended = |ability: usize| (self.current[ability] + points).min(self.kept[ability]);
            self.current = [mended(0), mended(1)];
            let left = waited - u32::from(points) * period.value;
            self.mending = if self.current == self.kept { 0 } else { left as u16 };
            self.end_effect_if_whole();
        }
    }
}
