//! Cells that have been lifted off the world, to be turned and put down elsewhere.

use gridgame_core::{Pattern, QuadNode, Rect, TooLarge, World};

use crate::camera::Cell;

/// A way to turn or mirror cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// A quarter turn to the right.
    Clockwise,
    /// A quarter turn to the left.
    Anticlockwise,
    /// Left and right change places.
    FlipX,
    /// Top and bottom change places.
    FlipY,
}

impl Transform {
    /// Where a cell of a square goes, `last` being the square's last column and row.
    fn of_cell(self, x: u32, y: u32, last: u32) -> (u32, u32) {
        match self {
            Self::Clockwise => (last - y, x),
            Self::Anticlockwise => (y, last - x),
            Self::FlipX => (last - x, y),
            Self::FlipY => (x, last - y),
        }
    }

    fn of_node(self, node: QuadNode) -> QuadNode {
        let moved = |index: u32, side: u32| {
            let (x, y) = self.of_cell(index % side, index / side, side - 1);
            y * side + x
        };
        match node {
            QuadNode::Leaf(cells) => QuadNode::Leaf(
                (0..64).fold(0, |all, bit| all | (cells >> bit & 1) << moved(bit, 8)),
            ),
            QuadNode::Branch { level, quarters: old } => {
                let mut quarters = [0; 4];
                for (index, quarter) in (0..).zip(old) {
                    quarters[moved(index, 2) as usize] = quarter;
                }
                QuadNode::Branch { level, quarters }
            }
        }
    }
}

/// A rectangle of cells whose top-left cell is (0, 0).
#[derive(Clone, Debug)]
pub(crate) struct Clip {
    pub(crate) cells: Pattern,
    pub(crate) width: u64,
    pub(crate) height: u64,
}

impl Clip {
    pub(crate) fn of(world: &World, rect: Rect) -> Result<Self, TooLarge> {
        let cells = match world.pattern() {
            Some(pattern) => {
                pattern.cropped(rect).translated(negated(rect.x)?, negated(rect.y)?)?
            }
            None => Pattern::from_grid(&world.read(rect)?, 0, 0)?,
        };
        Ok(Self { cells, width: rect.width, height: rect.height })
    }

    /// Where the clip lies when its middle is on `cell`. Turning it there leaves its middle put,
    /// so four quarter turns bring it back.
    pub(crate) fn around(&self, [x, y]: Cell) -> Rect {
        let start =
            |middle: i64, side: u64| middle.saturating_sub_unsigned(side.saturating_sub(1) / 2);
        Rect::new(start(x, self.width), start(y, self.height), self.width, self.height)
    }

    /// Works on the quadtree, so that the cost is the pattern's and not its rectangle's.
    pub(crate) fn transformed(&self, transform: Transform) -> Result<Self, TooLarge> {
        let nodes: Vec<_> =
            self.cells.to_quadtree().into_iter().map(|node| transform.of_node(node)).collect();
        let about_origin = Pattern::from_quadtree(&nodes).map_err(|_| TooLarge::Level)?;
        let (width, height) = match transform {
            Transform::Clockwise | Transform::Anticlockwise => (self.height, self.width),
            Transform::FlipX | Transform::FlipY => (self.width, self.height),
        };
        let back = |side: u64| i64::try_from(side).map_err(|_| TooLarge::Coordinates);
        let cells = match transform {
            Transform::Clockwise | Transform::FlipX => about_origin.translated(back(width)?, 0)?,
            Transform::Anticlockwise | Transform::FlipY => {
                about_origin.translated(0, back(height)?)?
            }
        };
        Ok(Self { cells, width, height })
    }
}

/// The cell on which [`Clip::around`] would centre this rectangle.
pub(crate) fn middle(rect: Rect) -> Cell {
    let middle = |start: i64, side: u64| start.saturating_add_unsigned(side.saturating_sub(1) / 2);
    [middle(rect.x, rect.width), middle(rect.y, rect.height)]
}

fn negated(coordinate: i64) -> Result<i64, TooLarge> {
    coordinate.checked_neg().ok_or(TooLarge::Coordinates)
}
