//! Rules that add modulo 2, whose long runs `auto` hands to the linear engine.

use std::ops::ControlFlow;

use gridgame_conformance::{Dice, Model};
use gridgame_core::{AdvanceError, Edges, Engine, Rule, Settings, World};

use crate::support::{after_odd_counts, engines_used, googol, soup, with, world};

const ODD_COUNTS: &str = "B1357/S1357";

/// The rule that adds the cells of the window `terms`, and perhaps 1.
fn sum(terms: u16, adds_one: bool) -> Rule {
    Rule::from_fn(|window| ((window & terms).count_ones() % 2 == 1) != adds_one)
}

#[test]
fn all_1024_sums_on_tiny_grids_for_any_number_of_turns() {
    let (mut dice, mut leapt) = (Dice::new(1), [0, 0]);
    for (terms, adds_one) in (0..512).flat_map(|terms| [(terms, false), (terms, true)]) {
        for (edges, leapt) in [Edges::Wrap, Edges::Dead].into_iter().zip(&mut leapt) {
            let width = dice.size(1..=6);
            let height = dice.size(1..=12 / width);
            let cells = soup(&mut dice, width, height);
            let mut world = World::new(cells, sum(terms, adds_one), edges).unwrap();
            let (mut model, turns) = (Model::of(&world), googol() + dice.bits());
            *leapt += u32::from(engines_used(&mut world, &turns) == [Engine::Linear]);
            model.advance(turns);
            assert_eq!(model.difference(&world), None, "{world:?}");
        }
    }
    // On a torus, all but the four rules without neighbours.
    assert!(leapt[0] == 1020 && leapt[1] > 100, "{leapt:?}");
}

#[test]
fn sides_around_the_ends_of_words() {
    let mut dice = Dice::new(2);
    // Moore, von Neumann, one side across, and one side both ways, each with or without the centre.
    let shapes = [0b111_101_111, 0b010_101_010, 0b110_100_110, 0b000_001_011];
    for width in [63, 64, 65, 127, 128, 130, 200] {
        for (terms, edges) in
            shapes.into_iter().flat_map(|it| [(it, Edges::Dead), (it, Edges::Wrap)])
        {
            let rule = sum(terms | dice.pick(&[0, Rule::CENTRE]), dice.chance(50));
            let height = dice.size(1..=11);
            let mut world = World::new(soup(&mut dice, width, height), rule, edges).unwrap();
            let (mut model, turns) = (Model::of(&world), dice.size(4200..=6000) as u64);
            assert_eq!(engines_used(&mut world, turns)[0], Engine::Linear);
            model.advance(turns);
            assert_eq!(model.difference(&world), None, "{rule}, {width}x{height}, {edges:?}");
        }
    }
}

#[test]
fn short_and_long_calls_take_turns() {
    let cells = soup(&mut Dice::new(3), 59, 53);
    let mut world = world(cells.clone(), ODD_COUNTS, Edges::Wrap);
    for turns in [3.into(), googol(), googol() + 1, 5.into(), 1_000_000_007.into()] {
        let engine = if turns > 5 { Engine::Linear } else { Engine::Dense };
        assert_eq!(engines_used(&mut world, turns), [engine]);
        assert!(world.grid() == Some(&after_odd_counts(&cells, world.turn())));
    }
}

#[test]
fn a_run_that_is_stopped_at_every_report_still_arrives() {
    let start = world(soup(&mut Dice::new(4), 4, 3), "B02468/S02468", Edges::Dead);
    let (mut world, mut reports) = (start.clone(), 0);
    while *world.turn() < googol() {
        let outcome = world.advance_with(googol().saturating_sub(world.turn()), |_| {
            reports += 1;
            ControlFlow::Break(())
        });
        assert!(matches!(outcome, Ok(()) | Err(AdvanceError::Stopped)));
        assert!(reports < 100_000, "the engine forgets its work when it is stopped");
        let mut model = Model::of(&start);
        model.advance(world.turn());
        model.assert_matches(&world);
    }
}

#[test]
fn without_memory_or_leave_to_skip_the_turns_are_played() {
    let cells = soup(&mut Dice::new(5), 512, 512);
    let expected = after_odd_counts(&cells, &4099.into());
    let (start, settings) = (world(cells, ODD_COUNTS, Edges::Wrap), Settings::default());
    for settings in [settings.with_max_memory(200_000), settings.with_cycle_skipping(false)] {
        let mut world = with(&start, settings);
        assert_eq!(engines_used(&mut world, 4099), [Engine::Dense]);
        assert!(world.grid() == Some(&expected));
    }
}
