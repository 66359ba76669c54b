//! Keeping the preferences and a copy of each tab on disk, and restoring the tabs after a crash.

use std::path::{Path, PathBuf};

use gridgame_formats::Document;

use super::Session;
use super::sheet::Opened;
use super::tabs::Tab;
use crate::prompt::Dialog;
use crate::store::{AbandonedAutosave, Autosave, Draft, Header, PreferencesFile, Stage};
use crate::text;
use crate::timeline::Change;

/// An autosave has the start, the last change, and as many before that as these limits allow.
const MOST_KEPT_CHANGES: usize = 256;
const MOST_KEPT_BYTES: u64 = 32 << 20;

#[derive(Debug, Default)]
pub(super) struct Persistence {
    /// Where everything is kept.
    pub(super) folder: Option<PathBuf>,
    preferences: Option<PreferencesFile>,
    /// Where autosaves go, until the session ends.
    autosaves: Option<PathBuf>,
    /// Those of closed tabs, which may still be being removed.
    ended: Vec<Autosave>,
    /// The tabs that were offered for recovery.
    abandoned: Vec<AbandonedAutosave>,
}

impl Session {
    pub(super) fn keep_in(&mut self, folder: &Path) {
        self.persistence.folder = Some(folder.into());
        let path = folder.join("settings.json");
        match PreferencesFile::open(path.clone()) {
            Ok(file) => {
                self.preferences = self.persistence.preferences.insert(file).stored().clone();
            }
            Err(error) => self.warn(format!(
                "settings are not kept, as {} cannot be read: {error}",
                path.display()
            )),
        }
        let (folder, mut found) =
            (self.persistence.autosaves.insert(folder.join("autosave")), vec![]);
        for abandoned in AbandonedAutosave::all_in(folder) {
            match abandoned.header() {
                Ok(header) => found.push((header, abandoned)),
                Err(error) => self.warn(format!(
                    "the work in {} cannot be restored: {error}",
                    abandoned.path().display()
                )),
            }
        }
        found.sort_by_key(|(header, _)| header.place);
        let titles = Vec::from_iter(found.iter().map(|(header, _)| text::excerpt(&header.title)));
        self.dialog = (!titles.is_empty()).then_some(Dialog::Recover(titles));
        self.persistence.abandoned = found.into_iter().map(|(_, abandoned)| abandoned).collect();
    }

    /// Writes the preferences, if they have changed.
    pub fn store_preferences(&mut self) {
        if let Some(file) = &mut self.persistence.preferences
            && let Err(error) = file.store(&self.preferences)
        {
            self.warn(format!("the settings cannot be saved: {error}"));
        }
    }

    /// Brings the autosaves up to date, for when the system ends the program without asking.
    pub fn flush_autosaves(&mut self) {
        let is_alone = self.tab_count() == 1;
        for (place, tab) in self.tabs_mut().enumerate() {
            if let Some((autosave, stage)) = tab.autosave.take().zip(tab.stage(place, is_alone)) {
                autosave.flush(&stage, || tab.draft(place));
            }
        }
    }

    pub(super) fn poll_autosaves(&mut self) {
        let Some(folder) = self.persistence.autosaves.clone() else {
            return;
        };
        let (waker, is_alone, mut failure) = (self.waker.clone(), self.tab_count() == 1, None);
        for (place, tab) in self.tabs_mut().enumerate() {
            let mut autosave = tab.autosave.take().unwrap_or_else(|| Autosave::new(folder.clone()));
            match tab.stage(place, is_alone) {
                Some(stage) => {
                    failure = autosave.keep(&waker, stage, || tab.draft(place)).or(failure);
                }
                None => autosave.clear(),
            }
            tab.autosave = Some(autosave);
        }
        if let Some(error) = failure {
            self.warn(format!("autosave failed: {error}"));
        }
    }

    pub(super) fn end_autosaves(&mut self) {
        self.persistence.autosaves = None;
        let open = Vec::from_iter(self.tabs_mut().filter_map(|tab| tab.autosave.take()));
        self.persistence.ended.drain(..).chain(open).for_each(Autosave::close);
    }

    /// Removes the autosave of a tab that has gone, without waiting for a long write to end.
    pub(super) fn end_autosave(&mut self, autosave: Option<Autosave>) {
        if let Some(mut autosave) = autosave {
            autosave.clear();
            self.persistence.ended.push(autosave);
        }
    }

    /// An autosave that cannot be read stays where it is.
    pub(super) fn restore(&mut self) {
        let (abandoned, settings) =
            (std::mem::take(&mut self.persistence.abandoned), self.settings);
        let read = move || {
            let read = |path: PathBuf| Opened::restored(Draft::read(&path)?, settings);
            Vec::from_iter(abandoned.into_iter().map(|autosave| (read(autosave.path()), autosave)))
        };
        self.dialog = None;
        self.start_job("Restoring", read, |session, restored| {
            let replaced = session.tab.is_replaceable().then_some(session.front);
            let (count, mut failures) = (session.tab_count(), Vec::new());
            for (opened, autosave) in restored {
                match opened {
                    Ok(Opened { work, sheet, .. }) => {
                        let autosave = Some(autosave.adopt());
                        session.add_tab(Tab { autosave, ..Tab::new(work, sheet) });
                    }
                    Err(error) => failures.push(format!("{}: {error}", autosave.path().display())),
                }
            }
            if let Some(index) = replaced.filter(|_| session.tab_count() > count) {
                session.remove_tab(index);
            }
            if !failures.is_empty() {
                session.fail("Cannot restore all of the work".into(), failures.join("\n"));
            }
        });
    }

    pub(super) fn discard_abandoned(&mut self) {
        self.persistence.abandoned.drain(..).for_each(AbandonedAutosave::discard);
    }
}

impl Tab {
    /// What the autosave should hold. A lone tab needs none while nothing can be lost.
    fn stage(&self, place: usize, is_alone: bool) -> Option<Stage> {
        let is_at_rest = !self.motion.is_running() && self.work.target.is_none();
        (self.is_modified() || !is_alone).then(|| Stage {
            revision: self.work.timeline.revision(),
            is_saved: !self.is_modified(),
            turn: is_at_rest.then(|| self.work.now.turn().clone()),
            k: self.sheet.k.clone(),
            file: self.sheet.file.clone(),
            place,
        })
    }

    fn draft(&self, place: usize) -> Draft {
        let (timeline, sheet) = (&self.work.timeline, &self.sheet);
        let is_later = |change: &&Change| change.revision != timeline.start().revision;
        let (mut later, mut bytes) = (Vec::new(), 0);
        for Change { snapshot, .. } in timeline.changes().iter().rev().filter(is_later) {
            let rule_file = snapshot.universe.automaton().rule_file().map_or(0, str::len);
            bytes += snapshot.universe_bytes + rule_file as u64;
            if !later.is_empty() && (bytes > MOST_KEPT_BYTES || later.len() == MOST_KEPT_CHANGES) {
                break;
            }
            later.insert(0, Document::from(snapshot.universe.clone()));
        }
        // JSON cannot hold other names.
        let has_plain_name = sheet.origin.as_ref().is_some_and(|path| path.to_str().is_some());
        let header = Header {
            title: sheet.title.clone(),
            place,
            turn: Some(self.work.target.as_ref().unwrap_or(self.work.now.turn()).clone()),
            is_saved: !self.is_modified(),
            file: sheet.file.clone().filter(|_| has_plain_name),
            origin: sheet.origin.clone().filter(|_| has_plain_name),
            has_gap: timeline.changes().iter().all(|change| is_later(&change))
                || later.len() + 1 < timeline.changes().len(),
        };
        Draft { header, start: self.document(&timeline.start().snapshot), changes: later }
    }
}
