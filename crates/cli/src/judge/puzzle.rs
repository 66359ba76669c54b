//! The problem as it was set, within its original limits.

use gridgame_core::{Counts, Edges, Grid, Rule, World};

/// The original limits.
pub(super) const MAX_CELLS: usize = 1000;
pub(super) const MAX_TURNS: u64 = 1000;

/// Why no limit of the core can be met here.
pub(super) const SMALL: &str = "a puzzle has at most a thousand cells";

/// A grid with dead edges, nine rules and k.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Puzzle {
    pub(crate) grid: Grid,
    pub(crate) alive: Counts,
    pub(crate) turns: u64,
}

impl Puzzle {
    /// The puzzle that asks for this run, if the original problem allows it.
    pub(crate) fn within_limits(world: &World, turns: u64) -> Option<Self> {
        let grid = world.grid().filter(|_| world.edges() == Edges::Dead)?;
        let alive = world.rule().alive_counts()?;
        let cells = grid.width().saturating_mul(grid.height());
        ((1..=MAX_CELLS).contains(&cells) && turns <= MAX_TURNS).then(|| Self {
            grid: grid.clone(),
            alive,
            turns,
        })
    }

    /// The cell updates that a plain solution makes, with reading the grid counted as a turn.
    pub(crate) fn work(&self) -> u64 {
        (self.grid.width() * self.grid.height()) as u64 * (self.turns + 1)
    }

    pub(crate) fn world_after(&self, turns: u64) -> World {
        let rule = Rule::game(self.alive);
        let mut world = World::new(self.grid.clone(), rule, Edges::Dead).expect(SMALL);
        world.advance(turns).expect(SMALL);
        world
    }

    pub(crate) fn grid_after(&self, turns: u64) -> Grid {
        self.world_after(turns).to_grid().expect(SMALL)
    }

    pub(crate) fn answer(&self) -> Grid {
        self.grid_after(self.turns)
    }
}
