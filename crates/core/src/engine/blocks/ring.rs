//! Rows that need no second buffer.
//!
//! A turn overwrites each row with the future of the row below it. The cells thus climb one row a
//! turn, and the first row follows them round a ring.

use std::ops::Range;

use crate::engine::simd::Block;

/// Where the rows lie, apart from the blocks themselves so that those can be borrowed.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Ring {
    pub(in crate::engine) start: usize,
    pub(in crate::engine) stride: usize,
    pub(in crate::engine) len: usize,
}

impl Ring {
    pub(in crate::engine) fn new(rows: usize, stride: usize) -> Self {
        Self { start: 0, stride, len: rows * stride }
    }

    #[inline(always)]
    pub(in crate::engine) fn row(self, row: usize) -> Range<usize> {
        let unwrapped = self.start + row * self.stride;
        let start = if unwrapped < self.len { unwrapped } else { unwrapped - self.len };
        start..start + self.stride
    }

    #[inline(always)]
    pub(in crate::engine) fn three_rows(
        self,
        blocks: &mut [Block],
        first: usize,
    ) -> [&mut [Block]; 3] {
        let (stride, start) = (self.stride, self.row(first).start);
        let (wrapped, rest) = blocks.split_at_mut(start);
        let (above, rest) = rest.split_at_mut(stride);
        let (centre, rest) = match rest {
            [] => wrapped.split_at_mut(stride),
            _ if rest.len() == stride => (rest, wrapped),
            _ => rest.split_at_mut(stride),
        };
        [above, centre, &mut rest[..stride]]
    }
}
