//! Code for a row of blocks, generated for the rule at hand.

mod avx2;
mod avx512;
mod code;
#[cfg(test)]
mod interpreter;
#[cfg(test)]
mod tests;

use std::mem::MaybeUninit;

use code::{Entry, SCRATCH_BLOCKS};

use super::{Block, Processor};
use crate::rule::circuit::Circuit;
use crate::runtime::{Executable, executable};

/// Slides along three rows of blocks, whose columns are the lines of a window, and overwrites all
/// but the ends of the first row with the future of the second.
pub(crate) struct RowCode {
    code: Executable,
    /// The words of each block that one call takes.
    words: usize,
}

impl RowCode {
    /// `None` for the portable kernels, or where the system forbids executable mappings.
    pub(crate) fn new(processor: Processor, circuit: &Circuit) -> Option<Self> {
        let (bytes, words) = match processor {
            Processor::Avx512(_) => (avx512::generate(circuit), 8),
            Processor::Avx2(_) => (avx2::generate(&circuit.netlist())?, 4),
            Processor::Portable => return None,
        };
        Some(Self { code: executable(&bytes)?, words })
    }

    #[inline(always)]
    pub(crate) fn run(&self, above: &mut [Block], centre: &[Block], below: &[Block]) {
        assert!(above.len() >= 3 && centre.len() == above.len() && below.len() == above.len());
        let mut scratch = [MaybeUninit::<Block>::uninit(); SCRATCH_BLOCKS];
        for word in (0..8).step_by(self.words) {
            // SAFETY: the mapping holds a function of this type, and `new` saw proof of its
            // instruction set. It reads `words` aligned words in each of `count + 2` blocks of each
            // row, writes only within the first row and the scratch, reads no scratch that it has
            // not written, needs `count` to be positive, and changes only the caller's registers.
            unsafe {
                std::mem::transmute::<*const u8, Entry>(self.code.as_ptr())(
                    above.as_mut_ptr().cast::<u64>().add(word),
                    centre.as_ptr().cast::<u64>().add(word),
                    below.as_ptr().cast::<u64>().add(word),
                    above.len() - 2,
                    scratch.as_mut_ptr().cast(),
                );
            }
        }
    }
}
