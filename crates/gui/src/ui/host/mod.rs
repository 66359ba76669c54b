//! The window or the page around the panels: its clipboard, file dialogs, dropped files and title.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod page;

use std::path::PathBuf;

use egui::{Context, Event};
use gridgame_formats::Format;

#[cfg(not(target_family = "wasm"))]
pub(super) use self::desktop::Host;
#[cfg(target_family = "wasm")]
pub(super) use self::page::Host;
use crate::command::{ClipboardUse, Command, Purpose, Source};
use crate::prompt::Dialog;
use crate::reading::is_rule_file;
use crate::session::Session;

const NO_TEXT: &str = "The clipboard holds no text";

fn title(session: &Session) -> String {
    let mark = if session.is_modified() { "*" } else { "" };
    format!("{mark}{} - gridgame", session.title())
}

fn pasted(context: &Context) -> Option<String> {
    context.input(|input| {
        input.events.iter().find_map(|event| match event {
            Event::Paste(text) => Some(text.clone()),
            _ => None,
        })
    })
}

fn use_text(purpose: ClipboardUse, text: String) -> Command {
    match purpose {
        ClipboardUse::Paste => Command::Paste(Source::Text(text)),
        ClipboardUse::PasteInPlace => Command::PasteInPlace(Source::Text(text)),
        ClipboardUse::Open => Command::Open(Source::Text(text)),
    }
}

fn dropped(context: &Context, session: &Session) -> Vec<Command> {
    let takes_files = matches!(session.dialog(), None | Some(Dialog::Path(Purpose::Open)));
    let paths = context.input(|input| {
        Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().to_owned()))
    });
    if takes_files { open_all(paths) } else { Vec::new() }
}

/// A rule file that comes with patterns is theirs, and not for the cells that are open.
fn open_all(mut paths: Vec<PathBuf>) -> Vec<Command> {
    if !paths.iter().all(|path| is_rule_file(path)) {
        paths.retain(|path| !is_rule_file(path));
    }
    paths.into_iter().map(|path| Command::UseFile(Purpose::Open, path)).collect()
}

/// The extensions of the formats that can be saved and opened again.
pub(super) fn saved_extensions() -> Vec<&'static str> {
    let formats = Format::ALL.iter().filter(|format| format.is_readable() && format.is_writable());
    let mut extensions: Vec<_> = formats.map(|format| format.extension()).collect();
    extensions.sort_unstable();
    extensions.dedup();
    extensions
}
