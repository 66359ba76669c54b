//! Edits, reading and writing, which may take long and so run on a worker.

use std::time::Duration;

use web_time::Instant;

use super::Session;
use crate::task::{Flow, Link, Task};

/// Work that is over sooner than this is not announced.
const UNNOTICED: Duration = Duration::from_millis(200);

/// What to do with a job's result, back on the session's thread.
pub(super) type Finish = Box<dyn FnOnce(&mut Session) + Send>;

pub(super) enum Report {
    /// The share that is done.
    Progress(f64),
    Done(Finish),
}

#[derive(Debug)]
pub(super) struct Job {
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
    pub(super) fn start_job<T: Send + 'static>(
        &mut self,
        label: &'static str,
        work: impl FnOnce() -> T + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.start_stoppable_job(label, |_| work(), finish);
    }

    /// The same for work that can end early. Its result is then never read.
    pub(super) fn start_stoppable_job<T: Send + 'static>(
        &mut self,
        label: &'static str,
        work: impl FnOnce(Flow) -> T + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.job = Some(self.spawn_job(label, |link| {
            let result = work(&|| link.flow());
            Box::new(|session| finish(session, result))
        }));
        self.resume();
    }

    pub(super) fn spawn_job(
        &self,
        label: &'static str,
        work: impl FnOnce(&Link<Report>) -> Finish + Send + 'static,
    ) -> Job {
        let task = Task::spawn(&self.waker, |link| link.post(Report::Done(work(link))));
        Job { label, began: Instant::now(), progress: None, task: Some(task) }
    }

    pub(super) fn poll_jobs(&mut self) {
        if let Some(finish) = Job::poll(&mut self.job) {
            finish(self);
            self.resume();
        }
        if let Some(finish) = Job::poll(&mut self.export) {
            finish(self);
        }
    }

    pub(crate) fn activity(&self) -> Option<Activity> {
        let job = self.job.as_ref().or(self.export.as_ref())?;
        Some(Activity {
            label: job.label,
            progress: job.progress,
            is_noticeable: job.began.elapsed() > UNNOTICED,
        })
    }
}

impl Job {
    /// Empties the slot when its job is over.
    fn poll(slot: &mut Option<Self>) -> Option<Finish> {
        let job = slot.as_mut()?;
        let (label, news) = (job.label, Task::poll(&mut job.task));
        let finish: Finish = match news.report {
            Some(Report::Done(finish)) => finish,
            _ if news.finished => Box::new(move |session| session.warn(format!("{label} failed"))),
            Some(Report::Progress(share)) => {
                job.progress = Some(share);
                return None;
            }
            None => return None,
        };
        *slot = None;
        Some(finish)
    }
}
