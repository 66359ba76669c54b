//! The one type that front ends drive.

mod cells;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

pub use cells::Cells;

use crate::engine::{Bounded, Monitor, Open};
use crate::{Count, Edges, Engine, Grid, Pattern, Rule, Settings, TooLarge};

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
    rule: Rule,
    edges: Edges,
    turn: Count,
    settings: Settings,
    state: State,
}

/// The cells, always current, and what an engine keeps between runs.
enum State {
    Bounded(Arc<Grid>, Option<Box<Bounded>>),
    Open(Pattern, Option<Box<Open>>),
}

impl World {
    /// A world at turn 0. With [`Edges::Open`], the grid is laid on the plane at (0, 0).
    pub fn new(grid: Grid, rule: Rule, edges: Edges) -> Result<Self, WorldError> {
        let (width, height) = (grid.width(), grid.height());
        let state = match edges {
            Edges::Open => State::Open(Pattern::from_grid(&grid, 0, 0)?, None),
            Edges::Sphere if width != height => return Err(WorldError::Sphere { width, height }),
            _ => State::Bounded(Arc::new(grid), None),
        };
        Ok(Self { rule, edges, turn: Count::ZERO, settings: Settings::default(), state })
    }

    /// A world on the open plane, at turn 0.
    pub fn open(pattern: Pattern, rule: Rule) -> Self {
        let state = State::Open(pattern, None);
        Self { rule, edges: Edges::Open, turn: Count::ZERO, settings: Settings::default(), state }
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Changes the rule for the turns to come.
    pub fn set_rule(&mut self, rule: Rule) {
        if std::mem::replace(&mut self.rule, rule) != rule {
            self.drop_caches();
        }
    }

    /// What lies beyond the border.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The turn that the cells have reached, which Golly calls the generation.
    pub fn turn(&self) -> &Count {
        &self.turn
    }

    /// Renumbers the current turn. The cells stay as they are, but under a B0 rule the open plane's
    /// background follows the turn's parity.
    pub fn set_turn(&mut self, turn: impl Into<Count>) {
        self.turn = turn.into();
        self.drop_caches();
    }

    /// How the world is run.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes how the world is run. A forced engine must suit the edges.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), WorldError> {
        let engine = settings.engine();
        if engine != Engine::Auto && (engine == Engine::Dense) != self.edges.is_bounded() {
            return Err(WorldError::Engine { engine, edges: self.edges });
        }
        if settings != self.settings {
            self.settings = settings;
            self.drop_caches();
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
        let mut monitor = Monitor::new(turns.into(), &mut observer);
        if monitor.is_finished() {
            return Ok(());
        }
        let outcome = match &mut self.state {
            State::Bounded(grid, engine) => engine
                .get_or_insert_with(|| Box::new(Bounded::new(self.rule, self.edges, self.settings)))
                .advance(grid, &mut monitor),
            State::Open(pattern, engine) => engine
                .get_or_insert_with(|| Box::new(Open::new(self.rule, self.settings)))
                .advance(pattern, self.turn.is_odd(), &mut monitor),
        };
        self.turn += monitor.done();
        outcome
    }

    /// A number of turns after which a bounded grid is proven to be as it is now, if advancing has
    /// come across one. It is a multiple of the period, not always the least.
    pub fn known_repeat(&self) -> Option<u64> {
        match &self.state {
            State::Bounded(_, Some(engine)) => engine.known_repeat(),
            _ => None,
        }
    }

    fn drop_caches(&mut self) {
        match &mut self.state {
            State::Bounded(_, engine) => *engine = None,
            State::Open(_, engine) => *engine = None,
        }
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        let state = match &self.state {
            State::Bounded(grid, _) => State::Bounded(Arc::clone(grid), None),
            State::Open(pattern, _) => State::Open(pattern.clone(), None),
        };
        Self { turn: self.turn.clone(), state, ..*self }
    }

    /// Goes back to a snapshot. On the open plane, what the engine has learnt about the rule is kept.
    fn clone_from(&mut self, source: &Self) {
        let old = std::mem::replace(self, source.clone());
        if let (State::Open(_, engine), State::Open(_, learnt)) = (&mut self.state, old.state)
            && (old.rule, old.settings) == (source.rule, source.settings)
        {
            *engine = learnt;
        }
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("rule", &self.rule)
            .field("edges", &self.edges)
            .field("turn", &self.turn)
            .field("cells", &self.cells())
            .finish_non_exhaustive()
    }
}

/// How far a call to [`World::advance_with`] has come.
#[derive(Clone, Debug)]
pub struct Progress {
    pub(crate) done: Count,
    pub(crate) total: Count,
    pub(crate) engine: Engine,
}

impl Progress {
    /// The turns that this call has completed.
    pub fn done(&self) -> &Count {
        &self.done
    }

    /// The turns that this call was asked for.
    pub fn total(&self) -> &Count {
        &self.total
    }

    /// The completed share, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        const STEPS: u64 = 1 << 53;
        (&self.done * STEPS / &self.total).to_f64() / STEPS as f64
    }

    /// The engine at work, which is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.engine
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
}

/// Why a world did not advance all the way. It stands at the last turn that it completed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AdvanceError {
    /// The observer asked to stop.
    #[error("the run was stopped")]
    Stopped,
    /// The cells outgrew a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}
