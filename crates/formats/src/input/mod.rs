//! From a stream of bytes to one document or a batch of them.

mod batch;
mod detect;
mod source;

use std::io::Read;
use std::path::PathBuf;

pub use batch::{Batch, BatchItem};

use crate::error::{Error, Result};
use crate::text::{decode, split_line};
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
        let text = decode(&source.buffer);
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

/// The text within a Markdown code fence, if that is how it was pasted.
fn unfenced(text: &str) -> &str {
    let within = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    within.map_or(text, |within| split_line(within).1)
}
