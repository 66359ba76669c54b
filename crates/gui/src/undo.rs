//! Undo and redo, as two stacks of whole states. Snapshots share their cells, so that is cheap.

use std::collections::HashSet;
use std::sync::Arc;

use gridgame_core::{Count, Rect};

use crate::snapshot::Snapshot;
use crate::timeline::{Change, Timeline};

const MOST_STEPS: usize = 500;

/// Everything that Undo brings back.
#[derive(Clone, Debug)]
pub(crate) struct Work {
    pub(crate) timeline: Timeline,
    /// Always a turn of the timeline.
    pub(crate) now: Arc<Snapshot>,
    /// A turn that is being jumped to, as fast as possible.
    pub(crate) target: Option<Count>,
    pub(crate) selection: Option<Rect>,
}

impl Work {
    pub(crate) fn new(start: Change) -> Self {
        Self {
            now: Arc::clone(&start.snapshot),
            timeline: Timeline::new(start),
            target: None,
            selection: None,
        }
    }

    fn essentials(&self) -> Self {
        Self {
            timeline: self.timeline.essentials(),
            now: Arc::clone(&self.now),
            target: self.target.clone(),
            selection: self.selection,
        }
    }

    /// Becomes `other`, and returns what it was.
    fn exchange(&mut self, other: Self) -> Self {
        let was = self.essentials();
        // Moving along one timeline need not cost its checkpoints.
        if other.timeline.revision() != self.timeline.revision()
            || other.now.turn() < self.timeline.earliest()
            || other.now.turn() > self.timeline.furthest()
        {
            self.timeline = other.timeline;
        }
        (self.now, self.target, self.selection) = (other.now, other.target, other.selection);
        was
    }
}

#[derive(Debug, Default)]
pub(crate) struct History {
    past: Vec<Work>,
    future: Vec<Work>,
}

impl History {
    /// Notes the state before a step. The oldest steps make way when `budget` bytes are used up.
    pub(crate) fn remember(&mut self, work: &Work, budget: u64) {
        self.future.clear();
        self.past.push(work.essentials());
        let (mut seen, mut bytes) = (HashSet::new(), 0);
        let fitting = self.past.iter().rev().take(MOST_STEPS).take_while(|work| {
            let snapshots = work.timeline.snapshots().chain([&work.now]);
            let unseen = snapshots.filter(|snapshot| seen.insert(Arc::as_ptr(snapshot)));
            bytes += unseen.map(|snapshot| snapshot.bytes()).sum::<u64>();
            bytes <= budget
        });
        let kept = fitting.count().max(1);
        self.past.drain(..self.past.len() - kept);
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(crate) fn undo(&mut self, work: &mut Work) {
        self.future.extend(self.past.pop().map(|earlier| work.exchange(earlier)));
    }

    pub(crate) fn redo(&mut self, work: &mut Work) {
        self.past.extend(self.future.pop().map(|later| work.exchange(later)));
    }
}
