//! Finding the rule that a name stands for.

mod file;
mod golly;

use std::path::{Path, PathBuf};
use std::{env, io};

use file::{Reader, RuleFile};
use gridgame_core::{Automaton, Family, RuleError};

pub use self::golly::golly_patterns;
use crate::error::{Error, Remedy, Result};
use crate::text::{printable, quoted};

/// The places in which a rule's name is looked up.
///
/// The default has only the built-in rules. Nothing is read until a name is [found](Self::find).
///
/// ```
/// use gridgame_formats::{Remedy, RuleFolders};
///
/// let folders = RuleFolders::default().with_folder("my-rules").with_environment();
/// assert_eq!(folders.find("WireWorld", None)?.states(), 4);
/// assert_eq!(folders.find("Unheard-of", None).unwrap_err().remedy(), Some(Remedy::GiveRuleFolder));
/// # Ok::<(), gridgame_formats::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleFolders {
    at_hand: Vec<Automaton>,
    given: Vec<PathBuf>,
    /// Those of `GRIDGAME_RULES`.
    listed: Vec<PathBuf>,
    asks_golly: bool,
    reader: Reader,
}

impl RuleFolders {
    /// With one more folder, after those given so far.
    #[must_use]
    pub fn with_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.given.push(folder.into());
        self
    }

    /// With the folders that `GRIDGAME_RULES` lists, as `PATH` would, and an installed Golly's.
    #[must_use]
    pub fn with_environment(self) -> Self {
        let list = env::var_os("GRIDGAME_RULES").unwrap_or_default();
        let listed = env::split_paths(&list).filter(|path| !path.as_os_str().is_empty()).collect();
        Self { listed, asks_golly: true, ..self }
    }

    /// With files that come from `read`, where there is no file system. It is given each path that
    /// would be tried, and fails with [`NotFound`](io::ErrorKind::NotFound) if there is no such file.
    #[must_use]
    pub fn with_reader(self, read: fn(&Path) -> io::Result<Vec<u8>>) -> Self {
        Self { reader: Reader::Given(read), ..self }
    }

    /// With a rule table that is already at hand. Its name then means that table, and no other rule.
    #[must_use]
    pub fn with_automaton(mut self, automaton: Automaton) -> Self {
        if automaton.family() == Family::Table {
            self.at_hand.push(automaton);
        }
        self
    }

    /// The rule that `name` spells or names. `beside` is the file of the pattern that has it.
    ///
    /// A name is looked for as `NAME.rule`, `NAME.table` and `NAME.tree`: beside the pattern, in
    /// the [given](Self::with_folder) folders and in `GRIDGAME_RULES`. Then come the
    /// [built-in](Automaton::named) rules, and last the folders of an installed Golly.
    pub fn find(&self, name: &str, beside: Option<&Path>) -> Result<Automaton, Error> {
        let stem = name.trim();
        if let Some(table) = self.at_hand.iter().rfind(|table| table.to_string() == stem) {
            return Ok(table.clone());
        }
        let built_in = match name.parse::<Automaton>() {
            Ok(automaton) if !is_built_in(&automaton, name) => return Ok(automaton),
            parsed if !is_file_name(stem) => return parsed.map_err(|error| refusal(&error, name)),
            parsed => parsed,
        };

        let mut folders = self.own_folders(beside);
        if self.asks_golly && built_in.is_err() {
            folders.extend(golly::rule_folders());
        }
        let mut colours_alone = None;
        for file in RuleFile::all(stem, &folders, self.reader) {
            let file = file?;
            if file.has_transitions() {
                return file.compile(stem, colours_alone.as_ref(), &folders);
            }
            colours_alone.get_or_insert(file);
        }
        built_in.or_else(|error| match (colours_alone, error) {
            // This fails, and says what the file lacks.
            (Some(file), _) => file.compile(stem, None, &[]),
            (None, error @ RuleError::Name { .. }) => Err(not_found(&error, stem, &folders)),
            (None, error) => Err(misspelt(&error, name, &folders)),
        })
    }

    /// Reads the `.rule`, `.table` or `.tree` file at `path`, which the user has chosen.
    pub fn open(&self, path: &Path) -> Result<Automaton, Error> {
        let file = RuleFile::read(path.into(), self.reader)?;
        file.compile(&file.name(), None, &self.own_folders(Some(path)))
    }

    pub(crate) fn has_tables_at_hand(&self) -> bool {
        !self.at_hand.is_empty()
    }

    /// All but Golly's.
    fn own_folders(&self, beside: Option<&Path>) -> Vec<PathBuf> {
        beside.map(folder_of).iter().chain(&self.given).chain(&self.listed).cloned().collect()
    }
}

/// Whether `text` gave `automaton` as a name that a file may take over. Those of two-state rules,
/// and so `LifeHistory`, always mean the same. Generations cannot be spelt without a number.
fn is_built_in(automaton: &Automaton, text: &str) -> bool {
    match automaton.family() {
        Family::Generations => !text.contains(|symbol: char| symbol.is_ascii_digit()),
        family => family == Family::Table,
    }
}

/// Whether `name` can only mean a file within a folder, on any system.
fn is_file_name(name: &str) -> bool {
    let is_special = |symbol: char| symbol.is_control() || "/\\:*?\"<>|".contains(symbol);
    (1..=240).contains(&name.len()) && !name.starts_with('.') && !name.contains(is_special)
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")).into()
}

/// The error for text that is neither a rule nor fit to be looked for.
fn refusal(error: &RuleError, text: &str) -> Error {
    let is_path = text.starts_with("./")
        || text.contains("../")
        || text.contains('\\')
        || file::has_ending(text.trim_end());
    match error {
        _ if is_path => {
            let cause =
                format!("{} is a path, but a rule is given by its name alone", quoted(text));
            Error::input(cause).at(text).with_remedy(Remedy::GiveRuleFolder)
        }
        RuleError::Name { .. } => {
            let cause =
                format!("{} is not a known rule, and no file can have that name", quoted(text));
            Error::input(cause).at(text).with_hint(error.hint())
        }
        _ => Error::rule(error, text),
    }
}

fn not_found(error: &RuleError, name: &str, folders: &[PathBuf]) -> Error {
    let hint = if file::has_ending(name) {
        "give the rule's name without the ending of its file".into()
    } else {
        let file = quoted(&format!("{name}.rule"));
        format!("put {file} beside the pattern, or {}", error.hint())
    };
    Error::input(format!("{} is not a known rule{}", quoted(name), looked_in(folders)))
        .at(name)
        .with_hint(hint)
        .with_remedy(Remedy::GiveRuleFolder)
}

/// A name such as `3Loops` looks like a rule with a mistake in it, and may be either. `B9` and
/// `R2,C2` can hardly be names.
fn misspelt(error: &RuleError, text: &str, folders: &[PathBuf]) -> Error {
    let has_word = text.split(|symbol: char| !symbol.is_alphabetic()).any(|word| word.len() > 2);
    let looked_in = if has_word { looked_in(folders) } else { String::new() };
    Error::rule(error, text).with_hint(format!("{}{looked_in}", error.hint()))
}

fn looked_in(folders: &[PathBuf]) -> String {
    let mut places = Vec::new();
    for folder in folders {
        let remark = if folder.is_dir() { "" } else { " (no such folder)" };
        let place = format!("{}{remark}", printable(&folder.to_string_lossy()));
        if !places.contains(&place) {
            places.push(place);
        }
    }
    // A browser's folders have no names that its user knows.
    if places.is_empty() || cfg!(target_family = "wasm") {
        return String::new();
    }
    format!("; no rule file has that name in {}", places.join(", "))
}
