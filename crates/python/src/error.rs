//! The libraries' errors as Python's exceptions.

use std::fmt::Display;
use std::io;

use gridgame_core::study::StudyError;
use gridgame_core::{AdvanceError, RuleError, SettingsError, StackError, TooLarge, WorldError};
use gridgame_formats::picture::PictureError;
use gridgame_formats::{ErrorKind, Remedy, printable};
use pyo3::exceptions::{PyMemoryError, PyOSError, PySystemError, PyValueError};
use pyo3::prelude::*;

pub(crate) type Result<T = (), E = Error> = std::result::Result<T, E>;

/// An exception, which can be made without the interpreter's lock.
#[derive(Debug)]
pub(crate) struct Error(PyErr);

impl Error {
    pub(crate) fn value(cause: impl Display) -> Self {
        Self(PyValueError::new_err(cause.to_string()))
    }

    pub(crate) fn memory(cause: impl Display) -> Self {
        Self(PyMemoryError::new_err(cause.to_string()))
    }

    /// In place of a panic, which `except Exception` would not catch.
    pub(crate) fn bug() -> Self {
        Self(PySystemError::new_err("gridgame has a bug here, which it described on stderr"))
    }

    /// With the subclass of `OSError` that suits the system's `error`.
    fn os(error: &io::Error, cause: &str) -> Self {
        let cause = cause.split(" (os error").next().unwrap_or_default().to_owned();
        // Windows numbers its errors otherwise than `errno` does.
        Self(match error.raw_os_error().filter(|_| cfg!(unix)) {
            Some(number) => PyOSError::new_err((number, cause)),
            None => io::Error::new(error.kind(), cause).into(),
        })
    }

    /// An error about the file, or the argument, that `origin` names.
    pub(crate) fn within(error: &gridgame_formats::Error, origin: Option<&str>) -> Self {
        if let Some(io) = error.io_error() {
            return Self::os(io, &error.to_string());
        }
        let place = error.place();
        let file = place.and_then(|place| place.file.as_deref()).or(origin);
        let mut text = match (file.map(printable), place) {
            (Some(file), Some(at)) => format!("{file}, line {}, column {}: ", at.line, at.column),
            (None, Some(at)) => format!("line {}, column {}: ", at.line, at.column),
            (Some(file), None) => format!("{file}: "),
            (None, None) => String::new(),
        };
        text += &error.report();
        text.extend(error.remedy().and_then(advice).map(|advice| format!("\nhint: {advice}")));
        text.extend(error.members().iter().map(|member| format!("\n  {}", printable(member))));
        match error.kind() {
            ErrorKind::Limit => Self::memory(text),
            _ => Self::value(text),
        }
    }
}

fn advice(remedy: Remedy) -> Option<&'static str> {
    match remedy {
        Remedy::GiveRule => Some(r#"pass it as in `rule="B3/S23"`"#),
        Remedy::ReadAsCells => Some(r#"`format="cells"` fills up short rows"#),
        Remedy::GiveRuleFolder => Some(
            "if its file is elsewhere, pass that file's path as `rule=`, or its folder in \
             `read(..., rule_folders=[...])`",
        ),
        Remedy::ChooseMember => Some("choose one of these with `pattern=`"),
        _ => None,
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<gridgame_formats::Error> for Error {
    fn from(error: gridgame_formats::Error) -> Self {
        Self::within(&error, None)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::os(&error, &error.to_string())
    }
}

impl From<TooLarge> for Error {
    fn from(error: TooLarge) -> Self {
        match error {
            TooLarge::Coordinates | TooLarge::Level => Self::value(error),
            _ => Self::memory(error),
        }
    }
}

impl From<AdvanceError> for Error {
    fn from(error: AdvanceError) -> Self {
        match error {
            AdvanceError::TooLarge(error) => error.into(),
            // A signal's own exception takes the place of this one.
            _ => io::Error::new(io::ErrorKind::Interrupted, error).into(),
        }
    }
}

impl From<WorldError> for Error {
    fn from(error: WorldError) -> Self {
        match error {
            WorldError::TooLarge(error) => error.into(),
            WorldError::Advance(error) => error.into(),
            _ => Self::value(error),
        }
    }
}

impl From<StackError> for Error {
    fn from(error: StackError) -> Self {
        match error {
            StackError::World(error) => error.into(),
            StackError::Advance(error) => error.into(),
            _ => Self::value(error),
        }
    }
}

impl From<StudyError> for Error {
    fn from(error: StudyError) -> Self {
        match error {
            StudyError::Advance(error) => error.into(),
            StudyError::Memory { .. } => Self::memory(error),
            _ => Self::value(error),
        }
    }
}

impl From<PictureError> for Error {
    fn from(error: PictureError) -> Self {
        match error {
            PictureError::Advance(error) => error.into(),
            PictureError::Io(error) => error.into(),
            PictureError::Memory { .. } => Self::memory(error),
            PictureError::Frames { .. } => {
                Self::value(format!("{error}\nhint: raise `every`, or leave it out"))
            }
            _ => Self::value(format!("{error}\nhint: leave out `cell_size`, or give a `viewport`")),
        }
    }
}

impl From<RuleError> for Error {
    fn from(error: RuleError) -> Self {
        Self::value(format!("{error}\nhint: {}", error.hint()))
    }
}

impl From<SettingsError> for Error {
    fn from(error: SettingsError) -> Self {
        Self::value(format!("GRIDGAME_SIMD: {error}"))
    }
}
