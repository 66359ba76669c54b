//! The interface of an engine.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use super::costs::Costs;
use crate::{Bounds, Count, Edges, Engine, Grid, Pattern, Rule, Settings, TooLarge};

/// A world's cells. A clone shares them.
#[derive(Clone)]
pub(crate) enum State {
    Bounded(Arc<Grid>),
    Open(Pattern),
}

/// What an engine can tell of its cells without writing them out.
#[derive(Clone)]
pub(crate) struct Summary {
    pub(crate) population: u64,
    pub(crate) bounds: Option<Bounds>,
}

/// What is to be run, and by what means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Task {
    pub(crate) rule: Rule,
    pub(crate) edges: Edges,
    pub(crate) settings: Settings,
}

/// An engine that is not running, as the selector lists it.
pub(super) struct Candidate {
    pub(super) name: Engine,
    /// Whether it runs every world with these edges, and so may be forced on them.
    pub(super) runs: fn(Edges) -> bool,
    /// Whether it can run this world, and is likely to beat the engines that are listed after it.
    pub(super) suits: fn(&mut Situation) -> bool,
    pub(super) start: fn(&Situation) -> Result<Box<dyn Algorithm>, TooLarge>,
}

/// All that there is to choose an engine by.
pub(super) struct Situation<'a> {
    pub(super) task: &'a Task,
    pub(super) state: &'a State,
    /// Whether the cells stand at an odd turn.
    pub(super) odd: bool,
    /// The turns that have really been played, and those that this call still owes.
    pub(super) played: u64,
    pub(super) remaining: Count,
    pub(super) costs: &'a mut Costs,
}

impl Situation<'_> {
    /// The cells, for an engine that is given only the open plane.
    pub(super) fn pattern(&self) -> &Pattern {
        match self.state {
            State::Open(pattern) => pattern,
            State::Bounded(_) => unreachable!("the selector has checked the edges"),
        }
    }
}

/// An engine that has taken in some cells. It never loops over a whole run: the runner does.
///
/// The bounds are those that [`World`](crate::World) has promised.
pub(super) trait Algorithm: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Plays some of the turns that remain: as many as take a few milliseconds.
    fn play(&mut self, slice: Slice) -> Played;

    /// Writes the cells out. If they do not fit, `state` is left as it was.
    fn write(&mut self, state: &mut State) -> Result<(), TooLarge>;

    /// Whether [`write`](Self::write) never fails, and so can wait until the cells are wanted.
    fn can_write_later(&self) -> bool {
        false
    }

    /// `None` if that is no quicker than writing the cells out.
    fn summary(&mut self) -> Option<Summary> {
        None
    }

    /// Takes in what was edited since it last wrote. A bounded grid's engine is dropped instead.
    fn resume(&mut self, _: &Situation) -> Result<(), TooLarge> {
        Ok(())
    }

    /// Whether another engine may have become the better one. It is asked after every slice, and a
    /// yes costs a [`write`](Self::write).
    fn wants_review(&self, costs: &Costs, remaining: &Count) -> bool;

    /// [`Candidate::suits`], for the engine that is running.
    fn still_suits(&mut self, situation: &mut Situation) -> bool;
}

/// What an engine is given for one call of [`Algorithm::play`].
pub(super) struct Slice<'a> {
    /// Never zero.
    pub(super) remaining: &'a Count,
    /// Whether it is worth some time to look for a repeat.
    pub(super) seeks_repeat: bool,
    /// Whether another engine could take over.
    pub(super) may_switch: bool,
    pub(super) costs: &'a mut Costs,
    /// To be asked every few milliseconds by an engine whose slices can be longer.
    pub(super) should_stop: &'a mut dyn FnMut() -> bool,
}

pub(super) struct Played {
    pub(super) turns: Count,
    /// From now on the cells are proven to come back after this many turns.
    pub(super) repeat: Option<u64>,
    /// Even after an error, the turns that were played can be written out.
    pub(super) outcome: Result<(), TooLarge>,
}
