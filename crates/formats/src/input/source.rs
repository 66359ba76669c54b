//! A stream, unzipped, in UTF-8, and buffered within a limit.

use std::io::{self, Cursor, Read};
use std::path::PathBuf;

use flate2::read::MultiGzDecoder;
use gridgame_core::limits::default_memory_budget;

use crate::error::{Error, Result};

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
}

impl<'a> Source<'a> {
    pub(super) fn new(reader: Reader<'a>, path: Option<PathBuf>) -> Result<Self> {
        let mut source = Self { buffer: Vec::new(), reader: Some(reader), path, zipped: false };
        source.byte(2)?;
        if source.buffer.starts_with(&[0x1f, 0x8b]) {
            let start = Cursor::new(std::mem::take(&mut source.buffer));
            let rest = source.reader.take().unwrap_or_else(|| Box::new(io::empty()));
            source.reader = Some(Box::new(MultiGzDecoder::new(start.chain(rest))));
            source.zipped = true;
            source.byte(2)?;
        }
        match source.buffer[..] {
            [0xff, 0xfe, ..] | [1..0x80, 0, ..] => source.decode_utf16(u16::from_le_bytes)?,
            [0xfe, 0xff, ..] | [0, 1..0x80, ..] => source.decode_utf16(u16::from_be_bytes)?,
            _ => {}
        }
        if source.buffer.starts_with("\u{feff}".as_bytes()) {
            source.buffer.drain(..3);
        }
        Ok(source)
    }

    fn decode_utf16(&mut self, unit: fn([u8; 2]) -> u16) -> Result<()> {
        self.fill_to_end()?;
        let (pairs, odd_byte) = self.buffer.as_chunks();
        let text: String = char::decode_utf16(pairs.iter().copied().map(unit))
            .map(|symbol| symbol.unwrap_or(char::REPLACEMENT_CHARACTER))
            .chain(odd_byte.iter().map(|&byte| byte.into()))
            .collect();
        self.buffer = text.into();
        Ok(())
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
