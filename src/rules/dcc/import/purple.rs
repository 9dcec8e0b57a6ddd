//! Purple Sorcerer characters, as party entries. Text and JSON meet here, in a `Printed` sheet.

use super::paste::Paste;
use super::{purple_json, purple_text};
use crate::error::{Origin, Result};
use crate::format::{Context, Node, Table};
use crate::rules::dcc::abilities::Ability;
use crate::rules::dcc::augur;
use crate::text::{fold, pattern};

/// The figures that every sheet prints, beside the six scores.
const FIGURES: [&str; 6] = ["hp", "ac", "initiative", "reflex", "fortitude", "will"];
/// What one with no weapon does, before her Strength modifier.
const FISTS: &str = "1d3";

/// One character, as keys of a party entry that point into her file.
pub struct Printed {
    pub start: Origin,
    pub keys: Table,
    /// Her occupation, or her class above level 0.
    pub calling: String,
    pub occupation: String,
    pub lucky_sign: String,
    pub unsimulated: Vec<String>,
}

impl Printed {
    pub fn new(start: Origin) -> Self {
        Self {
            start,
            keys: Table::new(),
            calling: String::new(),
            occupation: String::new(),
            lucky_sign: String::new(),
            unsimulated: Vec::new(),
        }
    }

    pub fn set(&mut self, key: &str, value: impl Into<String>, origin: &Origin) {
        self.keys.insert(key.to_owned(), Node::text_at(value, origin));
    }

    fn finish(mut self, context: &Context) -> Result<Table> {
        let start = self.start.clone();
        if let Some(missing) = Ability::WORDS.iter().chain(&FIGURES).find(|key| !self.keys.contains_key(**key)) {
            return Err(start
                .error(format!("this character has no {missing}"))
                .help("paste each character whole, as the generator prints her"));
        }
        let people = [("dwar", "dwarf"), ("el", "elf"), ("halfling", "halfling")];
        let first_words =
            [&self.calling, &self.occupation].map(|words| fold(words).split('_').next().unwrap_or_default().to_owned());
        let is = |stem: &str| {
            first_words
                .iter()
                .any(|word| word.strip_prefix(stem).is_some_and(|end| ["", "f", "ven", "vish"].contains(&end)))
        };
        self.set("ancestry", people.iter().find(|(stem, _)| is(stem)).map_or("human", |people| people.1), &start);
        let augur =
            pattern!(r"\(([^)]*)").captures(&self.lucky_sign).and_then(|found| augur::from_description(&found[1]));
        self.set("augur", augur.map_or("none".to_owned(), |roll| roll.to_string()), &start);
        self.set("printed", "true", &start);
        if first_words[0] == "cleric" && self.keys.contains_key("level") {
            self.set("healer", "true", &start);
        }
        if !self.keys.contains_key("damage") {
            let strength = self.keys["strength"].to_string().parse().map_or(0, crate::rules::dcc::abilities::modifier);
            self.set("damage", format!("{FISTS}{strength:+}").trim_end_matches("+0"), &start);
        }
        let name =
            self.keys.entry("name".to_owned()).or_insert_with(|| Node::text_at(&self.calling, &start)).to_string();
        if !self.unsimulated.is_empty() {
            context.note(format!("{}: {}", crate::text::printable(&name), self.unsimulated.join("; ")));
        }
        Ok(self.keys)
    }
}

pub fn party(file: &Origin, context: &Context) -> Result<Vec<Table>> {
    let printed = match pattern!(r#"^\s*[{\[]\s*["{\]}]"#).is_match(file.text()) {
        true => purple_json::read(file)?,
        false => purple_text::read(Paste::new(file).whole())?,
    };
    if printed.is_empty() {
        let help = "export plain text or JSON from Purple Sorcerer; in text, a character starts at `0-level Occupation:` or at a line like `Neutral Cleric (1st level)`";
        return Err(file.error("there is no character in this file").help(help));
    }
    printed.into_iter().map(|character| character.finish(context)).collect()
}
