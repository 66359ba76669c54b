//! The turns that have been played: checkpoints to return to, and the population along the way.
//!
//! A timeline is a recording. Any turn on it is the latest checkpoint before it, played on. So a
//! checkpoint that a run left may be forgotten, but one that holds a change by the user may not.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use gridgame_core::{Count, Universe};

use crate::snapshot::Snapshot;

const MOST_CHECKPOINTS: usize = 160;
const MOST_CHANGES: usize = 4096;
const MOST_SAMPLES: usize = 1024;

/// Names one change by the user. No two are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision(u64);

/// Cells that did not come from playing: the start, an edit or a new rule.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub(crate) snapshot: Arc<Snapshot>,
    pub(crate) revision: Revision,
}

impl Change {
    pub(crate) fn new(snapshot: Snapshot) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self {
            snapshot: Arc::new(snapshot),
            revision: Revision(NEXT.fetch_add(1, Ordering::Relaxed)),
        }
    }

    pub(crate) fn turn(&self) -> &Count {
        self.snapshot.turn()
    }
}

/// A point of the population plot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub(crate) turn: f64,
    pub(crate) population: f64,
}

impl Sample {
    pub(crate) fn new(turn: &Count, population: &Count) -> Self {
        Self { turn: plotted(turn), population: plotted(population) }
    }

    pub(crate) fn of(universe: &Universe) -> Self {
        Self::new(universe.turn(), &universe.population())
    }
}

/// A count as a float that is safe to calculate with.
pub(crate) fn plotted(count: &Count) -> f64 {
    count.to_f64().min(1e150)
}

#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    /// Where Reset leads, even when memory has run too short to keep what followed it.
    start: Change,
    /// By turn, and never empty.
    changes: Vec<Change>,
    /// By turn, and never at the turn of a change.
    checkpoints: Vec<Arc<Snapshot>>,
    samples: Vec<Sample>,
    furthest: Count,
}

impl Timeline {
    pub(crate) fn new(start: Change) -> Self {
        Self {
            changes: vec![start.clone()],
            checkpoints: Vec::new(),
            samples: vec![Sample::new(start.turn(), &start.snapshot.population)],
            furthest: start.turn().clone(),
            start,
        }
    }

    /// With `has_gap`, it begins at the first of the `changes`.
    pub(crate) fn restored(start: Change, changes: Vec<Change>, has_gap: bool) -> Self {
        let mut timeline = Self::new(start);
        changes.into_iter().for_each(|change| timeline.branch(change, u64::MAX));
        if has_gap && timeline.changes.len() > 1 {
            timeline.changes.remove(0);
        }
        timeline
    }

    pub(crate) fn start(&self) -> &Change {
        &self.start
    }

    pub(crate) fn changes(&self) -> &[Change] {
        &self.changes
    }

    pub(crate) fn samples(&self) -> &[Sample] {
        &self.samples
    }

    pub(crate) fn earliest(&self) -> &Count {
        self.changes[0].turn()
    }

    pub(crate) fn furthest(&self) -> &Count {
        &self.furthest
    }

    pub(crate) fn revision(&self) -> Revision {
        self.changes[self.changes.len() - 1].revision
    }

    /// Whether everything on the timeline follows from its start.
    pub(crate) fn is_unbroken(&self) -> bool {
        self.revision() == self.start.revision
    }

    /// The change that `turn` follows from.
    pub(crate) fn change_before(&self, turn: &Count) -> &Change {
        &self.changes[self.changes_until(turn).saturating_sub(1)]
    }

    /// The change that playing on from `turn` will meet.
    pub(crate) fn change_after(&self, turn: &Count) -> Option<&Change> {
        self.changes.get(self.changes_until(turn))
    }

    /// The latest snapshot from which `turn` can be played.
    pub(crate) fn checkpoint_before(&self, turn: &Count) -> &Arc<Snapshot> {
        let change = &self.change_before(turn).snapshot;
        let played = self.checkpoints.iter().rfind(|checkpoint| checkpoint.turn() <= turn);
        played.filter(|played| played.turn() > change.turn()).unwrap_or(change)
    }

    /// Records a turn that was played, and the populations on the way to it.
    pub(crate) fn record(&mut self, snapshot: &Arc<Snapshot>, way: &[Sample], budget: u64) {
        let turn = snapshot.turn();
        if let Err(index) = self.checkpoints.binary_search_by(|other| other.turn().cmp(turn)) {
            self.checkpoints.insert(index, Arc::clone(snapshot));
        }
        if *turn > self.furthest {
            self.furthest = turn.clone();
        }
        self.sample(way);
        self.sample(&[Sample::new(turn, &snapshot.population)]);
        self.thin(turn, budget);
    }

    /// Records a change. What had been played from its turn on no longer holds.
    pub(crate) fn branch(&mut self, change: Change, budget: u64) {
        let turn = change.turn().clone();
        if turn == *self.start.turn() {
            *self = Self::new(change);
            return;
        }
        self.changes.retain(|earlier| *earlier.turn() < turn);
        self.checkpoints.retain(|earlier| *earlier.turn() < turn);
        let sample = Sample::new(&turn, &change.snapshot.population);
        self.samples.retain(|earlier| earlier.turn < sample.turn);
        self.samples.push(sample);
        self.changes.push(change);
        self.thin(&turn, budget);
        self.furthest = turn;
    }

    /// A copy without what can be played again, for the undo history.
    pub(crate) fn essentials(&self) -> Self {
        Self { checkpoints: Vec::new(), ..self.clone() }
    }

    pub(crate) fn snapshots(&self) -> impl Iterator<Item = &Arc<Snapshot>> {
        self.changes.iter().map(|change| &change.snapshot).chain(&self.checkpoints)
    }

    fn changes_until(&self, turn: &Count) -> usize {
        self.changes.partition_point(|change| change.turn() <= turn)
    }

    fn sample(&mut self, samples: &[Sample]) {
        for &sample in samples {
            if let Err(index) =
                self.samples.binary_search_by(|other| other.turn.total_cmp(&sample.turn))
            {
                self.samples.insert(index, sample);
            }
        }
        if let [first, .., last] = self.samples[..]
            && self.samples.len() > MOST_SAMPLES
        {
            let gap = (last.turn - first.turn) / (MOST_SAMPLES / 2) as f64;
            self.samples.dedup_by(|next, kept| next.turn - kept.turn < gap && *next != last);
        }
    }

    /// Forgets checkpoints until the rest fit, and keeps them densest around the turn `now`.
    fn thin(&mut self, now: &Count, budget: u64) {
        let over_budget =
            |timeline: &Self| timeline.snapshots().map(|kept| kept.bytes()).sum::<u64>() > budget;
        while self.checkpoints.len() > MOST_CHECKPOINTS
            || !self.checkpoints.is_empty() && over_budget(self)
        {
            self.checkpoints.remove(self.least_useful(now));
        }
        while self.changes.len() > MOST_CHANGES || self.changes_until(now) > 1 && over_budget(self)
        {
            self.changes.remove(0);
        }
    }

    /// The checkpoint whose loss leaves the smallest gap, for its distance from `now`.
    fn least_useful(&self, now: &Count) -> usize {
        let turns = self.checkpoints.iter().map(|checkpoint| checkpoint.turn());
        let turns = [self.earliest()].into_iter().chain(turns).chain([&self.furthest]);
        let (turns, now): (Vec<_>, _) = (turns.map(plotted).collect(), plotted(now));
        let uses = turns.windows(3).map(|near| (near[2] - near[0]) / ((near[1] - now).abs() + 1.0));
        uses.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }
}

#[cfg(test)]
mod tests {
    use gridgame_core::{Pattern, Rule, World};

    use super::*;

    fn snapshot(turn: u64) -> Snapshot {
        let mut universe = Universe::from(World::open(Pattern::new(), Rule::LIFE));
        universe.set_turn(turn);
        Snapshot::estimated(universe, 100)
    }

    #[test]
    fn checkpoints_keep_to_the_budget_and_crowd_the_present() {
        let mut timeline = Timeline::new(Change::new(snapshot(0)));
        for turn in 1..=5000 {
            timeline.record(&Arc::new(snapshot(turn)), &[], 3000);
        }
        assert_eq!(timeline.snapshots().count(), 30);
        assert!(timeline.samples().len() <= MOST_SAMPLES);
        assert!(*timeline.checkpoint_before(&4999.into()).turn() >= 4997);
        assert!(*timeline.checkpoint_before(&4000.into()).turn() >= 3000);
    }

    #[test]
    fn too_many_changes_shorten_the_timeline_but_keep_its_start() {
        let mut timeline = Timeline::new(Change::new(snapshot(0)));
        for turn in 1..=10 {
            timeline.branch(Change::new(snapshot(turn)), 300);
        }
        assert_eq!(*timeline.earliest(), 8);
        assert_eq!(*timeline.start().turn(), 0);
    }
}
