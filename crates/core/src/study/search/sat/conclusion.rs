//! How a search ended, and that in words.

use std::fmt;

/// How a search ended. It prints as a sentence or two, which say just what was proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conclusion {
    /// The number of results.
    pub found: u64,
    /// Why there are no more.
    pub ending: Ending,
    words: String,
}

/// Why a search has no more results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// No more were asked for.
    Enough,
    /// It is proved that the grid, the margin or the box holds no others.
    Exhausted,
    /// It is proved that a pattern on the open plane has no parent within any margin.
    NoneAnywhere,
    /// It is proved that the pattern's bounding box has no parent, whatever surrounds it.
    Orphan,
    /// The time ran out.
    Unknown,
}

impl Ending {
    /// `enough`, `exhausted`, `none-anywhere`, `orphan` or `unknown`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Enough => "enough",
            Self::Exhausted => "exhausted",
            Self::NoneAnywhere => "none-anywhere",
            Self::Orphan => "orphan",
            Self::Unknown => "unknown",
        }
    }
}

/// What a search looks for.
pub(super) struct Subject {
    /// With an `s` it is the plural.
    pub(super) noun: &'static str,
    /// What follows the noun, from a blank on.
    pub(super) scope: String,
}

impl Conclusion {
    /// `is_tentative` says that the last result may not have the fewest cells.
    pub(super) fn new(subject: &Subject, found: u64, ending: Ending, is_tentative: bool) -> Self {
        let Subject { noun, scope } = subject;
        let (verb, plural) = if found == 1 { ("is", "") } else { ("are", "s") };
        let results = format!("{found} {noun}{plural}{scope}");
        let words = match (ending, found) {
            (Ending::Unknown, 0) => {
                format!("The time ran out, so it is unknown whether there is any {noun}{scope}.")
            }
            (Ending::Unknown, _) if is_tentative => format!(
                "The time ran out after {results}, so it is unknown whether another has fewer cells."
            ),
            (Ending::Unknown, _) => {
                format!(
                    "The time ran out after {results}, so it is unknown whether there are more."
                )
            }
            (Ending::Enough, _) => format!("Found {results}."),
            (_, 0) => format!("There is no {noun}{scope}."),
            _ => format!("There {verb} exactly {results}."),
        };
        Self { found, ending, words }
    }

    pub(super) fn none(ending: Ending, words: String) -> Self {
        Self { found: 0, ending, words }
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}
