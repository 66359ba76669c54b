//! The vector layer, and the only place with `unsafe` code.
//!
//! A kernel is written once, over [`Simd`] and [`Vector`], and [`Processor::run`] compiles it for
//! each instruction set. A value of a type that implements either trait exists only after the
//! processor has been checked, which is what makes their methods safe.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod block;
#[cfg(feature = "gate-probe")]
mod gate_probe;
#[cfg_attr(not(target_arch = "x86_64"), path = "no_jit.rs")]
mod jit;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg_attr(target_feature = "simd128", expect(dead_code, reason = "see `Processor::run`"))]
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

pub(super) use block::{Block, Patch};
pub(super) use jit::RowCode;

use crate::InstructionSet;
use crate::rule::circuit::{Bits, Fill};

/// Work to be compiled for each instruction set.
///
/// `run` and all that it calls must be `#[inline(always)]`: only code that is inlined into the
/// instruction set's entry point may use its instructions.
pub(super) trait Kernel {
    type Output;
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// An instruction set that the processor is known to have.
pub(crate) trait Simd: Copy {
    type Vector: Vector;

    const HAS_THREE_INPUT_GATES: bool = false;

    /// Whether [`Bits::select`] is one gate.
    const HAS_SELECT: bool = Self::HAS_THREE_INPUT_GATES;

    fn splat(self, word: u64) -> Self::Vector;

    /// The first [`Vector::WORDS`] of `words`.
    fn load(self, words: &[u64]) -> Self::Vector;

    #[inline(always)]
    fn patch(self, to: &mut Block, from: &Block, patch: &Patch) {
        patch.apply(to, from);
    }
}

impl<S: Simd> Fill for S {
    type Bits = S::Vector;

    #[inline(always)]
    fn fill(self, bit: bool) -> S::Vector {
        self.splat(u64::from(bit).wrapping_neg())
    }
}

/// Some 64-bit words, on which every operation works bit by bit or word by word.
pub(crate) trait Vector: Bits {
    const WORDS: usize;

    fn store(self, words: &mut [u64]);

    fn shift_left(self, bits: u32) -> Self;

    fn shift_right(self, bits: u32) -> Self;

    /// Rows beside their own cells' left and right neighbours, given the same rows to the west and
    /// to the east.
    #[inline(always)]
    fn spread([west, own, east]: [Self; 3]) -> [Self; 3] {
        [own.shift_left(1) | west.shift_right(63), own, own.shift_right(1) | east.shift_left(63)]
    }

    /// `word`, then all words but the last.
    fn push_front(self, word: u64) -> Self;

    /// All words but the first, then `word`.
    fn push_back(self, word: u64) -> Self;

    /// All halves of words but the first, then the first of `next`. A word's low half comes first.
    fn push_back_half(self, next: Self) -> Self;

    /// All words OR-ed together.
    fn fold_or(self) -> u64;

    /// A bit for each word that is not zero, with the first lowest.
    #[inline(always)]
    fn nonzero_words(self) -> u64 {
        let mut words = [0; 8];
        self.store(&mut words);
        (0..Self::WORDS).map(|index| u64::from(words[index] != 0) << index).sum()
    }
}

/// Whichever [`Simd`] was chosen at run time.
#[derive(Clone, Copy)]
pub(super) enum Processor {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    Portable,
}

impl Processor {
    /// The portable kernels stand in for an instruction set that the processor lacks.
    pub(super) fn new(set: InstructionSet) -> Self {
        let checked = match set {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => avx512::Avx512::new().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => avx2::Avx2::new().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon => neon::Neon::new().map(Self::Neon),
            _ => None,
        };
        checked.unwrap_or(Self::Portable)
    }

    #[inline]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.run(kernel),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => simd.run(kernel),
            // Every processor of this target has them, and a page should load one set of kernels.
            #[cfg(target_feature = "simd128")]
            Self::Portable => simd128::Simd128.run(kernel),
            #[cfg(not(target_feature = "simd128"))]
            Self::Portable => portable::Portable.run(kernel),
        }
    }

    /// Compiles plain loops over words or [`Block`]s for the instruction set. Like a [`Kernel`],
    /// `work` must be `#[inline(always)]`, and its loops should go [`one_by_one`].
    #[inline]
    pub(super) fn vectorise<T>(self, work: impl FnOnce() -> T) -> T {
        struct Plain<F>(F);

        impl<T, F: FnOnce() -> T> Kernel for Plain<F> {
            type Output = T;

            #[inline(always)]
            fn run<S: Simd>(self, _: S) -> T {
                self.0()
            }
        }
        self.run(Plain(work))
    }
}

/// Keeps a loop over blocks to one block at a time. The compiler would rather fill a vector with a
/// word from each of eight, which is several times slower.
#[inline(always)]
pub(super) fn one_by_one<I: Iterator>(items: I) -> impl Iterator<Item = I::Item> {
    items.inspect(|_| std::hint::black_box(()))
}

/// Three steps of a transposition of bits: among eight vectors, and their fields of `field` bits.
#[inline(always)]
pub(super) fn transpose_eight<S: Simd>(
    simd: S,
    mut vectors: [S::Vector; 8],
    field: usize,
) -> [S::Vector; 8] {
    for half in [4, 2, 1] {
        for upper in [0, 1, 2, 3].map(|pair| pair / half * 2 * half + pair % half) {
            let pair = [vectors[upper], vectors[upper + half]];
            [vectors[upper], vectors[upper + half]] =
                swap_halves(simd, pair, (field * half) as u32);
        }
    }
    vectors
}

/// One step of a transposition of bits: the upper `half` of every 2 · `half` bits of the first vector
/// changes places with the lower half of the second's.
#[inline(always)]
fn swap_halves<S: Simd>(simd: S, [a, b]: [S::Vector; 2], half: u32) -> [S::Vector; 2] {
    let lower_halves = simd.splat(u64::MAX / ((1 << half) + 1));
    if S::HAS_SELECT {
        return [
            lower_halves.select(a, b.shift_left(half)),
            lower_halves.select(a.shift_right(half), b),
        ];
    }
    let change = (a.shift_right(half) ^ b) & lower_halves;
    [a ^ change.shift_left(half), b ^ change]
}

/// Hints that `value` will soon be read, which brings it into the second-level cache.
#[inline(always)]
pub(super) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch accesses no memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Wraps intrinsics as `&`, `|` and `^` of a vector whose existence proves that they are there.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! bit_operators {
    ($vector:ident: $($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                #[allow(unused_unsafe, reason = "WebAssembly's are safe")]
                // SAFETY: `self` proves the instruction set.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
use bit_operators;
