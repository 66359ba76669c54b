//! `run --checkpoint`: a long run's state, on disk.
//!
//! A checkpoint is a line of JSON (the [`Header`]), the cells, and the SHA-256 of both. A bounded
//! grid's cells are its rows as little-endian 64-bit words. The open plane's are the number of
//! quadtree nodes and then each node.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use gridgame_core::{BigUint, Cells, Count, Grid, Pattern, QuadNode, QuadtreeError, World};
use gridgame_formats::RuleSpec;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::console::Console;
use crate::error::{Error, Result};

const OPENING: &[u8] = br#"{"format":"gridgame checkpoint","#;
const VERSION: u64 = 1;

/// Saves come soon at first and then ever more rarely, down to one in this time.
const LONGEST_INTERVAL: Duration = Duration::from_secs(60);
const FIRST_INTERVAL: Duration = Duration::from_secs(1);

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

pub(super) struct Checkpoint<'a> {
    console: &'a Console<'a>,
    path: &'a Path,
    run: String,
    interval: Duration,
    due: Instant,
}

impl<'a> Checkpoint<'a> {
    /// The checkpoint at `path` of the run from `start` to the turn `last`. It need not exist.
    pub(super) fn new(
        console: &'a Console,
        path: &'a Path,
        start: &World,
        last: &Count,
    ) -> Result<Self> {
        if std::fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Err(refusal(path, "is not a regular file"));
        }
        if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz")) {
            return Err(
                Error::usage("a checkpoint cannot be zipped").hint("choose a name without .gz")
            );
        }
        drop(console.output(Some(path))?);
        let mut hasher = Hashed::new(io::sink());
        writeln!(hasher, "{} {} {last}", RuleSpec::of(start), start.turn())?;
        write_cells(start.cells(), &mut hasher)?;
        Ok(Self {
            console,
            path,
            run: format!("{:x}", hasher.hash.finalize()),
            interval: FIRST_INTERVAL,
            due: Instant::now() + FIRST_INTERVAL,
        })
    }

    pub(super) fn path(&self) -> &Path {
        self.path
    }

    /// The state that was saved, if any was.
    pub(super) fn load(&self, start: &World) -> Result<Option<World>> {
        let unreadable = |error| Error::io("read", self.path.display(), error);
        let mut file = match File::open(self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => BufReader::new(opened.map_err(unreadable)?),
        };
        let mut line = Vec::new();
        let mut head = file.by_ref().take(1 << 16);
        // An empty file, as `mktemp` makes it, holds nothing that could be lost.
        if head.read_until(b'\n', &mut line).map_err(unreadable)? == 0 {
            return Ok(None);
        }
        let turn = self.accept(&line)?;
        let mut body = Hashed::new(file);
        body.hash.update(&line);
        let mut world = read_body(start, body).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidData => self.damaged(),
            _ => unreadable(error),
        })?;
        world.set_turn(turn);
        world.set_settings(start.settings())?;
        Ok(Some(world))
    }

    /// The turn in a header, if it is that of this run.
    fn accept(&self, line: &[u8]) -> Result<Count> {
        if !line.starts_with(OPENING) {
            return Err(refusal(self.path, "is not a checkpoint"));
        }
        let Versioned { version } = serde_json::from_slice(line).map_err(|_| self.damaged())?;
        if version > VERSION {
            let fault = format!(
                "is a checkpoint of version {version}, but this release reads only version {VERSION}"
            );
            return Err(
                refusal(self.path, &fault).hint("go on with the newer gridgame that wrote it")
            );
        }
        let header: Header = serde_json::from_slice(line).map_err(|_| self.damaged())?;
        if header.run != self.run {
            let fault = "is the checkpoint of another run: its start, rule, edges or k differ";
            return Err(refusal(self.path, fault));
        }
        let turn = header.turn.parse::<BigUint>();
        turn.map(Count::from).map_err(|_| self.damaged())
    }

    fn damaged(&self) -> Error {
        refusal(self.path, "is a damaged checkpoint")
    }

    pub(super) fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    pub(super) fn save(&mut self, world: &World) -> Result {
        let started = Instant::now();
        let header = Header {
            format: "gridgame checkpoint".to_owned(),
            version: VERSION,
            run: self.run.clone(),
            turn: world.turn().to_string(),
        };
        let mut file = Hashed::new(self.console.output(Some(self.path))?);
        let failed = |error| Error::io("write", self.path.display(), error);
        serde_json::to_writer(&mut file, &header).map_err(|error| failed(error.into()))?;
        writeln!(file).and_then(|()| write_cells(world.cells(), &mut file)).map_err(failed)?;
        let Hashed { mut stream, hash } = file;
        stream.write_all(&hash.finalize()).map_err(failed)?;
        stream.finish()?;
        // However large the state, saving takes at most a twentieth of the time.
        self.interval = LONGEST_INTERVAL.min(2 * self.interval);
        self.due = Instant::now() + self.interval.max(20 * started.elapsed());
        Ok(())
    }

    /// Removes the file once the answer is safe, unless the answer has taken its place.
    pub(super) fn remove(self) -> Result {
        let mut opening = Vec::new();
        let read = |file: File| file.take(OPENING.len() as u64).read_to_end(&mut opening);
        if File::open(self.path).and_then(read).is_ok() && opening == OPENING {
            std::fs::remove_file(self.path)
                .map_err(|error| Error::io("remove", self.path.display(), error))?;
        }
        Ok(())
    }
}

fn refusal(path: &Path, fault: &str) -> Error {
    Error::usage(format!("{} {fault}", path.display()))
        .hint("it was left as it is; name another file, or remove it to start afresh")
}

fn write_cells(cells: Cells, out: &mut impl Write) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, out);
    let mut put = |word: u64| out.write_all(&word.to_le_bytes());
    match cells {
        Cells::Bounded(grid) => word_places(grid).try_for_each(|(x, y)| put(grid.word(x, y)))?,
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

/// Reads cells of the same kind and size as `start` has, and holds them to the closing hash.
fn read_body(start: &World, mut body: Hashed<impl Read>) -> io::Result<World> {
    let mut take = || {
        let mut bytes = [0; 8];
        body.read_exact(&mut bytes).map(|()| u64::from_le_bytes(bytes))
    };
    let world = match start.cells() {
        Cells::Bounded(like) => {
            let mut grid = Grid::new(like.width(), like.height()).map_err(io::Error::other)?;
            for (x, y) in word_places(like) {
                grid.add_word(x, y, take()?);
            }
            World::new(grid, start.rule(), start.edges()).map_err(io::Error::other)?
        }
        Cells::Open(_) => {
            let node = |words: [u64; 3]| match words {
                [0, cells, _] => QuadNode::Leaf(cells),
                [level, top, bottom] => QuadNode::Branch {
                    level: level as u32,
                    quarters: [top, top >> 32, bottom, bottom >> 32].map(|half| half as u32),
                },
            };
            let nodes = (0..take()?).map(|_| Ok(node([take()?, take()?, take()?])));
            let pattern = Pattern::from_quadtree(&nodes.collect::<io::Result<Vec<_>>>()?);
            let pattern = pattern.map_err(|error| match error {
                QuadtreeError::TooLarge(error) => io::Error::other(error),
                _ => io::ErrorKind::InvalidData.into(),
            })?;
            World::open(pattern, start.rule())
        }
    };
    let Hashed { stream, hash } = body;
    let mut closing = Vec::new();
    stream.take(64).read_to_end(&mut closing)?;
    match closing[..] == hash.finalize()[..] {
        true => Ok(world),
        false => Err(io::ErrorKind::InvalidData.into()),
    }
}

fn word_places(grid: &Grid) -> impl Iterator<Item = (usize, usize)> {
    (0..grid.height()).flat_map(|y| (0..grid.width()).step_by(64).map(move |x| (x, y)))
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
