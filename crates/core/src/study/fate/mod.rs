//! What becomes of a run: what is left, what flies off, and what those are called.

mod activity;
mod analysis;
mod apgcode;
mod census;
mod escape;
mod growth;
mod islands;
mod layer;
mod names;
mod outcome;
mod phases;
mod populations;
mod report;
mod rule_range;
mod speed;

pub(super) use analysis::fate;
pub use analysis::{DEFAULT_MAX_TURNS, analyze, analyze_universe};
pub use census::Tally;
pub use growth::{Emitter, EmitterKind};
pub(super) use islands::Groups;
pub(super) use names::name;
pub use outcome::Analysis;
pub(super) use populations::Populations;
pub(super) use report::grouped;
pub use speed::Speed;
