//! Rules with B0 on the open plane.
//!
//! Under B0 empty space comes alive. If a full window survives, it is taken to have been alive all
//! along; otherwise it is alive on odd turns. As in Golly, the cells that are stored are those that
//! differ from this *background*, so that they stay finite in number.

use super::Rule;

const FULL_WINDOW: u16 = 0b111_111_111;

impl Rule {
    /// Whether a dead cell with no live neighbours comes alive (B0).
    pub const fn has_b0(&self) -> bool {
        self.next(0)
    }

    /// Whether empty space comes alive and dies again, turn after turn (B0 without S8).
    pub const fn strobes(&self) -> bool {
        self.has_b0() && !self.next(FULL_WINDOW)
    }

    /// Whether the background is alive on an odd or an even turn.
    pub(crate) const fn background(&self, odd: bool) -> bool {
        self.has_b0() && (odd || !self.strobes())
    }

    /// Whether a cell differs from the background next turn, given those of its window that do now.
    pub(crate) const fn differs_next(&self, background: bool, window: u16) -> bool {
        let all = if background { FULL_WINDOW } else { 0 };
        self.next(window ^ all) != self.next(all)
    }
}
