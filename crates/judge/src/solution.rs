//! What is judged, and what it may reply.

use std::time::Duration;

use gridgame_core::Grid;

use crate::{Error, Puzzle, Verdict};

/// Something that answers puzzles.
pub trait Solution {
    /// Sets it a puzzle, and stops it after `time_limit`.
    fn solve(&mut self, puzzle: &Puzzle, time_limit: Duration) -> Result<Reply, Error>;

    /// The time that it has by default for the smallest puzzle.
    fn least_time(&self) -> Duration {
        Duration::from_secs(2)
    }

    /// Makes it forget the earlier puzzles, and says whether it could have remembered any.
    fn restart(&mut self) -> bool {
        false
    }

    /// Something about it that may explain a failure.
    fn note(&self) -> Option<String> {
        None
    }

    /// A better account of a crash on this puzzle than the reply had, if one can be got.
    fn trace(&mut self, _puzzle: &Puzzle, _time_limit: Duration) -> Option<String> {
        None
    }
}

/// A closure is trusted to end.
impl<F: FnMut(&Puzzle) -> Reply> Solution for F {
    fn solve(&mut self, puzzle: &Puzzle, _: Duration) -> Result<Reply, Error> {
        Ok(self(puzzle))
    }
}

/// What a solution did with a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It gave a grid.
    Grid(Grid),
    /// It gave something else.
    Unreadable {
        /// What it gave.
        output: String,
        /// Why that is no grid, as a clause.
        why: String,
    },
    /// It ended with a failure.
    Crashed {
        /// Its exit status, or that it threw.
        how: String,
        /// The end of its error output, or the stack trace.
        stderr: String,
    },
    /// It was stopped at the time limit.
    TimedOut,
    /// It was stopped for printing without end.
    Flooded {
        /// What it had printed.
        output: String,
    },
}

/// A puzzle, and a reply that is not its answer.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The reply.
    pub reply: Reply,
}

impl Failure {
    /// The failure, if this reply is one.
    pub(crate) fn of(puzzle: Puzzle, reply: Reply) -> Option<Self> {
        let right = matches!(&reply, Reply::Grid(grid) if *grid == puzzle.answer());
        (!right).then_some(Self { puzzle, reply })
    }

    /// What it counts as.
    pub fn verdict(&self) -> Verdict {
        match self.reply {
            Reply::Grid(_) => Verdict::WrongAnswer,
            Reply::Unreadable { .. } | Reply::Flooded { .. } => Verdict::Unreadable,
            Reply::Crashed { .. } => Verdict::Crash,
            Reply::TimedOut => Verdict::TimeLimit,
        }
    }
}
