//! The window. Panels read the session and say what the user asked for; none changes it.

mod action;
mod actions;
mod atlas;
mod browser;
mod build;
mod canvas;
mod dialogs;
mod help;
mod host;
mod icons;
mod keys;
mod layout;
mod library;
mod menus;
mod player;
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

use egui::{CentralPanel, Context, Ui};
use gridgame_core::Settings;

#[cfg(target_family = "wasm")]
pub(crate) use self::keys::is_shortcut;
use self::theme::Palette;
use crate::command::{Command, Source};
use crate::platform::IS_BROWSER;
use crate::session::Session;
use crate::task::Waker;

/// How often what is merely waited for is drawn again.
const HEARTBEAT: Duration = Duration::from_millis(100);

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
    host: host::Host,
    /// Whether the last frame was as narrow as a phone.
    is_narrow: bool,
    /// What stands in for all of the others but the canvas, in a page that embeds it.
    player: Option<player::Player>,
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
        // With no delay at all, the toolkit would draw two frames.
        let waker = Waker::new(move || woken.request_repaint_after(Duration::from_nanos(1)));
        let session = Session::new(waker, settings, folder);
        Self { session, panels: Panels::default() }
    }

    /// The compact player, which has no tools and keeps nothing.
    pub fn player(context: &Context, settings: Settings) -> Self {
        let mut app = Self::new(context, settings, None);
        app.panels.player = Some(player::Player::new(&mut app.session));
        app.panels.canvas = canvas::Canvas::of_player();
        app
    }

    /// Opens a link.
    pub fn open_link(&mut self, link: String) {
        #[cfg(target_family = "wasm")]
        self.panels.host.note_new_link();
        self.panels.player.iter_mut().for_each(|player| player.remember(&link));
        self.apply(Command::Open(Source::Link(link)));
    }

    /// Stores the settings and the autosaves now. Returns whether no change would be lost by an end.
    pub fn flush(&mut self) -> bool {
        self.session.store_preferences();
        self.session.flush_autosaves()
    }

    /// Asks for files with the system's dialogs, where there are any, and not for a typed path.
    #[cfg(not(target_family = "wasm"))]
    pub fn use_system_file_dialogs(&mut self) {
        self.panels.host.has_file_dialogs = true;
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
        if IS_BROWSER {
            self.session.store_preferences();
        }
        let requests = self.session.take_requests();
        self.pass(context, |panels, scene| {
            panels.host.serve(context, scene, requests);
        });
    }

    /// Takes the input and draws one frame.
    fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        let was_menu_open = egui::Popup::is_any_open(&context);
        theme::choose(&context, self.session.appearance().theme);
        if self.panels.player.is_none() {
            self.take_keys_and_files(&context);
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
        #[cfg(target_family = "wasm")]
        self.panels.host.describe(&self.session);
        if self.session.is_stoppable_work() {
            context.request_repaint_after(HEARTBEAT);
        }
    }

    fn take_keys_and_files(&mut self, context: &Context) {
        self.pass(context, |panels, scene| panels.host.receive(context, scene, panels.keys));
        while let Some(command) = self.panels.keys.next_command(context, &self.session) {
            if !(matches!(command, Command::Cancel) && self.panels.canvas.cancel_figure()) {
                self.session.apply(command);
            }
            context.request_repaint();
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
        self.flush();
    }

    #[cfg(target_family = "wasm")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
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
