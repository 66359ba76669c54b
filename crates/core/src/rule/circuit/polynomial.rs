//! Functions of bits as polynomials, in which AND multiplies and XOR adds.
//!
//! A variable then costs two two-input gates, where a select costs three. And the functions of two
//! variables are so few that it pays to make them all, and let the rule look up those it needs.

use super::bits::Bits;

/// Which monomials a function has. An index's bits are the variables that are set, or multiplied.
pub(super) fn of<const N: usize>(mut values: [bool; N]) -> [bool; N] {
    for variable in (0..N.ilog2()).map(|bit| 1 << bit) {
        for index in (0..N).filter(|index| index & variable != 0) {
            values[index] ^= values[index ^ variable];
        }
    }
    values
}

/// A choice of monomials as an index into their [`sums`].
pub(super) fn packed(monomials: &[bool]) -> u8 {
    monomials.iter().rfold(0, |bits, &monomial| bits << 1 | u8::from(monomial))
}

/// The sum of each choice of `terms`.
#[inline(always)]
pub(super) fn sums<V: Bits, const N: usize, const CHOICES: usize>(terms: [V; N]) -> [V; CHOICES] {
    fold_choices(terms[0].without(terms[0]), terms, V::bitxor)
}

/// The product of each choice of `factors`.
#[inline(always)]
pub(super) fn products<V: Bits>(ones: V, factors: [V; 4]) -> [V; 16] {
    fold_choices(ones, factors, V::bitand)
}

#[inline(always)]
fn fold_choices<V: Bits, const N: usize, const CHOICES: usize>(
    none: V,
    items: [V; N],
    combine: impl Fn(V, V) -> V,
) -> [V; CHOICES] {
    const { assert!(CHOICES == 1 << N) };
    let mut choices = [none; CHOICES];
    for choice in 1..CHOICES {
        let last = choice.ilog2() as usize;
        choices[choice] = combine(choices[choice - (1 << last)], items[last]);
    }
    choices
}
