//! From a stream of bytes to one document or a batch of them.

mod archive;
mod batch;
mod detect;
mod gzip;
mod paste;
mod source;

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use gridgame_core::Automaton;

pub use archive::zip_patterns;
pub use batch::{Batch, BatchItem};

use crate::codec::states::States;
use crate::codec::{Context, json, link, remarks, rule_text};
use crate::error::{Error, Result};
use crate::rule_lookup::{IncludedRule, RuleLookup};
use crate::text::{as_text, before_part, quoted};
use crate::{Document, Format, RuleFolders, codec};
use archive::Archive;
use paste::CodeBlock;
use source::Source;

/// What is known about input besides its bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, for when the content does not tell.
    pub format: Option<Format>,
    /// The file's name. It is not opened; only the extension `.cells` has a say in the format. Rule
    /// files are looked for beside it.
    pub path: Option<PathBuf>,
    /// Whether a first line of JSON makes a [`Batch`] at once, without a wait to see if another
    /// follows. A program that writes one puzzle and awaits its answer needs this.
    pub eager: bool,
    /// Where rule files are. With this, a rule of any family is read, and so is a grid with an
    /// infinite side. Without it, only what a [`World`](gridgame_core::World) can run is.
    pub rules: Option<RuleFolders>,
    /// With [`rules`](Self::rules), whether `LifeHistory` and its like keep their marks. Otherwise
    /// they are read as the two-state rule beneath, unless a cell has state 6.
    pub all_states: bool,
    /// A rule in place of the file's, which is then not looked for. It says which states the cells
    /// may have. The file's edges stay.
    pub automaton: Option<Automaton>,
    /// Which pattern of a zip archive to read: its full name, or its own if no other has that.
    pub member: Option<String>,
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
        if archive::recognises(&source.buffer) {
            source.fill_to_end()?;
            return Self::read_archive(Archive::open(source.buffer.into())?, options);
        }
        if let Some(member) = &options.member {
            let member = quoted(member);
            return Err(Error::input(format!(
                "the input is no zip archive, so it has no file {member}"
            )));
        }
        Self::read_source(source, options, RuleLookup::new(options, None))
    }

    /// Like [`read`](Self::read), for the file at `path`, which stands for the path in `options`.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|error| Error::file("read", path, error))?;
        Self::read(file, &ReadOptions { path: Some(path.into()), ..options.clone() })
    }

    fn read_archive(mut archive: Archive, options: &ReadOptions) -> Result<Self> {
        let member = archive.choose(options.member.as_deref())?;
        let (bytes, note) = (archive.unpack_pattern(&member)?, archive.note());
        let lookup = RuleLookup::new(options, Some(Box::new(archive)));
        let options = ReadOptions { path: Some(member.name.clone().into()), ..options.clone() };
        let mut input = Source::new(Box::new(Cursor::new(bytes)), None)
            .and_then(|source| Self::read_source(source, &options, lookup))
            .map_err(|error| error.in_member(&member.name))?;
        if let Self::Single(document) = &mut input {
            document.notes.extend(note);
            document.member = Some(member.name);
        }
        Ok(input)
    }

    fn read_source(
        mut source: Source<'a>,
        options: &ReadOptions,
        lookup: RuleLookup,
    ) -> Result<Self> {
        let mut document = if let Some(format) = detect::binary_format(&source.buffer, options)? {
            source.fill_to_end()?;
            let read = |context: &Context<'_>| codec::read_bytes(format, &source.buffer, context);
            Context::new(&lookup, &[]).read("", read)?
        } else {
            source.decode();
            if is_batch(&mut source, options)? {
                return Ok(Self::Batch(Batch::new(source, lookup)));
            }
            detect::refuse_binary(&source.buffer)?;
            let text = paste::without_marks(as_text(&source.buffer));
            // DOS ended a text with Ctrl-Z.
            let text = text.trim_end_matches(['\x1a', '\0']);
            read_text(text, options, &lookup).map_err(|error| error.locate(text, 1))?
        };
        document.notes.extend(source.note());
        Ok(Self::Single(document))
    }
}

/// All of `reader`, unzipped and decoded.
pub(crate) fn read_to_string(reader: impl Read + Send) -> Result<String> {
    let mut source = Source::new(Box::new(reader), None)?;
    source.decode();
    source.fill_to_end()?;
    Ok(as_text(&source.buffer).into_owned())
}

impl Document {
    /// Reads one document, in any format, zipped or not. For a batch, see [`Input`].
    pub fn parse(bytes: &[u8], options: &ReadOptions) -> Result<Self, Error> {
        Self::only(Input::read(bytes, &ReadOptions { eager: false, ..options.clone() })?)
    }

    /// Reads the one document in a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, &ReadOptions::default())
    }

    /// The same with `options`, for whose own path this one stands.
    pub fn open_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, Error> {
        Self::only(Input::open(path, &ReadOptions { eager: false, ..options.clone() })?)
    }

    fn only(input: Input<'_>) -> Result<Self> {
        match input {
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

fn read_text(text: &str, options: &ReadOptions, lookup: &RuleLookup) -> Result<Document> {
    // A rule's file may follow the cells that a link holds, so those are a text of their own.
    if options.format.map_or_else(|| link::is_link(text), |format| format == Format::Link) {
        return link::read(text, |cells, format| {
            // It has its rule with it, so no file of the same name has a say.
            let rules = options.rules.as_ref().map(|_| RuleFolders::default());
            let options =
                ReadOptions { format: Some(format), rules, path: None, ..options.clone() };
            read_text(cells, &options, &RuleLookup::new(&options, None))
        });
    }
    let read = |text: &str, context: &Context<'_>| {
        let format = match options.format.filter(|_| !text.trim_start().is_empty()) {
            Some(format) => format,
            None => detect::format_of(text, options.path.as_deref(), context.states())?,
        };
        codec::read(format, text, context)
    };
    let split =
        |text| if lookup.finds_any_rule() { rule_text::split(text) } else { (text, Vec::new()) };
    // A puzzle may have blocks within it, and a block may be an aside below the cells.
    let block = CodeBlock::find(text).filter(|block| {
        let is_within = || json::opens_object(text) || detect::is_statement(text, States::TWO);
        let is_below_cells = || {
            let (cells, rules) = split(block.before);
            Context::new(lookup, &rules).read(cells, |context| read(cells, context)).is_ok()
        };
        block.is_alone() || !is_within() && !is_below_cells()
    });
    let (cells, mut rules) = split(block.as_ref().map_or(text, |block| block.inside));
    // A forum post may give the rule a block of its own.
    let next = block.as_ref().and_then(|block| CodeBlock::find(block.after));
    let own_block =
        next.map(|next| next.inside.trim_start()).filter(|text| text.starts_with("@RULE"));
    rules.extend(own_block.filter(|_| lookup.finds_any_rule()).map(IncludedRule::new));
    let remarks = rules.first().map_or(text, |rule| before_part(text, rule.text));
    Context::new(lookup, &rules).read(remarks, |context| {
        let mut document = read(cells, context)?;
        if block.as_ref().is_some_and(|block| !block.is_alone()) {
            document.notes.push("the text around the first code block was skipped".into());
        }
        remarks::heed(remarks, document, context)
    })
}
