//! Finding the name and the fields of a stat line, wherever it wraps and whatever their order.

use indexmap::IndexMap;

use super::paste::Part;
use crate::error::Result;
use crate::text::pattern;

pub struct StatFields<'a> {
    pub whole: Part<'a>,
    pub name: Part<'a>,
    /// Keyed in lower case.
    pub fields: IndexMap<String, Part<'a>>,
    /// What belongs to no field.
    pub strays: Vec<Part<'a>>,
}

/// Cuts a paste into what comes before any stat line, then the stat lines. Blank lines cannot be
/// trusted to part them, so one starts wherever a name is followed by a first field.
pub fn blocks(text: Part<'_>) -> Vec<Part<'_>> {
    let field = pattern!(r"(?i)^ *(?:init|atk|dmg|ac|hd|hp|mv|act|sp|sv|al|crit)\b");
    let opening =
        pattern!(r"(?im)^(?:[^;:\n]*[^;:\s] *:\s*(?:init|atk|ac|hd|hp|mv|act|sv)\b|[^;:\n]*\binit:?\s*[+-]?\s*\d)");
    let mut starts: Vec<usize> = Vec::new();
    for found in opening.find_iter(text.text) {
        // A line that opens with a field goes on with the one before, unless that has ended.
        let before = text.text[..found.start()].trim_end();
        let reopens = pattern!(r"(?i)^ *init\b").is_match(found.as_str())
            && starts.last().is_some_and(|&last| pattern!(r"(?i)\binit\b").is_match(&before[last.min(before.len())..]));
        if starts.is_empty() || !field.is_match(found.as_str()) || before.ends_with('.') || reopens {
            // A name can stand on a line of its own, with no colon.
            let line = before.rfind('\n').map_or(0, |end| end + 1);
            let is_name = !before[line..].contains([';', '.', ':']) && starts.last().is_none_or(|&last| last < line);
            starts.push(if field.is_match(found.as_str()) && is_name { line } else { found.start() });
        }
    }
    text.cut_at(&starts)
}

impl<'a> StatFields<'a> {
    pub fn find(whole: Part<'a>) -> Result<Self> {
        let outside = whole.outside_brackets();
        if let Some(open) = outside.rfind('(').filter(|&open| !outside[open..].contains(')')) {
            return Err(whole.slice(open..open + 1).error("this bracket is never closed"));
        }
        let keyword = pattern!(r"(?i)\b(init|atk|dmg|ac|hd|hp|mv|act|sp|sv|al|crit)\b");
        let mut starts: Vec<(String, std::ops::Range<usize>)> = Vec::new();
        for found in keyword.find_iter(&outside) {
            let (word, before, after) =
                (found.as_str().to_lowercase(), outside[..found.start()].trim_end(), &outside[found.end()..]);
            let has_figure = after
                .trim_start_matches([' ', '\n', ':'])
                .starts_with(|next: char| next.is_ascii_digit() || "+-".contains(next));
            let in_prose = starts.last().is_some_and(|(field, _)| field == "sp" || field == "al");
            let known = starts.iter().any(|(field, _)| *field == word);
            let opens = match before.chars().last() {
                _ if starts.is_empty() => before.is_empty() || before.ends_with(':') || word == "init" && has_figure,
                Some(':') if word == "init" && has_figure => true,
                // Special powers name fields in passing: "AC 18 when curled up".
                _ if in_prose && known => false,
                Some(';') => true,
                _ if in_prose => found.as_str() == "SV",
                _ => {
                    if word == "hp" {
                        has_figure && !before.ends_with(|last: char| last.is_ascii_digit())
                    } else {
                        has_figure || found.as_str().starts_with(char::is_uppercase)
                    }
                }
            };
            if opens && known {
                return Err(whole
                    .slice(found.range())
                    .error(format!("`{}` comes twice in this stat line", found.as_str()))
                    .help("start each stat line on a new line, with its name and a colon"));
            }
            if opens {
                starts.push((word, found.range()));
            }
        }
        let parts = whole.cut_at(&starts.iter().map(|(_, range)| range.start).collect::<Vec<_>>());
        let (mut fields, mut strays) = (IndexMap::new(), Vec::new());
        for ((word, range), part) in starts.into_iter().zip(&parts[1..]) {
            let mut value = part.from(range.len());
            if word != "sp" {
                let pieces = value.split(pattern!(r";|\.(?:\s|$)"));
                strays.extend(pieces.iter().skip(1));
                value = pieces.first().copied().unwrap_or(part.slice(0..range.len()).from(range.len()));
            }
            fields.insert(word, value.trim());
        }
        Ok(Self { whole, name: parts[0].trim(), fields, strays })
    }

    pub fn get(&self, field: &str) -> Option<Part<'a>> {
        self.fields.get(field).copied()
    }
}
