//! What the solver may forget. Each clause names the only things that could read what it clears.

use super::Dcc;
use super::abilities::Ability;
use super::body::Body;
use super::effects::Effect;
use super::mind::Mind;
use super::reads::{BODY, FORTITUDE, MADNESS, MIND, REFLEX, STARTING_MIND, TRIGGER, WILL};
use super::tables::RepeatFailure;
use crate::rules::{Character, Reads};

impl Dcc {
    pub(super) fn forget_unread(&self, mut ahead: Reads, her: &mut Character<Self>) {
        if her.is_dead() {
            (*her.mind, *her.body) = Default::default();
            return;
        }
        let mind = &mut *her.mind;
        if !self.in_play(mind.current) && !ahead.any(Reads::TIME) {
            // She will meet nothing more; only recovery is left.
            ahead = Reads::CARE.only_if(ahead.any(Reads::CARE));
            (mind.current, mind.mending) = ([0; 2], 0);
        }
        if !ahead.any(Reads::CARE.and(STARTING_MIND)) {
            self.forget_scores(ahead, mind);
        }
        if self.rulings.repeat_failure == RepeatFailure::Keep {
            self.forget_effect(ahead, mind);
        }
        let settled = self.rulings.repeat_failure == RepeatFailure::Keep
            && mind.effect != Effect::None
            && !ahead.any(Reads::TIME.and(STARTING_MIND));
        her.body.elf *= u8::from(ahead.any(MADNESS) && !settled);
        forget_body(ahead, her);
    }

    fn forget_scores(&self, ahead: Reads, mind: &mut Mind) {
        let mad = mind.has_lasting_loss();
        if !ahead.any(MIND) && mind.current == mind.kept {
            let lowest = mind.kept[0].min(mind.kept[1]);
            let same_fate = if lowest >= self.tables.lost_below {
                self.tables.lost_below.max(lowest.min(1))
            } else {
                lowest.min(1)
            };
            (mind.kept, mind.current, mind.will) = ([same_fate; 2], [same_fate; 2], 0);
        }
        mind.starting = [mind.kept[0] + u8::from(mad), mind.kept[1]];
        (mind.recovery_dc, mind.relief) = (0, 0);
    }

    fn forget_effect(&self, ahead: Reads, mind: &mut Mind) {
        let rolls = MIND.and(BODY);
        let matters = match mind.effect {
            Effect::None => return,
            Effect::Denial => mind.detail != 0 && ahead.any(MADNESS.and(WILL)),
            Effect::Depression | Effect::SuicidalThoughts => ahead.any(rolls),
            Effect::Nightmares => ahead.any(rolls) && (mind.detail > 0 || ahead.any(Reads::TIME.and(Reads::CARE))),
            Effect::Obsession => ahead.any(BODY) && ahead.any(Reads::TIME),
            Effect::Delusions | Effect::Hallucinations => ahead.any(TRIGGER),
            Effect::Paranoia => ahead.any(TRIGGER) || ahead.any(Reads::CARE) && self.rulings.paranoia_refuses_help,
            Effect::Amnesia => self.rulings.negative_level_penalty > 0,
            Effect::Schizophrenia | Effect::MultiplePersonalities => self.rulings.symptom_saves_break_rest,
            _ => false,
        };
        if !matters {
            // One that does nothing, but still stops her from gaining another.
            (mind.effect, mind.detail) = (Effect::Blackout, 0);
        } else if mind.effect.is_listless() {
            // Only fights read its DC, and only a failed save makes the two differ.
            mind.detail = 0;
            mind.effect = if ahead.any(MADNESS) { mind.effect } else { Effect::Depression };
        }
    }
}

fn forget_body(ahead: Reads, her: &mut Character<Dcc>) {
    let was = *her.body;
    let keep = |reads: Reads, figure: i8| if ahead.any(reads) { figure } else { 0 };
    let lucky = her.sheet.relies_on_luck && ahead.any(MADNESS.and(BODY));
    let mut body = Body { level: if lucky { was.level } else { 0 }, elf: was.elf, ..Body::default() };
    if lucky {
        *body.score_mut(Ability::Luck) = was.score(Ability::Luck);
    }
    if ahead.any(BODY) {
        for ability in Ability::BODILY {
            let score = was.score(ability);
            if her.sheet.reads_score(ability, ahead) || ability == Ability::Stamina && was.wasted > 0 {
                *body.score_mut(ability) = score;
                body.hit_die = if ability == Ability::Stamina { was.hit_die } else { body.hit_die };
            } else if ability == Ability::Agility && ahead.any(REFLEX) && score > 12 {
                // Depression takes the bonus away again.
                *body.score_mut(ability) = score;
            }
        }
        if ahead.any(Reads::WOUNDS) {
            (body.vitality, body.subdual) = (was.vitality, was.subdual);
        }
        let saves = FORTITUDE.and(REFLEX).and(WILL);
        (body.fortitude, body.reflex, body.will_luck) =
            (keep(FORTITUDE, was.fortitude), keep(REFLEX, was.reflex), keep(WILL, was.will_luck));
        (body.trap_luck, body.poison_luck, body.wasted) =
            (keep(saves, was.trap_luck), keep(saves, was.poison_luck), was.wasted);
    }
    *her.body = body;
}
