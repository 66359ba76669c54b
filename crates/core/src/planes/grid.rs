//! A rectangle of cells with states.

use std::borrow::Borrow;
use std::fmt;

use super::{MAX_PLANES, Word, bytes, planes_for};
use crate::runtime::yielding;
use crate::{Grid, Rect, TooLarge};

/// A rectangle of cells, each in a state from 0 to 255. (0, 0) is the top-left one.
///
/// ```
/// use gridgame_core::StateGrid;
///
/// let mut wire = StateGrid::from_bytes(4, 1, &[2, 1, 3, 3])?;
/// wire.set(3, 0, 200)?;
/// assert_eq!(wire.to_bytes(), [2, 1, 3, 200]);
/// assert_eq!(wire.planes()[1], "1010".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct StateGrid {
    /// At least one, and all of one size.
    planes: Vec<Grid>,
}

impl StateGrid {
    /// A grid of cells in state 0. Either side may be zero.
    pub fn new(width: usize, height: usize) -> Result<Self, TooLarge> {
        Grid::new(width, height).map(Self::from)
    }

    /// The grid whose states have their lowest bit in the first plane, and so on.
    ///
    /// # Panics
    /// Unless there are one to eight planes, all of one size.
    pub fn from_planes(planes: Vec<Grid>) -> Self {
        assert!((1..=MAX_PLANES).contains(&planes.len()), "there must be one to eight planes");
        assert!(planes.iter().all(|it| it.rect() == planes[0].rect()), "the planes differ in size");
        Self { planes }
    }

    /// The grid in which `state(x, y)` decides each cell, in reading order.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut state: impl FnMut(usize, usize) -> u8,
    ) -> Result<Self, TooLarge> {
        let mut grid = Self::new(width, height)?;
        for y in 0..height {
            yielding::offer(width);
            for x in (0..width).step_by(64) {
                let states: [u8; 64] =
                    std::array::from_fn(|at| if x + at < width { state(x + at, y) } else { 0 });
                grid.write_row(x, y, &states)?;
            }
        }
        Ok(grid)
    }

    /// The grid with these states, in reading order.
    ///
    /// # Panics
    /// Unless there is one for each cell.
    pub fn from_bytes(width: usize, height: usize, states: &[u8]) -> Result<Self, TooLarge> {
        let mut grid = Self::new(width, height)?;
        assert!(width.checked_mul(height) == Some(states.len()), "each cell needs one state");
        grid.write_rows(0, states)?;
        Ok(grid)
    }

    /// Like [`Grid::random`], with each live cell in any of the first `states` states but 0.
    pub fn random(
        width: usize,
        height: usize,
        density: f64,
        states: usize,
        seed: u64,
    ) -> Result<Self, TooLarge> {
        let live = Grid::random(width, height, density, seed)?;
        if states <= 2 {
            return Ok(live.into());
        }
        let (mut source, choices) = (crate::grid::SplitMix64(!seed), states.min(256) as u64 - 1);
        Self::from_fn(width, height, |x, y| {
            u8::from(live.get(x, y)) * (1 + (((source.next() >> 32) * choices) >> 32) as u8)
        })
    }

    /// The planes, from the lowest bit. There is at least one, and the last ones may be empty.
    pub fn planes(&self) -> &[Grid] {
        &self.planes
    }

    /// The same as [`planes`](Self::planes).
    pub fn into_planes(self) -> Vec<Grid> {
        self.planes
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.planes[0].width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.planes[0].height()
    }

    /// The whole grid as a rectangle.
    pub fn rect(&self) -> Rect {
        self.planes[0].rect()
    }

    /// A cell's state. Outside the grid it is 0.
    pub fn get(&self, x: usize, y: usize) -> u8 {
        self.planes.iter().rfold(0, |state, plane| state << 1 | u8::from(plane.get(x, y)))
    }

    /// Changes a cell's state, which may take the memory for further planes.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn set(&mut self, x: usize, y: usize, state: u8) -> Result<(), TooLarge> {
        self.widen(planes_for(state))?;
        (0..).zip(&mut self.planes).for_each(|(bit, plane)| plane.set(x, y, state >> bit & 1 == 1));
        Ok(())
    }

    /// Fills `states` with the cells from (`x`, `y`) rightwards. Those outside the grid are 0.
    pub fn read_row(&self, x: usize, y: usize, states: &mut [u8]) {
        for (states, x) in states.chunks_mut(64).zip((x..).step_by(64)) {
            let word = Word::of(&self.planes, |plane| plane.word(x, y));
            states.copy_from_slice(&word.to_bytes()[..states.len()]);
        }
    }

    /// Overwrites the cells from (`x`, `y`) rightwards. What falls outside the grid is left out.
    pub fn write_row(&mut self, x: usize, y: usize, states: &[u8]) -> Result<(), TooLarge> {
        self.widen(planes_for(states.iter().fold(0, |all, state| all | state)))?;
        for (states, x) in states.chunks(64).zip((x..).step_by(64)) {
            let word = Word::from_bytes(states, self.planes.len());
            for (plane, bits) in self.planes.iter_mut().zip(word.0) {
                plane.write_word(x, y, bits, crate::geometry::low_bits(states.len()));
            }
        }
        Ok(())
    }

    /// Overwrites whole rows, from `y` on.
    pub(crate) fn write_rows(&mut self, y: usize, states: &[u8]) -> Result<(), TooLarge> {
        self.widen(planes_for(states.iter().fold(0, |all, state| all | state)))?;
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            bytes::write_rows(plane, bit, y, states);
        }
        Ok(())
    }

    /// All states, in reading order.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut states = vec![0; self.width() * self.height()];
        bytes::read_rows(self.planes.iter(), 0, &mut states);
        states
    }

    /// The highest state that a cell is in.
    pub fn highest_state(&self) -> u8 {
        let states = words_of_grid(&self.planes).flat_map(|(.., word)| word.states());
        states.map(|(state, _)| state).max().unwrap_or(0)
    }

    /// The cells that are not in state 0.
    pub fn occupied(&self) -> Grid {
        let mut occupied = self.planes[0].clone();
        self.planes[1..].iter().for_each(|plane| occupied.combine(plane, |a, b| a | b));
        occupied
    }

    /// A copy of the cells in `rect`. Those outside this grid are in state 0.
    pub fn crop(&self, rect: Rect) -> Result<Self, TooLarge> {
        let planes = self.planes.iter().map(|plane| plane.crop(rect));
        Ok(Self { planes: planes.collect::<Result<_, _>>()? })
    }

    /// Overwrites cells with those of `source`, whose top-left cell goes to (`x`, `y`). What falls
    /// outside this grid is left out.
    pub fn paste(&mut self, x: i64, y: i64, source: &Self) -> Result<(), TooLarge> {
        self.widen(source.planes.len())?;
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            match source.planes.get(bit) {
                Some(source) => plane.paste(x, y, source),
                None => plane.fill(Rect { x, y, ..source.rect() }, false),
            }
        }
        Ok(())
    }

    /// The same cells, each in the state that `change` gives for its own. State 0 stays as it is.
    pub fn mapped(&self, change: impl Fn(u8) -> u8) -> Result<Self, TooLarge> {
        let mut mapped = Self::new(self.width(), self.height())?;
        for (x, y, word) in words_of_grid(&self.planes) {
            mapped.write_row(x as usize, y as usize, &word.mapped(&change).to_bytes())?;
        }
        Ok(mapped)
    }

    /// Adds empty planes until there are at least so many.
    pub(crate) fn widen(&mut self, planes: usize) -> Result<(), TooLarge> {
        while self.planes.len() < planes {
            self.planes.push(Grid::new(self.width(), self.height())?);
        }
        Ok(())
    }
}

/// Every word with the place of its first cell, in reading order.
pub(crate) fn words_of_grid<'a>(
    planes: impl IntoIterator<Item = &'a (impl Borrow<Grid> + 'a)>,
) -> impl Iterator<Item = (i64, i64, Word)> + 'a {
    let planes: Vec<&Grid> = planes.into_iter().map(Borrow::borrow).collect();
    planes[0].placed_words().map(move |(x, y, _)| {
        (x, y, Word::of(&planes, |plane| plane.row(y as usize)[x as usize / 64]))
    })
}

impl From<Grid> for StateGrid {
    fn from(grid: Grid) -> Self {
        Self { planes: vec![grid] }
    }
}

impl Default for StateGrid {
    fn default() -> Self {
        Grid::default().into()
    }
}

impl PartialEq for StateGrid {
    fn eq(&self, other: &Self) -> bool {
        let shared = self.planes.len().min(other.planes.len());
        let mut further = self.planes[shared..].iter().chain(&other.planes[shared..]);
        self.planes[..shared] == other.planes[..shared] && further.all(|it| it.population() == 0)
    }
}

impl Eq for StateGrid {}

impl fmt::Debug for StateGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.width(), self.height());
        write!(f, "StateGrid({width}x{height}")?;
        for y in (0..height).filter(|_| width.max(height) <= 128) {
            let row: Vec<_> = (0..width).map(|x| self.get(x, y).to_string()).collect();
            write!(f, " /{}", row.join(" "))?;
        }
        f.write_str(")")
    }
}
