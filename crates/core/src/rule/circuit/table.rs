//! Rules that depend on where the live neighbours are.

use super::bits::{Bits, Fill, Gates};
use super::polynomial::{self, sums};

/// Any rule, as a polynomial in the nine cells, in which AND multiplies and XOR adds.
#[derive(Clone)]
pub(crate) struct Table {
    /// Bit n of byte m is the verdict on window 64n + m.
    pub(crate) verdicts: [u8; 64],
    /// Those that are not zero: a rule that ignores a corner has half as many.
    terms: Vec<Term>,
}

/// A product of corners, times a polynomial in the middle cells of the three lines.
#[derive(Clone)]
struct Term {
    corners: usize,
    /// Each is one of the sixteen functions of the two cells beside the middle one.
    coefficients: [usize; 8],
}

/// The bits of a window, in the order of a monomial's: the two sides, the middles, the corners.
const VARIABLES: [usize; 9] = [5, 3, 7, 4, 1, 8, 6, 2, 0];

impl Table {
    pub(super) fn new(next: impl Fn(u16) -> bool) -> Self {
        let verdicts: [bool; 512] = std::array::from_fn(|window| next(window as u16));
        let window = |states: usize| (0..9).map(move |bit| (states >> bit & 1) << VARIABLES[bit]);
        let monomials: [bool; 512] =
            polynomial::of(std::array::from_fn(|states| verdicts[window(states).sum::<usize>()]));
        let term = |corners: usize| Term {
            corners,
            coefficients: std::array::from_fn(|middles| {
                polynomial::packed(&monomials[32 * corners + 4 * middles..][..4]).into()
            }),
        };
        let terms = (0..16).map(term).filter(|term| term.coefficients != [0; 8]).collect();
        let byte =
            |low: usize| (0..8).map(|high| u8::from(verdicts[64 * high + low]) << high).sum();
        Self { verdicts: std::array::from_fn(byte), terms }
    }

    pub(crate) fn next(&self, window: usize) -> bool {
        self.verdicts[window % 64] >> (window / 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn gates<F: Fill>(&self, source: F) -> impl Gates<F::Bits> {
        Polynomial { terms: &self.terms, ones: source.fill(true) }
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.verdicts == other.verdicts
    }
}

struct Polynomial<'a, V> {
    terms: &'a [Term],
    ones: V,
}

impl<V: Bits> Gates<V> for Polynomial<'_, V> {
    const ONLY_COUNTS: bool = false;

    #[inline(always)]
    fn next(&self, lines: [[V; 3]; 3]) -> V {
        let ones = self.ones;
        let [[a, first, b], [left, cell, right], [c, last, d]] = lines;
        let of_sides: [V; 16] = sums([ones, left, right, left & right]);
        let of_corners: [V; 16] = polynomial::products(ones, [a, b, c, d]);
        let mut sum = of_sides[0];
        for term in self.terms {
            let mut pairs = [ones; 4];
            for (pair, &[without, with]) in pairs.iter_mut().zip(term.coefficients.as_chunks().0) {
                *pair = of_sides[without] ^ first & of_sides[with];
            }
            let of_middles = pairs[0] ^ cell & pairs[1] ^ last & (pairs[2] ^ cell & pairs[3]);
            sum = sum ^ of_middles & of_corners[term.corners];
        }
        sum
    }
}
