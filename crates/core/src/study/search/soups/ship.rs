//! A spaceship, and where it goes.

use std::ops::Range;

use super::cache::{Objects, Worlds, objects};
use crate::progress::Monitor;
use crate::study::cycle::{Cell, Orbit, Plane, list};
use crate::{AdvanceError, Rect};

const MAX_PERIOD: u64 = 1024;

/// By how much a ship may outgrow twice its size on its way through its phases.
const MAX_SWELLING: u64 = 48;

/// Cells that come back elsewhere. They may be several ships that keep pace.
pub(super) struct Ship {
    cells: Vec<Cell>,
    /// At turn 0.
    track: Track,
    pub(super) objects: Objects,
}

/// A box that moves in a straight line.
#[derive(Clone)]
pub(super) struct Track {
    span: [Range<i64>; 2],
    displacement: [i64; 2],
    period: i64,
}

impl Ship {
    /// Plays `cells`, of which the first is at the origin, to see whether they are one.
    pub(super) fn find(
        cells: &[Cell],
        worlds: Worlds,
        monitor: &mut Monitor,
    ) -> Result<Option<Self>, AdvanceError> {
        let world = worlds.of(cells.iter().copied())?;
        let start = Plane::of(&world);
        let longer_side = |rect: Rect| rect.width.max(rect.height);
        let most = 2 * longer_side(start.pattern().bounding_rect()?) + MAX_SWELLING;

        // Most that is no ship soon spreads or settles, which is far cheaper to see than any repeat.
        let mut phase = start.clone();
        for _ in 0..MAX_PERIOD / 128 {
            let before = phase.pattern().clone();
            phase.advance(128, monitor)?;
            if *phase.pattern() == before || longer_side(phase.pattern().bounding_rect()?) > most {
                return Ok(None);
            }
        }
        let recurrence = start.recurrence(MAX_PERIOD, monitor)?;
        let Some((period, (dx, dy))) = recurrence.filter(|&(_, offset)| offset != (0, 0)) else {
            return Ok(None);
        };

        let mut track = Track { span: [0..1, 0..1], displacement: [dx, dy], period: period as i64 };
        let mut phase = start;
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
        let objects = objects(&world, period, monitor)?;
        Ok(objects.map(|objects| Self { cells: cells.to_vec(), track, objects }))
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
        let phase = turns % self.track.period as u64;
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
