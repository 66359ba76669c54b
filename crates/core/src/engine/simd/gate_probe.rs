//! The yardstick of the benchmark: how fast one core does nothing but vector logic.

use std::hint::black_box;

use super::{InstructionSet, Kernel, Processor, Simd, Vector};

/// Enough independent chains to fill every vector unit, and few enough to stay in registers.
const CHAINS: usize = 12;

impl InstructionSet {
    /// Runs `rounds` rounds of independent gates, and returns the cell updates that they stand for:
    /// one for 10 three-input gates with AVX-512, and one for 20 two-input gates otherwise.
    #[doc(hidden)]
    pub fn run_gates(self, rounds: u64) -> u64 {
        let bits = Processor::new(self).run(Gates { rounds });
        let gates_per_cell = if bits == 512 { 10 } else { 20 };
        rounds * CHAINS as u64 * bits / gates_per_cell
    }
}

struct Gates {
    rounds: u64,
}

impl Kernel for Gates {
    /// The bits in a vector.
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u64 {
        let mut values = black_box([simd.splat(1); CHAINS]);
        let other = black_box(simd.splat(2));
        for _ in 0..self.rounds {
            // Every result is used twice, so the compiler cannot fold two gates into one.
            for index in 0..CHAINS {
                let (own, far) = (values[index], values[(index + 1) % CHAINS]);
                values[index] = if S::Vector::WORDS == 8 {
                    own.select(far, other)
                } else {
                    own ^ far
                };
            }
        }
        black_box(values);
        64 * S::Vector::WORDS as u64
    }
}
