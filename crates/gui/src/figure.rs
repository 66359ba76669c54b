//! The cells of strokes, lines, rectangles and ellipses, and of a flood fill.

use std::ops::Range;

use gridgame_core::{Lattice, Rect, TooLarge, Universe};

use crate::camera::Cell;
use crate::lattice::Geometry;

/// No screen shows a longer side, and sums of a few such are safe.
const LONGEST: i64 = 1 << 40;

/// What is drawn between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// A straight line from one to the other.
    Line,
    /// The upright rectangle of which they are opposite corners.
    Rectangle,
    /// The ellipse in that rectangle.
    Ellipse,
}

impl Figure {
    pub(crate) fn cells(
        self,
        [from, to]: [Cell; 2],
        is_filled: bool,
        lattice: Lattice,
    ) -> Box<dyn Iterator<Item = Cell>> {
        if self == Self::Line {
            return Box::new(stroke(vec![from, to], lattice));
        }
        // Hexagons are measured in half cells, as each row lies half a cell left of the last.
        let (parts, lean) = if lattice == Lattice::Hexagonal { (2, 1) } else { (1, 0) };
        let [dx, dy] =
            [0, 1].map(|axis| to[axis].saturating_sub(from[axis]).clamp(-LONGEST, LONGEST));
        let (across, top, height) = (parts * dx - lean * dy, dy.min(0), dy.abs() + 1);
        let row = move |y: i64| {
            let (own, left) =
                (self.row(y - top, across.abs() + parts, height), across.min(0) + lean * y);
            (left + own.start + lean).div_euclid(parts)..(left + own.end).div_euclid(parts)
        };
        Box::new((top..top + height).flat_map(move |y| {
            // A cell is inside if all that touch it belong to the figure too.
            let own = row(y);
            let inside = lattice.sides().iter().fold(own.clone(), |inside, &[dx, dy]| {
                let other = row(y + dy);
                inside.start.max(other.start - dx)..inside.end.min(other.end - dx)
            });
            let gap = if is_filled || inside.is_empty() { own.end..own.end } else { inside };
            let columns = (own.start..gap.start).chain(gap.end..own.end);
            columns.map(move |x| [from[0].saturating_add(x), from[1].saturating_add(y)])
        }))
    }

    fn row(self, y: i64, width: i64, height: i64) -> Range<i64> {
        let from_middle = (2 * y + 1 - height).abs();
        if from_middle >= height {
            return 0..0;
        }
        if self == Self::Rectangle || from_middle <= 1 {
            return 0..width;
        }
        // Slightly smaller than its rectangle, or a small one would fill the corners.
        let [across, down] = [width, height].map(|side| side as f64 - 0.5);
        let chord = across * (1.0 - (from_middle as f64 / down).powi(2)).sqrt();
        let inset = ((((width - 1) as f64 - chord) / 2.0).ceil() as i64).clamp(0, (width - 1) / 2);
        inset..width - inset
    }

    /// The end nearest to `to` that makes a square, a circle, or a line at a multiple of 45°.
    pub(crate) fn regular_end(self, [from, to]: [Cell; 2], lattice: Lattice) -> Cell {
        // Among hexagons, the rows, columns and diagonals of the file are the straight lines.
        let lattice = if self == Self::Line { Lattice::Square } else { lattice };
        let sides = lattice.leaned([0, 1].map(|axis| to[axis].saturating_sub(from[axis]) as f64));
        let longest = sides[0].abs().max(sides[1].abs());
        let is_dropped = |side: f64| self == Self::Line && side.abs() <= longest / 2.0;
        let steps = lattice
            .upright(sides.map(|it| if is_dropped(it) { 0.0 } else { longest.copysign(it) }));
        [0, 1].map(|axis| from[axis].saturating_add(steps[axis].round() as i64))
    }
}

/// The cells along a path, each touching the one before.
pub(crate) fn stroke(path: Vec<Cell>, lattice: Lattice) -> impl Iterator<Item = Cell> {
    let first = path.first().copied();
    let lines = (1..path.len()).flat_map(move |end| line(path[end - 1], path[end], lattice));
    first.into_iter().chain(lines)
}

/// Without its first cell.
fn line(from: Cell, to: Cell, lattice: Lattice) -> impl Iterator<Item = Cell> {
    let [dx, dy] = [0, 1].map(|axis| i128::from(to[axis]) - i128::from(from[axis]));
    // Hexagons do not touch along the rising diagonal.
    let is_stepped = lattice == Lattice::Hexagonal && dx.signum() * dy.signum() < 0;
    let steps = if is_stepped { (dx - dy).abs() } else { dx.abs().max(dy.abs()) };
    (1..=steps).map(move |step| {
        let along = |delta: i128| (2 * delta * step + steps).div_euclid(2 * steps);
        let x = along(dx);
        let y = if is_stepped { dy.signum() * (step - x.abs()) } else { along(dy) };
        [(i128::from(from[0]) + x) as i64, (i128::from(from[1]) + y) as i64]
    })
}

/// The cells of `frame` that can be reached from `start` without leaving its state.
pub(crate) fn flood(
    universe: &Universe,
    frame: Rect,
    start: Cell,
    lattice: Lattice,
) -> Result<impl Iterator<Item = Cell> + use<>, TooLarge> {
    let (states, state) = (universe.read(frame)?.to_bytes(), universe.get(start[0], start[1]));
    let mut is_open = Vec::from_iter(states.into_iter().map(|own| own == state));
    let mut enter = move |[x, y]: Cell| {
        let index = || (y.abs_diff(frame.y) * frame.width + x.abs_diff(frame.x)) as usize;
        frame.contains(x, y) && std::mem::take(&mut is_open[index()])
    };
    let mut reached = std::collections::VecDeque::from_iter(enter(start).then_some(start));
    Ok(std::iter::from_fn(move || {
        let [x, y] = reached.pop_front()?;
        let sides = lattice.sides().iter();
        let beside = sides.filter_map(|&[dx, dy]| Some([x.checked_add(dx)?, y.checked_add(dy)?]));
        reached.extend(beside.filter(|&cell| enter(cell)));
        Some([x, y])
    }))
}
