//! Sharing a browser's one thread. This is for gridgame's own page, and no part of the stable API.
//!
//! Long work that has no observer offers the thread to a hook, which may let other work run before
//! it returns. On any other target all of this compiles to nothing.

use std::cell::Cell;

const IS_USED: bool = cfg!(target_family = "wasm");

/// The steps of work, each of some nanoseconds, between two calls of the hook.
const STEPS: usize = 1 << 14;

thread_local! {
    static HOOK: Cell<Option<fn()>> = const { Cell::new(None) };
    static DONE: Cell<usize> = const { Cell::new(0) };
}

/// From now on, offers go to `hook`.
pub fn set_hook(hook: fn()) {
    HOOK.set(Some(hook));
}

/// Counts so many steps of work, and offers the thread now and then.
#[inline(always)]
pub fn offer(steps: usize) {
    if IS_USED {
        DONE.set(DONE.get().saturating_add(steps));
        if DONE.get() >= STEPS {
            DONE.set(0);
            HOOK.get().into_iter().for_each(|hook| hook());
        }
    }
}

/// Does `work` without any offer. It must be around whatever holds a lock or fills a lazy value that
/// others share, as on one thread they could not wait for that.
#[inline(always)]
pub fn never<T>(work: impl FnOnce() -> T) -> T {
    if !IS_USED {
        return work();
    }
    let (hook, result) = (HOOK.take(), work());
    HOOK.set(hook);
    result
}
