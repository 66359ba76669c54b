//! What a judge knows: which puzzles to set, how to shrink a failure, and the classic mistakes.
//!
//! Nothing here starts a process or prints. The solution under test is a function from a puzzle to
//! a [`Reply`].

mod mistake;
mod puzzle;
mod random;
mod shrink;

use gridgame_core::Grid;

pub(crate) use mistake::{Mistake, diagnose};
pub(crate) use puzzle::Puzzle;
pub(crate) use random::random_puzzles;
pub(crate) use shrink::shrink;

/// What a solution did with a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// It printed a grid.
    Grid(Grid),
    /// It printed something else.
    Unreadable { output: String, why: String },
    /// It ended with a failure.
    Crashed { how: String, stderr: String },
    /// It was stopped at the time limit.
    TimedOut,
    /// It was stopped for printing without end.
    Flooded { output: String },
}

/// A puzzle, and a reply that is not its answer.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) puzzle: Puzzle,
    pub(crate) reply: Reply,
}

impl Failure {
    /// The failure, if this reply is one.
    pub(crate) fn of(puzzle: Puzzle, reply: Reply) -> Option<Self> {
        let right = matches!(&reply, Reply::Grid(grid) if *grid == puzzle.answer());
        (!right).then_some(Self { puzzle, reply })
    }
}
