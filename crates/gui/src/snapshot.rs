//! One turn, as it is shown and remembered.

use gridgame_core::{Count, World};

/// A world with the figures that would be slow to work out for every frame.
#[derive(Debug)]
pub struct Snapshot {
    /// The cells, rule and turn.
    pub world: World,
    /// The number of live cells.
    pub population: Count,
    /// The turn before, if it was seen. It tells births and deaths.
    pub(crate) previous: Option<World>,
    /// Roughly the memory of `world`.
    pub(crate) world_bytes: u64,
}

impl Snapshot {
    pub(crate) fn new(world: World) -> Self {
        let bytes = world.snapshot_bytes();
        Self::estimated(world, bytes)
    }

    /// Spares the walk over the whole pattern that measuring its memory takes.
    pub(crate) fn estimated(world: World, world_bytes: u64) -> Self {
        Self { population: world.population(), world, previous: None, world_bytes }
    }

    /// The turn.
    pub fn turn(&self) -> &Count {
        self.world.turn()
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.world_bytes * if self.previous.is_some() { 2 } else { 1 }
    }
}
