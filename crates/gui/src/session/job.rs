//! Edits, reading and writing, which may take long and so run on a worker.

use std::time::{Duration, Instant};

use super::Session;
use crate::task::{Link, Task};

/// Work that is over sooner than this is not announced.
const UNNOTICED: Duration = Duration::from_millis(200);

/// What to do with a chore's result, back on the session's thread.
pub(super) type Finish = Box<dyn FnOnce(&mut Session) + Send>;

pub(super) enum Report {
    /// The share that is done.
    Progress(f64),
    Done(Finish),
}

#[derive(Debug)]
pub(super) struct Chore {
    label: &'static str,
    began: Instant,
    progress: Option<f64>,
    task: Option<Task<Report>>,
}

/// Work that the user should know about.
pub(crate) struct Activity {
    pub(crate) label: &'static str,
    pub(crate) progress: Option<f64>,
    pub(crate) is_noticeable: bool,
}

impl Session {
    /// Does `work` on a worker and then `finish` here. Meanwhile the run pauses and commands wait,
    /// so `finish` finds the work as it was.
    pub(super) fn start_chore<T: Send + 'static>(
        &mut self,
        label: &'static str,
        work: impl FnOnce() -> T + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.chore = Some(self.spawn_chore(label, |_| {
            let result = work();
            Box::new(|session| finish(session, result))
        }));
        self.resume();
    }

    pub(super) fn spawn_chore(
        &self,
        label: &'static str,
        work: impl FnOnce(&Link<Report>) -> Finish + Send + 'static,
    ) -> Chore {
        let task = Task::spawn(&self.waker, |link| link.post(Report::Done(work(link))));
        Chore { label, began: Instant::now(), progress: None, task: Some(task) }
    }

    pub(super) fn poll_chores(&mut self) {
        if let Some(finish) = Chore::poll(&mut self.chore) {
            finish(self);
            self.resume();
        }
        if let Some(finish) = Chore::poll(&mut self.export) {
            finish(self);
        }
    }

    pub(crate) fn activity(&self) -> Option<Activity> {
        let chore = self.chore.as_ref().or(self.export.as_ref())?;
        Some(Activity {
            label: chore.label,
            progress: chore.progress,
            is_noticeable: chore.began.elapsed() > UNNOTICED,
        })
    }
}

impl Chore {
    /// Empties the slot when its chore is over.
    fn poll(slot: &mut Option<Self>) -> Option<Finish> {
        let chore = slot.as_mut()?;
        let (label, news) = (chore.label, Task::poll(&mut chore.task));
        let finish: Finish = match news.report {
            Some(Report::Done(finish)) => finish,
            _ if news.finished => Box::new(move |session| session.warn(format!("{label} failed"))),
            Some(Report::Progress(share)) => {
                chore.progress = Some(share);
                return None;
            }
            None => return None,
        };
        *slot = None;
        Some(finish)
    }
}
