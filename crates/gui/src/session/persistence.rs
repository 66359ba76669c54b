//! Keeping the preferences and a copy of unsaved work on disk.

use std::path::{Path, PathBuf};

use super::Session;
use crate::command::Dialog;
use crate::store::{AbandonedAutosave, Autosave, Draft, PreferencesFile};
use crate::timeline::Revision;

#[derive(Debug, Default)]
pub(super) struct Persistence {
    preferences: Option<PreferencesFile>,
    autosave: Option<Autosave>,
    /// The work that was offered for recovery.
    abandoned: Option<AbandonedAutosave>,
}

impl Session {
    pub(super) fn keep_in(&mut self, folder: &Path) {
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
        let autosave = self.persistence.autosave.insert(Autosave::new(folder.join("autosave")));
        let Some(abandoned) = autosave.abandoned() else {
            return;
        };
        match abandoned.title() {
            Ok(title) => {
                self.dialog = Some(Dialog::Recover(crate::text::excerpt(&title)));
                self.persistence.abandoned = Some(abandoned);
            }
            Err(error) => self.warn(format!(
                "the work in {} cannot be restored: {error}",
                abandoned.path().display()
            )),
        }
    }

    /// Writes the preferences, if they have changed.
    pub fn store_preferences(&mut self) {
        if let Some(file) = &mut self.persistence.preferences
            && let Err(error) = file.store(&self.preferences)
        {
            self.warn(format!("the settings cannot be saved: {error}"));
        }
    }

    pub(super) fn poll_autosave(&mut self) {
        let Some(mut autosave) = self.persistence.autosave.take() else {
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
        self.persistence.autosave = Some(autosave);
    }

    pub(super) fn end_autosave(&mut self) {
        if let Some(autosave) = self.persistence.autosave.take() {
            autosave.close();
        }
    }

    pub(super) fn abandoned_path(&self) -> Option<PathBuf> {
        self.persistence.abandoned.as_ref().map(AbandonedAutosave::path)
    }

    pub(super) fn adopt_abandoned(&mut self, revision: Revision) {
        if let Some((autosave, abandoned)) =
            self.persistence.autosave.as_mut().zip(self.persistence.abandoned.take())
        {
            autosave.adopt(abandoned, revision);
        }
    }

    pub(super) fn discard_abandoned(&mut self) {
        if let Some(abandoned) = self.persistence.abandoned.take() {
            abandoned.discard();
        }
    }
}
