//! What the words between two values say about the second.

use crate::codec::json::Key;
use crate::codec::role::Role;
use crate::text::{after, before_part, is_one_of, last_line, lines, trimmed_lines};

/// Headings under which values belong to another part of the text.
const HEADINGS: [&str; 7] =
    ["example", "explanation", "constraint", "note", "样例", "解释", "说明"];
/// More words than a declaration has make a sentence.
const MAX_LABEL_WORDS: usize = 8;

/// The text from the end of one value to the start of the next.
#[derive(Clone, Copy)]
pub(super) struct Label<'a> {
    pub(super) whole: &'a str,
}

impl<'a> Label<'a> {
    pub(super) fn new(whole: &'a str) -> Self {
        Self { whole }
    }

    /// The part that belongs to the value: the last line that is not empty.
    pub(super) fn line(self) -> &'a str {
        let mut text = self.whole.trim_end();
        // A fence may stand between name and value.
        if last_line(text).trim_start().starts_with("```") {
            text = before_part(text, last_line(text)).trim_end();
        }
        last_line(text)
    }

    pub(super) fn role(self) -> Role {
        Role::of(self.line())
    }

    /// Whether it ends with `grid:` or `grid =`.
    pub(super) fn is_grid_key(self) -> bool {
        let name = self.whole.trim_end().strip_suffix([':', '=', '：']).map(str::trim_end);
        let end = name.and_then(|name| name.get(name.len().checked_sub(4)?..));
        end.is_some_and(|end| end.eq_ignore_ascii_case("grid"))
    }

    pub(super) fn is_explanation(self) -> bool {
        self.has_heading(&["explanation", "解释"])
    }

    fn has_heading(self, headings: &[&str]) -> bool {
        let is_heading = |line: &str| {
            let line =
                line.trim_start_matches(|symbol: char| !symbol.is_alphabetic()).to_lowercase();
            headings.iter().any(|heading| line.starts_with(heading))
        };
        lines(self.whole).any(is_heading)
    }

    /// Whether the value belongs with the one before it, as no prose comes between them.
    pub(super) fn continues(self) -> bool {
        let is_code = |line: &str| {
            let line = line.trim_start_matches([' ', '\t', ';', ',', ')']);
            line.starts_with(['#', '%', '/', '`']) || line.contains('=') || !has_words(line)
        };
        lines(before_part(self.whole, self.line())).all(is_code)
            && self.line().split_whitespace().count() <= MAX_LABEL_WORDS
            && !self.has_heading(&HEADINGS)
    }

    /// What it has besides the value's own name.
    pub(super) fn skipped(self) -> &'a str {
        let line = self.line();
        let others = line.rfind([',', ';']).filter(|&at| line[..at].contains([':', '=']));
        &self.whole[..before_part(self.whole, line).len() + others.unwrap_or(0)]
    }
}

pub(super) fn is_in_name(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric() || symbol == '_'
}

/// Whether a text has more than punctuation, fences and the word `Input`.
pub(super) fn has_words(text: &str) -> bool {
    let mut words = trimmed_lines(text)
        .filter(|line| !line.starts_with("```"))
        .flat_map(|line| line.split(|symbol: char| !symbol.is_alphanumeric()));
    words.any(|word| !word.is_empty() && !word.eq_ignore_ascii_case("input"))
}

/// The key that a variable of this name stands for.
pub(super) fn key_named(name: &str) -> Option<Key> {
    const PLURALS: [&str; 6] = ["turns", "steps", "generations", "gens", "iterations", "rounds"];
    let noun = after("num", name).or_else(|| after("n", name)).unwrap_or(name);
    let key = Key::named(name).filter(|key| !matches!(key, Key::Grid | Key::Expected));
    key.or(is_one_of(noun.trim_start_matches('_'), &PLURALS).then_some(Key::Turns))
}
