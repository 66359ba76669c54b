//! Squares or hexagons: which cells touch, and where they lie on the screen.

use crate::camera::{Cell, Pixel};

/// The height of a row of hexagons in 256ths of their width, which is close to √3 / 2.
pub(crate) const HEXAGON_ROW: u32 = 222;

/// The shape of the cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    /// Squares.
    #[default]
    Square,
    /// Hexagons. Each row lies half a cell to the left of the one above, so a rectangle leans.
    Hexagonal,
}

impl Lattice {
    /// The steps to the cells that share a side with a cell.
    pub(crate) fn sides(self) -> &'static [Cell] {
        const SIDES: [Cell; 6] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1]];
        if self == Self::Square { &SIDES[..4] } else { &SIDES }
    }

    /// What becomes of a step among upright squares on the screen.
    pub(crate) fn leaned(self, [x, y]: Pixel) -> Pixel {
        match self {
            Self::Square => [x, y],
            Self::Hexagonal => [x - y / 2.0, y * f64::from(HEXAGON_ROW) / 256.0],
        }
    }

    /// The reverse of [`leaned`](Self::leaned).
    pub(crate) fn upright(self, [x, y]: Pixel) -> Pixel {
        let rows = y * 256.0 / f64::from(HEXAGON_ROW);
        if self == Self::Square { [x, y] } else { [x + rows / 2.0, rows] }
    }

    /// The cell that has a point, which is given in cells.
    pub(crate) fn cell_at(self, point: Pixel) -> Pixel {
        let [x, y] = point.map(f64::floor);
        let distance = |cell: &Pixel| {
            let [dx, dy] = self.leaned([cell[0] + 0.5 - point[0], cell[1] + 0.5 - point[1]]);
            dx.hypot(dy)
        };
        let near = self.sides().iter().map(|&[dx, dy]| [x + dx as f64, y + dy as f64]);
        near.fold([x, y], |best, cell| if distance(&cell) < distance(&best) { cell } else { best })
    }
}
