//! Which puzzles are short enough to share a chunk, whose turns the core plays all at once.
//!
//! Any other puzzle ends its chunk. It is played alone once the answers before it are written, and
//! the puzzles after it go to other threads.

use std::ops::ControlFlow;

use gridgame_core::{Count, Edges, World};
use gridgame_formats::BatchItem;

use super::Task;
use super::read_ahead::Item;
use crate::arguments::Setup;
use crate::error::Result;

/// A short puzzle has no more than these.
const MAX_CELLS: usize = 1 << 15;
const MAX_TURNS: u64 = 100_000;

/// Enough to fill the lanes even if the shapes differ.
const MAX_PUZZLES: u64 = 2048;
/// Some tens of milliseconds, so that all cores get a share and answers keep coming.
const MAX_UPDATES: u64 = 1 << 31;
const MAX_BYTES: u64 = 8 << 20;
/// With few turns a larger chunk is no quicker, and its answers would only wait for those before.
const MIN_BYTES: u64 = 1 << 20;
const BYTES_PER_TURN: u64 = 64 << 10;
/// What a puzzle is taken to cost besides its text and its cells.
const OVERHEAD: usize = 1 << 10;

/// An item and its job. The outer error is a failure of the input itself.
pub(super) type Entry<J> = Result<(BatchItem, Result<J>)>;

/// Gives the entry's [share](share_of_chunk) too.
pub(super) fn parse<T: Task>(item: Item, task: &T, setup: &Setup) -> (Entry<T::Job>, Option<f64>) {
    let job = |item: &BatchItem| task.job(setup.apply(item.parse()?)?, setup);
    let mut entry = item.map(|item| {
        let job = job(&item);
        (item, job)
    });
    let share = match &mut entry {
        Ok((item, Ok(job))) => {
            T::only_run(job).and_then(|(world, turns)| share_of_chunk(world, turns, item.len()))
        }
        _ => Some(1.0 / MAX_PUZZLES as f64),
    };
    (entry, share)
}

/// Plays the short puzzles, so that their answers need only be written.
pub(super) fn play<T: Task>(chunk: &mut [Entry<T::Job>], go_on: impl Fn() -> ControlFlow<()>) {
    let jobs = chunk.iter_mut().flatten().flat_map(|(_, job)| job);
    let runs = jobs.filter_map(T::only_run);
    let runs = runs.filter(|(world, turns)| share_of_chunk(world, turns, 0).is_some());
    // After an error each puzzle goes on alone from where it stands, and meets it in its own place.
    let _ = World::advance_all(runs, |_| go_on());
}

/// How much of a chunk a run fills, if it is short. It was read from a text of `text_bytes`.
pub(crate) fn share_of_chunk(world: &World, turns: &Count, text_bytes: usize) -> Option<f64> {
    let turns = turns.to_u64().filter(|&turns| turns <= MAX_TURNS)?;
    let grid = world.grid().filter(|_| matches!(world.edges(), Edges::Dead | Edges::Wrap))?;
    let cells = grid.width().checked_mul(grid.height()).filter(|&cells| cells <= MAX_CELLS)?;
    let bytes = OVERHEAD + text_bytes + 8 * grid.width().div_ceil(64) * grid.height();
    // Most of the memory is left to the engine, which also copies the cells.
    let room = (turns * BYTES_PER_TURN).clamp(MIN_BYTES, MAX_BYTES);
    let room = room.min(world.settings().max_memory() / 4);
    let shares = [(1, MAX_PUZZLES), (cells as u64 * turns, MAX_UPDATES), (bytes as u64, room)];
    shares.into_iter().map(|(own, most)| own as f64 / most as f64).reduce(f64::max)
}
