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
/// This thread queues a few jobs at a time. Whenever the next result is not in, it takes one from
/// the queue like the others, so the work gets done with any number of them.
fn in_order<T: Send>(
    count: usize,
    threads: usize,
    job: impl Fn(usize, &mut Monitor) -> Result<T, AdvanceError> + Sync,
    mut deliver: impl FnMut(T, &mut Monitor) -> Result<(), AdvanceError>,
    monitor: &mut Monitor,
) -> Result<(), AdvanceError> {
    let ((enqueue, queue), (finish, finished)) = (channel(), channel());
    let (queue, is_over) = (&Mutex::new(queue), &AtomicBool::new(false));
    let help = || {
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
    let lead = |window: usize| {
        // Dropped on the way out, which wakes the threads that wait for a job.
        let enqueue = enqueue;
        let (mut waiting, mut early) = (0..count, BTreeMap::new());
        for due in 0..count {
            let more = if due == 0 { window } else { 1 };
            waiting.by_ref().take(more).for_each(|number| _ = enqueue.send(number));
            let result = loop {
                early.extend(finished.try_iter());
                if let Some(result) = early.remove(&due) {
                    break result.unwrap_or_else(|panic| resume_unwind(panic))?;
                }
                match queue.try_lock().ok().and_then(|queue| queue.try_recv().ok()) {
                    Some(number) => _ = early.insert(number, Ok(job(number, monitor))),
                    None => early.extend(finished.recv_timeout(Duration::from_millis(10))),
                }
                monitor.poll()?;
            };
            deliver(result, monitor)?;
        }
        Ok(())
    };
    WorkerPool::with(threads.min(count), |pool| {
        pool.together((1..pool.size()).map(|_| &help), || {
            let outcome = catch_unwind(AssertUnwindSafe(|| lead(LEAD * pool.size())));
            is_over.store(true, Relaxed);
            outcome.unwrap_or_else(|panic| resume_unwind(panic))
        })
    })
}
