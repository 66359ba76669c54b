//! Cells that have been lifted off a universe, and the ways to put them down.

use crate::{Lattice, PatternBuilder, Rect, Run, StatePattern, TooLarge, Transform, WorldError};

/// Hexagons are turned one by one.
const MOST_TURNED_HEXAGONS: u64 = 1 << 24;

/// A rectangle of cells of any size, with its empty margin. A clone is cheap.
///
/// [`Universe::copy`](crate::Universe::copy) makes one, and
/// [`Universe::paste`](crate::Universe::paste) puts it down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    cells: StatePattern,
    width: u64,
    height: u64,
}

/// How a [`Clip`] combines with the cells that it is pasted over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PasteMode {
    /// Its cells in state 0 change nothing, and the others take their place.
    #[default]
    Or,
    /// It replaces its whole rectangle.
    Copy,
    /// Like `Or`, but a cell that has the clip's state already goes to state 0.
    Xor,
    /// In its rectangle, only the cells that have the clip's state already stay.
    And,
}

impl PasteMode {
    /// Every mode.
    pub const ALL: &[Self] = &[Self::Or, Self::Copy, Self::Xor, Self::And];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Or => "or",
            Self::Copy => "copy",
            Self::Xor => "xor",
            Self::And => "and",
        }
    }
}

impl Clip {
    /// The part of `pattern` that lies in `rect`.
    pub fn new(pattern: &StatePattern, rect: Rect) -> Result<Self, TooLarge> {
        let negated = |start: i64| start.checked_neg().ok_or(TooLarge::Coordinates);
        let cells = pattern.cropped(rect).translated(negated(rect.x)?, negated(rect.y)?)?;
        Ok(Self { cells, width: rect.width, height: rect.height })
    }

    /// The cells, of which the top-left one is at (0, 0).
    pub fn cells(&self) -> &StatePattern {
        &self.cells
    }

    /// The rectangle that it covers, from (0, 0).
    pub fn rect(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// The clip, turned or mirrored. Each cell keeps its state, even one that means a direction.
    ///
    /// Hexagons turn by a sixth, and there may be up to 2^24 of them that are not in state 0. They
    /// get the smallest rectangle that has the same middle cell.
    pub fn transformed(&self, transform: Transform, lattice: Lattice) -> Result<Self, WorldError> {
        if lattice == Lattice::Hexagonal {
            return self.transformed_as_hexagons(transform);
        }
        let rect = self.rect().transformed(transform).ok_or(TooLarge::Coordinates)?;
        Ok(Self::new(&self.cells.transformed(transform), rect)?)
    }

    fn transformed_as_hexagons(&self, transform: Transform) -> Result<Self, WorldError> {
        if self.cells.occupied().population() > MOST_TURNED_HEXAGONS {
            let cause = format!("at most {MOST_TURNED_HEXAGONS} hexagons can be turned at once");
            return Err(WorldError::unsuited(cause));
        }
        let middle = [self.width, self.height].map(|side| i128::from(side.saturating_sub(1) / 2));
        let (mut planes, mut reach) = (Vec::new(), [0; 2]);
        for plane in self.cells.planes() {
            let mut builder = PatternBuilder::new();
            for run in plane.runs()? {
                for column in (i128::from(run.x)..).take(run.length as usize) {
                    let (x, y) = (column - middle[0], i128::from(run.y) - middle[1]);
                    let image = match transform {
                        Transform::Clockwise => [x - y, x],
                        Transform::Anticlockwise => [y, y - x],
                        Transform::FlipX => [y - x, y],
                        Transform::FlipY => [x - y, -y],
                    };
                    reach = [0, 1].map(|axis| image[axis].abs().max(reach[axis]));
                    if reach[0].max(reach[1]) >= 1 << 62 {
                        return Err(TooLarge::Coordinates.into());
                    }
                    builder.add_run(Run { x: image[0] as i64, y: image[1] as i64, length: 1 })?;
                }
            }
            planes.push(builder.build()?);
        }
        let [x, y] = reach.map(|cells| cells as u64);
        let rect = Rect::new(-(x as i64), -(y as i64), 2 * x + 1, 2 * y + 1);
        Ok(Self::new(&StatePattern::from_planes(planes), rect)?)
    }
}
