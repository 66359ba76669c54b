//! The clipboard, file dialogs, dropped files and the window's frame.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Context, Event, ViewportCommand};
use gridgame_formats::Format;

use super::Scene;
use super::keys::Keyboard;
use crate::command::{ClipboardUse, Command, Purpose, Source};
use crate::prompt::{Dialog, Notice, Request};
use crate::task::Task;

/// The system's file dialog gives the same answer for "cancelled" and for "there is no dialog".
/// No person cancels sooner than this.
const REFLEX: Duration = Duration::from_millis(400);

/// The frames within which the clipboard answers, if it holds any text.
const CLIPBOARD_FRAMES: u8 = 3;

#[derive(Default)]
pub(super) struct Desktop {
    pub(super) has_file_dialogs: bool,
    file_dialog: Option<Task<Command>>,
    /// What the clipboard's text was asked for, and the frames that are left to wait for it.
    awaited: Option<(ClipboardUse, u8)>,
    title: String,
    is_closing: bool,
}

impl Desktop {
    pub(super) fn serve(&mut self, context: &Context, scene: &mut Scene, requests: Vec<Request>) {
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
        let mark = if scene.session.is_modified() { "*" } else { "" };
        let title = format!("{mark}{} - gridgame", scene.session.title());
        if title != self.title {
            self.title.clone_from(&title);
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    /// Takes what was pasted or dropped.
    pub(super) fn receive(&mut self, context: &Context, scene: &mut Scene, keyboard: Keyboard) {
        let (pasted, dropped) = context.input(|input| {
            let pasted = input.events.iter().find_map(|event| match event {
                Event::Paste(text) => Some(text.clone()),
                _ => None,
            });
            (
                pasted,
                Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().to_owned())),
            )
        });
        let is_free = scene.session.dialog().is_none();
        match (pasted, self.awaited.take()) {
            (Some(text), Some((ClipboardUse::Open, _))) => {
                scene.send(Command::Open(Source::Text(text)));
            }
            (Some(text), Some((ClipboardUse::PasteInPlace, _))) => {
                scene.send(Command::PasteInPlace(Source::Text(text)));
            }
            (Some(text), _) if is_free && !keyboard.is_taken() => {
                scene.send(Command::Paste(Source::Text(text)));
            }
            (None, Some((_, 0))) => scene
                .send(Command::Notify(Some(Notice::Warning("The clipboard holds no text".into())))),
            (None, Some((purpose, frames))) => {
                self.awaited = Some((purpose, frames - 1));
                context.request_repaint();
            }
            _ => {}
        }
        let takes_file = matches!(scene.session.dialog(), None | Some(Dialog::Path(Purpose::Open)));
        let dropped = dropped.into_iter().filter(|_| takes_file);
        scene.commands.extend(dropped.map(|path| Command::UseFile(Purpose::Open, path)));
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

/// The extensions of the formats that can be saved and opened again.
pub(super) fn saved_extensions() -> Vec<&'static str> {
    let formats = Format::ALL.iter().filter(|format| format.is_readable() && format.is_writable());
    let mut extensions: Vec<_> = formats.map(|format| format.extension()).collect();
    extensions.sort_unstable();
    extensions.dedup();
    extensions
}
