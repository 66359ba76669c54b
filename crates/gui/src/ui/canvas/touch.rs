//! Fingers on the canvas: one works the tool, and two pan and zoom.
//!
//! The first of two lands a moment before the second. So a finger does nothing until it has moved
//! or is lifted, and a pinch leaves no cell behind.

use egui::{Event, Modifiers, MultiTouchInfo, PointerButton, Pos2};

use super::pointer::pan;
use super::{Canvas, Screen};
use crate::command::Command;
use crate::ui::Scene;

/// The points by which a finger that only taps may slip.
const SLIP: f32 = 8.0;

#[derive(Clone, Copy)]
pub(super) enum Touch {
    /// One finger is down here, and has yet to show what it wants.
    Undecided(Pos2),
    /// It has had company, and does nothing more.
    Pinch,
}

pub(super) fn is_among(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Touch { .. }))
}

impl Canvas {
    pub(super) fn move_finger(&mut self, scene: &mut Scene, screen: &Screen, to: Pos2) {
        if let Some(Touch::Undecided(from)) = self.touch
            && from.distance(to) > SLIP
        {
            self.touch = None;
            // Floating cells follow the finger, and a tap puts them down.
            if scene.session.floating.is_none() {
                self.begin(scene, screen, from, PointerButton::Primary, Modifiers::NONE);
            }
        }
    }

    pub(super) fn lift_finger(&mut self, scene: &mut Scene, screen: &Screen) {
        if let Some(Touch::Undecided(point)) = self.touch.take() {
            self.begin(scene, screen, point, PointerButton::Primary, Modifiers::NONE);
        }
    }

    pub(super) fn pinch(&mut self, scene: &mut Scene, screen: &Screen, fingers: &MultiTouchInfo) {
        self.cancel_figure();
        self.end(scene);
        self.touch = Some(Touch::Pinch);
        scene.send(pan(screen, fingers.translation_delta));
        scene.send(Command::Zoom(
            fingers.zoom_delta.log2().into(),
            screen.pixel(fingers.center_pos),
        ));
    }
}
