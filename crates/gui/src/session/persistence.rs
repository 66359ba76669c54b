//! Keeping the preferences and a copy of unsaved work on disk.

use std::path::{Path, PathBuf};

use super::Session;
use crate::command::Dialog;
use crate::store::{Autosave, Draft, Orphan, PreferencesFile};
use crate::timeline::Revision;

#[derive(Debug, Default)]
pub(super) struct Keeping {
    preferences: Option<PreferencesFile>,
    autosave: Option<Autosave>,
    /// The work that was offered for recovery.
    orphan: Option<Orphan>,
}

impl Session {
    pub(super) fn keep_in(&mut self, folder: &Path) {
        let path = folder.join("settings.json");
        match PreferencesFile::open(path.clone()) {
            Ok(file) => self.preferences = self.keeping.preferences.insert(file).stored().clone(),
            Err(error) => self.warn(format!(
                "settings are not kept, as {} cannot be read: {error}",
                path.display()
            )),
        }
        let autosave = self.keeping.autosave.insert(Autosave::new(folder.join("autosave")));
        let Some(orphan) = autosave.orphan() else {
            return;
        };
        match orphan.title() {
            Ok(title) => {
                self.dialog = Some(Dialog::Recover(crate::text::excerpt(&title)));
                self.keeping.orphan = Some(orphan);
            }
            Err(error) => self.warn(format!(
                "the work in {} cannot be restored: {error}",
                orphan.path().display()
            )),
        }
    }

    /// Writes the preferences, if they have changed.
    pub fn store_preferences(&mut self) {
        if let Some(file) = &mut self.keeping.preferences
            && let Err(error) = file.store(&self.preferences)
        {
            self.warn(format!("the settings cannot be saved: {error}"));
        }
    }

    pub(super) fn poll_autosave(&mut self) {
        let Some(mut autosave) = self.keeping.autosave.take() else {
            return;
        };
        let change = self.work.timeline.change_before(self.work.timeline.furthest());
        let draft =
            || Draft { title: self.sheet.title.clone(), document: self.document(&change.snapshot) };
        if !self.is_modified() {
            autosave.clear();
        } else if let Some(error) = autosave.keep(&self.waker, change.revision, draft) {
            self.warn(format!("autosave failed: {error}"));
        }
        self.keeping.autosave = Some(autosave);
    }

    pub(super) fn end_autosave(&mut self) {
        if let Some(autosave) = self.keeping.autosave.take() {
            autosave.close();
        }
    }

    pub(super) fn orphan_path(&self) -> Option<PathBuf> {
        self.keeping.orphan.as_ref().map(Orphan::path)
    }

    pub(super) fn adopt_orphan(&mut self, revision: Revision) {
        if let Some((autosave, orphan)) =
            self.keeping.autosave.as_mut().zip(self.keeping.orphan.take())
        {
            autosave.adopt(orphan, revision);
        }
    }

    pub(super) fn discard_orphan(&mut self) {
        if let Some(orphan) = self.keeping.orphan.take() {
            orphan.discard();
        }
    }
}
