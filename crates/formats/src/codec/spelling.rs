//! Reading eight cells at a time, where each is a 0 or a 1 with the same marks around it.

/// The text of eight cells that take `N` bytes each.
pub(super) type Group<const N: usize> = [[u8; 8]; N];

/// One way to write every cell, such as `0, ` and `1, `.
#[derive(Clone, Copy)]
pub(super) struct Spelling<const N: usize> {
    /// The text of eight dead cells.
    dead: [u64; N],
    /// The bits in which the text of live ones differs.
    digits: [u64; N],
    /// Multiplying by this moves the digits, once they share a word, to its top byte and into order.
    gather: u64,
}

impl<const N: usize> Spelling<N> {
    /// `dead` is the text of a dead cell.
    #[inline(always)]
    pub(super) const fn new(dead: [u8; N]) -> Self {
        let mut spelling = Self { dead: [0; N], digits: [0; N], gather: 0 };
        let mut at = 0;
        while at < 8 * N {
            let (word, shift) = (at / 8, at % 8 * 8);
            spelling.dead[word] |= (dead[at % N] as u64) << shift;
            if dead[at % N] == b'0' {
                spelling.digits[word] |= 1 << shift;
                spelling.gather |= 1 << (56 + at / N - (shift + Self::rotation(word)) % 64);
            }
            at += 1;
        }
        spelling
    }

    /// By how many bits a word's digits move, so that each has a byte to itself in the shared word.
    const fn rotation(word: usize) -> usize {
        8 * (word / (N >> N.trailing_zeros()))
    }

    /// Whether the text is spelt this way.
    #[inline(always)]
    pub(super) fn matches(&self, text: &Group<N>) -> bool {
        self.matches_where(text, &[!0; N])
    }

    /// The same, for the bytes that a [`prefix`] picks.
    #[inline(always)]
    pub(super) fn matches_where(&self, text: &Group<N>, mask: &[u64; N]) -> bool {
        let faults = |at: usize| (u64::from_le_bytes(text[at]) ^ self.dead[at]) & !self.digits[at];
        (0..N).fold(0, |all, at| all | faults(at) & mask[at]) == 0
    }

    /// The cells of a text that matches, the first in the lowest bit.
    #[inline(always)]
    pub(super) fn cells(&self, text: &Group<N>) -> u64 {
        let digits = |at: usize| u64::from_le_bytes(text[at]) & self.digits[at];
        let all = (0..N).fold(0, |all, at| all | digits(at).rotate_left(Self::rotation(at) as u32));
        all.wrapping_mul(self.gather) >> 56
    }

    /// The cells of several such texts, with the `later` ones after them.
    #[inline(always)]
    pub(super) fn cells_before(&self, texts: &[Group<N>], later: u64) -> u64 {
        texts.iter().rfold(later, |later, text| later << 8 | self.cells(text))
    }
}

/// All the whole groups that `text` has.
#[inline(always)]
pub(super) fn groups<const N: usize>(text: &[u8]) -> &[Group<N>] {
    text.as_chunks().0.as_chunks().0
}

/// A mask of the first bytes of a group.
pub(super) fn prefix<const N: usize>(bytes: usize) -> [u64; N] {
    std::array::from_fn(|word| !u64::MAX.unbounded_shl(8 * bytes.saturating_sub(8 * word) as u32))
}
