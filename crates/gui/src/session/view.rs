//! Pointing the camera at the world.

use gridgame_core::{Bounds, Rect, World};

use super::Session;
use crate::camera::Camera;
use crate::store::Appearance;

/// The least stretch of the open plane that fitting shows, so that a small pattern has room.
const LEAST_VIEW: u64 = 40;

#[derive(Debug, Default)]
pub(super) struct View {
    camera: Camera,
    /// What was last fitted, unless the user has moved since. It stays fitted when the screen changes.
    fitted: Option<Bounds>,
}

impl View {
    pub(super) fn resize(&mut self, size: [f64; 2], pixels_per_point: f64) {
        self.camera.resize(size, pixels_per_point);
        if let Some(bounds) = &self.fitted {
            self.camera.fit(bounds);
        }
    }

    pub(super) fn fit(&mut self, world: &World) {
        self.camera.fit(self.fitted.insert(extent(world)));
    }
}

fn extent(world: &World) -> Bounds {
    if let Some(grid) = world.grid() {
        return grid.rect().into();
    }
    let mut bounds = world.bounds().unwrap_or_else(|| Rect::default().into());
    for (start, side) in [(&mut bounds.x, &mut bounds.width), (&mut bounds.y, &mut bounds.height)] {
        let margin = side.to_u64().map_or(0, |side| LEAST_VIEW.saturating_sub(side) / 2);
        *start -= margin;
        *side += 2 * margin;
    }
    bounds
}

impl Session {
    /// What is in view.
    pub fn camera(&self) -> &Camera {
        &self.view.camera
    }

    /// The camera, for the user to move. That ends auto-fit, which would only move it back.
    pub(super) fn take_camera(&mut self) -> &mut Camera {
        (self.view.fitted, self.preferences.appearance.auto_fit) = (None, false);
        &mut self.view.camera
    }

    pub(super) fn set_appearance(&mut self, appearance: Appearance) {
        let was = std::mem::replace(&mut self.preferences.appearance, appearance);
        if appearance.auto_fit && !was.auto_fit {
            self.view.fit(&self.work.now.world);
        }
        if appearance.steady != was.steady {
            self.resume();
        }
    }

    /// Keeps the pattern in view, if that is wanted.
    pub(super) fn follow(&mut self) {
        let world = &self.shown().world;
        if self.appearance().auto_fit && !world.edges().is_bounded() {
            let bounds = extent(world);
            self.view.camera.follow(&bounds);
            self.view.fitted = None;
        }
    }

    /// Looks at the whole world anew if its grid is no longer `shape`, and drops a selection that
    /// the grid has lost.
    pub(super) fn frame_world_unless(&mut self, shape: Option<Rect>) {
        if self.shape() != shape {
            self.view.fit(&self.work.now.world);
            self.select(self.work.selection);
        }
        self.follow();
    }
}
