//! The file system.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub(crate) use std::fs::{create_dir_all, remove_dir_all, remove_file};

use gridgame_formats::{Document, Error, ReadOptions, RuleFolders};

pub(crate) type Output = gridgame_formats::OutputFile;

pub(crate) fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

pub(crate) fn open_document(path: &Path, options: &ReadOptions) -> Result<Document, Error> {
    Document::open_with(path, options)
}

/// The places for rule files that the user need not name.
pub(crate) fn rule_folders() -> RuleFolders {
    RuleFolders::default().with_environment()
}

pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

pub(crate) fn is_dir(path: &Path) -> bool {
    path.is_dir()
}

/// The length of a regular file.
pub(crate) fn length(path: &Path) -> Option<u64> {
    fs::metadata(path).ok().filter(|file| file.is_file()).map(|file| file.len())
}

/// Whether writing to `path` would replace something.
pub(crate) fn is_taken(path: &Path) -> bool {
    path.exists()
}

/// What tells that another program has written to a file.
pub(crate) fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let file = fs::metadata(path).ok()?;
    Some((file.len(), file.modified().ok()?))
}

/// What no other running gridgame is called.
pub(crate) fn owner() -> String {
    std::process::id().to_string()
}

/// A lock that the system frees when the process ends, however it does.
#[derive(Debug)]
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    pub(crate) fn claim(path: &Path) -> io::Result<Self> {
        let file = File::create(path)?;
        file.try_lock()?;
        Ok(Self { _file: file })
    }

    /// Here nobody can take it away.
    pub(crate) fn is_held(&self) -> bool {
        true
    }
}
