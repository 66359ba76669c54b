//! Finding a repeat while looking at only about √n of n turns.
//!
//! Looking at a state costs more than a turn does, and on the open plane it keeps HashLife from
//! leaping. So the search takes giant steps and baby steps:
//!
//! 1. On the way to a *horizon* h it notes a fingerprint, a *mark*, every s ≈ √h turns.
//! 2. Then it looks at each of the s turns from h on. If the run has closed a cycle by h, one of
//!    them lies exactly one period after a mark.
//! 3. A fingerprint that matches a mark only suggests a repeat. Playing that many turns once more
//!    and comparing the cells proves it.
//! 4. Otherwise the horizon doubles, up to the limit.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::kind::Cycle;
use crate::progress::Monitor;
use crate::{AdvanceError, TooLarge};

const FIRST_HORIZON: u64 = 16;

/// How far a state has moved, in cells rightwards and downwards.
pub(in crate::study) type Offset = (i64, i64);

/// A state that can be played forwards.
pub(in crate::study) trait Orbit: Clone {
    fn advance(&mut self, turns: u64, monitor: &mut Monitor) -> Result<(), AdvanceError>;

    fn population(&self) -> u128;

    /// Equal for states that [`offset_from`](Self::offset_from) matches.
    fn fingerprint(&self) -> Result<u64, TooLarge>;

    /// How far this state lies from `earlier`, if they are otherwise the same, cell for cell.
    fn offset_from(&self, earlier: &Self) -> Result<Option<Offset>, TooLarge>;

    fn after(&self, turns: u64, monitor: &mut Monitor) -> Result<Self, AdvanceError> {
        let mut later = self.clone();
        later.advance(turns, monitor)?;
        Ok(later)
    }

    /// Where the state is after `turns`, if it is back by then.
    fn returns_after(
        &self,
        turns: u64,
        monitor: &mut Monitor,
    ) -> Result<Option<Offset>, AdvanceError> {
        Ok(self.after(turns, monitor)?.offset_from(self)?)
    }
}

/// What a search has found by the time that it reaches its next horizon.
pub(in crate::study) enum Stage<O> {
    /// The run repeats, though perhaps only beyond the limit.
    Repeat(Repeat),
    /// No cycle has closed by this turn, at which the run is in this state.
    Horizon(u64, O),
}

/// A proven cycle whose first turn is not yet known.
pub(in crate::study) struct Repeat {
    pub(in crate::study) period: u64,
    pub(in crate::study) displacement: Offset,
    /// A turn that lies in the cycle.
    by: u64,
}

pub(in crate::study) struct Search<O> {
    state: O,
    turn: u64,
    horizon: u64,
    limit: u64,
    /// The turn of each mark, under its fingerprint or, if that was taken, the next free number.
    marks: FxHashMap<u64, u64>,
}

impl<O: Orbit> Search<O> {
    pub(in crate::study) fn new(start: O, limit: u64) -> Self {
        Self {
            state: start,
            turn: 0,
            horizon: FIRST_HORIZON / 2,
            limit,
            marks: FxHashMap::with_capacity_and_hasher(100, FxBuildHasher),
        }
    }

    /// Goes on until the run repeats or the limit is the horizon.
    pub(in crate::study) fn finish(
        mut self,
        monitor: &mut Monitor,
    ) -> Result<Stage<O>, AdvanceError> {
        loop {
            match self.next_stage(monitor, |_, _| ())? {
                Stage::Horizon(turn, _) if turn < self.limit => {}
                stage => return Ok(stage),
            }
        }
    }

    /// Searches up to the next horizon, and shows each turn and state that it marks to `on_mark`.
    pub(in crate::study) fn next_stage(
        &mut self,
        monitor: &mut Monitor,
        mut on_mark: impl FnMut(u64, &O),
    ) -> Result<Stage<O>, AdvanceError> {
        // The last horizon must lie beyond the baby steps of the one before.
        self.horizon = match self.horizon.saturating_mul(3) < self.limit {
            true => 2 * self.horizon,
            false => self.limit,
        };
        let stride = self.stride();

        while self.turn < self.horizon {
            if let Some(repeat) = self.look(stride, monitor, &mut on_mark)? {
                return Ok(Stage::Repeat(repeat));
            }
            let to_mark = stride - self.turn % stride;
            self.advance(to_mark.min(self.horizon - self.turn), monitor)?;
        }
        let at_horizon = self.state.clone();
        for _ in 0..stride {
            if let Some(repeat) = self.look(stride, monitor, &mut on_mark)? {
                return Ok(Stage::Repeat(repeat));
            }
            self.advance(1, monitor)?;
        }
        Ok(Stage::Horizon(self.horizon, at_horizon))
    }

    /// Every multiple of this many turns has been marked, up to the horizon.
    pub(in crate::study) fn stride(&self) -> u64 {
        1 << (self.horizon.max(1).ilog2() / 2)
    }

    fn advance(&mut self, turns: u64, monitor: &mut Monitor) -> Result<(), AdvanceError> {
        self.state.advance(turns, monitor)?;
        self.turn += turns;
        monitor.reach(self.turn);
        Ok(())
    }

    fn look(
        &mut self,
        stride: u64,
        monitor: &mut Monitor,
        on_mark: &mut impl FnMut(u64, &O),
    ) -> Result<Option<Repeat>, AdvanceError> {
        let (turn, mut key) = (self.turn, self.state.fingerprint()?);
        while let Some(&marked) = self.marks.get(&key) {
            if let Some((period, displacement)) = least_period(&self.state, turn - marked, monitor)?
            {
                return Ok(Some(Repeat { period, displacement, by: turn }));
            }
            key = key.wrapping_add(1);
        }
        if turn.is_multiple_of(stride) {
            self.marks.insert(key, turn);
            on_mark(turn, &self.state);
        }
        Ok(None)
    }
}

impl Repeat {
    /// The whole cycle of the run from `start`, and the state in which it begins.
    pub(in crate::study) fn locate<O: Orbit>(
        &self,
        start: &O,
        monitor: &mut Monitor,
    ) -> Result<(Cycle, O), AdvanceError> {
        let pair = [start.clone(), start.after(self.period, monitor)?];
        let (settles_at, [first, _]) = first_turn(pair, self.by, |[behind, ahead], turns| {
            behind.advance(turns, monitor)?;
            ahead.advance(turns, monitor)?;
            Ok(ahead.offset_from(behind)?.is_some())
        })?;
        let cycle = Cycle { settles_at, period: self.period, displacement: self.displacement };
        Ok((cycle, first))
    }
}

/// The cycle within `limit` and its first state, or else the state at the limit.
pub(in crate::study) fn follow<O: Orbit>(
    start: &O,
    limit: u64,
    monitor: &mut Monitor,
) -> Result<(Option<Cycle>, O), AdvanceError> {
    let last = Search::new(start.clone(), limit).finish(monitor)?;
    conclude(start, last, limit, monitor)
}

/// What [`follow`] makes of the last stage of its search.
pub(in crate::study) fn conclude<O: Orbit>(
    start: &O,
    last: Stage<O>,
    limit: u64,
    monitor: &mut Monitor,
) -> Result<(Option<Cycle>, O), AdvanceError> {
    match last {
        Stage::Horizon(_, state) => Ok((None, state)),
        Stage::Repeat(repeat) => match repeat.locate(start, monitor)? {
            (cycle, first) if cycle.is_within(limit) => Ok((Some(cycle), first)),
            _ => Ok((None, start.after(limit, monitor)?)),
        },
    }
}

/// The least period of `state` and how far it moves in one, if it is back after `turns`.
pub(in crate::study) fn least_period<O: Orbit>(
    state: &O,
    turns: u64,
    monitor: &mut Monitor,
) -> Result<Option<(u64, Offset)>, AdvanceError> {
    let Some(mut displacement) = state.returns_after(turns, monitor)? else {
        return Ok(None);
    };
    let mut period = turns;
    for prime in prime_factors(turns) {
        while period.is_multiple_of(prime)
            && let Some(shorter) = state.returns_after(period / prime, monitor)?
        {
            (period, displacement) = (period / prime, shorter);
        }
    }
    Ok(Some((period, displacement)))
}

/// The first turn at which something holds, and the state then. It must hold at turn `last`, and
/// never cease to. `holds_after` advances a state and then tests it.
pub(in crate::study) fn first_turn<S: Clone>(
    mut state: S,
    mut last: u64,
    mut holds_after: impl FnMut(&mut S, u64) -> Result<bool, AdvanceError>,
) -> Result<(u64, S), AdvanceError> {
    if holds_after(&mut state, 0)? {
        return Ok((0, state));
    }
    let (mut turn, mut trial) = (0, state.clone());
    while last - turn > 1 {
        let leap = (last - turn) / 2;
        if holds_after(&mut trial, leap)? {
            last = turn + leap;
            trial.clone_from(&state);
        } else {
            turn += leap;
            state.clone_from(&trial);
        }
    }
    holds_after(&mut state, 1)?;
    Ok((last, state))
}

/// Each one once, rising.
pub(in crate::study) fn prime_factors(mut number: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let divisor = (2..=number.isqrt()).find(|&divisor| number.is_multiple_of(divisor));
        let prime = divisor.or((number > 1).then_some(number))?;
        while number.is_multiple_of(prime) {
            number /= prime;
        }
        Some(prime)
    })
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;

    /// A counter that falls back to `settles_at`, and whose fingerprints can be made to collide.
    #[derive(Clone)]
    struct Counter {
        value: u64,
        settles_at: u64,
        period: u64,
        fingerprints: u64,
    }

    impl Orbit for Counter {
        fn advance(&mut self, turns: u64, _: &mut Monitor) -> Result<(), AdvanceError> {
            self.value += turns;
            if let Some(beyond) = self.value.checked_sub(self.settles_at) {
                self.value = self.settles_at + beyond % self.period;
            }
            Ok(())
        }

        fn population(&self) -> u128 {
            1
        }

        fn fingerprint(&self) -> Result<u64, TooLarge> {
            Ok((self.value % self.fingerprints) << 32)
        }

        fn offset_from(&self, earlier: &Self) -> Result<Option<Offset>, TooLarge> {
            Ok((self.value == earlier.value).then_some((0, 0)))
        }
    }

    #[test]
    fn every_cycle_is_found_exactly_at_its_limit_whatever_the_fingerprints() {
        let mut observer = |_: &_| ControlFlow::Continue(());
        let mut monitor = Monitor::new(1, &mut observer);
        let lengths = || (1..70).chain([127, 128, 360, 1021, 5000]);
        for (settles_at, period) in lengths().flat_map(|a| lengths().map(move |b| (a - 1, b))) {
            for fingerprints in [61, u64::MAX] {
                let start = Counter { value: 0, settles_at, period, fingerprints };
                let closes_at = settles_at + period;
                let (cycle, first) = follow(&start, closes_at, &mut monitor).unwrap();
                let found = cycle.map(|cycle| (cycle.settles_at, cycle.period, first.value));
                assert_eq!(found, Some((settles_at, period, settles_at)));
                let (cycle, last) = follow(&start, closes_at - 1, &mut monitor).unwrap();
                assert_eq!((cycle, last.value), (None, closes_at - 1));
            }
        }
    }
}
