//! Saving, which asks before it replaces a file with less than that held.

use std::path::{Path, PathBuf};

use gridgame_core::Count;
use gridgame_formats::{Document, Error, Format};

use super::Session;
use super::sheet::{absolute, file_name};
use super::tabs::Tab;
use crate::command::Purpose;
use crate::platform::IS_BROWSER;
use crate::platform::files::{self, Output};
use crate::prompt::Dialog;
use crate::saved_file::SavedFile;
use crate::snapshot::Snapshot;
use crate::task::Flow;
use crate::text;
use crate::undo::Work;

/// A grid of up to this many cells is offered to be saved as a puzzle, a larger one as RLE.
const LARGEST_PUZZLE: u64 = 1 << 14;

enum Outcome {
    Saved(SavedFile, Vec<String>),
    /// The file was left alone, as this would be lost.
    Refused(Vec<String>),
}

impl Tab {
    /// The turn at which the puzzle expects a certain grid.
    pub(crate) fn expected_turn(&self) -> Option<Count> {
        let turns = self.sheet.details.turns.as_ref().filter(|_| self.sheet.expected.is_some())?;
        Some(self.work.timeline.start().turn() + turns)
    }

    /// A turn with the details that still hold for it.
    pub(super) fn document(&self, snapshot: &Snapshot) -> Document {
        let mut document = Document::from(snapshot.universe.clone());
        document.details = self.sheet.details.clone();
        document.details.turns = self.sheet.k.as_ref().and_then(|k| k.checked_sub(snapshot.turn()));
        let is_as_opened = self.work.timeline.revision() == self.sheet.opened;
        if !is_as_opened || self.sheet.k != self.expected_turn() || document.details.turns.is_none()
        {
            document.details.set_expected(None);
        }
        document
    }
}

impl Session {
    /// A path to offer in a file dialog. Its folder exists, and a file of that name does not.
    pub fn suggested_path(&self, purpose: &Purpose) -> PathBuf {
        let (sheet, preferences) = (&self.tab.sheet, &self.preferences);
        let chosen = match purpose {
            Purpose::RuleFolder => preferences.rule_folder.as_deref(),
            Purpose::Browse => self.browsed.as_ref().map(|folder| &*folder.path),
            _ => None,
        };
        let last = sheet.origin.as_ref().or(preferences.recent.first());
        let mut folders = chosen.or_else(|| last?.parent()).into_iter().flat_map(Path::ancestors);
        let folder =
            folders.find(|it| files::is_dir(it)).map_or_else(|| absolute(".".into()), Into::into);
        let is_puzzle = self.tab.work.now.universe.world().is_some()
            && self.shape().is_some_and(|grid| grid.width * grid.height <= LARGEST_PUZZLE);
        let extension = match (purpose, sheet.file.as_ref().map(|file| file.format)) {
            (Purpose::Open | Purpose::RuleFolder | Purpose::Browse, _) => return folder.join(""),
            (Purpose::Save, Some(Format::Rle)) => "rle",
            (Purpose::Save, Some(Format::Macrocell)) => "mc",
            (Purpose::Save, _) if is_puzzle => "json",
            (Purpose::Save, _) => "rle",
            (Purpose::Png, _) => "png",
            (Purpose::Gif { .. }, _) => "gif",
        };
        let stem = self.title().split('.').next().unwrap_or_default();
        let stem = stem.replace(|letter: char| !letter.is_alphanumeric(), "-").to_lowercase();
        let numbered = (2..1000).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
        let first = folder.join(format!("{stem}.{extension}"));
        [first.clone()]
            .into_iter()
            .chain(numbered)
            .find(|path| !files::is_taken(path))
            .unwrap_or(first)
    }

    /// Without `is_agreed`, it asks first if anything would be lost.
    pub(super) fn save(&mut self, is_agreed: bool) {
        self.dialog = None;
        match self.tab.sheet.file.clone() {
            Some(file) => self.write(file.path.clone(), file.format, (!is_agreed).then_some(file)),
            None => self.choose(Purpose::Save),
        }
    }

    pub(super) fn save_as(&mut self, path: PathBuf) {
        let format = Format::from_path(&path).filter(|format| format.is_writable());
        // Every reader goes by content, so any name will do for the format that holds most.
        self.write(absolute(path), format.unwrap_or(Format::Rle), None);
    }

    /// A pattern is saved as it stands. A puzzle is a question, so it keeps the grid that the run
    /// began with.
    fn write(&mut self, path: PathBuf, format: Format, guarded: Option<SavedFile>) {
        let Work { timeline, now, .. } = &self.tab.work;
        let change = timeline.change_before(now.turn());
        let snapshot = if is_puzzle(format) { &change.snapshot } else { now };
        let mut document = self.tab.document(snapshot);
        if is_puzzle(format) {
            let played = || now.turn().saturating_sub(snapshot.turn());
            document.details.turns.get_or_insert_with(played);
        } else if self.tab.sheet.details.turns.is_none() {
            // A turn that was only visited is nothing whose loss needs a note.
            document.details.turns = None;
        }
        let (name, revision) = (file_name(&path), change.revision);
        let saved = format!("Saved {name} at turn {}", text::number(snapshot.turn()));
        let lookup = self.rule_lookup();
        let save = move |flow: Flow| {
            document.details.includes_rule |=
                document.automaton().is_some_and(|rule| !lookup.finds_beside(&rule, &path));
            let mut out = Output::create(&path)?;
            let notes = document.write(format, &mut out)?;
            let losses = guarded.map(|file| file.losses(&document, &notes)).unwrap_or_default();
            if !losses.is_empty() || flow().is_break() {
                return Ok(Outcome::Refused(losses));
            }
            out.commit()?;
            Ok::<_, Error>(Outcome::Saved(
                SavedFile::written(path, format, &document, &notes),
                notes,
            ))
        };
        self.start_stoppable_job("Saving", save, move |session, outcome| match outcome {
            Ok(Outcome::Saved(file, notes)) => {
                session.preferences.note_recent(&file.path);
                let others = session.other_tabs.iter_mut().map(|tab| &mut tab.sheet);
                for replaced in others.filter(|sheet| sheet.origin.as_ref() == Some(&file.path)) {
                    replaced.saved = None;
                }
                let sheet = &mut session.tab.sheet;
                (sheet.title, sheet.origin) = (name, Some(file.path.clone()));
                (sheet.file, sheet.saved, sheet.is_preview) = (Some(file), Some(revision), false);
                session.report(Some(saved), &notes);
                match session.pending {
                    Some(_) if session.is_modified() => session.dialog = Some(Dialog::Unsaved),
                    // The user may yet cancel the download, so the tab must not close on it.
                    _ if IS_BROWSER => session.pending = None,
                    _ => session.proceed(),
                }
            }
            Ok(Outcome::Refused(losses)) => session.dialog = Some(Dialog::Replace(losses)),
            Err(error) => session.fail(format!("Cannot save {name}"), error.report()),
        });
    }
}

/// Whether a format holds a grid with its rule and k.
pub(super) fn is_puzzle(format: Format) -> bool {
    matches!(format, Format::Json | Format::Puzzle | Format::Statement | Format::Judge)
}
