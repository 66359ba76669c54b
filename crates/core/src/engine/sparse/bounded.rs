//! The sparse engine on a large bounded grid on which little happens.

use std::sync::Arc;

use super::stepper::TileStepper;
use super::tile_map::Border;
use crate::engine::algorithm::{Algorithm, Played, Situation, Slice, State, Summary, Task};
use crate::engine::costs::Costs;
use crate::engine::dense::Stepper;
use crate::engine::repeat::Schedule;
use crate::{Count, Edges, Grid, Pattern, TooLarge};

/// Smaller grids are always quick on the dense engine.
const LEAST_TILES: usize = 256;
const LEAST_SIDE: usize = 256;

/// A tile costs this many times what it costs the dense engine.
const TILE_COST: usize = 4;

/// In as many turns the dense engine loses what it costs to take in a grid that is full of ash.
const TURNS_WORTH_FULL_TILES: u64 = 256;

/// The tiles from which a grid's activity is judged.
const SAMPLES: usize = 64;

/// The turns between two looks for a repeat, each of which writes the cells out.
const LOOK_INTERVAL: u64 = 1024;

pub(crate) struct SparseGrid {
    stepper: TileStepper,
    /// The tiles of the whole grid.
    tiles: usize,
    turns: u64,
    schedule: Schedule,
    saved: Pattern,
}

impl SparseGrid {
    /// Whether it is likely to beat the dense engine on a run of `turns` in all.
    pub(crate) fn suits(grid: &Grid, task: &Task, turns: Count) -> bool {
        matches!(task.edges, Edges::Dead | Edges::Wrap)
            && !task.rule.has_b0()
            && grid.width().min(grid.height()) >= LEAST_SIDE
            && tiles_of(grid) >= LEAST_TILES
            && (is_nearly_empty(grid)
                || turns >= TURNS_WORTH_FULL_TILES && is_nearly_settled(grid, task) == Ok(true))
    }

    pub(super) fn new(grid: &Grid, task: &Task) -> Result<Self, TooLarge> {
        let room = task.settings.max_memory().saturating_sub(grid.bytes());
        let task = Task { settings: task.settings.with_max_memory(room), ..*task };
        Self::of_pattern(&Pattern::from_grid(grid, 0, 0)?, (grid.width(), grid.height()), &task)
    }

    /// The engine for a grid of this size whose live cells are those of `cells`.
    pub(crate) fn of_pattern(
        cells: &Pattern,
        (width, height): (usize, usize),
        task: &Task,
    ) -> Result<Self, TooLarge> {
        let border = Border { width, height, wrap: task.edges == Edges::Wrap };
        let mut stepper = TileStepper::new(&task.rule, Some(border), task.settings);
        stepper.read(cells, false)?;
        let tiles = width.div_ceil(64) * height.div_ceil(64);
        let schedule = Schedule::new(LOOK_INTERVAL, 1);
        Ok(Self { stepper, tiles, turns: 0, schedule, saved: Pattern::new() })
    }

    /// Plays a slice of up to `most` turns without seeking a repeat, and returns their number.
    pub(crate) fn step(&mut self, most: u64) -> (u64, Result<(), TooLarge>) {
        let (turns, outcome) = self.stepper.play(most);
        self.turns += turns;
        (turns, outcome)
    }

    pub(crate) fn cells(&mut self) -> Pattern {
        self.stepper.write()
    }

    pub(crate) fn is_too_active(&self) -> bool {
        // A tile that has just been read cannot sleep until it has a past.
        self.turns > 3 && self.stepper.activity() * TILE_COST > self.tiles
    }
}

impl Algorithm for SparseGrid {
    fn play(&mut self, slice: Slice) -> Played {
        let most = slice.remaining.saturating_u64().min(self.schedule.until_next());
        let (turns, outcome) = self.step(most);
        self.schedule.record(turns);
        let mut repeat = None;
        if slice.seeks_repeat {
            repeat = self.schedule.comparison().filter(|_| self.stepper.write() == self.saved);
            if self.schedule.take_save() {
                self.saved = self.stepper.write();
            }
        }
        Played { turns: turns.into(), repeat, outcome }
    }

    fn write(&mut self, state: &mut State) -> Result<(), TooLarge> {
        if let State::Bounded(grid) = state {
            let grid = Arc::make_mut(grid);
            grid.clear();
            self.stepper.write().paint(grid.rect(), grid);
        }
        Ok(())
    }

    fn can_write_later(&self) -> bool {
        true
    }

    fn summary(&mut self) -> Option<Summary> {
        Some(self.stepper.summary())
    }

    fn wants_review(&self, _: &Costs, _: &Count) -> bool {
        self.is_too_active()
    }

    fn still_suits(&mut self, _: &mut Situation) -> bool {
        !self.is_too_active()
    }
}

fn is_nearly_empty(grid: &Grid) -> bool {
    let (columns, tiles) = (grid.width().div_ceil(64), tiles_of(grid));
    let has_life = |tile: &usize| {
        let (x, y) = (64 * (tile % columns), 64 * (tile / columns));
        (y..y + 64).any(|y| grid.word(x, y) != 0)
    };
    // Life in a tile wakes those around it too.
    (0..tiles).filter(has_life).nth(tiles / TILE_COST / 3).is_none()
}

/// Whether few tiles change within two turns, judging by some that are played side by side.
fn is_nearly_settled(grid: &Grid, task: &Task) -> Result<bool, TooLarge> {
    let mut before = Grid::new(64 * SAMPLES, 64)?;
    for sample in 0..SAMPLES {
        // Each lies in a row and a column of its own, and far from the one before.
        let x = (grid.width() - 64) * (sample * 27 % SAMPLES) / SAMPLES;
        let top = (grid.height() - 64) * sample / SAMPLES;
        (0..64).for_each(|y| before.write_word(64 * sample, y, grid.word(x, top + y), !0));
    }
    let mut stepper =
        Stepper::new(&before, &Task { settings: task.settings.with_threads(1), ..*task })?;
    stepper.step(2);
    let after = stepper.to_grid()?;
    // The two outer cells have had the wrong neighbours.
    let inner = !0 >> 4 << 2;
    let has_changed = |sample: &usize| {
        (2..62).any(|y| (before.word(64 * sample, y) ^ after.word(64 * sample, y)) & inner != 0)
    };
    Ok((0..SAMPLES).filter(has_changed).count() <= SAMPLES / TILE_COST / 2)
}

fn tiles_of(grid: &Grid) -> usize {
    grid.width().div_ceil(64) * grid.height().div_ceil(64)
}
