//! The gates that a rule is made of.

use std::ops::{BitAnd, BitOr, BitXor};

/// Some bits, on which every operation works bit by bit.
pub(crate) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// `self & !other`.
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self ^ (self & other)
    }

    /// `if_set` where this has ones, `if_clear` elsewhere.
    #[inline(always)]
    fn select(self, if_set: Self, if_clear: Self) -> Self {
        if_clear ^ (self & (if_set ^ if_clear))
    }

    /// The low and the high bit of the sum of three.
    #[inline(always)]
    fn add(self, second: Self, third: Self) -> (Self, Self) {
        let half = second ^ third;
        (self ^ half, (self & half) | (second & third))
    }

    /// Life's verdict on `cell`, whose 3x3 total is `s` + 2`k` + 2`t` + 4`u`.
    #[inline(always)]
    fn life(cell: Self, [s, k, t, u]: [Self; 4]) -> Self {
        ((s | cell) & ((k | t) ^ u)).without(s ^ k ^ t)
    }
}

/// Makes constant [`Bits`].
pub(crate) trait Fill: Copy {
    type Bits: Bits;

    /// All ones or all zeros.
    fn fill(self, bit: bool) -> Self::Bits;
}

/// One form of [`Circuit`](super::Circuit).
pub(crate) trait Logic {
    /// Whether only the number of live neighbours matters, and not where they are.
    const ONLY_COUNTS: bool = true;

    /// What is loaded into registers before a loop.
    type Constants<V: Bits>;

    fn constants<F: Fill>(&self, source: F) -> Self::Constants<F::Bits>;

    /// Digests three cells in a line. For rules that count: their sum's bits, around the middle cell.
    #[inline(always)]
    fn line<V: Bits>([first, cell, last]: [V; 3]) -> [V; 3] {
        let (low, high) = first.add(cell, last);
        [low, cell, high]
    }

    /// What the middle cell of the middle line becomes.
    fn next<V: Bits>(&self, constants: &Self::Constants<V>, lines: [[V; 3]; 3]) -> V;
}

impl Bits for u64 {}
