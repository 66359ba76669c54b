//! The cells of a run turn by turn, for as long as listing them is cheap.

use crate::progress::Monitor;
use crate::study::cycle::{Board, Cell, Orbit, Plane, QuietBoard, list};
use crate::{AdvanceError, TooLarge, World};

/// The most cells that one measurement lists, summed over its turns.
const MAX_CELLS: u64 = 1 << 20;

/// What a turn costs, counted in cells, however few live.
const TURN_CELLS: u64 = 256;

/// The cells of a bounded grid that cost as much to go through as one live cell.
const AREA_PER_CELL: u64 = 1024;

/// What a listed cell takes, with its copies.
const BYTES_PER_CELL: u64 = 64;

/// A state of a two-state run.
pub(super) trait Phase: Orbit {
    /// The live cells in reading order.
    fn cells(&self) -> Result<Vec<Cell>, TooLarge>;

    /// Whether the listed cells are the dead ones.
    fn is_inverted(&self) -> bool {
        false
    }
}

/// What is left to spend on a measurement, in cells.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    left: u64,
    per_turn: u64,
    /// The most cells that may be held at once.
    room: u64,
}

impl Budget {
    pub(super) fn new(world: &World) -> Self {
        let (width, height) =
            world.grid().map_or((0, 0), |grid| (grid.width() as u64, grid.height() as u64));
        Self {
            left: MAX_CELLS,
            per_turn: TURN_CELLS + width + height + width * height / AREA_PER_CELL,
            room: world.settings().max_memory() / 8 / BYTES_PER_CELL,
        }
    }

    /// Whether this many turns of this population can be listed, and all held at once.
    pub(super) fn holds(&self, turns: u64, population: u128) -> bool {
        let cells = population.saturating_mul(turns.into());
        cells <= self.room.into()
            && cells + u128::from(turns) * u128::from(self.per_turn) <= self.left.into()
    }

    /// A sixteenth of it if it cannot last for `turns`, for a measurement that may end early.
    pub(super) fn for_turns(self, turns: u64) -> Self {
        let is_enough = turns.saturating_mul(self.per_turn) <= self.left;
        Self { left: if is_enough { self.left } else { self.left / 16 }, ..self }
    }

    /// The cells of a state, if they can be paid for.
    pub(super) fn list(
        &mut self,
        state: &impl Phase,
        monitor: &mut Monitor,
    ) -> Result<Option<Vec<Cell>>, AdvanceError> {
        let population = state.population();
        if !self.holds(1, population) {
            return Ok(None);
        }
        monitor.poll()?;
        self.left -= population as u64 + self.per_turn;
        Ok(Some(state.cells()?))
    }
}

impl Phase for Plane {
    fn cells(&self) -> Result<Vec<Cell>, TooLarge> {
        if self.is_central() { list(self.pattern()) } else { Err(TooLarge::Coordinates) }
    }

    fn is_inverted(&self) -> bool {
        self.background()
    }
}

impl Phase for Board {
    fn cells(&self) -> Result<Vec<Cell>, TooLarge> {
        Ok(self.to_grid()?.live_cells().map(|(x, y)| (x as i64, y as i64)).collect())
    }
}

impl Phase for QuietBoard {
    fn cells(&self) -> Result<Vec<Cell>, TooLarge> {
        list(self.pattern())
    }
}
