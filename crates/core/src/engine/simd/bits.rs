//! The gates that a rule is made of.

use std::ops::{BitAnd, BitOr, BitXor};

/// Some bits, on which every operation works bit by bit.
pub(in crate::engine) trait Bits:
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
pub(in crate::engine) trait Fill: Copy {
    type Bits: Bits;

    /// All ones or all zeros.
    fn fill(self, bit: bool) -> Self::Bits;
}
