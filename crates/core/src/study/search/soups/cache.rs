//! What has been found out about shapes, and the exact but slow way to find it out.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::progress::Monitor;
use crate::study::Tally;
use crate::study::cycle::Cell;
use crate::study::fate::fate;
use crate::{AdvanceError, PatternBuilder, Rule, Settings, World};

/// The objects that some cells are made of.
pub(super) type Objects = Arc<[Tally]>;

/// A guess at what an entry takes beside its cells.
const ENTRY_BYTES: usize = 512;
const MAX_BYTES: u64 = 16 << 20;

/// A map from shapes, which forgets everything when it is full. Common shapes are soon back.
pub(super) struct Cache<T, V> {
    entries: FxHashMap<Box<[T]>, V>,
    bytes: usize,
    capacity: usize,
}

impl<T: Copy + Eq + Hash, V> Cache<T, V> {
    /// It takes up to a quarter as much memory as the `worlds`.
    pub(super) fn beside(worlds: Worlds) -> Self {
        let capacity = MAX_BYTES.min(worlds.settings.max_memory() / 4) as usize;
        Self { entries: FxHashMap::default(), bytes: 0, capacity }
    }

    pub(super) fn get(&self, shape: &[T]) -> Option<&V> {
        self.entries.get(shape)
    }

    pub(super) fn insert(&mut self, shape: &[T], value: V) {
        let bytes = 2 * size_of_val(shape) + ENTRY_BYTES;
        if self.bytes + bytes > self.capacity {
            self.entries.clear();
            self.bytes = 0;
        }
        if bytes <= self.capacity / 8 {
            self.bytes += bytes;
            self.entries.insert(shape.into(), value);
        }
    }
}

/// Makes worlds of a few cells, for the engines that play any.
#[derive(Clone, Copy)]
pub(super) struct Worlds {
    pub(super) rule: Rule,
    pub(super) settings: Settings,
}

impl Worlds {
    pub(super) fn of(self, cells: impl IntoIterator<Item = Cell>) -> Result<World, AdvanceError> {
        let mut builder = PatternBuilder::with_max_memory(self.settings.max_memory());
        cells.into_iter().try_for_each(|(x, y)| builder.add_word(x, y, 1))?;
        let mut world = World::open(builder.build()?, self.rule);
        world.set_settings(self.settings).expect("the engine is chosen for the world");
        Ok(world)
    }
}

/// What `world` has become, if it settles within `max_turns` and is small enough to be taken apart.
pub(super) fn objects(
    world: &World,
    max_turns: u64,
    monitor: &mut Monitor,
) -> Result<Option<Objects>, AdvanceError> {
    // The search's own monitor counts soups, not turns.
    let analysis = monitor.uncounted(|monitor| fate(world, max_turns, monitor))?;
    let is_counted = !analysis.census.is_empty() || analysis.population.is_zero();
    Ok((analysis.cycle.is_some() && is_counted).then(|| analysis.census.into()))
}
