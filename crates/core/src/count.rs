//! Whole numbers of any size, for turns and populations.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Rem};
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive, Zero};

use crate::limits::MAX_TURNS_EXPONENT;

/// A whole number of any size: of turns, or of cells.
///
/// It is written in plain decimal and read in the ways that people type it, up to 10^1000:
///
/// ```
/// use gridgame_core::Count;
///
/// for text in ["1000", "1_000", "1,000", "1e3", "10^3", "1000.0"] {
///     assert_eq!(text.parse::<Count>()?, 1000);
/// }
/// assert_eq!("2^100".parse::<Count>()?, Count::power_of_two(100));
/// # Ok::<(), gridgame_core::ParseCountError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl Count {
    /// Nothing.
    pub const ZERO: Self = Self(BigUint::ZERO);

    /// Two to the power of `exponent`.
    pub fn power_of_two(exponent: u32) -> Self {
        Self(BigUint::from(1u8) << exponent)
    }

    /// Whether this is zero.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// Whether this is odd.
    pub fn is_odd(&self) -> bool {
        self.0.bit(0)
    }

    /// The number, if it fits 64 bits.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    /// The nearest float, which is infinity beyond about 10^308.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::INFINITY)
    }

    /// The number, for arithmetic that this type does not offer.
    pub fn as_big(&self) -> &BigUint {
        &self.0
    }

    /// The difference, unless it would be negative.
    pub fn checked_sub(&self, other: &Self) -> Option<Self> {
        self.0.checked_sub(&other.0).map(Self)
    }

    /// The difference, or zero if it would be negative.
    pub fn saturating_sub(&self, other: &Self) -> Self {
        self.checked_sub(other).unwrap_or_default()
    }

    /// The number, or `u64::MAX` if it is larger.
    pub(crate) fn saturating_u64(&self) -> u64 {
        self.to_u64().unwrap_or(u64::MAX)
    }
}

// The only integer conversion, so that a bare literal infers: `world.advance(100)`.
impl From<u64> for Count {
    fn from(value: u64) -> Self {
        Self(value.into())
    }
}

impl From<BigUint> for Count {
    fn from(value: BigUint) -> Self {
        Self(value)
    }
}

impl From<&Count> for Count {
    fn from(value: &Count) -> Self {
        value.clone()
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl PartialOrd<u64> for Count {
    fn partial_cmp(&self, other: &u64) -> Option<Ordering> {
        Some(self.to_u64().map_or(Ordering::Greater, |own| own.cmp(other)))
    }
}

macro_rules! arithmetic {
    ($($operator:ident $method:ident),*) => {$(
        impl<T: Into<Count>> $operator<T> for &Count {
            type Output = Count;
            fn $method(self, other: T) -> Count {
                Count((&self.0).$method(other.into().0))
            }
        }

        impl<T: Into<Count>> $operator<T> for Count {
            type Output = Count;
            fn $method(self, other: T) -> Count {
                Count(self.0.$method(other.into().0))
            }
        }
    )*};
}

arithmetic!(Add add, Mul mul, Div div, Rem rem);

impl<T: Into<Count>> AddAssign<T> for Count {
    fn add_assign(&mut self, other: T) {
        self.0 += other.into().0;
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a text is not a [`Count`]. Each variant quotes the start of the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseCountError {
    /// It is no number at all.
    #[error("`{0}` is not a whole number such as 1000, 1e18 or 2^40")]
    Malformed(String),
    /// It is below zero.
    #[error("`{0}` is negative, but must be 0 or more")]
    Negative(String),
    /// It has a fractional part.
    #[error("`{0}` is not a whole number")]
    Fraction(String),
    /// It is above the limit.
    #[error("`{0}` is above the limit of 10^{MAX_TURNS_EXPONENT}")]
    TooLarge(String),
}

/// A variant of [`ParseCountError`] that still lacks its text.
type Cause = fn(String) -> ParseCountError;

impl FromStr for Count {
    type Err = ParseCountError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        if let Ok(small) = text.parse::<u64>() {
            return Ok(small.into());
        }
        let parsed = match text.strip_prefix('-').map(parse_unsigned) {
            None => parse_unsigned(text.strip_prefix('+').unwrap_or(text)),
            Some(Ok(zero)) if zero.is_zero() => Ok(zero),
            Some(Ok(_)) => Err(ParseCountError::Negative as Cause),
            Some(error) => error,
        };
        parsed.map(Self).map_err(|cause| cause(excerpt(text)))
    }
}

fn excerpt(text: &str) -> String {
    const SHOWN: usize = 40;
    let shown = text.chars().take(SHOWN).flat_map(char::escape_debug);
    shown.chain(text.chars().nth(SHOWN).map(|_| '…')).collect()
}

fn parse_unsigned(text: &str) -> Result<BigUint, Cause> {
    let value = match text.split_once('^').or_else(|| text.split_once("**")) {
        Some((base, exponent)) => power(whole(base.trim())?, &whole(exponent.trim())?)?,
        None => scientific(text)?,
    };
    if value > BigUint::from(10u8).pow(MAX_TURNS_EXPONENT) {
        return Err(ParseCountError::TooLarge);
    }
    Ok(value)
}

/// Reads `12`, `1.5e3` or `1200e-2`.
fn scientific(text: &str) -> Result<BigUint, Cause> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    // Half the world reads `1.000` as a thousand.
    if mantissa == text && fraction.len() == 3 || !is_digits(fraction) {
        return Err(ParseCountError::Malformed);
    }
    let exponent = match exponent.strip_prefix('-') {
        Some(magnitude) => -whole(magnitude)?.to_i64().unwrap_or(i64::MAX),
        None => whole(exponent.strip_prefix('+').unwrap_or(exponent))?.to_i64().unwrap_or(i64::MAX),
    };
    let digits = ungrouped(integer)? + fraction;
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(BigUint::ZERO);
    }
    let zeros = (digits.len() - significant.len()) as i64 - fraction.len() as i64;
    match u64::try_from(exponent.saturating_add(zeros)) {
        Ok(scale) => Ok(whole(significant)? * power(10u8.into(), &scale.into())?),
        Err(_) => Err(ParseCountError::Fraction),
    }
}

/// Judges the size of a power before computing it.
fn power(base: BigUint, exponent: &BigUint) -> Result<BigUint, Cause> {
    if base.bits() <= 1 {
        return Ok(base.pow(u32::from(!exponent.is_zero())));
    }
    let most_bits = 4 * u64::from(MAX_TURNS_EXPONENT);
    match exponent.to_u32() {
        Some(exponent) if (base.bits() - 1) * u64::from(exponent) <= most_bits => {
            Ok(base.pow(exponent))
        }
        _ => Err(ParseCountError::TooLarge),
    }
}

fn whole(text: &str) -> Result<BigUint, Cause> {
    let digits = ungrouped(text)?;
    if digits.trim_start_matches('0').len() > MAX_TURNS_EXPONENT as usize + 1 {
        return Err(ParseCountError::TooLarge);
    }
    digits.parse().map_err(|_| ParseCountError::Malformed as Cause)
}

/// Drops separators. Commas must group by three, because `1,5` may be a decimal comma.
fn ungrouped(text: &str) -> Result<String, Cause> {
    let mut groups = text.split(',');
    let first = groups.next().unwrap_or_default();
    let grouped_well = groups.all(|group| group.len() == 3 && (1..=3).contains(&first.len()));
    if grouped_well && text.split([',', '_']).all(is_digits) {
        Ok(text.replace([',', '_'], ""))
    } else {
        Err(ParseCountError::Malformed)
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_spelling() {
        let cases = [
            ("0", 0),
            ("-0", 0),
            ("0e999999999999", 0),
            ("1^999999999999", 1),
            ("0^0", 1),
            (" +12 ", 12),
            ("1,234,567", 1_234_567),
            ("1.5e3", 1500),
            ("1200e-2", 12),
            ("2.0", 2),
            ("1E+18", 10u64.pow(18)),
            ("2 ^ 40", 1 << 40),
            ("2**10", 1024),
        ];
        for (text, value) in cases {
            assert_eq!(text.parse(), Ok(Count::from(value)), "{text}");
        }
        let limit = format!("1{}", "0".repeat(1000));
        assert_eq!("10^1000".parse::<Count>().unwrap().to_string(), limit);
        assert_eq!(limit.parse::<Count>().unwrap().to_string(), limit);
    }

    #[test]
    fn names_what_is_wrong() {
        let cases: [(&[&str], Cause); 4] = [
            (&["", "ten", "1,5", "1.000", "1e", "_1", "2^-1"], ParseCountError::Malformed),
            (&["-1", "-1e30"], ParseCountError::Negative),
            (&["1.5", "1e-1"], ParseCountError::Fraction),
            (&["10^1001", "2e1000", "10^999999999", "1e99999999999"], ParseCountError::TooLarge),
        ];
        for (texts, cause) in cases {
            for text in texts {
                assert_eq!(text.parse::<Count>(), Err(cause(text.to_string())));
            }
        }
    }
}
