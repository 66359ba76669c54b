//! Arm's 128-bit vectors, with a select in one gate and a table lookup in one instruction.

use std::arch::aarch64::*;

use super::{Bits, InstructionSet, Kernel, Simd, Vector, bit_operators, transpose_eight};
use crate::rule::circuit::Gates;

#[derive(Clone, Copy)]
pub(crate) struct Neon(());

#[derive(Clone, Copy)]
pub(crate) struct Quad(uint64x2_t);

impl Neon {
    pub(super) fn new() -> Option<Self> {
        InstructionSet::Neon.is_available().then_some(Self(()))
    }

    /// Out of line like the others, so that a kernel's stack frame never joins its caller's.
    #[inline(never)]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run(self)
    }

    /// Gates for the rule whose byte n has the verdicts on the windows n, n + 64, n + 128 and so on.
    #[inline(always)]
    pub(in crate::engine) fn lookup(self, verdicts: &[u8; 64]) -> impl Gates<Quad> {
        // SAFETY: `self` proves NEON, and the array has the 64 bytes that are read.
        Lookup(unsafe { vld1q_u8_x4(verdicts.as_ptr()) })
    }
}

impl Simd for Neon {
    type Vector = Quad;

    const HAS_SELECT: bool = true;

    #[inline(always)]
    fn splat(self, word: u64) -> Quad {
        // SAFETY: `self` proves NEON.
        Quad(unsafe { vdupq_n_u64(word) })
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Quad {
        // SAFETY: `self` proves NEON, and the slice has the two words that are read.
        Quad(unsafe { vld1q_u64(words[..2].as_ptr()) })
    }
}

bit_operators!(Quad: BitAnd bitand vandq_u64, BitOr bitor vorrq_u64, BitXor bitxor veorq_u64);

impl Vector for Quad {
    const WORDS: usize = 2;

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: `self` proves NEON, and the slice has the two words that are written.
        unsafe { vst1q_u64(words[..2].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(bits.into())) })
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))) })
    }

    #[inline(always)]
    fn push_front(self, word: u64) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe { vextq_u64::<1>(vdupq_n_u64(word), self.0) })
    }

    #[inline(always)]
    fn push_back(self, word: u64) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe { vextq_u64::<1>(self.0, vdupq_n_u64(word)) })
    }

    #[inline(always)]
    fn push_back_half(self, next: Self) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe {
            let (own, next) = (vreinterpretq_u32_u64(self.0), vreinterpretq_u32_u64(next.0));
            vreinterpretq_u64_u32(vextq_u32::<1>(own, next))
        })
    }

    #[inline(always)]
    fn fold_or(self) -> u64 {
        // SAFETY: `self` proves NEON.
        unsafe { vgetq_lane_u64::<0>(self.0) | vgetq_lane_u64::<1>(self.0) }
    }
}

impl Bits for Quad {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe { vbicq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn select(self, if_set: Self, if_clear: Self) -> Self {
        // SAFETY: `self` proves NEON.
        Self(unsafe { vbslq_u64(self.0, if_set.0, if_clear.0) })
    }

    #[inline(always)]
    fn add(self, second: Self, third: Self) -> (Self, Self) {
        let half = second ^ third;
        (self ^ half, half.select(self, second))
    }
}

/// Any rule, by looking windows up.
struct Lookup(uint8x16x4_t);

impl Gates<Quad> for Lookup {
    const ONLY_COUNTS: bool = false;

    #[inline(always)]
    fn next(&self, [[a, b, c], [d, e, f], [g, h, i]]: [[Quad; 3]; 3]) -> Quad {
        // 1. Six of each window's cells become a byte.
        let zero = a.without(a);
        let mut bytes = transpose_eight(Neon(()), [i, h, g, f, e, d, zero, zero], 1);
        // 2. That picks the eight verdicts that the other three cells could give.
        for Quad(vector) in &mut bytes {
            // SAFETY: `self` proves NEON.
            *vector =
                unsafe { vreinterpretq_u64_u8(vqtbl4q_u8(self.0, vreinterpretq_u8_u64(*vector))) };
        }
        // 3. Those become vectors of cells again, among which the three select.
        let [v0, v1, v2, v3, v4, v5, v6, v7] = transpose_eight(Neon(()), bytes, 1);
        let [lower, upper] = [[v0, v1, v2, v3], [v4, v5, v6, v7]]
            .map(|[v0, v1, v2, v3]| b.select(c.select(v3, v2), c.select(v1, v0)));
        a.select(upper, lower)
    }
}
