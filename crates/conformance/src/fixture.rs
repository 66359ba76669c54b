//! The cases in `fixtures/`.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// A puzzle with its answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fixture {
    /// `group/case`.
    pub name: String,
    /// What the case shows.
    pub description: String,
    /// The rows at turn 0.
    pub grid: Vec<Vec<u8>>,
    /// The nine words, if the rule is one of the game's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Vec<String>>,
    /// Any other rule, with a suffix for the edges that have no word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// `wrap` or `open`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edges: Option<String>,
    /// Where the grid lies on the open plane.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<[i64; 2]>,
    /// The turns: a number, or a string such as `10^100`.
    pub k: serde_json::Value,
    /// The rows after those turns; on the open plane, the bounding box.
    pub expected: Vec<Vec<u8>>,
}

impl Fixture {
    /// The path of `fixtures/`.
    pub fn folder() -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures")
    }

    /// The files of `fixtures/`, by name.
    pub fn files() -> Vec<PathBuf> {
        let entries = fs::read_dir(Self::folder()).expect("fixtures/ should exist");
        let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        files.sort();
        files
    }

    /// The cases of one file.
    pub fn read(file: &Path) -> Vec<Self> {
        let read = || -> std::io::Result<_> {
            let text = fs::read_to_string(file)?;
            let cases = serde_json::Deserializer::from_str(&text).into_iter();
            Ok(cases.collect::<Result<_, _>>()?)
        };
        read().unwrap_or_else(|error| panic!("{}: {error}", file.display()))
    }

    /// The cases of every file.
    pub fn all() -> Vec<Self> {
        let files = Self::files();
        files.iter().flat_map(|file| Self::read(file)).collect()
    }

    /// The turns as they would be typed.
    pub fn turns(&self) -> String {
        self.k.to_string().replace('"', "")
    }

    /// The case as one line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a fixture holds nothing that JSON cannot")
    }
}
