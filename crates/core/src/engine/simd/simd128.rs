//! WebAssembly's 128-bit vectors. A module that was built with them does not load where they are
//! missing, so there is nothing to check.

use std::arch::wasm32::*;

use super::{Bits, Kernel, Simd, Vector, bit_operators};

#[derive(Clone, Copy)]
pub(crate) struct Simd128;

#[derive(Clone, Copy)]
pub(crate) struct Pair(v128);

impl Simd128 {
    /// Out of line like the others, so that a kernel's stack frame never joins its caller's.
    #[inline(never)]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run(self)
    }
}

// No `HAS_SELECT`: on x86-64 a browser makes three gates of `v128.bitselect`.
impl Simd for Simd128 {
    type Vector = Pair;

    #[inline(always)]
    fn splat(self, word: u64) -> Pair {
        Pair(u64x2_splat(word))
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Pair {
        // SAFETY: the slice has the two words that are read, and they need not be aligned.
        Pair(unsafe { v128_load(words[..2].as_ptr().cast()) })
    }
}

bit_operators!(Pair: BitAnd bitand v128_and, BitOr bitor v128_or, BitXor bitxor v128_xor);

impl Vector for Pair {
    const WORDS: usize = 2;

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: the slice has the two words that are written, and they need not be aligned.
        unsafe { v128_store(words[..2].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(u64x2_shl(self.0, bits))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(u64x2_shr(self.0, bits))
    }

    #[inline(always)]
    fn push_front(self, word: u64) -> Self {
        Self(u64x2_shuffle::<0, 2>(u64x2_splat(word), self.0))
    }

    #[inline(always)]
    fn push_back(self, word: u64) -> Self {
        Self(u64x2_shuffle::<1, 2>(self.0, u64x2_splat(word)))
    }

    #[inline(always)]
    fn push_back_half(self, next: Self) -> Self {
        Self(u32x4_shuffle::<1, 2, 3, 4>(self.0, next.0))
    }

    #[inline(always)]
    fn fold_or(self) -> u64 {
        u64x2_extract_lane::<0>(self.0) | u64x2_extract_lane::<1>(self.0)
    }
}

impl Bits for Pair {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(v128_andnot(self.0, other.0))
    }
}
