//! Pasted text with its typography undone, whose parts can still point into the original.

use std::ops::Range;

use crate::error::{Error, Origin};
use crate::text::push_plain;

pub struct Paste {
    text: String,
    /// For each byte of `text` and its end, the place in `origin`.
    places: Vec<usize>,
    origin: Origin,
}

impl Paste {
    pub fn new(origin: &Origin) -> Self {
        let (mut text, mut places) = (String::new(), Vec::new());
        let mut letters = origin.text().char_indices().peekable();
        while let Some((at, letter)) = letters.next() {
            match letter {
                '\r' if letters.peek().is_some_and(|&(_, next)| next == '\n') => {}
                '\r' | '\n' => text.push('\n'),
                _ => push_plain(&mut text, letter),
            }
            places.resize(text.len(), at);
        }
        places.push(origin.text().len());
        Self { text, places, origin: origin.clone() }
    }

    pub fn whole(&self) -> Part<'_> {
        Part { paste: self, start: 0, text: &self.text }
    }
}

#[derive(Clone, Copy)]
pub struct Part<'a> {
    paste: &'a Paste,
    start: usize,
    pub text: &'a str,
}

impl<'a> Part<'a> {
    pub fn slice(self, range: Range<usize>) -> Self {
        Self { start: self.start + range.start, text: &self.text[range], ..self }
    }

    pub fn from(self, start: usize) -> Self {
        self.slice(start..self.text.len())
    }

    /// Without the space and punctuation around it.
    pub fn trim(self) -> Self {
        let loose = |letter: char| letter.is_whitespace() || ";,.:".contains(letter);
        let rest = self.from(self.text.len() - self.text.trim_start_matches(loose).len());
        rest.slice(0..rest.text.trim_end_matches(loose).len())
    }

    /// On one line.
    pub fn words(self) -> String {
        crate::text::printable(&self.text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    pub fn origin(self) -> Origin {
        self.paste.origin.part(self.paste.places[self.start]..self.paste.places[self.start + self.text.len()])
    }

    pub fn error(self, cause: impl Into<String>) -> Error {
        self.origin().error(cause)
    }

    /// Its text with all that stands in brackets blanked, so that a search finds only what is outside.
    pub fn outside_brackets(self) -> String {
        let mut depth = 0usize;
        let mut blanked = String::with_capacity(self.text.len());
        for letter in self.text.chars() {
            depth -= usize::from(letter == ')' && depth > 0);
            match depth {
                0 => blanked.push(letter),
                _ => blanked.extend(std::iter::repeat_n('_', letter.len_utf8())),
            }
            depth += usize::from(letter == '(');
        }
        blanked
    }

    /// Splits at each match of `separator` that is outside brackets, and drops empty parts.
    pub fn split(self, separator: &regex_lite::Regex) -> Vec<Self> {
        let outside = self.outside_brackets();
        let cuts = separator
            .find_iter(&outside)
            .map(|found| found.range())
            .chain(std::iter::once(outside.len()..outside.len()));
        let parts = cuts.scan(0, |start, cut| Some(self.slice(std::mem::replace(start, cut.end)..cut.start).trim()));
        parts.filter(|part| !part.text.is_empty()).collect()
    }

    /// Cuts it in front of each of `starts`; the first part is what comes before them all.
    pub fn cut_at(self, starts: &[usize]) -> Vec<Self> {
        let ends = starts.iter().copied().chain([self.text.len()]);
        [0].into_iter().chain(starts.iter().copied()).zip(ends).map(|(start, end)| self.slice(start..end)).collect()
    }
}
