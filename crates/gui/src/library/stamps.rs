//! Parts of Life to build with. A glider beside an eater or a reflector shows its lane.

use super::classics::{GLIDER, GOSPER_GUN, LIGHTWEIGHT};
use super::{Entry, Start, entry};

const fn stamp(name: &'static str, cells: &'static str, about: &'static str) -> Entry {
    entry(name, "life", Start::Rle(cells), about)
}

pub(crate) const STAMPS: &[Entry] = &[
    GLIDER,
    LIGHTWEIGHT,
    stamp(
        "Middleweight spaceship",
        "3bo$bo3bo$o$o4bo$5o!",
        "Moves two cells sideways every four turns. Found by John Conway.",
    ),
    stamp(
        "Heavyweight spaceship",
        "3b2o$bo4bo$o$o5bo$6o!",
        "Moves two cells sideways every four turns. Found by John Conway.",
    ),
    GOSPER_GUN,
    stamp(
        "Simkin glider gun",
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!",
        "Fires a glider every 120 turns. Found by Michael Simkin.",
    ),
    stamp("Block", "2o$2o!", "The commonest still life."),
    stamp(
        "Eater 1",
        "2o$obo$2bo$2b2o!",
        "Swallows gliders and much else. Found by Bill Gosper's group.",
    ),
    stamp(
        "Eater 1 with its glider",
        "o$b2o$2o3$5b2o$5bobo$7bo$7b2o!",
        "Lay its glider on one of a stream, and it swallows them all.",
    ),
    stamp(
        "Eater 2",
        "10bo$10bobo$10b2o2$3bob2o$b3ob2o$o$b3ob2o$3bobo$3bobo$4bo!",
        "Swallows the glider that comes with it, and those on nearby lanes. Found by David Buckingham.",
    ),
    stamp(
        "Snark",
        "6b2o3b2o$6b2o2bob3o$10bo4bo$6b4ob2o2bo$6bo2bobobob2o$9bobobobo$10b2obobo$14bo2$2o$bo7b2o$bobo5b2o$2b2o7$12b2o$3b2o7bo$2bobo8b3o$4bo10bo!",
        "A still life that turns its glider by 90 degrees. Found by Mike Playle.",
    ),
    stamp(
        "Buckaroo",
        "28bo$27bo$27b3o8$12b2o$11bo3bo$2o8bo5bo$2o8bo3bob2o$10bo5bo$11bo3bo3b2o$12b2o5bobo$21bo$21b2o!",
        "Turns its glider by 90 degrees, and any that follow every 30 turns. Found by David Buckingham.",
    ),
    stamp(
        "Period-15 reflector",
        "11bo4bo$2o7b2ob4ob2o$b2o8bo4bo$o!",
        "A pentadecathlon, which sends its glider back.",
    ),
];
