//! A truth table as clauses.

use super::budget::{Halt, clause_bytes};
use super::formula::{Formula, Literal};

/// The rows of a truth table that have these `values` in the `fixed` bits.
#[derive(Clone, Copy)]
struct Cube {
    fixed: usize,
    values: usize,
}

/// Clauses that rule out some values of up to nine literals.
///
/// They are all of the prime ones, so whatever follows from some of the literals is found by unit
/// propagation alone.
pub(super) struct Relation(Vec<Cube>);

impl Relation {
    /// Bit n of a row is the nth literal. `is_allowed` gives `None` for a row that cannot occur.
    pub(super) fn new(width: u32, is_allowed: impl Fn(usize) -> Option<bool>) -> Self {
        const ALLOWED: u8 = 1;
        const FORBIDDEN: u8 = 2;
        // A cube's number has a ternary digit for each bit: its value, or 2 if it is free.
        let places: Vec<usize> = (0..width).map(|bit| 3usize.pow(bit)).collect();
        let (mut cubes, mut holds) = (Vec::new(), Vec::<u8>::new());
        for number in 0..3usize.pow(width) {
            let (mut cube, mut rest) = (Cube { fixed: 0, values: 0 }, number);
            for bit in 0..width {
                cube.fixed |= usize::from(rest % 3 < 2) << bit;
                cube.values |= usize::from(rest % 3 == 1) << bit;
                rest /= 3;
            }
            holds.push(match places.get(cube.fixed.trailing_ones() as usize) {
                Some(free) => holds[number - free] | holds[number - 2 * free],
                None => {
                    is_allowed(cube.values).map_or(0, |it| if it { ALLOWED } else { FORBIDDEN })
                }
            });
            cubes.push(cube);
        }
        let is_prime = |&(number, Cube { fixed, values }): &(usize, Cube)| {
            let widened = |bit: usize| number + (2 - (values >> bit & 1)) * places[bit];
            let mut bits = (0..places.len()).filter(|bit| fixed >> bit & 1 == 1);
            holds[number] == FORBIDDEN && bits.all(|bit| holds[widened(bit)] & ALLOWED != 0)
        };
        Self(cubes.into_iter().enumerate().filter(is_prime).map(|(_, cube)| cube).collect())
    }

    /// The memory that one use takes.
    pub(super) fn bytes(&self) -> u64 {
        self.0.iter().map(|cube| clause_bytes(cube.fixed.count_ones() as usize)).sum()
    }

    /// Demands that it hold among the `literals`, `unless` that other one is true.
    pub(super) fn add(
        &self,
        literals: &[Literal],
        unless: Literal,
        formula: &mut Formula,
    ) -> Result<(), Halt> {
        if unless == Literal::TRUE {
            return Ok(());
        }
        self.0.iter().try_for_each(|&Cube { fixed, values }| {
            let bits = (0..literals.len()).filter(|bit| fixed >> bit & 1 == 1);
            formula.add(bits.map(|bit| literals[bit] ^ (values >> bit & 1 == 1)).chain([unless]))
        })
    }
}
