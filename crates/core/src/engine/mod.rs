//! The algorithms that advance cells.
//!
//! An engine takes a world's cells in from a [`State`], runs, and writes them back by the time that
//! they are wanted, so that reading, editing and drawing never depend on it.
//!
//! - `algorithm` is what an engine must offer, and `dense`, `sparse`, `hashlife` and `linear` do.
//! - `selector` lists the engines and chooses among them; `runner` is the loop that drives them.
//! - `drift` finds cells that come back shifted on a torus, whichever engine plays them.
//! - `lanes` plays many small worlds at once, and `field` one small soup after another.
//! - `general` runs more states, wider neighbourhoods and strips, partly through those engines.
//! - `kernel`, `sliced`, `blocks`, `tile`, `pace`, `repeat`, `costs` and `simd` are what they share.

mod algorithm;
mod blocks;
mod costs;
mod dense;
mod drift;
pub(crate) mod field;
pub(crate) mod general;
mod hashlife;
mod kernel;
pub(crate) mod lanes;
mod linear;
mod pace;
mod repeat;
mod runner;
mod selector;
mod simd;
mod sliced;
mod sparse;
mod tile;

pub(crate) use algorithm::{State, Summary, Task};
pub(crate) use dense::Stepper;
pub(crate) use lanes::Lane;
pub(crate) use runner::Runner;
pub(crate) use sparse::SparseGrid;
