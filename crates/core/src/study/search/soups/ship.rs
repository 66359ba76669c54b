//! A spaceship, and where it goes.

use std::ops::Range;

use super::cache::{Objects, Worlds, objects};
use crate::AdvanceError;
use crate::progress::Monitor;
use crate::study::cycle::{Cell, Orbit, Plane, list};

/// Cells that come back elsewhere. They may be several ships that keep pace.
pub(super) struct Ship {
    cells: Vec<Cell>,
    /// At turn 0.
    track: Track,
    pub(super) objects: Objects,
}

/// What playing some cells alone has shown.
pub(super) enum Finding<S> {
    Ship(S),
    /// They are no ship with a period of up to this.
    NoShip(u64),
}

/// A box that moves in a straight line.
#[derive(Clone)]
pub(super) struct Track {
    span: [Range<i64>; 2],
    displacement: [i64; 2],
    period: i64,
}

impl Ship {
    pub(super) fn find(
        cells: &[Cell],
        max_period: u64,
        worlds: Worlds,
        monitor: &mut Monitor,
    ) -> Result<Finding<Self>, AdvanceError> {
        let world = worlds.of(cells.iter().copied())?;
        let mut observer = |_: &_| monitor.flow();
        let monitor = &mut Monitor::new(0, &mut observer);
        let mut phase = Plane::of(&world);
        let (period, (dx, dy)) = match phase.recurrence(max_period, monitor)? {
            None => return Ok(Finding::NoShip(max_period)),
            Some((_, (0, 0))) => return Ok(Finding::NoShip(u64::MAX)),
            Some(recurrence) => recurrence,
        };
        // The first cell is at the origin, so the box may start out there.
        let mut track = Track { span: [0..1, 0..1], displacement: [dx, dy], period: period as i64 };
        for turn in 0..period {
            let rect = phase.pattern().bounding_rect()?;
            let sides = [(rect.x, rect.width), (rect.y, rect.height)];
            for (axis, (start, length)) in sides.into_iter().enumerate() {
                let start = start - track.drift(axis, turn);
                let span = &mut track.span[axis];
                *span = span.start.min(start)..span.end.max(start + length as i64);
            }
            phase.advance(1, monitor)?;
        }
        Ok(match objects(&world, period, monitor)? {
            Some(objects) => Finding::Ship(Self { cells: cells.to_vec(), track, objects }),
            None => Finding::NoShip(u64::MAX),
        })
    }

    pub(super) fn period(&self) -> u64 {
        self.track.period as u64
    }

    /// Its box, `turns` after it set out from `start`.
    pub(super) fn track(&self, start: Cell, turns: u64) -> Track {
        let mut track = self.track.clone();
        for (axis, start) in [start.0, start.1].into_iter().enumerate() {
            let (shift, span) = (start + track.drift(axis, turns), &track.span[axis]);
            track.span[axis] = span.start + shift..span.end + shift;
        }
        track
    }

    /// Its cells then.
    pub(super) fn cells(
        &self,
        (x, y): Cell,
        turns: u64,
        worlds: Worlds,
    ) -> Result<Vec<Cell>, AdvanceError> {
        let phase = turns % self.period();
        let [dx, dy] = [0, 1].map(|axis| self.track.drift(axis, turns - phase));
        let cells = self.cells.iter().map(|cell| (cell.0 + x + dx, cell.1 + y + dy));
        if phase == 0 {
            return Ok(cells.collect());
        }
        let mut world = worlds.of(cells)?;
        world.advance(phase)?;
        Ok(list(world.pattern().expect("the edges are open"))?)
    }
}

impl Track {
    pub(super) fn at_rest(span: [Range<i64>; 2]) -> Self {
        Self { span, displacement: [0; 2], period: 1 }
    }

    /// How far it goes in some turns, rounded down.
    fn drift(&self, axis: usize, turns: u64) -> i64 {
        (self.displacement[axis] * turns as i64).div_euclid(self.period)
    }

    pub(super) fn is_within(&self, radius: i64) -> bool {
        self.span.iter().all(|span| -radius <= span.start && span.end <= radius)
    }

    /// Whether `gap` cells lie between the two along some axis, on which they come no nearer.
    /// Rounding may cost one of those cells later.
    pub(super) fn keeps_clear_of(&self, other: &Self, gap: i64) -> bool {
        let leads = |a: &Self, b: &Self, axis: usize| {
            a.span[axis].start >= b.span[axis].end + gap
                && a.displacement[axis] * b.period >= b.displacement[axis] * a.period
        };
        (0..2).any(|axis| leads(self, other, axis) || leads(other, self, axis))
    }
}
