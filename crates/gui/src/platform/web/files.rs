//! Files, where there is no file system.
//!
//! A path from the root is a key in the page's storage. Any other is read from the files that the
//! user has picked or dropped, and is written as a download.

use std::io::{self, BufWriter, Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use gridgame_formats::{Document, Error, ReadOptions, RuleFolders};
use js_sys::Uint8Array;

pub(crate) use super::page::owner;
use super::{page, worker};

/// The most bytes of a file, all of which is held in memory.
const LARGEST: usize = 64 << 20;

/// No browser stores more for a site, so there is no point in writing on.
const LARGEST_STORED: usize = 8 << 20;

/// As the page spells it.
fn key(path: &Path) -> String {
    let parts = path.components().filter(|part| *part != Component::CurDir);
    PathBuf::from_iter(parts).to_string_lossy().into_owned()
}

fn too_large() -> io::Error {
    let cause = format!("in a browser the limit for a file is {} MiB", LARGEST >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, cause)
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path.has_root() {
        let text = page::stored(&key(path)).map_err(page::error)?.ok_or(io::ErrorKind::NotFound)?;
        let zipped = BASE64_STANDARD.decode(text).map_err(io::Error::other)?;
        GzDecoder::new(&zipped[..]).read_to_end(&mut bytes)?;
    } else if length(path).ok_or(io::ErrorKind::NotFound)? > LARGEST as u64 {
        return Err(too_large());
    } else {
        bytes = Uint8Array::new(&worker::wait_for(&page::read_file(&key(path)))?).to_vec();
    }
    Ok(bytes)
}

pub(crate) fn open(path: &Path) -> io::Result<Cursor<Vec<u8>>> {
    read(path).map(Cursor::new)
}

pub(crate) fn open_document(path: &Path, options: &ReadOptions) -> Result<Document, Error> {
    let mut options = options.clone();
    options.path = Some(path.into());
    Document::parse(&read(path)?, &options)
}

/// The places for rule files that the user need not name: all that was picked or dropped.
pub(crate) fn rule_folders() -> RuleFolders {
    RuleFolders::default().with_reader(read).with_folder(".")
}

pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(page::list(&key(folder)).map_err(page::error)?.into_iter().map(PathBuf::from).collect())
}

pub(crate) fn is_dir(path: &Path) -> bool {
    length(path).is_none() && list(path).is_ok_and(|entries| !entries.is_empty())
}

/// The length of a regular file.
pub(crate) fn length(path: &Path) -> Option<u64> {
    if path.has_root() {
        return page::stored(&key(path)).ok()?.map(|text| text.len() as u64);
    }
    page::length_of(&key(path)).map(|length| length as u64)
}

/// Whether writing to `path` would replace something, which a download never does.
pub(crate) fn is_taken(path: &Path) -> bool {
    path.has_root() && length(path).is_some()
}

/// No other program writes to these files.
pub(crate) fn stamp(_: &Path) -> Option<(u64, SystemTime)> {
    None
}

/// A folder is there as soon as it has a file.
pub(crate) fn create_dir_all(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    page::store(&key(path.as_ref()), None).map_err(page::error)
}

pub(crate) fn remove_dir_all(folder: impl AsRef<Path>) -> io::Result<()> {
    list(folder.as_ref())?.iter().try_for_each(remove_file)
}

/// A file that appears, whole, at [`commit`](Self::commit).
pub(crate) struct Output {
    path: PathBuf,
    bytes: BufWriter<Encoder>,
}

enum Encoder {
    Plain(Vec<u8>),
    Gzip(GzEncoder<Vec<u8>>),
}

impl Output {
    pub(crate) fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref().to_owned();
        let encoder = match path.has_root() || path.extension().is_some_and(|it| it == "gz") {
            true => Encoder::Gzip(GzEncoder::new(Vec::new(), Compression::fast())),
            false => Encoder::Plain(Vec::new()),
        };
        Ok(Self { path, bytes: BufWriter::new(encoder) })
    }

    /// It does not yield, so it may be called under a lock.
    pub(crate) fn commit(self) -> Result<(), Error> {
        let bytes = match self.bytes.into_inner().map_err(|error| error.into_error())? {
            Encoder::Plain(bytes) => bytes,
            Encoder::Gzip(encoder) => encoder.finish()?,
        };
        if self.path.has_root() {
            let text = BASE64_STANDARD.encode(bytes);
            page::store(&key(&self.path), Some(&text)).map_err(page::error)?;
        } else {
            page::download(&key(&self.path), &bytes);
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        worker::yield_if_due();
        let length = match self.bytes.get_ref() {
            Encoder::Plain(file) => file.len() + bytes.len(),
            Encoder::Gzip(encoder) => encoder.get_ref().len(),
        };
        if self.path.has_root() && length > LARGEST_STORED {
            return Err(page::storage_full());
        } else if length > LARGEST {
            return Err(too_large());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Write for Encoder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(file) => file.write(bytes),
            Self::Gzip(encoder) => encoder.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A file that names its page. It is free once that page has gone.
#[derive(Debug)]
pub(crate) struct Lock(String);

impl Lock {
    pub(crate) fn claim(path: &Path) -> io::Result<Self> {
        let key = key(path);
        if page::stored(&key).map_err(page::error)?.is_some_and(|owner| page::is_open(&owner)) {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        page::store(&key, Some(&owner())).map_err(page::error)?;
        Ok(Self(key))
    }

    /// Without HTTPS, a page cannot tell which others are open, and takes their locks too.
    pub(crate) fn is_held(&self) -> bool {
        page::stored(&self.0).is_ok_and(|stored| stored == Some(owner()))
    }
}
