//! Cells that are too far from all others to affect them in one turn.

use crate::progress::Monitor;
use crate::study::cycle::{Cell, Orbit, Plane, list};
use crate::{AdvanceError, Rect};

/// Two cells share a window if they are at most this far apart.
pub(super) const REACH: i64 = 2;

/// What a cell takes while islands are sought: its place, its group, and the next cell of that.
const BYTES_PER_CELL: u64 = (size_of::<Cell>() + 2 * size_of::<u32>()) as u64;

/// Shows `visit` each group of cells that are linked by steps within [`REACH`], counted in blocks of
/// 2^`scale` cells a side, in reading order. There must be few enough cells to list.
pub(super) fn for_each_island(
    state: &Plane,
    scale: u32,
    monitor: &mut Monitor,
    mut visit: impl FnMut(&[Cell], &mut Monitor) -> Result<(), AdvanceError>,
) -> Result<(), AdvanceError> {
    state.make_room(state.population() as u64 * BYTES_PER_CELL)?;
    let mut cells = list(state.pattern())?;
    // Wider than a coordinate, so that a step from the end of the plane does not wrap.
    let block = |&(x, y): &Cell| (i128::from(y >> scale), i128::from(x >> scale));
    for band in cells.chunk_by_mut(|a, b| a.1 >> scale == b.1 >> scale) {
        monitor.tick()?;
        band.sort_unstable_by_key(|&(x, _)| x >> scale);
    }

    // A cursor in this row of blocks and in each of those above follows the cell along.
    let (mut groups, mut cursors) = (Groups::new(cells.len()), [0; REACH as usize + 1]);
    for (index, (y, x)) in cells.iter().map(block).enumerate() {
        monitor.tick()?;
        if index > 0 && block(&cells[index - 1]) == (y, x) {
            groups.join(index, index - 1);
            continue;
        }
        for (cursor, y) in cursors.iter_mut().zip((0..).map(|up| y - up)) {
            let [first, last] = [-REACH, REACH].map(|dx| (y, x + i128::from(dx)));
            *cursor += cells[*cursor..].iter().take_while(|cell| block(cell) < first).count();
            let near = (*cursor..index).take_while(|&other| block(&cells[other]) <= last);
            near.for_each(|other| groups.join(index, other));
        }
    }

    let mut island = Vec::new();
    groups.for_each(|members| {
        island.clear();
        island.extend(members.map(|index| cells[index]));
        island.sort_unstable_by_key(|&(x, y)| (y, x));
        monitor.tick()?;
        visit(&island, monitor)
    })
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
pub(in crate::study) struct Groups {
    parents: Vec<u32>,
}

impl Groups {
    pub(in crate::study) fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// The least index in the set.
    pub(in crate::study) fn leader(&mut self, mut index: usize) -> usize {
        while self.parents[index] as usize != index {
            self.parents[index] = self.parents[self.parents[index] as usize];
            index = self.parents[index] as usize;
        }
        index
    }

    pub(in crate::study) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.parents[a.max(b)] = a.min(b) as u32;
    }

    /// Shows `visit` the indices of each set, rising.
    pub(in crate::study) fn for_each<E>(
        mut self,
        mut visit: impl FnMut(&mut dyn Iterator<Item = usize>) -> Result<(), E>,
    ) -> Result<(), E> {
        // Each set becomes a linked list. Index 0 follows no other, and so can mark the end.
        let mut next = vec![0u32; self.parents.len()];
        for index in (0..next.len()).rev() {
            let leader = self.leader(index);
            if leader != index {
                next[index] = std::mem::replace(&mut next[leader], index as u32);
            }
        }
        let after = |&index: &usize| Some(next[index] as usize).filter(|&next| next != 0);
        let mut leaders = (0..next.len()).filter(|&index| self.parents[index] as usize == index);
        leaders.try_for_each(|leader| visit(&mut std::iter::successors(Some(leader), after)))
    }
}
