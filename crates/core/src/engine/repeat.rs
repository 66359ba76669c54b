//! When to save a state and when to compare with it, in Brent's way of finding a cycle.
//!
//! One saved state is compared with later ones, and replaced after twice as long each time. Once it
//! lies on the cycle and is kept for long enough, it must come back.

#[derive(Clone, Copy)]
pub(super) struct Schedule {
    /// States are compared at multiples of this many turns after the saved one.
    interval: u64,
    since_saved: u64,
    patience: u64,
    has_saved: bool,
}

impl Schedule {
    /// The first state is saved after `intervals` intervals.
    pub(super) fn new(interval: u64, intervals: u64) -> Self {
        Self { interval, since_saved: 0, patience: interval * intervals, has_saved: false }
    }

    /// The most turns that may pass before the schedule is looked at again.
    #[inline(always)]
    pub(super) fn until_next(&self) -> u64 {
        self.interval - self.since_saved % self.interval
    }

    #[inline(always)]
    pub(super) fn record(&mut self, turns: u64) {
        self.since_saved += turns;
    }

    /// The age of the saved state, if it is to be compared now.
    #[inline(always)]
    pub(super) fn comparison(&self) -> Option<u64> {
        (self.has_saved && self.since_saved > 0 && self.until_next() == self.interval)
            .then_some(self.since_saved)
    }

    /// Whether the current state is to be saved. If so, the schedule takes it that it will be.
    #[inline(always)]
    pub(super) fn take_save(&mut self) -> bool {
        let due = self.since_saved >= self.patience;
        if due {
            *self = Self { since_saved: 0, patience: 2 * self.patience, has_saved: true, ..*self };
        }
        due
    }
}
