//! Where a command writes its result.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gridgame_formats::OutputFile;

use super::{Console, Source};
use crate::error::Result;

/// Stdout, or a file that takes the place of the old one only at [`finish`](Self::finish).
pub(crate) struct Output<'a> {
    console: &'a Console<'a>,
    file: Option<OutputFile>,
    path: Option<PathBuf>,
    /// Whether the watchdog has been told of the temporary file.
    registered: bool,
}

impl Console<'_> {
    /// Opens a file, or stdout for `-` or no path. Call it before long work: it finds out now
    /// whether the file can be written.
    pub(crate) fn output(&self, path: Option<&Path>) -> Result<Output<'_>> {
        let path = path.filter(|&path| path != "-");
        let file = path.map(OutputFile::create).transpose()?;
        Ok(Output { console: self, file, path: path.map(Path::to_owned), registered: false })
    }
}

impl Output<'_> {
    pub(crate) fn is_file(&self) -> bool {
        self.file.is_some()
    }

    pub(crate) fn would_replace(&self, source: &Source) -> bool {
        self.path.as_deref().is_some_and(|path| source.is_at(path))
    }

    pub(crate) fn finish(mut self) -> Result {
        match self.file.take() {
            Some(file) => Ok(file.commit()?),
            None => Ok(self.flush()?),
        }
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(file) = &mut self.file else {
            return self.console.stdout().write(bytes);
        };
        let written = file.write(bytes);
        if !self.registered
            && let Some(path) = file.temporary_path()
        {
            self.console.interrupt.remove_on_exit(path);
            self.registered = true;
        }
        written
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.file {
            Some(file) => file.flush(),
            None => self.console.stdout().flush(),
        }
    }
}
