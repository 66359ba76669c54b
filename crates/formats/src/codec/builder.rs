//! Where pattern files put their cells, which they give in Golly's coordinates.

use std::ops::Range;

use gridgame_core::limits::default_memory_budget;
use gridgame_core::yielding;
use gridgame_core::{
    Grid, Pattern, PatternBuilder, Rect, Run, StateGrid, StatePattern, TooLarge, Universe,
};

use super::heading::Heading;
use crate::error::{Error, Result};
use crate::suffix::Suffix;
use crate::text::{is_digits, quoted};

/// Takes cells at Golly's coordinates.
pub(super) struct CellBuilder {
    space: Suffix,
    columns: Range<i128>,
    rows: Range<i128>,
    /// One for each bit of a state, as far as a cell has needed it.
    planes: Vec<Plane>,
    /// The memory for each plane of a pattern.
    budget: u64,
}

enum Plane {
    Open(PatternBuilder),
    Bounded(Grid),
}

impl CellBuilder {
    pub(super) fn new(heading: &Heading<'_>) -> Result<Self> {
        Self::within(heading.rule.space(), heading.highest_state)
    }

    pub(super) fn within(space: Suffix, highest_state: u8) -> Result<Self> {
        let range = |start: i64, side: usize| match side {
            0 => -1 << 63..1 << 63,
            _ => start.into()..i128::from(start) + side as i128,
        };
        let (left, top) = space.corner();
        let mut builder = Self {
            space,
            columns: range(left, space.sides.0),
            rows: range(top, space.sides.1),
            planes: Vec::new(),
            budget: default_memory_budget() / u64::from(highest_state.ilog2() + 1),
        };
        builder.add_planes(0)?;
        Ok(builder)
    }

    #[cold]
    fn add_planes(&mut self, last: usize) -> Result<()> {
        let (width, height) = self.space.sides;
        let bytes = width.div_ceil(64) as u64 * 8 * height as u64;
        let (needed, budget) = (bytes.saturating_mul(last as u64 + 1), default_memory_budget());
        if last > 0 && needed > budget {
            let (width, height) = (width as u64, height as u64);
            return Err(TooLarge::Grid { width, height, needed, budget }.into());
        }
        while self.planes.len() <= last {
            self.planes.push(match self.space.edges.is_bounded() {
                true => Plane::Bounded(Grid::new(width, height)?),
                false => Plane::Open(PatternBuilder::with_max_memory(self.budget)),
            });
        }
        Ok(())
    }

    pub(super) fn into_universe(self, heading: &Heading<'_>) -> Result<Universe> {
        let (automaton, edges) = (heading.rule.automaton().clone(), self.space.edges);
        match self.into_planes()? {
            (grids, patterns) if grids.is_empty() => {
                heading.open(StatePattern::from_planes(patterns))
            }
            (grids, _) => Ok(Universe::new(StateGrid::from_planes(grids), automaton, edges)?),
        }
    }

    /// The cells of a builder for the open plane.
    pub(super) fn into_pattern(self) -> Result<StatePattern> {
        Ok(StatePattern::from_planes(self.into_planes()?.1))
    }

    /// One of the two lists is empty.
    fn into_planes(self) -> Result<(Vec<Grid>, Vec<Pattern>)> {
        let (mut grids, mut patterns) = (Vec::new(), Vec::new());
        for plane in self.planes {
            match plane {
                Plane::Bounded(grid) => grids.push(grid),
                Plane::Open(pattern) => patterns.push(pattern.build()?),
            }
        }
        Ok((grids, patterns))
    }

    /// How many cells there are from (`x`, `y`) rightwards.
    #[inline]
    pub(super) fn room(&self, x: i128, y: i128) -> u128 {
        let is_inside = self.columns.contains(&x) && self.rows.contains(&y);
        if is_inside { self.columns.end.abs_diff(x) } else { 0 }
    }

    /// Brings to life the cells from (`x`, `y`) rightwards whose bit is set in `cells`.
    #[inline]
    pub(super) fn add_word(&mut self, x: i128, y: i128, cells: u64) -> Result<()> {
        self.add_bits(0, x, y, cells)
    }

    /// The same for the given `bit` of their states.
    #[inline]
    pub(super) fn add_bits(&mut self, bit: usize, x: i128, y: i128, cells: u64) -> Result<()> {
        if cells == 0 {
            return Ok(());
        }
        yielding::offer(64);
        let (x, cells) = (x + i128::from(cells.trailing_zeros()), cells >> cells.trailing_zeros());
        let (x, y) = self.place(x, y, (cells.ilog2() + 1).into())?;
        match self.plane(bit)? {
            Plane::Open(pattern) => pattern.add_word(x, y, cells)?,
            Plane::Bounded(grid) => grid.add_word(x as usize, y as usize, cells),
        }
        Ok(())
    }

    pub(super) fn add_run(&mut self, x: i128, y: i128, length: u64, state: u8) -> Result<()> {
        yielding::offer(4);
        for bit in
            (0..(u8::BITS - state.leading_zeros()) as usize).filter(|bit| state >> bit & 1 == 1)
        {
            let (x, y) = self.place(x, y, length)?;
            match self.plane(bit)? {
                Plane::Open(pattern) => pattern.add_run(Run { x, y, length })?,
                Plane::Bounded(grid) => grid.fill(Rect::new(x, y, length, 1), true),
            }
        }
        Ok(())
    }

    #[inline]
    fn plane(&mut self, bit: usize) -> Result<&mut Plane> {
        if bit >= self.planes.len() {
            self.add_planes(bit)?;
        }
        Ok(&mut self.planes[bit])
    }

    /// Our coordinates for a run of cells, which must lie inside.
    #[inline]
    fn place(&self, x: i128, y: i128, length: u64) -> Result<(i64, i64)> {
        if self.room(x, y) < length.into() {
            return Err(outside(self.space));
        }
        let (left, top) = self.space.corner();
        Ok((x as i64 - left, y as i64 - top))
    }
}

/// A universe with the cells of `pattern`, which is in Golly's coordinates.
pub(super) fn universe_of(pattern: StatePattern, heading: &Heading<'_>) -> Result<Universe> {
    let (space, automaton) = (heading.rule.space(), heading.rule.automaton().clone());
    if space == Suffix::OPEN {
        return heading.open(pattern);
    }
    let (left, top) = space.corner();
    let pattern = pattern.translated(-left, -top)?;
    if !space.edges.is_bounded() {
        return heading.open(pattern);
    }
    let rect = space.spanned(Rect::default());
    if !pattern.bounding_rect().is_ok_and(|live| rect.union(live) == rect) {
        return Err(outside(space));
    }
    Ok(Universe::new(pattern.to_grid(rect)?, automaton, space.edges)?)
}

#[cold]
fn outside(space: Suffix) -> Error {
    let grid = match space.sides {
        (0, 0) => return TooLarge::Coordinates.into(),
        (0, height) => format!("strip of {height} rows"),
        (width, 0) => format!("strip of {width} columns"),
        (width, height) => format!("grid of {width}x{height}"),
    };
    Error::input(format!("live cells lie outside the {grid} that the rule gives")).with_hint(
        "enlarge the grid in the rule's suffix, or correct the pattern's size or position",
    )
}

/// A repeat count with one more digit.
pub(super) fn with_digit(count: u64, digit: u8) -> Result<u64> {
    let count = count.checked_mul(10).and_then(|count| count.checked_add((digit - b'0').into()));
    count.ok_or_else(|| TooLarge::Coordinates.into())
}

pub(super) fn coordinate(text: &str) -> Result<i64> {
    text.parse().map_err(|_| {
        let error = match is_digits(text.strip_prefix(['-', '+']).unwrap_or(text)) {
            true => Error::from(TooLarge::Coordinates),
            false => Error::input(format!("the coordinate {} is not a whole number", quoted(text))),
        };
        error.at(text)
    })
}

/// Reads `x y` or `x,y`.
pub(super) fn coordinates(text: &str) -> Result<(i64, i64)> {
    let is_gap = |symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';');
    let mut numbers = text.split(is_gap).filter(|number| !number.is_empty());
    match [numbers.next(), numbers.next(), numbers.next()] {
        [Some(x), Some(y), None] => Ok((coordinate(x)?, coordinate(y)?)),
        _ => Err(Error::input(format!("{} is not a pair of coordinates", quoted(text.trim())))
            .at(text.trim())
            .with_hint("give x and then y, such as `-3 7`")),
    }
}
