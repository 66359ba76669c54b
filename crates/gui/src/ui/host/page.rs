//! A page in a browser.

use std::path::PathBuf;

use egui::Context;

use super::{NO_TEXT, dropped, open_all, pasted, title, use_text};
use crate::command::{ClipboardUse, Command, Purpose};
use crate::platform::page;
use crate::platform::worker::wait_for;
use crate::prompt::{Dialog, Notice, Request};
use crate::session::Session;
use crate::task::Task;
use crate::timeline::Revision;
use crate::ui::keys::Keyboard;
use crate::ui::{Scene, status};

/// The link in the address bar.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Address {
    /// It may still be being opened.
    #[default]
    New,
    /// It stays for as long as this work is in front, so that it never stands for another.
    Of(Revision),
    Cleared,
}

#[derive(Default)]
pub(in crate::ui) struct Host {
    /// What the browser has been asked, and may be asking the user.
    questions: Vec<Option<Task<Vec<Command>>>>,
    address: Address,
    description: [String; 2],
}

impl Host {
    /// The address that links begin with, where the user has no say in it.
    pub(in crate::ui) fn site() -> Option<String> {
        Some(page::site())
    }

    pub(in crate::ui) fn note_new_link(&mut self) {
        self.address = Address::New;
    }

    pub(in crate::ui) fn serve(&mut self, _: &Context, scene: &mut Scene, requests: Vec<Request>) {
        let answers = self.questions.iter_mut().filter_map(|task| Task::poll(task).report);
        scene.commands.extend(answers.flatten());
        self.questions.retain(Option::is_some);
        for request in requests {
            match request {
                Request::WriteClipboard(text) => self.ask(scene, move || write_clipboard(&text)),
                Request::ReadClipboard(purpose) => self.ask(scene, move || read_clipboard(purpose)),
                Request::ChooseFile(
                    purpose @ (Purpose::Open | Purpose::Browse | Purpose::RuleFolder),
                ) => self.ask(scene, || pick(purpose)),
                Request::ChooseFile(purpose) => scene.send(Command::Show(Dialog::Path(purpose))),
                Request::ShowLink(link) => {
                    page::show_link(&link);
                    self.note_new_link();
                }
                Request::Close => {}
            }
        }
    }

    /// Takes what was pasted or dropped.
    pub(in crate::ui) fn receive(&mut self, context: &Context, scene: &mut Scene, keys: Keyboard) {
        let is_free = scene.session.dialog().is_none() && !keys.is_taken();
        let purpose = match context.input(|input| input.modifiers.shift && input.modifiers.command)
        {
            true => ClipboardUse::PasteInPlace,
            false => ClipboardUse::Paste,
        };
        scene.commands.extend(pasted(context).filter(|_| is_free).map(|it| use_text(purpose, it)));
        scene.commands.extend(dropped(context, scene.session));
    }

    fn ask(&mut self, scene: &Scene, question: impl FnOnce() -> Vec<Command> + Send + 'static) {
        self.questions.push(Some(Task::compute(scene.session.waker(), question)));
    }

    /// Brings the address, the title and the text for screen readers up to date.
    pub(in crate::ui) fn describe(&mut self, session: &Session) {
        let shown = Address::Of(session.tab.work.timeline.revision());
        match self.address {
            Address::New if session.activity().is_none() => self.address = shown,
            Address::Of(_) if self.address != shown => {
                page::show_link("");
                self.address = Address::Cleared;
            }
            _ => {}
        }
        let description = [title(session), status::in_words(session)];
        if description != self.description {
            page::describe(&description[0], &description[1]);
            self.description = description;
        }
    }
}

fn warning(text: &str) -> Command {
    Command::Notify(Some(Notice::Warning(text.into())))
}

fn write_clipboard(text: &str) -> Vec<Command> {
    let refusal = wait_for(&page::write_clipboard(text)).err();
    Vec::from_iter(refusal.map(|_| warning("Nothing was copied: the browser did not allow it")))
}

fn read_clipboard(purpose: ClipboardUse) -> Vec<Command> {
    vec![match wait_for(&page::read_clipboard()).map(|text| text.as_string()) {
        Ok(Some(text)) if !text.is_empty() => use_text(purpose, text),
        Ok(_) => warning(NO_TEXT),
        Err(_) => warning("The browser did not let this page read the clipboard. Press Ctrl+V."),
    }]
}

fn pick(purpose: Purpose) -> Vec<Command> {
    let picked = wait_for(&page::pick(purpose != Purpose::Open)).map(|it| js_sys::Array::from(&it));
    let names = picked.iter().flat_map(|names| names.iter()).filter_map(|name| name.as_string());
    match Vec::from_iter(names.map(PathBuf::from)) {
        paths if paths.is_empty() => vec![Command::Dismiss],
        paths if purpose == Purpose::Open => open_all(paths),
        mut paths => vec![Command::UseFile(purpose, paths.swap_remove(0))],
    }
}
