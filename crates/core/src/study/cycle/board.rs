//! A bounded grid, kept in the engine's own layout between looks.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::kind::Cycle;
use super::search::{Offset, Orbit, follow};
use crate::engine::{Stepper, Task};
use crate::progress::{Monitor, TICKS_PER_POLL};
use crate::{AdvanceError, Count, Grid, Rule, Settings, TooLarge, World};

/// The most grids' worth of memory that a search holds: six boards of three buffers each.
const COPIES: u64 = 18;

/// The words of cells to advance between two polls: some milliseconds' work at worst.
const WORDS_PER_POLL: u64 = 1 << 20;

/// What a turn and a look cost, counted in words, however small the grid.
const OVERHEAD_WORDS: u64 = 16;

#[derive(Clone)]
pub(in crate::study) struct Board {
    stepper: Stepper,
    /// The present cells, in the stepper's order.
    words: Vec<u64>,
}

impl Board {
    pub(in crate::study) fn of(world: &World, grid: &Grid) -> Result<Self, TooLarge> {
        Self::check_room(grid, world.settings())?;
        let task = Task { rule: world.rule(), edges: world.edges(), settings: world.settings() };
        let (stepper, mut words) = (Stepper::new(grid, &task)?, Vec::new());
        stepper.save(&mut words);
        Ok(Self { stepper, words })
    }

    pub(in crate::study) fn check_room(grid: &Grid, settings: Settings) -> Result<(), TooLarge> {
        let (needed, budget) = (Self::search_bytes(grid), settings.max_memory());
        let (width, height) = (grid.width() as u64, grid.height() as u64);
        if needed > budget { Err(TooLarge::Grid { width, height, needed, budget }) } else { Ok(()) }
    }

    /// The memory that a search from `grid` takes.
    pub(in crate::study) fn search_bytes(grid: &Grid) -> u64 {
        COPIES * grid.bytes()
    }

    pub(in crate::study) fn with_rule(&self, rule: Rule) -> Self {
        let mut board = self.clone();
        board.stepper.set_rule(rule);
        board
    }

    /// The cycle within `turns`, and the board after them, however many they are.
    pub(in crate::study) fn play(
        &self,
        turns: &Count,
        monitor: &mut Monitor,
    ) -> Result<(Option<Cycle>, Self), AdvanceError> {
        let (cycle, mut board) = follow(self, turns.saturating_u64(), monitor)?;
        if let Some(cycle) = cycle {
            let phase = turns.saturating_sub(&cycle.settles_at.into()) % cycle.period;
            board.advance(phase.saturating_u64(), monitor)?;
        }
        Ok((cycle, board))
    }

    pub(in crate::study) fn to_grid(&self) -> Result<Grid, TooLarge> {
        self.stepper.to_grid()
    }
}

impl Orbit for Board {
    fn advance(&mut self, mut turns: u64, monitor: &mut Monitor) -> Result<(), AdvanceError> {
        let batch = (WORDS_PER_POLL / (self.words.len() as u64 + OVERHEAD_WORDS)).max(1);
        while turns > 0 {
            // The clock costs as much as a turn of a small grid.
            match turns < batch / TICKS_PER_POLL {
                true => monitor.tick()?,
                false => monitor.poll()?,
            }
            self.stepper.step(turns.min(batch));
            turns = turns.saturating_sub(batch);
        }
        self.words.clear();
        self.stepper.save(&mut self.words);
        Ok(())
    }

    fn population(&self) -> u128 {
        let counts = self.words.iter().map(|word| u64::from(word.count_ones()));
        counts.sum::<u64>().into()
    }

    fn fingerprint(&self) -> Result<u64, TooLarge> {
        Ok(FxBuildHasher.hash_one(&self.words))
    }

    fn offset_from(&self, earlier: &Self) -> Result<Option<Offset>, TooLarge> {
        Ok((self.words == earlier.words).then_some((0, 0)))
    }
}
