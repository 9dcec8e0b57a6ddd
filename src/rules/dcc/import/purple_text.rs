//! Purple Sorcerer's plain text, for 0-level and upper-level characters.

use super::attacks::signed;
use super::paste::Part;
use super::purple::Printed;
use crate::error::Result;
use crate::limits;
use crate::rules::dcc::abilities::{Ability, modifier};
use crate::text::{fold, pattern};

pub fn read(text: Part) -> Result<Vec<Printed>> {
    // Someone may have typed a name above the first line.
    let opening = pattern!(
        r"(?im)^(?: *name *:[^\n]*\n)? *(?:0-level +occupation *:|(?:lawful|neutral|chaotic) +[a-z ]+\( *\d+[a-z]* +level *\))"
    );
    let starts: Vec<usize> =
        opening.find_iter(text.text).map(|found| found.start()).take(limits::CHARACTERS + 1).collect();
    let blocks = text.cut_at(&starts);
    if let Some(found) = pattern!(r"(?im)^ *strength *: *\d").find(blocks[0].text).filter(|_| !starts.is_empty()) {
        return Err(blocks[0].slice(found.range()).error("these scores come before the first line of any character"));
    }
    blocks[1..].iter().map(|block| character(block.trim())).collect()
}

fn character(block: Part) -> Result<Printed> {
    let mut printed = Printed::new(block.origin());
    let (mut weapons, mut base_attack) = (Vec::new(), None);
    for line in block
        .text
        .split_inclusive('\n')
        .scan(0, |start, line| Some(block.from(std::mem::replace(start, *start + line.len())).slice(0..line.len())))
    {
        if let Some(found) =
            pattern!(r"(?i)^ *(lawful|neutral|chaotic) +([a-z ]+?) *\( *(\d+)[a-z]* +level").captures(line.text)
        {
            printed.set("alignment", &found[1], &line.origin());
            printed.set("level", &found[3], &line.origin());
            printed.calling = found[2].to_owned();
        }
        for field in line.split(pattern!(";")) {
            let Some(colon) = field.outside_brackets().find(':') else { continue };
            let (label, value) = (fold(&field.slice(0..colon).words()), field.from(colon + 1).trim());
            match label.as_str() {
                "0_level_occupation" => printed.calling = value.words(),
                "occupation" => printed.occupation = value.words(),
                "lucky_sign" => printed.lucky_sign = value.words(),
                "name" => printed.set("name", value.words(), &value.origin()),
                "attack_dice" => printed.set("actions", value.words(), &value.origin()),
                "base_attack_mod" => base_attack = Some(value),
                // The main weapon is the one she fights with.
                "main_weapon" => weapons.insert(0, value),
                "weapon" | "occupation_weapon" | "secondary_weapon" => weapons.push(value),
                "spells" => printed.unsimulated.push("her spells".to_owned()),
                "warrior_trait" | "dwarf_skill" | "halfling_skills" | "thief_ability" | "elf_trait" => {
                    printed.unsimulated.push(value.words())
                }
                _ => figure(&label, field, value, &mut printed)?,
            }
        }
    }
    match (weapons.split_first(), base_attack) {
        (Some((weapon, others)), _) => {
            arm(*weapon, &mut printed)?;
            printed.unsimulated.extend(others.iter().map(|other| format!("the other weapon, {}", other.words())));
        }
        (None, Some(base)) => {
            let strength =
                printed.keys.get("strength").and_then(|score| score.to_string().parse().ok()).map_or(0, modifier);
            set_attack(base, base.text, strength, &mut printed)?;
        }
        (None, None) => {}
    }
    Ok(printed)
}

/// A score or a figure, whose first number counts: `AC: (15)* (Hide + Shield (+4))`.
fn figure(label: &str, field: Part, value: Part, printed: &mut Printed) -> Result<()> {
    let renamed = [
        ("init", "initiative"),
        ("ref", "reflex"),
        ("fort", "fortitude"),
        ("will", "will"),
        ("hp", "hp"),
        ("ac", "ac"),
    ];
    let key = renamed
        .iter()
        .find(|(theirs, _)| *theirs == label)
        .map(|names| names.1)
        .or_else(|| Ability::WORDS.iter().copied().find(|&ability| ability == label));
    let Some(key) = key else { return Ok(()) };
    if printed.keys.contains_key(key) {
        return Err(field
            .error("this comes twice for one character")
            .help("has the first line of the next character been lost?"));
    }
    let number = pattern!(r"^\(? *([+-]? *\d+) *(?:[()*]|$)")
        .captures(value.text)
        .ok_or_else(|| field.error(format!("{key} needs a whole number")))?;
    printed.set(key, signed(value, &number[1])?.to_string(), &value.origin());
    Ok(())
}

/// Reads `Hammer (as club) -1 (1d4-1)` or `+2 Flail melee d10+2+2 (dmg 1d6+2+deed)`.
fn arm(weapon: Part, printed: &mut Printed) -> Result<()> {
    let found = pattern!(r"(?i)\s(\+?\d?d\d+(?:[+-]\d+)*|[+-]?\d+(?:[+-]\d+)*) *\((?:dmg:? *)?(\d*d\d+(?: *[+-] *\d+)*|\d+)(?:/\d*d\d+(?: *[+-] *\d+)*)?(?: *\+ *deed)?\)\W*$")
        .captures(weapon.text)
        .ok_or_else(|| weapon.error("cannot read this weapon").help("it should end with its attack bonus and damage: Club +1 (1d4+1)"))?;
    printed.set("damage", &found[2], &weapon.origin());
    set_attack(weapon, &found[1], 0, printed)
}

/// An attack bonus may start with a deed die.
fn set_attack(part: Part, text: &str, extra: i32, printed: &mut Printed) -> Result<()> {
    let deed = pattern!(r"(?i)^\+?\d?d\d+").find(text).map_or("", |found| found.as_str());
    if !deed.is_empty() {
        printed.set("deed", deed, &part.origin());
    }
    let terms =
        pattern!(r"[+-]? *[^+-]+").find_iter(&text[deed.len()..]).take(10).map(|term| signed(part, term.as_str()));
    printed.set("attack", (terms.sum::<Result<i32>>()? + extra).to_string(), &part.origin());
    Ok(())
}
