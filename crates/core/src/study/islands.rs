//! Cells that are too far from all others to affect them in one turn.

use rustc_hash::FxHashMap;

use super::plane::Cell;
use super::watch::Watch;
use crate::{AdvanceError, Rect};

/// Two cells share a window if they are at most this far apart.
pub(super) const REACH: i64 = 2;

/// Groups cells that are linked by steps within [`REACH`], counted in blocks of 2^`scale` cells a
/// side. Each group keeps the order of `cells`.
pub(super) fn islands(
    cells: &[Cell],
    scale: u32,
    watch: &mut Watch,
) -> Result<Vec<Vec<Cell>>, AdvanceError> {
    let mut groups = Groups::new(cells.len());
    let mut blocks = FxHashMap::with_capacity_and_hasher(cells.len(), Default::default());
    for (index, &(x, y)) in cells.iter().enumerate() {
        watch.tick()?;
        let (x, y) = (x >> scale, y >> scale);
        if let Some(other) = blocks.insert((x, y), index) {
            groups.join(index, other);
            continue;
        }
        for (dx, dy) in square(REACH) {
            if let Some(&other) = blocks.get(&(x.wrapping_add(dx), y.wrapping_add(dy))) {
                groups.join(index, other);
            }
        }
    }
    Ok(groups.gather(cells))
}

/// The steps of up to `radius` each way, in reading order.
pub(super) fn square(radius: i64) -> impl Iterator<Item = Cell> {
    (-radius..=radius).flat_map(move |dy| (-radius..=radius).map(move |dx| (dx, dy)))
}

pub(super) fn bounds(cells: &[Cell]) -> Rect {
    let rects = cells.iter().map(|&(x, y)| Rect::new(x, y, 1, 1));
    rects.fold(Rect::default(), |all, cell| all.union(cell))
}

/// The cells as seen from the first, which is the same for every copy of a shape in reading order.
pub(super) fn shape(cells: &[Cell]) -> Vec<Cell> {
    let seen_from_first = |&(x, y): &Cell| (x.wrapping_sub(cells[0].0), y.wrapping_sub(cells[0].1));
    cells.iter().map(seen_from_first).collect()
}

/// Disjoint sets of indices.
pub(super) struct Groups {
    parents: Vec<usize>,
}

impl Groups {
    pub(super) fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// The least index in the set.
    pub(super) fn leader(&mut self, mut index: usize) -> usize {
        while self.parents[index] != index {
            self.parents[index] = self.parents[self.parents[index]];
            index = self.parents[index];
        }
        index
    }

    pub(super) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.parents[a.max(b)] = a.min(b);
    }

    /// Sorts the cells that the first indices stand for into their sets.
    pub(super) fn gather(&mut self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let mut sets = vec![Vec::new(); cells.len()];
        for (index, &cell) in cells.iter().enumerate() {
            sets[self.leader(index)].push(cell);
        }
        sets.retain(|set| !set.is_empty());
        sets
    }
}
