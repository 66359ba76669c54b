//! Where a command reads from.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use gridgame_formats::{Input, ReadOptions, is_link};
use same_file::Handle;

use super::Console;
use crate::error::{Error, Result};

/// A file, a link that was given in its place, or stdin.
pub(crate) struct Source<'a> {
    console: &'a Console<'a>,
    file: Option<(&'a Path, File)>,
    link: Option<&'a str>,
    /// Known only for a regular file.
    length: Option<u64>,
    position: AtomicU64,
}

impl Console<'_> {
    /// Opens a file or a link, or stdin for `-` or no path.
    pub(crate) fn source<'a>(&'a self, path: Option<&'a Path>) -> Result<Source<'a>> {
        let mut source = Source {
            console: self,
            file: None,
            link: None,
            length: None,
            position: AtomicU64::new(0),
        };
        let Some(path) = path.filter(|&path| path != "-") else {
            if self.terminals.stdin {
                let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
                self.note(format!("type or paste the input, and end it with {end}"));
            }
            return Ok(source);
        };
        if let Some(link) = path.to_str().filter(|text| is_link(text) && !path.exists()) {
            return Ok(Source { link: Some(link), length: Some(link.len() as u64), ..source });
        }
        let failed = |error| Error::io("read", path.display(), error);
        let file = File::open(path).map_err(failed)?;
        let metadata = file.metadata().map_err(failed)?;
        if metadata.is_dir() {
            return Err(failed(io::ErrorKind::IsADirectory.into()));
        }
        source.length = metadata.is_file().then_some(metadata.len());
        source.file = Some((path, file));
        Ok(source)
    }
}

impl Source<'_> {
    /// What errors call it.
    pub(crate) fn name(&self) -> String {
        let path = self.file.as_ref().map(|(path, _)| path.display());
        let other = if self.link.is_some() { "the argument" } else { "stdin" };
        path.map_or(other.to_owned(), |path| path.to_string())
    }

    /// Whether a read may have to wait for a writer.
    pub(crate) fn may_wait(&self) -> bool {
        self.length.is_none()
    }

    pub(crate) fn is_at(&self, path: &Path) -> bool {
        let own = match &self.file {
            Some((_, file)) => file.try_clone().and_then(Handle::from_file),
            None => Handle::stdin(),
        };
        // Opening a pipe to look at it would wait for a writer.
        path.is_file()
            && own.is_ok_and(|own| Handle::from_path(path).is_ok_and(|other| own == other))
    }

    /// Reads a document, or the start of a batch.
    ///
    /// With `eager`, one line of JSON from a pipe already counts as a batch, because its writer may
    /// wait for the answer before sending another.
    pub(crate) fn input(&self, options: &ReadOptions, eager: bool) -> Result<Input<'_>> {
        let mut options = options.clone();
        options.path = self.file.as_ref().map(|&(path, _)| path.to_owned());
        options.eager = eager && self.may_wait();
        Input::read(self, &options).map_err(|error| self.blame(error))
    }

    pub(crate) fn blame(&self, error: impl Into<Error>) -> Error {
        error.into().within(self.name())
    }

    /// The share of a file that its first `bytes` bytes are. A zipped file's is that read so far.
    pub(crate) fn share_of(&self, bytes: u64) -> Option<f64> {
        Some(bytes.min(self.position.load(SeqCst)) as f64 / self.length? as f64)
    }
}

impl Read for &Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let console = self.console;
        if self.may_wait() {
            console.awaiting_input.store(true, SeqCst);
            console.flush_early();
        }
        let outcome = match (self.file.as_ref(), self.link) {
            (Some((_, file)), _) => Read::read(&mut &*file, buffer),
            (_, Some(link)) => {
                (&link.as_bytes()[self.position.load(SeqCst) as usize..]).read(buffer)
            }
            _ => console.stdin.read(buffer),
        };
        console.awaiting_input.store(false, SeqCst);
        outcome.inspect(|&count| _ = self.position.fetch_add(count as u64, SeqCst))
    }
}
