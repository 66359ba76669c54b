//! One job for each of many rules, on all threads, with the answers in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::time::Duration;

use crate::progress::Monitor;
use crate::runtime::WorkerPool;
use crate::study::cycle::Board;
use crate::{AdvanceError, Count, Grid, Settings};

/// The words of cells to advance in a batch, so that handing it over costs little beside it.
const WORDS_PER_BATCH: u64 = 1 << 20;
const MAX_BATCH: u64 = 32;

/// For each thread, how many batches may be ahead of the one that is awaited.
const LEAD: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    threads: usize,
    batch: usize,
}

impl Sweep {
    /// A sweep whose jobs each play `grid` for `turns`.
    pub(super) fn new(grid: &Grid, turns: &Count, settings: Settings) -> Self {
        let affordable = settings.max_memory() / (2 * Board::search_bytes(grid)).max(1);
        let words = (grid.bytes() / 8).saturating_mul(turns.saturating_u64().max(64));
        Self {
            threads: affordable.clamp(1, settings.threads() as u64) as usize,
            batch: (WORDS_PER_BATCH / words.max(1)).clamp(1, MAX_BATCH) as usize,
        }
    }

    pub(super) fn run<T: Send>(
        self,
        indices: Range<usize>,
        job: impl Fn(usize, &mut Monitor) -> Result<T, AdvanceError> + Sync,
        mut each: impl FnMut(T) -> ControlFlow<()>,
        monitor: &mut Monitor,
    ) -> Result<(), AdvanceError> {
        let batch = |number: usize, monitor: &mut Monitor| {
            let indices = indices.clone().skip(number * self.batch).take(self.batch);
            indices.map(|index| job(index, monitor)).collect::<Result<Vec<_>, _>>()
        };
        let deliver = |answers: Vec<T>, monitor: &mut Monitor| {
            answers.into_iter().try_for_each(|answer| {
                monitor.poll()?;
                each(answer).continue_value().ok_or(AdvanceError::Stopped)?;
                monitor.record(1);
                Ok(())
            })
        };
        in_order(indices.len().div_ceil(self.batch), self.threads, batch, deliver, monitor)
    }
}

/// Does `count` jobs, and delivers their results on this thread, in order.
///
/// If there are other threads this one takes no job, which might be endless and would then hold
/// back the results before it.
fn in_order<T: Send>(
    count: usize,
    threads: usize,
    job: impl Fn(usize, &mut Monitor) -> Result<T, AdvanceError> + Sync,
    mut deliver: impl FnMut(T, &mut Monitor) -> Result<(), AdvanceError>,
    monitor: &mut Monitor,
) -> Result<(), AdvanceError> {
    let ((enqueue, queue), (finish, finished)) = (channel(), channel());
    let (queue, is_over) = (&Mutex::new(queue), &AtomicBool::new(false));
    let work = || {
        let mut observer = |_: &_| match is_over.load(Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        let next = || queue.lock().ok()?.recv().ok().filter(|_| !is_over.load(Relaxed));
        for number in std::iter::from_fn(next) {
            let result = AssertUnwindSafe(|| job(number, &mut Monitor::new(0, &mut observer)));
            let _ = finish.send((number, catch_unwind(result)));
        }
    };
    WorkerPool::with(threads.min(count), |pool| {
        if pool.size() == 1 {
            return (0..count).try_for_each(|number| deliver(job(number, monitor)?, monitor));
        }
        let collect = || {
            // Dropped on the way out, which wakes the threads that wait for a job.
            let enqueue = enqueue;
            let (mut waiting, mut early) = (0..count, BTreeMap::new());
            for due in 0..count {
                let more = if due == 0 { LEAD * pool.size() } else { 1 };
                waiting.by_ref().take(more).for_each(|number| _ = enqueue.send(number));
                let result = loop {
                    if let Some(result) = early.remove(&due) {
                        break result;
                    }
                    monitor.poll()?;
                    early.extend(finished.recv_timeout(Duration::from_millis(10)));
                };
                deliver(Result::unwrap_or_else(result, |panic| resume_unwind(panic))?, monitor)?;
            }
            Ok(())
        };
        pool.together((0..pool.size()).map(|_| &work), || {
            let outcome = catch_unwind(AssertUnwindSafe(collect));
            is_over.store(true, Relaxed);
            outcome.unwrap_or_else(|panic| resume_unwind(panic))
        })
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn an_endless_job_holds_back_no_result_before_it() {
        // Whichever thread takes which job, the first ends only once the second has begun.
        for _ in 0..50 {
            let both_begun = Barrier::new(2);
            let job = |number: usize, monitor: &mut Monitor| {
                both_begun.wait();
                std::iter::repeat(()).take_while(|()| number == 1).try_for_each(|()| monitor.poll())
            };
            let stop = |(), _: &mut Monitor| Err(AdvanceError::Stopped);
            let mut observer = |_: &_| ControlFlow::Continue(());
            let outcome = in_order(2, 2, job, stop, &mut Monitor::new(2, &mut observer));
            assert_eq!(outcome, Err(AdvanceError::Stopped));
        }
    }
}
