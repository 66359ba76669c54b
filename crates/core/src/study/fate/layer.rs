//! Cells that repeat in isolation and all travel at one velocity, which may be zero.

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

use super::islands::{REACH, bounds, for_each_island, shape};
use super::speed::Speed;
use crate::progress::Monitor;
use crate::study::cycle::{Cell, MAX_LISTED, Offset, Orbit, Plane};
use crate::{AdvanceError, Pattern, Rect, TooLarge};

/// The longest period whose phases are gone through one by one.
pub(super) const MAX_PERIOD: u64 = 1 << 20;

/// Its turns count from `start`, both ways.
pub(super) struct Layer {
    pub(super) start: Plane,
    pub(super) period: u64,
    pub(super) displacement: Offset,
    /// The population of each phase.
    pub(super) populations: Vec<u64>,
    /// An *island* is a part that never comes within reach of the rest. These are their cells at
    /// turn 0, and how many have each shape.
    pub(super) shapes: FxHashMap<Vec<Cell>, u64>,
    /// For each island, what holds its cells of every turn if it is moved along by [`Self::drift`].
    islands: Vec<Rect>,
}

impl Layer {
    /// The layer of a state that is known to come back, unless it is too large to take apart.
    pub(super) fn new(
        start: Plane,
        (period, displacement): (u64, Offset),
        monitor: &mut Monitor,
    ) -> Result<Option<Self>, AdvanceError> {
        if period > MAX_PERIOD || start.population() > MAX_LISTED {
            return Ok(None);
        }
        let mut phase = start.clone();
        let mut layer = Self {
            start,
            period,
            displacement,
            populations: Vec::new(),
            shapes: FxHashMap::default(),
            islands: Vec::new(),
        };
        let mut envelope = Pattern::new();
        for turn in 0..period as i64 {
            let (dx, dy) = layer.drift(turn)?;
            envelope.add(&phase.pattern().translated(-dx, -dy)?);
            layer.populations.push(phase.population() as u64);
            phase.advance(1, monitor)?;
        }
        if envelope.population() > 2 * MAX_LISTED as u64 {
            return Ok(None);
        }
        for_each_island(&phase.with_pattern(envelope, 0), 0, monitor, |reached, _| {
            let mut cells = reached.to_vec();
            cells.retain(|&(x, y)| layer.start.pattern().get(x, y));
            *layer.shapes.entry(shape(&cells)).or_default() += 1;
            layer.islands.push(bounds(reached));
            Ok(())
        })?;
        Ok(Some(layer))
    }

    pub(super) fn speed(&self) -> Speed {
        Speed::new(self.displacement, self.period)
    }

    /// The cells at any turn.
    pub(super) fn at(&self, turn: i64, monitor: &mut Monitor) -> Result<Pattern, AdvanceError> {
        let phase = turn.rem_euclid(self.period as i64);
        let (dx, dy) = self.drift(turn - phase)?;
        let state = self.start.after(phase as u64, monitor)?;
        Ok(state.pattern().translated(dx, dy)?)
    }

    /// How far the layer has travelled by `turn`, rounded down.
    fn drift(&self, turn: i64) -> Result<Offset, TooLarge> {
        let along = |step: i64| {
            let cells = (i128::from(step) * i128::from(turn)).div_euclid(self.period.into());
            i64::try_from(cells).map_err(|_| TooLarge::Coordinates)
        };
        Ok((along(self.displacement.0)?, along(self.displacement.1)?))
    }

    /// The stretches of turns outside which no cell of this layer is within reach of a cell of
    /// `other`, whose velocity must differ.
    pub(super) fn encounters(
        &self,
        other: &Self,
        monitor: &mut Monitor,
    ) -> Result<Vec<RangeInclusive<i128>>, AdvanceError> {
        // In `turns` turns, `other` moves by (`dx`, `dy`) relative to this layer.
        let (own, theirs) = (i128::from(self.period), i128::from(other.period));
        let relative = |a: i64, b: i64| i128::from(b) * own - i128::from(a) * theirs;
        let dx = relative(self.displacement.0, other.displacement.0);
        let dy = relative(self.displacement.1, other.displacement.1);
        let turns = own * theirs;

        // Only islands that lie side by side across that direction can meet.
        let mut tracks: Vec<_> = self.islands.iter().map(|a| (track(a, dx, dy), a)).collect();
        tracks.sort_unstable_by_key(|(track, _)| track.start);
        let widest = tracks.iter().map(|(track, _)| track.end - track.start).max().unwrap_or(0);

        let mut encounters = Vec::new();
        for b in &other.islands {
            let Range { start, end } = track(b, dx, dy);
            let first = tracks.partition_point(|(track, _)| track.start + widest < start);
            for (_, a) in tracks[first..].iter().take_while(|(track, _)| track.start <= end) {
                monitor.tick()?;
                let x = while_near(a.x.into()..a.right(), b.x.into()..b.right(), dx, turns);
                let y = while_near(a.y.into()..a.bottom(), b.y.into()..b.bottom(), dy, turns);
                let both = *x.start().max(y.start())..=*x.end().min(y.end());
                if !both.is_empty() {
                    encounters.push(both);
                }
            }
        }
        Ok(encounters)
    }
}

/// The lines in the direction (`dx`, `dy`) that pass within reach of `island`, or nearly so. Each
/// is known by the value that x · `dy` - y · `dx` has all along it.
fn track(island: &Rect, dx: i128, dy: i128) -> Range<i128> {
    let reach = i128::from(REACH);
    let xs = [i128::from(island.x) - reach, island.right() + reach].map(|x| x * dy);
    let ys = [i128::from(island.y) - reach, island.bottom() + reach].map(|y| y * dx);
    xs[0].min(xs[1]) - ys[0].max(ys[1])..xs[0].max(xs[1]) - ys[0].min(ys[1])
}

/// The turns at which `moving`, which goes `cells` in `turns`, may be within reach of `fixed`.
fn while_near(
    fixed: Range<i128>,
    moving: Range<i128>,
    cells: i128,
    turns: i128,
) -> RangeInclusive<i128> {
    // A range ends one past its last cell, which makes up for the rounding of the drifts.
    let least = fixed.start - moving.end - i128::from(REACH);
    let most = fixed.end - moving.start + i128::from(REACH);
    match cells.signum() {
        0 if (least..=most).contains(&0) => i128::MIN..=i128::MAX,
        0 => RangeInclusive::new(i128::MAX, i128::MIN),
        1 => least * turns / cells..=most * turns / cells,
        _ => most * turns / cells..=least * turns / cells,
    }
}
