//! One turn's cells, as literals.

use super::budget::Halt;
use super::encoding::Encoding;
use super::formula::{Formula, Literal};
use crate::{Edges, Grid, Rect, TooLarge};

/// A rectangle of cells, and dead ones or its edges around it. As in a [`World`](crate::World), a
/// cell counts as live if it differs from the background.
#[derive(Clone)]
pub(super) struct Frame {
    pub(super) rect: Rect,
    pub(super) edges: Edges,
    pub(super) background: bool,
    /// In reading order.
    pub(super) cells: Vec<Literal>,
}

impl Frame {
    pub(super) fn new(
        rect: Rect,
        edges: Edges,
        background: bool,
        cell: &mut dyn FnMut(i64, i64) -> Literal,
    ) -> Self {
        Self { rect, edges, background, cells: places(rect).map(|(x, y)| cell(x, y)).collect() }
    }

    pub(super) fn get(&self, x: i64, y: i64) -> Literal {
        let (width, height) = (self.rect.width as usize, self.rect.height as usize);
        let place = self.edges.resolve(width, height, x - self.rect.x, y - self.rect.y);
        place.map_or(Literal::FALSE, |(x, y)| self.cells[y * width + x])
    }

    /// Demands that within `rect` this turn become the `next`.
    pub(super) fn lead_to(
        &self,
        next: &Self,
        rect: Rect,
        encoding: &mut Encoding,
        formula: &mut Formula,
    ) -> Result<(), Halt> {
        places(rect).try_for_each(|(x, y)| {
            let line = |y| [x - 1, x, x + 1].map(|x| self.get(x, y) ^ self.background);
            encoding.add([y - 1, y, y + 1].map(line), next.get(x, y) ^ next.background, formula)
        })
    }

    pub(super) fn moved(&self, (dx, dy): (i64, i64)) -> Self {
        Self {
            rect: Rect { x: self.rect.x + dx, y: self.rect.y + dy, ..self.rect },
            ..self.clone()
        }
    }

    /// Demands that some cell be otherwise than in the `other`.
    pub(super) fn differ_from(&self, other: &Self, formula: &mut Formula) -> Result<(), Halt> {
        let beyond = places(other.rect).filter(|&(x, y)| !self.rect.contains(x, y));
        let mut differences = Vec::new();
        for (x, y) in places(self.rect).chain(beyond) {
            let (own, theirs, differs) = (self.get(x, y), other.get(x, y), formula.variable());
            formula.add([!differs, own, theirs])?;
            formula.add([!differs, !own, !theirs])?;
            differences.push(differs);
        }
        formula.add(differences)
    }

    /// The grid in which the cells have these values.
    pub(super) fn grid(&self, values: &[bool]) -> Result<Grid, TooLarge> {
        let width = self.rect.width as usize;
        Grid::from_fn(width, self.rect.height as usize, |x, y| values[y * width + x])
    }

    /// The numbers of the variables, a line for each row.
    pub(super) fn legend(&self) -> String {
        let line = |row: &[Literal]| {
            row.iter().map(Literal::to_string).collect::<Vec<_>>().join(" ") + "\n"
        };
        self.cells.chunks((self.rect.width as usize).max(1)).map(line).collect()
    }
}

/// In reading order.
pub(super) fn places(rect: Rect) -> impl Iterator<Item = (i64, i64)> {
    let rows = rect.y..rect.bottom() as i64;
    rows.flat_map(move |y| (rect.x..rect.right() as i64).map(move |x| (x, y)))
}

/// With so many more cells on every side.
pub(super) fn grown(Rect { x, y, width, height }: Rect, by: u64) -> Rect {
    let [width, height] = [width, height].map(|side| side.saturating_add(2 * by));
    Rect::new(x - by as i64, y - by as i64, width, height)
}

pub(super) fn area(rect: Rect) -> u64 {
    rect.width.saturating_mul(rect.height)
}
