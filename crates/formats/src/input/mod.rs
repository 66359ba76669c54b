//! From a stream of bytes to one document or a batch of them.

mod batch;
mod detect;
mod gzip;
mod paste;
mod source;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub use batch::{Batch, BatchItem};

use crate::codec::{json, remarks};
use crate::error::{Error, Result};
use crate::text::as_text;
use crate::{Document, Format, codec};
use paste::CodeBlock;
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
        let mut document = if let Some(format) = detect::binary_format(&source.buffer, options)? {
            source.fill_to_end()?;
            codec::read_bytes(format, &source.buffer)?
        } else {
            source.decode();
            if is_batch(&mut source, options)? {
                return Ok(Self::Batch(Batch::new(source)));
            }
            detect::refuse_binary(&source.buffer)?;
            let text = paste::without_marks(as_text(&source.buffer));
            // DOS ended a text with Ctrl-Z.
            let text = text.trim_end_matches(['\x1a', '\0']);
            read_text(text, options).map_err(|error| error.locate(text, 1))?
        };
        document.notes.extend(source.note());
        Ok(Self::Single(document))
    }
}

impl Document {
    /// Reads one document, in any format, zipped or not. For a batch, see [`Input`].
    pub fn parse(bytes: &[u8], options: &ReadOptions) -> Result<Self, Error> {
        let options = ReadOptions { eager: false, ..options.clone() };
        Self::read(bytes, &options)
    }

    /// Reads the one document in a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|error| Error::file("read", path, error))?;
        let options = ReadOptions { path: Some(path.into()), ..ReadOptions::default() };
        Self::read(file, &options)
    }

    fn read(reader: impl Read + Send, options: &ReadOptions) -> Result<Self> {
        match Input::read(reader, options)? {
            Input::Single(document) => Ok(document),
            Input::Batch(_) => Err(Error::input("the input is a batch, but one grid is needed")
                .with_hint("keep one of its lines")),
        }
    }
}

/// If it is not, the source has been read to its end.
fn is_batch(source: &mut Source<'_>, options: &ReadOptions) -> Result<bool> {
    let may_be_json = matches!(options.format, None | Some(Format::Json | Format::Puzzle));
    if may_be_json && batch::lies_ahead(source, options.eager)? {
        return Ok(true);
    }
    source.fill_to_end()?;
    Ok(may_be_json && batch::follows_a_bad_line(&source.buffer))
}

fn read_text(text: &str, options: &ReadOptions) -> Result<Document> {
    let read = |text: &str| match options.format.filter(|_| !text.trim_start().is_empty()) {
        Some(format) => codec::read(format, text),
        None => codec::read(detect::format_of(text, options.path.as_deref())?, text),
    };
    // A puzzle may have blocks within it, and a block may be an aside below the cells.
    let block = CodeBlock::find(text).filter(|block| {
        let is_within = || json::opens_object(text) || detect::is_statement(text);
        block.is_alone() || !is_within() && read(block.before).is_err()
    });
    let mut document = read(block.as_ref().map_or(text, |block| block.inside))?;
    if block.is_some_and(|block| !block.is_alone()) {
        document.notes.push("the text around the first code block was skipped".into());
    }
    remarks::heed(text, document)
}
