//! Large bounded grids on which little happens, which `auto` hands to the sparse engine.

use gridgame_conformance::Dice;
use gridgame_conformance::reference::{self, Plane};
use gridgame_core::{Edges, Engine, Grid, Settings, World};

use crate::support::{
    GLIDER, GUN, LIFE, any_glider, check_setups, engines_used, grid, instruction_sets, soup, with,
    world, wound,
};

/// A place for something of `size` cells: at either end of a side, or anywhere along it.
fn place(dice: &mut Dice, side: usize, size: usize) -> i64 {
    let margin = dice.size(0..=size + 9);
    let places = [margin, side - size - margin, dice.size(0..=side - size)];
    dice.pick(&places) as i64
}

fn scattered(dice: &mut Dice, size: (usize, usize), draw: impl Fn(&mut Dice) -> Grid) -> Grid {
    let mut cells = Grid::new(size.0, size.1).unwrap();
    for _ in 0..12 {
        let thing = draw(dice);
        let (x, y) = (place(dice, size.0, thing.width()), place(dice, size.1, thing.height()));
        cells.paste(x, y, &thing);
    }
    cells
}

/// Runs the world on `auto` and on the dense engine, which other tests hold to the reference, for
/// longer than the reference could. Returns the engines that `auto` used.
#[track_caller]
fn follow_dense(start: &World, turns: u64) -> Vec<Engine> {
    let mut auto = start.clone();
    let used = engines_used(&mut auto, turns);
    let mut dense = with(start, Settings::default().with_engine(Engine::Dense));
    dense.advance(turns).unwrap();
    let rect = start.grid().map(Grid::rect);
    assert!(auto.cells() == dense.cells(), "{rect:?}, {:?}", start.edges());
    used
}

#[test]
fn any_rule_at_the_borders_whatever_is_left_of_the_last_tile() {
    let mut dice = Dice::new(1);
    for (width, height) in [(1024, 1280), (1025, 1279), (1279, 1025), (4098, 257)] {
        for edges in [Edges::Dead, Edges::Wrap] {
            let rule = dice.rule("map", false);
            let cells = scattered(&mut dice, (width, height), |dice| soup(dice, 3, 3));
            let start = world(cells, &rule, edges);
            check_setups(&start, &rule, &[13, 1, 12], &instruction_sets());
            assert_eq!(engines_used(&mut start.clone(), 3)[0], Engine::Sparse);
        }
    }
}

#[test]
fn gliders_hit_and_cross_the_borders() {
    let mut dice = Dice::new(2);
    for rest in [0, 1, 2, 31, 63, 0, 1, 62] {
        let (width, height) = (1280 + rest, 1088 + dice.pick(&[0, 1, 17, 63]));
        let mut cells = scattered(&mut dice, (width, height), any_glider);
        cells.paste(width as i64 - 70, height as i64 - 50, &grid(GUN));
        for edges in [Edges::Dead, Edges::Wrap] {
            let used = follow_dense(&world(cells.clone(), LIFE, edges), 2501);
            assert_eq!(used[0], Engine::Sparse);
        }
    }
}

#[test]
fn a_grid_that_fills_up_goes_to_the_dense_engine() {
    let mut dice = Dice::new(3);
    for (width, height, edges) in [(1088, 1088, Edges::Wrap), (1101, 1033, Edges::Dead)] {
        let cells = scattered(&mut dice, (width, height), |dice| soup(dice, 4, 4));
        let used = follow_dense(&world(cells, "B2/S013", edges), 700);
        assert_eq!(used, [Engine::Sparse, Engine::Dense]);
    }
}

#[test]
fn a_grid_that_empties_goes_to_the_sparse_engine() {
    // Lone cells, which die at once, and gliders between them.
    let mut cells = Grid::from_fn(1100, 1090, |x, y| x % 20 == 0 && y % 20 == 0).unwrap();
    cells.paste(27, 49, &grid(GLIDER));
    cells.paste(1007, 49, &grid(GLIDER).flipped_vertically());
    let used = follow_dense(&world(cells, LIFE, Edges::Wrap), 100_001);
    assert_eq!(used, [Engine::Dense, Engine::Sparse]);
}

#[test]
fn ash_with_a_few_active_spots_goes_to_the_sparse_engine() {
    let mut dice = Dice::new(4);
    let mut cells = Grid::from_fn(1300, 1090, |x, y| x % 25 < 3 && y % 20 == 5).unwrap();
    for (x, y) in [(0, 0), (700, 500), (1280, 1000)] {
        cells.paste(x, y, &soup(&mut dice, 20, 20));
    }
    for edges in [Edges::Dead, Edges::Wrap] {
        assert_eq!(follow_dense(&world(cells.clone(), LIFE, edges), 301), [Engine::Sparse]);
    }
    let burning = world(soup(&mut dice, 1300, 1090), LIFE, Edges::Wrap);
    assert_eq!(engines_used(&mut burning.clone(), 301), [Engine::Dense]);
}

#[test]
fn a_lone_glider_is_no_repeat_until_it_is_back() {
    let (width, height, turns) = (1100, 1100, 1_000_000_007u64);
    let life = reference::Rule::parse(LIFE).unwrap();
    let end = Plane::from_rows(&grid(GLIDER).to_rows(), 700, 5).after(&life, turns);
    let expected = wound(&end, width, height);
    let mut cells = Grid::new(width, height).unwrap();
    cells.paste(700, 5, &grid(GLIDER));
    let start = world(cells, LIFE, Edges::Wrap);
    for (engine, threads) in [(Engine::Auto, 1), (Engine::Dense, 1), (Engine::Dense, 2)] {
        let mut world = with(&start, Settings::default().with_engine(engine).with_threads(threads));
        world.advance(turns).unwrap();
        assert!(world.grid() == Some(&expected), "{engine}, {threads} threads");
        assert_eq!(world.known_repeat().map(|turns| turns % 4400), Some(0));
    }
}
