//! 512-bit vectors with three-input gates.

use std::arch::x86_64::*;

use super::{Bits, Block, InstructionSet, Kernel, Patch, Simd, Vector, bit_operators};
use crate::rule::circuit::{CARRY_FROM_SUM, XOR};

#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

#[derive(Clone, Copy)]
pub(crate) struct Zmm(__m512i);

/// The table of a gate, as are [`XOR`] and [`CARRY_FROM_SUM`].
const SELECT: i32 = 0xca;

impl Avx512 {
    pub(super) fn new() -> Option<Self> {
        InstructionSet::Avx512.is_available().then_some(Self(()))
    }

    #[inline]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx512f,avx2,popcnt")]
        fn enter<K: Kernel>(simd: Avx512, kernel: K) -> K::Output {
            kernel.run(simd)
        }
        // SAFETY: `self` proves that the processor has these features.
        unsafe { enter(self, kernel) }
    }
}

impl Simd for Avx512 {
    type Vector = Zmm;

    const HAS_THREE_INPUT_GATES: bool = true;

    #[inline(always)]
    fn splat(self, word: u64) -> Zmm {
        // SAFETY: `self` proves AVX-512.
        Zmm(unsafe { _mm512_set1_epi64(word as i64) })
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Zmm {
        // SAFETY: `self` proves AVX-512, and the slice has the eight words that are read.
        Zmm(unsafe { _mm512_loadu_si512(words[..8].as_ptr().cast()) })
    }

    #[inline(always)]
    fn patch(self, to: &mut Block, from: &Block, patch: &Patch) {
        let (from, [high, low]) = (self.load(&from.0), &patch.sources);
        let rotated = from.permute(self.load(&high.0)).shift_left(patch.shifts[0])
            | from.permute(self.load(&low.0)).shift_right(patch.shifts[1]);
        self.load(&patch.mask.0).select(rotated, self.load(&to.0)).store(&mut to.0);
    }
}

impl Zmm {
    #[inline(always)]
    fn permute(self, sources: Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_permutexvar_epi64(sources.0, self.0) })
    }

    #[inline(always)]
    fn gate<const TABLE: i32>(self, second: Self, third: Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(self.0, second.0, third.0) })
    }
}

bit_operators!(Zmm: BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);

impl Vector for Zmm {
    const WORDS: usize = 8;

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: `self` proves AVX-512, and the slice has the eight words that are written.
        unsafe { _mm512_storeu_si512(words[..8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_sllv_epi64(self.0, _mm512_set1_epi64(bits.into())) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_srlv_epi64(self.0, _mm512_set1_epi64(bits.into())) })
    }

    #[inline(always)]
    fn spread([west, own, east]: [Self; 3]) -> [Self; 3] {
        // SAFETY: `own` proves AVX-512.
        unsafe {
            let [first, last] = [Self(_mm512_set1_epi64(1)), Self(_mm512_set1_epi64(i64::MIN))];
            let left = _mm512_rol_epi64::<1>(last.select(west, own).0);
            [Self(left), own, Self(_mm512_ror_epi64::<1>(first.select(east, own).0))]
        }
    }

    #[inline(always)]
    fn push_front(self, word: u64) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_alignr_epi64::<7>(self.0, _mm512_set1_epi64(word as i64)) })
    }

    #[inline(always)]
    fn push_back(self, word: u64) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_alignr_epi64::<1>(_mm512_set1_epi64(word as i64), self.0) })
    }

    #[inline(always)]
    fn push_back_half(self, next: Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_alignr_epi32::<1>(next.0, self.0) })
    }

    #[inline(always)]
    fn fold_or(self) -> u64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_reduce_or_epi64(self.0) as u64 }
    }

    #[inline(always)]
    fn nonzero_words(self) -> u64 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_test_epi64_mask(self.0, self.0).into() }
    }
}

impl Bits for Zmm {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX-512.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn select(self, if_set: Self, if_clear: Self) -> Self {
        self.gate::<SELECT>(if_set, if_clear)
    }

    #[inline(always)]
    fn add(self, second: Self, third: Self) -> (Self, Self) {
        let low = self.gate::<{ XOR as i32 }>(second, third);
        (low, low.gate::<{ CARRY_FROM_SUM as i32 }>(second, third))
    }

    /// Three gates, which a search through all such circuits turned up.
    #[inline(always)]
    fn life(cell: Self, [s, k, t, u]: [Self; 4]) -> Self {
        let exactly_one = k.gate::<0x16>(t, u);
        exactly_one.gate::<0x34>(u, s).gate::<0xa4>(cell, s)
    }
}
