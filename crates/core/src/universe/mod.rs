//! Any cells under any automaton: what front ends drive.

mod edit;
mod read;
mod region;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use crate::engine::general::{self, Runner, States};
use crate::progress::Monitor;
use crate::{
    AdvanceError, Automaton, Count, Edges, Pattern, Progress, Rule, Settings, StateGrid,
    StatePattern, World, WorldError,
};

/// Cells of up to 256 states, the [`Automaton`] that moves them, and the turn that they have reached.
///
/// It is a [`World`] with states in place of dead and alive, and where two states on the nearest
/// cells suffice it just holds one. A clone is a cheap snapshot.
///
/// ```
/// use gridgame_core::{Edges, StateGrid, Universe};
///
/// let ship = StateGrid::from_bytes(2, 2, &[2, 1, 2, 1])?;
/// let mut brain = Universe::new(ship, "/2/3".parse()?, Edges::Open)?;
/// brain.advance(1_000_000_000)?;
///
/// assert_eq!(brain.get(1_000_000_000, 0), 2);
/// assert_eq!(brain.populations(), [0, 2, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Universe {
    /// The lowest bit of each state, the turn and the settings.
    lowest: World,
    /// `None` if that world is all there is to it.
    general: Option<Box<General>>,
}

/// Each plane is kept as a world, which knows how to read and edit it, and is never advanced.
struct General {
    automaton: Automaton,
    edges: Edges,
    /// The further bits that the automaton's states need.
    higher: Vec<World>,
    /// The union of the planes, once it has been asked for.
    occupied: OnceLock<World>,
    runner: Runner,
}

impl Universe {
    /// A universe at turn 0. Unless the edges are bounded, the grid is laid on the plane at (0, 0).
    pub fn new(grid: StateGrid, automaton: Automaton, edges: Edges) -> Result<Self, WorldError> {
        if !edges.is_bounded() {
            return Self::open(StatePattern::from_grid(&grid, 0, 0)?, automaton, edges);
        }
        check_states(grid.planes().len(), || grid.highest_state(), &automaton)?;
        // A batch makes one for every puzzle.
        if let Some(rule) = automaton.rule() {
            return World::new(grid.into_planes().swap_remove(0), rule, edges).map(Self::from);
        }
        Self::of(States::Bounded(grid), automaton, edges)
    }

    /// A universe at turn 0, whose edges are [open](Edges::Open) or those of a [strip](Edges::Strip).
    pub fn open(
        pattern: StatePattern,
        automaton: Automaton,
        edges: Edges,
    ) -> Result<Self, WorldError> {
        if edges.is_bounded() {
            return Err(WorldError::unsuited(format!("{} edges need a grid", edges.name())));
        }
        check_states(pattern.planes().len(), || pattern.highest_state(), &automaton)?;
        edit::check_strip(edges, || pattern.bounding_rect())?;
        Self::of(States::Open(pattern), automaton, edges)
    }

    fn of(cells: States, automaton: Automaton, edges: Edges) -> Result<Self, WorldError> {
        general::check(&automaton, edges, Settings::default())?;
        let mut higher = planes_of(cells, &automaton, edges)?;
        let lowest = higher.remove(0);
        let is_world = automaton.rule().is_some() && lowest.edges() == edges;
        let (occupied, runner) = Default::default();
        let general = General { automaton, edges, higher, occupied, runner };
        Ok(Self { lowest, general: (!is_world).then(|| Box::new(general)) })
    }

    /// The world that it holds, if its automaton is a [`Rule`] and its edges are no strip's.
    pub fn world(&self) -> Option<&World> {
        self.general.is_none().then_some(&self.lowest)
    }

    /// Like [`world`](Self::world).
    pub fn world_mut(&mut self) -> Option<&mut World> {
        self.general.is_none().then_some(&mut self.lowest)
    }

    /// Like [`world`](Self::world), and gives itself back if it holds none.
    #[expect(clippy::result_large_err, reason = "it is hardly larger than the world")]
    pub fn into_world(self) -> Result<World, Self> {
        if self.general.is_none() { Ok(self.lowest) } else { Err(self) }
    }

    /// The automaton.
    pub fn automaton(&self) -> Automaton {
        match &self.general {
            Some(general) => general.automaton.clone(),
            None => self.lowest.rule().into(),
        }
    }

    /// Changes the automaton for the turns to come. It must have the state of every cell, and suit
    /// the edges and the settings. After an error nothing has changed.
    pub fn set_automaton(&mut self, automaton: Automaton) -> Result<(), WorldError> {
        if let (Some(world), Some(rule)) = (self.world_mut(), automaton.rule()) {
            world.set_rule(rule);
        } else if automaton != self.automaton() {
            let mut changed = match self.states() {
                States::Bounded(grid) => Self::new(grid, automaton, self.edges()),
                States::Open(pattern) => Self::open(pattern, automaton, self.edges()),
            }?;
            changed.set_settings(self.settings())?;
            changed.set_turn(self.turn());
            *self = changed;
        }
        Ok(())
    }

    /// What lies beyond the border.
    pub fn edges(&self) -> Edges {
        self.general.as_ref().map_or(self.lowest.edges(), |general| general.edges)
    }

    /// The turn that the cells have reached, which Golly calls the generation.
    pub fn turn(&self) -> &Count {
        self.lowest.turn()
    }

    /// See [`World::set_turn`].
    pub fn set_turn(&mut self, turn: impl Into<Count>) {
        self.lowest.set_turn(turn);
        self.note_edit();
    }

    /// See [`World::has_live_background`]. Only a two-state rule can have one.
    pub fn has_live_background(&self) -> bool {
        self.lowest.has_live_background()
    }

    /// How the universe is run.
    pub fn settings(&self) -> Settings {
        self.lowest.settings()
    }

    /// Changes how the universe is run. A forced engine must suit the edges and the automaton.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), WorldError> {
        if let Some(general) = &mut self.general
            && settings != self.lowest.settings()
        {
            general::check(&general.automaton, general.edges, settings)?;
            general.runner = Runner::default();
        }
        self.lowest.set_settings(settings)
    }

    /// Plays `turns` further turns.
    pub fn advance(&mut self, turns: impl Into<Count>) -> Result<(), AdvanceError> {
        self.advance_with(turns, |_| ControlFlow::Continue(()))
    }

    /// See [`World::advance_with`].
    pub fn advance_with(
        &mut self,
        turns: impl Into<Count>,
        mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<(), AdvanceError> {
        let Some(general) = &mut self.general else {
            return self.lowest.advance_with(turns, observer);
        };
        let monitor = &mut Monitor::new(turns, &mut observer);
        let (General { automaton, edges, higher, runner, .. }, lowest) =
            (&mut **general, &mut self.lowest);
        let task = general::Task { automaton, edges: *edges, settings: lowest.settings() };
        let start = || read::states_of(lowest, higher);
        let (cells, outcome) = runner.advance(task, start, lowest.turn().is_odd(), monitor);
        if let Some(cells) = cells {
            let turn = lowest.turn() + monitor.done();
            let planes = std::iter::once(&mut *lowest).chain(higher);
            planes.zip(cells.into_planes()).for_each(|(plane, cells)| plane.replace(cells));
            lowest.set_turn(turn);
            general.occupied.take();
        }
        outcome
    }

    /// See [`World::known_repeat`].
    pub fn known_repeat(&self) -> Option<u64> {
        self.general.as_ref().map_or_else(|| self.lowest.known_repeat(), |it| it.runner.repeat())
    }

    fn higher(&self) -> &[World] {
        self.general.as_ref().map_or(&[], |general| &general.higher)
    }

    /// The bits of the states, from the lowest.
    pub(crate) fn planes(&self) -> impl DoubleEndedIterator<Item = &World> {
        std::iter::once(&self.lowest).chain(self.higher())
    }

    fn states(&self) -> States {
        read::states_of(&self.lowest, self.higher())
    }

    fn note_edit(&mut self) {
        if let Some(general) = &mut self.general {
            general.occupied.take();
            general.runner.note_edit();
        }
    }
}

/// A world for each bit of the automaton's states.
fn planes_of(cells: States, automaton: &Automaton, edges: Edges) -> Result<Vec<World>, WorldError> {
    let (rule, count) = (automaton.rule().unwrap_or(Rule::LIFE), automaton.planes());
    match cells {
        States::Bounded(mut grid) => {
            grid.widen(count)?;
            let planes = grid.into_planes().into_iter().take(count);
            planes.map(|plane| World::new(plane, rule, edges)).collect()
        }
        States::Open(pattern) => {
            let planes = pattern.planes().iter().cloned().chain(std::iter::repeat(Pattern::new()));
            Ok(planes.take(count).map(|plane| World::open(plane, rule)).collect())
        }
    }
}

/// The `highest` state is worked out only if so many `planes` could hold one that is too high.
fn check_states(
    planes: usize,
    highest: impl FnOnce() -> u8,
    automaton: &Automaton,
) -> Result<(), WorldError> {
    let states = automaton.states();
    match (1 << planes > states).then(highest) {
        Some(state) if usize::from(state) >= states => Err(WorldError::State { state, states }),
        _ => Ok(()),
    }
}

impl From<World> for Universe {
    fn from(world: World) -> Self {
        Self { lowest: world, general: None }
    }
}

impl Clone for Universe {
    fn clone(&self) -> Self {
        Self { lowest: self.lowest.clone(), general: self.general.clone() }
    }

    /// Goes back to a snapshot. On the open plane, what the engine has learnt about the rule is kept.
    fn clone_from(&mut self, source: &Self) {
        let is_same_task = (self.automaton(), self.edges(), self.settings())
            == (source.automaton(), source.edges(), source.settings());
        let old = std::mem::replace(&mut self.general, source.general.clone());
        self.lowest.clone_from(&source.lowest);
        if let (true, Some(old), Some(new)) = (is_same_task, old, &mut self.general) {
            new.runner = old.runner;
            new.runner.note_edit();
        }
    }
}

impl Clone for General {
    fn clone(&self) -> Self {
        Self {
            automaton: self.automaton.clone(),
            edges: self.edges,
            higher: self.higher.clone(),
            occupied: self.occupied.clone(),
            runner: Runner::default(),
        }
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("automaton", &self.automaton())
            .field("edges", &self.edges())
            .field("turn", self.turn())
            .field("cells", &self.states())
            .finish_non_exhaustive()
    }
}
