//! One start under many rules, a batch at a time, with the answers in order.

use std::ops::{ControlFlow, Range};

use crate::parallel::{Deliver, in_order};
use crate::progress::Monitor;
use crate::study::cycle::Board;
use crate::{AdvanceError, Count, Settings, World};

/// The words of cells to advance in a batch, so that handing it over costs little beside it.
const WORDS_PER_BATCH: u64 = 1 << 20;
const MAX_BATCH: u64 = 32;

/// In lanes a batch is a few packs, so that the worlds which are played again fill one too.
const LANES_PER_BATCH: u64 = 2048;

/// How many times over a batch in lanes is held, counting those that wait for their turn.
const COPIES_OF_LANES: u64 = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    threads: usize,
    batch: usize,
    /// What each thread may use.
    pub(super) settings: Settings,
}

impl Sweep {
    /// A sweep whose jobs each play the bounded `world` for `turns`.
    pub(super) fn new(world: &World, turns: &Count) -> Self {
        let (settings, grid) = (world.settings(), world.grid().expect("the world is bounded"));
        let affordable = settings.max_memory() / (2 * Board::search_bytes(grid)).max(1);
        let threads = affordable.clamp(1, settings.threads() as u64);
        let settings = settings.with_threads(1).with_max_memory(settings.max_memory() / threads);
        let batch = if world.lane(&1.into()).is_some() {
            let bytes = COPIES_OF_LANES * (grid.bytes() + size_of::<World>() as u64);
            // A long run is seen to come in, if slowly.
            let patience = (LANES_PER_BATCH << 12) / turns.saturating_u64().max(1);
            (settings.max_memory() / bytes).min(patience.max(128)).clamp(1, LANES_PER_BATCH)
        } else {
            let words = (grid.bytes() / 8).saturating_mul(turns.saturating_u64().max(64));
            (WORDS_PER_BATCH / words.max(1)).clamp(1, MAX_BATCH)
        };
        Self { threads: threads as usize, batch: batch as usize, settings }
    }

    /// `job` delivers an answer for each index of a batch. The monitor counts the answers.
    pub(super) fn run<T: Send>(
        self,
        indices: Range<usize>,
        job: impl Fn(Range<usize>, Deliver<Vec<T>>, &mut Monitor) -> Result<(), AdvanceError> + Sync,
        mut each: impl FnMut(T) -> ControlFlow<()>,
        monitor: &mut Monitor,
    ) -> Result<(), AdvanceError> {
        let size = self.batch.min(indices.len().div_ceil(self.threads)).max(1);
        let batch = |number: usize, deliver: Deliver<_>, monitor: &mut Monitor| {
            let start = indices.start + number * size;
            job(start..indices.end.min(start + size), deliver, monitor)
        };
        let deliver = &mut |answers: Vec<T>, monitor: &mut Monitor| {
            answers.into_iter().try_for_each(|answer| {
                monitor.poll()?;
                each(answer).continue_value().ok_or(AdvanceError::Stopped)?;
                monitor.record(1);
                Ok(())
            })
        };
        in_order(indices.len().div_ceil(size), self.threads, batch, deliver, monitor)
    }
}
