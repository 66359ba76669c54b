//! What is known about the work besides its cells, and reading new work from any source.

use std::path::{Path, PathBuf};

use gridgame_core::{Count, Grid, Pattern, Rule, Settings, World};
use gridgame_formats::{Details, Document, Error, Format, ReadOptions};

use crate::command::{Shape, Source};
use crate::library::{EXAMPLES, Entry};
use crate::snapshot::Snapshot;
use crate::store::Draft;
use crate::text;
use crate::timeline::{Change, Revision};

#[derive(Debug)]
pub(crate) struct Sheet {
    pub(crate) title: String,
    /// Its `turns` and `expected` are as they were read.
    pub(crate) details: Details,
    /// The turn that the puzzle asks for.
    pub(crate) k: Option<Count>,
    pub(super) file: Option<(PathBuf, Format)>,
    pub(super) opened: Revision,
    /// The revision that nothing would be lost of.
    pub(super) saved: Option<Revision>,
}

impl Sheet {
    pub(super) fn blank(revision: Revision) -> Self {
        Self {
            title: String::new(),
            details: Details::default(),
            k: None,
            file: None,
            opened: revision,
            saved: Some(revision),
        }
    }
}

/// New work, ready to take the place of the old.
#[derive(Debug)]
pub(super) struct Opened {
    pub(super) start: Change,
    pub(super) sheet: Sheet,
    pub(super) notes: Vec<String>,
}

impl Opened {
    /// A document without a rule gets `rule`.
    pub(super) fn new(document: Document, rule: Rule, settings: Settings) -> Result<Self, Error> {
        let mut world = document.world_or(rule);
        world.set_settings(settings)?;
        let has_rule = document.rule().is_some();
        let Document { details, mut notes, .. } = document;
        if !has_rule {
            notes.push(format!("it names no rule, so {rule} stays"));
        }
        let start = Change::new(Snapshot::new(world));
        let sheet = Sheet {
            title: text::excerpt(details.name.as_deref().unwrap_or("Untitled")),
            k: details.turns.as_ref().map(|turns| start.turn() + turns),
            details,
            ..Sheet::blank(start.revision)
        };
        Ok(Self { start, sheet, notes })
    }

    pub(super) fn read(
        source: Source,
        abandoned: Option<PathBuf>,
        rule: Rule,
        settings: Settings,
    ) -> Result<Self, String> {
        let open = |document: Result<Document, Error>| {
            document
                .and_then(|document| Self::new(document, rule, settings))
                .map_err(|error| error.report())
        };
        let missing = || "there is no such thing".to_owned();
        match source {
            Source::New(shape, rule) => open(empty(shape, rule)),
            Source::Text(text) => open(Document::parse(text.as_bytes(), &ReadOptions::default())),
            Source::Example(index) => open(Ok(EXAMPLES.get(index).ok_or_else(missing)?.clone())),
            Source::Pattern(name) => open(Entry::named(name).ok_or_else(missing)?.document()),
            Source::File(path) => {
                let document = Document::open(&path).map_err(|error| error.report())?;
                let format = Some(document.format).filter(|format| format.is_writable());
                let mut opened = open(Ok(document))?;
                opened.sheet.title = file_name(&path);
                opened.sheet.file = format.map(|format| (absolute(path), format));
                Ok(opened)
            }
            Source::Recovered => {
                let Draft { title, document } = Draft::read(&abandoned.ok_or_else(missing)?)
                    .map_err(|error| error.to_string())?;
                let mut opened = open(Ok(document))?;
                (opened.sheet.title, opened.sheet.saved) = (text::excerpt(&title), None);
                opened.notes.clear();
                Ok(opened)
            }
        }
    }
}

fn empty(Shape { size, edges }: Shape, rule: Rule) -> Result<Document, Error> {
    Ok(Document::new(match size.filter(|_| edges.is_bounded()) {
        Some((width, height)) => World::new(Grid::new(width, height)?, rule, edges)?,
        None => World::open(Pattern::new(), rule),
    }))
}

pub(super) fn file_name(path: &Path) -> String {
    text::excerpt(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

pub(super) fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}
