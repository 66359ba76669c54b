//! Running, stepping and jumping along the timeline.

use std::sync::Arc;
use std::time::Duration;

use gridgame_core::Count;
use web_time::Instant;

use super::Session;
use crate::edit;
use crate::player::{Frame, Order, Player, Run};
use crate::snapshot::Snapshot;
use crate::speed::Speed;
use crate::timeline::{Change, Timeline, plotted};

/// The least time over which the rate is measured.
const RATE_WINDOW: Duration = Duration::from_millis(500);

/// Where the world is going.
#[derive(Debug, Default)]
pub(super) struct Motion {
    running: bool,

    /// What stays on the screen until a jump has its first frame, so that no checkpoint flashes by.
    lingering: Option<Arc<Snapshot>>,
    last_frame: Option<Instant>,
    /// The start of the present measurement, and the result of the last, in turns a second.
    measuring: Option<(Instant, Count)>,
    rate: Option<f64>,
    player: Player,
}

impl Motion {
    pub(super) fn is_running(&self) -> bool {
        self.running
    }

    /// Lets go of the worker and of the engine's memory, but not of the wish to run.
    pub(super) fn suspend(&mut self) {
        *self = Self { running: self.running, ..Self::default() };
    }

    pub(super) fn lingering(&self) -> Option<&Arc<Snapshot>> {
        self.lingering.as_ref()
    }

    pub(super) fn awaits_first_frame(&self) -> bool {
        self.lingering.is_some()
    }

    fn note_frame(&mut self, turn: &Count) {
        let now = Instant::now();
        (self.lingering, self.last_frame) = (None, Some(now));
        let (since, from) = self.measuring.get_or_insert_with(|| (now, turn.clone()));
        if now - *since >= RATE_WINDOW {
            self.rate = Some(plotted(&turn.saturating_sub(from)) / (now - *since).as_secs_f64());
            self.measuring = Some((now, turn.clone()));
        }
    }
}

impl Session {
    /// Whether a run is under way.
    pub fn is_running(&self) -> bool {
        self.tab.motion.running
    }

    /// Whether the simulation still takes processor time, as it may for a moment after Stop.
    pub fn is_simulating(&self) -> bool {
        self.tab.motion.player.is_working()
    }

    /// The turn that a jump is heading for.
    pub(crate) fn target(&self) -> Option<&Count> {
        self.tab.work.target.as_ref()
    }

    /// The measured turns a second.
    pub(crate) fn rate(&self) -> Option<f64> {
        self.tab.motion.rate.filter(|_| self.is_running() || self.target().is_some())
    }

    /// The turn that the world is at, or is jumping to.
    pub(crate) fn destination(&self) -> &Count {
        self.target().unwrap_or(self.tab.work.now.turn())
    }

    pub(super) fn run(&mut self) {
        if !self.tab.motion.running {
            self.remember();
            (self.tab.motion.running, self.tab.motion.last_frame) = (true, None);
            self.resume();
        }
    }

    pub(super) fn halt(&mut self) {
        let player = std::mem::take(&mut self.tab.motion.player);
        self.tab.motion = Motion { player, ..Motion::default() };
        self.tab.motion.player.stop();
        self.tab.work.target = None;
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        if std::mem::replace(&mut self.preferences.speed, speed) != speed {
            self.tab.motion.measuring = None;
            self.resume();
        }
    }

    pub(super) fn set_step(&mut self, turns: Count) {
        self.tab.step = turns.max(1.into());
        self.resume();
    }

    pub(super) fn go_to(&mut self, turn: Count) {
        self.try_go_to(turn);
    }

    /// Ends any run at `turn`, or at the earliest that there is. Returns whether that is a move.
    pub(super) fn try_go_to(&mut self, turn: Count) -> bool {
        let turn = turn.max(self.tab.work.timeline.earliest().clone());
        let moves = turn != *self.destination();
        if moves {
            self.remember();
        }
        if moves || self.tab.motion.running {
            self.tab.motion.running = false;
            self.head_for(turn);
        }
        moves
    }

    /// Keeps what is on the screen there, until the next jump has something to show.
    pub(super) fn linger(&mut self) {
        self.tab.motion.lingering = Some(Arc::clone(self.shown()));
    }

    /// Sets out for a turn from the best place on the timeline.
    pub(super) fn head_for(&mut self, turn: Count) {
        self.linger();
        let checkpoint = self.tab.work.timeline.checkpoint_before(&turn);
        if !(checkpoint.turn()..=&turn).contains(&self.tab.work.now.turn()) {
            self.tab.work.now = Arc::clone(checkpoint);
        }
        let arrived = *self.tab.work.now.turn() == turn;
        self.tab.work.target = (!arrived).then_some(turn);
        self.tab.motion.lingering.take_if(|_| arrived);
        (self.tab.motion.measuring, self.tab.motion.rate) = (None, None);
        self.follow();
        self.resume();
    }

    pub(super) fn reset(&mut self) {
        let start = self.tab.work.timeline.start().clone();
        let unbroken = self.tab.work.timeline.is_unbroken();
        if !unbroken || self.destination() != start.turn() {
            self.remember();
        }
        self.halt();
        let shape = self.shape();
        self.tab.work.now = Arc::clone(&start.snapshot);
        if !unbroken {
            self.tab.work.timeline = Timeline::new(start);
            self.report(Some("The edits in mid-run are gone. Undo brings them back.".into()), &[]);
        }
        self.frame_world_unless(shape);
    }

    /// Makes `snapshot`, which is the present turn after an edit, the truth. A run carries on from it.
    pub(super) fn commit(&mut self, snapshot: Snapshot) {
        self.tab.sheet.is_preview = false;
        self.remember();
        let (change, budget) = (Change::new(snapshot), self.budget());
        self.tab.work.now = Arc::clone(&change.snapshot);
        self.tab.work.timeline.branch(change, budget);
        self.resume();
    }

    /// Gives the player its orders, from the present state.
    pub(super) fn resume(&mut self) {
        let now = &self.tab.work.now;
        let order = match &self.tab.work.target {
            _ if self.job.is_some() => None,
            Some(target) => Some(Order::Seek(target.clone())),
            None if self.tab.motion.running => Some(Order::Run(Run {
                speed: self.preferences.speed,
                step: self.tab.step.clone(),
                in_pairs: self.appearance().steady
                    && now.universe.edges().is_bounded()
                    && edit::strobes(&now.universe),
                last_frame: self.tab.motion.last_frame,
                until: self
                    .tab
                    .work
                    .timeline
                    .change_after(now.turn())
                    .map(|change| change.turn().clone()),
            })),
            None => None,
        };
        match order {
            Some(order) => self.tab.motion.player.play(&self.waker, now, order),
            None => self.tab.motion.player.stop(),
        }
    }

    pub(super) fn poll_player(&mut self) {
        let news = self.tab.motion.player.poll();
        let went_on = news.report.is_some_and(|frame| self.take_frame(frame));
        if news.finished && !went_on {
            self.halt();
        }
    }

    /// Returns whether the frame ended one order and led to the next.
    fn take_frame(&mut self, frame: Frame) -> bool {
        let (turn, budget) = (frame.snapshot.turn().clone(), self.budget());
        self.tab.motion.note_frame(&turn);
        let change = self.tab.work.timeline.change_before(&turn);
        let meets_change = *change.turn() == turn;
        if meets_change {
            self.tab.work.now = Arc::clone(&change.snapshot);
        } else {
            self.tab.work.timeline.record(&frame.snapshot, &frame.way, budget);
            self.tab.work.now = frame.snapshot;
        }
        self.follow();
        self.search_for_repeat(frame.known_repeat);
        if let Some(failure) = frame.failure {
            self.halt();
            self.warn(format!("stopped at turn {}: {failure}", crate::text::number(&turn)));
            return false;
        }
        let arrived = self.tab.work.target.take_if(|target| *target == turn).is_some();
        if arrived || meets_change {
            self.resume();
        }
        arrived || meets_change
    }
}
