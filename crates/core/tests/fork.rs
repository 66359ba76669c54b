//! Threads do not come along into a forked process, as Python's `multiprocessing` makes one. This
//! test has a program to itself, so that no other test's locks are held at the fork.

#![cfg(unix)]

use std::ops::ControlFlow::Continue;

use fork::Fork;
use gridgame_core::study::Survey;
use gridgame_core::{Edges, Grid, Rule, Settings, World};

/// The results of every kind of work that is shared between threads.
fn work(threads: usize) -> (Vec<Grid>, Vec<u64>) {
    let soup = |side, edges| {
        let mut world =
            World::new(Grid::random(side, side, 0.5, 1).unwrap(), Rule::LIFE, edges).unwrap();
        world.set_settings(Settings::default().with_threads(threads)).unwrap();
        world
    };
    let grids = [Edges::Wrap, Edges::Open].map(|edges| {
        let mut world = soup(1100, edges);
        world.advance(100).unwrap();
        world.to_grid().unwrap()
    });
    let mut populations = Vec::new();
    let keep = |outcome: gridgame_core::study::Outcome| {
        populations.push(outcome.population);
        Continue(())
    };
    Survey::new(&soup(200, Edges::Dead), 20).unwrap().run(keep, |_| Continue(())).unwrap();
    (grids.into(), populations)
}

#[test]
fn a_forked_process_starts_threads_of_its_own() {
    let alone = work(1);
    assert!(work(2) == alone);
    match fork::fork().unwrap() {
        Fork::Child => std::process::exit(i32::from(work(2) != alone)),
        Fork::Parent(child) => assert_eq!(fork::waitpid(child).unwrap(), 0),
    }
}
