//! A window on the desktop.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Context, ViewportCommand};
use web_time::Instant;

use super::{NO_TEXT, dropped, pasted, saved_extensions, title, use_text};
use crate::command::{ClipboardUse, Command, Purpose};
use crate::prompt::{Dialog, Notice, Request};
use crate::task::Task;
use crate::ui::Scene;
use crate::ui::keys::Keyboard;

/// The system's file dialog gives the same answer for "cancelled" and for "there is no dialog".
/// No person cancels sooner than this.
const REFLEX: Duration = Duration::from_millis(400);

/// The frames within which the clipboard answers, if it holds any text.
const CLIPBOARD_FRAMES: u8 = 3;

#[derive(Default)]
pub(in crate::ui) struct Host {
    pub(in crate::ui) has_file_dialogs: bool,
    file_dialog: Option<Task<Command>>,
    /// What the clipboard's text was asked for, and the frames that are left to wait for it.
    awaited: Option<(ClipboardUse, u8)>,
    title: String,
    is_closing: bool,
}

impl Host {
    /// The address that links begin with, where the user has no say in it.
    pub(in crate::ui) fn site() -> Option<String> {
        None
    }

    pub(in crate::ui) fn serve(
        &mut self,
        context: &Context,
        scene: &mut Scene,
        requests: Vec<Request>,
    ) {
        self.file_dialog.take_if(|_| !matches!(scene.session.dialog(), Some(Dialog::Choosing(_))));
        if let Some(command) = Task::poll(&mut self.file_dialog).report {
            self.has_file_dialogs &= !matches!(command, Command::Show(_));
            scene.send(command);
        }
        for request in requests {
            match request {
                Request::WriteClipboard(text) => context.copy_text(text),
                Request::ReadClipboard(purpose) => {
                    self.awaited = Some((purpose, CLIPBOARD_FRAMES));
                    context.send_viewport_cmd(ViewportCommand::RequestPaste);
                }
                Request::ChooseFile(purpose) => self.choose_file(scene, purpose),
                Request::ShowLink(_) => {}
                Request::Close => {
                    self.is_closing = true;
                    context.send_viewport_cmd(ViewportCommand::Close);
                }
            }
        }
        if !self.is_closing && context.input(|input| input.viewport().close_requested()) {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            if scene.session.tab_titles().any(|(_, is_modified)| is_modified) {
                context.send_viewport_cmd(ViewportCommand::Minimized(false));
            }
            scene.send(Command::Quit);
        }
        let title = title(scene.session);
        if title != self.title {
            self.title.clone_from(&title);
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    /// Takes what was pasted or dropped.
    pub(in crate::ui) fn receive(
        &mut self,
        context: &Context,
        scene: &mut Scene,
        keyboard: Keyboard,
    ) {
        let is_free = scene.session.dialog().is_none() && !keyboard.is_taken();
        match (pasted(context), self.awaited.take()) {
            (Some(text), Some((purpose, _))) if purpose != ClipboardUse::Paste => {
                scene.send(use_text(purpose, text));
            }
            (Some(text), _) if is_free => scene.send(use_text(ClipboardUse::Paste, text)),
            (None, Some((_, 0))) => {
                scene.send(Command::Notify(Some(Notice::Warning(NO_TEXT.into()))));
            }
            (None, Some((purpose, frames))) => {
                self.awaited = Some((purpose, frames - 1));
                context.request_repaint();
            }
            _ => {}
        }
        scene.commands.extend(dropped(context, scene.session));
    }

    fn choose_file(&mut self, scene: &mut Scene, purpose: Purpose) {
        if !self.has_file_dialogs {
            return scene.send(Command::Show(Dialog::Path(purpose)));
        }
        let suggested = scene.session.suggested_path(&purpose);
        scene.send(Command::Show(Dialog::Choosing(purpose.clone())));
        self.file_dialog.get_or_insert_with(|| {
            Task::compute(scene.session.waker(), move || {
                let began = Instant::now();
                match ask_system(&purpose, &suggested) {
                    Some(path) => Command::UseFile(purpose, path),
                    None if began.elapsed() < REFLEX => Command::Show(Dialog::Path(purpose)),
                    None => Command::Dismiss,
                }
            })
        });
    }
}

fn ask_system(purpose: &Purpose, suggested: &Path) -> Option<PathBuf> {
    let dialog = rfd::FileDialog::new().set_title(purpose.title());
    let dialog = match purpose {
        Purpose::Open => return dialog.set_directory(suggested).pick_file(),
        Purpose::RuleFolder | Purpose::Browse => {
            return dialog.set_directory(suggested).pick_folder();
        }
        Purpose::Save => dialog.add_filter("Puzzles and patterns", &saved_extensions()),
        Purpose::Png => dialog.add_filter("PNG picture", &["png"]),
        Purpose::Gif { .. } => dialog.add_filter("GIF animation", &["gif"]),
    };
    dialog
        .set_directory(suggested.parent()?)
        .set_file_name(suggested.file_name()?.to_string_lossy())
        .save_file()
}
