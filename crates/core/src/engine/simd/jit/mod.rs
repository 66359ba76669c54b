//! AVX-512 code for a row of blocks, generated for the rule at hand.
//!
//! A three-input gate takes its truth table as an immediate, so only code made for a rule can spend
//! one instruction on any function of three bits. The rule becomes a tree of selects with such
//! gates for leaves: four of them for a Life-like rule, and at most 64 for any other.
//!
//! The code is written to a private mapping that is then made executable and read-only: it is never
//! writable and executable at once.

#[cfg(target_arch = "x86_64")]
mod x86;

use super::{Block, Processor};
use crate::engine::logic::Program;

/// Slides along three rows of blocks, whose columns are the lines of a window, and overwrites all
/// but the ends of the first row with the future of the second.
pub(crate) struct RowCode {
    #[cfg(target_arch = "x86_64")]
    code: memmap2::Mmap,
    #[cfg(not(target_arch = "x86_64"))]
    never: std::convert::Infallible,
}

#[cfg(not(target_arch = "x86_64"))]
impl RowCode {
    pub(crate) fn new(_: Processor, _: &Program) -> Option<Self> {
        None
    }

    pub(crate) fn run(&self, _: &mut [Block], _: &[Block], _: &[Block]) {
        match self.never {}
    }
}

#[cfg(target_arch = "x86_64")]
impl RowCode {
    /// `None` without AVX-512, or where the system forbids executable mappings.
    pub(crate) fn new(processor: Processor, program: &Program) -> Option<Self> {
        let Processor::Avx512(_) = processor else {
            return None;
        };
        let bytes = x86::generate(program);
        let mut mapping = memmap2::MmapMut::map_anon(bytes.len()).ok()?;
        mapping.copy_from_slice(&bytes);
        Some(Self { code: mapping.make_exec().ok()? })
    }

    #[inline(always)]
    pub(crate) fn run(&self, above: &mut [Block], centre: &[Block], below: &[Block]) {
        type Entry = unsafe extern "sysv64" fn(*mut Block, *const Block, *const Block, usize);
        assert!(above.len() >= 3 && centre.len() == above.len() && below.len() == above.len());
        // SAFETY: the mapping holds a function of this type, and `new` saw proof of AVX-512. It
        // reads `count + 2` aligned blocks of each row, writes only within the first, needs
        // `count` to be positive, and changes only registers that the caller saves.
        unsafe {
            let entry = std::mem::transmute::<*const u8, Entry>(self.code.as_ptr());
            entry(above.as_mut_ptr(), centre.as_ptr(), below.as_ptr(), above.len() - 2);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Counts, InstructionSet};

    /// Runs all 512 windows, one in each bit, through each of the code's four unrolled columns.
    fn verdicts(program: &Program) -> Option<[Block; 4]> {
        static CELLS: std::sync::LazyLock<[Block; 9]> = std::sync::LazyLock::new(|| {
            std::array::from_fn(|cell| {
                Block::from_bits((0..512).filter(|window| window >> (8 - cell) & 1 == 1))
            })
        });
        let code = RowCode::new(Processor::new(InstructionSet::Avx512), program)?;
        Some([0, 1, 2, 3].map(|offset| {
            let mut rows = [[Block::ZERO; 6]; 3];
            (0..9).for_each(|cell| rows[cell % 3][offset + cell / 3] = CELLS[cell]);
            let [above, centre, below] = &mut rows;
            code.run(above, centre, below);
            above[offset + 1]
        }))
    }

    fn agrees(next: impl Fn(u16) -> bool) -> bool {
        let expected = Block::from_bits((0..512).filter(|&window| next(window as u16)));
        let Some(found) = verdicts(&Program::from_fn(next)) else {
            eprintln!("no code is generated on this machine");
            return false;
        };
        assert_eq!(found, [expected; 4]);
        true
    }

    #[test]
    fn every_life_like_rule_meets_its_truth_table() {
        for number in 0..1u32 << 18 {
            let sets = [number as u16, (number >> 9) as u16].map(Counts::from_bits);
            if !agrees(|window| {
                sets[usize::from(window >> 4 & 1)].contains((window & !16).count_ones() as u8)
            }) {
                return;
            }
        }
    }

    #[test]
    fn other_rules_meet_their_truth_tables() {
        for seed in 0..512u16 {
            let table = crate::Grid::random(512, 1, 0.5, seed.into()).unwrap();
            // The seed also says which cells the rule ignores.
            if !agrees(|window| table.get(usize::from(window & !seed), 0)) {
                return;
            }
        }
    }
}
