//! The window. Panels read the session and say what the user asked for; none changes it.

mod action;
mod actions;
mod atlas;
mod browser;
mod build;
mod canvas;
mod desktop;
mod dialogs;
mod help;
mod icons;
mod keys;
mod library;
mod menus;
mod rule_field;
mod rules;
mod shape;
mod side;
mod states;
mod status;
mod study;
mod tabs;
mod theme;
mod thumbnails;
mod timeline;
mod toolbar;
mod widgets;

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{CentralPanel, Context, Frame, Margin, Panel, Ui};
use gridgame_core::Settings;

use self::theme::Palette;
use crate::command::Command;
use crate::session::Session;
use crate::task::Waker;

/// How often what is merely waited for is drawn again.
const HEARTBEAT: Duration = Duration::from_millis(100);

/// Below this width the side panel and a study do not fit beside each other.
const ROOMY: f32 = 1000.0;
const SIDE_WIDTH: f32 = 284.0;

/// What a panel has to work with.
struct Scene<'a> {
    session: &'a Session,
    palette: &'static Palette,
    commands: Vec<Command>,
}

impl<'a> Scene<'a> {
    fn new(session: &'a Session, context: &Context) -> Self {
        Self { session, palette: Palette::of(context.theme()), commands: Vec::new() }
    }

    fn send(&mut self, command: Command) {
        self.commands.push(command);
    }
}

/// What the panels remember for themselves, such as half-typed text.
#[derive(Default)]
struct Panels {
    keys: keys::Keyboard,
    side: side::SidePanel,
    tabs: tabs::TabBar,
    states: states::StateBar,
    study: study::StudyPanel,
    dialogs: dialogs::Dialogs,
    canvas: canvas::Canvas,
    desktop: desktop::Desktop,
}

/// The application.
pub struct App {
    session: Session,
    panels: Panels,
}

impl App {
    /// The application on the published example. Settings and autosaves are kept in `folder`.
    pub fn new(context: &Context, settings: Settings, folder: Option<&Path>) -> Self {
        theme::install(context);
        let woken = context.clone();
        let session = Session::new(Waker::new(move || woken.request_repaint()), settings, folder);
        Self { session, panels: Panels::default() }
    }

    /// Asks for files with the system's dialogs, where there are any, and not for a typed path.
    pub fn use_system_file_dialogs(&mut self) {
        self.panels.desktop.has_file_dialogs = true;
    }

    /// Looks for rule files in `folder` too, until the window closes.
    pub fn add_rule_folder(&mut self, folder: PathBuf) {
        self.session.add_rule_folder(folder);
    }

    /// The state.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Carries out a command.
    pub fn apply(&mut self, command: Command) {
        self.session.apply(command);
    }

    /// Does what a window does for one frame, for those who have no window.
    pub fn frame(&mut self, ui: &mut Ui) {
        self.update(ui.ctx());
        self.show(ui);
    }

    /// Does all that has to go on even while the window is hidden.
    fn update(&mut self, context: &Context) {
        self.session.poll();
        let requests = self.session.take_requests();
        self.pass(context, |panels, scene| {
            panels.desktop.serve(context, scene, requests);
        });
    }

    /// Takes the input and draws one frame.
    fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        let was_menu_open = egui::Popup::is_any_open(&context);
        theme::choose(&context, self.session.appearance().theme);
        self.pass(&context, |panels, scene| {
            panels.desktop.receive(&context, scene, panels.keys);
        });
        while let Some(command) = self.panels.keys.next_command(&context, &self.session) {
            if !(matches!(command, Command::Cancel) && self.panels.canvas.cancel_figure()) {
                self.session.apply(command);
            }
            context.request_repaint();
        }
        self.pass(&context, |panels, scene| panels.surround(ui, scene));
        CentralPanel::no_frame().show(ui, |ui| {
            // Between the two, so that a stroke shows in the frame in which it is made.
            self.pass(&context, |panels, scene| {
                panels.canvas.take_input(ui, scene, was_menu_open);
            });
            self.pass(&context, |panels, scene| panels.canvas.paint(ui, scene));
        });
        self.pass(&context, |panels, scene| {
            panels.dialogs.show(&context, scene);
        });
        self.panels.keys.end_frame(&context, self.panels.canvas.is_pointed_at());
        if self.session.is_stoppable_work() {
            context.request_repaint_after(HEARTBEAT);
        }
    }

    fn pass(&mut self, context: &Context, part: impl FnOnce(&mut Panels, &mut Scene)) {
        let mut scene = Scene::new(&self.session, context);
        part(&mut self.panels, &mut scene);
        for command in scene.commands {
            self.session.apply(command);
            context.request_repaint();
        }
    }
}

impl Panels {
    /// Everything around the canvas.
    fn surround(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let (width, session) = (ui.available_width(), scene.session);
        let fill = scene.palette.panel;
        let frame = |x, y| Frame::new().fill(fill).inner_margin(Margin::symmetric(x, y));
        let (slim, bar, column, padded) = (frame(10, 3), frame(10, 6), frame(0, 0), frame(14, 10));

        Panel::top("menus")
            .frame(slim)
            .show_separator_line(false)
            .show(ui, |ui| menus::show(ui, scene));
        Panel::top("toolbar").frame(bar).show(ui, |ui| toolbar::show(ui, scene));
        Panel::bottom("status")
            .frame(slim)
            .show(ui, |ui| status::show(ui, scene, self.canvas.hovered()));
        if session.appearance().side_panel && (session.tab.study.is_none() || width >= ROOMY) {
            let panel = Panel::left("side").frame(column).resizable(false).exact_size(SIDE_WIDTH);
            panel.show(ui, |ui| {
                self.side.show(ui, scene, self.canvas.explained(session));
            });
        }
        if let Some(study) = &session.tab.study {
            let panel = Panel::right("study").frame(padded).resizable(false);
            panel
                .exact_size((width * 0.34).clamp(320.0, 720.0))
                .show(ui, |ui| self.study.show(ui, scene, study));
        }
        Panel::bottom("timeline").frame(bar).show(ui, |ui| timeline::show(ui, scene));
        if session.tab_count() > 1 {
            Panel::top("tabs").frame(frame(6, 2)).show(ui, |ui| self.tabs.show(ui, scene));
        }
        if session.automaton().states() > 2 {
            Panel::top("states").frame(slim).show(ui, |ui| self.states.show(ui, scene));
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.update(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, _: &mut dyn eframe::Storage) {
        self.session.store_preferences();
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.session.flush_autosaves();
        self.session.store_preferences();
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

impl std::fmt::Debug for App {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("App").field("session", &self.session).finish_non_exhaustive()
    }
}
