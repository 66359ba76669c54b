//! The yardstick of the benchmark: how fast one core does nothing but vector logic.
//!
//! It is written in assembly, because a compiler folds gates whose results nobody needs.

use super::{InstructionSet, Processor};

impl InstructionSet {
    /// Runs `rounds` rounds of independent gates, and returns the cell updates that they stand for:
    /// one for 10 three-input gates with AVX-512, or for 20 two-input gates with AVX2. There is no
    /// such measure for the other kernels, which give 0.
    #[doc(hidden)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "no probe here"))]
    pub fn run_gates(self, rounds: u64) -> u64 {
        match Processor::new(self) {
            #[cfg(target_arch = "x86_64")]
            Processor::Avx512(_) => {
                rounds_of!("vpternlogq zmm\\n, zmm14, zmm15, 0x96", rounds) * 512 / 10
            }
            #[cfg(target_arch = "x86_64")]
            Processor::Avx2(_) => rounds_of!("vpxor ymm\\n, ymm\\n, ymm15", rounds) * 256 / 20,
            _ => 0,
        }
    }
}

/// Runs a gate on each of twelve registers, round after round, and counts the gates.
#[cfg(target_arch = "x86_64")]
macro_rules! rounds_of {
    ($gate:literal, $rounds:expr) => {{
        // SAFETY: the caller has matched the `Processor` that proves the gate's instruction set, and
        // only registers that are declared as overwritten change.
        unsafe {
            std::arch::asm!(
                ".p2align 6",
                "2:",
                ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11",
                $gate,
                ".endr",
                "dec rcx",
                "jnz 2b",
                "vzeroupper",
                inout("rcx") $rounds.max(1) => _,
                clobber_abi("sysv64"),
                options(nomem, nostack),
            );
        }
        $rounds * 12
    }};
}
#[cfg(target_arch = "x86_64")]
use rounds_of;
