//! The ways of running a world, and the check that each of them gives the reference's answer.

use std::io::Write;
use std::ops::ControlFlow;

use gridgame_conformance::{Dice, Model, reference};
pub(crate) use gridgame_conformance::{GLIDER, GUN};
use gridgame_core::{Count, Edges, Engine, Grid, InstructionSet, Settings, World};

pub(crate) const LIFE: &str = "B3/S23";

#[test]
fn say_which_instruction_sets_are_tested() {
    let name = |set: &InstructionSet| match set.is_available() {
        true => format!("{set} tested"),
        false => format!("{set} NOT TESTED (this processor lacks it)"),
    };
    let names: Vec<_> = InstructionSet::ALL.iter().map(name).collect();
    // Written past the harness, which would hide a `println!`.
    writeln!(std::io::stderr(), "instruction sets: {}", names.join(", ")).unwrap();
    assert!(instruction_sets().contains(&Settings::default()));
}

/// The default settings with each instruction set that this processor has.
pub(crate) fn instruction_sets() -> Vec<Settings> {
    let forced = |&set| Settings::default().with_instruction_set(set).ok();
    InstructionSet::ALL.iter().filter_map(forced).collect()
}

/// `auto` and every engine of the selector's list that runs `edges`.
pub(crate) fn engines(edges: Edges) -> impl Iterator<Item = Engine> {
    Engine::all().filter(move |engine| engine.runs(edges))
}

/// Every engine that suits `edges`, on every instruction set, with one to three threads.
pub(crate) fn setups(edges: Edges) -> Vec<Settings> {
    let mut setups = Vec::new();
    for settings in instruction_sets() {
        for engine in engines(edges) {
            setups.extend([1, 2, 3].map(|count| settings.with_engine(engine).with_threads(count)));
        }
    }
    setups
}

/// Every instruction set on one thread, and the best on several.
pub(crate) fn some_setups() -> Vec<Settings> {
    let single = instruction_sets().into_iter().map(|set| set.with_threads(1));
    let several = [2, 3, 7].map(|count| Settings::default().with_threads(count));
    single.chain(several).collect()
}

pub(crate) fn grid(picture: &str) -> Grid {
    picture.parse().unwrap()
}

pub(crate) fn soup(dice: &mut Dice, width: usize, height: usize) -> Grid {
    Grid::random(width, height, dice.pick(&[0.3, 0.5, 0.7]), dice.bits()).unwrap()
}

/// The cells of the open plane, wound round a torus.
pub(crate) fn wound(plane: &reference::Plane, width: usize, height: usize) -> Grid {
    let mut cells = Grid::new(width, height).unwrap();
    for (x, y) in &plane.cells {
        cells.set(x.rem_euclid(width as i64) as usize, y.rem_euclid(height as i64) as usize, true);
    }
    cells
}

/// A torus after `turns` of `B1357/S1357`, however many they are. Odd counts add cells up modulo 2,
/// so after 2^n turns a cell is the sum of eight others, each 2^n away.
pub(crate) fn after_odd_counts(cells: &Grid, turns: &Count) -> Grid {
    let (width, height) = (cells.width(), cells.height());
    let leap = |cells: Grid, bit: u64| {
        let far = |side: usize| (Count::power_of_two(bit as u32) % side as u64).to_u64().unwrap();
        let (across, down) = (far(width) as usize, far(height) as usize);
        let cell = |x: usize, y: usize| {
            let xs = [x + width - across, x, x + across].map(|x| x % width);
            let ys = [y + height - down, y, y + down].map(|y| y % height);
            let nine = ys.iter().flat_map(|&y| xs.map(|x| cells.get(x, y)));
            nine.fold(cells.get(x, y), |sum, cell| sum ^ cell)
        };
        Grid::from_fn(width, height, cell).unwrap()
    };
    let turns = turns.as_big();
    (0..turns.bits()).filter(|&bit| turns.bit(bit)).fold(cells.clone(), leap)
}

pub(crate) fn googol() -> Count {
    "10^100".parse().unwrap()
}

/// A glider that flies in any of the four directions.
pub(crate) fn any_glider(dice: &mut Dice) -> Grid {
    let turned = |glider: Grid, _| glider.rotated_clockwise().unwrap();
    (0..dice.size(0..=3)).fold(grid(GLIDER), turned)
}

/// A rule of any family. Life, which has kernels of its own, comes up often.
pub(crate) fn any_rule(dice: &mut Dice) -> String {
    let (family, b0) = (dice.pick(&Dice::FAMILIES), dice.chance(30));
    match dice.chance(20) {
        true => LIFE.to_owned(),
        false => dice.rule(family, b0),
    }
}

pub(crate) fn world(cells: Grid, rule: &str, edges: impl Into<Edges>) -> World {
    World::new(cells, rule.parse().unwrap(), edges.into()).unwrap()
}

pub(crate) fn with(world: &World, settings: Settings) -> World {
    let mut world = world.clone();
    world.set_settings(settings).unwrap();
    world
}

/// Advances the world, and lists the engines in the order in which they took over.
pub(crate) fn engines_used(world: &mut World, turns: impl Into<Count>) -> Vec<Engine> {
    let mut used = Vec::new();
    let outcome = world.advance_with(turns, |progress| {
        used.push(progress.engine());
        ControlFlow::Continue(())
    });
    outcome.unwrap();
    used.dedup();
    used
}

/// Holds every setup to the reference after each of `legs` of a run under `rule`.
#[track_caller]
pub(crate) fn check(start: &World, rule: &str, legs: &[u64]) {
    check_setups(start, rule, legs, &setups(start.edges()));
}

#[track_caller]
pub(crate) fn check_setups(start: &World, rule: &str, legs: &[u64], setups: &[Settings]) {
    let mut model = Model::of(start);
    model.set_rule(reference::Rule::parse(rule).unwrap());
    let mut worlds: Vec<_> = setups.iter().map(|&setup| with(start, setup)).collect();
    for &turns in legs {
        model.advance(turns);
        worlds.iter_mut().for_each(|one| one.advance(turns).unwrap());
        // Comparing with the model is slow, and one world that equals it can stand in for it.
        let first = &worlds[0];
        let is_unlike = |one: &&World| (one.turn(), one.cells()) != (first.turn(), first.cells());
        for one in std::iter::once(first).chain(worlds.iter().filter(is_unlike)) {
            if let Some(difference) = model.difference(one) {
                let (start, settings) = (describe(start), one.settings());
                panic!("{difference}\n{rule}, legs {legs:?}, {start}\n{settings:?}");
            }
        }
        let unlike = worlds.iter().find(is_unlike).map(World::settings);
        assert_eq!(unlike, None, "the same cells compare unequal");
    }
}

fn describe(world: &World) -> String {
    let (edges, turn) = (world.edges(), world.turn());
    match world.grid() {
        Some(grid) if grid.width() * grid.height() > 400 => {
            format!("{edges:?}, {}x{}", grid.width(), grid.height())
        }
        _ => format!("{edges:?}, from turn {turn}, {:?}", world.cells()),
    }
}
