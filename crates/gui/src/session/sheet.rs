//! What is known about the work besides its cells, and reading new work from any source.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridgame_core::{
    Automaton, Count, Edges, Rule, Settings, StateGrid, StatePattern, Universe, World,
};
use gridgame_formats::{Details, Document, Error};

use crate::command::{Shape, Source};
use crate::library::{EXAMPLES, Entry};
use crate::reading::{self, RuleLookup};
use crate::saved_file::SavedFile;
use crate::snapshot::Snapshot;
use crate::store::{Draft, Header, StoreError};
use crate::timeline::{Change, Revision, Timeline};
use crate::undo::Work;
use crate::{edit, text};

pub(super) const UNTITLED: &str = "Untitled";

#[derive(Debug)]
pub(crate) struct Sheet {
    pub(crate) title: String,
    /// Its `turns` and `expected` are as they were read.
    pub(crate) details: Details,
    /// The answer among the details, whatever its states.
    pub(super) expected: Option<StateGrid>,
    /// The turn that the puzzle asks for.
    pub(crate) k: Option<Count>,
    /// Where Save writes.
    pub(super) file: Option<SavedFile>,
    /// The file that was last opened or saved, even one that cannot be written.
    pub(crate) origin: Option<PathBuf>,
    /// No two sheets have the same.
    pub(crate) opened: Revision,
    /// The revision that nothing would be lost of.
    pub(super) saved: Option<Revision>,
    /// Whether it is empty or came from a list or a link, and has never been edited.
    pub(super) is_preview: bool,
}

impl Sheet {
    /// The title tells the patterns of a zip apart.
    pub(super) fn is_same_file(&self, other: &Self) -> bool {
        self.origin.is_some() && (&self.origin, &self.title) == (&other.origin, &other.title)
    }
}

/// New work, ready for a tab.
#[derive(Debug)]
pub(super) struct Opened {
    pub(super) work: Work,
    pub(super) sheet: Sheet,
    pub(super) notes: Vec<String>,
}

impl Opened {
    /// A document without a rule gets `rule`.
    pub(super) fn new(
        document: Document,
        rule: &Automaton,
        settings: Settings,
    ) -> Result<Self, Error> {
        let mut universe = document.universe_or(rule.clone());
        universe.set_settings(settings)?;
        let has_rule = document.automaton().is_some();
        let Document { details, mut notes, .. } = document;
        if !has_rule {
            notes.push(format!("it names no rule, so {} stays", text::rule(rule)));
        }
        Ok(Self { notes, ..Self::of(universe, details) })
    }

    fn of(universe: Universe, details: Details) -> Self {
        let start = Change::new(Snapshot::new(universe));
        let sheet = Sheet {
            title: text::excerpt(details.name.as_deref().unwrap_or(UNTITLED)),
            k: details.turns.as_ref().map(|turns| start.turn() + turns),
            expected: details.expected_cells(),
            details,
            file: None,
            origin: None,
            opened: start.revision,
            saved: Some(start.revision),
            is_preview: true,
        };
        Self { work: Work::new(start), sheet, notes: Vec::new() }
    }

    pub(super) fn empty_life() -> Self {
        Self::of(World::open(Default::default(), Rule::LIFE).into(), Details::default())
    }

    pub(super) fn empty_like(other: &Universe) -> Self {
        let plane = Universe::open(StatePattern::new(), other.automaton(), Edges::Open);
        let plane = plane.and_then(|mut it| it.set_settings(other.settings()).map(|()| it));
        let empty = plane.unwrap_or_else(|_| {
            let mut grid = other.clone();
            grid.erase(edit::grid(other).unwrap_or_default());
            grid.set_turn(0);
            grid
        });
        Self::of(empty, Details::default())
    }

    /// `document` is what was read from `source`.
    pub(super) fn from_source(
        source: &Source,
        document: Document,
        rule: &Automaton,
        settings: Settings,
    ) -> Result<Self, Error> {
        let origin = source.path().map(|path| absolute(path.into()));
        let file = origin.clone().and_then(|path| SavedFile::read_as(path, &document));
        let title = document.member.as_deref().map(Path::new).or(origin.as_deref()).map(file_name);
        let mut opened = Self::new(document, rule, settings)?;
        let sheet = &mut opened.sheet;
        sheet.is_preview =
            !matches!(source, Source::File(_) | Source::Member(..) | Source::Text(_));
        (sheet.file, sheet.origin) = (file, origin);
        sheet.title = title.unwrap_or(std::mem::take(&mut sheet.title));
        Ok(opened)
    }

    pub(super) fn restored(draft: Draft, settings: Settings) -> Result<Self, StoreError> {
        let Header { title, turn, is_saved, is_preview, file, origin, has_gap, .. } = draft.header;
        let open = |document| Self::new(document, &Rule::LIFE.into(), settings);
        let Self { work, sheet, .. } = open(draft.start)?;
        let mut changes = Vec::new();
        for document in draft.changes {
            changes.push(open(document)?.work.timeline.start().clone());
        }
        let timeline = Timeline::restored(work.timeline.start().clone(), changes, has_gap);
        let turn = turn.unwrap_or_default().max(timeline.earliest().clone());
        let now = Arc::clone(timeline.checkpoint_before(&turn));
        let sheet = Sheet {
            title: text::excerpt(&title),
            file,
            origin,
            saved: is_saved.then(|| timeline.revision()),
            is_preview,
            ..sheet
        };
        let target = (turn != *now.turn()).then_some(turn);
        Ok(Self { work: Work { timeline, now, target, selection: None }, sheet, notes: Vec::new() })
    }
}

/// Why there is no new work.
#[derive(Debug, thiserror::Error)]
pub(super) enum OpenError {
    #[error("there is no such thing")]
    Missing,
    #[error(transparent)]
    Format(#[from] Error),
}

pub(super) fn read(source: &Source, lookup: &RuleLookup) -> Result<Document, OpenError> {
    Ok(match source {
        Source::New(shape, rule) => empty(*shape, rule, lookup)?,
        Source::Text(text) => lookup.read(text)?,
        Source::Link(link) => reading::read_link(link)?,
        Source::Example(index) => EXAMPLES.get(*index).ok_or(OpenError::Missing)?.clone(),
        Source::Pattern(name) => Entry::named(name).ok_or(OpenError::Missing)?.document()?,
        Source::File(path) | Source::Listed(path) => lookup.open(path, None)?,
        Source::Member(path, member) => lookup.open(path, Some(member.clone()))?,
    })
}

/// A suffix on the rule takes the place of `shape`.
fn empty(shape: Shape, rule: &str, lookup: &RuleLookup) -> Result<Document, Error> {
    let spec = lookup.parse(rule)?;
    let Shape { size, edges } =
        spec.edges().map_or(shape, |edges| Shape { size: spec.size(), edges });
    let automaton = spec.automaton().clone();
    Ok(Document::from(match size.filter(|_| edges.is_bounded()) {
        Some((width, height)) => Universe::new(StateGrid::new(width, height)?, automaton, edges)?,
        None => Universe::open(StatePattern::new(), automaton, edges)?,
    }))
}

pub(crate) fn file_name(path: &Path) -> String {
    text::excerpt(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

pub(super) fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}
