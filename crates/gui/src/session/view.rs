//! Pointing the camera at the world.

use gridgame_core::{Axis, BigInt, Bounds, Edges, Lattice, Rect, Universe};

use super::Session;
use crate::camera::{Camera, Cell};
use crate::edit;
use crate::store::Appearance;

/// The least stretch of the open plane that fitting shows, so that a small pattern has room. A small
/// screen shows less, to keep a cell at so many points.
const LEAST_VIEW: u64 = 40;
const FAIR_CELL: f64 = 8.0;
const SELECTION_MARGIN: u64 = 4;

#[derive(Debug, Default)]
pub(super) struct View {
    camera: Camera,
    /// What was last fitted, unless the user has moved since. It stays fitted when the screen changes.
    fitted: Option<Bounds>,
}

impl View {
    pub(super) fn resize(&mut self, size: [f64; 2], pixels_per_point: f64) {
        self.camera.resize(size, pixels_per_point);
        self.fit_again();
    }

    fn fit_again(&mut self) {
        if let Some(bounds) = &self.fitted {
            self.camera.fit(bounds);
        }
    }

    pub(super) fn take_screen_of(&mut self, other: &Self) {
        let (size, pixels_per_point) = other.camera.screen();
        self.resize(size, pixels_per_point);
    }

    pub(super) fn fit(&mut self, universe: &Universe) {
        self.fitted = Some(extent(universe, &self.camera));
        self.fit_again();
    }
}

fn extent(universe: &Universe, camera: &Camera) -> Bounds {
    if let Some(grid) = edit::grid(universe) {
        return grid.into();
    }
    let mut bounds = universe.bounds().unwrap_or_else(|| Rect::default().into());
    let ([width, height], pixels_per_point) = camera.screen();
    let least = LEAST_VIEW.min((width.min(height) / pixels_per_point / FAIR_CELL) as u64);
    for (start, side) in [(&mut bounds.x, &mut bounds.width), (&mut bounds.y, &mut bounds.height)] {
        let margin = side.to_u64().map_or(0, |side| least.saturating_sub(side) / 2);
        *start -= margin;
        *side += 2 * margin;
    }
    if let Edges::Strip { along, breadth, .. } = universe.edges() {
        let (start, side) = match along {
            Axis::X => (&mut bounds.y, &mut bounds.height),
            Axis::Y => (&mut bounds.x, &mut bounds.width),
        };
        (*start, *side) = (BigInt::ZERO, u64::from(breadth).into());
    }
    bounds
}

impl Session {
    /// What is in view.
    pub fn camera(&self) -> &Camera {
        &self.tab.view.camera
    }

    pub(super) fn middle_of_view(&self) -> Cell {
        self.camera().viewport().cell_at(self.camera().middle()).unwrap_or_default()
    }

    pub(super) fn fit_selection(&mut self) {
        if let Some(rect) = self.selection() {
            self.take_camera().fit(&edit::grown(rect, SELECTION_MARGIN).into());
        }
    }

    /// Gives the cells the shape that their rule asks for.
    pub(super) fn update_lattice(&mut self) {
        let lattice =
            if self.appearance().hexagons { self.automaton().lattice() } else { Lattice::Square };
        if lattice != self.camera().lattice() {
            self.tab.view.camera.set_lattice(lattice);
            self.tab.view.fit_again();
        }
    }

    /// The camera, for the user to move. That ends auto-fit, which would only move it back.
    pub(super) fn take_camera(&mut self) -> &mut Camera {
        (self.tab.view.fitted, self.preferences.appearance.auto_fit) = (None, false);
        &mut self.tab.view.camera
    }

    pub(super) fn set_appearance(&mut self, appearance: Appearance) {
        let was = std::mem::replace(&mut self.preferences.appearance, appearance);
        if appearance.auto_fit && !was.auto_fit {
            self.tab.view.fit(&self.tab.work.now.universe);
        }
        if appearance.steady != was.steady {
            self.resume();
        }
    }

    /// Keeps the pattern in view, if that is wanted.
    pub(super) fn follow(&mut self) {
        let universe = &self.shown().universe;
        if self.appearance().auto_fit && !universe.edges().is_bounded() {
            let bounds = extent(universe, self.camera());
            self.tab.view.camera.follow(&bounds);
            self.tab.view.fitted = None;
        }
    }

    /// Looks at the whole world anew if its grid is no longer `shape`, and drops a selection that
    /// the grid has lost.
    pub(super) fn frame_world_unless(&mut self, shape: Option<Rect>) {
        if self.shape() != shape {
            self.tab.view.fit(&self.tab.work.now.universe);
            self.select(self.tab.work.selection);
        }
        self.follow();
    }
}
