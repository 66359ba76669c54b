//! A large bounded grid on which little happens, kept as the tiles that have life.

use super::board::Board;
use super::fingerprint::fingerprint_in_place;
use super::search::{Offset, Orbit};
use crate::engine::{SparseGrid, Task};
use crate::progress::Monitor;
use crate::{AdvanceError, Engine, Grid, Pattern, TooLarge, World};

/// The most boards that a search holds.
const COPIES: u64 = 6;

/// It is [too large](TooLarge) as soon as the dense engine would be faster.
pub(in crate::study) struct QuietBoard {
    cells: Pattern,
    size: (usize, usize),
    task: Task,
    /// A clone starts its own, once it is advanced.
    engine: Option<SparseGrid>,
}

impl QuietBoard {
    /// What `study` finds within `limit`, unless the grid is or becomes busy. The study must then
    /// start again on a [`Board`], which takes longer over the same turns than has been lost.
    pub(in crate::study) fn attempt<T>(
        world: &World,
        grid: &Grid,
        limit: u64,
        study: impl FnOnce(&Self) -> Result<T, AdvanceError>,
    ) -> Result<Option<T>, AdvanceError> {
        Board::check_room(grid, world.settings())?;
        let settings = world.settings().with_max_memory(world.settings().max_memory() / COPIES);
        let task = Task { rule: world.rule(), edges: world.edges(), settings };
        if settings.engine() != Engine::Auto || !SparseGrid::suits(grid, &task, limit.into()) {
            return Ok(None);
        }
        let (cells, size) = (Pattern::from_grid(grid, 0, 0)?, (grid.width(), grid.height()));
        match study(&Self { cells, size, task, engine: None }) {
            Err(AdvanceError::TooLarge(_)) => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    pub(in crate::study) fn pattern(&self) -> &Pattern {
        &self.cells
    }
}

impl Clone for QuietBoard {
    fn clone(&self) -> Self {
        Self { cells: self.cells.clone(), engine: None, ..*self }
    }
}

impl Orbit for QuietBoard {
    fn advance(&mut self, mut turns: u64, monitor: &mut Monitor) -> Result<(), AdvanceError> {
        let engine = match &mut self.engine {
            Some(engine) => engine,
            none => none.insert(SparseGrid::of_pattern(&self.cells, self.size, &self.task)?),
        };
        while turns > 0 {
            monitor.poll()?;
            let (played, outcome) = engine.step(turns);
            outcome?;
            turns -= played;
            if engine.is_too_active() {
                return Err(TooLarge::Refused.into());
            }
        }
        // While the old cells are held, the engine must copy each square that it changes.
        self.cells = Pattern::new();
        self.cells = engine.cells();
        Ok(())
    }

    fn population(&self) -> u128 {
        self.cells.saturating_population()
    }

    fn fingerprint(&self) -> Result<u64, TooLarge> {
        Ok(fingerprint_in_place(&self.cells))
    }

    fn offset_from(&self, earlier: &Self) -> Result<Option<Offset>, TooLarge> {
        Ok((self.cells == earlier.cells).then_some((0, 0)))
    }
}
