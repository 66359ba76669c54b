//! The recursion at the heart of HashLife.
//!
//! Nothing travels faster than a cell a turn, so a square of side n decides its own middle, of side
//! n/2, for the next n/4 turns. That middle is the square's *result*. It is worked out from the
//! results of smaller squares, and remembered: a square that comes up again, anywhere and at any
//! time, costs one look.

use super::leaf::{Leaf, Middle, Turns};
use super::store::{Full, Id, Quarters, Store};
use crate::engine::logic::Phases;
use crate::engine::simd::Processor;
use crate::pattern::TILE_LEVEL;

/// The squares that are worked out between two looks at the clock and the memory.
const POLL_INTERVAL: u32 = 512;

/// A square of this level is 2^level cells a side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Level(pub(super) u32);

impl Level {
    /// The lowest level of a node: its quarters are leaves.
    pub(super) const LOWEST: Self = Self(TILE_LEVEL);

    pub(super) fn below(self) -> Self {
        Self(self.0 - 1)
    }
}

/// Why a leap did not land. What it had worked out stays in the store.
pub(super) enum Halt {
    Full,
    Interrupted,
}

impl From<Full> for Halt {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// An advance by a power of two.
pub(super) struct Leap<'a> {
    pub(super) store: &'a mut Store,
    pub(super) phases: &'a Phases,
    pub(super) processor: Processor,
    /// Squares up to this level advance as far as they can, and larger ones as far as it does.
    pub(super) full_level: Level,
    /// Whether the odd phase of an alternating rule comes first. Only a single turn starts so.
    pub(super) odd: bool,
    pub(super) should_stop: &'a mut dyn FnMut() -> bool,
    pub(super) work: u32,
}

impl Leap<'_> {
    #[inline(always)]
    pub(super) fn result(&mut self, id: Id, level: Level) -> Result<Id, Halt> {
        let node = self.store.node(id);
        let known = if level <= self.full_level {
            node.full
        } else if node.partial_tag == self.tag() || id == Id::EMPTY {
            node.partial
        } else {
            Id::UNKNOWN
        };
        if known != Id::UNKNOWN {
            return Ok(known);
        }
        let quarters = node.quarters;
        let result = if level == Level::LOWEST {
            self.step_leaves(quarters, 1 << (self.full_level.min(level).0 - 2))?
        } else {
            self.work_out(quarters, level)?
        };
        let (tag, node) = (self.tag(), self.store.node_mut(id));
        if level <= self.full_level {
            node.full = result;
        } else {
            (node.partial, node.partial_tag) = (result, tag);
        }
        Ok(result)
    }

    fn work_out(&mut self, [nw, ne, sw, se]: Quarters, level: Level) -> Result<Id, Halt> {
        self.poll()?;
        let below = level.below();

        // 1. Cover the square with nine overlapping ones of half its side.
        let quarters = |id| self.store.node(id).quarters;
        let (a, b, c, d) = (quarters(nw), quarters(ne), quarters(sw), quarters(se));
        let between = [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ];

        // 2. Take their results, which is the first half of the way. If the leap is too short to
        //    need both halves, take their middles as they are.
        let mut nine = [Id::EMPTY; 9];
        if level <= self.full_level {
            let [n, w, m, e, s] = self.store.join_all(between)?;
            for (result, id) in nine.iter_mut().zip([nw, n, ne, w, m, e, sw, s, se]) {
                *result = self.result(id, below)?;
            }
        } else {
            let [n, w, m, e, s] = between;
            for (middle, quarters) in nine.iter_mut().zip([a, n, b, w, m, e, c, s, d]) {
                *middle = self.middle(quarters, below)?;
            }
        }

        // 3. Join those into four overlapping squares, whose results are the rest of the way.
        let from = |first: usize| {
            [
                nine[first],
                nine[first + 1],
                nine[first + 3],
                nine[first + 4],
            ]
        };
        let mut four = self.store.join_all([from(0), from(1), from(3), from(4)])?;
        for id in &mut four {
            *id = self.result(*id, below)?;
        }

        // 4. The four results are the quarters of the middle.
        Ok(self.store.join(four)?)
    }

    #[inline(never)]
    fn middle(&mut self, quarters: Quarters, level: Level) -> Result<Id, Halt> {
        if level == Level::LOWEST {
            return self.step_leaves(quarters, 0);
        }
        let inner =
            std::array::from_fn(|index| self.store.node(quarters[index]).quarters[3 - index]);
        Ok(self.store.join(inner)?)
    }

    #[inline(never)]
    fn step_leaves(&mut self, quarters: Quarters, turns: u32) -> Result<Id, Halt> {
        let quarters = self.store.leaves(quarters);
        let middle = if self.phases.alternate() {
            let mut tile = Leaf::join(quarters);
            for turn in 0..turns {
                self.phases
                    .on(self.odd != (turn % 2 == 1))
                    .run(self.processor, Turns(&mut tile, 1));
            }
            Leaf::cut(&tile, 16, 16)
        } else {
            self.phases
                .on(false)
                .run(self.processor, Middle { quarters, turns })
        };
        Ok(self.store.add_leaf(&middle)?)
    }

    /// Tells this leap's partial results from those of others. Never 0.
    #[inline(always)]
    fn tag(&self) -> u32 {
        2 * self.full_level.0 + u32::from(self.odd)
    }

    #[inline(always)]
    fn poll(&mut self) -> Result<(), Halt> {
        self.work += 1;
        if self.work < POLL_INTERVAL {
            return Ok(());
        }
        self.work = 0;
        if self.store.fullness() > 1.0 {
            return Err(Halt::Full);
        }
        if (self.should_stop)() {
            Err(Halt::Interrupted)
        } else {
            Ok(())
        }
    }
}
