//! A rule file on the disk, and the colours that other files may give it.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use gridgame_core::Automaton;
use gridgame_core::limits::MAX_RULE_FILE_BYTES;

use super::is_file_name;
use crate::error::{Error, Result};
use crate::rule_file::{self, ENDINGS};
use crate::text::{lines, printable};

pub(super) fn has_ending(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.contains(&ending))
}

/// Where the files are.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(super) enum Reader {
    #[default]
    FileSystem,
    Given(fn(&Path) -> io::Result<Vec<u8>>),
}

impl PartialEq for Reader {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Given(own), Self::Given(other)) => std::ptr::fn_addr_eq(own, other),
            pair => matches!(pair, (Self::FileSystem, Self::FileSystem)),
        }
    }
}

pub(super) struct RuleFile {
    path: PathBuf,
    text: String,
    reader: Reader,
}

impl RuleFile {
    /// Each file of the rule `name`, which is read when its turn comes.
    pub(super) fn all(
        name: &str,
        folders: &[PathBuf],
        reader: Reader,
    ) -> impl Iterator<Item = Result<Self>> {
        let paths =
            move |folder: &PathBuf| ENDINGS.map(|ending| folder.join(format!("{name}.{ending}")));
        // Opening a pipe could wait for ever.
        let may_be_file = move |path: &PathBuf| reader != Reader::FileSystem || path.is_file();
        let is_absent =
            |error: &Error| error.io_error().is_some_and(|it| it.kind() == io::ErrorKind::NotFound);
        let files = folders.iter().flat_map(paths).filter(may_be_file);
        files
            .map(move |path| Self::read(path, reader))
            .filter(move |file| !file.as_ref().is_err_and(is_absent))
    }

    pub(super) fn read(path: PathBuf, reader: Reader) -> Result<Self> {
        match text_of(&path, reader) {
            Ok(Some(text)) => Ok(Self { path, text, reader }),
            Ok(None) => Err(Error::limit(format!(
                "the rule file {} is too large: the limit is {} MiB",
                printable(&path.to_string_lossy()),
                MAX_RULE_FILE_BYTES >> 20
            ))),
            Err(error) => Err(Error::file("read", &path, error)),
        }
    }

    /// What follows `@RULE`, or else the file's name without its ending.
    pub(super) fn name(&self) -> Cow<'_, str> {
        let declared = rule_file::section(&self.text, "@RULE")
            .and_then(|rule| lines(rule).next()?.split_whitespace().nth(1));
        declared
            .map_or_else(|| self.path.file_stem().unwrap_or_default().to_string_lossy(), Cow::from)
    }

    pub(super) fn has_transitions(&self) -> bool {
        rule_file::has_transitions(&self.text)
    }

    /// As in Golly, the colours are those of an `earlier` file of that name, or the file's own, or
    /// for `Worm-2` those of `Worm-shared`. They become part of the text, which may outlive the files.
    pub(super) fn compile(
        &self,
        name: &str,
        earlier: Option<&Self>,
        folders: &[PathBuf],
    ) -> Result<Automaton> {
        let compile = |text: &str| {
            rule_file::compile(name, text).map_err(|error| {
                let path = self.path.to_string_lossy();
                error.locate(text, 1).within(&printable(&path)).in_file(&path)
            })
        };
        // Mistakes are to be placed in the file as it is.
        let automaton = compile(&self.text)?;

        let shared = match name.rsplit_once('-') {
            Some((family, _)) if self.colours().is_none() && is_file_name(name) => {
                Self::all(&format!("{family}-shared"), folders, self.reader).next().transpose()?
            }
            _ => None,
        };
        let Some(colours) = earlier.into_iter().chain(&shared).find_map(Self::colours) else {
            return Ok(automaton);
        };
        let rest = self.colours().map_or(self.text.clone(), |own| self.text.replacen(own, "", 1));
        compile(&format!("{rest}\n{colours}"))
    }

    fn colours(&self) -> Option<&str> {
        rule_file::section(&self.text, "@COLORS")
    }
}

/// `None` if the file is too large.
fn text_of(path: &Path, reader: Reader) -> io::Result<Option<String>> {
    let (mut bytes, limit) = (Vec::new(), MAX_RULE_FILE_BYTES as u64);
    if let Reader::Given(read) = reader {
        bytes = read(path)?;
    } else {
        let file = File::open(path)?;
        if file.metadata()?.len() > limit {
            return Ok(None);
        }
        // A file may grow, or not tell its size. One byte too many is enough for a refusal.
        file.take(limit + 1).read_to_end(&mut bytes)?;
    }
    (bytes.len() <= MAX_RULE_FILE_BYTES).then(|| rule_file::decode(&bytes)).transpose()
}
