//! Recognising a format by its content.

use std::path::Path;

use crate::Format;
use crate::codec::{apgcode, json, judge, life, rle, table};
use crate::error::{Error, Result};
use crate::text::{after, lines, split_line};

pub(super) fn refuse_binary(bytes: &[u8]) -> Result<()> {
    let start = &bytes[..bytes.len().min(1024)];
    let (what, hint) = match start {
        [b'P', b'K', 3, 4, ..] => {
            ("a zip archive or a workbook", "unpack the archive, or save the sheet as CSV")
        }
        [0x89, b'P', b'N', b'G', ..] | [b'G', b'I', b'F', b'8', ..] | [0xff, 0xd8, 0xff, ..] => {
            ("an image", "give a puzzle, a table of 0 and 1, or a pattern file")
        }
        _ if start.contains(&0) => ("binary data", "save it as text, in UTF-8 or UTF-16"),
        _ => return Ok(()),
    };
    Err(Error::input(format!("the input is {what}, not text")).with_hint(hint))
}

pub(super) fn format_of(text: &str, path: Option<&Path>) -> Result<Format> {
    let text = text.trim_start();
    let opens_with = |prefix| after(prefix, text).is_some();
    let refused = |what: &str| {
        Error::input(format!("the input is {what}, and those are not supported"))
            .at(split_line(text).0)
    };
    if opens_with("#MCell") {
        return Err(refused("an MCell file").with_hint("Golly can save it as RLE"));
    }
    let defines_rule =
        |line: &str| ["@RULE", "n_states:", "num_states="].iter().any(|s| line.starts_with(s));
    if lines(text).find(|line| !line.is_empty() && !line.starts_with('#')).is_some_and(defines_rule)
    {
        return Err(refused("a rule table").with_hint("rules are written like B3/S23"));
    }
    // JSON's own reader says best what is wrong with a comment above it.
    let mut uncommented =
        lines(text).map(str::trim_start).skip_while(|line| line.starts_with("//"));
    Ok(if opens_with("[M2]") {
        Format::Macrocell
    } else if opens_with("#Life 1.06") {
        Format::Life106
    } else if opens_with("#Life 1.0") {
        Format::Life105
    } else if uncommented.next().is_some_and(|line| line.starts_with(['{', '['])) {
        Format::Json
    } else if json::statement_start(text).is_some() {
        Format::Statement
    } else if rle::recognises(text) {
        Format::Rle
    } else if text.starts_with('!') || path.and_then(Format::from_path) == Some(Format::Cells) {
        Format::Cells
    } else if apgcode::recognises(text) {
        Format::Apgcode
    } else if life::recognises_blocks(text) {
        Format::Life105
    } else if judge::recognises(text) {
        Format::Judge
    } else {
        table::format_of(text)
    })
}
