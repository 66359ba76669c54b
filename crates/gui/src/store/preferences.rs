//! The settings that persist, in `settings.json`.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{StoreError, versioned};
use crate::platform::IS_BROWSER;
use crate::platform::files::{self, Output};
use crate::speed::Speed;

/// A new setting needs no new version, as every one has a default.
const VERSION: u32 = 1;

const MOST_RECENT_FILES: usize = 10;

/// Light or dark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    /// As the desktop has it.
    #[default]
    System,
    /// Dark on light.
    Light,
    /// Light on dark.
    Dark,
}

/// What is shown, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Appearance {
    /// The colours.
    pub theme: Theme,
    /// Write each cell's neighbour count in it.
    pub counts: bool,
    /// With more than two states, write each cell's state in it.
    pub state_numbers: bool,
    /// Tint the last turn's births and deaths.
    pub tint: bool,
    /// Draw lines between cells.
    pub grid_lines: bool,
    /// Draw the cells of a hexagonal rule as hexagons.
    pub hexagons: bool,
    /// Run a rule that strobes two turns at a time.
    pub steady: bool,
    /// Keep the whole pattern in view.
    pub auto_fit: bool,
    /// Show the side panel.
    pub side_panel: bool,
    /// Show the population plot.
    pub plot: bool,
}

impl Default for Appearance {
    fn default() -> Self {
        Self {
            theme: Theme::System,
            counts: true,
            state_numbers: true,
            tint: false,
            grid_lines: true,
            hexagons: true,
            steady: true,
            auto_fit: false,
            side_panel: true,
            plot: true,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) appearance: Appearance,
    pub(crate) speed: Speed,
    /// The latest first.
    pub(crate) recent: Vec<PathBuf>,
    /// Where the user keeps rule files.
    pub(crate) rule_folder: Option<PathBuf>,
    /// The folder that the side panel last listed.
    pub(crate) browsed_folder: Option<PathBuf>,
    /// The address that links begin with.
    pub(crate) site: Option<String>,
}

impl Preferences {
    pub(crate) fn note_recent(&mut self, path: &Path) {
        // JSON cannot hold other names.
        if path.to_str().is_some() {
            self.recent.retain(|recent| recent != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MOST_RECENT_FILES);
        }
    }
}

/// A settings file that was readable or absent, and so may be written.
#[derive(Debug)]
pub(crate) struct PreferencesFile {
    path: PathBuf,
    stored: Preferences,
}

impl PreferencesFile {
    pub(crate) fn open(path: PathBuf) -> Result<Self, StoreError> {
        let mut stored = match files::open(&path).and_then(io::read_to_string) {
            Err(error) if error.kind() == ErrorKind::NotFound => Preferences::default(),
            json => versioned(json?.as_bytes(), VERSION)?,
        };
        if IS_BROWSER {
            // A page has the user's files only for as long as it is open.
            (stored.recent, stored.rule_folder, stored.browsed_folder) = Default::default();
        }
        Ok(Self { path, stored })
    }

    pub(crate) fn stored(&self) -> &Preferences {
        &self.stored
    }

    pub(crate) fn store(&mut self, preferences: &Preferences) -> Result<(), StoreError> {
        if *preferences == self.stored {
            return Ok(());
        }
        self.stored = preferences.clone();
        let mut json = serde_json::to_value(preferences)?;
        json["version"] = VERSION.into();
        self.path.parent().map(files::create_dir_all).transpose()?;
        let mut file = Output::create(&self.path)?;
        writeln!(file, "{json:#}")?;
        Ok(file.commit()?)
    }
}
