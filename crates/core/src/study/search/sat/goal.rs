//! What a search is to come back with.

use std::num::NonZeroU64;
use std::time::Duration;

/// What a [`Reverse`](super::Reverse) or a [`Find`](super::Find) is to come back with. By default
/// that is any one result, however long it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub(super) results: NonZeroU64,
    pub(super) wants_fewest: bool,
    pub(super) time_limit: Option<Duration>,
}

impl Default for Goal {
    fn default() -> Self {
        Self { results: NonZeroU64::MIN, wants_fewest: false, time_limit: None }
    }
}

impl Goal {
    /// Asks for up to so many results, no two of them alike.
    #[must_use]
    pub fn with_results(self, results: NonZeroU64) -> Self {
        Self { results, ..self }
    }

    /// Whether the results are those with the fewest live cells, in that order.
    ///
    /// A search that ends early still hands over the best that it has. That last result may then
    /// have more cells than it needs.
    #[must_use]
    pub fn with_fewest_cells(self, wants_fewest: bool) -> Self {
        Self { wants_fewest, ..self }
    }

    /// Ends the search as [`Unknown`](super::Ending::Unknown) after this time, if there is one.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }
}
