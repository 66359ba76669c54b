//! The symmetries that a pattern can be asked to have.

/// A linear map of the plane, as the rows of its matrix.
type Map = [[i64; 2]; 2];

const FLIP_X: Map = [[-1, 0], [0, 1]];
const FLIP_Y: Map = [[1, 0], [0, -1]];
const DIAGONAL: Map = [[0, 1], [1, 0]];
const ANTIDIAGONAL: Map = [[0, -1], [-1, 0]];
const HALF_TURN: Map = [[-1, 0], [0, -1]];
const CLOCKWISE: Map = [[0, -1], [1, 0]];
const ANTICLOCKWISE: Map = [[0, 1], [-1, 0]];

/// A symmetry about the middle of a [`Find`](super::Find)'s box, which every turn must have.
///
/// The middle is a cell along an odd side, and lies between two along an even one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoxSymmetry {
    /// None is asked for.
    #[default]
    None,
    /// Left mirrors right.
    FlipX,
    /// Top mirrors bottom.
    FlipY,
    /// Both of those.
    FlipBoth,
    /// A mirror from top left to bottom right, in a square box.
    Diagonal,
    /// A mirror from top right to bottom left, in a square box.
    Antidiagonal,
    /// Both of those.
    BothDiagonals,
    /// It is the same after half a turn.
    HalfTurn,
    /// It is the same after a quarter turn, in a square box.
    QuarterTurn,
    /// All that a square has.
    Full,
}

impl BoxSymmetry {
    /// All of them.
    pub const ALL: &[Self] = &[
        Self::None,
        Self::FlipX,
        Self::FlipY,
        Self::FlipBoth,
        Self::Diagonal,
        Self::Antidiagonal,
        Self::BothDiagonals,
        Self::HalfTurn,
        Self::QuarterTurn,
        Self::Full,
    ];

    /// The name in lower case, as in `flip-x`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::FlipX => "flip-x",
            Self::FlipY => "flip-y",
            Self::FlipBoth => "flip-both",
            Self::Diagonal => "diagonal",
            Self::Antidiagonal => "antidiagonal",
            Self::BothDiagonals => "both-diagonals",
            Self::HalfTurn => "half-turn",
            Self::QuarterTurn => "quarter-turn",
            Self::Full => "full",
        }
    }

    /// Its whole group, but for the identity.
    fn maps(self) -> &'static [Map] {
        match self {
            Self::None => &[],
            Self::FlipX => &[FLIP_X],
            Self::FlipY => &[FLIP_Y],
            Self::FlipBoth => &[FLIP_X, FLIP_Y, HALF_TURN],
            Self::Diagonal => &[DIAGONAL],
            Self::Antidiagonal => &[ANTIDIAGONAL],
            Self::BothDiagonals => &[DIAGONAL, ANTIDIAGONAL, HALF_TURN],
            Self::HalfTurn => &[HALF_TURN],
            Self::QuarterTurn => &[CLOCKWISE, HALF_TURN, ANTICLOCKWISE],
            Self::Full => {
                &[FLIP_X, FLIP_Y, DIAGONAL, ANTIDIAGONAL, CLOCKWISE, HALF_TURN, ANTICLOCKWISE]
            }
        }
    }

    pub(super) fn needs_square(self) -> bool {
        self.maps().iter().any(|map| map[0][0] == 0)
    }

    /// Whether a pattern still has it after this move.
    pub(super) fn allows(self, offset: (i64, i64)) -> bool {
        self.maps().iter().all(|&map| image(map, offset) == offset)
    }

    /// Of a cell and its images in a box, the index of the first in reading order.
    pub(super) fn first_image(self, (width, height): (i64, i64), (x, y): (i64, i64)) -> usize {
        // In half cells from the middle.
        let place = (2 * x + 1 - width, 2 * y + 1 - height);
        let images = self.maps().iter().map(|&map| image(map, place));
        let index = |(x, y): (i64, i64)| (y + height - 1) / 2 * width + (x + width - 1) / 2;
        images.map(index).fold(index(place), i64::min) as usize
    }
}

fn image([[a, b], [c, d]]: Map, (x, y): (i64, i64)) -> (i64, i64) {
    (a * x + b * y, c * x + d * y)
}
