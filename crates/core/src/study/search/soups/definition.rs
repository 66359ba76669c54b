//! Which soups are meant.

use sha2::{Digest, Sha256};

use super::SoupSymmetry;
use crate::study::DEFAULT_MAX_TURNS;
use crate::study::cycle::Cell;
use crate::{Pattern, Rule, World};

/// Catagolue's endless series of random soups for one root, and how they are played.
///
/// Soup number i is the SHA-256 of the root followed by i in decimal.
///
/// ```
/// use gridgame_core::study::Soups;
///
/// assert_eq!(Soups::new("gridgame").world(0).population(), 134);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Soups {
    root: String,
    rule: Rule,
    symmetry: SoupSymmetry,
    max_turns: u64,
}

impl Soups {
    /// Soups of 16x16 cells under Life, with [`DEFAULT_MAX_TURNS`] to settle in.
    pub fn new(root: impl Into<String>) -> Self {
        Self {
            root: root.into(),
            rule: Rule::LIFE,
            symmetry: SoupSymmetry::default(),
            max_turns: DEFAULT_MAX_TURNS,
        }
    }

    /// Plays them under this rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Lays them out in this way.
    #[must_use]
    pub fn with_symmetry(self, symmetry: SoupSymmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Gives up on a soup that has not been seen to settle by this turn.
    #[must_use]
    pub fn with_max_turns(self, max_turns: u64) -> Self {
        Self { max_turns, ..self }
    }

    /// The text that the soups are made from.
    pub fn root(&self) -> &str {
        &self.root
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The layout.
    pub fn symmetry(&self) -> SoupSymmetry {
        self.symmetry
    }

    /// The turns that a soup has to settle in.
    pub fn max_turns(&self) -> u64 {
        self.max_turns
    }

    /// One soup, on the open plane.
    pub fn world(&self, number: u64) -> World {
        let mut pattern = Pattern::new();
        self.cells(number).into_iter().for_each(|(x, y)| pattern.set(x, y, true));
        World::open(pattern, self.rule)
    }

    /// Some may come twice.
    pub(super) fn cells(&self, number: u64) -> Vec<Cell> {
        let hash = Sha256::new().chain_update(&self.root).chain_update(number.to_string());
        self.symmetry.lay_out(hash.finalize().into())
    }
}
