//! The studies, held to the naive reference and to published answers.

mod analysis;
mod cycles;
mod escapes;
mod growth;
mod inference;
mod properties;
mod sat;
mod soups;
mod survey;
mod universes;

use std::ops::ControlFlow;

use gridgame_conformance::{GLIDER, GUN};
use gridgame_core::study::{Analysis, DEFAULT_MAX_TURNS, analyze};
use gridgame_core::{Edges, Progress, World};

const R_PENTOMINO: &str = ".##/##./.#.";

fn go_on(_: &Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn stop(_: &Progress) -> ControlFlow<()> {
    ControlFlow::Break(())
}

fn world(picture: &str, rule: &str, edges: Edges) -> World {
    World::new(picture.parse().unwrap(), rule.parse().unwrap(), edges).unwrap()
}

/// Pictures laid on the open plane under Life, each with its top-left cell.
fn scene(parts: &[(&str, i64, i64)]) -> World {
    let mut world = world("", "life", Edges::Open);
    for &(picture, x, y) in parts {
        world.write(x, y, &picture.parse().unwrap()).unwrap();
    }
    world
}

fn fate(world: &World) -> Analysis {
    analyze(world, DEFAULT_MAX_TURNS, go_on).unwrap()
}

/// The census as `8 block, 6 glider`, with the code of what has no name.
fn census(analysis: &Analysis) -> String {
    let tallies = analysis.census.iter();
    let words = tallies.map(|it| format!("{} {}", it.count, it.name.unwrap_or(&it.apgcode)));
    words.collect::<Vec<_>>().join(", ")
}
