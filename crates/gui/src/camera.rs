//! Which cells are in view, and where. All lengths are the screen's own pixels.
//!
//! The centre is a fixed-point integer of any size, so the view is as exact at 2^62 as at the
//! origin. Floats only ever hold distances within the screen.

use gridgame_core::{BigInt, Bounds, Lattice, Rect, limits};

use crate::lattice::{Geometry, HEXAGON_ROW};

/// The centre's bits below a whole cell.
const FRACTION: u32 = 20;

/// The largest cell, and the largest that fitting chooses, in points.
const LARGEST_CELL: f64 = 256.0;
const LARGEST_FITTED_CELL: f64 = 112.0;

/// The share of the screen that fitting fills.
const FITTED_SHARE: f64 = 0.94;

/// A place on the screen, from its top-left corner.
pub type Pixel = [f64; 2];

/// A cell's column and row.
pub type Cell = [i64; 2];

/// A view of the plane.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    centre: [BigInt; 2],
    /// The base-2 logarithm of a cell's side. It is rounded down to what can be drawn sharply.
    zoom: f64,
    size: [f64; 2],
    pixels_per_point: f64,
    lattice: Lattice,
}

impl Default for Camera {
    fn default() -> Self {
        let (centre, lattice) = Default::default();
        Self { centre, zoom: 4.0, size: [800.0, 600.0], pixels_per_point: 1.0, lattice }
    }
}

impl Camera {
    /// Tells the camera how large the screen is, and how dense.
    pub fn resize(&mut self, size: [f64; 2], pixels_per_point: f64) {
        (self.size, self.pixels_per_point) = (size.map(|side| side.max(1.0)), pixels_per_point);
    }

    pub(crate) fn screen(&self) -> ([f64; 2], f64) {
        (self.size, self.pixels_per_point)
    }

    /// The shape of the cells.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// Changes the shape of the cells.
    pub fn set_lattice(&mut self, lattice: Lattice) {
        self.lattice = lattice;
    }

    /// The doublings that would make a cell so many pixels wide.
    pub(crate) fn doublings_to(&self, pixels: f64) -> f64 {
        pixels.log2() - self.zoom
    }

    /// The middle of the screen.
    pub fn middle(&self) -> Pixel {
        self.size.map(|side| side / 2.0)
    }

    /// Drags the plane by `offset`.
    pub fn pan(&mut self, offset: [f64; 2]) {
        self.shift(offset.map(|pixels| -pixels));
        self.stay_drawable();
    }

    /// Magnifies by two to the power of `doublings`. What is under `anchor` stays there.
    pub fn zoom(&mut self, doublings: f64, anchor: Pixel) {
        let offset = [0, 1].map(|axis| anchor[axis] - self.middle()[axis]);
        let closest = (LARGEST_CELL * self.pixels_per_point).log2();
        self.shift(offset);
        self.zoom = (self.zoom + doublings).clamp(-f64::from(limits::MAX_LEVEL), closest);
        self.stay_drawable();
        self.pan(offset);
    }

    /// Shows all of `bounds`, as large as is sharp.
    pub fn fit(&mut self, bounds: &Bounds) {
        let (middle, sides) = self.measure(bounds);
        (self.centre, self.zoom) = (middle, (LARGEST_FITTED_CELL * self.pixels_per_point).log2());
        for (side, room) in sides.iter().zip(self.size) {
            let cells = log2(side) - f64::from(FRACTION);
            self.zoom = self.zoom.min((room * FITTED_SHARE).log2() - cells);
        }
        self.stay_drawable();
    }

    /// Fits a pattern that is on the move: it leaves a margin, and holds still while the pattern
    /// stays in view at a fair size.
    pub fn follow(&mut self, bounds: &Bounds) {
        let mut fitted = self.clone();
        fitted.fit(bounds);
        if !self.shows(bounds) || fitted.zoom > self.zoom + 2.0 {
            *self = fitted;
            self.zoom(-0.5, self.middle());
        }
    }

    /// What is to be drawn.
    pub fn viewport(&self) -> Viewport {
        let (scale, block, lattice) = (self.scale(), self.block(), self.lattice);
        // Hexagons lean, and reach into the next row.
        let size = match lattice {
            Lattice::Hexagonal => lattice.upright(self.size).map(|side| side + 2.0 * block),
            _ => self.size,
        };
        let [(x, width, left), (y, height, top)] = [0, 1].map(|axis| {
            let corner = &self.centre[axis] - self.span(size[axis] / 2.0);
            let first = &corner >> (scale + FRACTION);
            let within = (corner - (&first << (scale + FRACTION))) >> scale;
            let hidden = (to_i64(&within) as f64 / f64::from(1 << FRACTION) * block).round();
            let start = (self.size[axis] - size[axis]) / 2.0 - hidden;
            (to_i64(&first), ((size[axis] + hidden) / block).ceil() as u64, start)
        });
        let (blocks, middle) = (Rect::new(x, y, width, height), self.middle());
        Viewport { blocks, scale, block, corner: [left, top], lattice, middle }
    }

    fn shows(&self, bounds: &Bounds) -> bool {
        let (middle, sides) = self.measure(bounds);
        let off_centre = self.leaned([0, 1].map(|axis| &middle[axis] - &self.centre[axis]));
        (0..2).all(|axis| {
            BigInt::from(off_centre[axis].magnitude() * 2u8) + &sides[axis]
                <= self.span(self.size[axis])
        })
    }

    /// The middle of a rectangle, and its width and height on the screen, in the centre's units.
    fn measure(&self, bounds: &Bounds) -> ([BigInt; 2], [BigInt; 2]) {
        let [width, height] = [&bounds.width, &bounds.height]
            .map(|side| BigInt::from(side.as_big().clone()) << FRACTION);
        let middle = [(&bounds.x << FRACTION) + &width / 2, (&bounds.y << FRACTION) + &height / 2];
        let [width, height] = self.leaned([width, -height]);
        (middle, [width, -height])
    }

    fn leaned(&self, [x, y]: [BigInt; 2]) -> [BigInt; 2] {
        match self.lattice {
            Lattice::Hexagonal => [x - &y / 2, y * HEXAGON_ROW / 256],
            _ => [x, y],
        }
    }

    fn scale(&self) -> u32 {
        (-self.zoom - 1e-9).ceil().max(0.0) as u32
    }

    fn block(&self) -> f64 {
        (self.zoom.exp2() + 1e-6).floor().max(1.0)
    }

    /// A length on the screen, in the centre's units.
    fn span(&self, pixels: f64) -> BigInt {
        BigInt::from((pixels / self.block() * f64::from(1 << FRACTION)).round() as i64)
            << self.scale()
    }

    fn shift(&mut self, offset: [f64; 2]) {
        let spans = self.lattice.upright(offset).map(|pixels| self.span(pixels));
        for (centre, span) in self.centre.iter_mut().zip(spans) {
            *centre += span;
        }
    }

    /// Blocks are numbered in 64 bits, so beyond that the view has to back away.
    fn stay_drawable(&mut self) {
        let bits = self.centre.iter().map(BigInt::bits).max().unwrap_or(0);
        if let Some(excess @ 1..) = bits.checked_sub(u64::from(63 + FRACTION)) {
            self.zoom = self.zoom.min(-(excess as f64));
        }
    }
}

fn to_i64(value: &BigInt) -> i64 {
    i64::try_from(value).unwrap_or(if *value < BigInt::ZERO { i64::MIN } else { i64::MAX })
}

fn log2(value: &BigInt) -> f64 {
    let dropped = value.bits().saturating_sub(52);
    (to_i64(&(value >> dropped)) as f64).log2() + dropped as f64
}

/// The screen as rows of equal square blocks, each of 2^`scale` by 2^`scale` cells.
///
/// Hexagons are laid out as upright squares too, and [`on_screen`](Self::on_screen) leans them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The blocks that cover the screen.
    pub blocks: Rect,
    /// Zero when a block is one cell.
    pub scale: u32,
    /// A block's side, which is a whole number of pixels.
    pub block: f64,
    /// Where the first block begins, at or before the screen's corner.
    pub corner: Pixel,
    /// The shape of the cells.
    pub lattice: Lattice,
    /// The place that leaning leaves put.
    middle: Pixel,
}

impl Viewport {
    /// The cell at a place on the screen, if it has 64-bit coordinates.
    pub fn cell_at(&self, pixel: Pixel) -> Option<Cell> {
        let upright = self.about_middle(pixel, Lattice::upright);
        let blocks =
            self.lattice.cell_at([0, 1].map(|at| (upright[at] - self.corner[at]) / self.block));
        let cell = |axis: usize, first: i64| {
            first.checked_add(blocks[axis] as i64)?.checked_mul(2i64.checked_pow(self.scale)?)
        };
        Some([cell(0, self.blocks.x)?, cell(1, self.blocks.y)?])
    }

    /// Where a place among the upright squares is seen.
    pub fn on_screen(&self, pixel: Pixel) -> Pixel {
        self.about_middle(pixel, Lattice::leaned)
    }

    /// Where the middle of a cell is seen.
    pub fn centre_of(&self, [x, y]: Cell) -> Pixel {
        let side = self.block / f64::from(self.scale).exp2();
        let at = |axis: usize, first: i64, cell: i64| {
            let cells = i128::from(cell) - (i128::from(first) << self.scale.min(63));
            self.corner[axis] + (cells as f64 + 0.5) * side
        };
        self.on_screen([at(0, self.blocks.x, x), at(1, self.blocks.y, y)])
    }

    fn about_middle(&self, [x, y]: Pixel, change: fn(Lattice, Pixel) -> Pixel) -> Pixel {
        let [dx, dy] = change(self.lattice, [x - self.middle[0], y - self.middle[1]]);
        [self.middle[0] + dx, self.middle[1] + dy]
    }

    /// The corners of a rectangle of cells among the upright squares.
    pub fn place(&self, cells: Rect) -> [Pixel; 2] {
        self.place_blocks(cells, 0)
    }

    /// The corners of a rectangle of blocks of another scale, as when a picture lags behind.
    pub(crate) fn place_blocks(&self, blocks: Rect, scale: u32) -> [Pixel; 2] {
        let at = |axis: usize, first: i64, block: i128| {
            let cells = (BigInt::from(block) << scale) - (BigInt::from(first) << self.scale);
            let blocks = to_i64(&(cells >> self.scale)) as f64;
            // Far enough to be off any screen, and near enough to be exact as an `f32`.
            (self.corner[axis] + blocks * self.block).clamp(-1e6, 1e6)
        };
        let corner = |x, y| [at(0, self.blocks.x, x), at(1, self.blocks.y, y)];
        [corner(blocks.x.into(), blocks.y.into()), corner(blocks.right(), blocks.bottom())]
    }
}

/// The smallest rectangle that holds both cells.
pub(crate) fn rect_between([x0, y0]: Cell, [x1, y1]: Cell) -> Rect {
    Rect::new(x0, y0, 1, 1).union(Rect::new(x1, y1, 1, 1))
}
