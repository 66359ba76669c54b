//! Many worlds in one call, which plays the small ones in lanes.

use std::ops::ControlFlow::{Break, Continue};

use gridgame_conformance::{Dice, Model};
use gridgame_core::{AdvanceError, Count, Edges, Engine, Grid, Settings, World};

use crate::support::{LIFE, any_rule, some_setups, soup, with, world};

type Runs = Vec<(World, Count)>;

fn advanced(runs: &Runs, settings: Settings) -> Vec<World> {
    let mut worlds: Vec<_> = runs.iter().map(|(start, _)| with(start, settings)).collect();
    let turns = runs.iter().map(|(_, turns)| turns);
    World::advance_all(worlds.iter_mut().zip(turns), |_| Continue(())).unwrap();
    worlds
}

#[track_caller]
fn check_all(runs: &Runs) {
    let model = |(start, turns): &(World, Count)| {
        let mut model = Model::of(start);
        model.advance(turns);
        model
    };
    let models: Vec<_> = runs.iter().map(model).collect();
    for settings in some_setups() {
        for ((world, model), (start, _)) in advanced(runs, settings).iter().zip(&models).zip(runs) {
            assert_eq!(model.difference(world), None, "{start:?}\n{settings:?}");
        }
    }
}

fn rule_of(dice: &mut Dice, family: &str) -> String {
    let b0 = dice.chance(30);
    dice.rule(family, b0)
}

#[test]
fn one_shape_with_a_rule_and_a_number_of_turns_for_each() {
    let mut dice = Dice::new(1);
    for (family, edges, worlds) in [
        ("game", Edges::Dead, 600),
        ("game", Edges::Wrap, 70),
        ("life-like", Edges::Dead, 130),
        ("life-like", Edges::Wrap, 513),
    ] {
        let run = |_| {
            let start = world(soup(&mut dice, 13, 7), &rule_of(&mut dice, family), edges);
            (start, Count::from(dice.size(0..=20) as u64))
        };
        check_all(&(0..worlds).map(run).collect());
    }
}

#[test]
fn one_rule_of_any_family_on_mixed_shapes() {
    let mut dice = Dice::new(2);
    for family in Dice::FAMILIES.into_iter().chain(["life"]) {
        let rule = if family == "life" { LIFE.to_owned() } else { rule_of(&mut dice, family) };
        let run = |_| {
            let (width, height) = (dice.size(1..=70), dice.pick(&[1, 2, 5]));
            let (width, height) = dice.pick(&[(width, height), (height, width), (width, height)]);
            let edges = dice.pick(&[Edges::Dead, Edges::Wrap]);
            (world(soup(&mut dice, width, height), &rule, edges), Count::from(9))
        };
        check_all(&(0..300).map(run).collect());
    }
}

#[test]
fn worlds_of_every_kind_side_by_side() {
    let mut dice = Dice::new(3);
    let run = |_| {
        let (width, height) = (dice.size(0..=9), dice.size(0..=4));
        let mut edges =
            vec![Edges::Dead, Edges::Dead, Edges::Wrap, Edges::CrossSurface, Edges::Open];
        edges.truncate(if dice.chance(80) { 3 } else { 5 });
        let start = world(soup(&mut dice, width, height), &any_rule(&mut dice), dice.pick(&edges));
        (start, Count::from(dice.size(0..=12) as u64))
    };
    check_all(&(0..1500).map(run).collect());
}

#[test]
fn worlds_that_repeat_answer_any_number_of_turns() {
    let mut dice = Dice::new(4);
    let run = |_| {
        let (width, edges) = (dice.size(1..=5), dice.pick(&[Edges::Dead, Edges::Wrap]));
        let start = world(soup(&mut dice, width, 3), &rule_of(&mut dice, "life-like"), edges);
        let most = Count::power_of_two(dice.pick(&[8, 12, 22, 200]));
        (start, most + dice.size(0..=999) as u64)
    };
    check_all(&(0..700).map(run).collect());
}

/// Too long for the reference. Other tests hold the dense engine to that.
#[test]
fn long_runs_of_wide_worlds_follow_the_dense_engine() {
    let mut dice = Dice::new(5);
    let tables = [rule_of(&mut dice, "map"), "B36/S125".to_owned()];
    let run = |index: usize| {
        let rule = tables.get(index % 3).cloned().unwrap_or_else(|| rule_of(&mut dice, "game"));
        let (width, edges) = (dice.size(8..=300), dice.pick(&[Edges::Dead, Edges::Wrap]));
        (world(soup(&mut dice, width, 8), &rule, edges), Count::from(dice.size(1500..=2500) as u64))
    };
    let runs = (0..240).map(run).collect();
    let expected = advanced(&runs, Settings::default().with_engine(Engine::Dense));
    for settings in some_setups() {
        for (world, expected) in advanced(&runs, settings).iter().zip(&expected) {
            assert!(world.cells() == expected.cells(), "{expected:?}\n{settings:?}");
        }
    }
}

#[test]
fn progress_counts_worlds_and_a_stop_leaves_each_at_a_true_turn() {
    let mut dice = Dice::new(6);
    let start = |_| world(soup(&mut dice, 20, 20), "B34/S34", Edges::Wrap);
    let starts: Vec<_> = (0..1200).map(start).collect();
    let turns = |index: usize| if index < 600 { 5 } else { 1u64 << 23 };
    let mut worlds = starts.clone();
    let runs = worlds.iter_mut().enumerate().map(|(index, world)| (world, turns(index)));
    let outcome = World::advance_all(runs, |progress| {
        assert_eq!(*progress.total(), 1200);
        if *progress.done() < 600 { Continue(()) } else { Break(()) }
    });
    assert_eq!(outcome, Err(AdvanceError::Stopped));
    assert!(worlds[..600].iter().all(|world| *world.turn() == 5));
    for (world, mut alone) in worlds.iter().zip(starts).step_by(7) {
        alone.advance(world.turn()).unwrap();
        assert!(world.cells() == alone.cells(), "at turn {}", world.turn());
    }
}

#[test]
fn little_memory_changes_no_answer() {
    let blinker = world("000/111/000".parse().unwrap(), LIFE, Edges::Dead);
    let runs = vec![(blinker, Count::from(3)); 100];
    let upright: Grid = "010/010/010".parse().unwrap();
    let worlds = advanced(&runs, Settings::default().with_max_memory(100_000));
    assert!(worlds.iter().all(|world| world.grid() == Some(&upright)));
}
