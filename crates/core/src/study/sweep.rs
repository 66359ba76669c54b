//! One job for each of many rules, on all cores, with the answers in order.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::Duration;

use super::board::Board;
use super::watch::Watch;
use crate::{AdvanceError, Count, Grid, Settings};

/// The words of cells to advance in a batch, so that handing it over costs little beside it.
const WORDS_PER_BATCH: u64 = 1 << 20;
const MAX_BATCH: u64 = 32;

/// How many batches a worker may be ahead of the one that is awaited.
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

    /// Workers take the batches in rotation, and this thread collects them in the same rotation.
    pub(super) fn run<T: Send>(
        self,
        indices: Range<usize>,
        job: impl Fn(usize, &mut Watch) -> Result<T, AdvanceError> + Sync,
        each: impl FnMut(T) -> ControlFlow<()>,
        watch: &mut Watch,
    ) -> Result<(), AdvanceError> {
        let threads = self.threads.min(indices.len().div_ceil(self.batch));
        let (job, stop) = (&job, &AtomicBool::new(false));
        thread::scope(|scope| {
            let spawn = |worker: usize| {
                let (sender, receiver) = sync_channel(LEAD);
                let (starts, end) = (indices.clone().step_by(self.batch), indices.end);
                scope.spawn(move || {
                    let mut observer = |_: &_| match stop.load(Ordering::Relaxed) {
                        true => ControlFlow::Break(()),
                        false => ControlFlow::Continue(()),
                    };
                    let watch = &mut Watch::new(0, &mut observer);
                    for start in starts.skip(worker).step_by(threads) {
                        let batch = start..end.min(start + self.batch);
                        let answers = batch.map(|index| job(index, watch)).collect();
                        if sender.send(answers).is_err() {
                            break;
                        }
                    }
                });
                receiver
            };
            let workers: Vec<_> = (0..threads).map(spawn).collect();
            let outcome = collect(&workers, each, watch);
            stop.store(true, Ordering::Relaxed);
            outcome
        })
    }
}

fn collect<T>(
    workers: &[Receiver<Result<Vec<T>, AdvanceError>>],
    mut each: impl FnMut(T) -> ControlFlow<()>,
    watch: &mut Watch,
) -> Result<(), AdvanceError> {
    let mut done = 0;
    for worker in workers.iter().cycle() {
        let answers = loop {
            match worker.recv_timeout(Duration::from_millis(10)) {
                Ok(answers) => break answers?,
                Err(RecvTimeoutError::Timeout) => watch.poll()?,
                // The first worker to have no further batch had the turn after the last.
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        };
        for answer in answers {
            watch.poll()?;
            if each(answer).is_break() {
                return Err(AdvanceError::Stopped);
            }
            done += 1;
            watch.reach(done);
        }
    }
    Ok(())
}
