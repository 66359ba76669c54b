use gridgame_conformance::{Dice, Model};
use gridgame_core::study::{Kind, analyze};
use gridgame_core::{Edges, Grid, Rect, Rule, World};

use crate::{GLIDER, GUN, R_PENTOMINO, census, fate, go_on, scene};

const BLOCK: &str = "##/##";
const GLIDER_NORTH_WEST: &str = "###/#../.#.";

fn settling(world: &World, limit: u64) -> (Kind, Option<u64>) {
    let analysis = analyze(world, limit, go_on).unwrap();
    (analysis.kind, analysis.cycle.map(|cycle| cycle.settles_at))
}

#[test]
fn the_r_pentomino_leaves_its_published_ash() {
    let world = scene(&[(R_PENTOMINO, 0, 0)]);
    let analysis = fate(&world);
    assert_eq!(analysis.population, 116);
    assert_eq!(
        census(&analysis),
        "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf"
    );
    assert_eq!(settling(&world, 1105), (Kind::Escapes, Some(1103)));
    assert_eq!(settling(&world, 1104), (Kind::Unsettled, None));
}

#[test]
fn the_acorn_leaves_its_published_ash() {
    let analysis = fate(&scene(&[(".#...../...#.../##..###", 0, 0)]));
    assert_eq!(analysis.cycle.unwrap().settles_at, 5206);
    assert_eq!(analysis.population, 633);
    assert_eq!(
        census(&analysis),
        "41 blinker, 34 block, 30 beehive, 13 glider, 8 boat, 5 loaf, 3 ship, 2 barge, 2 pond, \
         1 mango"
    );
}

#[test]
fn ships_that_part_need_no_debris() {
    let world = scene(&[(GLIDER_NORTH_WEST, 0, 0), (GLIDER, 6, 6)]);
    assert_eq!(settling(&world, 4), (Kind::Escapes, Some(0)));
    assert_eq!(settling(&world, 3), (Kind::Unsettled, None));
}

#[test]
fn a_collision_however_far_off_is_foreseen() {
    let far = 1_000_000_000_000;
    for distance in [far, 1 << 61] {
        let hit = scene(&[(GLIDER, 0, 0), (BLOCK, distance, distance)]);
        assert_eq!(settling(&hit, 500), (Kind::Unsettled, None));
    }
    let miss = scene(&[(GLIDER, 0, 0), (BLOCK, far + 9, far)]);
    assert_eq!(settling(&miss, 500), (Kind::Escapes, Some(0)));
}

#[test]
fn a_glider_escapes_from_turn_0_on_exactly_the_lanes_that_miss() {
    let mut misses = 0;
    for obstacle in [BLOCK, "###"] {
        for lane in -9..=9 {
            let parts = [(GLIDER, 0, 0), (obstacle, 14 + lane, 14)];
            let mut models = [&parts[..], &parts[..1], &parts[1..]].map(|it| Model::of(&scene(it)));
            let undisturbed = (0..100).all(|_| {
                models.iter_mut().for_each(|model| model.advance(1));
                models[0].cells() == &models[1].cells() | &models[2].cells()
            });
            let claimed = settling(&scene(&parts), 10) == (Kind::Escapes, Some(0));
            assert_eq!(claimed, undisturbed, "{obstacle} on lane {lane}");
            misses += u32::from(undisturbed);
        }
    }
    assert!((10..25).contains(&misses), "{misses}");
}

#[test]
fn gliders_inside_an_oscillator_belong_to_it() {
    let eater = "##../#.#./..#./..##";
    let loop_alone = scene(&[(GUN, 0, 0), (eater, 54, 40)]);
    let cycle = Model::of(&loop_alone).cycle(300).unwrap();
    assert_eq!(cycle.period, 30);

    let world = scene(&[(GUN, 0, 0), (eater, 54, 40), (GLIDER_NORTH_WEST, -9, -9)]);
    let analysis = fate(&world);
    let found = analysis.cycle.unwrap();
    assert_eq!(analysis.kind, Kind::Escapes);
    assert_eq!((found.settles_at, found.period), (cycle.start, 30));
    let ships = analysis.census.iter().filter(|it| it.kind == Kind::Spaceship);
    assert_eq!(ships.map(|it| it.count).sum::<u64>(), 1);
}

#[test]
fn ships_escape_on_a_live_background_too() {
    let mut world = scene(&[(GLIDER, 10, 10), (BLOCK, 0, 0)]);
    // Life for the dead cells.
    world.set_rule("B0123478/S01234678".parse().unwrap());
    assert_eq!(census(&fate(&world)), "1 xq4_153, 1 xs4_33");

    // Life with every other turn inverted, as far as a block can tell.
    world.set_rule(Rule::from_fn(|window| match window.count_ones() {
        ..=4 => !Rule::LIFE.next(window),
        _ => Rule::LIFE.next(window ^ 0x1ff),
    }));
    world.erase(Rect::new(10, 10, 3, 3));
    assert_eq!(census(&fate(&world)), "1 xp2_33");
}

#[test]
fn what_is_claimed_of_a_soup_comes_true() {
    let (mut dice, mut escapes) = (Dice::new(3), 0);
    for _ in 0..40 {
        let soup = Grid::from_rows(&dice.rows(8, 8, 50)).unwrap();
        let mut world = World::new(soup, Rule::LIFE, Edges::Open).unwrap();
        let analysis = fate(&world);
        let cycle = analysis.cycle.expect("a small soup settles");
        escapes += u32::from(analysis.kind == Kind::Escapes);

        world.advance(cycle.settles_at).unwrap();
        assert_eq!(world.population(), analysis.population);
        // 120 is a multiple of every period that such a soup is likely to have.
        world.advance(120 * 10).unwrap();
        assert_eq!(world.population(), analysis.population);
        assert_eq!(fate(&world).census, analysis.census);
    }
    assert!(escapes > 5, "{escapes}");
}

#[test]
fn many_cells_settle_as_exactly_as_few() {
    let blocks = Grid::from_fn(400, 400, |x, y| x % 5 < 2 && y % 5 < 2).unwrap();
    let lightweight = ".#..#/#..../#...#/####.";
    // Neither the R-pentomino's gliders nor the ship, whose population varies, come near the blocks.
    let mut world = scene(&[(R_PENTOMINO, 0, 0), (lightweight, -2000, 0)]);
    world.write(2000, -200, &blocks).unwrap();
    assert_eq!(settling(&world, 1105), (Kind::Escapes, Some(1103)));
    for limit in [0, 500, 1104] {
        assert_eq!(settling(&world, limit), (Kind::Unsettled, None));
    }
}
