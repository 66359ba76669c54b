//! Rules that only count their eight neighbours.
//!
//! All nine cells of the window are added, the middle one too, because then each line's sum serves
//! three windows. Two more full adders bring the three sums down to four bits:
//!
//! ```text
//! cells     line sums
//! a b c  →  high low
//! d e f  →  high low         the three lows  add up to  s + 2k
//! g h i  →  high low         the three highs add up to  t + 2u
//!
//! total = s + 2 * pairs,  where pairs = k + t + 2u is from 0 to 4
//! ```
//!
//! Adding k and t as well would cost gates and save none, so each circuit reads them as they are.

use super::bits::{Bits, Fill, Gates};
use super::polynomial;
use crate::Rule;

/// The bits s, k, t and u of the picture above.
#[inline(always)]
pub(super) fn total<V: Bits>([first, middle, last]: [[V; 3]; 3]) -> [V; 4] {
    let (s, k) = first[0].add(middle[0], last[0]);
    let (t, u) = first[2].add(middle[2], last[2]);
    [s, k, t, u]
}

pub(crate) struct Life;

impl<V: Bits> Gates<V> for Life {
    #[inline(always)]
    fn next(&self, lines: [[V; 3]; 3]) -> V {
        V::life(lines[1][1], total(lines))
    }
}

/// A Life-like rule: for a dead cell and a live one, the window totals that give life.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Counting(pub(super) [u16; 2]);

impl Counting {
    pub(crate) const LIFE: Self = Self([0b1000, 0b1_1000]);

    pub(crate) fn next(self, alive: bool, total: usize) -> bool {
        self.0[usize::from(alive)] >> total & 1 == 1
    }

    pub(super) fn of_window(self, window: u16) -> bool {
        self.next(window & Rule::CENTRE != 0, window.count_ones() as usize)
    }
}

/// A Life-like rule as selects among its verdicts, by state and total. Each bit may have its own.
pub(crate) struct ByTotal<V>(pub(crate) [[V; 10]; 2]);

impl<V: Bits> ByTotal<V> {
    #[inline(always)]
    pub(crate) fn new(counting: Counting, source: impl Fill<Bits = V>) -> Self {
        let mut verdicts = [[source.fill(false); 10]; 2];
        for (verdicts, totals) in verdicts.iter_mut().zip(counting.0) {
            for (total, verdict) in verdicts.iter_mut().enumerate() {
                *verdict = source.fill(totals >> total & 1 == 1);
            }
        }
        Self(verdicts)
    }
}

impl<V: Bits> Gates<V> for ByTotal<V> {
    #[inline(always)]
    fn next(&self, lines: [[V; 3]; 3]) -> V {
        let [dead, live] = &self.0;
        let (cell, [s, k, t, u]) = (lines[1][1], total(lines));
        // The verdict for each number of pairs: `s` picks the total, and the cell the table.
        // A live cell has no total of 0, and a dead one none of 9.
        let by_pairs = [
            s.select(cell.select(live[1], dead[1]), dead[0]),
            s.select(cell.select(live[3], dead[3]), cell.select(live[2], dead[2])),
            s.select(cell.select(live[5], dead[5]), cell.select(live[4], dead[4])),
            s.select(cell.select(live[7], dead[7]), cell.select(live[6], dead[6])),
            s.select(live[9], cell.select(live[8], dead[8])),
        ];
        select_by_pairs(by_pairs, [k, t, u])
    }
}

#[inline(always)]
fn select_by_pairs<V: Bits>(by_pairs: [V; 5], [k, t, u]: [V; 3]) -> V {
    // If `k` and `t` differ there are 1 + 2u pairs, and otherwise 2k + 2u.
    let even = k.select(u.select(by_pairs[4], by_pairs[2]), u.select(by_pairs[2], by_pairs[0]));
    (k ^ t).select(u.select(by_pairs[3], by_pairs[1]), even)
}

/// A rule list as selects among its nine verdicts. Each bit may have its own.
///
/// Taking the cell out of its line's sum costs two gates, and saves nine selects.
pub(crate) struct ByCount<V>(pub(crate) [V; 9]);

impl<V: Bits> Gates<V> for ByCount<V> {
    #[inline(always)]
    fn next(&self, [first, [low, cell, high], last]: [[V; 3]; 3]) -> V {
        let [s, k, t, u] = total([first, [low ^ cell, cell, high.without(low ^ cell)], last]);
        let [v0, v1, v2, v3, v4, v5, v6, v7, v8] = self.0;
        let by_pairs = [s.select(v1, v0), s.select(v3, v2), s.select(v5, v4), s.select(v7, v6), v8];
        select_by_pairs(by_pairs, [k, t, u])
    }
}

/// A Life-like rule for processors on which a select takes three gates.
///
/// The verdict for h pairs is a function f(h) of the cell and `s`. Rather than select one of the
/// five, the circuit XORs together terms that are each switched on by some bits of h:
///
/// | Term | It is on for h = | So it must be |
/// |---|---|---|
/// | always | any | f0 |
/// | odd | 1, 3 | f0 ^ f1 |
/// | two | 2, 3 | f0 ^ f2 |
/// | three | 3 | f0 ^ f1 ^ f2 ^ f3 |
/// | four | 4 | f0 ^ f4 |
///
/// Each term is kept as its constant, and as a choice among the cell, `s` and their product.
pub(crate) struct Increments<V>([(V, usize); 5]);

impl<V: Bits> Increments<V> {
    #[inline(always)]
    pub(crate) fn new(counting: Counting, source: impl Fill<Bits = V>) -> Self {
        let [f0, f1, f2, f3, f4] = [0, 1, 2, 3, 4].map(|h| {
            let verdict = |index: usize| counting.next(index & 1 == 1, index / 2 + 2 * h);
            polynomial::packed(&polynomial::of::<4>(std::array::from_fn(verdict)))
        });
        let mut terms = [(source.fill(false), 0); 5];
        for (term, monomials) in
            terms.iter_mut().zip([f0, f0 ^ f1, f0 ^ f2, f0 ^ f1 ^ f2 ^ f3, f0 ^ f4])
        {
            *term = (source.fill(monomials & 1 == 1), usize::from(monomials / 2 % 8));
        }
        Self(terms)
    }
}

impl<V: Bits> Gates<V> for Increments<V> {
    #[inline(always)]
    fn next(&self, lines: [[V; 3]; 3]) -> V {
        let (cell, [s, k, t, u]) = (lines[1][1], total(lines));
        // All functions of two bits are so few that it pays to make them, and to look up five.
        let functions: [V; 8] = polynomial::sums([cell, s, cell & s]);
        let mut increments = [cell; 5];
        for (increment, &(constant, rest)) in increments.iter_mut().zip(&self.0) {
            *increment = functions[rest % 8] ^ constant;
        }
        let ([always, odd, two, three, four], both) = (increments, k & t);
        always ^ (k ^ t) & (odd ^ u & three) ^ (u ^ both) & two ^ u & both & four
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Copy)]
    struct Word;

    impl Fill for Word {
        type Bits = u64;

        fn fill(self, bit: bool) -> u64 {
            u64::from(bit).wrapping_neg()
        }
    }

    fn verdicts<G: Gates<u64>>(gates: G, lines: [[u64; 3]; 3]) -> u64 {
        gates.next(lines.map(G::line))
    }

    /// A processor runs only one of the two, so neither can be left to the tests of the engines.
    #[test]
    fn both_circuits_meet_the_truth_table_of_every_rule() {
        let word = |first: u16, bit: &dyn Fn(u16) -> bool| -> u64 {
            (0..64).map(|index| u64::from(bit(first + index)) << index).sum()
        };
        for first in (0..512).step_by(64) {
            let cell = |place: u16| word(first, &|window| window >> place & 1 == 1);
            let lines = [[8, 7, 6], [5, 4, 3], [2, 1, 0]].map(|line| line.map(cell));
            // Bit n of a rule's number is birth on n neighbours, and bit 9 + n survival.
            let case = |window: u16| 9 * (window >> 4 & 1) + (window & !16).count_ones() as u16;
            let cases: Vec<_> = (0..18).map(|bit| word(first, &|it| case(it) == bit)).collect();
            for number in 0..1u32 << 18 {
                let expected: u64 =
                    (0..18).map(|bit| cases[bit] * u64::from(number >> bit & 1)).sum();
                let rule = Counting([number as u16 & 511, (number >> 9 << 1) as u16]);
                let found = [
                    verdicts(ByTotal::new(rule, Word), lines),
                    verdicts(Increments::new(rule, Word), lines),
                ];
                assert_eq!(found, [expected; 2], "rule number {number}");
            }
        }
    }
}
