//! Why a study has no answer.

use crate::limits::Bytes;
use crate::{AdvanceError, TooLarge};

/// Why a question cannot be put, or was not answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StudyError {
    /// A survey was asked for on the open plane, where most rules grow without end.
    #[error("a survey needs a bounded grid, not the open plane")]
    Unbounded,
    /// The two grids of an inference differ in size.
    #[error(
        "the grids differ in size: {}x{} before, {}x{} after",
        before.0, before.1, after.0, after.1
    )]
    Sizes {
        /// The width and height of the earlier grid.
        before: (usize, usize),
        /// The width and height of the later grid.
        after: (usize, usize),
    },
    /// The two worlds of an inference differ in their edges.
    #[error("the grids differ in their edges: {} before, {} after", before.name(), after.name())]
    Edges {
        /// The edges of the earlier world.
        before: crate::Edges,
        /// The edges of the later world.
        after: crate::Edges,
    },
    /// The parts of a search's question do not go together.
    #[error("{cause}")]
    #[non_exhaustive]
    Unsuited {
        /// What is wrong.
        cause: &'static str,
    },
    /// A search's clauses would not fit the memory budget, or have outgrown it.
    #[error("the search is too large for the memory limit of {}", Bytes(*budget))]
    #[non_exhaustive]
    Memory {
        /// The bytes that are allowed.
        budget: u64,
    },
    /// The run was stopped, or outgrew a limit.
    #[error(transparent)]
    Advance(#[from] AdvanceError),
}

impl From<TooLarge> for StudyError {
    fn from(error: TooLarge) -> Self {
        Self::Advance(error.into())
    }
}
