//! Events that call for a Madness save only from one with the right effect.

use super::effects::Effect;
use super::madness::{Failure, Horror};
use super::{Dcc, KNOCKED_OUT, reads};
use crate::dice::{Dice, Event, Roll};
use crate::error::Result;
use crate::format::{Fields, words};
use crate::rules::shared::save::Save;
use crate::rules::{Character, Reads, Staging};

words!(Trigger { Contradiction = "contradiction", Betrayal = "betrayal", Vision = "vision" });

pub struct Episode {
    trigger: Trigger,
    subdual: Option<Roll>,
}

impl Episode {
    /// Only one who has this must save.
    pub fn effect(&self) -> Effect {
        match self.trigger {
            Trigger::Contradiction => Effect::Delusions,
            Trigger::Betrayal => Effect::Paranoia,
            Trigger::Vision => Effect::Hallucinations,
        }
    }
}

impl Dcc {
    pub(super) fn read_trigger(&self, step: &Fields, horror: &mut Horror, staging: &mut Staging) -> Result<Episode> {
        let trigger = step.get("event")?;
        match trigger {
            Trigger::Contradiction => staging.set_dc(&Roll::fixed(self.tables.contradiction_dc)),
            Trigger::Betrayal => staging.set_dc(&Roll::fixed(self.tables.betrayal_dc)),
            Trigger::Vision => {
                staging.read_dc(step)?;
                horror.bonus -= self.tables.vision_penalty;
            }
        }
        if let Some(name) = ["dc", "subdual"].into_iter().find(|name| trigger != Trigger::Vision && step.has(name)) {
            return Err(step
                .error_at(name, format!("only a vision has `{name}`"))
                .help(format!("the DC of a {trigger} is `tables.dcs.{trigger}`")));
        }
        staging.reads.add(reads::TRIGGER.and(Reads::WOUNDS.only_if(step.has("subdual"))));
        Ok(Episode { trigger, subdual: step.optional("subdual")? })
    }

    /// These saves neither give nor respect immunity.
    pub(super) fn trigger(
        &self,
        episode: &Episode,
        horror: &Horror,
        dc: i32,
        her: &mut Character<Self>,
        dice: &mut impl Dice,
    ) -> Option<Failure> {
        if her.mind.effect != episode.effect() {
            return None;
        }
        let dc = dc + if episode.trigger == Trigger::Betrayal { her.mind.personality() } else { 0 };
        if let Some(subdual) = &episode.subdual {
            self.believe(subdual, her, dice);
        }
        let band = self.roll_against(horror, dc, her, dice)?;
        self.fail(band, dc, her, dice)
    }

    fn believe(&self, subdual: &Roll, her: &mut Character<Self>, dice: &mut impl Dice) {
        let disbelief = self.will_save(her.mind, self.tables.disbelief_dc + her.mind.personality());
        if (Save { name: "Will save to disbelieve", ..disbelief }).passes(dice) {
            return;
        }
        let damage = dice.draw(subdual).max(0);
        her.body.subdual = (i32::from(her.body.subdual) + damage).min(her.body.vitality.full.into()) as i16;
        dice.tell(|| Event::new("damage", format!("takes {damage} subdual damage")).with("damage", damage));
        if her.body.is_knocked_out() {
            her.marks |= KNOCKED_OUT;
            dice.tell(|| Event::new("knocked-out", "is knocked out"));
        }
    }
}
