//! Playing soups on all threads.

use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::player::{Limits, Player};
use super::{Census, Soups};
use crate::parallel::{Deliver, in_order};
use crate::progress::Monitor;
use crate::runtime::Instant;
use crate::{AdvanceError, Progress, Settings, TooLarge};

/// A few milliseconds of Life.
const SOUPS_PER_JOB: u64 = 64;

/// The jobs that are counted in one go, which any `usize` can.
const MOST_JOBS: u64 = 1 << 24;

/// How long a slow job keeps what it has to itself.
const DELIVER_EVERY: Duration = Duration::from_millis(50);

/// What a thread needs at least, for its player and for new shapes.
const THREAD_BYTES: u64 = 6 << 20;
const _: () = assert!(THREAD_BYTES > 2 * Player::BYTES);

/// Soups explode if this many of the trial soups end up large and busy.
const EXPLOSIONS: u64 = 4;
const TRIALS: u64 = 16;

impl Census {
    /// Plays those of the soups with these `numbers` that it has not counted yet, from the lowest.
    ///
    /// `each` sees the census whenever it has grown, and once it knows whether soups
    /// [explode](Self::explodes). Both closures run on the calling thread, and either can stop the
    /// search. Progress is counted in soups. After an error the census has all that was played in
    /// order until then, so the same call goes on from there.
    pub fn search(
        &mut self,
        numbers: Range<u64>,
        settings: Settings,
        mut each: impl FnMut(&Self) -> ControlFlow<()>,
        mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<(), AdvanceError> {
        let monitor = &mut Monitor::new(numbers.end.saturating_sub(numbers.start), &mut observer);
        let waiting: u64 = self.gaps(numbers.clone()).iter().map(|gap| gap.end - gap.start).sum();
        monitor.record(numbers.end.saturating_sub(numbers.start) - waiting);

        let mut outcome = self.play(numbers.clone(), settings, &mut each, monitor);
        // A soup that is too large for one thread's share of the memory may fit all of it.
        if matches!(outcome, Err(AdvanceError::TooLarge(_))) && settings.threads() > 1 {
            outcome = self.play(numbers, settings.with_threads(1), &mut each, monitor);
        }
        outcome.map_err(|error| match error {
            AdvanceError::TooLarge(TooLarge::Pattern { .. }) => {
                TooLarge::Pattern { budget: settings.max_memory() }.into()
            }
            error => error,
        })
    }

    fn play(
        &mut self,
        numbers: Range<u64>,
        settings: Settings,
        each: &mut dyn FnMut(&Self) -> ControlFlow<()>,
        monitor: &mut Monitor,
    ) -> Result<(), AdvanceError> {
        let players = Players::new(self.soups.clone(), settings)?;
        if self.explodes.is_none() {
            self.explodes = Some(players.with(|player| explodes(player, &self.soups, monitor))?);
        }
        let limits = if self.explodes == Some(true) { Limits::EARLY } else { Limits::USUAL };
        let mut show = |census: &Self| {
            let (needed, budget) = (4 * census.bytes(), settings.max_memory());
            if needed > budget {
                return Err(TooLarge::Soups { needed, budget }.into());
            }
            each(census).continue_value().ok_or(AdvanceError::Stopped)
        };
        show(self)?;

        let gaps = self.gaps(numbers);
        let deliver = &mut |part: Self, monitor: &mut Monitor| {
            self.add(&part);
            monitor.record(part.played());
            show(self).and_then(|()| monitor.poll())
        };
        gaps.into_iter().try_for_each(|gap| players.play(gap, limits, deliver, monitor))
    }
}

/// Those that are idle, each with what it has learnt.
struct Players {
    soups: Soups,
    idle: Mutex<Vec<Player>>,
    threads: usize,
    /// For each one's worlds.
    settings: Settings,
}

impl Players {
    /// They get three quarters of the memory, and the census the rest.
    fn new(soups: Soups, settings: Settings) -> Result<Self, TooLarge> {
        let budget = settings.max_memory();
        let threads = (budget / 4 * 3 / THREAD_BYTES).min(settings.threads() as u64);
        let too_large = TooLarge::Soups { needed: THREAD_BYTES / 3 * 4, budget };
        let share = (budget / 4 * 3).checked_div(threads).ok_or(too_large)?;
        let settings = settings.with_max_memory(share - Player::BYTES);
        Ok(Self { soups, idle: Mutex::default(), threads: threads as usize, settings })
    }

    fn with<T>(&self, work: impl FnOnce(&mut Player) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let player = idle().pop();
        let mut player = player.unwrap_or_else(|| Player::new(&self.soups, self.settings));
        let result = work(&mut player);
        idle().push(player);
        result
    }

    fn play(
        &self,
        mut numbers: Range<u64>,
        limits: Limits,
        deliver: Deliver<Census>,
        monitor: &mut Monitor,
    ) -> Result<(), AdvanceError> {
        while !numbers.is_empty() {
            let count = (numbers.end - numbers.start).min(MOST_JOBS * SOUPS_PER_JOB);
            let size = count.div_ceil(self.threads as u64).min(SOUPS_PER_JOB);
            let job = |index: usize, deliver: Deliver<Census>, monitor: &mut Monitor| {
                let first = index as u64 * size;
                let own = numbers.start + first..numbers.start + count.min(first + size);
                self.with(|player| self.job(player, own, limits, deliver, monitor))
            };
            in_order(count.div_ceil(size) as usize, self.threads, job, deliver, monitor)?;
            numbers.start += count;
        }
        Ok(())
    }

    fn job(
        &self,
        player: &mut Player,
        mut numbers: Range<u64>,
        limits: Limits,
        deliver: Deliver<Census>,
        monitor: &mut Monitor,
    ) -> Result<(), AdvanceError> {
        while !numbers.is_empty() {
            let (mut part, start) = (Census::new(self.soups.clone()), Instant::now());
            let played = loop {
                let Some(number) = numbers.next() else { break Ok(()) };
                match player.play(&self.soups.cells(number), limits, monitor) {
                    Ok((end, _)) => part.record(number, end),
                    Err(error) => break Err(error),
                }
                if start.elapsed() >= DELIVER_EVERY {
                    break Ok(());
                }
            };
            deliver(part, monitor).and(played)?;
        }
        Ok(())
    }
}

/// The trials have a root of their own, so that all parts of a search come to the same view.
fn explodes(
    player: &mut Player,
    soups: &Soups,
    monitor: &mut Monitor,
) -> Result<bool, AdvanceError> {
    let trials = Soups::new("trial").with_symmetry(soups.symmetry());
    let mut explosions = 0;
    for number in 0..TRIALS {
        let (_, is_large) = player.play(&trials.cells(number), Limits::USUAL, monitor)?;
        explosions += u64::from(is_large);
        if explosions == EXPLOSIONS {
            return Ok(true);
        }
    }
    Ok(false)
}
