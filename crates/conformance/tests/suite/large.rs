//! Bounded grids that are large enough for bands, threads, generated code and tiles.

use gridgame_conformance::{Dice, Model};
use gridgame_core::{Count, Edges, Engine, Grid, Settings, World};

use crate::support::{
    LIFE, any_rule, check, check_setups, instruction_sets, some_setups, soup, with, world,
};

#[test]
fn several_turns_in_one_pass() {
    let mut dice = Dice::new(1);
    for _ in 0..24 {
        let (width, height) = (dice.size(450..=900), dice.size(450..=900));
        let (rule, edges) = (any_rule(&mut dice), dice.pick(&[Edges::Dead, Edges::Wrap]));
        let start = world(soup(&mut dice, width, height), &rule, edges);
        let legs = [dice.size(1..=9) as u64, dice.size(17..=40) as u64];
        check_setups(&start, &rule, &legs, &instruction_sets());
    }
}

#[test]
fn threads_with_every_kind_of_edges() {
    let mut dice = Dice::new(2);
    for (width, height) in [(1100, 1100), (1531, 1027)] {
        for edges in dice.all_edges(width, height) {
            let rule = any_rule(&mut dice);
            let start = world(soup(&mut dice, width, height), &rule, edges);
            check_setups(&start, &rule, &[1, 18], &some_setups());
        }
    }
}

#[test]
fn long_and_thin() {
    let mut dice = Dice::new(3);
    for (long, short) in [(300_007, 1), (200_003, 6), (40_001, 37), (9001, 130)] {
        for (width, height) in [(long, short), (short, long)] {
            for edges in [Edges::Dead, Edges::Wrap] {
                let rule = dice.rule("map", false);
                let start = world(soup(&mut dice, width, height), &rule, edges);
                check_setups(&start, &rule, &[5], &some_setups());
            }
        }
    }
}

#[test]
fn the_sizes_of_the_benchmark() {
    let mut dice = Dice::new(4);
    for (width, height, rule, edges) in [
        (4096, 4096, LIFE, Edges::Wrap),
        (4097, 4095, LIFE, Edges::Dead),
        (4097, 4095, "B0357/S1246", Edges::Wrap),
    ] {
        check(&world(soup(&mut dice, width, height), rule, edges), rule, &[19]);
    }
}

#[test]
fn runs_long_enough_for_generated_code() {
    let mut dice = Dice::new(5);
    for round in 0..24 {
        let rule = dice.rule(Dice::FAMILIES[round % 8], round % 3 == 0);
        let (width, height) = (dice.size(1000..=1300), dice.size(1000..=1300));
        let edges = dice.pick(&[Edges::Dead, Edges::Wrap]);
        let start = world(soup(&mut dice, width, height), &rule, edges);
        let varied = |settings: Settings| {
            [(true, 1), (true, 2), (false, 2)].map(|(generate, threads)| {
                settings
                    .with_engine(Engine::Dense)
                    .with_code_generation(generate)
                    .with_threads(threads)
            })
        };
        let setups: Vec<_> = instruction_sets().into_iter().flat_map(varied).collect();
        check_setups(&start, &rule, &[21, 3], &setups);
    }
}

/// Copies of `tile`, side by side. On a torus they behave as one of them does on its own torus.
fn tiled(tile: &Grid, across: usize, down: usize) -> Grid {
    let (width, height) = (tile.width(), tile.height());
    let mut grid = Grid::new(across * width, down * height).unwrap();
    for copy in 0..across * down {
        grid.paste((copy % across * width) as i64, (copy / across * height) as i64, tile);
    }
    grid
}

fn check_tiled(tile: &World, (across, down): (usize, usize), turns: Count, setups: &[Settings]) {
    let mut model = Model::of(tile);
    model.advance(&turns);
    let expected = tiled(&Grid::from_rows(&model.rows()).unwrap(), across, down);
    let cells = tiled(tile.grid().unwrap(), across, down);
    let start = World::new(cells, tile.rule(), Edges::Wrap).unwrap();
    for &setup in setups {
        let mut world = with(&start, setup);
        world.advance(&turns).unwrap();
        assert!(world.grid() == Some(&expected), "{}, {setup:?}", tile.rule());
    }
}

#[test]
fn a_grid_far_larger_than_the_caches() {
    let mut dice = Dice::new(6);
    for rule in [LIFE.to_owned(), dice.rule("map-von-neumann", true)] {
        let tile = world(soup(&mut dice, 331, 311), &rule, Edges::Wrap);
        let setups = [1, 2].map(|threads| Settings::default().with_threads(threads));
        check_tiled(&tile, (29, 27), 37.into(), &setups);
    }
}

#[test]
fn threads_find_a_cycle_together() {
    let mut dice = Dice::new(7);
    for rule in [LIFE, "B0123478/S01234678", "B1357/S1357"] {
        let tile = world(soup(&mut dice, 31, 31), rule, Edges::Wrap);
        let turns = Count::power_of_two(90) + dice.bits();
        let dense = some_setups().into_iter().map(|setup| setup.with_engine(Engine::Dense));
        check_tiled(
            &tile,
            (51, 37),
            turns,
            &dense.chain([Settings::default()]).collect::<Vec<_>>(),
        );
    }
}
