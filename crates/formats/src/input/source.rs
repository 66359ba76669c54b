//! A stream, unzipped, decoded, and buffered within a limit.

use std::io::{self, BufReader, Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridgame_core::limits::default_memory_budget;
use gridgame_core::yielding;

use super::gzip::{self, Unzipper};
use crate::error::{Error, Result};
use crate::text;

/// The most text that one document may have, however much memory there is.
const MAX_BYTES: u64 = 4 << 30;

/// How much is asked of the stream at a time.
pub(super) const CHUNK: usize = 1 << 16;

type Reader<'a> = Box<dyn Read + Send + 'a>;

pub(super) struct Source<'a> {
    /// What has been read and not yet discarded.
    pub(super) buffer: Vec<u8>,
    /// Gone once it has ended, because a terminal would be read again.
    reader: Option<Reader<'a>>,
    path: Option<PathBuf>,
    zipped: bool,
    has_leftovers: Arc<AtomicBool>,
}

impl<'a> Source<'a> {
    /// The bytes of `reader`, unzipped if need be, with the first few in the buffer.
    pub(super) fn new(reader: Reader<'a>, path: Option<PathBuf>) -> Result<Self> {
        let mut source = Self {
            buffer: Vec::new(),
            reader: Some(reader),
            path,
            zipped: false,
            has_leftovers: Arc::default(),
        };
        source.byte(2)?;
        if source.buffer.starts_with(&gzip::MAGIC) {
            let zipped = BufReader::with_capacity(CHUNK, source.rewound());
            source.reader = Some(Box::new(Unzipper::new(zipped, source.has_leftovers.clone())));
            source.zipped = true;
            source.byte(2)?;
        }
        Ok(source)
    }

    /// Starts again from the first byte, as UTF-8.
    pub(super) fn decode(&mut self) {
        let sample = self.buffer.clone();
        let text = text::decoded(self.rewound(), &sample);
        self.reader = Some(Box::new(WithoutPadding { text, is_after_nul: false }));
    }

    fn rewound(&mut self) -> impl Read + Send + use<'a> {
        let rest = self.reader.take().unwrap_or_else(|| Box::new(io::empty()));
        Cursor::new(std::mem::take(&mut self.buffer)).chain(rest)
    }

    /// What the user should hear about the stream, once it has ended.
    pub(super) fn note(&self) -> Option<String> {
        let note = "the bytes after the end of the gzip data were ignored";
        self.has_leftovers.load(Relaxed).then(|| note.into())
    }

    /// The byte at `index` of the buffer, if the stream is that long.
    pub(super) fn byte(&mut self, index: usize) -> Result<Option<u8>> {
        while index >= self.buffer.len() && self.fill()? {}
        Ok(self.buffer.get(index).copied())
    }

    /// The index of the first byte from `from` on that is `wanted`, if there is one.
    pub(super) fn find(
        &mut self,
        mut from: usize,
        wanted: impl Fn(u8) -> bool,
    ) -> Result<Option<usize>> {
        while self.byte(from)?.is_some() {
            match self.buffer[from..].iter().position(|&byte| wanted(byte)) {
                Some(offset) => return Ok(Some(from + offset)),
                None => from = self.buffer.len(),
            }
        }
        Ok(None)
    }

    pub(super) fn has_ended(&self) -> bool {
        self.reader.is_none()
    }

    pub(super) fn fill_to_end(&mut self) -> Result<()> {
        while self.fill()? {}
        Ok(())
    }

    /// Adds what the stream has ready, and says whether there was any.
    fn fill(&mut self) -> Result<bool> {
        let Some(reader) = &mut self.reader else {
            return Ok(false);
        };
        yielding::offer(CHUNK);
        let (length, limit) = (self.buffer.len(), MAX_BYTES.min(default_memory_budget() / 4));
        if length as u64 > limit || self.buffer.try_reserve(CHUNK).is_err() {
            let unzipped = if self.zipped { "unzipped " } else { "" };
            return Err(Error::limit(format!(
                "the {unzipped}input is too large: the limit is {} MiB",
                limit >> 20
            )));
        }
        self.buffer.extend_from_slice(&[0; CHUNK]);
        let outcome = loop {
            match reader.read(&mut self.buffer[length..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome,
            }
        };
        self.buffer.truncate(length + *outcome.as_ref().unwrap_or(&0));
        if self.buffer.len() == length {
            self.reader = None;
        }
        outcome.map(|read| read > 0).map_err(|error| self.failure(error))
    }

    fn failure(&self, error: io::Error) -> Error {
        if self.zipped && error.raw_os_error().is_none() {
            return Error::input(format!("the gzip data is damaged or cut short: {error}"));
        }
        let path = self.path.as_deref().unwrap_or("the input".as_ref());
        Error::file("read", path, error)
    }
}

/// Drops a lone NUL, which shows as nothing and stands beside each character of a text that was
/// saved as UTF-16 without saying so. Of a run, which marks binary data or a hole, the rest stays.
struct WithoutPadding<R> {
    text: R,
    is_after_nul: bool,
}

impl<R: Read> Read for WithoutPadding<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.text.read(buffer)?;
            if memchr::memchr(0, &buffer[..count]).is_none() {
                self.is_after_nul = false;
                return Ok(count);
            }
            let mut kept = 0;
            for at in 0..count {
                let is_nul = buffer[at] == 0;
                buffer[kept] = buffer[at];
                kept += usize::from(std::mem::replace(&mut self.is_after_nul, is_nul) || !is_nul);
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}
