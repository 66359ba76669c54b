//! Keeping a halo up to date.

use crate::engine::simd::{Block, Patch, Simd, Vector};
use crate::rule::circuit::Bits;

/// Copies from the line at offset `from` to the line at offset `to`.
pub(in crate::engine) struct Seam {
    pub(in crate::engine) to: usize,
    pub(in crate::engine) from: usize,
    pub(in crate::engine) patch: Patch,
}

/// Bits that lie past a dead edge, in the line at offset `at`.
pub(in crate::engine) struct DeadBits {
    pub(in crate::engine) at: usize,
    pub(in crate::engine) bits: Block,
}

/// The upkeep of one direction's halo. Lines are numbered from the first line of the halo, except
/// that a seam's source is an offset within a piece.
#[derive(Default)]
pub(in crate::engine) struct Seams {
    pub(in crate::engine) seams: Vec<Seam>,
    pub(in crate::engine) dead: Vec<DeadBits>,
}

impl Seams {
    /// Renews a row's halo columns from its own.
    #[inline(always)]
    pub(in crate::engine) fn mend_columns<S: Simd>(&self, simd: S, row: &mut [Block]) {
        for seam in &self.seams {
            let from = row[seam.from + 1];
            simd.patch(&mut row[seam.to], &from, &seam.patch);
        }
        for dead in &self.dead {
            dead.clear(simd, &mut row[dead.at..=dead.at]);
        }
    }
}

impl DeadBits {
    #[inline(always)]
    pub(in crate::engine) fn clear<S: Simd>(&self, simd: S, blocks: &mut [Block]) {
        for block in blocks {
            for word in (0..8).step_by(S::Vector::WORDS) {
                let (cells, dead) = (simd.load(&block.0[word..]), simd.load(&self.bits.0[word..]));
                cells.without(dead).store(&mut block.0[word..]);
            }
        }
    }
}
