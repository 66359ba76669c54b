//! The puzzle's own way to give a rule: `alive` or `dead` for each number of neighbours.

use gridgame_core::{Rule, RuleError};

use crate::error::{Error, Result};
use crate::text::quoted;

/// No judge sends anywhere near this many rules.
pub(super) const MAX_RULE_WORDS: usize = 100_000;

pub(super) fn is_state(word: &str) -> bool {
    word.eq_ignore_ascii_case("dead") || word.eq_ignore_ascii_case("alive")
}

/// The rule of the first nine `words`. An error about the whole list points to `list`.
pub(super) fn rule_list(words: &[&str], list: &str, notes: &mut Vec<String>) -> Result<Rule> {
    let fault =
        |error: RuleError, place| Error::input(error.to_string()).at(place).with_hint(error.hint());
    if let Some(index) = words.iter().position(|word| !is_state(word)) {
        let word = quoted(words[index]).trim_matches('`').into();
        return Err(fault(RuleError::Word { index, word }, words[index]));
    }
    if words.len() > 9 {
        notes.push(format!(
            "there are {} rules, but no cell has over 8 neighbours: the first nine were used",
            words.len()
        ));
    }
    Rule::from_words(&words[..words.len().min(9)]).map_err(|error| fault(error, list))
}
