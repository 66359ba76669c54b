//! A long run's state, as bytes.
//!
//! A checkpoint is a line of JSON (the [`Header`]), the cells, and the SHA-256 of both. A bounded
//! grid's cells are its rows as little-endian 64-bit words. The open plane's are the number of
//! quadtree nodes and then each node.

use std::io::{self, BufRead, BufReader, Read, Write};

use gridgame_core::{
    BigUint, Cells, Count, Edges, Grid, Pattern, QuadNode, QuadtreeError, Rule, World,
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::RuleSpec;
use crate::error::{Error, Result};

const OPENING: &[u8] = br#"{"format":"gridgame checkpoint","#;
const VERSION: u64 = 1;
const MAX_HEADER_BYTES: u64 = 1 << 16;

#[derive(Deserialize, Serialize)]
struct Header {
    format: String,
    version: u64,
    /// The SHA-256 of the rule, the edges, the first and the last turn, and the first cells.
    run: String,
    turn: String,
}

/// All that a checkpoint of any version is sure to have.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

/// Writes and reads the checkpoints of one run, and refuses those of any other.
///
/// ```
/// use gridgame_formats::{CheckpointCodec, Document, ReadOptions};
///
/// let mut world = Document::parse(b"xq4_153", &ReadOptions::default())?.world()?;
/// let codec = CheckpointCodec::new(&world, &1000.into());
/// world.advance(7)?;
///
/// let mut saved = Vec::new();
/// codec.write(&world, &mut saved)?;
/// let resumed = codec.read(&saved[..])?;
/// assert_eq!((resumed.turn(), resumed.cells()), (world.turn(), world.cells()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CheckpointCodec {
    /// See [`Header::run`].
    run: String,
    rule: Rule,
    edges: Edges,
    /// The open plane has none.
    size: Option<(usize, usize)>,
}

impl CheckpointCodec {
    /// For the run from `start` to the turn `last`.
    pub fn new(start: &World, last: &Count) -> Self {
        let mut hasher = Hashed::new(io::sink());
        writeln!(hasher, "{} {} {last}", RuleSpec::of(start), start.turn())
            .and_then(|()| write_cells(start.cells(), &mut hasher))
            .expect("a sink takes everything");
        Self {
            run: format!("{:x}", hasher.hash.finalize()),
            rule: start.rule(),
            edges: start.edges(),
            size: start.grid().map(|grid| (grid.width(), grid.height())),
        }
    }

    /// Whether `input` opens as a checkpoint does, of whatever run and version.
    pub fn recognises(mut input: impl Read) -> bool {
        let mut opening = [0; OPENING.len()];
        input.read_exact(&mut opening).is_ok() && opening == OPENING
    }

    /// Writes `world`, which must be a turn of this run.
    pub fn write(&self, world: &World, out: impl Write) -> Result<(), Error> {
        let header = Header {
            format: "gridgame checkpoint".to_owned(),
            version: VERSION,
            run: self.run.clone(),
            turn: world.turn().to_string(),
        };
        let mut body = Hashed::new(out);
        serde_json::to_writer(&mut body, &header).map_err(io::Error::from)?;
        writeln!(body)?;
        write_cells(world.cells(), &mut body)?;
        Ok(body.stream.write_all(&body.hash.finalize())?)
    }

    /// The world that was saved, with the default settings.
    ///
    /// What is no checkpoint, or is damaged, of another run or of a newer version, is an error of the
    /// kind [`Input`](crate::ErrorKind::Input).
    pub fn read(&self, input: impl Read) -> Result<World, Error> {
        let (mut input, mut line) = (BufReader::new(input), Vec::new());
        input.by_ref().take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)?;
        let turn = self.read_header(&line)?;

        let mut body = Hashed::new(input);
        body.hash.update(&line);
        let mut world = match self.size {
            Some(size) => World::new(read_grid(size, &mut body)?, self.rule, self.edges)?,
            None => World::open(read_pattern(&mut body)?, self.rule),
        };
        world.set_turn(turn);

        let mut closing = Vec::new();
        body.stream.take(64).read_to_end(&mut closing)?;
        if closing[..] != body.hash.finalize()[..] {
            return Err(damaged());
        }
        Ok(world)
    }

    /// The turn in a header, if it is that of this run.
    fn read_header(&self, line: &[u8]) -> Result<Count> {
        if !Self::recognises(line) {
            return Err(Error::input("the file is not a checkpoint"));
        }
        let Versioned { version } = serde_json::from_slice(line).map_err(|_| damaged())?;
        if version > VERSION {
            return Err(Error::input(format!(
                "the checkpoint has version {version}, but this release reads only version {VERSION}"
            ))
            .with_hint("go on with the newer release that wrote it"));
        }
        let header: Header = serde_json::from_slice(line).map_err(|_| damaged())?;
        if header.run != self.run {
            return Err(Error::input(
                "the checkpoint is of another run: its start, rule, edges or k differ",
            ));
        }
        header.turn.parse::<BigUint>().map(Count::from).map_err(|_| damaged())
    }
}

fn damaged() -> Error {
    Error::input("the checkpoint is damaged")
}

fn write_cells(cells: Cells, out: &mut impl Write) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, out);
    let mut put = |word: u64| out.write_all(&word.to_le_bytes());
    match cells {
        Cells::Bounded(grid) => {
            word_places(grid.width(), grid.height()).try_for_each(|(x, y)| put(grid.word(x, y)))?;
        }
        Cells::Open(pattern) => {
            let nodes = pattern.to_quadtree();
            put(nodes.len() as u64)?;
            let pair = |low, high| u64::from(low) | u64::from(high) << 32;
            for node in nodes {
                let words = match node {
                    QuadNode::Leaf(cells) => [0, cells, 0],
                    QuadNode::Branch { level, quarters: [a, b, c, d] } => {
                        [level.into(), pair(a, b), pair(c, d)]
                    }
                };
                words.into_iter().try_for_each(&mut put)?;
            }
        }
    }
    out.flush()
}

fn read_grid((width, height): (usize, usize), input: &mut impl Read) -> Result<Grid> {
    let mut grid = Grid::new(width, height)?;
    for (x, y) in word_places(width, height) {
        grid.add_word(x, y, read_word(input)?);
    }
    Ok(grid)
}

fn read_pattern(input: &mut impl Read) -> Result<Pattern> {
    let node = |words: [u64; 3]| match words {
        [0, cells, _] => QuadNode::Leaf(cells),
        [level, top, bottom] => QuadNode::Branch {
            level: level as u32,
            quarters: [top, top >> 32, bottom, bottom >> 32].map(|half| half as u32),
        },
    };
    let mut word = || read_word(input);
    let nodes = (0..word()?).map(|_| Ok(node([word()?, word()?, word()?])));
    Pattern::from_quadtree(&nodes.collect::<Result<Vec<_>>>()?).map_err(|error| match error {
        QuadtreeError::TooLarge(error) => error.into(),
        _ => damaged(),
    })
}

fn read_word(input: &mut impl Read) -> Result<u64> {
    let mut bytes = [0; 8];
    match input.read_exact(&mut bytes) {
        Ok(()) => Ok(u64::from_le_bytes(bytes)),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(damaged()),
        Err(error) => Err(error.into()),
    }
}

fn word_places(width: usize, height: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..height).flat_map(move |y| (0..width).step_by(64).map(move |x| (x, y)))
}

/// A stream, and the hash of all that has passed through it.
struct Hashed<S> {
    stream: S,
    hash: Sha256,
}

impl<S> Hashed<S> {
    fn new(stream: S) -> Self {
        let hash = Sha256::new();
        Self { stream, hash }
    }
}

impl<S: Read> Read for Hashed<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer).inspect(|&count| self.hash.update(&buffer[..count]))
    }
}

impl<S: Write> Write for Hashed<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes).inspect(|&count| self.hash.update(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
