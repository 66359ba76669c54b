//! A bounded grid under a decision tree: a byte for each cell, and only the tiles that may change.

use std::sync::Arc;

use super::bounded::Turns;
use crate::automaton::DecisionTree;
use crate::geometry::low_bits;
use crate::runtime::Buffer;
use crate::runtime::yielding;
use crate::{Edges, Settings, StateGrid, TooLarge};

/// The side of a tile, whose rows are words.
const TILE: usize = 8;

pub(super) struct LookupGrid {
    tree: Arc<DecisionTree>,
    size: (usize, usize),
    /// The words of a row. The grid has a border of one tile, so this also counts tiles.
    stride: usize,
    /// This turn and the last. They agree in every tile that is not awake.
    cells: [Buffer<u64>; 2],
    /// The byte of each cell just past the edges, and of the one that it stands for.
    ghosts: Vec<(usize, usize)>,
    awake: Awake,
    /// The list of the last turn, for its memory.
    spare: Vec<usize>,
}

/// The tiles that the next turn must compute.
struct Awake {
    list: Vec<usize>,
    /// Set for those in the list, and for the border, which thus never joins it.
    is_listed: Vec<bool>,
}

impl Awake {
    /// Wakes a tile, and those beside its changed `columns`, a byte each, and `rows`, a bit each.
    fn wake(&mut self, tile: usize, stride: usize, columns: u64, rows: u8) {
        let (left, right) = (usize::from(columns as u8 != 0), usize::from(columns >> 56 != 0));
        for line in 1 - usize::from(rows & 1)..=1 + usize::from(rows >> 7) {
            let middle = tile + line * stride - stride;
            (middle - left..=middle + right).for_each(|tile| self.add(tile));
        }
    }

    fn add(&mut self, tile: usize) {
        if !std::mem::replace(&mut self.is_listed[tile], true) {
            self.list.push(tile);
        }
    }
}

impl LookupGrid {
    pub(super) fn new(
        grid: &StateGrid,
        tree: Arc<DecisionTree>,
        edges: Edges,
        settings: Settings,
    ) -> Result<Self, TooLarge> {
        let (width, height) = (grid.width(), grid.height());
        let (stride, bands) = (width.div_ceil(TILE) + 2, height.div_ceil(TILE) + 2);
        // Two turns, a saved one, the lists of tiles, and the planes that come in and go out.
        let (needed, budget) = (6 * 64 * stride as u64 * bands as u64, settings.max_memory());
        if needed > budget {
            let (width, height) = (width as u64, height as u64);
            return Err(TooLarge::Grid { width, height, needed, budget });
        }
        let buffer = || Buffer::zeroed(stride * bands * TILE, budget).ok_or(TooLarge::Refused);
        let is_border = |at: usize, count: usize| at == 0 || at == count - 1;
        let is_listed = (0..stride * bands)
            .map(|tile| is_border(tile % stride, stride) || is_border(tile / stride, bands));
        let awake = Awake { list: Vec::new(), is_listed: is_listed.collect() };
        let (cells, ghosts, spare) = ([buffer()?, buffer()?], Vec::new(), Vec::new());
        let mut this = Self { tree, size: (width, height), stride, cells, ghosts, awake, spare };
        this.load(grid);
        this.find_ghosts(edges);
        this.renew_ghosts();
        Ok(this)
    }

    fn byte(&self, x: i64, y: i64) -> usize {
        (y + TILE as i64) as usize * self.stride * TILE + (x + TILE as i64) as usize
    }

    fn load(&mut self, grid: &StateGrid) {
        for y in 0..self.size.1 {
            yielding::offer(self.size.0);
            let start = self.byte(0, y as i64);
            let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.cells[0]);
            grid.read_row(0, y, &mut bytes[start..][..self.size.0]);
        }
        let fills_space = self.tree.next([0; 9]) != 0;
        for tile in 0..self.awake.is_listed.len() {
            let first = tile / self.stride * self.stride * TILE + tile % self.stride;
            if fills_space {
                self.awake.add(tile);
            } else if (0..TILE).any(|row| self.cells[0][first + row * self.stride] != 0) {
                self.awake.wake(tile, self.stride, !0, !0);
            }
        }
    }

    fn find_ghosts(&mut self, edges: Edges) {
        let (width, height) = (self.size.0 as i64, self.size.1 as i64);
        let rows = (-1..=width).flat_map(|x| [(x, -1), (x, height)]);
        let around = rows.chain((0..height).flat_map(|y| [(-1, y), (width, y)]));
        let ghost = |(x, y)| {
            let (from_x, from_y) = edges.resolve(self.size.0, self.size.1, x, y)?;
            Some((self.byte(x, y), self.byte(from_x as i64, from_y as i64)))
        };
        self.ghosts = around.filter_map(ghost).collect();
    }

    fn renew_ghosts(&mut self) {
        let [now, last]: [&mut [u8]; 2] =
            self.cells.each_mut().map(|words| bytemuck::cast_slice_mut(words));
        let row = self.stride * TILE;
        for &(ghost, cell) in &self.ghosts {
            if now[ghost] != now[cell] {
                (now[ghost], last[ghost]) = (now[cell], now[cell]);
                for near in [ghost - row - 1, ghost - row + 1, ghost + row - 1, ghost + row + 1] {
                    self.awake.add(near / row / TILE * self.stride + near % row / TILE);
                }
            }
        }
    }

    /// Computes a tile, and tells whether it changed at the edge of the grid.
    fn step_tile(&mut self, tile: usize, offsets: &[usize]) -> bool {
        let (x, y) = ((tile % self.stride - 1) * TILE, (tile / self.stride - 1) * TILE);
        let (width, height) = (self.size.0 - x, self.size.1 - y);
        let [now, next] = &mut self.cells;
        let (now, next, inside) = (&**now, &mut **next, low_bits(8 * width.min(TILE)));
        let (mut columns, mut rows) = (0, 0);
        for row in 0..height.min(TILE) {
            let word = (y + TILE + row) * self.stride + tile % self.stride;
            let corner = &bytemuck::cast_slice(now)[(word - self.stride) * TILE - 1..];
            let old = u64::from_le(now[word]);
            let new = u64::from_le_bytes(self.tree.next_in_row(corner, offsets));
            let change = (old ^ new) & inside;
            next[word] = (old ^ change).to_le();
            (columns, rows) = (columns | change, rows | u8::from(change != 0) << row);
        }
        if rows != 0 {
            self.awake.wake(tile, self.stride, columns, rows);
        }
        rows != 0 && (x.min(y) == 0 || width.min(height) <= TILE)
    }
}

impl Turns for LookupGrid {
    fn turn(&mut self) {
        let tiles = std::mem::replace(&mut self.awake.list, std::mem::take(&mut self.spare));
        tiles.iter().for_each(|&tile| self.awake.is_listed[tile] = false);
        let (offsets, mut edge_changed) = (self.tree.offsets(self.stride * TILE), false);
        for &tile in &tiles {
            yielding::offer(TILE * TILE);
            edge_changed |= self.step_tile(tile, &offsets);
        }
        self.cells.swap(0, 1);
        if edge_changed {
            self.renew_ghosts();
        }
        self.spare = tiles;
        self.spare.clear();
    }

    fn words(&self) -> &[u64] {
        &self.cells[0]
    }

    fn to_grid(&self) -> Result<StateGrid, TooLarge> {
        let (width, height) = self.size;
        let (mut grid, bytes) =
            (StateGrid::new(width, height)?, bytemuck::cast_slice(self.words()));
        for y in 0..height {
            yielding::offer(width);
            grid.write_row(0, y, &bytes[self.byte(0, y as i64)..][..width])?;
        }
        Ok(grid)
    }
}
