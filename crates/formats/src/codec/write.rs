//! Writing a universe or a whole document in any format.

use std::io::{BufWriter, Write};
use std::path::Path;

use gridgame_core::{Automaton, Cells, Pattern, Rect, Universe, World};

use super::{cells, dense, json, judge, life, link, losses, macrocell, npy, pbm, rle, summary};
use crate::error::{Error, Result};
use crate::{Details, Document, Format, OutputFile};

/// The most live cells of an open pattern that a format may list one by one or run by run.
const MAX_LISTED_CELLS: u64 = 1 << 32;

pub(super) type Out<'a> = BufWriter<&'a mut dyn Write>;

/// What is being written.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    /// Its rule is a stand-in unless `has_rule`.
    pub(super) universe: &'a Universe,
    has_rule: bool,
    pub(super) details: &'a Details,
    /// Whether this is the result of a run, rather than a whole document.
    pub(super) is_answer: bool,
    /// A rectangle that an RLE covers, even where it is empty.
    pub(super) margin: Rect,
}

impl Subject<'_> {
    pub(super) fn automaton(&self) -> Option<Automaton> {
        self.has_rule.then(|| self.universe.automaton())
    }

    /// The cells that are not in state 0, unless they are on a bounded grid.
    pub(super) fn pattern(&self) -> Option<&Pattern> {
        match self.universe.occupied() {
            Cells::Open(pattern) => Some(pattern),
            Cells::Bounded(_) => None,
        }
    }

    /// The bounding box of the live cells, if they are few and near enough to be listed.
    pub(super) fn listed_rect(&self, format: Format) -> Result<Rect> {
        let too_large = |why: String| {
            Error::limit(format!("the pattern is too large for `{format}`, so use `mc`: {why}"))
                .with_hint("`mc` holds a pattern of any size, and `summary` describes one")
        };
        let rect = match self.universe.occupied() {
            Cells::Bounded(grid) => Ok(grid.bounds().unwrap_or_default()),
            Cells::Open(pattern) if pattern.population() > MAX_LISTED_CELLS => {
                return Err(too_large(format!("it has over {MAX_LISTED_CELLS} live cells")));
            }
            Cells::Open(pattern) => pattern.bounding_rect(),
        };
        rect.map_err(|error| too_large(error.to_string()))
    }
}

/// Writes the result of a run, and returns notes on what `format` cannot hold.
///
/// JSON and a judge's format get the bare grid; on the open plane that is the bounding box. The
/// other formats get what they can hold of `details`, but never the expected answer. A format
/// that [cannot hold the rule's states](Format::check_holds) is an error.
pub fn write_universe(
    universe: &Universe,
    details: &Details,
    format: Format,
    mut out: impl Write,
) -> Result<Vec<String>, Error> {
    let subject =
        Subject { universe, has_rule: true, details, is_answer: true, margin: Rect::default() };
    write(subject, format, &mut out)
}

/// [`write_universe`] for a world.
pub fn write_answer(
    world: &World,
    details: &Details,
    format: Format,
    out: impl Write,
) -> Result<Vec<String>, Error> {
    write_universe(&world.clone().into(), details, format, out)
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
        write(self.subject(), format, &mut out)
    }

    /// Like [`write`](Self::write) for an RLE, whose header takes in `frame` even where that is
    /// empty. So a selection keeps its margin and its place: see [`frame`](Self::frame).
    pub fn write_framed_rle(&self, frame: Rect, mut out: impl Write) -> Result<Vec<String>, Error> {
        write(Subject { margin: frame, ..self.subject() }, Format::Rle, &mut out)
    }

    /// Like [`write`](Self::write), through an [`OutputFile`].
    pub fn save(&self, path: impl AsRef<Path>, format: Format) -> Result<Vec<String>, Error> {
        let mut file = OutputFile::create(path)?;
        let notes = self.write(format, &mut file)?;
        file.commit().map(|()| notes)
    }

    fn subject(&self) -> Subject<'_> {
        let Self { universe, has_rule, details, .. } = self;
        Subject {
            universe,
            has_rule: *has_rule,
            details,
            is_answer: false,
            margin: Rect::default(),
        }
    }
}

fn write(subject: Subject<'_>, format: Format, out: &mut dyn Write) -> Result<Vec<String>> {
    format.check_holds(&subject.universe.automaton())?;
    // Bare JSON comes in large pieces, and a batch would allocate a buffer for each answer.
    let capacity = if format == Format::Json { 0 } else { 8 << 10 };
    let mut buffered = BufWriter::with_capacity(capacity, out);
    let out = &mut buffered;
    let grid = || dense::grid_of(subject.universe, format);
    let states = || dense::states_of(subject.universe, format);
    let is_rows = matches!(format, Format::Json | Format::Statement | Format::Text | Format::Csv)
        || format == Format::Judge && subject.is_answer;
    match format {
        _ if is_rows && subject.universe.automaton().states() > 2 => {
            dense::write_states(subject.universe, format, out)?;
        }
        Format::Json | Format::Statement => dense::write_json(&*grid()?, out)?,
        Format::Puzzle => json::write(subject, &states()?, out)?,
        Format::Judge if subject.is_answer => dense::write_separated(&*grid()?, b' ', out)?,
        Format::Judge => judge::write(subject, &*grid()?, out)?,
        Format::Text => dense::write_packed(&*grid()?, *b"01", out)?,
        Format::Csv => dense::write_separated(&*grid()?, b',', out)?,
        Format::Rle => rle::write(subject, out)?,
        Format::Cells => cells::write(subject, &*grid()?, out)?,
        Format::Life105 => life::write_blocks(subject, out)?,
        Format::Life106 => life::write_coordinates(subject, out)?,
        Format::Macrocell => macrocell::write(subject, out)?,
        Format::Link => link::write(subject, out)?,
        Format::Summary => summary::write(subject, out)?,
        Format::Npy => npy::write(&states()?, out)?,
        Format::Pbm => pbm::write(&*grid()?, out)?,
        Format::MCell => {
            return Err(Error::input("`mcl` can only be read").with_hint("`rle` holds the same"));
        }
        Format::Apgcode => {
            return Err(Error::input("an apgcode can only be written by analysing the pattern"));
        }
    }
    // Unlike `flush`, this leaves the caller's own buffer alone.
    buffered.into_inner().map_err(|error| error.into_error())?;
    Ok(losses::notes(subject, format))
}
