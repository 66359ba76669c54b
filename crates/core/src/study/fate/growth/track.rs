//! Where the cells of a growing pattern go from one period to the next.

use crate::progress::Monitor;
use crate::study::cycle::{Cell, Offset, Orbit, Plane, list};
use crate::{AdvanceError, Pattern};

const MAX_TRACKS: usize = 64;

/// The least and the most periods for which a cell is followed.
const PERIODS: (u64, u64) = (8, 64);

/// Cells that are copied by either of two displacements in each period.
///
/// If the two are equal, the cells just move, as a gun, a ship or debris does. Otherwise they make a
/// *stream*, which lengthens as its two ends part.
pub(super) struct Track {
    pub(super) cells: Pattern,
    pub(super) ends: [Offset; 2],
}

impl Track {
    pub(super) fn is_stream(&self) -> bool {
        self.ends[0] != self.ends[1]
    }

    /// How much longer it gets in a period.
    pub(super) fn step(&self) -> Offset {
        minus(self.ends[1], self.ends[0])
    }

    pub(super) fn after(
        &self,
        periods: u64,
        monitor: &mut Monitor,
    ) -> Result<Pattern, AdvanceError> {
        let (periods, (dx, dy)) = (periods as i64, self.step());
        let (x, y) = along((0, 0), self.ends[0], periods);
        let (mut cells, mut copies) = (self.cells.translated(x, y)?, 1);
        while copies <= periods && self.is_stream() {
            monitor.poll()?;
            let more = copies.min(periods + 1 - copies);
            cells.add(&cells.translated(more * dx, more * dy)?);
            copies += more;
        }
        Ok(cells)
    }
}

/// The states of a run whole periods apart, played as they are needed.
pub(super) struct Samples {
    states: Vec<Plane>,
    period: u64,
    /// For how many periods a cell is followed.
    periods: usize,
    bytes: u64,
}

impl Samples {
    /// An old stretch of a stream can pass for a part of the new one, until its end comes by. So a
    /// cell is followed for about as many periods as the run has had, which is its `age`.
    pub(super) fn new(start: &Plane, period: u64, age: u64) -> Self {
        let periods = age.clamp(PERIODS.0, PERIODS.1) as usize;
        Self { states: vec![start.clone()], period, periods, bytes: 0 }
    }

    /// Tracks from the first state that account for every cell of the second, if there are any.
    pub(super) fn tracks(
        &mut self,
        monitor: &mut Monitor,
    ) -> Result<Option<Vec<Track>>, AdvanceError> {
        if !self.reach(2, monitor)? {
            return Ok(None);
        }
        let cells = |index: usize| list(self.states[index].pattern());
        let (first, second, third) = (cells(0)?, cells(1)?, cells(2)?);
        let (mut tracks, mut covered) = (Vec::new(), Pattern::new());
        for cell in second {
            monitor.tick()?;
            if covered.get(cell.0, cell.1) {
                continue;
            }
            let Some(ends) = self.ends(cell, &third, monitor)? else {
                return Ok(None);
            };
            let mut cells = Vec::new();
            for &cell in &first {
                if self.follows(cell, 0, ends[0], monitor)?
                    && (ends[0] == ends[1] || self.follows(cell, 0, ends[1], monitor)?)
                {
                    cells.push(cell);
                }
            }
            let cells = self.states[0].with_cells(&cells, monitor)?.pattern().clone();
            let track = Track { cells, ends };
            covered.add(&track.after(1, monitor)?);
            if !covered.get(cell.0, cell.1) || tracks.len() == MAX_TRACKS {
                return Ok(None);
            }
            tracks.push(track);
        }
        Ok(Some(tracks))
    }

    /// The ends of the track of a cell of the second state. `next` lists the third.
    fn ends(
        &mut self,
        cell: Cell,
        next: &[Cell],
        monitor: &mut Monitor,
    ) -> Result<Option<[Offset; 2]>, AdvanceError> {
        let mut moves = Vec::new();
        for step in next.iter().map(|&other| minus(other, cell)) {
            if length(step) <= self.period && self.follows(cell, 1, step, monitor)? {
                moves.push(step);
            }
        }
        // In a stream a cell can also seem to move by hopping along it, but not at both its ends.
        let spacings = moves.windows(2).map(|pair| minus(pair[1], pair[0]));
        if let Some(spacing) = spacings.min_by_key(|&spacing| length(spacing)) {
            for way in [-1, 1] {
                let row = (0..).map(|count| along(cell, spacing, way * count));
                let end = row.take_while(|&(x, y)| self.states[1].pattern().get(x, y)).last();
                for step in std::mem::take(&mut moves) {
                    if self.follows(end.unwrap_or(cell), 1, step, monitor)? {
                        moves.push(step);
                    }
                }
            }
        }
        Ok(moves.first().zip(moves.last()).map(|(&first, &last)| [first, last]))
    }

    /// Whether a cell of the state at `index` is found `step` further on after each period.
    fn follows(
        &mut self,
        cell: Cell,
        index: usize,
        step: Offset,
        monitor: &mut Monitor,
    ) -> Result<bool, AdvanceError> {
        for later in index + 1..=index + self.periods {
            monitor.tick()?;
            let (x, y) = along(cell, step, (later - index) as i64);
            if !self.reach(later, monitor)? || !self.states[later].pattern().get(x, y) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Plays as far as the state at `index`, unless the growth ceases to be steady before it.
    fn reach(&mut self, index: usize, monitor: &mut Monitor) -> Result<bool, AdvanceError> {
        while self.states.len() <= index {
            if let [.., a, b, c] = &self.states[..]
                && a.population() + c.population() != 2 * b.population()
            {
                return Ok(false);
            }
            let next = self.states[self.states.len() - 1].after(self.period, monitor)?;
            self.bytes += next.pattern().extent().bytes;
            next.make_room(self.bytes + next.population() as u64 * 4 * size_of::<Cell>() as u64)?;
            self.states.push(next);
        }
        Ok(true)
    }
}

pub(super) fn minus(a: Offset, b: Offset) -> Offset {
    (a.0 - b.0, a.1 - b.1)
}

pub(super) fn along(from: Cell, step: Offset, count: i64) -> Cell {
    (from.0 + step.0 * count, from.1 + step.1 * count)
}

pub(super) fn dot(a: Offset, b: Offset) -> i64 {
    a.0 * b.0 + a.1 * b.1
}

/// The turns that light takes over it.
fn length((dx, dy): Offset) -> u64 {
    dx.unsigned_abs().max(dy.unsigned_abs())
}
