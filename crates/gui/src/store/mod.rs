//! What outlasts a session: the preferences and, after a crash, the work.

pub(crate) mod as_text;
mod autosave;
mod draft;
mod preferences;

use serde::Deserialize;
use serde::de::DeserializeOwned;

pub(crate) use autosave::{AbandonedAutosave, Autosave, Stage};
pub(crate) use draft::{Draft, Header};
pub use preferences::{Appearance, Theme};
pub(crate) use preferences::{Preferences, PreferencesFile};

/// Why a file of our own cannot be read or written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("it has version {version}, from a newer gridgame; this one reads version {known}")]
    Newer { version: u64, known: u32 },
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Rule(#[from] gridgame_core::RuleError),
    #[error(transparent)]
    Format(#[from] gridgame_formats::Error),
}

/// Reads a JSON object, if its `version` is `known` or older.
fn versioned<T: DeserializeOwned>(json: &[u8], known: u32) -> Result<T, StoreError> {
    #[derive(Deserialize)]
    struct Stamp {
        version: u64,
    }
    match serde_json::from_slice(json)? {
        Stamp { version } if version > known.into() => Err(StoreError::Newer { version, known }),
        _ => Ok(serde_json::from_slice(json)?),
    }
}
