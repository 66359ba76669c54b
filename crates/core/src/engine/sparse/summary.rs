//! The population and the bounds, from what is remembered of each tile.

use super::tile_map::Place;
use crate::Bounds;
use crate::engine::algorithm::Summary;
use crate::engine::tile::Tile;

#[derive(Clone, Copy, Default)]
pub(super) struct TileSummary {
    population: u16,
    /// The first and the last column with life, and likewise row.
    lines: [[u8; 2]; 2],
}

impl TileSummary {
    #[inline(always)]
    pub(super) fn of(tile: &Tile) -> Self {
        let words = tile.0.iter().fold(tile.0[0], |all, &block| all | block).0;
        let columns = words.iter().fold(0, |all, word| all | word);
        if columns == 0 {
            return Self::default();
        }
        // Word n of every block holds one of the rows from 8n on.
        let bands = (0..8).fold(0u8, |bands, band| bands | u8::from(words[band] != 0) << band);
        let [top, bottom] = [bands.trailing_zeros(), bands.ilog2()].map(|band| {
            let first = 8 * band as usize;
            (first..first + 8).fold(0, |rows, y| rows | u64::from(tile.row(y) != 0) << y)
        });
        let ends = |lines: u64| [lines.trailing_zeros() as u8, lines.ilog2() as u8];
        Self {
            population: tile.0.iter().map(|block| block.count_ones()).sum::<u64>() as u16,
            lines: [ends(columns), ends(top | bottom)],
        }
    }
}

pub(super) fn combine(tiles: impl Iterator<Item = (Place, TileSummary)>) -> Summary {
    let (mut population, mut first, mut last) = (0, [i128::MAX; 2], [i128::MIN; 2]);
    for (place, tile) in tiles.filter(|(_, tile)| tile.population > 0) {
        population += u64::from(tile.population);
        for (axis, index) in [place.0, place.1].into_iter().enumerate() {
            let [start, end] = tile.lines[axis].map(|at| 64 * i128::from(index) + i128::from(at));
            (first[axis], last[axis]) = (first[axis].min(start), last[axis].max(end));
        }
    }
    let side = |axis: usize| num_bigint::BigUint::from(last[axis].abs_diff(first[axis]) + 1).into();
    let bounds =
        || Bounds { x: first[0].into(), y: first[1].into(), width: side(0), height: side(1) };
    Summary { population, bounds: (population > 0).then(bounds) }
}
