//! A [`Universe`] under every family of rules, in every kind of space.

mod cells;
mod control;
mod editing;
mod large;
mod regions;
mod stack;
mod turns;

use gridgame_conformance::reference::{Automaton, Field, Space};
use gridgame_conformance::{Dice, StateModel};
use gridgame_core::{Engine, Settings, Universe};

use crate::support::instruction_sets;

/// A soup of this size under `rule`. Along an endless side it lies across a border of the tiles.
fn soup(dice: &mut Dice, rule: &str, space: Space, (width, height): (usize, usize)) -> StateModel {
    let rows = dice.soup(&Automaton::parse(rule).unwrap(), width, height);
    let mut start = |side: Option<i64>, length: usize| match side {
        Some(_) => 0,
        None => dice.pick(&[0, 0, 64, -4096, 1 << 40]) - dice.size(0..=length) as i64,
    };
    let [across, down] = space.sides();
    let (left, top) = (start(across, width), start(down, height));
    let field = Field { odd_turn: dice.chance(30), ..Field::from_rows(&rows, left, top, space) };
    StateModel::new(field, rule)
}

/// A soup in any one of the spaces that take the `rule`.
fn soup_anywhere(dice: &mut Dice, rule: &str, size: (usize, usize)) -> StateModel {
    let spaces = dice.all_spaces(&Automaton::parse(rule).unwrap(), size.0, size.1);
    let space = dice.pick(&spaces);
    soup(dice, rule, space, size)
}

fn with(universe: &Universe, settings: Settings) -> Option<Universe> {
    let mut universe = universe.clone();
    universe.set_settings(settings).ok().map(|()| universe)
}

/// A copy for `auto` and for each engine that takes the universe.
fn on_each_engine(universe: &Universe, settings: Settings) -> Vec<Universe> {
    let copy = |engine| with(universe, settings.with_engine(engine));
    let copies: Vec<_> = Engine::all().filter_map(copy).collect();
    assert!(copies.len() > 1, "no engine can be asked for by name: {universe:?}");
    copies
}

/// Holds every engine to the reference after each of `legs` of a run: on every instruction set with
/// one thread, and on the best with three.
#[track_caller]
fn check(mut model: StateModel, legs: &[u64]) {
    let start = model.universe();
    let single = instruction_sets().into_iter().map(|settings| settings.with_threads(1));
    let setups = single.chain([Settings::default().with_threads(3)]);
    let mut copies: Vec<_> = setups.flat_map(|setup| on_each_engine(&start, setup)).collect();
    for &turns in legs {
        model.advance(turns);
        for copy in &mut copies {
            copy.advance(turns).unwrap_or_else(|error| panic!("{error}\n{model}"));
        }
        // Comparing with the model is slow, and one copy that equals it can stand in for it.
        model.assert_matches(&copies[0]);
        for copy in &copies {
            if copy.turn() != copies[0].turn() || !copy.same_cells(&copies[0]) {
                model.assert_matches(copy);
                panic!("the same cells compare unequal: {model}, {:?}", copy.settings());
            }
        }
    }
}
