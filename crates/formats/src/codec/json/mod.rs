//! Puzzles: as JSON, and as the problem's statement prints them.
//!
//! The reader is our own, because every error must point to its place and a batch must spend its
//! time on turns. It follows the puzzle's fixed shape, so nesting costs it nothing.

mod fields;
mod scanner;
mod schema;

use gridgame_core::Edges;
use serde::Deserialize;

pub use schema::json_schema;
pub(super) use schema::write;

use crate::error::{Error, Result};
use crate::text::{after, from_part, lines, quoted};
use crate::{Document, Format};
use fields::Fields;
use scanner::Scanner;

/// The version of the puzzle format that is written, and the newest that is read.
const VERSION: u64 = 1;

pub(super) fn read(text: &str) -> Result<Document> {
    // Whatever else seems wrong with a newer file, its version is the cause.
    read_puzzle(text).map_err(|error| {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        match serde_json::from_str(text) {
            Ok(Versioned { version })
                if version > VERSION && text.trim_start().starts_with('{') =>
            {
                too_new(version)
            }
            _ => error,
        }
    })
}

fn too_new(version: u64) -> Error {
    Error::input(format!(
        "the puzzle has version {version}, but this release reads only up to version {VERSION}"
    ))
    .with_hint("a newer release of gridgame will read it")
}

fn read_puzzle(text: &str) -> Result<Document> {
    let mut scanner = Scanner::strict(text);
    let document = if scanner.peek() == Some(b'[') {
        Document::of_grid(scanner.grid()?, Edges::Dead, Format::Json)?
    } else {
        let mut fields = Fields::default();
        let object =
            scanner.list(b'{', b'}', "a puzzle object or an array of rows", |scanner| {
                let key = scanner.string("a key in double quotes")?;
                scanner.expect(b':', "`:`")?;
                fields.read(&key, scanner)
            })?;
        fields.into_document(object)?
    };
    match scanner.peek() {
        None => Ok(document),
        Some(_) => Err(scanner.unexpected("the end of the puzzle")),
    }
}

/// The text from the first line that starts with a key, if one such line gives the grid.
pub(crate) fn statement_start(text: &str) -> Option<&str> {
    fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
        after(key, line)?.trim_start().strip_prefix([':', '='])
    }
    let mut heads = lines(text).take(50).map(|line| {
        let line = line.trim_start();
        from_part(text, after("input:", line).map_or(line, str::trim_start))
    });
    let start = heads.clone().find(|head| {
        let keys = ["grid", "rules", "rule", "k", "turn", "turns", "edges", "name"];
        keys.iter().any(|key| value_of(key, head).is_some())
    });
    let gives_grid =
        |head| value_of("grid", head).is_some_and(|rows| rows.trim_start().starts_with('['));
    start.filter(|_| heads.any(gives_grid))
}

pub(super) fn read_statement(text: &str) -> Result<Document> {
    let statement = statement_start(text).unwrap_or(text);
    let mut scanner = Scanner::lenient(statement);
    let mut fields = Fields::default();
    while scanner.peek().is_some() {
        let mut key = scanner.string("`grid:`, `rules:` or `turn:`")?;
        if !scanner.eat(b'=') {
            scanner.expect(b':', "`:`")?;
        }
        if key.text.eq_ignore_ascii_case("output") {
            key.text = "expected".into();
        }
        fields.read(&key, &mut scanner)?;
        let _ = scanner.eat(b',') || scanner.eat(b';');
    }
    let mut document = fields.into_document(statement)?;
    let skipped = text[..text.len() - statement.len()].trim();
    if !skipped.is_empty() && !skipped.eq_ignore_ascii_case("input:") {
        let note = format!("the text above the statement was skipped: {}", quoted(skipped));
        document.notes.push(note);
    }
    Ok(document)
}
