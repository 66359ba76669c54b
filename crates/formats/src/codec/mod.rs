//! One reader and writer for each format, and what they share.

pub(crate) mod apgcode;
mod builder;
mod cells;
mod comments;
mod dense;
pub(crate) mod json;
pub(crate) mod judge;
pub(crate) mod life;
mod literal;
mod losses;
mod macrocell;
pub(crate) mod npy;
pub(crate) mod pbm;
pub(crate) mod remarks;
pub(crate) mod rle;
pub(crate) mod role;
mod rows;
mod rule_list;
mod spelling;
mod stated;
pub(crate) mod statement;
mod summary;
mod symbols;
pub(crate) mod table;

use std::io::{BufWriter, Write};
use std::path::Path;

use gridgame_core::{Cells, Rect, Rule, Run, World};

pub use json::json_schema;

use crate::document::bounded_b0_note;
use crate::error::{Error, Result};
use crate::{Details, Document, Format, OutputFile};

/// The most live cells of an open pattern that a format may list one by one or run by run.
const MAX_LISTED_CELLS: u64 = 1 << 32;

pub(crate) fn read(format: Format, text: &str) -> Result<Document> {
    let mut document = match format {
        Format::Json | Format::Puzzle if json::opens_object(text) => json::read(text),
        Format::Json | Format::Puzzle => {
            json::bare_grid(text).map_or_else(|| statement::read(text), Ok)
        }
        Format::Statement => statement::read(text),
        Format::Judge => judge::read(text),
        Format::Text | Format::Csv => table::read(text),
        Format::Apgcode => apgcode::read(text),
        Format::Rle => rle::read(text),
        Format::Cells => cells::read(text),
        Format::Life105 | Format::Life106 => life::read(text),
        Format::Macrocell => macrocell::read(text),
        Format::Npy | Format::Pbm => read_bytes(format, text.as_bytes()),
        Format::Summary => Err(Error::input("a summary holds no cells, so it cannot be read")),
    }?;
    document.format = format;
    document.notes.extend(bounded_b0_note(&document.world, format));
    Ok(document)
}

/// Reads a format that is not text, or need not be.
pub(crate) fn read_bytes(format: Format, bytes: &[u8]) -> Result<Document> {
    if format == Format::Npy { npy::read(bytes) } else { pbm::read(bytes) }
}

type Out<'a> = BufWriter<&'a mut dyn Write>;

/// What is being written.
#[derive(Clone, Copy)]
struct Subject<'a> {
    /// Its rule is a stand-in unless `has_rule`.
    world: &'a World,
    has_rule: bool,
    details: &'a Details,
    /// Whether this is the result of a run, rather than a whole document.
    is_answer: bool,
}

impl Subject<'_> {
    fn rule(&self) -> Option<Rule> {
        self.has_rule.then(|| self.world.rule())
    }

    /// The bounding box of the live cells, and their runs in reading order.
    fn listed(&self, format: Format) -> Result<(Rect, impl Iterator<Item = Run>)> {
        let too_large = |why: String| {
            Error::limit(format!("the pattern is too large for `{format}`, so use `mc`: {why}"))
                .with_hint("`mc` holds a pattern of any size, and `summary` describes one")
        };
        let rect = match self.world.cells() {
            Cells::Bounded(grid) => Ok(grid.bounds().unwrap_or_default()),
            Cells::Open(pattern) if pattern.population() > MAX_LISTED_CELLS => {
                return Err(too_large(format!("it has over {MAX_LISTED_CELLS} live cells")));
            }
            Cells::Open(pattern) => pattern.bounding_rect(),
        };
        rect.and_then(|rect| Ok((rect, self.world.runs()?)))
            .map_err(|error| too_large(error.to_string()))
    }
}

/// Writes the result of a run, and returns notes on what `format` cannot hold.
///
/// JSON and a judge's format get the bare grid; on the open plane that is the bounding box. The
/// other formats get what they can hold of `details`, but never the expected answer.
pub fn write_answer(
    world: &World,
    details: &Details,
    format: Format,
    mut out: impl Write,
) -> Result<Vec<String>, Error> {
    let subject = Subject { world, has_rule: true, details, is_answer: true };
    write(subject, format, &mut out)
}

impl Document {
    /// Writes the whole document, and returns notes on what `format` cannot hold.
    ///
    /// JSON is written as a whole [`Format::Puzzle`], and [`Format::Judge`] as a judge's input.
    ///
    /// ```
    /// use gridgame_formats::{Document, Format, ReadOptions};
    ///
    /// let block = Document::parse(b"xs4_33", &ReadOptions::default())?;
    /// let mut rle = Vec::new();
    /// let notes = block.write(Format::Rle, &mut rle)?;
    /// assert_eq!(rle, b"#N xs4_33\nx = 2, y = 2, rule = B3/S23\n2o$2o!\n");
    /// assert!(notes.is_empty());
    /// # Ok::<(), gridgame_formats::Error>(())
    /// ```
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<Vec<String>, Error> {
        let format = match format {
            Format::Json | Format::Statement => Format::Puzzle,
            Format::Judge => self.check_rule().map(|()| format)?,
            _ => format,
        };
        let subject = Subject {
            world: &self.world,
            has_rule: self.has_rule,
            details: &self.details,
            is_answer: false,
        };
        write(subject, format, &mut out)
    }

    /// Like [`write`](Self::write), through an [`OutputFile`].
    pub fn save(&self, path: impl AsRef<Path>, format: Format) -> Result<Vec<String>, Error> {
        let mut file = OutputFile::create(path)?;
        let notes = self.write(format, &mut file)?;
        file.commit().map(|()| notes)
    }
}

fn write(subject: Subject<'_>, format: Format, out: &mut dyn Write) -> Result<Vec<String>> {
    // Bare JSON comes in large pieces, and a batch would allocate a buffer for each answer.
    let capacity = if format == Format::Json { 0 } else { 8 << 10 };
    let mut buffered = BufWriter::with_capacity(capacity, out);
    let out = &mut buffered;
    let grid = || dense::grid_of(subject.world, format);
    match format {
        Format::Json | Format::Statement => dense::write_json(&*grid()?, out)?,
        Format::Puzzle => json::write(subject, &*grid()?, out)?,
        Format::Judge if subject.is_answer => dense::write_separated(&*grid()?, b' ', out)?,
        Format::Judge => judge::write(subject, &*grid()?, out)?,
        Format::Text => dense::write_packed(&*grid()?, *b"01", out)?,
        Format::Csv => dense::write_separated(&*grid()?, b',', out)?,
        Format::Rle => rle::write(subject, out)?,
        Format::Cells => cells::write(subject, &*grid()?, out)?,
        Format::Life105 => life::write_blocks(subject, out)?,
        Format::Life106 => life::write_coordinates(subject, out)?,
        Format::Macrocell => macrocell::write(subject, out)?,
        Format::Summary => summary::write(subject, out)?,
        Format::Npy => npy::write(&*grid()?, out)?,
        Format::Pbm => pbm::write(&*grid()?, out)?,
        Format::Apgcode => {
            return Err(Error::input("an apgcode can only be written by analysing the pattern"));
        }
    }
    // Unlike `flush`, this leaves the caller's own buffer alone.
    buffered.into_inner().map_err(|error| error.into_error())?;
    Ok(losses::notes(subject, format))
}
