//! Answering one document or a stream of them, the same way.

mod ordered;

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use gridgame_formats::{Batch, BatchItem, Document, Format, Input};

use self::ordered::{Sink, in_order};
use crate::arguments::{Setup, Start, WorldArgs};
use crate::console::{Console, Output, ProgressBar, Source};
use crate::error::{Error, Result, Status};
use crate::words::{counted, exact};

/// A batch shows this many errors in full on stderr, and this many different notes.
const SHOWN: usize = 10;

/// What a command does with each document.
pub(crate) trait Task: Sync {
    /// The format in which an input of the given format is answered.
    fn format(&self, input: Format) -> Format;

    /// Writes the answer, and gives any notes on it.
    fn answer(
        &self,
        document: Document,
        setup: &Setup,
        out: &mut dyn Write,
        company: Company,
    ) -> Result<Vec<String>>;
}

/// Whether a document has the machine and the terminal to itself.
#[derive(Clone, Copy)]
pub(crate) enum Company<'a> {
    Alone(&'a Console<'a>),
    /// Long work should ask this function now and then whether to go on.
    Batch(&'a dyn Fn() -> ControlFlow<()>),
}

/// Answers whatever `file` and the flags describe, and finishes the output.
pub(crate) fn answer_all(
    task: &impl Task,
    file: Option<&Path>,
    flags: &WorldArgs,
    mut output: Output,
    console: &Console,
) -> Result<Status> {
    let setup = flags.setup()?;
    let desk = Desk {
        task,
        setup: &setup,
        console,
    };
    let mut tally = Tally::default();
    match flags.start(file, &setup, console)? {
        Start::Soup(document) => desk.answer_alone(*document, &mut output)?,
        Start::Source(source) => match source.input(flags.from, true)? {
            Input::Single(document) => {
                desk.answer_alone(setup.adopt(document, console)?, &mut output)?
            }
            Input::Batch(batch) => tally = desk.answer_batch(batch, &source, &mut output)?,
        },
    }
    output.finish()?;
    if tally.failed == 0 {
        return Ok(Status::Done);
    }
    let (failed, all) = (exact(tally.failed), counted(tally.seen, "puzzle"));
    Err(
        Error::usage(format!("{failed} of {all} could not be answered"))
            .hint(r#"each has a line {"error": ..., "line": ...} in its place"#),
    )
}

struct Desk<'a, T> {
    task: &'a T,
    setup: &'a Setup,
    console: &'a Console<'a>,
}

impl<T: Task> Desk<'_, T> {
    fn answer_alone(&self, document: Document, out: &mut Output) -> Result {
        let company = Company::Alone(self.console);
        let notes = self.task.answer(document, self.setup, out, company)?;
        self.console.notes(&notes);
        Ok(())
    }

    fn answer_batch(&self, batch: Batch, source: &Source, out: &mut Output) -> Result<Tally> {
        let may_be_one = !batch.has_several();
        let mut items = batch
            .map(|item| item.map_err(|error| source.blame(error)))
            .peekable();
        let answered = AtomicU64::new(0);
        let mut clerk = Clerk {
            console: self.console,
            source,
            out,
            bar: &self.console.counter("puzzles"),
            answered: &answered,
            tally: Tally::default(),
            notes: HashSet::new(),
        };
        // A first line that came by itself is treated as the only one until another follows.
        if may_be_one && let Some(first) = items.next().transpose()? {
            let document = first.parse().map_err(|error| source.blame(error));
            let document = document.and_then(|document| self.setup.adopt(document, self.console));
            let outcome = match document.and_then(|document| self.answer_alone(document, clerk.out))
            {
                Ok(()) => Outcome::Answered(Vec::new()),
                Err(error) if ends_everything(&error) || items.peek().is_none() => {
                    return Err(error);
                }
                Err(error) => refuse(&first, error, clerk.out),
            };
            clerk.finish_item(outcome)?;
            if items.peek().is_none() {
                return Ok(clerk.tally);
            }
        }

        let threads = self.setup.settings.threads();
        let setup = self.setup.shared_by(threads);
        let bar = clerk.bar;
        let work = |(item, number), out: &mut dyn Write, cancelled: &AtomicBool| {
            let go_on = || {
                bar.set(answered.load(Relaxed));
                match cancelled.load(Relaxed) {
                    true => ControlFlow::Break(()),
                    false => self.console.interrupt().flow(),
                }
            };
            match item {
                Ok(item) => self.answer_item(&item, number, &setup, out, &go_on),
                Err(error) => Outcome::Fatal(error),
            }
        };
        in_order(items.zip(clerk.tally.seen..), threads, &mut clerk, work)?;
        Ok(clerk.tally)
    }

    fn answer_item(
        &self,
        item: &BatchItem,
        number: u64,
        setup: &Setup,
        out: &mut dyn Write,
        go_on: &dyn Fn() -> ControlFlow<()>,
    ) -> Outcome {
        let mut answer = || {
            if number > 0 {
                out.write_all(self.task.format(Format::Json).separator().as_bytes())?;
            }
            self.console.interrupt().check()?;
            let mut document = setup.apply(item.parse()?)?;
            let mut notes = std::mem::take(&mut document.notes);
            notes.extend(
                self.task
                    .answer(document, setup, out, Company::Batch(go_on))?,
            );
            Ok(notes)
        };
        match answer() {
            Ok(notes) => Outcome::Answered(notes),
            Err(error) if ends_everything(&error) => Outcome::Fatal(error),
            Err(error) => refuse(item, error, out),
        }
    }
}

/// Whether it is Ctrl-C or a closed pipe, rather than the fault of one puzzle.
fn ends_everything(error: &Error) -> bool {
    matches!(error.status(), Status::Done | Status::Interrupted)
}

/// Writes the line that stands in for an answer.
fn refuse(item: &BatchItem, error: Error, out: &mut dyn Write) -> Outcome {
    match out.write_all(item.error_line(error.cause()).as_bytes()) {
        Ok(()) => Outcome::Refused(item.line(), error),
        Err(error) => Outcome::Fatal(error.into()),
    }
}

enum Outcome {
    /// With these notes.
    Answered(Vec<String>),
    /// The item that starts on this line is at fault.
    Refused(u64, Error),
    Fatal(Error),
}

#[derive(Clone, Copy, Default)]
struct Tally {
    seen: u64,
    failed: u64,
}

/// Receives the answers in order, and keeps stderr short however many there are.
struct Clerk<'a, 'b> {
    console: &'a Console<'a>,
    source: &'a Source<'a>,
    out: &'a mut Output<'b>,
    bar: &'a ProgressBar<'a>,
    answered: &'a AtomicU64,
    tally: Tally,
    notes: HashSet<String>,
}

impl Sink<Outcome> for Clerk<'_, '_> {
    fn finish_item(&mut self, outcome: Outcome) -> Result {
        match outcome {
            Outcome::Answered(notes) => {
                for note in notes {
                    if self.notes.len() < SHOWN && self.notes.insert(note.clone()) {
                        self.console.note(note);
                    }
                }
            }
            Outcome::Refused(line, error) => {
                self.tally.failed += 1;
                if self.tally.failed <= SHOWN as u64 {
                    self.console
                        .report(&error.within_line(self.source.name(), line));
                }
            }
            Outcome::Fatal(error) if error.status() == Status::Interrupted => {
                let done = counted(self.tally.seen, "puzzle");
                return Err(Error::interrupted(format!("interrupted after {done}")));
            }
            Outcome::Fatal(error) => return Err(error),
        }
        self.tally.seen += 1;
        self.answered.store(self.tally.seen, Relaxed);
        // The input is read well ahead, so the first guesses at the total would be far too low.
        if let Some(share) = self
            .source
            .share_read()
            .filter(|_| self.tally.seen.is_multiple_of(256))
        {
            self.bar.set_total((self.tally.seen as f64 / share) as u64);
        }
        self.bar.set(self.tally.seen);
        Ok(())
    }
}

impl Write for Clerk<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
