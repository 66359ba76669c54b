//! `soups --merge`.

use std::path::PathBuf;

use gridgame_core::study::Census;
use gridgame_formats::read_census;

use crate::console::Console;
use crate::error::{Error, Result};

/// There must be a file.
pub(super) fn merge(files: &[PathBuf], console: &Console) -> Result<Census> {
    let read = |file: &PathBuf| {
        let source = console.source(Some(file))?;
        read_census(&source).map_err(|error| source.blame(error))
    };
    let mut census = read(&files[0])?;
    for (index, file) in files.iter().enumerate().skip(1) {
        census.merge(&read(file)?).map_err(|error| {
            let (name, first) = (file.display(), files[0].display());
            let others = if index == 1 { first.to_string() } else { "the earlier files".into() };
            Error::usage(format!("cannot merge {others} and {name}: {error}"))
        })?;
    }
    let ends = [0].into_iter().chain(census.ranges().iter().map(|range| range.end));
    for (end, next) in ends.zip(census.ranges()).filter(|(end, next)| *end < next.start) {
        console.note(format!("no file has the soups {end} to {}", next.start - 1));
    }
    Ok(census)
}
