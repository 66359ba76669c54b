//! The name that Catagolue gives an object, whichever way it lies and whatever its phase.

use super::islands::{bounds, square};
use crate::progress::Monitor;
use crate::study::cycle::{Cell, Offset, Orbit, Plane, list};
use crate::{AdvanceError, Neighbourhood, Rect, Rule};

/// A phase has no code if its bounding box, with a margin of one, has more cells than this.
const MAX_AREA: u64 = 40_000;
const MAX_BODY: usize = 1280;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// A linear map of the plane, as the rows of its matrix.
pub(super) type Orientation = [[i64; 2]; 2];

/// The code of a state that comes back after `period`; `ov_…` if it is too large to spell out.
pub(super) fn apgcode(
    state: &Plane,
    (period, displacement): (u64, Offset),
    monitor: &mut Monitor,
) -> Result<String, AdvanceError> {
    let prefix = match (period, displacement) {
        _ if state.pattern().is_empty() => return Ok("xs0_0".to_owned()),
        (1, (0, 0)) => format!("s{}", state.population()),
        (_, (0, 0)) => format!("p{period}"),
        _ => format!("q{period}"),
    };
    let orientations = symmetries(state.rule());
    let mut best: Option<(usize, String)> = None;
    let mut phase = state.clone();
    for _ in 0..period {
        // A code has no turn number, so it must be a phase that can stand at turn 0.
        if phase.background() == state.rule().background(false)
            && is_small(phase.pattern().bounding_rect()?)
        {
            let cells = cells_from_corner(&phase)?;
            let bodies = orientations.iter().filter_map(|&way| body(&cells, way));
            best = bodies.map(|body| (body.len(), body)).chain(best).min();
        }
        phase.advance(1, monitor)?;
    }
    Ok(match best {
        Some((_, body)) => format!("x{prefix}_{body}"),
        None => format!("ov_{prefix}"),
    })
}

fn is_small(rect: Rect) -> bool {
    let sides = [rect.width, rect.height].map(|side| side.saturating_add(2));
    sides[0].saturating_mul(sides[1]) <= MAX_AREA
}

fn cells_from_corner(phase: &Plane) -> Result<Vec<Cell>, AdvanceError> {
    let Rect { x, y, .. } = phase.pattern().bounding_rect()?;
    let cells = list(phase.pattern())?;
    Ok(cells.iter().map(|cell| (cell.0 - x, cell.1 - y)).collect())
}

pub(super) fn turned([[a, b], [c, d]]: Orientation, (x, y): Cell) -> Cell {
    (a * x + b * y, c * x + d * y)
}

/// The rotations and reflections under which the rule is the same.
pub(super) fn symmetries(rule: Rule) -> Vec<Orientation> {
    let (rotation, count) = match rule.neighbourhood() {
        Neighbourhood::Hexagonal => ([[1, -1], [1, 0]], 6),
        _ => ([[0, -1], [1, 0]], 4),
    };
    let rotated = |&[[a, b], [c, d]]: &Orientation| {
        let ((a, c), (b, d)) = (turned(rotation, (a, c)), turned(rotation, (b, d)));
        Some([[a, b], [c, d]])
    };
    let mut all: Vec<_> = [[[1, 0], [0, 1]], [[0, 1], [1, 0]]]
        .into_iter()
        .flat_map(|first| std::iter::successors(Some(first), rotated).take(count))
        .collect();
    if rule.birth_and_survival().is_none() {
        all.retain(|&way| keeps(rule, way));
    }
    all
}

fn keeps(rule: Rule, way: Orientation) -> bool {
    let seen = rule.neighbourhood().mask() | Rule::CENTRE;
    (0..512).all(|window| rule.next(turned_window(way, window & seen)) == rule.next(window))
}

/// The window must have no cell outside the neighbourhood that `way` is a symmetry of.
pub(super) fn turned_window(way: Orientation, window: u16) -> u16 {
    let bit = |(x, y): Cell| 1 << (4 - 3 * y - x);
    let live = square(1).filter(|&cell| window & bit(cell) != 0);
    live.map(|cell| bit(turned(way, cell))).sum()
}

/// The cells in strips of five rows, with a digit for each column.
fn body(cells: &[Cell], way: Orientation) -> Option<String> {
    let cells: Vec<_> = cells.iter().map(|&cell| turned(way, cell)).collect();
    let rect = Some(bounds(&cells)).filter(|&rect| is_small(rect))?;
    let mut strips = vec![vec![0; rect.width as usize]; rect.height.div_ceil(5) as usize];
    for (x, y) in cells {
        let (column, row) = ((x - rect.x) as usize, (y - rect.y) as usize);
        strips[row / 5][column] |= 1 << (row % 5);
    }
    let strips: Vec<_> = strips.iter().map(|columns| strip(columns)).collect();
    Some(strips.join("z")).filter(|body| body.len() <= MAX_BODY)
}

fn strip(columns: &[u8]) -> String {
    let digit = |value: usize| char::from(DIGITS[value]);
    let (mut text, mut blanks) = (String::new(), 0);
    for &column in columns {
        if column == 0 {
            blanks += 1;
            continue;
        }
        while blanks > 0 {
            let run = blanks.min(39);
            match run {
                1 => text.push('0'),
                2 => text.push('w'),
                3 => text.push('x'),
                _ => text.extend(['y', digit(run - 4)]),
            }
            blanks -= run;
        }
        text.push(digit(column.into()));
    }
    text
}
