//! The open plane.

use gridgame_conformance::{Dice, Model};
use gridgame_core::{BigInt, Bounds, Count, Edges, Engine, Grid, Pattern, Rule, Settings, World};

use crate::support::{
    GLIDER, GUN, LIFE, any_glider, any_rule, check, check_setups, engines, engines_used, grid,
    instruction_sets, setups, soup, with, world,
};

fn placed(cells: &Grid, x: i64, y: i64, rule: &str) -> World {
    World::open(Pattern::from_grid(cells, x, y).unwrap(), rule.parse().unwrap())
}

fn each_engine() -> Vec<Settings> {
    let forced = |engine| Settings::default().with_engine(engine);
    engines(Edges::Open).map(forced).collect()
}

#[test]
fn soups_under_every_family_of_rules() {
    let mut dice = Dice::new(1);
    for round in 0..160 {
        let rule = dice.rule(Dice::FAMILIES[round % 8], round % 3 == 0);
        let (width, height) = (dice.size(1..=2 + round / 3), dice.size(1..=2 + round / 3));
        let (x, y) = (dice.offset(70), dice.offset(70));
        let mut start = placed(&soup(&mut dice, width, height), x, y, &rule);
        // Under B0 the background depends on the turn.
        start.set_turn(dice.size(0..=3) as u64);
        check(&start, &rule, &[1, 2, dice.size(1..=12) as u64]);
    }
}

#[test]
fn growth_at_the_speed_of_light() {
    let mut dice = Dice::new(2);
    for rule in ["B1357/S1357", "B1/S012V", "B13/S02H", "B02468/S1357", "B1c/S"] {
        for start in [0, 63, -64].map(|at| placed(&grid("#"), at, -at, rule)) {
            let legs = [63, 1, dice.size(1..=70) as u64];
            check_setups(&start, rule, &legs, &each_engine());
        }
    }
}

#[test]
fn anywhere_within_64_bit_coordinates() {
    let mut dice = Dice::new(3);
    let places = [i64::MIN + 40, -1 << 40, -1 << 31, -5, 1 << 32, 1 << 38, i64::MAX - 60];
    for _ in 0..12 {
        let rule = any_rule(&mut dice);
        let mut start = World::open(Pattern::new(), rule.parse().unwrap());
        for _ in 0..dice.size(1..=4) {
            let (x, y) = (dice.pick(&places) - 6, dice.pick(&places) - 6);
            start.write(x, y, &soup(&mut dice, 12, 12)).unwrap();
        }
        check_setups(&start, &rule, &[1, 20], &each_engine());
    }
}

#[test]
fn gliders_wake_sleeping_ash() {
    let mut dice = Dice::new(4);
    let ash = ["##/##", "###", "#/#/#", ".###/###.", ".##./#..#/.##."].map(grid);
    for _ in 0..6 {
        let mut start = World::open(Pattern::new(), Rule::LIFE);
        for _ in 0..40 {
            // Astride the borders of tiles, where a neighbour has to be woken.
            let mut place = || 32 * dice.offset(4) + dice.offset(3);
            start.write(place(), place(), &dice.pick(&ash)).unwrap();
        }
        for _ in 0..30 {
            let (x, y) = (dice.offset(200), dice.offset(200));
            start.write(x, y, &any_glider(&mut dice)).unwrap();
        }
        let legs = [300, 5, 400].map(|most| dice.size(most / 2..=most) as u64);
        check(&start, LIFE, &legs);
    }
}

#[test]
fn a_soup_from_boiling_to_ash() {
    let mut dice = Dice::new(5);
    for rule in [LIFE, "B36/S23", "B2-a/S12", "B0123478/S01234678"] {
        let start = placed(&soup(&mut dice, 100, 90), -37, -51, rule);
        check(&start, rule, &[64, 511, 1500]);
    }
}

#[test]
fn a_soup_of_many_tiles() {
    let start = placed(&soup(&mut Dice::new(6), 1300, 1100), -700, -300, LIFE);
    // A dead border that nothing reaches in time makes the reference much faster.
    let frame = gridgame_core::Rect::new(-800, -400, 1500, 1300);
    let mut model = Model::of(&world(start.read(frame).unwrap(), LIFE, Edges::Dead));
    model.advance(77);
    let expected = Grid::from_rows(&model.rows()).unwrap();
    for setup in setups(Edges::Open) {
        if setup.engine() == Engine::HashLife && setup.threads() != 2 {
            continue;
        }
        let mut world = with(&start, setup);
        world.advance(77).unwrap();
        assert_eq!(world.population(), expected.population(), "{setup:?}");
        assert!(world.read(frame).unwrap() == expected, "{setup:?}");
    }
}

#[test]
fn enough_busy_tiles_for_threads() {
    let mut dice = Dice::new(9);
    for rule in [LIFE.to_owned(), dice.rule("map", true)] {
        let mut start = World::open(Pattern::new(), rule.parse().unwrap());
        for _ in 0..1500 {
            let (x, y) = (64 * dice.offset(50) - 2, 64 * dice.offset(50) - 2);
            start.write(x, y, &soup(&mut dice, 5, 5)).unwrap();
        }
        let sparse = Settings::default().with_engine(Engine::Sparse);
        let setups = [1, 2, 3].map(|threads| sparse.with_threads(threads));
        check_setups(&start, &rule, &[2, 5], &setups);
    }
}

/// The setups that can leap, which the sparse engine cannot.
fn leaping_setups() -> Vec<Settings> {
    let both = |set: Settings| [Engine::Auto, Engine::HashLife].map(|one| set.with_engine(one));
    instruction_sets().into_iter().flat_map(both).collect()
}

#[test]
fn a_glider_after_2_to_the_100_turns() {
    let far = BigInt::from(1) << 98u32;
    for setup in leaping_setups() {
        let mut world = with(&world(grid(GLIDER), LIFE, Edges::Open), setup);
        world.advance(Count::power_of_two(100)).unwrap();
        assert_eq!(world.population(), 5);
        let expected = Bounds { x: far.clone(), y: far.clone(), width: 3.into(), height: 3.into() };
        assert_eq!(world.bounds(), Some(expected));
    }
}

#[test]
fn a_glider_after_the_most_turns_there_may_be() {
    let turns: Count = "10^1000".parse().unwrap();
    let mut world = world(grid(GLIDER), LIFE, Edges::Open);
    world.advance(&turns).unwrap();
    assert_eq!(world.population(), 5);
    assert_eq!(world.bounds().unwrap().x, BigInt::from(turns.as_big() / 4u8));
}

#[test]
fn spaceships_and_oscillators_after_any_number_of_turns() {
    let mut dice = Dice::new(7);
    for (picture, rule) in [
        (GLIDER, LIFE),
        (".#..#/#..../#...#/####.", LIFE),
        ("..#....#../##.####.##/..#....#..", LIFE),
        (GLIDER, "B0123478/S01234678"),
        ("#..#/.##.", "B2/S"),
        ("#", "B0/S"),
    ] {
        let start = placed(&grid(picture), dice.offset(99), dice.offset(99), rule);
        let legs = [dice.bits() >> 3, 1, dice.bits() >> 30];
        check_setups(&start, rule, &legs, &leaping_setups());
    }
}

#[test]
fn a_population_beyond_64_bits_is_exact() {
    let start = world(grid(GUN), LIFE, Edges::Open);
    let mut model = Model::of(&start);
    model.advance(307);
    let gliders: Count = "10^30".parse().unwrap();
    for setup in leaping_setups() {
        let mut world = with(&start, setup);
        world.advance(&gliders * 30 + 307).unwrap();
        assert_eq!(world.population(), &gliders * 5 + model.cells().len() as u64);
    }
}

#[test]
fn auto_ends_on_hashlife_when_a_soup_has_settled() {
    let start = placed(&soup(&mut Dice::new(8), 200, 200), 0, 0, LIFE);
    let mut auto = start.clone();
    let used = engines_used(&mut auto, 1 << 40);
    assert!(used.ends_with(&[Engine::HashLife]), "{used:?}");

    let mut forced = with(&start, Settings::default().with_engine(Engine::HashLife));
    forced.advance(1 << 40).unwrap();
    assert_eq!(auto.cells(), forced.cells());
}
