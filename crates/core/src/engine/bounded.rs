//! Runs a bounded grid: on the dense engine or, while it is nearly empty, on the sparse one. Once
//! the grid repeats, the rest of the run is arithmetic.

use std::sync::Arc;

use super::dense::{Advanced, Stepper};
use super::monitor::{Monitor, Pace};
use super::repeat::Schedule;
use super::sparse::{Border, Sparse};
use crate::{AdvanceError, Edges, Engine, Grid, Pattern, Rule, Settings, TooLarge};

/// Smaller grids are always quick on the dense engine.
const LEAST_TILES_FOR_SPARSE: usize = 256;

/// A tile costs the sparse engine about this many times what it costs the dense one.
const SPARSE_TILE_COST: usize = 4;

/// The turns between two looks for a repeat on the sparse engine, each of which writes the cells out.
const SPARSE_LOOK_INTERVAL: u64 = 1024;

/// The turns before the first review of whether the dense engine still suits. Later ones come after
/// twice as long each time, so that reviews cost little and leave time to find a cycle.
const FIRST_REVIEW: u64 = 4096;

pub(crate) struct Bounded {
    rule: Rule,
    edges: Edges,
    settings: Settings,
    running: Option<Running>,
    known_repeat: Option<u64>,
    turns: u64,
    next_review: u64,
}

enum Running {
    Dense(Stepper, Pace),
    Sparse(Box<Tiled>),
}

struct Tiled {
    engine: Sparse,
    schedule: Schedule,
    saved: Pattern,
}

impl Bounded {
    pub(crate) fn new(rule: Rule, edges: Edges, settings: Settings) -> Self {
        Self {
            rule,
            edges,
            settings,
            running: None,
            known_repeat: None,
            turns: 0,
            next_review: FIRST_REVIEW,
        }
    }

    pub(crate) fn known_repeat(&self) -> Option<u64> {
        self.known_repeat
    }

    pub(crate) fn advance(
        &mut self,
        grid: &mut Arc<Grid>,
        monitor: &mut Monitor,
    ) -> Result<(), AdvanceError> {
        let mut running = match self.running.take().or_else(|| self.sparse(grid)) {
            Some(running) => running,
            None => self.dense(grid)?,
        };
        let outcome = loop {
            let most = self.skip_cycles(monitor);
            let searching = self.settings.skips_cycles() && self.known_repeat.is_none();
            let (advanced, engine, review) = match &mut running {
                Running::Dense(stepper, pace) => {
                    let advanced = pace.slice(most, |turns| stepper.advance(turns, searching));
                    (
                        advanced,
                        Engine::Dense,
                        self.turns >= self.next_review && self.border(grid).is_some(),
                    )
                }
                Running::Sparse(tiled) => {
                    let (advanced, fits) = tiled.advance(most, searching);
                    (
                        advanced,
                        Engine::Sparse,
                        !fits || tiled.engine.activity() * SPARSE_TILE_COST > tiles_of(grid),
                    )
                }
            };
            self.known_repeat = self.known_repeat.or(advanced.repeat);
            self.turns += advanced.turns;
            monitor.record(advanced.turns);
            if review {
                running = self.review(running, Arc::make_mut(grid))?;
            }
            let go_on = monitor.check_in(engine);
            if go_on.is_err() || monitor.is_finished() {
                break go_on;
            }
        };
        self.running.insert(running).write(Arc::make_mut(grid));
        outcome
    }

    /// Counts whole cycles as done, and returns the turns that are left to play.
    fn skip_cycles(&self, monitor: &mut Monitor) -> u64 {
        if let Some(repeat) = self.known_repeat {
            monitor.record(monitor.remaining() / repeat * repeat);
        }
        monitor.remaining().saturating_u64()
    }

    fn review(&mut self, mut running: Running, grid: &mut Grid) -> Result<Running, TooLarge> {
        self.next_review = self.turns.saturating_mul(2).max(FIRST_REVIEW);
        running.write(grid);
        if matches!(running, Running::Dense(..)) {
            return Ok(self.sparse(grid).unwrap_or(running));
        }
        drop(running);
        self.dense(grid)
    }

    fn dense(&self, grid: &Grid) -> Result<Running, TooLarge> {
        let pace = Pace::new((1 << 21) / grid.bytes().max(1));
        Ok(Running::Dense(Stepper::new(grid, self.rule, self.edges, self.settings)?, pace))
    }

    /// The sparse engine, if it may run this grid and would be the faster.
    fn sparse(&self, grid: &Grid) -> Option<Running> {
        let border = self.border(grid)?;
        // Life in a tile wakes those around it too.
        let most = tiles_of(grid) / SPARSE_TILE_COST / 3;
        let has_life =
            |x: usize, y: usize| (64 * y..64 * y + 64).any(|y| grid.word(64 * x, y) != 0);
        let columns = border.width.div_ceil(64);
        if (0..tiles_of(grid))
            .filter(|tile| has_life(tile % columns, tile / columns))
            .nth(most)
            .is_some()
        {
            return None;
        }
        let settings =
            self.settings.with_max_memory(self.settings.max_memory().checked_sub(grid.bytes())?);
        let mut engine = Sparse::new(&self.rule, Some(border), settings);
        engine.read(&Pattern::from_grid(grid, 0, 0).ok()?, false).ok()?;
        let schedule = Schedule::new(SPARSE_LOOK_INTERVAL, 1);
        Some(Running::Sparse(Box::new(Tiled { engine, schedule, saved: Pattern::new() })))
    }

    fn border(&self, grid: &Grid) -> Option<Border> {
        let suits = self.settings.engine() == Engine::Auto
            && matches!(self.edges, Edges::Dead | Edges::Wrap)
            && !self.rule.has_b0()
            && grid.width().min(grid.height()) >= 256
            && tiles_of(grid) >= LEAST_TILES_FOR_SPARSE;
        suits.then(|| Border {
            width: grid.width(),
            height: grid.height(),
            wrap: self.edges == Edges::Wrap,
        })
    }
}

fn tiles_of(grid: &Grid) -> usize {
    grid.width().div_ceil(64) * grid.height().div_ceil(64)
}

impl Running {
    fn write(&mut self, grid: &mut Grid) {
        match self {
            Self::Dense(stepper, _) => stepper.store(grid),
            Self::Sparse(tiled) => {
                grid.clear();
                tiled.engine.write().paint(grid.rect(), grid);
            }
        }
    }
}

impl Tiled {
    /// Also tells whether the tiles still fit in memory.
    fn advance(&mut self, most: u64, searching: bool) -> (Advanced, bool) {
        let (turns, played) = self.engine.play(most.min(self.schedule.until_next()));
        self.schedule.record(turns);
        let mut repeat = None;
        if searching {
            repeat = self.schedule.comparison().filter(|_| self.engine.write() == self.saved);
            if self.schedule.take_save() {
                self.saved = self.engine.write();
            }
        }
        (Advanced { turns, repeat }, played.is_ok())
    }
}
