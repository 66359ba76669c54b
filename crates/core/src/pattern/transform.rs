//! Turning and mirroring a pattern.

use rustc_hash::FxHashMap;

use super::{Pattern, Rows, Square};
use crate::Transform;
use crate::geometry::set_bits;
use crate::runtime::deeper;

impl Pattern {
    /// The same cells, turned or mirrored about the top-left corner of the cell (0, 0). See
    /// [`Rect::transformed`](crate::Rect::transformed) for where a rectangle of them goes.
    ///
    /// ```
    /// use gridgame_core::{Pattern, Rect, Transform};
    ///
    /// let glider = Pattern::from_grid(&".#./..#/###".parse()?, 0, 0)?;
    /// let turned = glider.transformed(Transform::Clockwise);
    /// assert_eq!(turned.to_grid(Rect::new(-3, 0, 3, 3))?, "#../#.#/##.".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        let quadrants = of_quarters(&self.quadrants, transform, &mut FxHashMap::default());
        Self::from_quadrants(quadrants, self.level)
    }
}

fn of_quarters(
    quarters: &[Square; 4],
    transform: Transform,
    known: &mut FxHashMap<usize, Square>,
) -> [Square; 4] {
    let mut moved: [Square; 4] = Default::default();
    for (index, square) in quarters.iter().enumerate() {
        let (x, y) = transform.within(2, index % 2, index / 2);
        moved[2 * y + x] = match (known.get(&square.address()), square) {
            (Some(known), _) => known.clone(),
            (None, Square::Empty) => continue,
            (None, Square::Tile(tile)) => Square::tile(of_rows(&tile.rows, transform)),
            (None, Square::Branch(branch)) => {
                Square::branch(deeper(|| of_quarters(&branch.quarters, transform, known)))
            }
        };
        known.insert(square.address(), moved[2 * y + x].clone());
    }
    moved
}

fn of_rows(rows: &Rows, transform: Transform) -> Rows {
    let mut moved = [0; 64];
    for cell in set_bits(*rows) {
        let (x, y) = transform.within(64, cell % 64, cell / 64);
        moved[y] |= 1 << x;
    }
    moved
}
