//! Two states on the nearest cells, under any edges.

mod cells;
mod many;
mod store;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

pub use cells::Cells;
pub(crate) use cells::viewport;
use store::Store;

use crate::engine::{State, Task};
use crate::progress::Monitor;
use crate::{
    AdvanceError, Count, Edges, Engine, Grid, Pattern, Progress, Rule, Settings, TooLarge,
};

/// Cells, the rule that moves them, and the turn that they have reached.
///
/// A clone is a cheap snapshot: it shares the cells until one side changes them, and leaves the
/// engine's caches behind.
///
/// On a bounded grid every rule is literal. On the open plane a rule with B0 would fill all space,
/// so there, as in Golly, the live cells are those that differ from the background.
///
/// ```
/// use gridgame_core::{Count, Edges, Grid, Rule, World};
///
/// let blinker: Grid = "000/111/000".parse()?;
/// let mut world = World::new(blinker, Rule::LIFE, Edges::Dead)?;
/// let start = world.clone();
///
/// world.advance("10^100".parse::<Count>()? + 1)?;
/// assert_eq!(world.to_grid()?.to_string(), "010\n010\n010");
/// assert_eq!(start.to_grid()?.to_string(), "000\n111\n000");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct World {
    task: Task,
    turn: Count,
    store: Store,
}

impl World {
    /// A world at turn 0. With [`Edges::Open`], the grid is laid on the plane at (0, 0).
    pub fn new(grid: Grid, rule: Rule, edges: Edges) -> Result<Self, WorldError> {
        let (width, height) = (grid.width(), grid.height());
        let state = match edges {
            Edges::Open => State::Open(Pattern::from_grid(&grid, 0, 0)?),
            Edges::Sphere if width != height => return Err(WorldError::Sphere { width, height }),
            Edges::Strip { .. } => return Err(WorldError::unsuited("a strip needs a universe")),
            _ => State::Bounded(Arc::new(grid)),
        };
        Ok(Self::of(state, rule, edges))
    }

    /// A world on the open plane, at turn 0.
    pub fn open(pattern: Pattern, rule: Rule) -> Self {
        Self::of(State::Open(pattern), rule, Edges::Open)
    }

    fn of(state: State, rule: Rule, edges: Edges) -> Self {
        let task = Task { rule, edges, settings: Settings::default() };
        Self { task, turn: Count::ZERO, store: Store::new(state) }
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.task.rule
    }

    /// Changes the rule for the turns to come.
    pub fn set_rule(&mut self, rule: Rule) {
        if std::mem::replace(&mut self.task.rule, rule) != rule {
            self.store.drop_engine();
        }
    }

    /// What lies beyond the border.
    pub fn edges(&self) -> Edges {
        self.task.edges
    }

    /// The turn that the cells have reached, which Golly calls the generation.
    pub fn turn(&self) -> &Count {
        &self.turn
    }

    /// Renumbers the current turn. The cells stay as they are, but under a B0 rule the open plane's
    /// background follows the turn's parity.
    pub fn set_turn(&mut self, turn: impl Into<Count>) {
        self.turn = turn.into();
        self.store.drop_engine();
    }

    /// Whether the endless cells around the pattern are alive, as on the open plane they may be under
    /// a rule with B0. The cells that count as live are then really the dead ones.
    pub fn has_live_background(&self) -> bool {
        !self.task.edges.is_bounded() && self.task.rule.background(self.turn.is_odd())
    }

    /// How the world is run.
    pub fn settings(&self) -> Settings {
        self.task.settings
    }

    /// Changes how the world is run. A forced engine must suit the edges.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), WorldError> {
        let engine = settings.engine();
        if !engine.runs(self.task.edges) {
            return Err(WorldError::Engine { engine, edges: self.task.edges });
        }
        if settings != self.task.settings {
            self.task.settings = settings;
            self.store.drop_engine();
        }
        Ok(())
    }

    /// Plays `turns` further turns.
    pub fn advance(&mut self, turns: impl Into<Count>) -> Result<(), AdvanceError> {
        self.advance_with(turns, |_| ControlFlow::Continue(()))
    }

    /// Plays `turns` further turns, and asks `observer` every few milliseconds whether to go on.
    ///
    /// After an error the world stands at the last turn that was completed. What the engine has
    /// learnt is kept, so stopping to look and then going on costs little.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use gridgame_core::{AdvanceError, Edges, Grid, Rule, World};
    ///
    /// let mut world = World::new(Grid::random(2048, 2048, 0.5, 1)?, Rule::LIFE, Edges::Wrap)?;
    /// let outcome = world.advance_with(u64::MAX, |progress| {
    ///     if *progress.done() < 100 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    /// });
    /// assert_eq!(outcome, Err(AdvanceError::Stopped));
    /// assert!(*world.turn() >= 100);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advance_with(
        &mut self,
        turns: impl Into<Count>,
        mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<(), AdvanceError> {
        let mut monitor = Monitor::new(turns, &mut observer);
        if monitor.is_finished() {
            return Ok(());
        }
        let outcome = self.store.advance(self.task, self.turn.is_odd(), &mut monitor);
        self.turn += monitor.done();
        outcome
    }

    /// A number of turns after which a bounded grid is proven to be as it is now, if advancing has
    /// come across one. It is a multiple of the period, not always the least.
    pub fn known_repeat(&self) -> Option<u64> {
        self.store.repeat().filter(|_| self.task.edges.is_bounded())
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self {
            task: self.task,
            turn: self.turn.clone(),
            store: Store::new(self.store.state().clone()),
        }
    }

    /// Goes back to a snapshot. On the open plane, what the engine has learnt about the rule is kept.
    fn clone_from(&mut self, source: &Self) {
        if self.task == source.task && !self.task.edges.is_bounded() {
            *self.store.state_mut() = source.store.state().clone();
            self.turn = source.turn.clone();
        } else {
            *self = source.clone();
        }
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("rule", &self.task.rule)
            .field("edges", &self.task.edges)
            .field("turn", &self.turn)
            .field("cells", &self.cells())
            .finish_non_exhaustive()
    }
}

/// Why a world cannot be set up or edited as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// Only a square grid folds into a sphere.
    #[error("a sphere needs a square grid, not {width}x{height}")]
    Sphere {
        /// The grid's width.
        width: usize,
        /// The grid's height.
        height: usize,
    },
    /// The forced engine does not run these edges.
    #[error("the {engine} engine cannot run {} edges", edges.name())]
    Engine {
        /// The engine that was asked for.
        engine: Engine,
        /// The world's edges.
        edges: Edges,
    },
    /// An edit would put live cells outside a bounded grid.
    #[error("live cells would lie outside the grid of {width}x{height}")]
    Outside {
        /// The grid's width.
        width: usize,
        /// The grid's height.
        height: usize,
    },
    /// The cells are beyond a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// A cell is in a state that the automaton lacks.
    #[error("a cell is in state {state}, but the rule's states are 0 to {}", states - 1)]
    #[non_exhaustive]
    State {
        /// The highest such state.
        state: u8,
        /// The number of states that the automaton has.
        states: usize,
    },
    /// The edges do not suit the automaton or the cells, or the engine does not suit the automaton.
    #[error("{cause}")]
    #[non_exhaustive]
    Unsuited {
        /// What is wrong.
        cause: String,
    },
    /// A part of the world was to be advanced, and was not.
    #[error(transparent)]
    Advance(#[from] crate::AdvanceError),
}

impl WorldError {
    pub(crate) fn unsuited(cause: impl Into<String>) -> Self {
        Self::Unsuited { cause: cause.into() }
    }
}
