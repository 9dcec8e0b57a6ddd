//! Text as people type it, and as it is safe to show.

/// A name without the differences that nobody means: case, and dash against underscore or space.
pub fn fold(name: &str) -> String {
    plain(name.trim()).to_lowercase().replace(['-', ' '], "_")
}

/// Text with a word processor's dashes, quotes, spaces and ligatures put back to ASCII.
pub fn plain(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    text.chars().for_each(|letter| push_plain(&mut out, letter));
    out
}

pub fn push_plain(out: &mut String, letter: char) {
    match letter {
        '\u{2010}'..='\u{2015}' | '−' => out.push('-'),
        '‘' | '’' | '′' => out.push('\''),
        '“' | '”' => out.push('"'),
        '×' => out.push('*'),
        'ﬁ' => out.push_str("fi"),
        'ﬂ' => out.push_str("fl"),
        '\u{ad}' | '\u{200b}' | '\u{feff}' => {}
        _ if letter.is_whitespace() => out.push(' '),
        _ => out.push(letter),
    }
}

/// One line that cannot steer a terminal, reorder its neighbours or break an XML file.
pub fn printable(text: &str) -> String {
    let shown = |letter: char| match letter {
        '\n' | '\r' | '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if letter.is_control() => '\u{fffd}',
        _ => letter,
    };
    text.chars().map(shown).collect()
}

/// The start of a text that is too long to show whole.
pub fn shorten(text: &str, letters: usize) -> String {
    if text.chars().count() <= letters {
        return text.to_owned();
    }
    text.chars().take(letters.saturating_sub(1)).collect::<String>().trim_end().to_owned() + "…"
}

/// `multiple_personalities` as `Multiple personalities`.
pub fn capitalize(name: &str) -> String {
    let mut letters = name.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect::<String>().replace('_', " ")
}

/// `multiple_personalities` as `Multiple Personalities`.
pub fn title_case(name: &str) -> String {
    name.split('_').map(capitalize).collect::<Vec<_>>().join(" ")
}

/// A word of a command, as a shell needs it.
pub fn quoted(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || "-_./=%+,:".contains(letter));
    if is_plain { word.to_owned() } else { shlex::try_quote(word).map_or_else(|_| word.replace('\0', ""), Into::into) }
}

/// `1234567` as `1,234,567`.
pub fn thousands(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// `1 point`, `2 points`.
pub fn counted(count: impl Into<i64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($text).expect("the pattern is well formed"));
        &*PATTERN
    }};
}
pub(crate) use pattern;
