//! The file that Save writes to, and what writing to it would destroy.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use gridgame_core::Count;
use gridgame_formats::{Document, Format};
use serde::{Deserialize, Serialize};

use crate::platform::files::{self, stamp};
use crate::store::as_text;
use crate::text;

/// How much of a file is searched for text that would not be written again.
const SEARCHED_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedFile {
    pub(crate) path: PathBuf,
    #[serde(with = "as_text")]
    pub(crate) format: Format,
    /// The turn of its cells.
    #[serde(with = "as_text")]
    turn: Count,
    /// The number of states of its rule.
    states: usize,
    /// Whether it has a puzzle's expected answer.
    has_answer: bool,
    /// Its length and time when it was last read or written.
    stamp: Option<(u64, SystemTime)>,
    /// What it holds that the work does not.
    surplus: Vec<String>,
    /// The writer's notes that the user has seen.
    accepted: Vec<String>,
}

impl SavedFile {
    /// The file that `document` was read from, unless it is a zip or cannot be written.
    pub(crate) fn read_as(path: PathBuf, document: &Document) -> Option<Self> {
        (document.format.is_writable() && document.member.is_none()).then(|| {
            let mut surplus = document.notes.clone();
            if surplus.is_empty() {
                surplus.extend(unwritten_text(&path, document));
            }
            Self { surplus, ..Self::written(path, document.format, document, &[]) }
        })
    }

    pub(crate) fn written(
        path: PathBuf,
        format: Format,
        document: &Document,
        notes: &[String],
    ) -> Self {
        let (stamp, turn) = (stamp(&path), document.generation().clone());
        let has_answer = format.extension() == "json" && has_answer(document);
        let (states, accepted) = (states(document), notes.into());
        Self { path, format, turn, states, has_answer, stamp, surplus: Vec::new(), accepted }
    }

    /// What would be lost if `document` took its place, of which the writer had these `notes`.
    pub(crate) fn losses(&self, document: &Document, notes: &[String]) -> Vec<String> {
        let turn = document.generation();
        let Some(stamp) = stamp(&self.path) else {
            return Vec::new();
        };
        let changed = (Some(stamp) != self.stamp)
            .then(|| "it has been changed by another program or in another tab".to_owned());
        let moved = (*turn != self.turn).then(|| {
            let [own, new] = [&self.turn, turn].map(text::number);
            format!("it holds turn {own}, which turn {new} would replace")
        });
        let marks = (states(document) < self.states)
            .then(|| format!("its rule has {} states, and this one has fewer", self.states));
        let answer = (self.has_answer && !has_answer(document))
            .then(|| "it has an expected answer, which is for another grid, rule or k".to_owned());
        let surplus = self.surplus.iter().map(|it| format!("not all of it would be kept: {it}"));
        let unseen = notes.iter().filter(|note| !self.accepted.contains(note)).cloned();
        [changed, moved, marks, answer].into_iter().flatten().chain(surplus).chain(unseen).collect()
    }
}

fn states(document: &Document) -> usize {
    document.automaton().map_or(2, |automaton| automaton.states())
}

fn has_answer(document: &Document) -> bool {
    document.details.expected_cells().is_some()
}

/// The readers of puzzles and tables pass over prose and comments without a note. Those of
/// patterns keep them, and their cells look like words.
fn unwritten_text(path: &Path, document: &Document) -> Option<String> {
    use Format::{Csv, Json, Judge, Pbm, Puzzle, Statement, Text};
    if !matches!(document.format, Csv | Json | Judge | Pbm | Puzzle | Statement | Text) {
        return None;
    }
    let mut own = Vec::new();
    // A pipe has nothing more to give.
    let file = files::length(path).and_then(|_| files::open(path).ok())?;
    file.take(SEARCHED_BYTES).read_to_end(&mut own).ok()?;
    if own.contains(&0) {
        return Some("any other text in it, as it is compressed or not UTF-8".into());
    }
    let own = String::from_utf8_lossy(&own);
    words(&own).next()?;
    let mut written = Vec::new();
    document.write(document.format, &mut written).ok()?;
    let written = String::from_utf8_lossy(&written).to_lowercase();
    let written = HashSet::<_>::from_iter(words(&written));
    let lost = words(&own).find(|word| !written.contains(&*word.to_lowercase()))?;
    Some(format!("its other text, such as “{}”", text::excerpt(lost)))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 1)
}
