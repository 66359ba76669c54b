//! Stopping a run, going on, and running short of memory.

use std::ops::ControlFlow;

use gridgame_conformance::{Dice, Model};
use gridgame_core::{AdvanceError, Count, Edges, Engine, Settings, World, WorldError};

use crate::support::{GLIDER, LIFE, after_odd_counts, engines, grid, soup, with, world};

/// Starts on more turns than could ever be played, and stops at the first report of progress.
fn stop_soon(world: &mut World) {
    let (before, total) = (world.turn().clone(), Count::power_of_two(70) + (1 << 20));
    let mut reported = Count::ZERO;
    let outcome = world.advance_with(&total, |progress| {
        assert_eq!(*progress.total(), total);
        assert_ne!(progress.engine(), Engine::Auto);
        reported = progress.done().clone();
        match reported.is_zero() {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    });
    assert_eq!(outcome, Err(AdvanceError::Stopped));
    assert!(*world.turn() >= before + reported);
}

#[test]
fn a_stopped_grid_stands_at_a_true_turn_and_goes_on() {
    let mut dice = Dice::new(1);
    for (width, height, engine, threads) in [
        (59, 53, Engine::Dense, 1),
        (701, 653, Engine::Dense, 1),
        (1301, 1019, Engine::Dense, 2),
        (59, 53, Engine::Auto, 1),
    ] {
        let cells = soup(&mut dice, width, height);
        let start = world(cells.clone(), "B1357/S1357", Edges::Wrap);
        let mut world = with(&start, Settings::default().with_engine(engine).with_threads(threads));
        for _ in 0..2 {
            stop_soon(&mut world);
            world.advance(3).unwrap();
        }
        assert!(world.grid() == Some(&after_odd_counts(&cells, world.turn())));
    }
}

fn open_soup(side: usize) -> World {
    world(soup(&mut Dice::new(2), side, side), LIFE, Edges::Open)
}

#[test]
fn a_pattern_that_is_stopped_again_and_again_still_arrives() {
    let start = open_soup(90);
    let mut model = Model::of(&start);
    model.advance(1500);
    for engine in engines(Edges::Open) {
        let mut world = with(&start, Settings::default().with_engine(engine));
        let mut reports = 0;
        while let Some(turns) = Count::from(1500).checked_sub(world.turn()).filter(|n| *n > 0) {
            let outcome = world.advance_with(turns, |_| {
                reports += 1;
                match reports % 4 {
                    1 => ControlFlow::Break(()),
                    _ => ControlFlow::Continue(()),
                }
            });
            assert!(matches!(outcome, Ok(()) | Err(AdvanceError::Stopped)));
            assert!(reports < 100_000, "{engine} forgets its work when it is stopped");
        }
        model.assert_matches(&world);
    }
}

#[test]
fn chaos_without_end_can_be_stopped() {
    let start = world(soup(&mut Dice::new(3), 40, 40), "B2/S013", Edges::Open);
    for engine in engines(Edges::Open) {
        let mut world = with(&start, Settings::default().with_engine(engine));
        stop_soon(&mut world);
        // The engines are held to the reference elsewhere. This one was never stopped.
        let mut unstopped = with(&start, Settings::default().with_engine(Engine::Sparse));
        unstopped.advance(world.turn()).unwrap();
        assert_eq!(world.cells(), unstopped.cells(), "{engine}");
    }
}

#[test]
fn little_memory_changes_no_answer() {
    let start = open_soup(128);
    let mut model = Model::of(&start);
    model.advance(2000);
    for engine in engines(Edges::Open) {
        let settings = Settings::default().with_engine(engine);
        let mut world = with(&start, settings.with_max_memory(2 << 20));
        world.advance(2000).unwrap();
        model.assert_matches(&world);
    }
}

#[test]
fn a_pattern_that_outgrows_its_memory_keeps_its_last_state() {
    let start = world(soup(&mut Dice::new(4), 40, 40), "B2/S013", Edges::Open);
    for engine in engines(Edges::Open) {
        let settings = Settings::default().with_engine(engine);
        let mut world = with(&start, settings.with_max_memory(1 << 20));
        let outcome = world.advance(20_000);
        assert!(matches!(outcome, Err(AdvanceError::TooLarge(_))), "{engine}: {outcome:?}");
        assert!(*world.turn() > 0, "{engine} gave up at once");

        let roomy = Settings::default().with_engine(Engine::Sparse);
        world.set_settings(roomy).unwrap();
        world.advance(5).unwrap();
        let mut never_short = with(&start, roomy);
        never_short.advance(world.turn()).unwrap();
        assert_eq!(world.cells(), never_short.cells(), "{engine}");
    }
}

#[test]
fn a_grid_without_room_to_run_is_left_alone() {
    let start = world(soup(&mut Dice::new(5), 2000, 2000), LIFE, Edges::Wrap);
    let mut world = with(&start, Settings::default().with_max_memory(100_000));
    let outcome = world.advance(10);
    assert!(matches!(outcome, Err(AdvanceError::TooLarge(_))), "{outcome:?}");
    assert!((world.turn(), world.cells()) == (start.turn(), start.cells()));
}

#[test]
fn an_engine_must_suit_the_edges() {
    for (engine, edges) in [
        (Engine::Dense, Edges::Open),
        (Engine::Sparse, Edges::Wrap),
        (Engine::HashLife, Edges::Dead),
        (Engine::Linear, Edges::Wrap),
    ] {
        let mut world = world(grid(GLIDER), LIFE, edges);
        let outcome = world.set_settings(Settings::default().with_engine(engine));
        assert_eq!(outcome, Err(WorldError::Engine { engine, edges }));
    }
}
