//! Code for a row of blocks, generated for the rule at hand.

mod code;
mod generator;
#[cfg(test)]
mod interpreter;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::mem::MaybeUninit;
use std::sync::Arc;

use code::{Entry, SCRATCH_BLOCKS};

use super::{Block, Processor};
use crate::rule::circuit::{Basis, Circuit};
use crate::runtime::{Executable, executable};

/// Slides along three rows of blocks, whose columns are the lines of a window, and overwrites all
/// but the ends of the first row with the future of the second.
pub(crate) struct RowCode {
    code: Executable,
    /// The words of each block that one call takes.
    words: usize,
}

type Generated = (Circuit, Arc<RowCode>);

thread_local! {
    /// The search for gates takes a millisecond, and a study starts thousands of engines for one
    /// rule, which may have two phases.
    static RECENT: RefCell<[Option<Generated>; 2]> = const { RefCell::new([None, None]) };
}

impl RowCode {
    /// `None` for the portable kernels, or where the system forbids executable mappings.
    pub(crate) fn new(processor: Processor, circuit: &Circuit) -> Option<Arc<Self>> {
        let (basis, words) = match processor {
            Processor::Avx512(_) => (Basis::ThreeInput, 8),
            Processor::Avx2(_) => (Basis::TwoInput, 4),
            Processor::Portable => return None,
        };
        RECENT.with_borrow_mut(|recent| {
            let mut known = recent.iter().flatten();
            if let Some((_, code)) = known.find(|(it, code)| it == circuit && code.words == words) {
                return Some(Arc::clone(code));
            }
            let code =
                Arc::new(Self { code: executable(&generator::generate(circuit, basis)?)?, words });
            recent.rotate_right(1);
            recent[0] = Some((circuit.clone(), Arc::clone(&code)));
            Some(code)
        })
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
