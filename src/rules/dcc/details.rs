//! The parts of an effect that change no result, and are rolled only for a story.

use super::Dcc;
use super::effects::Effect;
use super::mind::Mind;
use super::sheet::Alignment;
use super::tables::Band;
use crate::dice::{Dice, Event};
use crate::rules::Character;
use crate::text::counted;

const AGES: [&str; 6] = ["a child", "an adolescent", "an adult", "middle-aged", "old", "venerable"];
const SELVES: [&str; 6] = [
    "her own sex and people",
    "male, her own people",
    "female, her own people",
    "male, another people",
    "female, another people",
    "her own sex, another people",
];

pub fn failure(band: Band, gained: Effect, had: Effect) -> Event {
    let event = |text| Event::new("effect", format!("a {band} failure{text}")).with("band", band.to_string());
    match (gained, had) {
        (Effect::None, Effect::None) => event(String::new()),
        (Effect::None, _) => event(format!(": sinks deeper into {}", had.title())),
        _ => event(format!(": gains {}", gained.title())).with("effect", gained.to_string()),
    }
}

pub fn amnesia(level: u8, roll: i32, levels: i32) -> Event {
    let memory = match i32::from(level) - levels {
        0 => "remembers only her childhood".to_owned(),
        left => format!("remembers nothing since level {left}"),
    };
    Event::new("detail", format!("d% {roll}: {}; she {memory}", counted(levels, "negative level")))
        .with("negative_levels", levels)
}

fn say(dice: &mut impl Dice, text: String) {
    dice.tell(|| Event::new("detail", text));
}

pub fn onset(her: &Character<Dcc>, dice: &mut impl Dice) {
    match her.mind.effect {
        Effect::Unhinged => {
            let others: Vec<_> = Alignment::ALL.iter().filter(|&&other| other != her.sheet.alignment).collect();
            let now = others[dice.roll(2) as usize - 1];
            say(dice, format!("her alignment shifts from {} to {now}", her.sheet.alignment));
        }
        Effect::MultiplePersonalities => {
            let (fragments, egos) = (dice.roll(5), dice.roll(10));
            say(dice, format!("splits into {} and {}", counted(fragments, "fragment"), counted(egos, "alter ego")));
            for ego in 1..=egos {
                let (age, self_image) = (AGES[dice.roll(6) as usize - 1], SELVES[dice.roll(6) as usize - 1]);
                say(dice, format!("alter ego {ego} is {age}: {self_image}"));
            }
        }
        Effect::Nightmares => {
            let rounds: i32 = (0..5).map(|_| dice.roll(6)).sum();
            say(dice, format!("is shaken for {rounds} rounds, and will not sleep through a night"));
        }
        Effect::Blackout => say(dice, "is shaken, and will remember none of this".to_owned()),
        Effect::Revulsion => say(dice, "is shaken by anything that reminds her of it".to_owned()),
        _ => {}
    }
}

/// Any Will save unsettles Schizophrenia and Multiple Personalities.
pub fn after_will_save(rules: &Dcc, her: &Character<Dcc>, dice: &mut impl Dice) {
    let dc = match her.mind.effect {
        Effect::Schizophrenia => rules.tables.symptom_dc + her.mind.personality(),
        Effect::MultiplePersonalities => her.mind.recovery_dc.into(),
        _ => return,
    };
    if !rules.will_save(her.mind, dc).passes(dice) {
        symptom(her.mind, dice);
    }
}

/// What follows a failed save against her own madness.
pub fn symptom(mind: &Mind, dice: &mut impl Dice) {
    let text = match mind.effect {
        Effect::Schizophrenia => {
            let roll = dice.roll(4) as usize;
            format!("her alignment turns {}", Alignment::WORDS.get(roll - 1).unwrap_or(&"back to her own"))
        }
        _ => "another personality takes over".to_owned(),
    };
    say(dice, text);
}
