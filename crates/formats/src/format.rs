//! The formats and their names.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use gridgame_core::Automaton;

use crate::Error;
use crate::text::quoted;

/// A way of writing cells down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A puzzle object or a bare array of rows. An answer is written as the bare array.
    Json,
    /// The same as [`Json`](Self::Json), but always written as the whole object.
    Puzzle,
    /// A grid, rules and k among prose or code, as the problem is printed. It is written as JSON.
    Statement,
    /// The input of an online judge.
    Judge,
    /// Rows of `0` and `1` or of other states, or a picture.
    Text,
    /// Rows of separated cells.
    Csv,
    /// The code of a still life, oscillator or spaceship, such as `xq4_153`. It is only read.
    Apgcode,
    /// Golly's run-length encoding.
    Rle,
    /// Plaintext: a picture of `.` and `O`.
    Cells,
    /// Life 1.05: pictures in blocks.
    Life105,
    /// Life 1.06: a list of coordinates.
    Life106,
    /// Golly's quadtree format, which holds patterns of any size.
    Macrocell,
    /// One line of JSON with the rule, generation, population and bounds. It is only written.
    Summary,
    /// A NumPy array, as `numpy.save` writes it. It is the only format that is not text.
    Npy,
    /// A Netpbm bitmap, in which black is alive.
    Pbm,
    /// The files of Mirek's Cellebration. They are only read.
    MCell,
    /// The part of a web address from `#` on, which holds the cells, the rule, the edges and k. It
    /// is read with or without the address before it.
    Link,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Json,
        Self::Puzzle,
        Self::Statement,
        Self::Judge,
        Self::Text,
        Self::Csv,
        Self::Apgcode,
        Self::Rle,
        Self::Cells,
        Self::Life105,
        Self::Life106,
        Self::Macrocell,
        Self::Summary,
        Self::Npy,
        Self::Pbm,
        Self::MCell,
        Self::Link,
    ];

    /// The name by which it is parsed and displayed.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Puzzle => "puzzle",
            Self::Statement => "statement",
            Self::Judge => "judge",
            Self::Text => "text",
            Self::Csv => "csv",
            Self::Apgcode => "apgcode",
            Self::Rle => "rle",
            Self::Cells => "cells",
            Self::Life105 => "life105",
            Self::Life106 => "life106",
            Self::Macrocell => "mc",
            Self::Summary => "summary",
            Self::Npy => "npy",
            Self::Pbm => "pbm",
            Self::MCell => "mcl",
            Self::Link => "link",
        }
    }

    /// The usual extension, without a dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Json | Self::Puzzle | Self::Statement | Self::Summary => "json",
            Self::Judge | Self::Text | Self::Apgcode | Self::Link => "txt",
            Self::Life105 | Self::Life106 => "lif",
            Self::Csv
            | Self::Rle
            | Self::Cells
            | Self::Macrocell
            | Self::Npy
            | Self::Pbm
            | Self::MCell => self.name(),
        }
    }

    /// The format that a file name's extension asks for, before any `.gz`.
    ///
    /// ```
    /// use gridgame_formats::Format;
    ///
    /// assert_eq!(Format::from_path("gun.RLE.gz".as_ref()), Some(Format::Rle));
    /// ```
    pub fn from_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
            "jsonl" | "ndjson" => Some(Self::Json),
            "txt" => Some(Self::Text),
            "lif" | "life" => Some(Self::Life105),
            name => name.parse().ok().filter(|&format| format != Self::Apgcode),
        }
    }

    /// Whether it can be read.
    pub const fn is_readable(self) -> bool {
        !matches!(self, Self::Summary)
    }

    /// Whether it can be written.
    pub const fn is_writable(self) -> bool {
        !matches!(self, Self::Apgcode | Self::MCell)
    }

    /// Checks that it can hold whatever states the cells may come to have under `automaton`.
    ///
    /// ```
    /// use gridgame_formats::Format;
    ///
    /// let wireworld = "WireWorld".parse()?;
    /// assert!(Format::Csv.check_holds(&wireworld).is_ok());
    /// assert!(Format::Pbm.check_holds(&wireworld).is_err());
    /// # Ok::<(), gridgame_core::RuleError>(())
    /// ```
    pub fn check_holds(self, automaton: &Automaton) -> Result<(), Error> {
        let states = automaton.states();
        if states == 2 || !matches!(self, Self::Cells | Self::Life105 | Self::Life106 | Self::Pbm) {
            return Ok(());
        }
        let rule = quoted(&automaton.to_string());
        Err(Error::input(format!("`{self}` holds only two states, but {rule} has {states}"))
            .with_hint("`rle`, `mc`, `puzzle`, `json`, `text`, `csv` and `npy` hold them all"))
    }

    /// The format in which input of this format is answered, unless another is asked for.
    #[must_use]
    pub const fn default_output(self) -> Self {
        match self {
            Self::Apgcode | Self::MCell | Self::Link => Self::Rle,
            own => own,
        }
    }

    /// What goes between two answers: an empty line, unless each is one line, or binary.
    pub const fn separator(self) -> &'static str {
        match self {
            Self::Json
            | Self::Puzzle
            | Self::Statement
            | Self::Summary
            | Self::Npy
            | Self::Link => "",
            _ => "\n",
        }
    }

    /// Whether it is one of the formats for Life patterns, which Golly opens too.
    pub(crate) const fn is_pattern_file(self) -> bool {
        matches!(
            self,
            Self::Rle | Self::Cells | Self::Life105 | Self::Life106 | Self::Macrocell | Self::MCell
        )
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut all = Self::ALL.iter().copied();
        all.find(|format| format.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|format| format.name()).collect();
            Error::input(format!("{} is not a format", quoted(name)))
                .with_hint(format!("the formats are {}", names.join(", ")))
        })
    }
}
