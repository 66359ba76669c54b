//! From a stream of bytes to one document or a batch of them.

mod batch;
mod detect;
mod source;

use std::borrow::Cow;
use std::io::Read;
use std::path::PathBuf;

pub use batch::{Batch, BatchItem};

use crate::error::{Error, Result};
use crate::text::{after, decode, lines, split_line};
use crate::{Document, Format, codec};
use source::Source;

/// What is known about input besides its bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, for when the content does not tell.
    pub format: Option<Format>,
    /// The file's name. It is not opened; only the extension `.cells` has a say in the format.
    pub path: Option<PathBuf>,
    /// Whether a first line of JSON makes a [`Batch`] at once, without a wait to see if another
    /// follows. A program that writes one puzzle and awaits its answer needs this.
    pub eager: bool,
}

/// What a stream holds.
///
/// ```
/// use gridgame_formats::{Input, ReadOptions};
///
/// let lines = "{\"grid\": [[1]]}\n{\"grid\": [[2]]}\n";
/// let Input::Batch(batch) = Input::read(lines.as_bytes(), &ReadOptions::default())? else {
///     panic!("two objects are a batch");
/// };
/// for item in batch {
///     let item = item?;
///     assert_eq!(item.parse().is_ok(), item.line() == 1);
/// }
/// # Ok::<(), gridgame_formats::Error>(())
/// ```
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one for each stream")]
pub enum Input<'a> {
    /// One document.
    Single(Document),
    /// Several JSON puzzles in a row, which have yet to be read.
    Batch(Batch<'a>),
}

impl<'a> Input<'a> {
    /// Unzips and decodes `reader`, and reads it to its end or to the start of a second puzzle.
    pub fn read(reader: impl Read + Send + 'a, options: &ReadOptions) -> Result<Self, Error> {
        let mut source = Source::new(Box::new(reader), options.path.clone())?;
        let may_be_json = matches!(options.format, None | Some(Format::Json | Format::Puzzle));
        if may_be_json && batch::lies_ahead(&mut source, options.eager)? {
            return Ok(Self::Batch(Batch::new(source)));
        }
        source.fill_to_end()?;
        if may_be_json && batch::follows_a_bad_line(&source.buffer) {
            return Ok(Self::Batch(Batch::new(source)));
        }
        detect::refuse_binary(&source.buffer)?;
        let text = unquoted(decode(&source.buffer));
        // DOS ended a text with Ctrl-Z.
        let text = text.trim_end_matches(['\x1a', '\0']);
        let document = Self::document(unfenced(text), options);
        document.map(Self::Single).map_err(|error| error.locate(text, 1))
    }

    fn document(text: &str, options: &ReadOptions) -> Result<Document> {
        if text.trim_start().is_empty() {
            return Err(Error::input("the input is empty")
                .with_hint("give a puzzle, a table of 0 and 1, or a pattern file"));
        }
        let format = match options.format {
            Some(format) => format,
            None => detect::format_of(text, options.path.as_deref())?,
        };
        codec::read(format, text)
    }
}

/// The text within a Markdown code fence or a forum's code tags, if that is how it was pasted.
fn unfenced(text: &str) -> &str {
    let within = |open, close| after(open, text.trim())?.strip_suffix(close);
    let fenced =
        |within| if split_line(within).1.is_empty() { within } else { split_line(within).1 };
    (within("```", "```").map(fenced))
        .or_else(|| within("`", "`"))
        .or_else(|| within("[code]", "[/code]"))
        .unwrap_or(text)
}

/// The text with blanks for its `>` marks, if all of it is quoted as in a reply.
fn unquoted(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_quoted = |line: &str| line.starts_with('>') || line.trim().is_empty();
    if !text.starts_with('>') || !lines(&text).all(is_quoted) {
        return text;
    }
    let blank_marks = |line: &str| {
        let rest = line.trim_start_matches(['>', ' ']);
        " ".repeat(line.len() - rest.len()) + rest
    };
    text.split_inclusive(['\n', '\r']).map(blank_marks).collect()
}
