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
        add_by_twos(self, second, third)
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

/// [`Bits::add`] in five two-input gates, two of which do not need the first input.
#[inline(always)]
pub(super) fn add_by_twos<V: Bits>(first: V, second: V, third: V) -> (V, V) {
    let half = second ^ third;
    (first ^ half, (first & half) | (second & third))
}

/// The tables of three-input gates, in which bit 4a + 2b + c is the output for the inputs (a, b, c).
#[cfg(target_arch = "x86_64")]
pub(crate) const XOR: u8 = 0x96;
/// The majority of three, given their XOR and two of them. It lets the third be overwritten.
#[cfg(target_arch = "x86_64")]
pub(crate) const CARRY_FROM_SUM: u8 = 0x8e;

/// One form of [`Circuit`](super::Circuit), with its constants at hand as `V`.
pub(crate) trait Gates<V: Bits> {
    /// Whether only the number of live neighbours matters, and not where they are.
    const ONLY_COUNTS: bool = true;

    /// Digests three cells in a line. For rules that count: their sum's bits, around the middle cell.
    #[inline(always)]
    fn line<W: Bits>([first, cell, last]: [W; 3]) -> [W; 3] {
        if !Self::ONLY_COUNTS {
            return [first, cell, last];
        }
        let (low, high) = first.add(cell, last);
        [low, cell, high]
    }

    /// Turns every other window round, if the rule cannot tell. Two windows in a row then begin by
    /// adding the same two lines, which is done once.
    #[inline(always)]
    fn oriented([first, middle, last]: [[V; 3]; 3], is_odd: bool) -> [[V; 3]; 3] {
        if is_odd && Self::ONLY_COUNTS { [last, middle, first] } else { [first, middle, last] }
    }

    /// What the middle cell of the middle line becomes.
    fn next(&self, lines: [[V; 3]; 3]) -> V;
}

impl Bits for u64 {}
