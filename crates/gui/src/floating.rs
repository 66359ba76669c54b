//! Cells that hover over the world until they are put down.

use std::sync::Arc;

use gridgame_core::{Automaton, Clip, Lattice, Rect, Transform, Universe, WorldError};

use crate::camera::Cell;
use crate::edit;
use crate::snapshot::Snapshot;
use crate::states::{self, Loss};
use crate::task::Flow;

#[derive(Clone, Debug)]
pub(crate) struct Floating {
    /// The cells before any turn was played.
    first: Clip,
    /// The turns that they have been advanced by.
    pub(crate) phase: u64,
    /// The cells now, as a world of their own under the rule that they came with.
    pub(crate) preview: Arc<Snapshot>,
    /// Where they lie in that world.
    rect: Rect,
    /// The cell that the middle of `first` is on. Turning leaves it put.
    pub(crate) at: Cell,
}

impl Floating {
    pub(crate) fn new(first: Clip, automaton: Automaton, at: Cell) -> Result<Self, WorldError> {
        let preview = Arc::new(Snapshot::estimated(edit::alone(&first, automaton)?, 0));
        Ok(Self { rect: first.rect(), first, phase: 0, preview, at })
    }

    pub(crate) fn automaton(&self) -> Automaton {
        self.preview.universe.automaton()
    }

    pub(crate) fn transformed(
        &self,
        how: Transform,
        lattice: Lattice,
        flow: Flow,
    ) -> Result<Self, WorldError> {
        let first = self.first.transformed(how, lattice)?;
        Self::new(first, self.automaton(), self.at)?.advanced(self.phase, flow)
    }

    /// The same cells, so many turns earlier or else as they were picked up.
    pub(crate) fn rewound(self, turns: u64, flow: Flow) -> Result<Self, WorldError> {
        let (automaton, phase) = (self.automaton(), self.phase.saturating_sub(turns));
        Self::new(self.first, automaton, self.at)?.advanced(phase, flow)
    }

    pub(crate) fn advanced(self, turns: u64, flow: Flow) -> Result<Self, WorldError> {
        if turns == 0 {
            return Ok(self);
        }
        let mut universe = self.preview.universe.clone();
        let reached = universe.advance_inside(self.rect, turns, |_| flow())?;
        // A ship would otherwise drag an ever longer rectangle behind it.
        let live = edit::everything(&universe)?;
        let rect = if reached == self.first.rect() || live.is_empty() { reached } else { live };
        let preview = Arc::new(Snapshot::estimated(universe, 0));
        Ok(Self { phase: self.phase.saturating_add(turns), preview, rect, ..self })
    }

    /// Where the cells would land in `universe`.
    pub(crate) fn place(&self, universe: &Universe) -> Rect {
        let [x, y] = [0, 1].map(|axis| self.at[axis].saturating_add(self.corner()[axis]));
        edit::pushed_inside(universe, Rect { x, y, ..self.rect })
    }

    /// Moves it from where it is seen, which at a border is not where the pointer has it.
    pub(crate) fn nudge(&mut self, universe: &Universe, by: Cell) {
        let (Rect { x, y, .. }, corner) = (self.place(universe), self.corner());
        self.at =
            [0, 1].map(|axis| [x, y][axis].saturating_sub(corner[axis]).saturating_add(by[axis]));
    }

    /// The top-left cell, from `at`.
    fn corner(&self) -> Cell {
        let [x, y] = edit::middle(self.first.rect());
        [self.rect.x.saturating_sub(x), self.rect.y.saturating_sub(y)]
    }

    /// The cell of `universe` on which the preview's origin lies.
    pub(crate) fn origin(&self, universe: &Universe) -> Cell {
        let place = self.place(universe);
        [place.x.saturating_sub(self.rect.x), place.y.saturating_sub(self.rect.y)]
    }

    /// The cells in the states that `automaton` has, and what that costs.
    pub(crate) fn under(&self, automaton: &Automaton) -> Result<(Clip, Option<Loss>), WorldError> {
        let mut universe = self.preview.universe.clone();
        let loss = states::fit_to(&mut universe, automaton)?;
        Ok((universe.copy(self.rect)?, loss))
    }
}
