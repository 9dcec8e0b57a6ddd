//! How many foes a stat line's name says that there are.

use super::paste::Part;
use crate::dice::Roll;
use crate::error::Result;
use crate::format::Context;
use crate::text::{capitalize, pattern};

const UNITS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
                     seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

/// `twenty-two` as `22`. Figures and dice stay as they are.
fn figure(word: &str) -> Option<String> {
    let word = word.to_lowercase();
    let place = |words: &str, word: &str| words.split(' ').position(|known| known == word);
    let (first, second) = word.split_once('-').unwrap_or((&word, ""));
    let number = match (place(TENS, first), place(UNITS, second)) {
        (Some(tens), Some(units)) => 10 * tens + 21 + units,
        (Some(tens), None) if second.is_empty() => 10 * tens + 20,
        _ if word.ends_with("dozen") => 12,
        _ if pattern!(r"^(?:\d*d\d+|\d+)(?: ?[+-] ?\d+)?$").is_match(&word) => return Some(word),
        _ => place(UNITS, &word)? + 1,
    };
    Some(number.to_string())
}

/// Reads `Cultist (3)`, `Rats [2d4]`, `Guards (three)`, `Orc x4`, `Six statues` or `4x guard`.
pub fn name_and_count(part: Part, context: &Context, unsimulated: &mut Vec<String>) -> Result<(String, Option<Roll>)> {
    let words = part.words();
    let roll = |text: &str| context.roll(text).map(Some).map_err(|error| error.at(&part.origin()));
    let after = pattern!(
        r"(?i)[(\[] ?(?:[x*] ?)?((?:\d*d\d+|\d+)(?: ?[+-] ?\d+)?|[a-z-]+) ?(\+[^)]*|(?:total|each|per|or)\b[^)]*)?[)\]]|(?:\s[x*] ?|, )(\d+)$"
    );
    let counts =
        after.captures_iter(&words).find_map(|found| Some((figure(found.get(1).or(found.get(3))?.as_str())?, found)));
    if let Some((count, found)) = counts {
        let more = found.get(2).filter(|more| more.as_str() != "total");
        unsimulated.extend(more.map(|more| format!("\"{}\" in their number", more.as_str())));
        return Ok((words.replacen(&found[0], "", 1).split_whitespace().collect::<Vec<_>>().join(" "), roll(&count)?));
    }
    // A number anywhere else may be part of the name, so the reading is spelled out.
    let before = pattern!(r"(?i)^(a dozen|\d+|\S+)(?: ?[x*])? (.+)$").captures(&words);
    if let Some((count, found)) = before.and_then(|found| Some((figure(&found[1])?, found))) {
        unsimulated.push(format!("\"{words}\" is taken as {count} of them; if it is one, add (1)"));
        return Ok((capitalize(&found[2]), roll(&count)?));
    }
    if words.split([' ', '(', ')', '[', ']', ',']).any(|word| figure(word).is_some_and(|count| count != "1")) {
        unsimulated
            .push("the number in its name is not taken as how many there are; for that, add it like (3)".to_owned());
    }
    Ok((if words.is_empty() { "Foe".to_owned() } else { words }, None))
}
