//! Finding fixtures.

use std::path::{Path, PathBuf};

use gridgame_core::{Count, Grid, World};
use gridgame_formats::{Document, Input, printable};

use crate::console::Console;
use crate::error::{Error, Result};

/// A puzzle and the answer that it should have.
pub(super) struct Case {
    /// Its name and where it stands, safe to print.
    pub(super) label: String,
    pub(super) world: World,
    pub(super) turns: Count,
    pub(super) expected: Grid,
}

impl Case {
    fn new(document: Document, place: &str) -> Result<Self> {
        let (world, details) = document.into_world()?;
        let lacks = |key| {
            Error::usage(format!("the fixture has no `{key}`"))
                .hint("a fixture is a JSON puzzle with `grid`, `rules`, `k` and `expected`")
        };
        let label = match details.name {
            Some(name) => format!("{name} ({place})"),
            None => place.to_owned(),
        };
        Ok(Self {
            label: printable(&label).into_owned(),
            world,
            expected: details.expected.ok_or_else(|| lacks("expected"))?,
            turns: details.turns.ok_or_else(|| lacks("k"))?,
        })
    }
}

/// Visits every case in these files and folders or, if there are none, the built-in ones.
pub(super) fn for_each_case(
    paths: &[PathBuf],
    console: &Console,
    mut visit: impl FnMut(Case) -> Result,
) -> Result {
    if paths.is_empty() {
        return gridgame_formats::fixtures()
            .try_for_each(|fixture| visit(Case::new(fixture, "built in")?));
    }
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        match path.is_dir() {
            true => collect_files(path, &mut files)
                .map_err(|error| Error::io("read", path.display(), error))?,
            false => files.push(path.clone()),
        }
        if files.len() == before {
            return Err(Error::usage(format!("{} holds no .json or .jsonl file", path.display())));
        }
    }
    files.iter().try_for_each(|file| visit_file(file, console, &mut visit))
}

fn visit_file(file: &Path, console: &Console, visit: &mut impl FnMut(Case) -> Result) -> Result {
    let source = console.source(Some(file))?;
    let mut visit = |document: Document, place: String| {
        console.notes(&document.notes);
        visit(Case::new(document, &place).map_err(|error| error.within(place))?)
    };
    match source.input(None, false)? {
        Input::Single(document) => visit(document, source.name()),
        Input::Batch(mut batch) => batch.try_for_each(|item| {
            let item = item.map_err(|error| source.blame(error))?;
            let document = item.parse().map_err(|error| source.blame(error))?;
            visit(document, format!("{}:{}", source.name(), item.line()))
        }),
    }
}

/// Links to folders are not followed, as they may form a loop.
fn collect_files(folder: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    let mut entries = folder.read_dir()?.collect::<Result<Vec<_>, _>>()?;
    entries.sort_by_key(std::fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            collect_files(&path, files)?;
        } else if path.extension().is_some_and(|end| end == "json" || end == "jsonl") {
            files.push(path);
        }
    }
    Ok(())
}
