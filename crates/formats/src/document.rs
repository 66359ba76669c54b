//! Everything that a file says.

use gridgame_core::{Cells, Count, Edges, Grid, Rect, Rule, World};

use crate::Format;
use crate::error::{Error, Remedy, Result};

/// Cells and whatever a file says about them. A clone shares the cells.
#[derive(Clone, Debug)]
pub struct Document {
    /// What the file says besides the cells, the rule and the edges.
    pub details: Details,
    /// The format that it was read from.
    pub format: Format,
    /// What the user should hear about how it was read. Each is one line, safe to print.
    pub notes: Vec<String>,
    /// Its rule is a stand-in unless `has_rule`.
    pub(crate) world: World,
    pub(crate) has_rule: bool,
    /// Whether the rule was given, rather than being the default of a pattern file.
    pub(crate) names_rule: bool,
    /// The rectangle that an open pattern's file claims for it, dead margins included.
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
    /// The answer after those turns. On the open plane it is the bounding box.
    pub expected: Option<Grid>,
}

impl Document {
    /// A document of a world as it stands, to which [`details`](Self::details) can be added.
    pub fn new(world: World) -> Self {
        Self {
            details: Details::default(),
            format: Format::Puzzle,
            notes: Vec::new(),
            world,
            has_rule: true,
            names_rule: true,
            frame: None,
        }
    }

    /// A grid with no rule, as a table is.
    pub(crate) fn of_grid(grid: Grid, edges: Edges, format: Format) -> Result<Self> {
        let world = World::new(grid, Rule::LIFE, edges)?;
        Ok(Self { format, has_rule: false, names_rule: false, ..Self::new(world) })
    }

    /// The cells.
    pub fn cells(&self) -> Cells<'_> {
        self.world.cells()
    }

    /// The rule. A table has none, and a puzzle need not have one.
    pub fn rule(&self) -> Option<Rule> {
        self.has_rule.then(|| self.world.rule())
    }

    /// What lies beyond the border.
    pub fn edges(&self) -> Edges {
        self.world.edges()
    }

    /// The turn that the cells have reached.
    pub fn generation(&self) -> &Count {
        self.world.turn()
    }

    /// A world to run, which shares the cells until it changes them. There must be a rule.
    pub fn world(&self) -> Result<World, Error> {
        self.check_rule().map(|()| self.world.clone())
    }

    /// Like [`world`](Self::world), with a rule for a document that has none.
    pub fn world_or(&self, default: Rule) -> World {
        let mut world = self.world.clone();
        world.set_rule(self.rule().unwrap_or(default));
        world
    }

    /// Like [`world`](Self::world), but keeps no second copy of the cells once the world runs.
    pub fn into_world(self) -> Result<(World, Details), Error> {
        self.check_rule().map(|()| (self.world, self.details))
    }

    pub(crate) fn check_rule(&self) -> Result<()> {
        if self.has_rule {
            return Ok(());
        }
        Err(Error::input("there is no rule, and this kind of input has no default")
            .with_hint("give one, such as B3/S23")
            .with_remedy(Remedy::GiveRule))
    }

    pub(crate) fn set_rule(&mut self, rule: Rule) {
        self.world.set_rule(rule);
        (self.has_rule, self.names_rule) = (true, true);
    }
}

pub(crate) const BOUNDED_B0: &str = "a B0 rule runs literally on a bounded grid here; Golly inverts \
                                     the background, so its results differ";

pub(crate) fn bounded_b0_note(world: &World, format: Format) -> Option<String> {
    let applies = format.is_pattern_file() && world.edges().is_bounded() && world.rule().has_b0();
    applies.then(|| BOUNDED_B0.into())
}
