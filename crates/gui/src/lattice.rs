//! Squares or hexagons: which cells touch, and where they lie on the screen.

use gridgame_core::Lattice;

use crate::camera::{Cell, Pixel};

/// The height of a row of hexagons in 256ths of their width, which is close to √3 / 2.
pub(crate) const HEXAGON_ROW: u32 = 222;

pub(crate) trait Geometry: Copy {
    /// The steps to the cells that share a side with a cell.
    fn sides(self) -> &'static [Cell];

    /// What becomes of a step among upright squares on the screen.
    fn leaned(self, step: Pixel) -> Pixel;

    /// The reverse of [`leaned`](Self::leaned).
    fn upright(self, step: Pixel) -> Pixel;

    /// The cell that has a point, which is given in cells.
    fn cell_at(self, point: Pixel) -> Pixel {
        let [x, y] = point.map(f64::floor);
        let distance = |cell: &Pixel| {
            let [dx, dy] = self.leaned([cell[0] + 0.5 - point[0], cell[1] + 0.5 - point[1]]);
            dx.hypot(dy)
        };
        let near = self.sides().iter().map(|&[dx, dy]| [x + dx as f64, y + dy as f64]);
        near.fold([x, y], |best, cell| if distance(&cell) < distance(&best) { cell } else { best })
    }
}

impl Geometry for Lattice {
    fn sides(self) -> &'static [Cell] {
        const SIDES: [Cell; 6] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1]];
        if self == Self::Hexagonal { &SIDES } else { &SIDES[..4] }
    }

    fn leaned(self, [x, y]: Pixel) -> Pixel {
        let down = y * f64::from(HEXAGON_ROW) / 256.0;
        if self == Self::Hexagonal { [x - y / 2.0, down] } else { [x, y] }
    }

    fn upright(self, [x, y]: Pixel) -> Pixel {
        let rows = y * 256.0 / f64::from(HEXAGON_ROW);
        if self == Self::Hexagonal { [x + rows / 2.0, rows] } else { [x, y] }
    }
}
