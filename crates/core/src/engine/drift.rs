//! Cells that come back in another place on a torus.
//!
//! A torus looks the same from everywhere, so they then do so for ever. A glider is back after four
//! turns in this sense, but on a torus of 1001x999 it takes four million to be back in place.

use std::sync::Arc;
use std::time::Duration;

use super::algorithm::{State, Task};
use super::repeat::Schedule;
use crate::geometry::{gcd, lcm};
use crate::grid::Shift;
use crate::runtime::Instant;
use crate::{Count, Edges, Grid, TooLarge};

/// The turns between two looks. Most periods divide this, and so show at the first comparison.
const INTERVAL: u64 = 5040;

/// After a look the run goes on for this many times as long as the look took.
const PAUSE: u32 = 64;

/// What the first look is taken to cost.
const BYTES_PER_NANOSECOND: u64 = 8;

/// The grids' worth of memory that an engine may need, and one for the saved cells.
const COPIES: u64 = 7;

/// Every `turns` turns the cells move by `shift`, and are otherwise the same.
#[derive(Clone, Copy)]
pub(super) struct Drift {
    turns: u64,
    shift: Shift,
}

impl Drift {
    /// A number of turns after which the cells are back in place, if it fits.
    pub(super) fn repeat(&self, grid: &Grid) -> Option<u64> {
        let order = |step: usize, side: usize| side as u64 / gcd(step as u64, side as u64);
        let (dx, dy) = self.shift;
        self.turns.checked_mul(lcm(order(dx, grid.width()), order(dy, grid.height())))
    }

    /// Whether some of the `remaining` turns can be skipped.
    pub(super) fn shortens(&self, remaining: &Count) -> bool {
        *remaining >= self.turns
    }

    /// The most of the `remaining` turns that can be skipped, and the cells after them.
    pub(super) fn skip(&self, grid: &Grid, remaining: &Count) -> Result<(Count, Grid), TooLarge> {
        let rounds = remaining / self.turns;
        let along = |step: usize, side: usize| {
            (&rounds * step as u64 % side as u64).saturating_u64() as usize
        };
        let (dx, dy) = self.shift;
        let rolled = grid.rolled((along(dx, grid.width()), along(dy, grid.height())))?;
        Ok((rounds * self.turns, rolled))
    }
}

/// Brent's search for a [`Drift`].
///
/// A look needs the cells written out, which on a large and quiet grid costs more than millions of
/// turns. So the clock decides which of the schedule's looks are taken.
pub(super) struct DriftSearch {
    schedule: Schedule,
    saved: Option<Arc<Grid>>,
    pauses_until: Instant,
}

impl DriftSearch {
    /// `None` unless the cells lie on a torus, cycles are to be skipped, and memory allows.
    pub(super) fn new(task: &Task, state: &State) -> Option<Self> {
        let State::Bounded(grid) = state else { return None };
        let is_wanted = task.edges == Edges::Wrap
            && task.settings.skips_cycles()
            && !grid.rect().is_empty()
            && COPIES * grid.bytes() + grid.shift_search_bytes() <= task.settings.max_memory();
        let first_look = Duration::from_nanos(grid.bytes() / BYTES_PER_NANOSECOND);
        is_wanted.then(|| Self {
            schedule: Schedule::new(INTERVAL, 1),
            saved: None,
            pauses_until: Instant::now() + PAUSE * first_look,
        })
    }

    /// The turns until the next look, unless the search pauses.
    pub(super) fn until_look(&self) -> Option<u64> {
        (Instant::now() >= self.pauses_until).then(|| self.schedule.until_next())
    }

    pub(super) fn record(&mut self, turns: u64) {
        self.schedule.record(turns);
    }

    /// Compares the present cells with the saved ones. Writing them out `began` the look.
    pub(super) fn look(&mut self, grid: &Arc<Grid>, began: Instant) -> Option<Drift> {
        let drift = (self.schedule.comparison().zip(self.saved.as_deref()))
            .and_then(|(turns, saved)| Some(Drift { turns, shift: grid.shift_from(saved)? }));
        if self.schedule.take_save() {
            self.saved = Some(Arc::clone(grid));
        }
        self.pauses_until = Instant::now() + PAUSE * began.elapsed();
        drift
    }
}
