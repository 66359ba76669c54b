//! Work on many threads whose output keeps its order, in bounded memory.
//!
//! Each thread takes the next items for itself. The thread with the oldest unfinished item writes
//! straight to the sink, and the others into buffers, which it passes on when it is done. Nothing
//! is handed between threads otherwise, so a single thread pays only for some uncontended locks.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::console::lock;
use crate::error::{Error, Result};

/// A thread waits for its turn rather than buffer more bytes than this.
const MAX_BUFFERED: usize = 1 << 20;
/// The same for finished items, which may be many when one before them is slow.
const MAX_FINISHED: usize = 8 << 20;
/// What an item is taken to cost besides its output.
const ITEM_OVERHEAD: usize = 256;

/// Takes each item's output, and then what its work returned.
pub(crate) trait Sink<T>: Write + Send {
    fn finish_item(&mut self, outcome: T) -> Result;
}

/// Does `work` on every item, and ends at the first error of the sink.
pub(crate) fn in_order<I: Iterator + Send, T: Send, S: Sink<T>>(
    items: I,
    threads: usize,
    sink: &mut S,
    work: impl Fn(I::Item, &mut dyn Write, &AtomicBool) -> T + Sync,
) -> Result {
    let items = Mutex::new((0..).zip(items.fuse()));
    let take = |_: &_| lock(&items).next().map(|(number, item)| (number, [item]));
    chunks_in_order(take, threads, sink, |_, item, out, cancelled| work(item, out, cancelled))
}

/// The same for items that come in chunks. `take` gives the earliest chunk that nobody has yet, with
/// the number of its first item, from 0.
pub(super) fn chunks_in_order<C: IntoIterator, T: Send, S: Sink<T>>(
    take: impl Fn(&AtomicBool) -> Option<(u64, C)> + Sync,
    threads: usize,
    sink: &mut S,
    work: impl Fn(u64, C::Item, &mut dyn Write, &AtomicBool) -> T + Sync,
) -> Result {
    let queue = Queue {
        state: Mutex::new(State {
            sink,
            finished: BTreeMap::new(),
            finished_bytes: 0,
            waiting_threads: 0,
            error: None,
        }),
        advanced: Condvar::new(),
        front: AtomicU64::new(0),
        cancelled: AtomicBool::new(false),
    };
    let worker = || {
        let _guard = CancelOnPanic(&queue);
        let goes_on = || !queue.cancelled.load(SeqCst);
        while goes_on()
            && let Some((first, chunk)) = take(&queue.cancelled)
        {
            for (number, item) in (first..).zip(chunk).take_while(|_| goes_on()) {
                let mut slot = Slot { queue: &queue, number, buffer: Vec::new() };
                let outcome = work(number, item, &mut slot, &queue.cancelled);
                slot.finish(outcome);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads to give, the others do the work.
            if thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        worker();
    });
    lock(&queue.state).error.take().map_or(Ok(()), Err)
}

struct Queue<'a, T, S> {
    state: Mutex<State<'a, T, S>>,
    advanced: Condvar,
    /// The oldest unfinished item. It changes, as does `cancelled`, only under the lock.
    front: AtomicU64,
    cancelled: AtomicBool,
}

struct State<'a, T, S> {
    sink: &'a mut S,
    finished: BTreeMap<u64, (Vec<u8>, T)>,
    finished_bytes: usize,
    waiting_threads: usize,
    error: Option<Error>,
}

impl<'a, T, S> Queue<'a, T, S> {
    /// Waits until `number` is at the front or `may_pass` holds. Gives nothing once cancelled.
    fn enter(
        &self,
        number: u64,
        may_pass: impl Fn(&State<T, S>) -> bool,
    ) -> Option<MutexGuard<'_, State<'a, T, S>>> {
        let mut state = lock(&self.state);
        while !self.cancelled.load(SeqCst) {
            if self.front.load(SeqCst) == number || may_pass(&state) {
                return Some(state);
            }
            state.waiting_threads += 1;
            state = self.advanced.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.waiting_threads -= 1;
        }
        None
    }

    fn cancel(&self, state: &mut State<T, S>, error: Option<Error>) {
        state.error = error;
        self.cancelled.store(true, SeqCst);
        self.advanced.notify_all();
    }
}

/// Without it, the other threads would wait for ever for the item of one that has panicked.
struct CancelOnPanic<'a, 'b, T, S>(&'a Queue<'b, T, S>);

impl<T, S> Drop for CancelOnPanic<'_, '_, T, S> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.cancel(&mut lock(&self.0.state), None);
        }
    }
}

/// The place of one item in the output.
struct Slot<'a, 'b, T, S> {
    queue: &'a Queue<'b, T, S>,
    number: u64,
    buffer: Vec<u8>,
}

impl<T, S: Sink<T>> Slot<'_, '_, T, S> {
    fn finish(self, outcome: T) {
        let queue = self.queue;
        let Some(mut state) = queue.enter(self.number, |state| state.finished_bytes < MAX_FINISHED)
        else {
            return;
        };
        if queue.front.load(SeqCst) != self.number {
            state.finished_bytes += self.buffer.len() + ITEM_OVERHEAD;
            state.finished.insert(self.number, (self.buffer, outcome));
            return;
        }
        let mut next = Some((self.buffer, outcome));
        while let Some((buffer, outcome)) = next {
            let written = state.sink.write_all(&buffer).map_err(Error::from);
            if let Err(error) = written.and_then(|()| state.sink.finish_item(outcome)) {
                return queue.cancel(&mut state, Some(error));
            }
            next = state.finished.remove(&(queue.front.fetch_add(1, SeqCst) + 1));
            state.finished_bytes -=
                next.as_ref().map_or(0, |(buffer, _)| buffer.len() + ITEM_OVERHEAD);
        }
        // Waking nobody would still cost a system call.
        if state.waiting_threads > 0 {
            queue.advanced.notify_all();
        }
    }
}

impl<T, S: Sink<T>> Write for Slot<'_, '_, T, S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let queue = self.queue;
        if queue.front.load(SeqCst) != self.number
            && self.buffer.len() + bytes.len() <= MAX_BUFFERED
        {
            return self.buffer.write(bytes);
        }
        let cancelled = || io::Error::other("the batch was cancelled");
        let mut state = queue.enter(self.number, |_| false).ok_or_else(cancelled)?;
        let earlier = std::mem::take(&mut self.buffer);
        let written = state.sink.write_all(&earlier);
        if let Err(error) = written.and_then(|()| state.sink.write_all(bytes)) {
            queue.cancel(&mut state, Some(error.into()));
            return Err(cancelled());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ends each item with its outcome, and fails at 255.
    impl Sink<u8> for Vec<u8> {
        fn finish_item(&mut self, outcome: u8) -> Result {
            self.push(outcome);
            match outcome {
                255 => Err(Error::limit("full")),
                _ => Ok(()),
            }
        }
    }

    #[test]
    fn output_of_any_size_keeps_its_order() {
        let output = |item: u8| vec![item; [0, 10, MAX_BUFFERED / 2 + 1][usize::from(item % 3)]];
        let mut sink = Vec::new();
        let work = |item, out: &mut dyn Write, _: &_| {
            (0..2).for_each(|_| out.write_all(&output(item)).unwrap());
            item + 100
        };
        in_order(0..60, 5, &mut sink, work).unwrap();
        let expected = (0..60).map(|item| [output(item), output(item), vec![item + 100]].concat());
        assert!(sink == expected.collect::<Vec<_>>().concat());
    }

    #[test]
    fn an_error_ends_an_endless_batch() {
        let mut sink = Vec::new();
        let error = in_order((0..=255).cycle(), 4, &mut sink, |item, _, _| item).unwrap_err();
        assert_eq!(error.cause(), "full");
        assert_eq!(sink, (0..=255).collect::<Vec<u8>>());
    }
}
