//! 256-bit vectors.

use std::arch::x86_64::*;

use super::{Bits, Block, InstructionSet, Kernel, Patch, Simd, Vector, bit_operators};

#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

#[derive(Clone, Copy)]
pub(crate) struct Ymm(__m256i);

impl Avx2 {
    pub(super) fn new() -> Option<Self> {
        InstructionSet::Avx2.is_available().then_some(Self(()))
    }

    #[inline]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,popcnt")]
        fn enter<K: Kernel>(simd: Avx2, kernel: K) -> K::Output {
            kernel.run(simd)
        }
        // SAFETY: `self` proves that the processor has these features.
        unsafe { enter(self, kernel) }
    }
}

impl Simd for Avx2 {
    type Vector = Ymm;

    #[inline(always)]
    fn splat(self, word: u64) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_set1_epi64x(word as i64) })
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Ymm {
        // SAFETY: `self` proves AVX2, and the slice has the four words that are read.
        Ymm(unsafe { _mm256_loadu_si256(words[..4].as_ptr().cast()) })
    }

    #[inline(always)]
    fn patch(self, to: &mut Block, from: &Block, patch: &Patch) {
        let from = [self.load(&from.0), self.load(&from.0[4..])];
        let (half_words, [left, right]) = (patch.rotation as i32 / 32, patch.shifts);
        let rotated = if patch.rotation.is_multiple_of(32) {
            Ymm::rotate(from, half_words)
        } else {
            let (mut high, mut low) = (from, from);
            if !patch.stays_in_words {
                high = Ymm::rotate(from, half_words & !1);
                low = Ymm::rotate(from, (half_words & !1) + 2);
            }
            [
                high[0].shift_left(left) | low[0].shift_right(right),
                high[1].shift_left(left) | low[1].shift_right(right),
            ]
        };
        for (rotated, word) in rotated.into_iter().zip([0, 4]) {
            let (mask, to) = (self.load(&patch.mask.0[word..]), &mut to.0[word..]);
            mask.select(rotated, self.load(to)).store(to);
        }
    }
}

impl Ymm {
    /// Rotates the 16 half words of two vectors upwards.
    #[inline(always)]
    fn rotate([first, second]: [Self; 2], half_words: i32) -> [Self; 2] {
        // SAFETY: `first` proves AVX2.
        unsafe {
            let places = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
            let sources = _mm256_sub_epi32(places, _mm256_set1_epi32(half_words));
            // The low three bits pick within a vector, and the fourth picks the vector.
            let first = _mm256_castsi256_ps(_mm256_permutevar8x32_epi32(first.0, sources));
            let second = _mm256_castsi256_ps(_mm256_permutevar8x32_epi32(second.0, sources));
            let swapped = _mm256_castsi256_ps(_mm256_slli_epi32::<28>(sources));
            [
                Self(_mm256_castps_si256(_mm256_blendv_ps(first, second, swapped))),
                Self(_mm256_castps_si256(_mm256_blendv_ps(second, first, swapped))),
            ]
        }
    }
}

bit_operators!(Ymm: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);

impl Vector for Ymm {
    const WORDS: usize = 4;

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: `self` proves AVX2, and the slice has the four words that are written.
        unsafe { _mm256_storeu_si256(words[..4].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn push_front(self, word: u64) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe {
            let moved = _mm256_permute4x64_epi64::<0b10_01_00_00>(self.0);
            _mm256_blend_epi32::<0b0000_0011>(moved, _mm256_set1_epi64x(word as i64))
        })
    }

    #[inline(always)]
    fn push_back(self, word: u64) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe {
            let moved = _mm256_permute4x64_epi64::<0b11_11_10_01>(self.0);
            _mm256_blend_epi32::<0b1100_0000>(moved, _mm256_set1_epi64x(word as i64))
        })
    }

    #[inline(always)]
    fn push_back_half(self, next: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe {
            _mm256_alignr_epi8::<4>(_mm256_permute2x128_si256::<0x21>(self.0, next.0), self.0)
        })
    }

    #[inline(always)]
    fn fold_or(self) -> u64 {
        let [a, b, c, d]: [u64; 4] = bytemuck::cast(self.0);
        a | b | c | d
    }

    #[inline(always)]
    fn nonzero_words(self) -> u64 {
        // SAFETY: `self` proves AVX2.
        let zeros = unsafe {
            let is_zero = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(is_zero))
        };
        zeros as u64 ^ 0b1111
    }
}

impl Bits for Ymm {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }
}
