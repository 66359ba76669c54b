//! The patterns and examples that are built in.

use std::sync::LazyLock;

use gridgame_core::{Count, Edges, Grid, World};
use gridgame_formats::{Document, Error, Overrides, ReadOptions};

/// The shared fixtures, the published example first.
pub(crate) static EXAMPLES: LazyLock<Vec<Document>> =
    LazyLock::new(|| gridgame_formats::fixtures().collect());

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
pub(crate) fn shows(world: &World, expected: &Grid) -> bool {
    let Ok(rect) = crate::edit::everything(world) else {
        return false;
    };
    let same_size =
        (rect.width, rect.height) == (expected.width() as u64, expected.height() as u64);
    same_size && world.read(rect).is_ok_and(|grid| grid == *expected)
}

/// Whether playing an example gives its expected grid.
pub(crate) fn holds(example: &Document) -> bool {
    let (Ok(mut world), Some(expected)) = (example.world(), &example.details.expected) else {
        return false;
    };
    let turns = example.details.turns.clone().unwrap_or(Count::ZERO);
    world.advance(turns).is_ok() && shows(&world, expected)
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
        SHELVES.iter().flat_map(|(_, entries)| *entries).find(|entry| entry.name == name)
    }

    pub(crate) fn document(&self) -> Result<Document, Error> {
        let mut overrides = Overrides::default();
        overrides.rule = Some(self.rule.parse()?);
        let mut document = match self.start {
            Start::Rle(cells) => {
                Document::parse(cells.as_bytes(), &ReadOptions::default())?.with(&overrides)?
            }
            Start::Soup(width, height, density) => {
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

pub(crate) const SHELVES: [(&str, &[Entry]); 3] =
    [("Life", LIFE), ("Grid Game rules", GAME), ("Other rules", OTHERS)];

const LIFE: &[Entry] = &[
    entry(
        "Glider",
        "life",
        Start::Rle("bo$2bo$3o!"),
        "Moves one cell diagonally every four turns. Found by Richard Guy.",
    ),
    entry(
        "Lightweight spaceship",
        "life",
        Start::Rle("bo2bo$o$o3bo$4o!"),
        "Moves two cells sideways every four turns. Found by John Conway.",
    ),
    entry(
        "Pulsar",
        "life",
        Start::Rle(
            "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
        ),
        "Repeats every three turns. Found by John Conway.",
    ),
    entry(
        "Pentadecathlon",
        "life",
        Start::Rle("2bo4bo$2ob4ob2o$2bo4bo!"),
        "Repeats every fifteen turns. Found by John Conway.",
    ),
    entry(
        "Gosper glider gun",
        "life",
        Start::Rle(
            "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
        ),
        "Fires a glider every thirty turns. Found by Bill Gosper.",
    ),
    entry(
        "R-pentomino",
        "life",
        Start::Rle("b2o$2o$bo!"),
        "Five cells that take 1,103 turns to settle.",
    ),
    entry("Diehard", "life", Start::Rle("6bo$2o$bo3b3o!"), "Vanishes at turn 130."),
    entry(
        "Acorn",
        "life",
        Start::Rle("bo$3bo$2o2b3o!"),
        "Seven cells that take 5,206 turns to settle. Found by Charles Corderman.",
    ),
    entry("Soup", "life", Start::Soup(160, 100, 0.35), "A random start on a torus."),
    entry(
        "Huge soup",
        "life",
        Start::Soup(4096, 4096, 0.35),
        "Sixteen million random cells. Try it at full speed.",
    ),
];

const GAME: &[Entry] = &[
    entry(
        "Copier",
        "B1357/S1357",
        Start::Rle("b3o$o3bo$o$o2b2o$o3bo$o3bo$b3o!"),
        "Alive on every odd count: after 8 turns there are eight copies of any small drawing.",
    ),
    entry(
        "Snowflake",
        "B1/S1",
        Start::Rle("o$!"),
        "Alive on exactly one neighbour, from a single cell.",
    ),
    entry(
        "Three or four",
        "B34/S34",
        Start::Soup(160, 100, 0.15),
        "Alive on 3 or 4: a few sparks grow until they fill the grid.",
    ),
];

const OTHERS: &[Entry] = &[
    entry(
        "Cave generator",
        "B5678/S45678",
        Start::Soup(160, 100, 0.5),
        "Each cell joins the majority around it, and noise becomes caves in a few turns.",
    ),
    entry("Maze", "B3/S12345", Start::Rle("b2o$2o$bo$b3o!"), "A small seed grows corridors."),
    entry(
        "HighLife replicator",
        "B36/S23",
        Start::Rle("2b3o$bo2bo$o3bo$o2bo$3o!"),
        "Copies itself every twelve turns. Found by Nathan Thompson.",
    ),
    entry(
        "Day and Night",
        "B3678/S34678",
        Start::Soup(240, 150, 0.5),
        "Live and dead cells behave alike, and gather into continents.",
    ),
    entry(
        "Anneal",
        "B4678/S35678",
        Start::Soup(240, 150, 0.5),
        "Borders smooth out, as if under surface tension.",
    ),
    entry(
        "Seeds",
        "B2/S",
        Start::Rle("2o$3bo$bo!"),
        "Every cell dies at once, and yet the pattern explodes.",
    ),
];

#[cfg(test)]
mod tests {
    use super::*;

    fn population_after(name: &str, turns: u64) -> Count {
        let mut world = Entry::named(name).unwrap().document().unwrap().world().unwrap();
        world.advance(turns).unwrap();
        world.population()
    }

    #[test]
    fn every_entry_opens_and_lives() {
        for entry in SHELVES.iter().flat_map(|(_, entries)| *entries) {
            assert!(population_after(entry.name, 10) > 0, "{}", entry.name);
        }
    }

    #[test]
    fn the_patterns_do_what_is_said_of_them() {
        let published = [
            ("Glider", 400, 5),
            ("Lightweight spaceship", 400, 9),
            ("Pulsar", 300, 48),
            ("Pentadecathlon", 150, 12),
            ("Gosper glider gun", 300, 36 + 10 * 5),
            ("R-pentomino", 1103, 116),
            ("Diehard", 130, 0),
            ("Acorn", 5206, 633),
            ("HighLife replicator", 12, 2 * 12),
            ("Copier", 8, 8 * 16),
        ];
        for (name, turns, population) in published {
            assert_eq!(population_after(name, turns), population, "{name}");
        }
    }
}
