//! Well-known patterns of Life, and starts that show off its kin.

use super::{Entry, Start, entry};

pub(super) const GLIDER: Entry = entry(
    "Glider",
    "life",
    Start::Rle("bo$2bo$3o!"),
    "Moves one cell diagonally every four turns. Found by Richard Guy.",
);

pub(super) const LIGHTWEIGHT: Entry = entry(
    "Lightweight spaceship",
    "life",
    Start::Rle("bo2bo$o$o3bo$4o!"),
    "Moves two cells sideways every four turns. Found by John Conway.",
);

pub(super) const GOSPER_GUN: Entry = entry(
    "Gosper glider gun",
    "life",
    Start::Rle(
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    ),
    "Fires a glider every thirty turns. Found by Bill Gosper.",
);

pub(super) const LIFE: &[Entry] = &[
    GLIDER,
    LIGHTWEIGHT,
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
    GOSPER_GUN,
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

pub(super) const GAME: &[Entry] = &[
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

pub(super) const OTHERS: &[Entry] = &[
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
