//! The bar of the compact player, for a frame in another page.

use egui::{Align, Key, Label, Layout, OpenUrl, RichText, Ui};

use super::{Scene, actions, icons, toolbar, widgets};
use crate::command::{Command, Tool};
use crate::session::Session;
use crate::speed::Speed;
use crate::store::Appearance;
use crate::text;

/// What follows a link that asks for the player.
pub(super) const FLAG: &str = "&player";

/// Below this width the way to the editor has a shorter name.
const WIDTH_FOR_WORDS: f32 = 380.0;

/// There is no choice of speed. A grid of up to this many cells plays slowly enough to be checked.
const FOLLOWED_CELLS: usize = 100;

#[derive(Default)]
pub(super) struct Player {
    /// The link that it shows, without the flag.
    link: String,
    /// The size of the picture that the pattern was last fitted to.
    size: [f64; 2],
}

impl Player {
    pub(super) fn new(session: &mut Session) -> Self {
        session.apply(Command::SetTool(Tool::Pan));
        session
            .apply(Command::SetAppearance(Appearance { auto_fit: true, ..session.appearance() }));
        Self::default()
    }

    pub(super) fn remember(&mut self, link: &str) {
        self.link = link.replace(FLAG, "");
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let session = scene.session;
        // A dialog may not fit, and behind it would be the example in place of what was asked for.
        #[cfg(target_family = "wasm")]
        if let Some(crate::Dialog::Error { title, report, .. }) = session.dialog() {
            let cause = text::capitalised(report.lines().next().unwrap_or_default());
            crate::platform::page::fail(title, &cause);
        }
        if !ui.ctx().egui_wants_keyboard_input() && session.dialog().is_none() {
            for (key, action) in [(Key::Enter, actions::RUN), (Key::Space, actions::STEP)] {
                let is_pressed = ui.input(|input| input.key_pressed(key));
                scene.commands.extend(action.command(session).filter(|_| is_pressed));
            }
        }
        let (size, _) = session.camera().screen();
        if std::mem::replace(&mut self.size, size) != size {
            scene.send(Command::Fit);
        }
        let is_small = session
            .shown()
            .universe
            .size()
            .is_some_and(|(x, y)| x.saturating_mul(y) <= FOLLOWED_CELLS);
        let speed = if is_small { Speed::default() } else { Speed::BRISK };
        if session.preferences.speed != speed {
            scene.send(Command::SetSpeed(speed));
        }
        let name = match ui.available_width() < WIDTH_FOR_WORDS {
            true => "Editor",
            false => "Open in the editor",
        };
        toolbar::row(ui, |ui| {
            widgets::icon_actions(ui, scene, &[(actions::RESET, icons::RESET)]);
            toolbar::run_and_step(ui, scene);
            ui.add_space(8.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button(name).clicked() {
                    let address = if self.link.is_empty() { "#" } else { &self.link };
                    ui.ctx().open_url(OpenUrl::new_tab(address));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let k =
                        session.tab.sheet.k.as_ref().map(|k| format!(" of {}", text::number(k)));
                    let turn = text::number(session.shown().turn());
                    ui.add(Label::new(format!("Turn {turn}{}", k.unwrap_or_default())).truncate());
                    ui.add_space(10.0);
                    ui.add(
                        Label::new(RichText::new(text::rule(&session.automaton())).weak())
                            .truncate(),
                    );
                });
            });
        });
    }
}
