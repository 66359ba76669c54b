//! The algorithms that advance cells.
//!
//! A world's cells always stand in a [`Grid`](crate::Grid) or a [`Pattern`](crate::Pattern). An
//! engine takes them in, runs, and writes them back, so that reading, editing and drawing never
//! depend on it. [`Bounded`] and [`Open`] choose the engine and pace the run.

mod bounded;
mod buffer;
mod dense;
mod hashlife;
mod logic;
mod monitor;
mod open;
mod repeat;
mod simd;
mod sparse;
mod tile;
mod wager;

pub(crate) use bounded::Bounded;
pub(crate) use dense::Stepper;
pub(crate) use monitor::Monitor;
pub(crate) use open::Open;
pub use simd::InstructionSet;
