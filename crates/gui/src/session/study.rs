//! Identify, the rule atlas and the check of the examples, each on a worker of its own.

use std::sync::Arc;

use gridgame_core::Universe;
use gridgame_core::study::{Analysis, analyze_universe};

use super::Session;
use super::atlas::{self, Tile};
use crate::command::Question;
use crate::library::{self, EXAMPLES};
use crate::snapshot::Snapshot;
use crate::task::{Link, Task, Waker};

/// A question about one turn, and the answer so far.
#[derive(Debug)]
pub(crate) struct Study {
    pub(crate) question: Question,
    pub(crate) subject: Arc<Snapshot>,
    pub(crate) answer: Answer,
    /// The share of the work that is done.
    pub(crate) progress: f64,
    pub(crate) failure: Option<String>,
    task: Option<Task<Findings>>,
    is_suspended: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Answer {
    pub(crate) analysis: Option<Analysis>,
    pub(crate) tiles: Vec<Tile>,
}

/// What a worker has found since its last report was read.
#[derive(Default)]
struct Findings {
    answer: Answer,
    progress: f64,
    failure: Option<String>,
}

type Failure = Box<dyn std::error::Error>;

impl Study {
    fn start(waker: &Waker, question: Question, subject: &Arc<Snapshot>) -> Self {
        let universe = subject.universe.clone();
        let task = Task::spawn(waker, move |link| {
            let each = |tile| note(link, |findings| findings.answer.tiles.push(tile));
            let observer = |share| {
                note(link, |findings| findings.progress = share);
                link.flow()
            };
            let outcome = match (question, universe.world()) {
                (Question::Identify(turns), _) => identify(&universe, turns, link),
                (Question::Atlas(turns), _) if universe.automaton().states() == 2 => {
                    atlas::survey(&universe, turns, each, observer)
                }
                (Question::Variations(turns), Some(world)) => {
                    atlas::vary(world, turns, each, observer)
                }
                // The panel says why there is nothing to show.
                _ => Ok(()),
            };
            if let Err(failure) = outcome {
                note(link, |findings| {
                    findings.failure = Some(crate::text::capitalised(&failure.to_string()));
                });
            }
        });
        Self {
            question,
            subject: Arc::clone(subject),
            answer: Answer::default(),
            progress: 0.0,
            failure: None,
            task: Some(task),
            is_suspended: false,
        }
    }

    pub(crate) fn is_working(&self) -> bool {
        self.task.is_some()
    }

    pub(super) fn stop(&mut self) {
        if self.task.take().is_some() {
            self.failure = Some("Stopped".into());
        }
    }

    pub(super) fn suspend(&mut self) {
        self.is_suspended = self.task.take().is_some();
    }

    /// What was suspended starts again.
    pub(super) fn resume(&mut self, waker: &Waker) {
        if self.is_suspended {
            *self = Self::start(waker, self.question, &self.subject);
        }
    }

    fn poll(&mut self) {
        if let Some(Findings { answer, progress, failure }) = Task::poll(&mut self.task).report {
            self.answer.tiles.extend(answer.tiles);
            (self.answer.analysis, self.failure) = (answer.analysis, failure);
            self.progress = self.progress.max(progress);
        }
    }
}

fn note(link: &Link<Findings>, add: impl FnOnce(&mut Findings)) {
    link.amend(|unread| {
        let mut findings = unread.unwrap_or_default();
        add(&mut findings);
        findings
    });
}

fn identify(universe: &Universe, turns: u64, link: &Link<Findings>) -> Result<(), Failure> {
    let analysis = analyze_universe(universe, turns, |progress| {
        note(link, |findings| findings.progress = progress.fraction());
        link.flow()
    })?;
    note(link, |findings| findings.answer.analysis = Some(analysis));
    Ok(())
}

impl Session {
    pub(super) fn start_study(&mut self, question: Option<Question>) {
        self.tab.study =
            question.map(|question| Study::start(&self.waker, question, &self.tab.work.now));
    }

    pub(super) fn check_examples(&mut self) {
        if self.examples_check.is_none() && self.examples_checked.is_empty() {
            self.examples_check = Some(Task::spawn(&self.waker, |link| {
                let mut checked = Vec::new();
                for example in EXAMPLES.iter().take_while(|_| link.flow().is_continue()) {
                    checked.push(library::holds(example));
                    link.post(checked.clone());
                }
            }));
        }
    }

    pub(super) fn poll_studies(&mut self) {
        if let Some(study) = &mut self.tab.study {
            study.poll();
        }
        if let Some(checked) = Task::poll(&mut self.examples_check).report {
            self.examples_checked = checked;
        }
    }
}
