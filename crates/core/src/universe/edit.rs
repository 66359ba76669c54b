//! Editing a universe's cells. An edit that is refused changes nothing.

use super::{Universe, check_states};
use crate::{Axis, Edges, Rect, StateGrid, StatePattern, TooLarge, World, WorldError};

impl Universe {
    /// Changes a cell's state.
    pub fn set(&mut self, x: i64, y: i64, state: u8) -> Result<(), WorldError> {
        check_states(8, || state, &self.automaton())?;
        self.check_inside(|| Ok(Rect::new(x, y, (state != 0).into(), 1)))?;
        self.edit(|bit, plane| plane.set(x, y, state >> bit & 1 == 1))
    }

    /// Overwrites a rectangle with `cells`, whose top-left cell goes to (`x`, `y`).
    pub fn write(&mut self, x: i64, y: i64, cells: &StateGrid) -> Result<(), WorldError> {
        check_states(cells.planes().len(), || cells.highest_state(), &self.automaton())?;
        if let (Some(world), [cells]) = (self.world_mut(), cells.planes()) {
            return world.write(x, y, cells);
        }
        self.check_inside(|| {
            let live = cells.occupied().bounds().unwrap_or_default();
            Ok(Rect { x: x.saturating_add(live.x), y: y.saturating_add(live.y), ..live })
        })?;
        if self.size().is_none() {
            let pattern = StatePattern::from_grid(cells, x, y)?;
            self.erase(Rect { x, y, ..cells.rect() });
            return self.add(&pattern);
        }
        self.edit(|bit, plane| {
            plane.erase(Rect { x, y, ..cells.rect() });
            cells.planes().get(bit).map_or(Ok(()), |cells| plane.write(x, y, cells))
        })
    }

    /// Takes over every cell that is not in state 0 in `cells`, and leaves the others as they are.
    pub fn add(&mut self, cells: &StatePattern) -> Result<(), WorldError> {
        self.check_fits(cells)?;
        let covered = (!self.higher().is_empty()).then(|| cells.occupied());
        self.edit(|bit, plane| {
            covered.iter().for_each(|covered| plane.remove(covered));
            cells.planes().get(bit).map_or(Ok(()), |cells| plane.add(cells))
        })
    }

    /// Puts every cell in `rect` into state 0.
    pub fn erase(&mut self, rect: Rect) {
        self.planes_mut().for_each(|plane| plane.erase(rect));
    }

    /// Checks that the rule has the states of these cells, and the edges have room for them.
    pub(super) fn check_fits(&self, cells: &StatePattern) -> Result<(), WorldError> {
        check_states(cells.planes().len(), || cells.highest_state(), &self.automaton())?;
        self.check_inside(|| cells.bounding_rect())
    }

    fn edit(
        &mut self,
        mut change: impl FnMut(usize, &mut World) -> Result<(), WorldError>,
    ) -> Result<(), WorldError> {
        self.planes_mut().enumerate().try_for_each(|(bit, plane)| change(bit, plane))
    }

    fn planes_mut(&mut self) -> impl Iterator<Item = &mut World> {
        self.note_edit();
        let higher = self.general.iter_mut().flat_map(|general| &mut general.higher);
        std::iter::once(&mut self.lowest).chain(higher)
    }

    fn check_inside(
        &self,
        live: impl FnOnce() -> Result<Rect, TooLarge>,
    ) -> Result<(), WorldError> {
        if self.size().is_none() {
            return check_strip(self.edges(), live);
        }
        let live = live()?;
        self.lowest.check_inside(|| Some(live).filter(|live| !live.is_empty()))
    }
}

/// Checks that the `live` cells lie within the edges, if those are a strip's.
pub(super) fn check_strip(
    edges: Edges,
    live: impl FnOnce() -> Result<Rect, TooLarge>,
) -> Result<(), WorldError> {
    let Edges::Strip { along, breadth, .. } = edges else {
        return Ok(());
    };
    let live = live()?;
    let (first, end) =
        if along == Axis::X { (live.y, live.bottom()) } else { (live.x, live.right()) };
    if live.is_empty() || first >= 0 && end <= breadth.into() {
        return Ok(());
    }
    let lines = if along == Axis::X { "rows" } else { "columns" };
    Err(WorldError::unsuited(format!("cells would lie outside the strip of {breadth} {lines}")))
}
