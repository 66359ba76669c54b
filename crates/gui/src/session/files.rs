//! Opening, quitting, and what waits for the answer to a dialog.

use std::path::PathBuf;

use gridgame_formats::picture::Animation;
use gridgame_formats::{Error, Remedy};

use super::Session;
use super::sheet::{self, OpenError, Opened, file_name};
use crate::command::{Command, Purpose, Source};
use crate::platform::files;
use crate::prompt::{Dialog, Notice, Request};
use crate::{library, reading, text};

/// What waits for the answer of a dialog.
#[derive(Debug)]
pub(super) enum Pending {
    /// So many tabs have been saved or given up.
    Quit(usize),
    CloseTab,
    /// It failed for want of a rule file, and is tried again with another rule folder.
    Retry(Box<Command>),
}

impl Session {
    /// The name of the work.
    pub fn title(&self) -> &str {
        &self.tab.sheet.title
    }

    /// Whether there are changes that closing the tab would lose.
    pub fn is_modified(&self) -> bool {
        self.tab.is_modified()
    }

    /// Whether the grid is the expected one, if it is at the turn for that.
    pub fn matches_expected(&self) -> Option<bool> {
        let (shown, expected) = (self.shown(), self.tab.sheet.expected.as_ref()?);
        let is_due = self.tab.expected_turn()? == *shown.turn();
        is_due.then(|| library::shows(&shown.universe, expected))
    }

    pub(super) fn open(&mut self, source: Source) {
        if let Some(path) = source.path().filter(|path| reading::is_rule_file(path)) {
            return self.open_rule_file(path.into());
        }
        let title = match (source.path(), &source) {
            (Some(path), _) => format!("Cannot open {}", file_name(path)),
            (_, Source::Text(_)) => "Cannot open the clipboard".into(),
            (_, Source::Link(_)) => "Cannot open this link".into(),
            _ => "Cannot make this world".into(),
        };
        let (lookup, settings, again) = (self.rule_lookup(), self.settings, source.clone());
        let read = move || {
            let document = sheet::read(&source, &lookup)?;
            Ok(Opened::from_source(&source, document, &lookup.own, settings)?)
        };
        self.start_job("Opening", read, |session, opened| match opened {
            Ok(opened) => session.show_opened(opened),
            Err(error) => session.fail_to_open(title, error, again, Command::Open),
        });
    }

    /// Quits, once each tab from this one on is saved or given up.
    pub(super) fn quit(&mut self, first: usize) {
        let unsaved = self.tabs().skip(first).position(|tab| tab.is_modified());
        if let Some(index) = unsaved.map(|index| first + index) {
            return self.ask_about(index, Pending::Quit(index + 1));
        }
        self.stop();
        self.end_autosaves();
        self.requests.push(Request::Close);
    }

    pub(super) fn discard(&mut self) {
        match self.dialog.take() {
            Some(Dialog::Recover(_)) => self.discard_abandoned(),
            _ => self.proceed(),
        }
    }

    pub(super) fn proceed(&mut self) {
        match self.pending.take() {
            Some(Pending::Quit(done)) => self.quit(done),
            Some(Pending::CloseTab) => self.remove_tab(self.front),
            Some(Pending::Retry(command)) => self.apply(*command),
            None => {}
        }
    }

    pub(super) fn choose(&mut self, purpose: Purpose) {
        self.dialog = None;
        self.requests.push(Request::ChooseFile(purpose));
    }

    pub(super) fn use_file(&mut self, purpose: Purpose, path: PathBuf) {
        self.dialog = None;
        match purpose {
            Purpose::Open | Purpose::Browse if files::is_dir(&path) => self.browse(path),
            Purpose::Open | Purpose::Browse => self.open(Source::File(path)),
            Purpose::Save => self.save_as(path),
            Purpose::RuleFolder => self.set_rule_folder(path),
            Purpose::Png => self.export(path, None),
            Purpose::Gif { turns, frames_per_second } => {
                let mut animation = Animation::new(turns);
                animation.frames_per_second = frames_per_second;
                self.export(path, Some(animation));
            }
        }
    }

    pub(super) fn fail(&mut self, title: String, report: String) {
        (self.dialog, self.pending) =
            (Some(Dialog::Error { title, report, lacks_rule: false }), None);
    }

    pub(super) fn fail_to_open(
        &mut self,
        title: String,
        error: OpenError,
        source: Source,
        again: impl FnOnce(Source) -> Command,
    ) {
        match (error, source.path()) {
            (OpenError::Format(error), Some(zip))
                if error.remedy() == Some(Remedy::ChooseMember) =>
            {
                self.dialog = Some(Dialog::Members(zip.into(), error.members().to_vec()));
            }
            (OpenError::Format(error), _) => self.fail_to_read(title, &error, again(source)),
            (error, _) => self.fail(title, error.to_string()),
        }
    }

    /// Where a rule's file was not found, the dialog offers another folder and then `again`.
    pub(super) fn fail_to_read(&mut self, title: String, error: &Error, again: Command) {
        let lacks_rule = error.remedy() == Some(Remedy::GiveRuleFolder);
        self.dialog = Some(Dialog::Error { title, report: error.report(), lacks_rule });
        self.pending = lacks_rule.then(|| Pending::Retry(again.into()));
    }

    /// Tells what was done, and what a reader or writer had to say about it.
    pub(super) fn report(&mut self, done: Option<String>, notes: &[String]) {
        let notes = notes.iter().map(|note| text::capitalised(note));
        self.notice = match notes.len() {
            0 => done.map(Notice::Info),
            _ => {
                Some(Notice::Warning(done.into_iter().chain(notes).collect::<Vec<_>>().join("\n")))
            }
        };
    }
}
