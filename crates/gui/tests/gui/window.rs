//! The real widgets, driven through their accessibility tree. Drawing a character that the fonts
//! lack, or a control without a name, fails a test too.

use std::path::PathBuf;

use egui::{Event, Key, Modifiers, OutputCommand, Pos2, Role, ViewportCommand, ViewportId, vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use gridgame_core::Settings;
use gridgame_gui::{App, Command, Session, Source};

use crate::support::wait;

pub(crate) struct Window {
    pub(crate) harness: Harness<'static, Option<App>>,
    pub(crate) clipboard: String,
}

impl Window {
    pub(crate) fn new() -> Self {
        Self::kept_in(None)
    }

    pub(crate) fn on(text: &str) -> Self {
        let mut window = Self::new();
        window.apply(Command::Open(Source::Text(text.into())));
        window
    }

    pub(crate) fn kept_in(folder: Option<PathBuf>) -> Self {
        let new = move |context: &_| App::new(context, Settings::default(), folder.as_deref());
        Self::showing([1280.0, 800.0], new)
    }

    pub(crate) fn showing(size: [f32; 2], new: impl Fn(&egui::Context) -> App + 'static) -> Self {
        let show = move |ui: &mut egui::Ui, app: &mut Option<App>| {
            app.get_or_insert_with(|| new(ui.ctx())).frame(ui);
        };
        let harness = Harness::builder().with_size(size).build_ui_state(show, None);
        let mut window = Self { harness, clipboard: String::new() };
        window.settle();
        window
    }

    pub(crate) fn session(&self) -> &Session {
        self.harness.state().as_ref().unwrap().session()
    }

    pub(crate) fn apply(&mut self, command: Command) {
        self.harness.state_mut().as_mut().unwrap().apply(command);
        self.settle();
    }

    /// Draws frames until all is done, and plays the part of the clipboard meanwhile.
    pub(crate) fn settle(&mut self) {
        let mut calm_frames = 0;
        wait(|| {
            self.harness.step();
            let output = self.harness.output();
            for command in &output.platform_output.commands {
                if let OutputCommand::CopyText(text) = command {
                    self.clipboard.clone_from(text);
                }
            }
            if output.viewport_output[&ViewportId::ROOT]
                .commands
                .contains(&ViewportCommand::RequestPaste)
            {
                self.harness.event(Event::Paste(self.clipboard.clone()));
            }
            calm_frames = if self.session().is_busy() { 0 } else { calm_frames + 1 };
            calm_frames > 3
        });
    }

    pub(crate) fn node<'a>(&'a self, label: &'a str) -> Node<'a> {
        // A dialog's or a menu's comes last.
        self.harness.get_all_by_label(label).last().unwrap()
    }

    pub(crate) fn says(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub(crate) fn click(&mut self, label: &str) {
        self.node(label).click();
        self.settle();
    }

    pub(crate) fn choose(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.harness.get_all_by_label_contains(item).last().unwrap().click();
        self.settle();
    }

    pub(crate) fn press(&mut self, modifiers: Modifiers, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.harness.input_mut().events.extend([true, false].map(event));
        self.settle();
    }

    pub(crate) fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    pub(crate) fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    pub(crate) fn type_into(&mut self, label: &str, text: &str) {
        self.harness.get_by_role_and_label(Role::TextInput, label).focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.send(Event::Text(text.into()));
    }

    pub(crate) fn middle_of(&self, x: i64, y: i64) -> Pos2 {
        let [across, down] = self.session().camera().viewport().centre_of([x, y]);
        self.node("World").rect().min + vec2(across as f32, down as f32)
    }

    pub(crate) fn drag(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        self.harness.hover_at(to);
        self.harness.drop_at(to);
        self.settle();
    }
}
