//! Rules of any family: more states, wider neighbourhoods, and Golly's rule tables.

mod marks;
pub(crate) mod ranged;
mod spelling;
mod table;
mod tree;

use std::fmt;
use std::sync::Arc;

pub(crate) use ranged::Ranged;
use table::Table;
pub(crate) use tree::DecisionTree;

use crate::{Lattice, Neighbourhood, Rule, RuleError};

/// Any rule, with up to 256 states. A clone is cheap.
///
/// ```
/// use gridgame_core::{Automaton, Family, Rule};
///
/// let star_wars: Automaton = "345/2/4".parse()?;
/// assert_eq!((star_wars.family(), star_wars.states()), (Family::Generations, 4));
/// assert_eq!("23/3".parse::<Automaton>()?.rule(), Some(Rule::LIFE));
/// # Ok::<(), gridgame_core::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Automaton(pub(crate) Kind);

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Kind {
    TwoState(Rule),
    /// With 3 to 256 states.
    Generations(Rule, usize),
    History(Rule),
    Super(Rule),
    Ranged(Arc<Ranged>),
    Table(Arc<Table>),
}

/// The kinds of [`Automaton`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// A [`Rule`].
    TwoState,
    /// A two-state rule whose cells pass through further states as they die.
    Generations,
    /// A two-state rule with seven states, which show where life has been and mark cells.
    History,
    /// Like [`History`](Self::History), with 26 states.
    Super,
    /// A count of the live cells within some range, which includes the HROT rules.
    LargerThanLife,
    /// Any function of the nearest cells' states: a rule file, or a built-in automaton.
    Table,
}

impl Automaton {
    /// The number of states, from 2 to 256. State 0 is empty space.
    pub fn states(&self) -> usize {
        match &self.0 {
            Kind::TwoState(_) => 2,
            Kind::Generations(_, states) => *states,
            Kind::History(_) => marks::HISTORY_STATES,
            Kind::Super(_) => marks::SUPER_STATES,
            Kind::Ranged(ranged) => ranged.states,
            Kind::Table(table) => table.tree.states(),
        }
    }

    /// How many cells away the farthest neighbour may lie.
    pub fn range(&self) -> usize {
        match &self.0 {
            Kind::Ranged(ranged) => ranged.range,
            _ => 1,
        }
    }

    /// Its kind.
    pub fn family(&self) -> Family {
        match self.0 {
            Kind::TwoState(_) => Family::TwoState,
            Kind::Generations(..) => Family::Generations,
            Kind::History(_) => Family::History,
            Kind::Super(_) => Family::Super,
            Kind::Ranged(_) => Family::LargerThanLife,
            Kind::Table(_) => Family::Table,
        }
    }

    /// The same rule for a [`World`](crate::World), if it is of [`Family::TwoState`].
    pub fn rule(&self) -> Option<Rule> {
        self.base().filter(|_| self.family() == Family::TwoState)
    }

    /// Like [`rule`](Self::rule), but also the one under Generations, History and Super.
    pub fn base(&self) -> Option<Rule> {
        match self.0 {
            Kind::TwoState(rule)
            | Kind::Generations(rule, _)
            | Kind::History(rule)
            | Kind::Super(rule) => Some(rule),
            Kind::Ranged(_) | Kind::Table(_) => None,
        }
    }

    /// The same family and states over another [`base`](Self::base), if it has one.
    ///
    /// ```
    /// # use gridgame_core::Automaton;
    /// let brain: Automaton = "/2/3".parse()?;
    /// assert_eq!(brain.with_base("B3/S23".parse()?), Some("23/3/3".parse()?));
    /// # Ok::<(), gridgame_core::RuleError>(())
    /// ```
    pub fn with_base(&self, base: Rule) -> Option<Self> {
        Some(Self(match self.0 {
            Kind::TwoState(_) => Kind::TwoState(base),
            Kind::Generations(_, states) => Kind::Generations(base, states),
            Kind::History(_) => Kind::History(base),
            Kind::Super(_) => Kind::Super(base),
            Kind::Ranged(_) | Kind::Table(_) => return None,
        }))
    }

    /// The red, green and blue that the rule has for a state, if it has any.
    pub fn colour(&self, state: u8) -> Option<[u8; 3]> {
        let (state, states) = (usize::from(state), self.states());
        match &self.0 {
            _ if state >= states => None,
            Kind::Table(table) => table.colour(state),
            Kind::History(_) | Kind::Super(_) => marks::colour(state),
            _ => (states > 2 && state > 0).then(|| fading(state, states)),
        }
    }

    /// What the rule calls a state, if anything. A rule file's names are as the file has them.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        let state = usize::from(state);
        match &self.0 {
            _ if state >= self.states() => None,
            Kind::Table(table) => table.state_name(state),
            Kind::History(_) | Kind::Super(_) => marks::name(state),
            _ => Some(["dead", "alive", "dying"][state.min(2)]),
        }
    }

    /// The automata that are built in, besides [`Rule::named`]. Each name can be parsed.
    pub fn named() -> impl Iterator<Item = (&'static str, Self)> {
        table::built_in()
    }

    /// Reads the text of one of Golly's `.rule`, `.table` or `.tree` files, as the rule `name`.
    pub fn from_rule_file(name: &str, text: &str) -> Result<Self, RuleError> {
        table::read(name, text).map(Self::from)
    }

    /// The text that it was [read from](Self::from_rule_file), if any.
    pub fn rule_file(&self) -> Option<&str> {
        match &self.0 {
            Kind::Table(table) => table.text.as_deref(),
            _ => None,
        }
    }

    /// Like `==`, but of a rule table only the name and the transitions count, and not its text.
    pub fn same_rule(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Kind::Table(own), Kind::Table(its)) => own.name == its.name && own.tree == its.tree,
            _ => self == other,
        }
    }

    /// Hexagons if its neighbourhood is [hexagonal](Neighbourhood::Hexagonal), and else squares.
    pub fn lattice(&self) -> Lattice {
        let is_hexagonal = match &self.0 {
            Kind::Table(table) => table.tree.is_hexagonal(),
            _ => self.base().is_some_and(|rule| rule.neighbourhood() == Neighbourhood::Hexagonal),
        };
        if is_hexagonal { Lattice::Hexagonal } else { Lattice::Square }
    }

    /// Whether a cell in empty space leaves state 0.
    pub(crate) fn has_b0(&self) -> bool {
        match &self.0 {
            Kind::Ranged(ranged) => ranged.has_b0(),
            Kind::Table(table) => table.tree.next([0; 9]) != 0,
            _ => self.base().is_some_and(|rule| rule.has_b0()),
        }
    }

    /// The bits that a state takes.
    pub(crate) fn planes(&self) -> usize {
        (self.states() - 1).ilog2() as usize + 1
    }

    /// The rule as a tree, if it is run as one.
    pub(crate) fn tree(&self) -> Option<Arc<DecisionTree>> {
        match &self.0 {
            Kind::Table(table) => Some(Arc::clone(&table.tree)),
            Kind::Super(rule) => Some(Arc::new(marks::super_tree(rule))),
            _ => None,
        }
    }
}

/// Live cells are amber, and dying ones fade from red to indigo.
fn fading(state: usize, states: usize) -> [u8; 3] {
    const ALIVE: [u8; 3] = [255, 196, 48];
    const DYING: [[usize; 3]; 2] = [[232, 76, 61], [84, 62, 168]];
    let (age, oldest) = (state.saturating_sub(2), (states - 3).max(1));
    let mix = |part: usize| (DYING[0][part] * (oldest - age) + DYING[1][part] * age) / oldest;
    if state == 1 { ALIVE } else { std::array::from_fn(|part| mix(part) as u8) }
}

impl From<Rule> for Automaton {
    fn from(rule: Rule) -> Self {
        Self(Kind::TwoState(rule))
    }
}

impl From<Table> for Automaton {
    fn from(table: Table) -> Self {
        Self(Kind::Table(Arc::new(table)))
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Automaton({self})")
    }
}

/// Writes the name as it stands before "rule": `Generations`, `two-state`, `table`.
impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TwoState => "two-state",
            Self::Generations => "Generations",
            Self::History => "History",
            Self::Super => "Super",
            Self::LargerThanLife => "Larger than Life",
            Self::Table => "table",
        })
    }
}
