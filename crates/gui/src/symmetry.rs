//! Drawing every cell along with its mirror images.

use gridgame_core::{Lattice, Rect};

use crate::camera::Cell;

/// Which images a cell is drawn with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    /// None.
    #[default]
    None,
    /// Left and right mirror each other.
    LeftRight,
    /// Top and bottom do.
    TopBottom,
    /// Both.
    BothMirrors,
    /// The two sides of the falling diagonal do.
    Diagonal,
    /// It looks the same upside down.
    HalfTurn,
    /// It looks the same after a quarter turn or, among hexagons, a sixth.
    Rotation,
    /// All of these.
    Full,
}

/// By rows.
type Matrix = [[i128; 2]; 2];

impl Symmetry {
    fn generators(self, lattice: Lattice) -> Vec<Matrix> {
        let [left_right, top_bottom, rotation] = match lattice {
            Lattice::Hexagonal => [[[-1, 1], [0, 1]], [[1, -1], [0, -1]], [[1, -1], [1, 0]]],
            _ => [[[-1, 0], [0, 1]], [[1, 0], [0, -1]], [[0, -1], [1, 0]]],
        };
        match self {
            Self::None => vec![],
            Self::LeftRight => vec![left_right],
            Self::TopBottom => vec![top_bottom],
            Self::BothMirrors => vec![left_right, top_bottom],
            Self::Diagonal => vec![[[0, 1], [1, 0]]],
            Self::HalfTurn => vec![[[-1, 0], [0, -1]]],
            Self::Rotation => vec![rotation],
            Self::Full => vec![rotation, left_right],
        }
    }
}

/// A symmetry about the middle of a rectangle.
#[derive(Clone, Debug)]
pub(crate) struct Images {
    group: Vec<Matrix>,
    /// In half cells from the middle of the cell (0, 0).
    centre: [i128; 2],
}

impl Images {
    pub(crate) fn new(symmetry: Symmetry, about: Rect, lattice: Lattice) -> Self {
        let (generators, mut group, mut done) =
            (symmetry.generators(lattice), vec![[[1, 0], [0, 1]]], 0);
        while let Some(&[upper, lower]) = group.get(done) {
            for generator in &generators {
                let product =
                    generator.map(|[a, b]| [0, 1].map(|at| a * upper[at] + b * lower[at]));
                group.extend((!group.contains(&product)).then_some(product));
            }
            done += 1;
        }
        let [x, y] =
            [i128::from(about.x) + about.right() - 1, i128::from(about.y) + about.bottom() - 1];
        // Where the images would fall between the cells, the centre moves by half a cell.
        let fits = |centre: &[i128; 2]| {
            let mut images = group.iter().map(|matrix| times(matrix, *centre));
            images.all(|image| [0, 1].map(|axis| (image[axis] - centre[axis]) % 2) == [0, 0])
        };
        let centre = [[x, y], [x, y - 1], [x - 1, y]].into_iter().find(fits);
        Self { centre: centre.unwrap_or([x - 1, y - 1]), group }
    }

    /// The cell itself, and then its images.
    pub(crate) fn of(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let offset = [0, 1].map(|axis| 2 * i128::from(cell[axis]) - self.centre[axis]);
        self.group.iter().filter_map(move |matrix| {
            let image = times(matrix, offset);
            let [x, y] =
                [0, 1].map(|axis| i64::try_from((image[axis] + self.centre[axis]) / 2).ok());
            Some([x?, y?])
        })
    }

    /// The one, two or four cells in whose middle the centre lies, if there is a symmetry.
    pub(crate) fn middle(&self) -> Option<Rect> {
        let [x, y] = self.centre.map(|half| half.div_euclid(2) as i64);
        let [width, height] = self.centre.map(|half| 1 + half.rem_euclid(2) as u64);
        (self.group.len() > 1).then_some(Rect::new(x, y, width, height))
    }
}

fn times(matrix: &Matrix, [x, y]: [i128; 2]) -> [i128; 2] {
    matrix.map(|[a, b]| a * x + b * y)
}
