//! The one way in which the core uses threads.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::OnceLock;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::memory::address_space_limit;

/// The address space that a thread takes: its stack, and the arena that glibc reserves for it.
const BYTES_PER_THREAD: u64 = 66 << 20;

/// The cores that the process may use.
pub(crate) fn cores() -> usize {
    // The answer is read from files on Linux, which is too slow to do for each puzzle.
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get))
}

/// Four for each core, but no more than fit in the half of the address space that is not budgeted
/// for cells. Threads that took all of it would make the next small allocation abort the process.
pub(crate) fn most_threads() -> usize {
    let room = address_space_limit().map_or(u64::MAX, |bytes| bytes / 2 / BYTES_PER_THREAD);
    room.clamp(1, 4 * cores() as u64) as usize
}

/// Waits for what is microseconds away, which is less than it takes to wake a sleeping thread.
#[inline]
pub(crate) fn spin_until(is_done: impl Fn() -> bool) {
    let mut spins = 0;
    while !is_done() {
        if spins < 500 {
            spins += 1;
            std::hint::spin_loop();
        } else {
            std::thread::yield_now();
        }
    }
}

thread_local! {
    /// Each thread keeps its last pool. Nothing is shared, so a `fork` can catch no lock held.
    static IDLE: Cell<Option<WorkerPool>> = const { Cell::new(None) };
}

/// Threads that work for one caller alone, and so may wait for each other.
pub(crate) struct WorkerPool {
    wanted: usize,
    /// With the process that started them. `None` if the caller has to do all the work.
    threads: Option<(ThreadPool, u32)>,
}

impl WorkerPool {
    /// Lends `work` a pool of `wanted` threads, or of as many as the system grants.
    pub(crate) fn with<T>(wanted: usize, work: impl FnOnce(&Self) -> T) -> T {
        if wanted <= 1 {
            return work(&Self { wanted, threads: None });
        }
        let idle = IDLE.take().filter(|pool| pool.wanted == wanted && !pool.is_inherited());
        let pool = idle.unwrap_or_else(|| Self::start(wanted));
        let result = work(&pool);
        IDLE.set(Some(pool));
        result
    }

    fn start(wanted: usize) -> Self {
        let sizes = std::iter::successors(Some(wanted), |size| Some(size * 2 / 3));
        let build = |size| ThreadPoolBuilder::new().num_threads(size).build().ok();
        let pool = sizes.take_while(|&size| size > 1).find_map(build);
        Self { wanted, threads: pool.map(|pool| (pool, std::process::id())) }
    }

    /// Whether the threads stayed behind in the parent of this process.
    fn is_inherited(&self) -> bool {
        self.threads.as_ref().is_some_and(|&(_, process)| process != std::process::id())
    }

    /// How many threads may work at once, the caller included.
    pub(crate) fn size(&self) -> usize {
        self.threads.as_ref().map_or(1, |(pool, _)| pool.current_num_threads())
    }

    /// Does `own` here and, at the same time, each of `others`, of which there are at most
    /// [`size`](Self::size), on a thread of its own. A pool of one has no thread for any.
    pub(crate) fn together<T>(
        &self,
        others: impl Iterator<Item = impl FnOnce() + Send>,
        own: impl FnOnce() -> T,
    ) -> T {
        let Some((pool, _)) = &self.threads else {
            return own();
        };
        pool.in_place_scope(|scope| {
            others.for_each(|other| scope.spawn(|_| other()));
            own()
        })
    }

    /// Moves `work` into the pool, where it can hand over a share in a microsecond. From outside,
    /// that takes twenty.
    pub(crate) fn enter<T: Send>(&self, work: impl FnOnce(Fork) -> T + Send) -> T {
        let fork = Fork { threads: self.size() };
        match &self.threads {
            Some((pool, _)) => pool.install(|| work(fork)),
            None => work(fork),
        }
    }
}

impl Drop for WorkerPool {
    fn drop(&mut self) {
        // Ending the threads would take locks that may have been held at the `fork`.
        if self.is_inherited() {
            std::mem::forget(self.threads.take());
        }
    }
}

/// The threads among which work [within a pool](WorkerPool::enter) may be split.
#[derive(Clone, Copy)]
pub(crate) struct Fork {
    threads: usize,
}

impl Fork {
    pub(crate) fn threads(self) -> usize {
        self.threads
    }

    pub(crate) fn at_most(self, threads: usize) -> Self {
        Self { threads: self.threads.min(threads).max(1) }
    }

    /// Gives `first` half of the threads, rounded down, and `second` the rest. There must be two.
    pub(crate) fn join<A: Send, B: Send>(
        self,
        first: impl FnOnce(Self) -> A + Send,
        second: impl FnOnce(Self) -> B + Send,
    ) -> (A, B) {
        let [fewer, more] = [self.threads / 2, self.threads.div_ceil(2)].map(|n| self.at_most(n));
        rayon_core::join(|| first(fewer), || second(more))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    /// Ends only if all the pool's threads really run at once.
    fn meet(pool: &WorkerPool) {
        let barrier = &Barrier::new(pool.size());
        pool.together((1..pool.size()).map(|_| || _ = barrier.wait()), || barrier.wait());
    }

    #[test]
    fn a_pool_within_a_pool_has_threads_of_its_own() {
        WorkerPool::with(3, |outer| {
            let barrier = &Barrier::new(3);
            outer.together((1..3).map(|_| || _ = barrier.wait()), || {
                WorkerPool::with(3, meet);
                barrier.wait();
            });
            assert_eq!(outer.size(), 3);
        });
    }
}
