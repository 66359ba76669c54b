//! Telling the spellings of a rule apart, and choosing the one to write.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::error::{quoted, words_of};
use super::hensel::Isotropic;
use super::{Neighbourhood, Rule, RuleError, map, names, notation};

/// Several times the longest rule that there is.
const MAX_BYTES: usize = 1000;

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let rule = text.trim();
        if rule.is_empty() {
            return Err(RuleError::spelling("the rule is empty", 0..text.len()));
        }
        if text.len() > MAX_BYTES {
            let cause = format!("the rule is longer than the limit of {MAX_BYTES} characters");
            return Err(RuleError::spelling(cause, 0..text.len()));
        }
        if let Some(states) = two_states(text) {
            // Blanks keep every other character in its place, for errors.
            let blanks = " ".repeat(states.len());
            return [&text[..states.start], &blanks, &text[states.end..]].concat().parse();
        }
        if let Some(family) = foreign_family(rule) {
            let rule = quoted(rule);
            return Err(RuleError::Family { rule, family });
        }
        if let Some(colon) = text.find(':') {
            let cause = "a rule by itself cannot have a suffix for edges";
            return Err(RuleError::spelling(cause, colon..text.len()));
        }
        if let Some(data) = map_data(rule) {
            return map::parse(data, text.trim_end().len() - data.len());
        }
        let words: Vec<_> = words_of(text).map(|place| &text[place]).collect();
        let is_state = |word: &&str| ["alive", "dead"].iter().any(|s| s.eq_ignore_ascii_case(word));
        if words.iter().any(is_state) {
            return Self::from_words(&words);
        }
        notation::parse(text).or_else(|mistake| match names::look_up(rule) {
            Some(known) => Ok(known),
            None if looks_like_notation(rule) => Err(mistake),
            None => Err(RuleError::Name { name: quoted(rule) }),
        })
    }
}

fn map_data(rule: &str) -> Option<&str> {
    let (tag, data) = rule.split_at_checked(3)?;
    tag.eq_ignore_ascii_case("map").then(|| data.trim_start())
}

fn looks_like_notation(rule: &str) -> bool {
    let counts = rule.strip_prefix(['B', 'b', 'S', 's']).unwrap_or(rule);
    rule.contains('/') || counts.starts_with(|symbol: char| symbol.is_ascii_digit())
}

/// Where a Generations rule says that it has two states, and so no dying ones: `23/36/2`,
/// `B36/S23/C2`, `g2b36s23`.
fn two_states(text: &str) -> Option<Range<usize>> {
    let rule = text.trim_start();
    if rule.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("g2b")) {
        let start = text.len() - rule.len();
        return Some(start..start + 2);
    }
    let (parts, last) = text.rsplit_once('/')?;
    let states = last.trim_end().trim_end_matches(['h', 'H', 'v', 'V']);
    let is_last_part = match map_data(parts.trim()) {
        Some(table) => map::neighbourhood_of(table).is_some(),
        None => parts.matches('/').count() == 1,
    };
    let is_two = ["2", "c2", "g2"].iter().any(|two| two.eq_ignore_ascii_case(states.trim()));
    (is_last_part && is_two).then(|| parts.len()..parts.len() + 1 + states.len())
}

/// The name of the family, if the rule is recognisably of one that is not run here.
fn foreign_family(rule: &str) -> Option<&'static str> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    let rule = rule.split(':').next()?;
    if let Some(data) = map_data(rule) {
        // The table's own digits include the slash.
        let (table, states) = data.rsplit_once('/')?;
        let has_states = map::neighbourhood_of(table).is_some() && is_number(states);
        return has_states.then_some("Generations");
    }
    let rule = rule.to_ascii_lowercase().replace(' ', "");
    let number_then = |prefix: &str, next: char| {
        let rest = rule.strip_prefix(prefix).and_then(|rest| rest.split_once(next));
        rest.is_some_and(|(number, _)| is_number(number))
    };
    let third_part = rule.splitn(3, '/').nth(2);
    let states = third_part.map(|part| part.trim_matches(['c', 'g', 'h', 'v']));
    if states.is_some_and(is_number) || number_then("g", 'b') {
        Some("Generations")
    } else if number_then("r", ',')
        || rule.split(',').count() == 5 && rule.split(',').all(is_number)
    {
        Some("Larger than Life")
    } else if ["w", "rule"].iter().any(|w| rule.strip_prefix(w).is_some_and(is_number)) {
        Some("Wolfram")
    } else if rule.ends_with("super") || rule.ends_with("investigator") {
        Some("multi-state")
    } else {
        None
    }
}

/// Writes Golly's canonical form.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        let isotropic =
            || Isotropic::of(self).filter(|_| self.neighbourhood == Neighbourhood::Moore);
        if self.spelt_as_map {
            map::write(self, &mut text)?;
        } else if let Some(counts) = self.counts {
            notation::write_counts(counts, self.neighbourhood, &mut text)?;
        } else if let Some(shapes) = isotropic() {
            notation::write_shapes(&shapes, &mut text)?;
        } else {
            map::write(self, &mut text)?;
        }
        f.pad(&text)
    }
}
