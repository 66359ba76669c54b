//! Workers that take turns on the page's thread.
//!
//! Real threads share memory only where the server sends special headers, and a web worker without
//! it would need a copy of every world. So each worker has a stack of its own, which the browser
//! suspends (JavaScript Promise Integration) when a slice is over or there is something to wait
//! for. The work itself is written as for a thread, and only has to call [`yield_if_due`] often.

#![expect(deprecated, reason = "that is how wasm-bindgen marks this as new")]

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use js_sys::Promise;
use js_sys::futures::jspi_block_on_promise;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::page;

/// Half a frame.
const SLICE: Duration = Duration::from_millis(8);

type Work = Box<dyn FnOnce()>;

thread_local! {
    static SPAWNED: Cell<u32> = const { Cell::new(0) };
    static UNSTARTED: RefCell<VecDeque<(u32, Work)>> = const { RefCell::new(VecDeque::new()) };
    /// The worker that has the thread, and when its slice ends.
    static RUNNING: Cell<Option<(u32, Instant)>> = const { Cell::new(None) };
}

#[derive(Debug)]
pub(crate) struct Worker(u32);

impl Worker {
    pub(crate) fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        let id = SPAWNED.replace(SPAWNED.get().wrapping_add(1));
        UNSTARTED.with_borrow_mut(|queue| queue.push_back((id, Box::new(work))));
        page::start_worker();
        Ok(Self(id))
    }

    /// Ends its [`park_timeout`].
    pub(crate) fn unpark(&self) {
        page::unpark(self.0);
    }

    /// A page has no end to wait at.
    pub(crate) fn join(self) {}
}

/// The page calls this once for each worker, and thereby gives it a stack.
#[wasm_bindgen(jspi, js_name = runWorker)]
#[allow(unreachable_pub, reason = "the page reaches it")]
pub fn run_worker() {
    if let Some((id, work)) = UNSTARTED.with_borrow_mut(VecDeque::pop_front) {
        RUNNING.set(Some((id, Instant::now() + SLICE)));
        work();
        RUNNING.set(None);
    }
}

/// Lets the page and the other workers go on until `promise` has settled.
pub(crate) fn wait_for(promise: &Promise) -> io::Result<JsValue> {
    let (id, _) = RUNNING.take().ok_or_else(|| io::Error::other("only a worker can wait"))?;
    let outcome = jspi_block_on_promise(promise);
    RUNNING.set(Some((id, Instant::now() + SLICE)));
    outcome.map_err(page::error)
}

pub(crate) fn park_timeout(time: Duration) {
    if let Some((id, _)) = RUNNING.get() {
        let _ = wait_for(&page::park(id, time.as_secs_f64() * 1000.0));
    }
}

/// Gives up the thread for a moment, if this is a worker whose slice is over.
pub(crate) fn yield_if_due() {
    if RUNNING.get().is_some_and(|(_, end)| Instant::now() >= end) {
        let _ = wait_for(&page::next_slice());
    }
}

/// What a worker holds while it yields, only another worker may ask for.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    loop {
        match mutex.try_lock() {
            Ok(guard) => return guard,
            Err(_) => _ = wait_for(&page::next_slice()).expect("the page waits for no lock"),
        }
    }
}
