//! Independent jobs on all threads, with their results in order.

use std::collections::{BTreeMap, VecDeque};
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

/// How long to wait for a result before the observer is asked again.
const PATIENCE: Duration = Duration::from_millis(10);

/// Takes a job's results, one after the other.
pub(crate) type Deliver<'a, T> = &'a mut dyn FnMut(T, &mut Monitor) -> Result<(), AdvanceError>;

enum Message<T> {
    Result(T),
    End(std::thread::Result<Result<(), AdvanceError>>),
}

/// Does `count` jobs, and delivers their results on this thread, in order.
///
/// If there are other threads this one takes no job, which might be endless and would then hold
/// back the results before it.
pub(crate) fn in_order<T: Send>(
    count: usize,
    threads: usize,
    job: impl Fn(usize, Deliver<T>, &mut Monitor) -> Result<(), AdvanceError> + Sync,
    deliver: Deliver<T>,
    monitor: &mut Monitor,
) -> Result<(), AdvanceError> {
    let ((enqueue, queue), (send, messages)) = (channel(), channel());
    let (queue, is_over) = (&Mutex::new(queue), &AtomicBool::new(false));
    let work = || {
        let mut observer = |_: &_| match is_over.load(Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        let next = || queue.lock().ok()?.recv().ok().filter(|_| !is_over.load(Relaxed));
        for number in std::iter::from_fn(next) {
            let post = |message| send.send((number, message)).map_err(|_| AdvanceError::Stopped);
            let deliver = &mut |result, _: &mut Monitor| post(Message::Result(result));
            let job =
                AssertUnwindSafe(|| job(number, deliver, &mut Monitor::new(0, &mut observer)));
            let _ = post(Message::End(catch_unwind(job)));
        }
    };
    WorkerPool::with(threads.min(count), |pool| {
        if pool.size() == 1 {
            return (0..count).try_for_each(|number| job(number, deliver, monitor));
        }
        let collect = || {
            // Dropped on the way out, which wakes the threads that wait for a job.
            let enqueue = enqueue;
            let (mut waiting, mut arrived) = (0..count, BTreeMap::<_, VecDeque<_>>::new());
            for due in 0..count {
                let more = if due == 0 { LEAD * pool.size() } else { 1 };
                waiting.by_ref().take(more).for_each(|number| _ = enqueue.send(number));
                let end = loop {
                    match arrived.get_mut(&due).and_then(VecDeque::pop_front) {
                        Some(Message::Result(result)) => deliver(result, monitor)?,
                        Some(Message::End(end)) => break end,
                        None => {
                            monitor.poll()?;
                            if let Ok((number, message)) = messages.recv_timeout(PATIENCE) {
                                arrived.entry(number).or_default().push_back(message);
                            }
                        }
                    }
                };
                arrived.remove(&due);
                end.unwrap_or_else(|panic| resume_unwind(panic))?;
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
            let job = |number: usize, deliver: Deliver<()>, monitor: &mut Monitor| {
                both_begun.wait();
                let mut turns = std::iter::repeat(()).take_while(|()| number == 1);
                turns.try_for_each(|()| monitor.poll())?;
                deliver((), monitor)
            };
            let stop = &mut |(), _: &mut Monitor| Err(AdvanceError::Stopped);
            let mut observer = |_: &_| ControlFlow::Continue(());
            let outcome = in_order(2, 2, job, stop, &mut Monitor::new(2, &mut observer));
            assert_eq!(outcome, Err(AdvanceError::Stopped));
        }
    }
}
