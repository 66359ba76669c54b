//! Independent jobs on all threads, with their results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::time::Duration;

use crate::AdvanceError;
use crate::progress::Monitor;
use crate::runtime::WorkerPool;

/// For each thread, how many jobs may be ahead of the one that is awaited.
const LEAD: usize = 8;

/// Does `count` jobs, and delivers their results on this thread, in order.
///
/// If there are other threads this one takes no job, which might be endless and would then hold
/// back the results before it.
pub(crate) fn in_order<T: Send>(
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
