//! Reading rules and patterns of any family.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridgame_core::{Automaton, Rect};
use gridgame_formats::{AutomatonSpec, Document, Error, Format, ReadOptions, RuleFolders};

use crate::platform::{IS_BROWSER, files};

/// What this window last copied. It is pasted as it was, whatever its text could hold of it.
#[derive(Debug)]
pub(crate) struct Copied {
    pub(crate) text: String,
    pub(crate) document: Document,
    pub(crate) frame: Option<Rect>,
}

/// The places in which a rule's name is looked up.
#[derive(Debug)]
pub(crate) struct RuleLookup {
    pub(crate) folders: RuleFolders,
    /// The file that the work came from.
    pub(crate) beside: Option<PathBuf>,
    /// The world's own rule, whose file may be in a zip, or gone.
    pub(crate) own: Automaton,
    /// It may have the rule of another tab.
    pub(crate) copied: Option<Arc<Copied>>,
}

impl RuleLookup {
    pub(crate) fn parse(&self, text: &str) -> Result<AutomatonSpec, Error> {
        AutomatonSpec::parse(text, &self.with_own(), self.beside.as_deref())
    }

    /// Reads text that has no file of its own, such as the clipboard's.
    pub(crate) fn read(&self, text: &str) -> Result<Document, Error> {
        if let Some(copied) = self.copy_of(text) {
            return Ok(copied.document.clone());
        }
        let mut options = every_state(self.with_own());
        options.path.clone_from(&self.beside);
        Document::parse(text.as_bytes(), &options)
    }

    pub(crate) fn copy_of(&self, text: &str) -> Option<&Copied> {
        self.copied.as_deref().filter(|copied| copied.text == text)
    }

    /// Opens a file, which owes nothing to the work that it replaces.
    pub(crate) fn open(&self, path: &Path, member: Option<String>) -> Result<Document, Error> {
        let mut options = every_state(self.folders.clone());
        options.member = member;
        files::open_document(path, &options)
    }

    /// Whether the rule's name alone would bring it back to a pattern that is saved at `path`.
    pub(crate) fn finds_beside(&self, rule: &Automaton, path: &Path) -> bool {
        // What a page was given is gone when it closes.
        rule.rule_file().is_none()
            || !IS_BROWSER
                && self
                    .folders
                    .find(&rule.to_string(), Some(path))
                    .is_ok_and(|found| found == *rule)
    }

    fn with_own(&self) -> RuleFolders {
        self.folders.clone().with_automaton(self.own.clone())
    }
}

/// Refuses any other text as no link.
pub(crate) fn read_link(text: &str) -> Result<Document, Error> {
    let mut options = every_state(RuleFolders::default());
    options.format = Some(Format::Link);
    Document::parse(text.as_bytes(), &options)
}

pub(crate) fn is_rule_file(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ["rule", "table", "tree"].iter().any(|own| ending.eq_ignore_ascii_case(own))
}

/// Options under which a file of any family opens, with all its marks.
pub(crate) fn every_state(folders: RuleFolders) -> ReadOptions {
    let mut options = ReadOptions::default();
    (options.rules, options.all_states) = (Some(folders), true);
    options
}
