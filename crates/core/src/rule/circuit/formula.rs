//! Short formulas of two-input gates for the functions of four inputs.
//!
//! The shortest formulas of up to four gates are listed once. Every function is the XOR of two.

use std::sync::LazyLock;

use super::bits::{Bits, Fill};
use super::netlist::{Gate, Wire};

/// Bit n is the output when the bits of n are the inputs.
type Truth = u16;

impl Bits for Truth {}

/// Those of the inputs, from the first, and of the constant one.
const LEAVES: [Truth; 5] = [0xff00, 0xf0f0, 0xcccc, 0xaaaa, !0];

const MOST_GATES: usize = 4;

static FORMULAS: LazyLock<Formulas> = LazyLock::new(Formulas::list);

struct Formulas {
    /// The functions that take each number of gates.
    by_gates: Vec<Vec<Truth>>,
    /// For each function, that number, and its last gate.
    known: Vec<Option<(u8, Gate, [Truth; 2])>>,
}

impl Formulas {
    fn list() -> Self {
        let (mut by_gates, mut known) = (vec![LEAVES.to_vec()], vec![None; 1 << 16]);
        for leaf in LEAVES {
            known[usize::from(leaf)] = Some((0, Gate::Or, [leaf; 2]));
        }
        for gates in 1..=MOST_GATES {
            let mut found = Vec::new();
            for (lefts, rights) in by_gates.iter().zip(by_gates.iter().rev()) {
                for (a, b) in lefts.iter().flat_map(|&a| rights.iter().map(move |&b| (a, b))) {
                    for gate in Gate::ALL {
                        known[usize::from(gate.of(a, b))].get_or_insert_with(|| {
                            found.push(gate.of(a, b));
                            (gates as u8, gate, [a, b])
                        });
                    }
                }
            }
            by_gates.push(found);
        }
        Self { by_gates, known }
    }

    /// A small listed function whose XOR with `truth` is listed too.
    fn part_of(&self, truth: Truth) -> Option<Truth> {
        let rest = |&part: &Truth| Some((self.known[usize::from(truth ^ part)]?.0, part));
        Some(self.by_gates.iter().find_map(|parts| parts.iter().filter_map(rest).min())?.1)
    }

    fn connect<'a>(&self, truth: Truth, inputs: [Wire<'a>; 4]) -> Wire<'a> {
        let (gate, parts) = match self.known[usize::from(truth)] {
            Some((0, ..)) => {
                let input = LEAVES.iter().zip(inputs).find(|&(&leaf, _)| leaf == truth);
                return input.map_or_else(|| inputs[0].recorder().fill(true), |(_, wire)| wire);
            }
            Some((_, gate, parts)) => (gate, parts),
            None => {
                let part = self.part_of(truth).expect("a test has tried all functions");
                (Gate::Xor, [part, truth ^ part])
            }
        };
        self.connect(parts[0], inputs).gate(gate, self.connect(parts[1], inputs))
    }
}

/// The first input is the top bit of a row's number.
pub(super) fn of_four(truth: Truth, inputs: [Wire; 4]) -> Wire {
    FORMULAS.connect(truth, inputs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_function_has_a_formula() {
        assert!((0..=Truth::MAX).all(|truth| FORMULAS.part_of(truth).is_some()));
    }
}
