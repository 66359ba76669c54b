//! Plain Rust, in pairs of words, which the compiler turns into SSE2 or NEON.

use std::ops::{BitAnd, BitOr, BitXor};

use super::{Bits, Kernel, Simd, Vector};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

#[derive(Clone, Copy)]
pub(crate) struct Pair([u64; 2]);

impl Portable {
    /// Out of line like the others, so that a kernel's stack frame never joins its caller's.
    #[inline(never)]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run(self)
    }
}

impl Simd for Portable {
    type Vector = Pair;

    #[inline(always)]
    fn splat(self, word: u64) -> Pair {
        Pair([word; 2])
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Pair {
        Pair([words[0], words[1]])
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Pair {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self([self.0[0].$method(other.0[0]), self.0[1].$method(other.0[1])])
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Bits for Pair {}

impl Vector for Pair {
    const WORDS: usize = 2;

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..2].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self([self.0[0] << bits, self.0[1] << bits])
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self([self.0[0] >> bits, self.0[1] >> bits])
    }

    #[inline(always)]
    fn push_front(self, word: u64) -> Self {
        Self([word, self.0[0]])
    }

    #[inline(always)]
    fn push_back(self, word: u64) -> Self {
        Self([self.0[1], word])
    }

    #[inline(always)]
    fn push_back_half(self, next: Self) -> Self {
        Self([self.0[0].push_back_half(self.0[1]), self.0[1].push_back_half(next.0[0])])
    }

    #[inline(always)]
    fn fold_or(self) -> u64 {
        self.0[0] | self.0[1]
    }
}

/// A lone word, for the odd row beside a run of vectors.
impl Vector for u64 {
    const WORDS: usize = 1;

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn push_front(self, word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn push_back(self, word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn push_back_half(self, next: Self) -> Self {
        self >> 32 | next << 32
    }

    #[inline(always)]
    fn fold_or(self) -> u64 {
        self
    }
}
