//! The unit of memory that all instruction sets share.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, Zeroable};

use crate::rule::circuit::Bits;

/// 512 bits on a cache line of their own. Bit n is bit n % 64 of word n / 64.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block(pub(crate) [u64; 8]);

impl Block {
    pub(crate) const BITS: usize = 512;
    pub(crate) const ZERO: Self = Self([0; 8]);

    pub(crate) fn from_bits(bits: impl IntoIterator<Item = usize>) -> Self {
        let mut block = Self::ZERO;
        bits.into_iter().for_each(|bit| block.set(bit, true));
        block
    }

    #[inline(always)]
    pub(crate) fn count_ones(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Bit n becomes bit 511 - n.
    #[inline(always)]
    pub(crate) fn reversed(self) -> Self {
        Self(std::array::from_fn(|index| self.0[7 - index].reverse_bits()))
    }

    #[inline(always)]
    pub(crate) fn get(&self, bit: usize) -> bool {
        self.0[bit / 64 % 8] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, bit: usize, value: bool) {
        let word = &mut self.0[bit / 64 % 8];
        *word = *word & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Block {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for index in 0..8 {
                    self.0[index] = self.0[index].$method(other.0[index]);
                }
                self
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Bits for Block {}

impl Not for Block {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([!0; 8])
    }
}

/// Overwrites some bits of one block with those of another, rotated.
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "some fields are for AVX2"))]
pub(crate) struct Patch {
    pub(super) rotation: usize,
    /// The bits to overwrite.
    pub(crate) mask: Block,
    /// For each word, the source word that gives its high bits, and the one that gives its low bits.
    pub(super) sources: [Block; 2],
    /// How far the first is shifted left and the second right.
    pub(super) shifts: [u32; 2],
    /// Whether every bit of the mask has its source in its own word.
    pub(super) stays_in_words: bool,
}

impl Patch {
    /// Bit n of the source goes to bit n + `rotation`, modulo 512.
    pub(crate) fn new(rotation: usize, mask: Block) -> Self {
        let (words, bits) = ((rotation / 64) as u64, (rotation % 64) as u32);
        let source = |back: u64| Block(std::array::from_fn(|i| (i as u64).wrapping_sub(back) % 8));
        let (all, from_low) = (mask.0.iter().fold(0, |all, word| all | word), (1 << bits) - 1);
        Self {
            rotation,
            mask,
            sources: [source(words), source(words + 1)],
            shifts: [bits, 64 - bits],
            stays_in_words: words == 0 && all & from_low == 0 || words == 7 && all & !from_low == 0,
        }
    }

    #[inline(always)]
    pub(super) fn apply(&self, to: &mut Block, from: &Block) {
        for (index, word) in to.0.iter_mut().enumerate() {
            let source = |side: usize| u128::from(from.0[self.sources[side].0[index] as usize % 8]);
            let rotated = ((source(0) << 64 | source(1)) << (self.shifts[0] % 64) >> 64) as u64;
            *word ^= (*word ^ rotated) & self.mask.0[index];
        }
    }
}
