//! Keeping the preferences and a copy of each tab, and restoring the tabs after a crash or a reload.

use std::path::{Path, PathBuf};

use gridgame_formats::Document;
use web_time::{SystemTime, UNIX_EPOCH};

use super::Session;
use super::sheet::Opened;
use super::tabs::Tab;
use crate::platform::IS_BROWSER;
use crate::prompt::Dialog;
use crate::store::{
    AbandonedAutosave, Autosave, Draft, Header, PreferencesFile, Stage, StoreError,
};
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

    /// Brings the autosaves up to date, for when the program or the page may end without asking.
    /// Returns whether they hold all changes that are not saved.
    pub fn flush_autosaves(&mut self) -> bool {
        let mut holds_all = true;
        self.for_each_autosave(|autosave, tab, stage| {
            let draft = tab.drafter(&stage);
            holds_all &= autosave.flush(stage, draft) || !tab.is_modified();
        });
        holds_all
    }

    pub(super) fn poll_autosaves(&mut self) {
        let (waker, mut failure) = (self.waker.clone(), None);
        self.for_each_autosave(|autosave, tab, stage| {
            let draft = tab.drafter(&stage);
            failure = autosave.keep(&waker, stage, draft).or(failure.take());
        });
        if let Some(error) = failure {
            self.warn(format!("autosave failed: {error}"));
        }
    }

    /// Calls `keep` for each tab that needs an autosave, and clears that of the others.
    fn for_each_autosave(&mut self, mut keep: impl FnMut(&mut Autosave, &Tab, Stage)) {
        let Some(folder) = self.persistence.autosaves.clone() else {
            return;
        };
        // A lone tab needs none while nothing can be lost. A page comes back as it was left.
        let is_opening_screen =
            self.tab.sheet.opened == self.welcome && !self.tab.history.can_undo();
        let is_needed =
            self.tab_count() > 1 || self.is_modified() || IS_BROWSER && !is_opening_screen;
        let front = self.front;
        for (place, tab) in self.tabs_mut().enumerate() {
            let mut autosave = tab.autosave.take().unwrap_or_else(|| Autosave::new(folder.clone()));
            if is_needed {
                keep(&mut autosave, tab, tab.stage(place, place == front));
            } else {
                autosave.clear();
            }
            tab.autosave = Some(autosave);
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
            let read = |path: PathBuf| {
                let draft = Draft::read(&path)?;
                Ok::<_, StoreError>((draft.header.in_front_at, Opened::restored(draft, settings)?))
            };
            Vec::from_iter(abandoned.into_iter().map(|autosave| (read(autosave.path()), autosave)))
        };
        self.dialog = None;
        self.start_job("Restoring", read, |session, restored| {
            let replaced = session.tab.is_replaceable().then_some(session.front);
            let (count, mut failures) = (session.tab_count(), Vec::new());
            let mut last_in_front = None;
            for (opened, autosave) in restored {
                match opened {
                    Ok((in_front_at, Opened { work, sheet, .. })) => {
                        let autosave = Some(autosave.adopt());
                        session.add_tab(Tab { autosave, ..Tab::new(work, sheet) });
                        last_in_front = last_in_front.max(Some((in_front_at, session.front)));
                    }
                    Err(error) => failures.push(format!("{}: {error}", autosave.path().display())),
                }
            }
            if let Some((_, index)) = last_in_front {
                session.show_tab(index);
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
    /// What the autosave should hold.
    fn stage(&self, place: usize, is_in_front: bool) -> Stage {
        let is_at_rest = !self.motion.is_running() && self.work.target.is_none();
        Stage {
            revision: self.work.timeline.revision(),
            is_saved: !self.is_modified(),
            turn: is_at_rest.then(|| self.work.now.turn().clone()),
            k: self.sheet.k.clone(),
            file: self.sheet.file.clone(),
            place,
            is_in_front,
        }
    }

    fn drafter(
        &self,
        &Stage { place, is_in_front, .. }: &Stage,
    ) -> impl FnOnce() -> Draft + use<'_> {
        move || self.draft(place, is_in_front)
    }

    fn draft(&self, place: usize, is_in_front: bool) -> Draft {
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
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let header = Header {
            title: sheet.title.clone(),
            place,
            turn: Some(self.work.target.as_ref().unwrap_or(self.work.now.turn()).clone()),
            is_saved: !self.is_modified(),
            is_preview: self.is_replaceable(),
            in_front_at: is_in_front.then_some(now.as_millis() as u64),
            file: sheet.file.clone().filter(|_| has_plain_name),
            origin: sheet.origin.clone().filter(|_| has_plain_name),
            has_gap: timeline.changes().iter().all(|change| is_later(&change))
                || later.len() + 1 < timeline.changes().len(),
        };
        Draft { header, start: self.document(&timeline.start().snapshot), changes: later }
    }
}
