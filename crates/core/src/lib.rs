//! Exact, fast simulation of the Grid Game and other cellular automata.
//!
//! [`grid_game`] answers the puzzle as it is posed. Everything else goes through a [`World`]:
//! cells, a [`Rule`] and [`Edges`]. For more states or a wider neighbourhood, a [`Universe`] does
//! the same with an [`Automaton`].
//!
//! ```
//! use gridgame_core::{Edges, Grid, Rect, Rule, World};
//!
//! let glider: Grid = ".#./..#/###".parse()?;
//! let mut world = World::new(glider, Rule::LIFE, Edges::Open)?;
//! world.advance(4_000_000)?;
//!
//! assert_eq!(world.population(), 5);
//! let bounds = world.bounds().and_then(|bounds| bounds.to_rect());
//! assert_eq!(bounds, Some(Rect::new(1_000_000, 1_000_000, 3, 3)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod automaton;
mod clip;
mod count;
mod edges;
mod engine;
mod geometry;
mod grid;
pub mod limits;
mod parallel;
mod pattern;
mod planes;
mod progress;
mod puzzle;
mod rule;
mod runtime;
mod settings;
mod stack;
pub mod study;
mod universe;
mod world;

pub use automaton::{Automaton, Family};
pub use clip::{Clip, PasteMode};
pub use count::{Count, ParseCountError};
pub use edges::{Axis, Edges};
pub use geometry::{Bounds, Lattice, Rect, Run, Transform};
pub use grid::{Grid, GridError};
pub use limits::TooLarge;
pub use num_bigint::{BigInt, BigUint};
pub use pattern::{Pattern, PatternBuilder, QuadNode, QuadtreeError};
pub use planes::{StateGrid, StatePattern};
pub use progress::{AdvanceError, Progress};
pub use puzzle::{PuzzleError, grid_game};
pub use rule::{Counts, Neighbourhood, Rule, RuleError, Variation};
#[doc(hidden)]
pub use runtime::yielding;
pub use settings::{Engine, InstructionSet, Settings, SettingsError};
pub use stack::{Stack, StackError};
pub use universe::Universe;
pub use world::{Cells, World, WorldError};
