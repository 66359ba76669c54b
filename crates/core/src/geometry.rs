//! Places on the plane. x grows rightwards and y downwards.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::Count;

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl Rect {
    /// The rectangle whose top-left cell is (`x`, `y`).
    pub const fn new(x: i64, y: i64, width: u64, height: u64) -> Self {
        Self { x, y, width, height }
    }

    /// Whether it holds no cell.
    pub const fn is_empty(&self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Whether it holds the cell (`x`, `y`).
    pub fn contains(&self, x: i64, y: i64) -> bool {
        self.intersection(Self::new(x, y, 1, 1)).is_some()
    }

    /// The cells that both hold, if any.
    pub fn intersection(&self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = u64::try_from(self.right().min(other.right()) - i128::from(x)).ok()?;
        let height = u64::try_from(self.bottom().min(other.bottom()) - i128::from(y)).ok()?;
        Some(Self::new(x, y, width, height)).filter(|shared| !shared.is_empty())
    }

    /// The smallest rectangle that holds both. A side of 2^64 or more is cut to `u64::MAX`.
    pub fn union(&self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { *self };
        }
        let side = |start: i64, end: i128| (end - i128::from(start)).try_into().unwrap_or(u64::MAX);
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::new(x, y, side(x, right), side(y, bottom))
    }

    /// Where its cells go in [`Pattern::transformed`](crate::Pattern::transformed), unless that is
    /// beyond 64-bit coordinates.
    pub fn transformed(&self, transform: Transform) -> Option<Self> {
        let Self { x, y, width, height } = *self;
        let mirrored = |end: i128| i64::try_from(-end).ok();
        Some(match transform {
            Transform::Clockwise => Self::new(mirrored(self.bottom())?, x, height, width),
            Transform::Anticlockwise => Self::new(y, mirrored(self.right())?, height, width),
            Transform::FlipX => Self::new(mirrored(self.right())?, y, width, height),
            Transform::FlipY => Self::new(x, mirrored(self.bottom())?, width, height),
        })
    }

    /// The first column past the rectangle.
    pub const fn right(&self) -> i128 {
        self.x as i128 + self.width as i128
    }

    /// The first row past the rectangle.
    pub const fn bottom(&self) -> i128 {
        self.y as i128 + self.height as i128
    }
}

/// A way to turn or mirror cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
    /// Where the cell (`x`, `y`) of a square goes within that square.
    pub(crate) fn within(self, side: usize, x: usize, y: usize) -> (usize, usize) {
        let last = side - 1;
        match self {
            Self::Clockwise => (last - y, x),
            Self::Anticlockwise => (y, last - x),
            Self::FlipX => (last - x, y),
            Self::FlipY => (x, last - y),
        }
    }
}

/// The shape that the cells stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lattice {
    /// Squares.
    #[default]
    Square,
    /// Hexagons. Each row lies half a cell to the left of the one above, so a rectangle leans.
    Hexagonal,
}

/// The smallest rectangle around some live cells, which may lie beyond 64-bit coordinates.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The leftmost column.
    pub x: BigInt,
    /// The top row.
    pub y: BigInt,
    /// The number of columns.
    pub width: Count,
    /// The number of rows.
    pub height: Count,
}

impl Bounds {
    /// The same rectangle, if every cell of it has 64-bit coordinates.
    pub fn to_rect(&self) -> Option<Rect> {
        let (x, y) = (self.x.to_i64()?, self.y.to_i64()?);
        let rect = Rect::new(x, y, self.width.to_u64()?, self.height.to_u64()?);
        (rect.right().max(rect.bottom()) <= 1 << 63).then_some(rect)
    }
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        Self {
            x: rect.x.into(),
            y: rect.y.into(),
            width: rect.width.into(),
            height: rect.height.into(),
        }
    }
}

/// Live cells side by side in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// The leftmost cell's column.
    pub x: i64,
    /// The row.
    pub y: i64,
    /// The number of cells.
    pub length: u64,
}

/// The longest runs in a stream of `(x, y, bits)` words that come in reading order.
pub(crate) fn runs_of_words(
    mut words: impl Iterator<Item = (i64, i64, u64)>,
) -> impl Iterator<Item = Run> {
    let (mut x, mut y, mut bits) = (0, 0, 0u64);
    let mut open: Option<Run> = None;
    std::iter::from_fn(move || {
        loop {
            while bits == 0 {
                let Some(word) = words.next() else {
                    return open.take();
                };
                (x, y, bits) = word;
            }
            let start = bits.trailing_zeros();
            let length = u64::from((bits >> start).trailing_ones());
            // The carry runs through the lowest stretch of ones and clears it.
            bits &= bits.wrapping_add(1 << start);
            let x = x + i64::from(start);
            match &mut open {
                Some(run) if run.y == y && run.x.wrapping_add_unsigned(run.length) == x => {
                    run.length += length;
                }
                _ => {
                    if let Some(finished) = open.replace(Run { x, y, length }) {
                        return Some(finished);
                    }
                }
            }
        }
    })
}

/// The shade of a pixel that covers 2^`scale` cells each way, `live` of them alive.
pub(crate) fn shade(live: u128, scale: u32) -> u8 {
    if live == 0 {
        return 0;
    }
    let density = live as f64 * 0.25f64.powi(scale as i32);
    (density * 255.0).round().max(1.0) as u8
}

/// The greatest common divisor.
pub(crate) const fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple of two positive numbers, which must fit.
pub(crate) const fn lcm(a: u64, b: u64) -> u64 {
    a / gcd(a, b) * b
}

/// A word whose lowest `count` bits are set; all of them from 64 up.
pub(crate) const fn low_bits(count: usize) -> u64 {
    if count >= 64 { !0 } else { (1 << count) - 1 }
}

/// The numbers of the bits that are set in a string of words, from the lowest.
pub(crate) fn set_bits(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(index, mut word)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(64 * index + bit)
        })
    })
}
