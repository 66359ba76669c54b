//! How 256 random bits become a soup.

use std::fmt;

use crate::geometry::set_bits;
use crate::study::cycle::Cell;

/// One of apgsearch's ways to lay out a soup, known by its name there.
///
/// `C1` is 16x16 cells. `C2`, `C4`, `D2`, `D4` and `D8` add its images under a group, with mirrors
/// that are upright (`+`) or diagonal (`x`). The last digit says whether the middle is 1 cell, 2 or 4.
/// `8x32` and the like are other rectangles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SoupSymmetry(u8);

/// What becomes of the square in the other three quadrants.
#[derive(Clone, Copy)]
enum Images {
    None,
    HalfTurn,
    QuarterTurns,
    /// Across the top side.
    Mirror,
    /// Across the top and the left side.
    Mirrors,
    /// Across both diagonals. The cells below the square's own diagonal fill the other two quadrants.
    Diagonals,
}

struct Layout {
    name: &'static str,
    width: i64,
    /// Whether the cells above the diagonal stand for those below it too.
    is_folded: bool,
    images: Images,
    /// A mirror takes x to `-x - gaps.0`, and y to `-y - gaps.1`.
    gaps: (i64, i64),
}

const fn square(name: &'static str, images: Images, gaps: (i64, i64)) -> Layout {
    Layout { name, width: 16, is_folded: false, images, gaps }
}

const fn folded(name: &'static str, images: Images, gap: i64) -> Layout {
    Layout { is_folded: true, ..square(name, images, (gap, gap)) }
}

const fn oblong(name: &'static str, width: i64) -> Layout {
    Layout { width, ..square(name, Images::None, (0, 0)) }
}

const LAYOUTS: [Layout; 20] = [
    square("C1", Images::None, (0, 0)),
    square("C2_1", Images::HalfTurn, (0, 0)),
    square("C2_2", Images::HalfTurn, (1, 0)),
    square("C2_4", Images::HalfTurn, (1, 1)),
    square("C4_1", Images::QuarterTurns, (0, 0)),
    square("C4_4", Images::QuarterTurns, (1, 1)),
    square("D2_+1", Images::Mirror, (0, 0)),
    square("D2_+2", Images::Mirror, (0, 1)),
    folded("D2_x", Images::None, 0),
    square("D4_+1", Images::Mirrors, (0, 0)),
    square("D4_+2", Images::Mirrors, (1, 0)),
    square("D4_+4", Images::Mirrors, (1, 1)),
    folded("D4_x1", Images::Diagonals, 0),
    folded("D4_x4", Images::Diagonals, 1),
    folded("D8_1", Images::Mirrors, 0),
    folded("D8_4", Images::Mirrors, 1),
    oblong("8x32", 32),
    oblong("4x64", 64),
    oblong("2x128", 128),
    oblong("1x256", 256),
];

impl SoupSymmetry {
    /// Every one, beginning with the default, `C1`.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LAYOUTS.len() as u8).map(Self)
    }

    /// The one with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|symmetry| symmetry.name().eq_ignore_ascii_case(name))
    }

    /// Such as `D4_+2`.
    pub const fn name(self) -> &'static str {
        LAYOUTS[self.0 as usize].name
    }

    /// The live cells, some more than once. The top bit of a byte comes first.
    pub(super) fn lay_out(self, bits: [u8; 32]) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(256);
        let Layout { width, is_folded, images, gaps, .. } = LAYOUTS[usize::from(self.0)];
        let words = bits.as_chunks().0.iter().map(|&word| u64::from_be_bytes(word).reverse_bits());
        for index in set_bits(words) {
            let (x, y) = (index as i64 & (width - 1), index as i64 >> width.ilog2());
            let both = [(x, y), (y, x)];
            for &(a, b) in &both[..1 + usize::from(is_folded)] {
                let (left, up) = (-a - gaps.0, -b - gaps.1);
                let is_kept = !is_folded || x >= y;
                let copies: &[Cell] = match images {
                    Images::None => &[(a, b)],
                    Images::HalfTurn | Images::Diagonals => &[(a, b), (left, up)],
                    Images::QuarterTurns => &[(a, b), (up, a), (left, up), (b, left)],
                    Images::Mirror => &[(a, b), (a, up)],
                    Images::Mirrors => &[(a, b), (a, up), (left, b), (left, up)],
                };
                if is_kept {
                    cells.extend(copies);
                }
                if matches!(images, Images::Diagonals) && x <= y {
                    cells.extend([(a, up), (left, b)]);
                }
            }
        }
        cells
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
