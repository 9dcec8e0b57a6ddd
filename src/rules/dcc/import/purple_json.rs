//! Purple Sorcerer's JSON, which has only 0-level characters.

use indexmap::IndexMap;
use serde_json::Value;
use serde_json::value::RawValue;

use super::purple::Printed;
use crate::error::{Origin, Result};
use crate::text::plain;

/// Its names for our keys. `attackDamage` already includes the modifier.
const KEYS: [(&str, &str); 15] = [
    ("name", "name"),
    ("strengthScore", "strength"),
    ("agilityScore", "agility"),
    ("staminaScore", "stamina"),
    ("personalityScore", "personality"),
    ("intelligenceScore", "intelligence"),
    ("luckScore", "luck"),
    ("armorClass", "ac"),
    ("hitPoints", "hp"),
    ("attackMod", "attack"),
    ("attackDamage", "damage"),
    ("initiative", "initiative"),
    ("saveReflex", "reflex"),
    ("saveFort", "fortitude"),
    ("saveWill", "will"),
];

type Object<'a> = IndexMap<String, &'a RawValue>;

pub fn read(file: &Origin) -> Result<Vec<Printed>> {
    let whole: &RawValue = serde_json::from_str(file.text()).map_err(|fault| {
        let line: usize = file.text().split_inclusive('\n').take(fault.line().saturating_sub(1)).map(str::len).sum();
        let at = line + fault.column().saturating_sub(1);
        file.part(at..at + 1).error(format!("this is not valid JSON: {fault}"))
    })?;
    let list = serde_json::from_str::<Object>(whole.get())
        .ok()
        .and_then(|object| object.get("characters").copied())
        .unwrap_or(whole);
    let characters = serde_json::from_str::<Vec<&RawValue>>(list.get()).unwrap_or_else(|_| vec![list]);
    characters.into_iter().map(|character| printed(character, file)).collect()
}

/// A raw value is a slice of the file, so its address says where it stands.
fn place(value: &RawValue, file: &Origin) -> Origin {
    let start = value.get().as_ptr().addr() - file.text().as_ptr().addr();
    file.part(start..start + value.get().len())
}

fn printed(character: &RawValue, file: &Origin) -> Result<Printed> {
    let mut printed = Printed::new(place(character, file));
    let object: Object =
        serde_json::from_str(character.get()).map_err(|_| printed.start.error("a character is a JSON object"))?;
    let field = |name: &str| {
        let (_, raw) = object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        let text = match serde_json::from_str(raw.get()).ok()? {
            Value::String(text) => plain(text.trim()),
            Value::Null => return None,
            other => other.to_string(),
        };
        (!text.is_empty()).then(|| (text, place(raw, file)))
    };
    for (theirs, ours) in KEYS {
        if let Some((text, origin)) = field(theirs) {
            printed.set(ours, text, &origin);
        }
    }
    let words = |name| field(name).map(|(text, _)| text);
    printed.calling = words("occTitle").unwrap_or_else(|| "Peasant".to_owned());
    printed.lucky_sign = words("luckySign").unwrap_or_default();
    Ok(printed)
}
