//! Code for a row of blocks, generated for the rule at hand.
//!
//! The code is written to a private mapping that is then made executable and read-only: it is never
//! writable and executable at once.

mod avx2;
mod avx512;
mod circuit;
mod code;

use std::mem::MaybeUninit;

use circuit::Circuit;
use code::{Entry, SCRATCH_BLOCKS};

use super::{Block, Processor};
use crate::engine::logic::{Increments, Program};

/// Slides along three rows of blocks, whose columns are the lines of a window, and overwrites all
/// but the ends of the first row with the future of the second.
pub(crate) struct RowCode {
    code: memmap2::Mmap,
    /// The words of each block that one call takes.
    words: usize,
}

impl RowCode {
    /// `None` for the portable kernels, or where the system forbids executable mappings.
    pub(crate) fn new(processor: Processor, program: &Program) -> Option<Self> {
        let (bytes, words) = match (processor, program) {
            (Processor::Avx512(_), _) => (avx512::generate(program), 8),
            (Processor::Avx2(_), Program::Table(table)) => {
                (avx2::generate(&Circuit::of(&**table))?, 4)
            }
            (Processor::Avx2(_), _) => {
                (avx2::generate(&Circuit::of(&Increments::from(program.counts()?)))?, 4)
            }
            (Processor::Portable, _) => return None,
        };
        let mut mapping = memmap2::MmapMut::map_anon(bytes.len()).ok()?;
        mapping.copy_from_slice(&bytes);
        Some(Self { code: mapping.make_exec().ok()?, words })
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Counts, InstructionSet};

    /// Runs all 512 windows, one in each bit, through four columns: as many as any code unrolls.
    fn verdicts(set: InstructionSet, program: &Program) -> Option<[Block; 4]> {
        static CELLS: std::sync::LazyLock<[Block; 9]> = std::sync::LazyLock::new(|| {
            std::array::from_fn(|cell| {
                Block::from_bits((0..512).filter(|window| window >> (8 - cell) & 1 == 1))
            })
        });
        let code = RowCode::new(Processor::new(set), program)?;
        Some([0, 1, 2, 3].map(|offset| {
            let mut rows = [[Block::ZERO; 6]; 3];
            (0..9).for_each(|cell| rows[cell % 3][offset + cell / 3] = CELLS[cell]);
            let [above, centre, below] = &mut rows;
            code.run(above, centre, below);
            above[offset + 1]
        }))
    }

    fn assert_agrees(next: impl Fn(u16) -> bool) {
        let expected = Block::from_bits((0..512).filter(|&window| next(window as u16)));
        let program = Program::from_fn(next);
        for set in [InstructionSet::Avx512, InstructionSet::Avx2] {
            assert_eq!(
                verdicts(set, &program),
                set.is_available().then_some([expected; 4]),
                "{set}"
            );
        }
    }

    #[test]
    fn every_life_like_rule_meets_its_truth_table() {
        for number in 0..1u32 << 18 {
            let sets = [number as u16, (number >> 9) as u16].map(Counts::from_bits);
            assert_agrees(|window| {
                sets[usize::from(window >> 4 & 1)].contains((window & !16).count_ones() as u8)
            });
        }
    }

    #[test]
    fn other_rules_meet_their_truth_tables() {
        for seed in 0..512u16 {
            let table = crate::Grid::random(512, 1, 0.5, seed.into()).unwrap();
            // The seed also says which cells the rule ignores.
            assert_agrees(|window| table.get(usize::from(window & !seed), 0));
            assert_agrees(|window| table.get(usize::from(window), 0));
        }
    }
}
