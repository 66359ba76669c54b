//! Readers for the values of flags.

use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridgame_core::limits::MAX_SIDE;
use gridgame_core::{Count, Counts, Edges, Engine};
use gridgame_formats::Format;

type Parsed<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// One of some values, by its name. Help and completions list the names.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static>(
    values: Vec<T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().copied().map(name)).try_map(move |text| {
        let named = values.iter().find(|&&value| name(value).eq_ignore_ascii_case(&text));
        named.copied().ok_or("no such name")
    })
}

pub(crate) fn edges_parser() -> impl TypedValueParser<Value = Edges> {
    one_of(vec![Edges::Dead, Edges::Wrap, Edges::Open], Edges::name)
}

pub(super) fn engine_parser() -> impl TypedValueParser<Value = Engine> {
    one_of(Engine::all().collect(), Engine::name)
}

pub(super) fn format_parser(able: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let formats = Format::ALL.iter().copied().filter(|&format| able(format));
    one_of(formats.collect(), |format| format.name())
}

pub(crate) fn positive_count(text: &str) -> Parsed<Count> {
    let count = Some(text.parse::<Count>()?).filter(|count| !count.is_zero());
    Ok(count.ok_or("it must be at least 1")?)
}

/// `3,5`, or nothing at all.
pub(crate) fn counts(text: &str) -> Parsed<Counts> {
    let mut bits = 0;
    for word in text.split([',', ' ']).filter(|word| !word.is_empty()) {
        match word.parse::<u8>() {
            Ok(count @ 0..=8) => bits |= 1 << count,
            _ => Err(format!("`{word}` is no neighbour count: list some of 0 to 8, as in 3,5"))?,
        }
    }
    Ok(Counts::from_bits(bits))
}

pub(crate) fn size(text: &str) -> Parsed<(usize, usize)> {
    let sides = text.split_once(['x', 'X', '×']);
    let (width, height) = sides.ok_or("give the width and the height, as in 40x25")?;
    let side = |text| -> Parsed<usize> {
        let side = positive_count(text)?.to_u64().and_then(|side| side.try_into().ok());
        Ok(side.ok_or(format!("it is too large: the limit is {MAX_SIDE} a side"))?)
    };
    Ok((side(width)?, side(height)?))
}

/// `1,0` or `-2,1`.
pub(crate) fn offset(text: &str) -> Parsed<(i64, i64)> {
    let number = |text: &str| text.trim().parse().ok();
    let pair = text.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    Ok(pair.ok_or("give the cells to the right and downwards, as in 1,1 or 0,-2")?)
}

/// A count from 1, where one beyond 64 bits means the same as the highest within them.
pub(crate) fn positive_number(text: &str) -> Parsed<NonZeroU64> {
    Ok(positive_count(text)?.to_u64().and_then(NonZeroU64::new).unwrap_or(NonZeroU64::MAX))
}

/// The same, or `all`.
pub(crate) fn number_or_all(text: &str) -> Parsed<NonZeroU64> {
    if text.eq_ignore_ascii_case("all") { Ok(NonZeroU64::MAX) } else { positive_number(text) }
}

/// `0.3` or `30%`.
pub(super) fn density(text: &str) -> Parsed<f64> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse::<f64>().map(|number| number / whole);
    let density = share.ok().filter(|share| (0.0..=1.0).contains(share));
    Ok(density.ok_or("a density lies between 0 and 1, as in 0.3 or 30%")?)
}

/// Bytes, or `512M`, `1.5GB`, `2GiB` and so on, all in powers of 1024.
pub(crate) fn memory(text: &str) -> Parsed<u64> {
    let text = text.to_ascii_uppercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let power = match &text[number.len()..] {
        "" | "B" => Some(0),
        "K" | "KB" | "KIB" => Some(1),
        "M" | "MB" | "MIB" => Some(2),
        "G" | "GB" | "GIB" => Some(3),
        "T" | "TB" | "TIB" => Some(4),
        _ => None,
    };
    let amount = number.trim().parse::<f64>().ok();
    let bytes = amount.zip(power).map(|(amount, power)| (amount * 1024f64.powi(power)) as u64);
    Ok(bytes.filter(|&bytes| bytes > 0).ok_or("give a size such as 512M or 2G")?)
}

pub(crate) fn positive_size(text: &str) -> Parsed<NonZeroUsize> {
    let count = positive_count(text)?.to_u64().and_then(|count| count.try_into().ok());
    Ok(count.and_then(NonZeroUsize::new).unwrap_or(NonZeroUsize::MAX))
}

/// `10`, `0.5` or `2s`.
pub(crate) fn seconds(text: &str) -> Parsed<Duration> {
    let number = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let time = number.and_then(|number| Duration::try_from_secs_f64(number).ok());
    Ok(time.filter(|time| !time.is_zero()).ok_or("give seconds, such as 10 or 0.5")?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_people_type() {
        assert_eq!(counts("5, 3").unwrap().bits(), 0b10_1000);
        assert_eq!(counts("").unwrap().bits(), 0);
        assert_eq!(size("1,000×2^4").unwrap(), (1000, 16));
        assert_eq!(density("25%").unwrap(), 0.25);
        assert_eq!(memory("1.5gb").unwrap(), 3 << 29);
        assert_eq!(memory("4096").unwrap(), 4096);
        assert_eq!(seconds("0.5s").unwrap(), Duration::from_millis(500));
    }

    #[test]
    fn refuses_the_rest() {
        assert!(["9", "35", "-1", "three"].iter().all(|text| counts(text).is_err()));
        assert!(["40", "0x5", "4x", "1x2x3"].iter().all(|text| size(text).is_err()));
        assert!(["30", "-0.1", "NaN", "101%"].iter().all(|text| density(text).is_err()));
        assert!(["", "0", "-1G", "2X", "inf"].iter().all(|text| memory(text).is_err()));
        assert!(["0", "-1", "inf", "soon"].iter().all(|text| seconds(text).is_err()));
    }
}
