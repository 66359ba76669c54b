//! Lists of the words `alive` and `dead`.

use gridgame_core::Rule;

use super::scanner::Scanner;
use crate::codec::rule_list::{MAX_RULE_WORDS, is_state, rule_list};
use crate::error::Result;
use crate::text::before_part;

/// Whether the list that starts here has more such words than a sentence about them would.
pub(in crate::codec) fn opens_rule_list(text: &str) -> bool {
    let inside = &text[1..text.floor_char_boundary(200)];
    let inside = inside.split([']', '}', '[', '{']).next().unwrap_or(inside);
    let mut words = inside.split(|symbol: char| !symbol.is_alphabetic()).filter(|w| !w.is_empty());
    words.clone().take(3).any(is_state) && words.by_ref().filter(|word| is_state(word)).count() > 3
}

pub(in crate::codec) fn is_at_state(scanner: &Scanner<'_>) -> bool {
    scanner.clone().scalar("").is_ok_and(|word| is_state(&word.text))
}

/// Without brackets, the list runs to the end of the text.
pub(in crate::codec) fn read_rule_list(
    scanner: &mut Scanner<'_>,
    notes: &mut Vec<String>,
) -> Result<Rule> {
    scanner.peek();
    let start = scanner.rest;
    let close = scanner.open();
    if close.is_none() && !is_at_state(scanner) {
        return Err(scanner.unexpected("an array of nine words"));
    }
    let mut words = Vec::with_capacity(9);
    while scanner.peek_code() != close {
        if words.len() == MAX_RULE_WORDS {
            return Err(scanner.unexpected("the end of the rules"));
        }
        words.push(word(scanner)?);
        let _ = scanner.eat_comma() || scanner.eat(b';');
    }
    close.inspect(|&close| _ = scanner.eat(close));
    rule_list(&words, scanner.since(start), notes)
}

/// One word, which Rust may spell `"dead".into()` or `String::from("dead")`.
fn word<'a>(scanner: &mut Scanner<'a>) -> Result<&'a str> {
    // Each puzzle of a batch has nine that are spelt like this.
    if let Some(inside) = scanner.rest.strip_prefix('"')
        && let Some(rest) = inside.strip_prefix("dead").or_else(|| inside.strip_prefix("alive"))
        && rest.starts_with("\",")
    {
        scanner.rest = &rest[1..];
        return Ok(before_part(inside, rest));
    }
    let is_wrapped = !scanner.is_at_quote() && scanner.open().is_some();
    let word = scanner.scalar("\"alive\" or \"dead\"")?.source.trim();
    if is_wrapped || scanner.rest.starts_with('.') && scanner.eat(b'.') && scanner.open().is_some()
    {
        scanner.expect(b')', "`)`")?;
    }
    Ok(word)
}
