//! The `Atk` and `Act` of a stat line.

use super::paste::Part;
use crate::dice::Roll;
use crate::error::{Error, Result};
use crate::format::Context;
use crate::limits::ACTION_DICE;
use crate::text::{pattern, plain};

/// The attack that one action die makes.
#[derive(Clone)]
pub struct Attack {
    pub name: String,
    pub die: u32,
    pub bonus: i32,
    pub damage: Roll,
    /// Added to the attack and to its damage.
    pub deed: Option<Roll>,
}

/// The sides of each die in `2d20` or `1d20+1d14`, which are two actions and not a sum.
pub fn action_dice(text: &str) -> Result<Vec<u32>> {
    let unreadable = || {
        Error::new(format!("cannot read `{text}` as action dice")).help("write something like 1d20, 2d24 or 1d20+1d14")
    };
    let mut dice = Vec::new();
    for term in plain(text).split(['+', ',']) {
        let parts = pattern!(r"^\s*([1-9]\d{0,3}|)[dD]([1-9]\d{0,2})\s*$").captures(term).ok_or_else(unreadable)?;
        dice.extend(std::iter::repeat_n(
            parts[2].parse::<u32>().map_err(|_| unreadable())?,
            parts[1].parse().unwrap_or(1),
        ));
        if dice.len() > ACTION_DICE {
            return Err(Error::new(format!("there may be {ACTION_DICE} action dice at most")));
        }
    }
    Ok(dice)
}

/// A signed whole number, as in `+2` or `- 1`.
pub fn signed(part: Part, digits: &str) -> Result<i32> {
    let number = digits
        .split_whitespace()
        .collect::<String>()
        .parse()
        .ok()
        .filter(|number: &i32| (-1000..=1000).contains(number));
    number.ok_or_else(|| part.error(format!("`{digits}` is not a number from -1000 to 1000")))
}

/// The dice or number that `part` starts with, and the rest of it.
pub fn leading_roll<'a>(part: Part<'a>, context: &Context) -> Result<Option<(Roll, Part<'a>)>> {
    let Some(found) = pattern!(r"(?i)^(?:\d*d[\d%]+|\d+)(?:\s*[+-]\s*(?:\d*d\d+|\d+))*").find(part.text) else {
        return Ok(None);
    };
    let roll = context
        .roll(&found.as_str().split_whitespace().collect::<String>())
        .map_err(|error| error.at(&part.slice(found.range()).origin()))?;
    if roll.max() > 10_000 {
        return Err(part.slice(found.range()).error("a figure in a stat line may be 10,000 at most"));
    }
    Ok(Some((roll, part.from(found.end()).trim())))
}

pub struct Reader<'a, 'n> {
    pub context: &'a Context,
    /// A `Dmg` field, for attacks with no damage of their own.
    pub damage: Option<Part<'a>>,
    pub deed: Option<Roll>,
    pub unsimulated: &'n mut Vec<String>,
}

impl Reader<'_, '_> {
    /// Of attacks joined by "or", the first that does damage is used. The action dice take turns
    /// among those joined by "and".
    pub fn attacks(&mut self, field: Part, actions: &[u32]) -> Result<Vec<Attack>> {
        let mut routine: Vec<Attack> = Vec::new();
        for choice in field.split(pattern!(r"(?i)\sor\s")) {
            if !routine.is_empty() {
                self.unsimulated.push(format!("the other attack, {}", choice.words()));
                continue;
            }
            for part in choice.split(pattern!(r"(?i)\s(?:and|plus|&)\s|,")) {
                match self.attack(part)? {
                    Some((attack, times)) => routine.extend(std::iter::repeat_n(attack, times)),
                    None => self.unsimulated.push(format!("the attack {}", part.words())),
                }
            }
        }
        if let Some(unused) = routine.get(actions.len()) {
            self.unsimulated.push(format!("{}, for want of an action die", unused.name));
        }
        Ok(actions.iter().zip(routine.iter().cycle()).map(|(&die, attack)| Attack { die, ..attack.clone() }).collect())
    }

    /// `None` if it has no bonus or does no damage; else also how many times it is listed.
    fn attack(&mut self, part: Part) -> Result<Option<(Attack, usize)>> {
        let outside = part.outside_brackets();
        // The last figure, because a magic weapon's name can start with one.
        let Some(bonus) =
            pattern!(r"(?:^|[\s)])([+-]\s*(?:\d*d\d+|\d+))((?:\s*[+-]\s*\d+\b)?)").captures_iter(&outside).last()
        else {
            return match pattern!(r"(?i)\b(?:melee|missile|ranged)\b.*\(").is_match(&outside)
                && pattern!(r"\dd\d").is_match(part.text)
            {
                true => Err(part.error("this attack has no bonus").help("write it like: bite +2 melee (1d6)")),
                false => Ok(None),
            };
        };
        let (name, rest) = (
            part.slice(0..bonus.get(1).map_or(0, |found| found.start())),
            part.from(bonus.get(0).map_or(0, |found| found.end())),
        );
        let mut deed = pattern!(r"(?i)\bdeed\b").is_match(part.text).then(|| self.deed.clone());
        // With a deed die a second figure adds to it. Without, the first is a magic weapon's name.
        let has_deed = bonus[1].contains('d');
        if has_deed {
            deed = Some(Some(
                self.context.roll(bonus[1].trim_start_matches('+')).map_err(|error| error.at(&part.origin()))?,
            ));
        }
        let figure = match &bonus[2] {
            "" if has_deed => 0,
            "" => signed(part, &bonus[1])?,
            last => signed(part, last)?,
        };
        if rest.text.starts_with('/') {
            return Err(part
                .error("these are several attacks in one")
                .help("join them like: claw +2 melee (1d4) and claw +2 melee (1d6)"));
        }
        if let Some(None) = deed {
            self.unsimulated.push("a deed die whose size is not given".to_owned());
        }
        let brackets = pattern!(r"\((_*)\)")
            .captures_iter(&rest.outside_brackets())
            .filter_map(|found| found.get(1))
            .map(|inside| rest.slice(inside.range()))
            .collect::<Vec<_>>();
        let mut damage = None;
        let bare = pattern!(r"(?i)\b\d*d\d").find(&rest.outside_brackets()).map(|found| rest.from(found.start()));
        for text in brackets.into_iter().chain(bare).chain(self.damage) {
            if damage.is_none() {
                damage = self.damage_in(text)?;
            }
        }
        let times = pattern!(r"(?i)^([2-9])\s|[(\s][x*]\s*([2-9])\b|\(([2-9])\)").captures(name.text);
        let times = times.and_then(|found| found.iter().skip(1).flatten().next()?.as_str().parse().ok()).unwrap_or(1);
        Ok(damage.map(|damage| {
            (Attack { name: name.trim().words(), die: 20, bonus: figure, damage, deed: deed.flatten() }, times)
        }))
    }

    /// Reads `1d4 plus poison`, `range 60', 1d4+2`, `1 point` or `1d3 plus 1 hp of heat damage`.
    fn damage_in(&mut self, text: Part) -> Result<Option<Roll>> {
        let mut total: Option<Roll> = None;
        let mut left_over = Vec::new();
        for piece in text.split(pattern!(r"(?i)[,;]|\s(?:plus|and)\s")) {
            let figure =
                piece.from(pattern!(r"(?i)^(?:dmg|damage):?\s*").find(piece.text).map_or(0, |found| found.end()));
            let other_than_damage = pattern!(
                r"(?i)^(?:'|ft\b|feet\b|%|/|rounds?\b|turns?\b|(?:points? )?(?:of )?(?:str|agi|sta|per|int|luck))"
            );
            match leading_roll(figure, self.context)? {
                Some((roll, rest)) if !other_than_damage.is_match(&rest.words()) => {
                    let sum = total.map_or(roll.to_string(), |before| format!("{before}+{roll}"));
                    total = Some(self.context.roll(&sum).map_err(|error| error.at(&piece.origin()))?);
                    if !pattern!(r"(?i)^(?:\+ ?deed(?: die)?|points?|pts?|hp|dmg|damage)?$").is_match(&rest.words()) {
                        left_over.push(rest.words());
                    }
                }
                _ if pattern!(r"(?i)\brange\b").is_match(piece.text) => {}
                _ => left_over.push(piece.words()),
            }
        }
        if total.is_some() {
            self.unsimulated.extend(left_over.into_iter().map(|words| format!("\"{words}\" on a hit")));
        }
        Ok(total)
    }
}
