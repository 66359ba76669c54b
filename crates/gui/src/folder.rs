//! The patterns in a folder, each with a thumbnail and its comments as soon as it has been read.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridgame_core::Rule;
use gridgame_formats::{AutomatonSpec, Document, Format};

use crate::platform::files;
use crate::reading::{self, RuleLookup};
use crate::task::{Link, Task, Waker};
use crate::text;
use crate::thumbnail::Thumbnail;

/// A larger file is listed, but not read until it is opened. Nor are those after so many.
const LARGEST_PREVIEWED: u64 = 4 << 20;
const MOST_PREVIEWS: usize = 5000;

const MOST_COMMENT_LINES: usize = 12;

#[derive(Debug)]
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    /// Folders first, and then by name.
    pub(crate) entries: Vec<Entry>,
    pub(crate) failure: Option<io::Error>,
    task: Option<Task<Vec<Finding>>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) path: PathBuf,
    pub(crate) is_folder: bool,
    pub(crate) preview: Preview,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Preview {
    pub(crate) thumbnail: Option<Arc<Thumbnail>>,
    /// The rule, or why there is no thumbnail.
    pub(crate) summary: String,
    pub(crate) comments: String,
}

enum Finding {
    Listing(io::Result<Vec<Entry>>),
    Preview(usize, Preview),
}

impl Folder {
    pub(crate) fn read(waker: &Waker, path: PathBuf, lookup: RuleLookup) -> Self {
        let folder = path.clone();
        let task = Task::spawn(waker, move |link| read(&folder, &lookup, link));
        Self { path, entries: Vec::new(), failure: None, task: Some(task) }
    }

    pub(crate) fn is_reading(&self) -> bool {
        self.task.is_some()
    }

    pub(crate) fn poll(&mut self) {
        for finding in Task::poll(&mut self.task).report.into_iter().flatten() {
            match finding {
                Finding::Listing(Ok(entries)) => self.entries = entries,
                Finding::Listing(Err(failure)) => self.failure = Some(failure),
                Finding::Preview(index, preview) => self.entries[index].preview = preview,
            }
        }
    }
}

fn read(folder: &Path, lookup: &RuleLookup, link: &Link<Vec<Finding>>) {
    let post = |finding| {
        link.amend(|unread| unread.into_iter().flatten().chain([finding]).collect());
    };
    let listing = list(folder);
    let entries = listing.as_ref().cloned().unwrap_or_default();
    post(Finding::Listing(listing));
    let listed = entries.iter().enumerate().filter(|(_, entry)| !entry.is_folder);
    for (index, entry) in listed.take(MOST_PREVIEWS).take_while(|_| link.flow().is_continue()) {
        post(Finding::Preview(index, Preview::of_file(&entry.path, lookup)));
    }
}

fn list(folder: &Path) -> io::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for path in files::list(folder)? {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.');
        let is_known = Format::from_path(&path).is_some()
            || reading::is_rule_file(&path)
            || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
        let is_folder = files::is_dir(&path);
        if !is_hidden && (is_folder || is_known && files::length(&path).is_some()) {
            entries.push(Entry { path, is_folder, preview: Preview::default() });
        }
    }
    entries.sort_by_cached_key(|it| (!it.is_folder, it.path.to_string_lossy().to_lowercase()));
    Ok(entries)
}

impl Preview {
    fn of_file(path: &Path, lookup: &RuleLookup) -> Self {
        let bare = |summary: &str| Self { summary: text::excerpt(summary), ..Self::default() };
        if reading::is_rule_file(path) {
            return bare("A rule, for the present cells");
        }
        if files::length(path) > Some(LARGEST_PREVIEWED) {
            return bare("Too large for a preview");
        }
        match lookup.open(path, None) {
            Ok(document) => Self::of(&document),
            Err(error) => bare(&text::capitalised(&error.to_string())),
        }
    }

    pub(crate) fn of(document: &Document) -> Self {
        let (universe, details) = (document.universe_or(Rule::LIFE.into()), &document.details);
        let texts = [&details.name, &details.author, &details.description].into_iter().flatten();
        let lines = texts.flat_map(|text| text.lines()).filter(|line| !line.trim().is_empty());
        let rule = document.automaton().map(|_| AutomatonSpec::of(&universe).to_string());
        Self {
            thumbnail: Some(Arc::new(Thumbnail::of(&universe))),
            summary: text::excerpt(rule.as_deref().unwrap_or("No rule")),
            comments: Vec::from_iter(lines.take(MOST_COMMENT_LINES).map(text::excerpt)).join("\n"),
        }
    }
}
