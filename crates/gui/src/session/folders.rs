//! The pages of the side panel, and the folders that two of them list.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridgame_formats::{Document, golly_patterns};

use super::Session;
use super::sheet::absolute;
use crate::command::{Page, Purpose};
use crate::folder::Folder;
use crate::platform::files::{self, Output};
use crate::{edit, text};

const LONGEST_STAMP_NAME: usize = 80;

impl Session {
    pub(super) fn show_page(&mut self, page: Page) {
        (self.page, self.preferences.appearance.side_panel) = (page, true);
        match page {
            Page::Build => self.list_stamps(),
            Page::Folder => {
                let last =
                    self.preferences.browsed_folder.clone().filter(|path| files::is_dir(path));
                let path = last.or_else(golly_patterns);
                self.browse(path.unwrap_or_else(|| self.suggested_path(&Purpose::Browse)));
            }
            Page::Examples => self.check_examples(),
            Page::Game | Page::Patterns => {}
        }
    }

    pub(super) fn browse(&mut self, path: PathBuf) {
        let path = absolute(path);
        // JSON cannot hold other names.
        self.preferences.browsed_folder = Some(path.clone()).filter(|path| path.to_str().is_some());
        self.browsed = Some(Folder::read(&self.waker, path, self.rule_lookup()));
        (self.page, self.preferences.appearance.side_panel) = (Page::Folder, true);
    }

    pub(super) fn poll_folders(&mut self) {
        self.browsed.iter_mut().chain(&mut self.stamps).for_each(Folder::poll);
    }

    fn stamp_folder(&self) -> Option<PathBuf> {
        Some(self.persistence.folder.as_ref()?.join("stamps"))
    }

    fn list_stamps(&mut self) {
        let read = |path| Folder::read(&self.waker, path, self.rule_lookup());
        self.stamps = self.stamp_folder().map(read);
    }

    /// The file for the user's stamp of this name, or why there can be none.
    pub(crate) fn stamp_path(&self, name: &str) -> Result<PathBuf, &'static str> {
        let name = name.trim();
        let is_forbidden = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
        if name.is_empty() || name.starts_with('.') || name.len() > LONGEST_STAMP_NAME {
            return Err("a name has 1 to 80 letters, and does not begin with a dot");
        } else if name.contains(is_forbidden) {
            return Err(r#"a file's name cannot have any of / \ : * ? " < > |"#);
        }
        let folder = self.stamp_folder().ok_or("this system has no folder to keep stamps in")?;
        Ok(folder.join(format!("{name}.rle")))
    }

    pub(super) fn delete_stamp(&mut self, path: &Path) {
        match files::remove_file(path) {
            Ok(()) => self.list_stamps(),
            Err(error) => self.warn(format!("the stamp cannot be deleted: {error}")),
        }
    }

    pub(super) fn save_stamp(&mut self, name: &str) {
        let (now, Some(rect)) = (Arc::clone(&self.tab.work.now), self.selection()) else {
            return;
        };
        let path = match self.stamp_path(name) {
            Ok(path) => path,
            Err(cause) => return self.warn(cause),
        };
        let (lookup, name) = (self.rule_lookup(), text::excerpt(name.trim()));
        let save = move || {
            let (clip, rule) = (now.universe.copy(rect)?, now.universe.automaton());
            let mut document = Document::from(edit::alone(&clip, rule.clone())?);
            document.details.includes_rule = !lookup.finds_beside(&rule, &path);
            path.parent().map(files::create_dir_all).transpose()?;
            let mut file = Output::create(&path)?;
            document.write_framed_rle(clip.rect(), &mut file)?;
            file.commit()
        };
        self.start_job("Saving", save, move |session, saved| match saved {
            Ok(()) => {
                session.show_page(Page::Build);
                session.report(Some(format!("Saved the stamp “{name}”")), &[]);
            }
            Err(error) => session.fail(format!("Cannot save the stamp “{name}”"), error.report()),
        });
    }
}
