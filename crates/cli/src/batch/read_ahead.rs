//! Finding out which items of a pipe have arrived, without waiting for more.
//!
//! A read cannot be asked whether it would wait, least of all through gzip. So a thread of its own
//! does the waiting, and keeps a backlog. The busier the workers are, the more they find in it.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use gridgame_formats::BatchItem;

use crate::console::lock;
use crate::error::Result;

/// About the text of a full chunk of small puzzles.
const MAX_BACKLOG: usize = 4 << 20;

pub(super) type Item = Result<BatchItem>;

/// What to do if the next item has not yet arrived.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum IfLate {
    Wait,
    GiveUp,
}

/// Gives the next item of a batch.
pub(super) type Next<'a> = &'a mut (dyn FnMut(IfLate) -> Option<Item> + Send);

/// Lets `consume` take the `items`, which are read ahead meanwhile.
pub(super) fn read_ahead<R>(
    items: impl Iterator<Item = Item> + Send,
    consume: impl FnOnce(Next) -> R,
) -> R {
    let (items, backlog) = (Mutex::new(items.fuse()), Backlog::default());
    thread::scope(|scope| {
        let read = || backlog.fill(&mut *lock(&items));
        if thread::Builder::new().spawn_scoped(scope, read).is_err() {
            return consume(&mut |if_late| {
                (if_late == IfLate::Wait).then(|| lock(&items).next())?
            });
        }
        let (_guard, mut taken) = (CloseOnDrop(&backlog), VecDeque::new());
        consume(&mut |if_late| {
            if taken.is_empty() {
                taken = backlog.take(if_late);
            }
            taken.pop_front()
        })
    })
}

#[derive(Default)]
struct Backlog {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    items: VecDeque<Item>,
    bytes: usize,
    /// Whether either side has finished.
    is_closed: bool,
}

impl Backlog {
    fn fill(&self, items: impl Iterator<Item = Item>) {
        let _guard = CloseOnDrop(self);
        for item in items {
            let mut state = lock(&self.state);
            state.bytes += size_of::<Item>() + item.as_ref().map_or(0, BatchItem::len);
            state.items.push_back(item);
            if state.items.len() == 1 {
                self.changed.notify_all();
            }
            if self.wait_while(state, |state| state.bytes >= MAX_BACKLOG).is_closed {
                break;
            }
        }
    }

    fn take(&self, if_late: IfLate) -> VecDeque<Item> {
        let must_wait = |state: &State| if_late == IfLate::Wait && state.items.is_empty();
        let mut state = self.wait_while(lock(&self.state), must_wait);
        if std::mem::take(&mut state.bytes) >= MAX_BACKLOG {
            self.changed.notify_all();
        }
        std::mem::take(&mut state.items)
    }

    fn wait_while<'a>(
        &self,
        state: MutexGuard<'a, State>,
        condition: impl Fn(&State) -> bool,
    ) -> MutexGuard<'a, State> {
        let waited = self.changed.wait_while(state, |state| !state.is_closed && condition(state));
        waited.unwrap_or_else(PoisonError::into_inner)
    }
}

/// However one side ends, the other must not wait for it.
struct CloseOnDrop<'a>(&'a Backlog);

impl Drop for CloseOnDrop<'_> {
    fn drop(&mut self) {
        lock(&self.0.state).is_closed = true;
        self.0.changed.notify_all();
    }
}
