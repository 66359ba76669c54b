//! Where the cells of a growing pattern go from one period to the next.

use std::cmp::Reverse;

use crate::progress::Monitor;
use crate::study::cycle::{Cell, Offset, Orbit, Plane, list};
use crate::{AdvanceError, Pattern};

const MAX_VELOCITIES: usize = 32;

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
        let (second, third) = (cells(1)?, cells(2)?);
        let (mut tracks, mut covered) = (Vec::<Track>::new(), Pattern::new());
        for cell in second {
            monitor.tick()?;
            if covered.get(cell.0, cell.1) {
                continue;
            }
            let Some(ends) = self.ends(cell, &third, monitor)? else {
                return Ok(None);
            };
            let known = tracks.len();
            for end in ends {
                if tracks.iter().all(|track| track.ends[0] != end) {
                    let track = Track { cells: self.following(end, monitor)?, ends: [end; 2] };
                    covered.add(&track.after(1, monitor)?);
                    tracks.push(track);
                }
            }
            if tracks.len() == known || tracks.len() > MAX_VELOCITIES {
                return Ok(None);
            }
        }
        tracks.extend(streams(&tracks, monitor)?);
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
            if length(step) <= self.period && self.follows(cell, step, monitor)? {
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
                    if self.follows(end.unwrap_or(cell), step, monitor)? {
                        moves.push(step);
                    }
                }
            }
        }
        Ok(moves.first().zip(moves.last()).map(|(&first, &last)| [first, last]))
    }

    /// Whether a cell of the second state is found `step` further on after each period.
    fn follows(
        &mut self,
        cell: Cell,
        step: Offset,
        monitor: &mut Monitor,
    ) -> Result<bool, AdvanceError> {
        for later in 2..=self.periods + 1 {
            monitor.tick()?;
            let (x, y) = along(cell, step, later as i64 - 1);
            if !self.reach(later, monitor)? || !self.states[later].pattern().get(x, y) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The cells of the first state that are found a step further on in each of the others.
    fn following(&self, (dx, dy): Offset, monitor: &mut Monitor) -> Result<Pattern, AdvanceError> {
        let mut cells = self.states[0].pattern().clone();
        for state in &self.states[1..] {
            monitor.poll()?;
            cells = shared(cells.translated(dx, dy)?, state.pattern());
        }
        let periods = self.states.len() as i64 - 1;
        Ok(cells.translated(-dx * periods, -dy * periods)?)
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

/// The streams of the cells that move with two of `movers`. A cell of more has the outermost.
fn streams(movers: &[Track], monitor: &mut Monitor) -> Result<Vec<Track>, AdvanceError> {
    let mut pairs = Vec::new();
    for (index, first) in movers.iter().enumerate() {
        pairs.extend(movers[..index].iter().map(|second| (first, second)));
    }
    pairs.sort_by_key(|(first, second)| Reverse(length(minus(first.ends[0], second.ends[0]))));
    let (mut streams, mut taken) = (Vec::new(), Pattern::new());
    for (first, second) in pairs {
        monitor.poll()?;
        let mut cells = shared(first.cells.clone(), &second.cells);
        cells.remove(&taken);
        if !cells.is_empty() {
            taken.add(&cells);
            streams.push(Track { cells, ends: [first.ends[0], second.ends[0]] });
        }
    }
    Ok(streams)
}

fn shared(mut cells: Pattern, other: &Pattern) -> Pattern {
    let mut own = cells.clone();
    own.remove(other);
    cells.remove(&own);
    cells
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
