//! Cells with states on the open plane.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::{MAX_PLANES, StateGrid, Word, planes_for};
use crate::pattern::{Square, TILE_LEVEL};
use crate::runtime::deeper;
use crate::{BigUint, Count, Pattern, Rect, TooLarge, Transform};

/// Cells on the unbounded plane, each in a state from 0 to 255. Cloning costs next to nothing.
///
/// ```
/// use gridgame_core::StatePattern;
///
/// let mut pattern = StatePattern::new();
/// pattern.set(-1_000_000, 0, 5);
/// assert_eq!(pattern.translated(1_000_000, 7)?.get(0, 7), 5);
/// # Ok::<(), gridgame_core::TooLarge>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatePattern {
    /// At least one. The last is empty only if it is the first.
    planes: Vec<Pattern>,
}

impl StatePattern {
    /// The empty plane.
    pub fn new() -> Self {
        Pattern::new().into()
    }

    /// The pattern whose states have their lowest bit in the first plane, and so on.
    ///
    /// # Panics
    /// If there are more than eight planes.
    pub fn from_planes(mut planes: Vec<Pattern>) -> Self {
        assert!(planes.len() <= MAX_PLANES, "there can be only eight planes");
        let last = planes.iter().rposition(|plane| !plane.is_empty());
        planes.resize_with(last.unwrap_or(0) + 1, Pattern::new);
        Self { planes }
    }

    /// The cells of `grid`, with its top-left cell at (`x`, `y`).
    pub fn from_grid(grid: &StateGrid, x: i64, y: i64) -> Result<Self, TooLarge> {
        let planes = grid.planes().iter().map(|plane| Pattern::from_grid(plane, x, y));
        planes.collect::<Result<_, _>>().map(Self::from_planes)
    }

    /// A copy of the cells in `rect`.
    pub fn to_grid(&self, rect: Rect) -> Result<StateGrid, TooLarge> {
        let planes = self.planes.iter().map(|plane| plane.to_grid(rect));
        planes.collect::<Result<_, _>>().map(StateGrid::from_planes)
    }

    /// The planes, from the lowest bit. There is at least one, and no more than the states need.
    pub fn planes(&self) -> &[Pattern] {
        &self.planes
    }

    /// Whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        self.planes.iter().all(Pattern::is_empty)
    }

    /// A cell's state.
    pub fn get(&self, x: i64, y: i64) -> u8 {
        self.planes.iter().rfold(0, |state, plane| state << 1 | u8::from(plane.get(x, y)))
    }

    /// Changes a cell's state.
    pub fn set(&mut self, x: i64, y: i64, state: u8) {
        self.edit(planes_for(state), |bit, plane| plane.set(x, y, state >> bit & 1 == 1));
    }

    /// The highest state that a cell is in.
    pub fn highest_state(&self) -> u8 {
        self.populations().iter().rposition(|cells| !cells.is_zero()).unwrap_or(0) as u8
    }

    /// The cells that are not in state 0.
    pub fn occupied(&self) -> Pattern {
        let mut occupied = self.planes[0].clone();
        self.planes[1..].iter().for_each(|plane| occupied.add(plane));
        occupied
    }

    /// The smallest rectangle around the cells that are not in state 0, which may be empty.
    pub fn bounding_rect(&self) -> Result<Rect, TooLarge> {
        let mut planes = self.planes.iter();
        planes.try_fold(Rect::default(), |all, plane| Ok(all.union(plane.bounding_rect()?)))
    }

    /// The cells that lie in `rect`, where they are.
    #[must_use]
    pub fn cropped(&self, rect: Rect) -> Self {
        Self::from_planes(self.planes.iter().map(|plane| plane.cropped(rect)).collect())
    }

    /// Puts every cell in `rect` into state 0.
    pub fn erase(&mut self, rect: Rect) {
        self.edit(0, |_, plane| plane.erase(rect));
    }

    /// Takes over every cell that is not in state 0 in `other`.
    pub fn add(&mut self, other: &Self) {
        let covered = other.occupied();
        self.edit(other.planes.len(), |bit, plane| {
            plane.remove(&covered);
            other.planes.get(bit).inspect(|theirs| plane.add(theirs));
        });
    }

    /// Puts every cell that is alive in `cells` into state 0.
    pub(crate) fn remove(&mut self, cells: &Pattern) {
        self.edit(0, |_, plane| plane.remove(cells));
    }

    /// The cells that are in the same state in both.
    pub(crate) fn shared_with(&self, other: &Self) -> Self {
        let mut shared = self.clone();
        for bit in 0..self.planes.len().max(other.planes.len()) {
            let plane = |of: &Self| of.planes.get(bit).cloned().unwrap_or_default();
            for (mut one, another) in [(plane(self), plane(other)), (plane(other), plane(self))] {
                one.remove(&another);
                shared.remove(&one);
            }
        }
        shared
    }

    /// The same cells, moved `dx` to the right and `dy` down.
    pub fn translated(&self, dx: i64, dy: i64) -> Result<Self, TooLarge> {
        let planes = self.planes.iter().map(|plane| plane.translated(dx, dy));
        planes.collect::<Result<_, _>>().map(Self::from_planes)
    }

    /// Like [`Pattern::transformed`]. Each cell keeps its state, even one that means a direction.
    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        Self::from_planes(self.planes.iter().map(|plane| plane.transformed(transform)).collect())
    }

    /// The same cells, each in the state that `change` gives for its own. State 0 stays as it is.
    #[must_use]
    pub fn mapped(&self, change: impl Fn(u8) -> u8) -> Self {
        let (quadrants, level) = self.quadrants();
        let known = &mut FxHashMap::default();
        let quadrants = quadrants.each_ref().map(|it| mapped(it.each_ref(), &change, known));
        Self::from_quadrants(&quadrants, level)
    }

    /// The number of cells in each of the 256 states, where state 0 is not counted.
    pub(crate) fn populations(&self) -> Vec<Count> {
        let (quadrants, level) = self.quadrants::<MAX_PLANES>();
        // Each distinct square of a level, and how often it comes up.
        let mut squares: Vec<_> = quadrants.iter().map(|it| (it.each_ref(), 1u8.into())).collect();
        for _ in TILE_LEVEL..level {
            let mut below = FxHashMap::<_, (_, BigUint)>::default();
            for (square, times) in &squares {
                for index in 0..4 {
                    let quarter = square.map(|plane| &plane.quarters()[index]);
                    let key = quarter.map(Square::address);
                    below.entry(key).or_insert((quarter, BigUint::ZERO)).1 += times;
                }
            }
            below.remove(&[0; MAX_PLANES]);
            squares = below.into_values().collect();
        }
        let mut totals = vec![BigUint::ZERO; 256];
        for (tile, times) in squares {
            let mut counts = [0; 256];
            for y in 0..64 {
                for (state, cells) in Word::of(&tile, |plane| plane.rows()[y]).states() {
                    counts[usize::from(state)] += cells.count_ones();
                }
            }
            let present = totals.iter_mut().zip(counts).filter(|&(_, count)| count > 0);
            present.for_each(|(total, count)| *total += &times * count);
        }
        totals.into_iter().map(Count::from).collect()
    }

    /// The four squares that touch the origin in each of the first `P` planes, and their level.
    pub(crate) fn quadrants<const P: usize>(&self) -> ([[Square; P]; 4], u32) {
        let level = self.planes.iter().map(Pattern::level).max().unwrap_or(TILE_LEVEL);
        let planes: [_; P] = from_fn(|bit| {
            self.planes.get(bit).map(|plane| plane.quadrants_at(level)).unwrap_or_default()
        });
        (from_fn(|index| from_fn(|bit| planes[bit][index].clone())), level)
    }

    pub(crate) fn from_quadrants<const P: usize>(quadrants: &[[Square; P]; 4], level: u32) -> Self {
        let plane =
            |bit: usize| Pattern::from_quadrants(from_fn(|at| quadrants[at][bit].clone()), level);
        Self::from_planes((0..P).map(plane).collect())
    }

    /// Changes each plane, of which there will be at least `planes`.
    fn edit(&mut self, planes: usize, mut change: impl FnMut(usize, &mut Pattern)) {
        let mut all = std::mem::take(&mut self.planes);
        all.resize_with(planes.max(all.len()), Pattern::new);
        all.iter_mut().enumerate().for_each(|(bit, plane)| change(bit, plane));
        *self = Self::from_planes(all);
    }
}

fn mapped(
    square: [&Square; MAX_PLANES],
    change: &impl Fn(u8) -> u8,
    known: &mut FxHashMap<[usize; MAX_PLANES], [Square; MAX_PLANES]>,
) -> [Square; MAX_PLANES] {
    let key = square.map(Square::address);
    if let Some(known) = known.get(&key) {
        return known.clone();
    }
    let result: [_; MAX_PLANES] = if square.iter().any(|plane| matches!(plane, Square::Branch(_))) {
        let quarters: [_; 4] = from_fn(|index| {
            deeper(|| mapped(square.map(|plane| &plane.quarters()[index]), change, known))
        });
        from_fn(|bit| Square::branch(from_fn(|index| quarters[index][bit].clone())))
    } else {
        mapped_tile(square, change)
    };
    known.insert(key, result.clone());
    result
}

#[inline(never)]
fn mapped_tile(tile: [&Square; MAX_PLANES], change: &impl Fn(u8) -> u8) -> [Square; MAX_PLANES] {
    let rows: [_; 64] = from_fn(|y| Word::of(&tile, |plane| plane.rows()[y]).mapped(change));
    from_fn(|bit| Square::tile(rows.map(|word| word.0[bit])))
}

/// The words of every tile in which `occupied` has life, with their places, in reading order.
pub(crate) fn words_of_pattern<'a>(
    occupied: &'a Pattern,
    planes: Vec<&'a Pattern>,
) -> Result<impl Iterator<Item = (i64, i64, Word)> + 'a, TooLarge> {
    Ok(occupied.rows_of_tiles()?.flat_map(move |tiles| {
        let in_planes = |x: i64, y: i64| -> Vec<_> {
            planes.iter().map(|plane| plane.tile(x, y).rows()).collect()
        };
        let places = tiles.iter().map(|(_, place)| (place.x as i64, place.y as i64));
        let tiles: Vec<_> = places.map(|(x, y)| (64 * x, 64 * y, in_planes(x, y))).collect();
        (0..64 * tiles.len()).map(move |index| {
            let (row, (x, y, tile)) = (index / tiles.len(), &tiles[index % tiles.len()]);
            (*x, y + row as i64, Word::of(tile, |rows| rows[row]))
        })
    }))
}

impl From<Pattern> for StatePattern {
    fn from(pattern: Pattern) -> Self {
        Self { planes: vec![pattern] }
    }
}

impl Default for StatePattern {
    fn default() -> Self {
        Self::new()
    }
}
