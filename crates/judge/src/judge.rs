//! Setting a solution its puzzles, and looking into a failure.

use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::{Failure, Mistake, Puzzle, Reply, Solution, mistake, shrink};

/// Shrinking starts no further run after this time.
const SHRINKING_TIME: Duration = Duration::from_secs(30);

/// A solution that is too slow this many times in a row would only hold up the others.
const MAX_TIMEOUTS: usize = 10;

/// A plain solution in a slow language makes many times as many cell updates in a second.
const UPDATES_A_SECOND: u64 = 20_000;

/// The puzzles, and the terms on which they are set.
#[derive(Clone, Copy, Debug)]
pub struct Judge<'a> {
    /// Set in this order, which should be the easiest first.
    pub puzzles: &'a [Puzzle],
    /// The time for each puzzle. By default it grows with the puzzle.
    pub time_limit: Option<Duration>,
    /// Whether to go on past the first failure.
    pub goes_on: bool,
}

/// How a solution did on the puzzles.
#[derive(Clone, Debug, Default)]
pub struct Score {
    /// How many it got right.
    pub passed: usize,
    /// How many it was set. Ten hangs in a row end even a judging that goes on.
    pub tried: usize,
    /// The first failure, with the index of its puzzle.
    pub failure: Option<(usize, Failure)>,
    /// The longest that a puzzle took, and its index.
    pub slowest: (Duration, usize),
}

/// What came of looking into a failure.
#[derive(Debug)]
pub struct Finding {
    /// The smallest failure of the same kind that was found.
    pub failure: Failure,
    /// The time that the solution had for it.
    pub time_limit: Duration,
    /// Whether nothing more can be taken away from it.
    pub is_smallest: bool,
    /// Whether it only fails after other puzzles, so that there was nothing to shrink.
    pub needs_earlier_puzzles: bool,
    /// The classic mistake behind it.
    pub mistake: Option<Mistake>,
    /// What cut the search short.
    pub interruption: Option<Error>,
}

impl Judge<'_> {
    /// Sets the puzzles, and tells `progress` how many have been set.
    pub fn score(
        &self,
        solution: &mut dyn Solution,
        mut progress: impl FnMut(usize),
    ) -> Result<Score> {
        let (mut score, mut timeouts) = (Score::default(), 0);
        let answers = Puzzle::answers(self.puzzles);
        for (index, (puzzle, answer)) in self.puzzles.iter().zip(answers).enumerate() {
            let started = Instant::now();
            let reply = self.ask(solution, puzzle)?;
            score.slowest = score.slowest.max((started.elapsed(), index));
            score.tried += 1;
            progress(score.tried);
            // Running out of memory or stack is a hang too, which only ends sooner.
            let is_late = started.elapsed() > self.time_limit(solution, puzzle) / 4;
            let hangs =
                reply == Reply::TimedOut || is_late && matches!(reply, Reply::Crashed { .. });
            timeouts = if hangs { timeouts + 1 } else { 0 };
            if reply == Reply::Grid(answer) {
                score.passed += 1;
            } else {
                score.failure.get_or_insert((index, Failure { puzzle: puzzle.clone(), reply }));
            }
            if score.failure.is_some() && !self.goes_on || timeouts == MAX_TIMEOUTS {
                break;
            }
        }
        Ok(score)
    }

    /// The classic mistake that accounts for a failure and for the replies to some further puzzles.
    pub fn diagnose(
        &self,
        solution: &mut dyn Solution,
        failure: &Failure,
    ) -> Result<Option<Mistake>> {
        mistake::diagnose(failure, |puzzle| self.ask(solution, puzzle))
    }

    /// Looks for a classic mistake and a smallest puzzle, and calls `progress` before each try.
    pub fn investigate(
        &self,
        solution: &mut dyn Solution,
        failure: Failure,
        progress: impl FnMut(),
    ) -> Finding {
        let mut finding = Finding {
            time_limit: self.time_limit(solution, &failure.puzzle),
            failure,
            is_smallest: false,
            needs_earlier_puzzles: false,
            mistake: None,
            interruption: None,
        };
        finding.interruption = self.refine(&mut finding, solution, progress).err();
        finding
    }

    fn refine(
        &self,
        finding: &mut Finding,
        solution: &mut dyn Solution,
        mut progress: impl FnMut(),
    ) -> Result<()> {
        let puzzle = finding.failure.puzzle.clone();
        if solution.restart() && self.ask(solution, &puzzle)? == Reply::Grid(puzzle.answer()) {
            finding.needs_earlier_puzzles = true;
            return Ok(());
        }
        finding.mistake = self.diagnose(solution, &finding.failure)?;

        let (started, mut is_smallest) = (Instant::now(), Ok(true));
        finding.failure = shrink::shrink(finding.failure.clone(), |puzzle| {
            progress();
            if started.elapsed() >= SHRINKING_TIME {
                is_smallest = Ok(false);
                return None;
            }
            self.ask(solution, puzzle).map_err(|error| is_smallest = Err(error)).ok()
        });
        finding.time_limit = self.time_limit(solution, &finding.failure.puzzle);
        finding.is_smallest = is_smallest?;
        if let Failure { puzzle, reply: Reply::Crashed { stderr, .. } } = &mut finding.failure
            && let Some(trace) = solution.trace(puzzle, finding.time_limit)
        {
            *stderr = trace;
        }
        Ok(())
    }

    fn ask(&self, solution: &mut dyn Solution, puzzle: &Puzzle) -> Result<Reply> {
        solution.solve(puzzle, self.time_limit(solution, puzzle))
    }

    fn time_limit(&self, solution: &dyn Solution, puzzle: &Puzzle) -> Duration {
        let more = Duration::from_secs(puzzle.work() / UPDATES_A_SECOND);
        self.time_limit.unwrap_or(solution.least_time() + more)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random_puzzles;

    fn score(goes_on: bool, mut solution: impl FnMut(&Puzzle) -> Reply) -> (usize, usize) {
        let puzzles: Vec<_> = random_puzzles(1, 30).collect();
        let judge = Judge { puzzles: &puzzles, time_limit: None, goes_on };
        let score = judge.score(&mut solution, |_| {}).unwrap();
        (score.passed, score.tried)
    }

    #[test]
    fn a_score_goes_past_failures_but_not_past_a_hang() {
        let every_third = || {
            let mut count = 0;
            move |puzzle: &Puzzle| {
                count += 1;
                if count % 3 == 0 { Reply::TimedOut } else { Reply::Grid(puzzle.answer()) }
            }
        };
        assert_eq!(score(false, every_third()), (2, 3));
        assert_eq!(score(true, every_third()), (20, 30));
        assert_eq!(score(true, |_| Reply::TimedOut), (0, 10));
    }
}
