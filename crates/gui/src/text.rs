//! Numbers and messages as people read them.

use gridgame_core::{Automaton, Count};
use gridgame_formats::printable;

/// A number with its thousands grouped or, from 10^18 up, its first digits.
pub(crate) fn number(count: &Count) -> String {
    let digits = count.to_string();
    if digits.len() <= 18 {
        return grouped(&digits);
    }
    let (first, exponent) = (digits.trim_end_matches('0'), digits.len() - 1);
    match first.len() {
        _ if first == "1" => format!("10^{exponent}"),
        1 => format!("{first}e{exponent}"),
        2..=4 => format!("{}.{}e{exponent}", &first[..1], &first[1..]),
        _ => format!("≈{}.{}e{exponent}", &first[..1], &first[1..4]),
    }
}

/// A number as briefly as it can be typed without loss.
pub(crate) fn exact(count: &Count) -> String {
    let (short, big) = (number(count), count.as_big());
    match big.count_ones() {
        _ if !short.starts_with('≈') => short,
        1 => format!("2^{}", big.bits() - 1),
        _ => count.to_string(),
    }
}

/// A number and its noun, as in `1 turn` and `1,000 turns`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", number(&count.into()), if count == 1 { "" } else { "s" })
}

/// A measure to about three digits, as in `60`, `1.2M` and `3.4e18`.
pub(crate) fn roughly(value: f64) -> String {
    let short = |value: f64| {
        if value < 100.0 { (value * 10.0).round() / 10.0 } else { value.round() }
    };
    match value.abs() {
        ..1e4 => short(value).to_string(),
        ..1e6 => format!("{}k", short(value / 1e3)),
        ..1e9 => format!("{}M", short(value / 1e6)),
        ..1e12 => format!("{}G", short(value / 1e9)),
        _ => format!("{value:.1e}"),
    }
}

/// A count in a few characters.
pub(crate) fn brief(count: &Count) -> String {
    match count.to_u64() {
        Some(_) => roughly(count.to_f64()),
        None => {
            let digits = count.to_string();
            format!("{}e{}", &digits[..1], digits.len() - 1)
        }
    }
}

/// A length of time in its largest unit.
pub(crate) fn duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min")];
    let (length, unit) =
        UNITS.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "s"));
    format!("{} {unit}", roughly((seconds / length).ceil()))
}

/// A message of the libraries as a sentence, with a window's quotation marks for a terminal's.
pub(crate) fn capitalised(message: &str) -> String {
    let (mut marks, is_paired) =
        ("“”".chars().cycle(), message.matches('`').count().is_multiple_of(2));
    let quoted = |letter| if letter == '`' && is_paired { marks.next() } else { Some(letter) };
    let mut letters = message.chars().filter_map(quoted);
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A line from a file, safe to show and of a length that a window can lay out.
pub(crate) fn excerpt(line: &str) -> String {
    const LONGEST: usize = 300;
    match line.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", printable(&line[..end])),
        None => printable(line).into_owned(),
    }
}

/// A rule's spelling, or the name of its file, safe to show.
pub(crate) fn rule(automaton: &Automaton) -> String {
    excerpt(&automaton.to_string())
}

fn grouped(digits: &str) -> String {
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortened_number_says_whether_it_is_exact() {
        let cases = [
            ("0", "0"),
            ("1234567", "1,234,567"),
            ("10^100", "10^100"),
            ("25e30", "2.5e31"),
            ("2^100", "≈1.267e30"),
        ];
        for (typed, shown) in cases {
            assert_eq!(number(&typed.parse().unwrap()), shown);
        }
    }
}
