//! The search for cliffs: along each axis, every case beside its neighbour.
//!
//! All cases are printed as they come, and the worst of each axis goes into the table.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use gridgame_conformance::Dice;
use gridgame_core::{Axis, Edges, Engine, Grid, Rule, World};

use super::Bench;
use super::kernel::{active_rule, cells, changed, soup, time_turns};
use super::report::{Target, Unit, rounded};
use super::timing::best_of_several;

const SHAPES: [(usize, usize); 10] = [
    (12, 12),
    (44, 26),
    (44, 44),
    (1000, 1),
    (300, 300),
    (60_000, 12),
    (12, 60_000),
    (1021, 1021),
    (4096, 4096),
    (12_000, 12_000),
];

const TWISTS: [Edges; 6] = [
    Edges::KleinBottle { twisted: Axis::X, shifted: false },
    Edges::KleinBottle { twisted: Axis::Y, shifted: true },
    Edges::ShiftedTorus { along: Axis::X, shift: 5 },
    Edges::ShiftedTorus { along: Axis::Y, shift: -7 },
    Edges::CrossSurface,
    Edges::Sphere,
];

/// A case, and its speed as a share of its neighbour's.
type Case = (String, f64);

fn case(name: String, share: f64) -> Case {
    eprintln!("{name}: {}%", rounded(100.0 * share));
    (name, share)
}

pub(super) fn all(bench: &mut Bench) -> Result<()> {
    type Sweep = fn() -> Result<Vec<Case>>;
    let axes: [(&str, Sweep, &str, Target); 5] = [
        ("twisted edges, 10 shapes", twisted_edges, "the torus's rate", Target::AtLeast(1.0 / 3.0)),
        ("sides from 16 to 4097", sides, "the rate at the side before", Target::AtLeast(0.5)),
        ("8 rule families, 10 shapes", families, "a random MAP rule's rate", Target::AtLeast(0.5)),
        (
            "densities, 2048x2048, `auto`",
            densities,
            "the dense engine's rate",
            Target::AtLeast(0.5),
        ),
        (
            "k from 4 to 2^16, 3 worlds",
            turns,
            "the rate at a quarter of the turns",
            Target::AtLeast(0.5),
        ),
    ];
    for (axis, sweep, neighbour, target) in axes {
        let worst = sweep()?.into_iter().min_by(|a, b| a.1.total_cmp(&b.1));
        let (name, share) = worst.context("a sweep has no cases")?;
        let (work, measured) = (format!("sweep of {axis}"), format!("the worst: {name}"));
        bench.report.add(&work, &measured, (share, Unit::Share(neighbour)), target);
    }
    Ok(())
}

/// Over a few hundredths of a second, but at least 400 turns.
fn rate((width, height): (usize, usize), rule: Rule, edges: Edges) -> Result<f64> {
    let start = soup(width, height, rule, edges)?;
    let turns = (4_000_000_000 / cells(&start)).clamp(400, 200_000);
    Ok(time_turns(&start, turns, 0.2)?.rate)
}

fn twisted_edges() -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for shape @ (width, height) in SHAPES {
        let torus = rate(shape, Rule::LIFE, Edges::Wrap)?;
        // Golly slides no side that is odd, or by more than its length.
        let fits = |edges: &Edges| match edges {
            Edges::Sphere => width == height,
            Edges::KleinBottle { shifted: true, .. } => height % 2 == 0,
            Edges::ShiftedTorus { .. } => height > 7,
            _ => true,
        };
        for edges in TWISTS.into_iter().filter(fits) {
            let name = format!("{width}x{height}, {}", edges.name());
            cases.push(case(name, rate(shape, Rule::LIFE, edges)? / torus));
        }
    }
    Ok(cases)
}

/// Sides about each power of two, where the cut into pieces changes.
fn sides() -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for edges in [Edges::Dead, Edges::Wrap] {
        let mut before = None;
        for side in
            (4..=12).flat_map(|power| [3 << power >> 2, 1 << power, (1 << power) + 1]).skip(1)
        {
            let rate = rate((side, side), Rule::LIFE, edges)?;
            let name = format!("{side}x{side}, {}", edges.name());
            cases.extend(before.replace(rate).map(|before| case(name, rate / before)));
        }
    }
    Ok(cases)
}

/// No family needs more gates than a random table.
fn families() -> Result<Vec<Case>> {
    let (mut dice, mut cases) = (Dice::new(5), Vec::new());
    for shape @ (width, height) in SHAPES.into_iter().filter(|shape| shape.0 * shape.1 < 1 << 24) {
        let table = rate(shape, active_rule(&mut dice, "map")?, Edges::Wrap)?;
        for family in Dice::FAMILIES {
            let rate = rate(shape, active_rule(&mut dice, family)?, Edges::Wrap)?;
            cases.push(case(format!("{width}x{height}, {family}"), rate / table));
        }
    }
    Ok(cases)
}

/// The least seconds that `auto`, with all its short cuts, takes on one thread, and the result.
fn time_auto(start: &World, turns: u64) -> Result<(f64, World)> {
    let start = changed(start, |it| {
        it.with_engine(Engine::Auto).with_cycle_skipping(true).with_threads(1)
    })?;
    let run = || {
        let (mut world, clock) = (start.clone(), Instant::now());
        world.advance(turns)?;
        black_box(world.cells());
        Ok((clock.elapsed().as_secs_f64(), world))
    };
    best_of_several(0.3, run, |run| run.0)
}

fn densities() -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for density in [0.0001, 0.003, 0.02, 0.04, 0.1, 0.5, 0.75, 0.99] {
        for turns in [30, 300, 10_000] {
            let mut start = soup(2048, 2048, Rule::LIFE, Edges::Wrap)?;
            start.write(0, 0, &Grid::random(2048, 2048, density, 1)?)?;
            let (dense, (seconds, end)) =
                (time_turns(&start, turns, 0.3)?, time_auto(&start, turns)?);
            ensure!(end.cells() == dense.end.cells(), "auto differs from the dense engine");
            let rate = (cells(&start) * turns) as f64 / seconds;
            cases.push(case(format!("{density}, k = {turns}"), rate / dense.rate));
        }
    }
    Ok(cases)
}

fn turns() -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (side, rule, edges) in
        [(32, "B34/S34", Edges::Dead), (1024, "B36/S23", Edges::Wrap), (256, "B3/S23", Edges::Open)]
    {
        let start = World::new(Grid::random(side, side, 0.5, 1)?, rule.parse()?, edges)?;
        let mut before = time_auto(&start, 1)?;
        for turns in (1..=8).map(|power| 1 << (2 * power)) {
            let (seconds, end) = time_auto(&start, turns)?;
            before.1.advance(turns - turns / 4)?;
            ensure!(end.cells() == before.1.cells(), "a run in two legs ends elsewhere");
            let name = format!("{side}x{side}, {}, k = {turns}", edges.name());
            cases.push(case(name, 4.0 * before.0 / seconds));
            before = (seconds, end);
        }
    }
    Ok(cases)
}
