//! Bounded grids that are large enough for bands, threads, generated code and tiles.

use gridgame_conformance::Dice;
use gridgame_core::{Edges, Engine, Grid, Settings, World};

use crate::support::{
    GUN, LIFE, any_glider, any_rule, check, check_setups, engines_used, grid, instruction_sets,
    soup, world,
};

/// Every instruction set on one thread, and the best on several.
fn some_setups() -> Vec<Settings> {
    let single = instruction_sets()
        .into_iter()
        .map(|set| set.with_threads(1));
    let several = [2, 3, 7].map(|count| Settings::default().with_threads(count));
    single.chain(several).collect()
}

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
        check(
            &world(soup(&mut dice, width, height), rule, edges),
            rule,
            &[19],
        );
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
        let setups = [(true, 1), (true, 2), (false, 2)].map(|(generate, threads)| {
            let settings = Settings::default().with_engine(Engine::Dense);
            settings
                .with_code_generation(generate)
                .with_threads(threads)
        });
        check_setups(&start, &rule, &[21, 3], &setups);
    }
}

/// An empty Life grid but for a gun, and gliders close to its sides and corners.
fn quiet_grid(dice: &mut Dice, width: usize, height: usize, edges: Edges) -> World {
    let mut cells = Grid::new(width, height).unwrap();
    cells.paste(width as i64 - 70, height as i64 - 50, &grid(GUN));
    for _ in 0..40 {
        let mut place = |side: usize| {
            let margin = dice.size(0..=40);
            let places = [margin, side - 3 - margin, dice.size(0..=side - 3)];
            dice.pick(&places) as i64
        };
        let (x, y) = (place(width), place(height));
        cells.paste(x, y, &any_glider(dice));
    }
    world(cells, LIFE, edges)
}

#[test]
fn gliders_at_the_borders_of_a_quiet_grid() {
    let mut dice = Dice::new(6);
    for (width, height) in [(1536, 1024), (1409, 1151)] {
        for edges in [Edges::Dead, Edges::Wrap] {
            let start = quiet_grid(&mut dice, width, height, edges);
            check_setups(&start, LIFE, &[301, 1, 98], &some_setups());
            let used = engines_used(&mut start.clone(), 301);
            assert!(used.contains(&Engine::Sparse), "{width}x{height}: {used:?}");
        }
    }
}

#[test]
fn a_quiet_grid_that_fills_up() {
    let mut dice = Dice::new(7);
    let rule = "B2/S013";
    for (width, height, edges) in [(1088, 1088, Edges::Wrap), (1101, 1033, Edges::Dead)] {
        let mut cells = Grid::new(width, height).unwrap();
        cells.paste(400, 500, &soup(&mut dice, 12, 12));
        let start = world(cells, rule, edges);
        check_setups(&start, rule, &[700], &some_setups());
        let used = engines_used(&mut start.clone(), 700);
        assert!(used.ends_with(&[Engine::Sparse, Engine::Dense]), "{used:?}");
    }
}
