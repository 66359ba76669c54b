//! The worker that plays turns.
//!
//! The session owns the truth. The player takes a copy, plays on from it and posts frames. Whenever
//! the truth changes, the session cancels that work and orders anew.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gridgame_core::{AdvanceError, Count, Universe};
use web_time::Instant;

use crate::platform::worker::lock;
use crate::snapshot::Snapshot;
use crate::speed::{FRAME, Speed};
use crate::task::{Link, News, Task, Waker};
use crate::timeline::Sample;

/// How soon a long leap first shows how far it has come, and the longest that it stays silent.
const FIRST_GLIMPSE: Duration = Duration::from_millis(150);
const LONGEST_SILENCE: Duration = Duration::from_millis(800);

/// A journey of up to this many turns is sampled for the plot, in so many pieces.
const SHORT_JOURNEY: u64 = 1 << 16;
const PIECES: u64 = 256;

/// Full speed leaps at most two to this power turns, which keeps it far from the limits.
const LONGEST_LEAP: u32 = 64;

pub(crate) enum Order {
    /// Get to this turn as fast as possible.
    Seek(Count),
    Run(Run),
}

pub(crate) struct Run {
    pub(crate) speed: Speed,
    /// Every frame is a multiple of so many turns after the last.
    pub(crate) step: Count,
    /// Show only every second turn.
    pub(crate) in_pairs: bool,
    /// When the last frame was shown, so that an edit does not upset the beat.
    pub(crate) last_frame: Option<Instant>,
    pub(crate) until: Option<Count>,
}

pub(crate) struct Frame {
    pub(crate) snapshot: Arc<Snapshot>,
    /// The populations since the last frame that was read.
    pub(crate) way: Vec<Sample>,
    /// The cells are proven to come back after this many turns.
    pub(crate) known_repeat: Option<u64>,
    /// Why the order cannot be carried out further.
    pub(crate) failure: Option<AdvanceError>,
}

#[derive(Debug, Default)]
pub(crate) struct Player {
    /// Outlives each order, and with it what the engine has learnt.
    universe: Arc<Mutex<Option<Universe>>>,
    task: Option<Task<Frame>>,
}

impl Player {
    pub(crate) fn play(&mut self, waker: &Waker, from: &Arc<Snapshot>, order: Order) {
        self.stop();
        let (kept, from) = (Arc::clone(&self.universe), Arc::clone(from));
        self.task = Some(Task::spawn(waker, move |link| {
            let mut kept = lock(&kept);
            let universe = kept.get_or_insert_with(|| from.universe.clone());
            universe.clone_from(&from.universe);
            let mut worker = Worker {
                universe,
                link,
                way: Vec::new(),
                bytes: from.universe_bytes,
                measured: Instant::now(),
            };
            let _ = match order {
                Order::Seek(turn) => worker.seek(&turn),
                Order::Run(run) => worker.run(&run),
            };
        }));
    }

    pub(crate) fn stop(&mut self) {
        self.task = None;
    }

    pub(crate) fn poll(&mut self) -> News<Frame> {
        Task::poll(&mut self.task)
    }

    /// Whether any order, even a cancelled one, still has a thread.
    pub(crate) fn is_working(&self) -> bool {
        Arc::strong_count(&self.universe) > 1
    }
}

struct Worker<'a> {
    universe: &'a mut Universe,
    link: &'a Link<Frame>,
    way: Vec<Sample>,
    /// The world's memory, and when that was measured.
    bytes: u64,
    measured: Instant,
}

impl Worker<'_> {
    fn seek(&mut self, target: &Count) -> ControlFlow<()> {
        let distance = target.saturating_sub(self.universe.turn()).to_u64();
        let short = distance.filter(|&turns| turns <= SHORT_JOURNEY);
        if let Some(piece) = short.map(|turns| turns.div_ceil(PIECES)) {
            let began = Instant::now();
            while self.universe.turn() + piece < *target && began.elapsed() < 2 * FRAME {
                self.advance_to(&(self.universe.turn() + piece))?;
                self.way.push(Sample::of(self.universe));
            }
        }
        // On the open plane, one turn short of a round number costs far more than the number.
        if short.is_some() || self.universe.edges().is_bounded() {
            self.advance_to(&target.saturating_sub(&1.into()))?;
        }
        self.show(target)
    }

    fn run(&mut self, run: &Run) -> ControlFlow<()> {
        let least = if run.in_pairs && run.step.as_big().bit(0) { 2 } else { 1 };
        let mut pace = FullSpeed { exponent: 0, quickest: Duration::MAX };
        let interval = run.speed.interval();
        let mut due = run.last_frame.map_or_else(Instant::now, |last| last + interval);
        while run.until.as_ref() != Some(self.universe.turn()) {
            self.link.sleep_until(due)?;
            let began = Instant::now();
            let stride = run.speed.stride().unwrap_or_else(|| Count::power_of_two(pace.exponent));
            let target = self.universe.turn() + stride.max(least.into()) * &run.step;
            self.show(run.until.as_ref().map_or(&target, |until| until.min(&target)))?;
            pace.learn(began.elapsed());
            due = (due + interval).max(began);
        }
        ControlFlow::Continue(())
    }

    fn show(&mut self, target: &Count) -> ControlFlow<()> {
        let is_tinted =
            self.universe.turn() + 1 == *target && self.universe.automaton().states() == 2;
        let previous = is_tinted.then(|| self.universe.clone());
        self.advance_to(target)?;
        self.post(previous, None);
        ControlFlow::Continue(())
    }

    /// Plays up to `target`, and posts a frame now and then if that takes long.
    fn advance_to(&mut self, target: &Count) -> ControlFlow<()> {
        let mut silence = FIRST_GLIMPSE;
        loop {
            self.link.flow()?;
            let glimpse = Instant::now() + silence;
            let outcome = self.universe.advance_with(
                target.saturating_sub(self.universe.turn()),
                |progress| {
                    let underway = !progress.done().is_zero() && progress.done() < progress.total();
                    if underway && Instant::now() >= glimpse {
                        ControlFlow::Break(())
                    } else {
                        self.link.flow()
                    }
                },
            );
            self.link.flow()?;
            match outcome {
                Ok(()) => return ControlFlow::Continue(()),
                Err(AdvanceError::Stopped) => self.post(None, None),
                Err(failure) => {
                    self.post(None, Some(failure));
                    return ControlFlow::Break(());
                }
            }
            silence = silence.mul_f32(1.2).min(LONGEST_SILENCE);
        }
    }

    fn post(&mut self, previous: Option<Universe>, failure: Option<AdvanceError>) {
        if self.measured.elapsed() > FIRST_GLIMPSE {
            (self.bytes, self.measured) = (self.universe.snapshot_bytes(), Instant::now());
        }
        let snapshot = Arc::new(Snapshot {
            previous,
            ..Snapshot::estimated(self.universe.clone(), self.bytes)
        });
        let known_repeat = self.universe.known_repeat();
        self.way.push(Sample::new(snapshot.turn(), &snapshot.population));
        self.link.amend(|unread| {
            // A hidden window reads no frames, so what is carried over needs a limit.
            let mut way = unread.map(|frame| frame.way).unwrap_or_default();
            way.truncate(SHORT_JOURNEY as usize);
            way.append(&mut self.way);
            Frame { snapshot, way, known_repeat, failure }
        });
    }
}

/// Finds the longest leap that still gives frames often enough.
struct FullSpeed {
    exponent: u32,
    /// The quickest frame so far, which stands for what a frame costs besides its turns.
    quickest: Duration,
}

impl FullSpeed {
    fn learn(&mut self, took: Duration) {
        self.quickest = self.quickest.min(took);
        let enough = (4 * self.quickest).clamp(FRAME, FIRST_GLIMPSE);
        if took < enough {
            self.exponent = (self.exponent + 1).min(LONGEST_LEAP);
        } else if took > 3 * enough {
            self.exponent = self.exponent.saturating_sub(1);
        }
    }
}
