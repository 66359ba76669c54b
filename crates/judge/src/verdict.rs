//! How a solution fared.

/// How a solution fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every answer was right.
    Passed,
    /// It gave another grid.
    WrongAnswer,
    /// It ended with a failure.
    Crash,
    /// It was too slow.
    TimeLimit,
    /// It does not compile, or has no such function.
    CompileError,
    /// What it gave is no grid, or its file is no source code.
    Unreadable,
}

impl Verdict {
    /// Its name in JSON and CSV.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::WrongAnswer => "wrong-answer",
            Self::Crash => "crash",
            Self::TimeLimit => "time-limit",
            Self::CompileError => "compile-error",
            Self::Unreadable => "unreadable",
        }
    }
}
