//! MAP rules: the whole truth table in base 64.

use std::fmt::{self, Write};

use super::error::quoted;
use super::{Neighbourhood, Rule, RuleError};

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The window bits that make up an entry's index, highest first, as Golly's two-state algorithms
/// order them.
fn index_bits(neighbourhood: Neighbourhood) -> &'static [u16] {
    match neighbourhood {
        Neighbourhood::Moore => &[8, 7, 6, 5, 4, 3, 2, 1, 0],
        Neighbourhood::VonNeumann => &[7, 5, 4, 3, 1],
        Neighbourhood::Hexagonal => &[1, 0, 5, 4, 3, 8, 7],
    }
}

fn index_of(window: u16, neighbourhood: Neighbourhood) -> usize {
    let bits = index_bits(neighbourhood).iter();
    bits.fold(0, |index, bit| index << 1 | usize::from(window >> bit & 1))
}

fn digit_count(neighbourhood: Neighbourhood) -> usize {
    (2usize << neighbourhood.size()).div_ceil(6)
}

/// The neighbourhood whose table is as long as `data`.
pub(super) fn neighbourhood_of(data: &str) -> Option<Neighbourhood> {
    use Neighbourhood::{Hexagonal, Moore, VonNeumann};
    let digits = data.trim_end_matches('=').len();
    [Moore, Hexagonal, VonNeumann]
        .into_iter()
        .find(|&neighbourhood| digit_count(neighbourhood) == digits)
}

/// Reads what follows `MAP`, which lies at byte `start` of the rule string.
pub(super) fn parse(data: &str, start: usize) -> Result<Rule, RuleError> {
    let digit = |(at, symbol): (usize, char)| {
        DIGITS.find(symbol).ok_or_else(|| {
            let cause = format!(
                "a MAP rule is written in base 64, which has no `{}`",
                quoted(&symbol.to_string())
            );
            RuleError::spelling(cause, start + at..start + at + symbol.len_utf8())
        })
    };
    let digits = data.trim_end_matches('=').char_indices().map(digit);
    let digits = digits.collect::<Result<Vec<_>, _>>()?;
    let neighbourhood = neighbourhood_of(data).ok_or_else(|| {
        let cause = format!(
            "the MAP rule has {} characters, but must have 86 (Moore), 22 (hexagonal) or 6 (von \
             Neumann)",
            digits.len()
        );
        RuleError::spelling(cause, start..start + data.len())
    })?;
    let rule = Rule::tabulated(neighbourhood, |window| {
        let index = index_of(window, neighbourhood);
        digits[index / 6] >> (5 - index % 6) & 1 == 1
    });
    Ok(Rule { spelt_as_map: true, ..rule })
}

pub(super) fn write(rule: &Rule, f: &mut impl Write) -> fmt::Result {
    let mut digits = vec![0; digit_count(rule.neighbourhood)];
    for window in (0..512).filter(|&window| rule.next(window)) {
        let index = index_of(window, rule.neighbourhood);
        digits[index / 6] |= 1 << (5 - index % 6);
    }
    f.write_str("MAP")?;
    digits.into_iter().try_for_each(|digit: usize| f.write_str(&DIGITS[digit..=digit]))
}
