//! Everything that a file says.

use gridgame_core::{Automaton, Cells, Count, Edges, Grid, Rect, Rule, StateGrid, Universe, World};

use crate::error::{Error, Remedy, Result};
use crate::text::quoted;
use crate::{AutomatonSpec, Format};

/// Cells and whatever a file says about them. A clone shares the cells.
///
/// Any document gives a [`Universe`]. One that was read without [`ReadOptions::rules`] and
/// [`ReadOptions::automaton`] also gives a [`World`].
///
/// [`ReadOptions::rules`]: crate::ReadOptions::rules
/// [`ReadOptions::automaton`]: crate::ReadOptions::automaton
#[derive(Clone, Debug)]
pub struct Document {
    /// What the file says besides the cells, the rule and the edges.
    pub details: Details,
    /// The format that it was read from.
    pub format: Format,
    /// What the user should hear about how it was read. Each is one line, safe to print.
    pub notes: Vec<String>,
    /// Its name within the zip archive that it was read from, if it was.
    pub member: Option<String>,
    /// Whether a note says that it runs without its History rule's marks, which
    /// [`ReadOptions::all_states`](crate::ReadOptions::all_states) would keep.
    pub lost_marks: bool,
    /// Its rule is a stand-in unless `has_rule`.
    pub(crate) universe: Universe,
    pub(crate) has_rule: bool,
    /// Whether the rule was given, rather than being the default of a pattern file.
    pub(crate) names_rule: bool,
    /// The rectangle that a pattern's file claims for it, dead margins included.
    pub(crate) frame: Option<Rect>,
}

/// What a file says besides the cells, the rule and the edges.
///
/// The texts are as the file has them: pass them through [`printable`](crate::printable) on their
/// way to a terminal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Details {
    /// The name of the puzzle or pattern.
    pub name: Option<String>,
    /// Who made it.
    pub author: Option<String>,
    /// The description or the comments, whose lines are joined by `\n`.
    pub description: Option<String>,
    /// How many turns to play: the puzzle's k.
    pub turns: Option<Count>,
    /// The answer after those turns, if its cells are all 0 or 1. On the open plane it is the
    /// bounding box. [`expected_cells`](Self::expected_cells) gives any answer.
    pub expected: Option<Grid>,
    /// Whether the rule's file came with the cells, and so is written after them in an RLE.
    pub includes_rule: bool,
    /// The answer that `expected` cannot hold.
    expected_states: Option<Box<StateGrid>>,
}

impl Details {
    /// The expected answer, whatever its states.
    pub fn expected_cells(&self) -> Option<StateGrid> {
        self.expected.clone().map(Into::into).or_else(|| self.expected_states.as_deref().cloned())
    }

    /// Sets or removes the expected answer, whatever its states.
    pub fn set_expected(&mut self, cells: Option<StateGrid>) {
        (self.expected, self.expected_states) = match cells {
            Some(cells) if cells.highest_state() > 1 => (None, Some(Box::new(cells))),
            cells => (cells.map(|cells| cells.into_planes().swap_remove(0)), None),
        };
    }

    pub(crate) fn has_expected(&self) -> bool {
        self.expected.is_some() || self.expected_states.is_some()
    }
}

impl From<Universe> for Document {
    fn from(universe: Universe) -> Self {
        Self {
            details: Details::default(),
            format: Format::Puzzle,
            notes: Vec::new(),
            member: None,
            lost_marks: false,
            universe,
            has_rule: true,
            names_rule: true,
            frame: None,
        }
    }
}

impl Document {
    /// A document of a world as it stands, to which [`details`](Self::details) can be added.
    pub fn new(world: World) -> Self {
        Universe::from(world).into()
    }

    /// Cells with no rule of their own, as a table is.
    pub(crate) fn without_rule(universe: Universe, format: Format) -> Self {
        Self { format, has_rule: false, names_rule: false, ..universe.into() }
    }

    /// The cells that are not in state 0.
    pub fn cells(&self) -> Cells<'_> {
        self.universe.occupied()
    }

    /// The rule, if there is one, and two states and the eight nearest cells suffice for it.
    pub fn rule(&self) -> Option<Rule> {
        self.automaton()?.rule()
    }

    /// The rule, of whatever family. A table has none, and a puzzle need not have one.
    pub fn automaton(&self) -> Option<Automaton> {
        self.has_rule.then(|| self.universe.automaton())
    }

    /// What lies beyond the border.
    pub fn edges(&self) -> Edges {
        self.universe.edges()
    }

    /// The rectangle that a pattern's file claims for its cells, such as the size in an RLE's header.
    /// It may have an empty margin, and may fail to hold them all.
    pub fn frame(&self) -> Option<Rect> {
        self.frame
    }

    /// The turn that the cells have reached.
    pub fn generation(&self) -> &Count {
        self.universe.turn()
    }

    /// A universe to run, which shares the cells until it changes them. There must be a rule.
    pub fn universe(&self) -> Result<Universe, Error> {
        self.check_rule().map(|()| self.universe.clone())
    }

    /// Like [`universe`](Self::universe), with a rule for a document that has none.
    ///
    /// A default that cannot run on the document's edges gives way to Life.
    pub fn universe_or(&self, default: Automaton) -> Universe {
        let mut universe = self.universe.clone();
        if !self.has_rule {
            // Without a rule there are only 0 and 1, so only the edges can be in the way.
            _ = universe.set_automaton(default);
        }
        universe
    }

    /// Like [`universe`](Self::universe), but keeps no second copy of the cells once it runs.
    pub fn into_universe(self) -> Result<(Universe, Details), Error> {
        self.check_rule().map(|()| (self.universe, self.details))
    }

    /// Like [`universe`](Self::universe), for a document that needs no more than a world.
    pub fn world(&self) -> Result<World, Error> {
        world_of(self.universe()?)
    }

    /// Like [`world`](Self::world), with a rule for a document that has none.
    ///
    /// # Panics
    /// If the document needs more than a world. See [`universe_or`](Self::universe_or).
    pub fn world_or(&self, default: Rule) -> World {
        world_of(self.universe_or(default.into())).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Like [`world`](Self::world), but keeps no second copy of the cells once the world runs.
    pub fn into_world(self) -> Result<(World, Details), Error> {
        self.check_rule()?;
        Ok((world_of(self.universe)?, self.details))
    }

    pub(crate) fn check_rule(&self) -> Result<()> {
        if self.has_rule {
            return Ok(());
        }
        Err(Error::input("there is no rule, and this kind of input has no default")
            .with_hint("give one, such as B3/S23")
            .with_remedy(Remedy::GiveRule))
    }

    /// What was said of the rule that there was, if any, no longer holds for another.
    pub(crate) fn set_rule(&mut self, automaton: &Automaton) -> Result<()> {
        if self.universe.automaton() != *automaton {
            self.universe.set_automaton(automaton.clone())?;
            if self.has_rule {
                self.details.set_expected(None);
                self.details.includes_rule = false;
            }
        }
        (self.has_rule, self.names_rule) = (true, true);
        Ok(())
    }

    /// Has the note on B0 if it applies now, and not otherwise.
    pub(crate) fn renew_b0_note(&mut self) {
        self.notes.retain(|note| note != BOUNDED_B0);
        self.notes.extend(bounded_b0_note(&self.universe, self.format));
    }
}

pub(crate) fn world_of(universe: Universe) -> Result<World> {
    universe.into_world().map_err(|universe| {
        let rule = quoted(&AutomatonSpec::of(&universe).to_string());
        Error::input(format!("{rule} cannot be used here")).with_hint(
            "this takes a two-state rule on the eight nearest cells, on a grid or the open plane",
        )
    })
}

const BOUNDED_B0: &str = "a B0 rule runs literally on a bounded grid here; Golly inverts the \
                          background, so its results differ";

pub(crate) fn bounded_b0_note(universe: &Universe, format: Format) -> Option<String> {
    let applies = format.is_pattern_file()
        && universe.edges().is_bounded()
        && universe.automaton().rule().is_some_and(|rule| rule.has_b0());
    applies.then(|| BOUNDED_B0.into())
}
