//! Population, bounds, size and equality.

use num_bigint::{BigInt, BigUint};
use rustc_hash::{FxHashMap, FxHashSet};

use super::square::total;
use super::{BRANCH_BYTES, Pattern, Rows, Square, TILE_BYTES, TILE_LEVEL};
use crate::runtime::deeper;
use crate::{Bounds, Count, Rect, TooLarge};

impl Pattern {
    /// The number of live cells.
    pub fn population(&self) -> Count {
        let mut known = FxHashMap::default();
        let quadrants = self.quadrants.iter();
        quadrants.map(|quadrant| population(quadrant, &mut known)).sum::<BigUint>().into()
    }

    /// The number of live cells, or `u128::MAX` if there are more.
    pub(crate) fn saturating_population(&self) -> u128 {
        total(&self.quadrants)
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        if self.is_empty() {
            return None;
        }
        let columns = |rows: &Rows| rows.iter().fold(0, |all, row| all | row);
        let rows = |rows: &Rows| (0..64).fold(0, |all, y| all | u64::from(rows[y] != 0) << y);
        let left = self.margin([0, 2], |tile| columns(tile).trailing_zeros());
        let right = self.margin([1, 3], |tile| columns(tile).leading_zeros());
        let top = self.margin([0, 1], |tile| rows(tile).trailing_zeros());
        let bottom = self.margin([2, 3], |tile| rows(tile).leading_zeros());
        let side = BigUint::from(2u8) << self.level;
        let half = BigInt::from(1) << self.level;
        Some(Bounds {
            width: (&side - &left - right).into(),
            height: (&side - &top - bottom).into(),
            x: BigInt::from(left) - &half,
            y: BigInt::from(top) - &half,
        })
    }

    /// [`bounds`](Self::bounds) in 64-bit coordinates; an empty rectangle if nothing lives.
    pub fn bounding_rect(&self) -> Result<Rect, TooLarge> {
        self.bounds().map_or(Ok(Rect::default()), |b| b.to_rect().ok_or(TooLarge::Coordinates))
    }

    /// How many dead lines lie between one side of the tree and the live cells. `near` are the
    /// quarters along that side.
    fn margin(&self, near: [usize; 2], margin_of_tile: impl Fn(&Rows) -> u32) -> BigUint {
        let mut margin = BigUint::ZERO;
        let mut parents = vec![&self.quadrants];
        let mut front = Vec::new();
        for level in (TILE_LEVEL..=self.level).rev() {
            let along = |side: [usize; 2]| {
                let squares = parents.iter().flat_map(move |parent| side.map(|i| &parent[i]));
                squares.filter(|square| !square.is_empty()).collect::<Vec<_>>()
            };
            front = along(near);
            if front.is_empty() {
                margin.set_bit(level.into(), true);
                front = along(near.map(|quarter| 3 - quarter));
            }
            front.sort_unstable_by_key(|square| square.address());
            front.dedup_by_key(|square| square.address());
            parents = front.iter().map(|square| square.quarters()).collect();
        }
        margin + front.iter().map(|tile| margin_of_tile(tile.rows())).min().unwrap_or(0)
    }

    /// How large the pattern is when written out, and how large as it is stored.
    pub(crate) fn extent(&self) -> Extent {
        let (mut extent, mut known) = (Extent::default(), FxHashMap::default());
        for quadrant in &self.quadrants {
            extent.tiles = tiles_in(quadrant, &mut extent, &mut known).saturating_add(extent.tiles);
        }
        extent
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    /// The places that hold a tile with life, or `u64::MAX` if there are more.
    pub(crate) tiles: u64,
    pub(crate) distinct_tiles: u64,
    /// The heap memory of all distinct squares.
    pub(crate) bytes: u64,
}

fn tiles_in(square: &Square, extent: &mut Extent, known: &mut FxHashMap<usize, u64>) -> u64 {
    if let Some(&tiles) = known.get(&square.address()) {
        return tiles;
    }
    let mut tiles = 0;
    match square {
        Square::Empty => {}
        Square::Tile(_) => {
            tiles = 1;
            extent.distinct_tiles += 1;
            extent.bytes += TILE_BYTES;
        }
        Square::Branch(branch) => {
            extent.bytes += BRANCH_BYTES;
            for quarter in &branch.quarters {
                tiles = deeper(|| tiles_in(quarter, extent, known)).saturating_add(tiles);
            }
        }
    }
    known.insert(square.address(), tiles);
    tiles
}

fn population(square: &Square, known: &mut FxHashMap<usize, BigUint>) -> BigUint {
    if square.population() < u128::MAX {
        return square.population().into();
    }
    if let Some(count) = known.get(&square.address()) {
        return count.clone();
    }
    let mut count = BigUint::ZERO;
    for quarter in square.quarters() {
        count += deeper(|| population(quarter, known));
    }
    known.insert(square.address(), count.clone());
    count
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        let mut seen = FxHashSet::default();
        let mut waiting: Vec<_> = self.quadrants.iter().zip(&other.quadrants).collect();
        while let Some((own, theirs)) = waiting.pop() {
            if own.address() == theirs.address() {
                continue;
            }
            if own.population() != theirs.population() || own.rows() != theirs.rows() {
                return false;
            }
            if matches!(own, Square::Branch(_)) && seen.insert((own.address(), theirs.address())) {
                waiting.extend(own.quarters().iter().zip(theirs.quarters()));
            }
        }
        self.level == other.level
    }
}

impl Eq for Pattern {}
