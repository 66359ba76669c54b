//! The census of many random soups.
//!
//! `definition` and `symmetry` make the soups. A `player` runs each on a field, from which `ships`
//! takes whatever flies off, and `debris` counts the rest. Both remember the shapes that they have
//! seen, and ask `fate` about new ones. `search` does that on all threads, and fills a `census`.

mod cache;
mod census;
mod debris;
mod definition;
mod player;
mod report;
mod search;
mod ship;
mod ships;
mod symmetry;

pub use census::{Census, CensusError, CensusObject, Occurrences};
pub use definition::Soups;
pub use symmetry::SoupSymmetry;
