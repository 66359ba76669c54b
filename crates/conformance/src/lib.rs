//! The naive reference, and what the suites need to hold gridgame to it.
//!
//! - [`reference`](mod@reference) plays every rule cell by cell, and uses nothing of gridgame's.
//! - [`Model`] follows a [`World`](gridgame_core::World) with the reference and compares the two.
//! - [`StateModel`] does the same for a [`Universe`](gridgame_core::Universe).
//! - [`Fixture`] is one case of `fixtures/`, read without gridgame's readers.
//! - [`Dice`] draws seeded grids and rules.
//!
//! ```
//! use gridgame_conformance::Model;
//! use gridgame_core::{Edges, Rule, World};
//!
//! let mut world = World::new(".#./..#/###".parse()?, Rule::LIFE, Edges::Open)?;
//! let mut model = Model::of(&world);
//! world.advance(7)?;
//! model.advance(7);
//! model.assert_matches(&world);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dice;
mod fixture;
mod model;
pub mod reference;
mod state_model;

pub use dice::Dice;
pub use fixture::Fixture;
pub use model::Model;
pub use state_model::{StateModel, states_of};

/// The glider of Life, flying towards the south-east.
pub const GLIDER: &str = ".#./..#/###";

/// Bill Gosper's gun, which sends a glider south-east every 30 turns.
pub const GUN: &str = "
    ........................#...........
    ......................#.#...........
    ............##......##............##
    ...........#...#....##............##
    ##........#.....#...##..............
    ##........#...#.##....#.#...........
    ..........#.....#.......#...........
    ...........#...#....................
    ............##......................";

/// Runs the Rust examples of the manual as doctests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/search.md")]
struct Manual;
