//! Building with rectangles of cells. An edit that is refused or stopped changes nothing.

use std::ops::ControlFlow;

use super::Universe;
use crate::{
    Clip, Count, Lattice, PasteMode, Progress, Rect, StatePattern, TooLarge, Transform, WorldError,
};

impl Universe {
    /// The cells in `rect`, to be [pasted](Self::paste) here or into another universe.
    pub fn copy(&self, rect: Rect) -> Result<Clip, TooLarge> {
        Clip::new(&self.cropped(rect)?, rect)
    }

    /// Combines a clip with the cells under it. Its top-left cell goes to (`x`, `y`).
    ///
    /// ```
    /// use gridgame_core::{Edges, Lattice, PasteMode, Rect, StateGrid, Transform, Universe};
    ///
    /// let glider = StateGrid::from_bytes(3, 3, &[0, 1, 0, 0, 0, 1, 1, 1, 1])?;
    /// let mut universe = Universe::new(glider, "life".parse()?, Edges::Open)?;
    /// let clip = universe.copy(Rect::new(0, 0, 3, 3))?;
    /// universe.paste(&clip.transformed(Transform::FlipX, Lattice::Square)?, 20, 0, PasteMode::Or)?;
    ///
    /// assert_eq!(universe.population(), 10);
    /// assert_eq!((universe.get(2, 1), universe.get(20, 1)), (1, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn paste(
        &mut self,
        clip: &Clip,
        x: i64,
        y: i64,
        mode: PasteMode,
    ) -> Result<(), WorldError> {
        let (pasted, rect) = (clip.cells().translated(x, y)?, Rect { x, y, ..clip.rect() });
        let combined = match mode {
            PasteMode::Or => return self.add(&pasted),
            PasteMode::Copy => pasted,
            PasteMode::And => self.cropped(rect)?.shared_with(&pasted),
            PasteMode::Xor => {
                let mut cells = self.cropped(rect)?;
                let shared = cells.shared_with(&pasted);
                cells.add(&pasted);
                cells.remove(&shared.occupied());
                cells
            }
        };
        self.replace(rect, &combined)
    }

    /// Turns or mirrors the cells of `rect` about its middle, and returns where they now lie. Those
    /// that land outside `rect` are [added](Self::add). A whole round of turns brings them back.
    /// See [`Clip::transformed`].
    pub fn transform(
        &mut self,
        rect: Rect,
        transform: Transform,
        lattice: Lattice,
    ) -> Result<Rect, WorldError> {
        let turned = self.copy(rect)?.transformed(transform, lattice)?;
        let start = |start: i64, was: u64, is: u64| {
            let [was, is] = [was, is].map(|side| i128::from(side.saturating_sub(1) / 2));
            i64::try_from(i128::from(start) + was - is).map_err(|_| TooLarge::Coordinates)
        };
        let Rect { width, height, .. } = turned.rect();
        let (x, y) = (start(rect.x, rect.width, width)?, start(rect.y, rect.height, height)?);
        self.replace(rect, &turned.cells().translated(x, y)?)?;
        Ok(Rect::new(x, y, width, height))
    }

    /// Plays the cells of `rect` as if they were alone, while the others and the turn stay.
    ///
    /// Cells that leave `rect` are [added](Self::add), and the rectangle that is returned holds them
    /// too. Under B0 on a grid they are dropped, as empty space would fill all of it. On the open
    /// plane, a rule that [strobes](crate::Rule::strobes) needs an even number of turns.
    /// `observer` is as for [`advance_with`](Self::advance_with).
    pub fn advance_inside(
        &mut self,
        rect: Rect,
        turns: impl Into<Count>,
        observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Rect, WorldError> {
        let mut alone = self.clone();
        alone.crop(rect)?;
        let mut cells = alone.cells_after(turns.into(), observer)?;
        if self.edges().is_bounded() && self.automaton().has_b0() {
            cells = cells.cropped(rect);
        }
        let grown = rect.union(cells.bounding_rect()?);
        self.replace(rect, &cells).map(|()| grown)
    }

    /// Plays the cells outside `rect` as if it were empty, while it and the turn stay as they are.
    /// Cells that enter it are dropped. The rest is as for [`advance_inside`](Self::advance_inside).
    pub fn advance_outside(
        &mut self,
        rect: Rect,
        turns: impl Into<Count>,
        observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<(), WorldError> {
        let mut others = self.clone();
        others.erase(rect);
        let mut cells = others.cells_after(turns.into(), observer)?;
        cells.erase(rect);
        self.check_fits(&cells)?;
        self.crop(rect)?;
        self.add(&cells)
    }

    /// Puts every cell outside `rect` into state 0.
    pub fn crop(&mut self, rect: Rect) -> Result<(), WorldError> {
        let kept = self.cropped(rect)?;
        if let Some((width, height)) = self.size() {
            return self.replace(Rect::new(0, 0, width as u64, height as u64), &kept);
        }
        // A pattern may reach further than any rectangle, so it is replaced and not erased.
        let mut cropped = Self::open(kept, self.automaton(), self.edges())?;
        cropped.set_settings(self.settings())?;
        cropped.set_turn(self.turn());
        *self = cropped;
        Ok(())
    }

    /// The cells in `rect`, where they are.
    fn cropped(&self, rect: Rect) -> Result<StatePattern, TooLarge> {
        let Some((width, height)) = self.size() else {
            return Ok(self.to_pattern()?.cropped(rect));
        };
        let grid = Rect::new(0, 0, width as u64, height as u64);
        let rect = rect.intersection(grid).unwrap_or_default();
        StatePattern::from_grid(&self.read(rect)?, rect.x, rect.y)
    }

    /// Erases `rect`, and adds `cells`.
    fn replace(&mut self, rect: Rect, cells: &StatePattern) -> Result<(), WorldError> {
        self.check_fits(cells)?;
        self.erase(rect);
        self.add(cells)
    }

    fn cells_after(
        mut self,
        turns: Count,
        observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<StatePattern, WorldError> {
        let strobes = self.automaton().rule().is_some_and(|rule| rule.strobes());
        if strobes && turns.is_odd() && !self.edges().is_bounded() {
            return Err(WorldError::unsuited(
                "under this rule empty space is alive on every other turn, so a part of the plane \
                 can only be advanced by an even number of turns",
            ));
        }
        self.advance_with(turns, observer)?;
        Ok(self.to_pattern()?)
    }
}
