//! What an autosave holds: one line of JSON about the tab, and then a macrocell of its start. Each
//! change in mid-run follows as one more line of JSON and a macrocell.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use gridgame_core::{Automaton, Count, StateGrid};
use gridgame_formats::{Document, Format, RuleFolders};
use serde::{Deserialize, Serialize};

use super::{StoreError, versioned};
use crate::platform::files;
use crate::reading::every_state;
use crate::saved_file::SavedFile;

/// Version 1 had two states, and no rule file. Version 2 had the last change alone.
const VERSION: u32 = 3;

/// What a macrocell cannot hold of a tab.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Header {
    pub(crate) title: String,
    /// Among the tabs, from 0.
    pub(crate) place: usize,
    /// The turn that was shown.
    #[serde(with = "super::as_text::optional")]
    pub(crate) turn: Option<Count>,
    /// Whether the work could be had again without this.
    pub(crate) is_saved: bool,
    /// Whether it was only looked at, so that what is opened next may take its place.
    pub(crate) is_preview: bool,
    /// When this was written, in milliseconds since 1970, if the tab was in front.
    pub(crate) in_front_at: Option<u64>,
    pub(crate) file: Option<SavedFile>,
    pub(crate) origin: Option<PathBuf>,
    /// Whether changes are missing between the start and the next.
    pub(crate) has_gap: bool,
}

/// The line before a macrocell.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Preface {
    /// The turns that the puzzle asks for.
    #[serde(with = "super::as_text::optional")]
    k: Option<Count>,
    /// The width, height and states of its answer.
    expected: Option<(usize, usize, Vec<u8>)>,
    /// So that the work comes back as it was, even if that file has changed or gone.
    rule_file: Option<RuleFile>,
    includes_rule: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct RuleFile {
    name: String,
    text: String,
}

#[derive(Serialize)]
struct Line<'a> {
    version: u32,
    #[serde(flatten)]
    header: Option<&'a Header>,
    #[serde(flatten)]
    preface: Preface,
}

/// The work in one tab.
#[derive(Debug)]
pub(crate) struct Draft {
    pub(crate) header: Header,
    pub(crate) start: Document,
    /// The changes in mid-run, by turn.
    pub(crate) changes: Vec<Document>,
}

impl Draft {
    pub(super) fn write(&self, mut out: impl Write) -> Result<(), StoreError> {
        let later = self.changes.iter().map(|change| (None, change));
        for (header, document) in [(Some(&self.header), &self.start)].into_iter().chain(later) {
            let line = Line { version: VERSION, header, preface: Preface::of(document) };
            writeln!(out, "{}", serde_json::to_string(&line)?)?;
            document.write(Format::Macrocell, &mut out)?;
        }
        Ok(())
    }

    pub(crate) fn read(path: &Path) -> Result<Self, StoreError> {
        let text = io::read_to_string(files::open(path)?)?;
        let header = versioned(text.lines().next().unwrap_or_default().as_bytes(), VERSION)?;
        // No line of a macrocell begins with a brace.
        let starts = text.match_indices("\n{").map(|(end_of_line, _)| end_of_line + 1);
        let bounds = Vec::from_iter([0].into_iter().chain(starts).chain([text.len()]));
        let parts = bounds.windows(2).map(|part| read_part(&text[part[0]..part[1]]));
        let mut changes = parts.collect::<Result<Vec<_>, _>>()?;
        Ok(Self { header, start: changes.remove(0), changes })
    }

    pub(super) fn read_header(path: &Path) -> Result<Header, StoreError> {
        let mut line = Vec::new();
        BufReader::new(files::open(path)?).read_until(b'\n', &mut line)?;
        versioned(&line, VERSION)
    }
}

impl Preface {
    fn of(document: &Document) -> Self {
        let rule_file = document.automaton().and_then(|automaton| {
            Some(RuleFile { name: automaton.to_string(), text: automaton.rule_file()?.into() })
        });
        let details = &document.details;
        let expected = details.expected_cells().map(|it| (it.width(), it.height(), it.to_bytes()));
        Self { k: details.turns.clone(), expected, rule_file, includes_rule: details.includes_rule }
    }
}

fn read_part(part: &str) -> Result<Document, StoreError> {
    let (line, cells) = part.split_once('\n').unwrap_or((part, ""));
    let Preface { k, expected, rule_file, includes_rule } = serde_json::from_str(line)?;
    let mut options = every_state(RuleFolders::default());
    if let Some(RuleFile { name, text }) = rule_file {
        options.automaton = Some(Automaton::from_rule_file(&name, &text)?);
    }
    let mut document = Document::parse(cells.as_bytes(), &options)?;
    (document.details.turns, document.details.includes_rule) = (k, includes_rule);
    let expected = expected
        .filter(|(width, height, states)| width.checked_mul(*height) == Some(states.len()))
        .and_then(|(width, height, states)| StateGrid::from_bytes(width, height, &states).ok());
    document.details.set_expected(expected);
    Ok(document)
}
