//! The questions that people run simulations for.
//!
//! | Question | Asked with |
//! |---|---|
//! | When does it repeat? | [`find_cycle`] |
//! | What becomes of it? | [`analyze`], [`analyze_universe`] |
//! | What would every other rule do? | [`Survey`] |
//! | Which rules did this? | [`infer`] |
//! | What do random soups leave? | [`Census`] |
//! | What was it before? | [`Reverse`] |
//! | Is there an oscillator or a ship like this? | [`Find`] |
//!
//! Turns are counted from the world's present turn. Every repeat is proved by comparing cells.
//! Each function takes an observer, which is asked every few milliseconds whether to go on, as in
//! [`World::advance_with`](crate::World::advance_with).

mod cycle;
mod fate;
mod rules;
mod search;

pub use cycle::{Cycle, Kind, find_cycle};
pub use fate::{
    Analysis, DEFAULT_MAX_TURNS, Emitter, EmitterKind, Speed, Tally, analyze, analyze_universe,
};
pub use rules::{Family, Inference, Outcome, Shard, StudyError, Survey, Verdict, Witness, infer};
pub use search::sat::{BoxSymmetry, Conclusion, Ending, Find, Goal, Reverse};
pub use search::soups::{Census, CensusError, CensusObject, Occurrences, SoupSymmetry, Soups};
