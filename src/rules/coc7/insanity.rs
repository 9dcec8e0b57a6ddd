//! The SAN roll, and the insanity that a loss can bring.

use super::{Coc7, INDEFINITE, Mind};
use crate::dice::{Dice, Event, Roll};
use crate::error::Result;
use crate::format::Fields;
use crate::rules::shared::divisor::Divisor;
use crate::rules::shared::percentile::{self, Loss, TEMPORARY_INSANITY};
use crate::rules::{Character, Reads};
use crate::text::counted;
use crate::time::{HOUR, Span};

pub struct Insanity {
    shock: i32,
    hours: Roll,
    daily_part: Divisor,
}

impl Insanity {
    pub fn read(tables: &Fields) -> Result<Self> {
        Ok(Self {
            shock: tables.get("shock")?,
            hours: tables.get("temporary_hours")?,
            daily_part: Divisor::new(tables.get::<i32>("daily_part")? as u32),
        })
    }

    /// A step for a creature has a cell of memory: what its kind has cost her so far.
    #[inline(always)]
    pub fn expose(&self, loss: &Loss, creature: bool, her: &mut Character<Coc7>, dice: &mut impl Dice) {
        let lowest_fumble = if her.mind.san < 50 { 96 } else { 100 };
        let (passed, fumbled) =
            percentile::roll_under("SAN", her.mind.san, dice, |roll| (roll >= lowest_fumble).then_some("a fumble"));
        let mut points = loss.roll(passed & !fumbled, fumbled, dice).max(0);
        if creature {
            let so_far = i32::from(her.memory.get(0));
            points = points.min((loss.most() - so_far).max(0));
            her.memory.set(0, (so_far + points) as u16);
        }
        if points > 0 {
            self.lose(points, her, dice);
        }
    }

    #[inline(always)]
    fn lose(&self, points: i32, her: &mut Character<Coc7>, dice: &mut impl Dice) {
        let mind = &mut *her.mind;
        percentile::lose(&mut mind.san, points, dice);
        // One who is already insane has a bout at any loss.
        let mut bout = mind.indefinite | (mind.temporary > 0);
        if points >= self.shock && percentile::passes("INT", mind.intelligence, dice) {
            let hours = dice.draw(&self.hours);
            mind.temporary = mind.temporary.max((hours as u32 * HOUR) as u16);
            her.marks |= TEMPORARY_INSANITY;
            bout = true;
            dice.tell(|| {
                Event::new(
                    "madness",
                    format!("understands too well: temporary insanity for {}", counted(hours, "hour")),
                )
            });
        }
        mind.bearable = (i32::from(mind.bearable) - points).max(0) as u8;
        if mind.bearable == 0 && !mind.indefinite {
            mind.indefinite = true;
            her.marks |= INDEFINITE;
            bout = true;
            dice.tell(|| Event::new("madness", "has lost too much in one day: indefinite insanity"));
        }
        mind.bouts = mind.bouts.saturating_add((bout & (mind.san > 0)).into());
        if bout && mind.san > 0 {
            dice.aside(|dice| {
                let rounds = dice.roll(10);
                dice.tell(|| Event::new("detail", format!("has a bout of madness for {}", counted(rounds, "round"))));
            });
        }
    }

    #[inline(always)]
    pub fn bearable(&self, mind: &Mind) -> u8 {
        self.daily_part.times_into(mind.san.into()) as u8
    }

    #[inline(always)]
    pub fn start_day(&self, mind: &mut Mind) {
        mind.bearable = self.bearable(mind);
    }

    #[inline(always)]
    pub fn elapse(&self, span: Span, mind: &mut Mind) {
        mind.temporary = u32::from(mind.temporary).saturating_sub(span.length) as u16;
        if span.dawns() > 0 {
            self.start_day(mind);
        }
    }
}

/// With no time to pass, it only matters whether a temporary insanity has begun.
pub fn forget(ahead: Reads, mind: &mut Mind) {
    if !ahead.any(Reads::TIME) {
        mind.temporary = mind.temporary.min(1);
    }
    if mind.indefinite && !ahead.any(Reads::CARE) {
        (mind.temporary, mind.bearable) = (0, 0);
    }
}
