//! The patterns and examples that are built in.

mod classics;
mod families;
mod stamps;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use gridgame_core::yielding;
use gridgame_core::{Count, Edges, StateGrid, Universe};
use gridgame_formats::{AutomatonSpec, Document, Error, Overrides, RuleFolders};

pub(crate) use self::stamps::STAMPS;
use crate::reading::every_state;

/// The shared fixtures, the published example first.
pub(crate) static EXAMPLES: LazyLock<Vec<Document>> =
    LazyLock::new(|| yielding::never(|| gridgame_formats::fixtures().collect()));

/// The published example, introduced for someone who has not met the game.
pub(crate) fn welcome() -> Option<Document> {
    let mut example = EXAMPLES.first()?.clone();
    example.details.name = Some("The Grid Game".into());
    example.details.description = Some(
        "Each turn, every cell counts its live neighbours and becomes what the rule with that \
         number says. What is the grid after k turns?"
            .into(),
    );
    Some(example)
}

/// Whether a world shows the grid that a puzzle expects.
pub(crate) fn shows(universe: &Universe, expected: &StateGrid) -> bool {
    let Ok(rect) = crate::edit::everything(universe) else {
        return false;
    };
    let same_size =
        (rect.width, rect.height) == (expected.width() as u64, expected.height() as u64);
    same_size && universe.read(rect).is_ok_and(|grid| grid == *expected)
}

/// Whether playing an example gives its expected grid.
pub(crate) fn holds(example: &Document) -> bool {
    let (Ok(mut universe), Some(expected)) = (example.universe(), example.details.expected_cells())
    else {
        return false;
    };
    let turns = example.details.turns.clone().unwrap_or(Count::ZERO);
    universe.advance(turns).is_ok() && shows(&universe, &expected)
}

/// A well-known pattern, or a start that shows off a rule.
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    rule: &'static str,
    start: Start,
}

enum Start {
    Rle(&'static str),
    /// A torus of this width and height, filled to this density.
    Soup(usize, usize, f64),
}

impl Entry {
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        SHELVES
            .iter()
            .flat_map(|(_, entries)| *entries)
            .chain(STAMPS)
            .find(|entry| entry.name == name)
    }

    pub(crate) fn document(&self) -> Result<Document, Error> {
        let rules = RuleFolders::default();
        let mut document = match self.start {
            Start::Rle(cells) => {
                let text = format!("x = 0, y = 0, rule = {}\n{cells}", self.rule);
                Document::parse(text.as_bytes(), &every_state(rules))?
            }
            Start::Soup(width, height, density) => {
                let mut overrides = Overrides::default();
                overrides.automaton = Some(AutomatonSpec::parse(self.rule, &rules, None)?);
                (overrides.size, overrides.edges) = (Some((width, height)), Some(Edges::Wrap));
                Document::random(density, 1, &overrides)?
            }
        };
        document.details.name = Some(self.name.to_owned());
        document.details.description = Some(self.about.to_owned());
        Ok(document)
    }
}

const fn entry(name: &'static str, rule: &'static str, start: Start, about: &'static str) -> Entry {
    Entry { name, about, rule, start }
}

pub(crate) const SHELVES: [(&str, &[Entry]); 11] = [
    ("Life", classics::LIFE),
    ("Grid Game rules", classics::GAME),
    ("Other rules", classics::OTHERS),
    ("Generations", families::GENERATIONS),
    ("Larger than Life", families::LARGER_THAN_LIFE),
    ("WireWorld", families::WIREWORLD),
    ("Langton's ant", families::ANTS),
    ("Von Neumann's automaton", families::VON_NEUMANN),
    ("Wolfram's rules", families::WOLFRAM),
    ("Hexagonal", families::HEXAGONS),
    ("History and Super", families::MARKED),
];
