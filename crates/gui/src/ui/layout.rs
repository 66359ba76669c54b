//! Where the panels go: on a wide screen, on a phone, and in the compact player.

use egui::{Context, Frame, Margin, Panel, Ui};

use super::{Panels, Scene, menus, side, status, timeline, toolbar};
use crate::command::Command;
use crate::platform::IS_BROWSER;
use crate::store::Appearance;

/// Below this width the side panel and a study do not fit beside each other.
const ROOMY: f32 = 1000.0;
const SIDE_WIDTH: f32 = 284.0;

/// Below this width they lie under the cells, one at a time, and take so much of the height.
const NARROW: f32 = 620.0;
const SHEET_SHARE: f32 = 0.5;

/// Below this height a page is on a phone that lies on its side.
const LOW: f32 = 440.0;

pub(super) fn is_narrow(context: &Context) -> bool {
    context.content_rect().width() < NARROW
}

/// Upright or on its side.
pub(super) fn is_phone(context: &Context) -> bool {
    is_narrow(context) || IS_BROWSER && context.content_rect().height() < LOW
}

fn frame(scene: &Scene, x: i8, y: i8) -> Frame {
    Frame::new().fill(scene.palette.panel).inner_margin(Margin::symmetric(x, y))
}

impl Panels {
    /// Everything around the canvas.
    pub(super) fn surround(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let (session, slim, bar) = (scene.session, frame(scene, 10, 3), frame(scene, 10, 6));
        if let Some(player) = &mut self.player {
            Panel::bottom("player").frame(bar).show(ui, |ui| player.show(ui, scene));
            return;
        }
        let is_narrow = is_narrow(ui.ctx());
        if std::mem::replace(&mut self.is_narrow, is_narrow) != is_narrow {
            let appearance = Appearance { side_panel: !is_narrow, ..session.appearance() };
            scene.send(Command::SetAppearance(appearance));
        }

        let menu_bar = Panel::top("menus").frame(slim).show_separator_line(false);
        menu_bar.show(ui, |ui| menus::show(ui, scene));
        Panel::top("toolbar").frame(bar).show(ui, |ui| toolbar::show(ui, scene));
        let is_crowded = is_narrow && self.sheet(ui, scene);
        Panel::bottom("status")
            .frame(slim)
            .show(ui, |ui| status::show(ui, scene, self.canvas.hovered()));
        if !is_narrow {
            self.columns(ui, scene);
        }
        if !is_crowded {
            Panel::bottom("timeline").frame(bar).show(ui, |ui| timeline::show(ui, scene));
        }
        if session.tab_count() > 1 {
            Panel::top("tabs").frame(frame(scene, 6, 2)).show(ui, |ui| self.tabs.show(ui, scene));
        }
        if session.automaton().states() > 2 {
            Panel::top("states").frame(slim).show(ui, |ui| self.states.show(ui, scene));
        }
    }

    fn columns(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let (width, session) = (ui.available_width(), scene.session);
        if session.appearance().side_panel && (session.tab.study.is_none() || width >= ROOMY) {
            let panel = Panel::left("side").frame(frame(scene, 0, 0)).resizable(false);
            panel.exact_size(SIDE_WIDTH).show(ui, |ui| {
                self.side.show(ui, scene, self.canvas.explained(session));
            });
        }
        if let Some(study) = &session.tab.study {
            let panel = Panel::right("study").frame(frame(scene, 14, 10)).resizable(false);
            panel
                .exact_size((width * 0.34).clamp(320.0, 720.0))
                .show(ui, |ui| self.study.show(ui, scene, study));
        }
    }

    /// The study, or the side panel, or only its tabs. Returns whether it is unfolded.
    fn sheet(&mut self, ui: &mut Ui, scene: &mut Scene) -> bool {
        let (session, height) = (scene.session, ui.ctx().content_rect().height() * SHEET_SHARE);
        let panel = |name, frame| Panel::bottom(name).frame(frame).resizable(false);
        if let Some(study) = &session.tab.study {
            let panel = panel("study sheet", frame(scene, 14, 10)).exact_size(height);
            panel.show(ui, |ui| self.study.show(ui, scene, study));
        } else if session.appearance().side_panel {
            let panel = panel("side sheet", frame(scene, 0, 0)).exact_size(height);
            panel.show(ui, |ui| self.side.show(ui, scene, self.canvas.explained(session)));
        } else {
            panel("side tabs", frame(scene, 0, 0)).show(ui, |ui| side::tabs(ui, scene));
            return false;
        }
        true
    }
}
