//! What becomes of a run: what is left, what flies off, and what those are called.

mod analysis;
mod apgcode;
mod census;
mod escape;
mod islands;
mod layer;
mod names;
mod populations;
mod report;
mod speed;

pub(super) use analysis::fate;
pub use analysis::{Analysis, DEFAULT_MAX_TURNS, analyze, analyze_universe};
pub(super) use apgcode::{Orientation, cells_of, symmetries, turned};
pub use census::Tally;
pub(super) use islands::Groups;
pub(super) use names::name;
pub(super) use report::grouped;
pub use speed::Speed;
