//! Many submissions, judged side by side, with a score for each.

use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;

use gridgame_core::Settings;
use gridgame_judge::Verdict;

use super::judging::PuzzleSet;
use super::report::summary;
use super::scores::{Form, Row, Table};
use super::submission::Submission;
use crate::batch::{Sink, in_order};
use crate::console::{Console, ProgressBar};
use crate::error::{Result, Status};
use crate::words::counted;

/// Scores every submission. Only a command that cannot be started ends it early.
pub(super) fn score_all(
    submissions: &[Submission],
    puzzles: &PuzzleSet,
    form: Form,
    console: &Console,
) -> Result<Status> {
    let _polling = console.interrupt().polling();
    let total = puzzles.judge(true).puzzles.len();
    let mut scoring = Scoring {
        table: Table::start(form, submissions, total, console)?,
        bar: console.progress(submissions.len() as u64, "submissions"),
        console,
        done: 0,
        passed: 0,
    };
    let threads = Settings::default().threads().min(submissions.len());
    in_order(submissions.iter(), threads, &mut scoring, |&submission, _, cancelled| {
        let stop = || console.interrupt().is_requested() || cancelled.load(Relaxed);
        score(submission, puzzles, &stop)
    })?;
    let Scoring { table, bar, passed, done, .. } = scoring;
    drop(bar);
    table.finish(passed, done)?;
    Ok(if passed == done { Status::Done } else { Status::No })
}

/// Gives a note too, if the fault is not the submission's.
fn score(
    submission: Submission,
    puzzles: &PuzzleSet,
    stop: &dyn Fn() -> bool,
) -> Result<(Row, Option<String>)> {
    use gridgame_judge::Error::{Io, Rejected, Toolchain};

    let judge = puzzles.judge(true);
    let mut row = Row {
        solution: submission.name(),
        verdict: Verdict::Passed,
        passed: 0,
        mistake: None,
        detail: String::new(),
    };
    let outcome = submission.load(stop).and_then(|mut solution| {
        let score = judge.score(&mut *solution, |_| {})?;
        row.passed = score.passed;
        if let Some((_, failure)) = &score.failure {
            (row.verdict, row.detail) = (failure.verdict(), summary(failure));
            if score.tried < judge.puzzles.len() {
                row.detail +=
                    &format!("; given up after {}", counted(score.tried as u64, "puzzle"));
            }
            row.detail.extend(solution.note().map(|note| format!("; {note}")));
            row.mistake = judge.diagnose(&mut *solution, failure)?;
        }
        Ok(())
    });
    let mut note = None;
    match outcome {
        Ok(()) => {}
        Err(Rejected { verdict, cause, output }) => {
            let first_error = output.lines().find(|line| line.to_lowercase().contains("error"));
            (row.verdict, row.detail) =
                (verdict, first_error.or(output.lines().next()).map_or(cause, str::to_owned));
        }
        Err(error @ Toolchain { language, .. }) => {
            (row.verdict, row.detail) = (Verdict::CompileError, error.to_string());
            note = Some(format!(
                "{} was not judged: {error}; {}",
                row.solution,
                language.how_to_install()
            ));
        }
        Err(error @ Io { .. }) => {
            (row.verdict, row.detail) = (Verdict::Unreadable, error.to_string());
        }
        Err(error) => return Err(error.into()),
    }
    Ok((row, note))
}

/// Takes the rows in order.
struct Scoring<'a> {
    table: Table<'a>,
    bar: ProgressBar<'a>,
    console: &'a Console<'a>,
    done: u64,
    passed: u64,
}

impl Sink<Result<(Row, Option<String>)>> for Scoring<'_> {
    fn finish_item(&mut self, outcome: Result<(Row, Option<String>)>) -> Result {
        let (row, note) = outcome?;
        note.inspect(|note| self.console.note(note));
        self.table.add(&row)?;
        self.passed += u64::from(row.verdict == Verdict::Passed);
        self.done += 1;
        self.bar.set(self.done);
        Ok(self.flush()?)
    }
}

impl Write for Scoring<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.console.stdout().write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.console.stdout().flush()
    }
}
