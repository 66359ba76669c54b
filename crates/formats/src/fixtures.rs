//! The built-in puzzles.

use crate::{Document, Format, codec};

/// The built-in puzzles, each with a name, a description and its expected answer.
pub fn fixtures() -> impl Iterator<Item = Document> {
    include_str!("../data/fixtures.jsonl")
        .lines()
        .map(|line| codec::read(Format::Json, line).expect("a test reads every built-in fixture"))
}
