//! Guns, puffers and rakes.

use std::ops::ControlFlow;

use gridgame_conformance::Model;
use gridgame_core::study::{Analysis, Emitter, Kind, analyze};
use gridgame_core::{AdvanceError, Grid, Progress, Rule, World};

use crate::{GLIDER, GUN, go_on, scene};

const EATER: &str = "##../#.#./..#./..##";
const GOSPER: &str = "gun 30 (0, 0): 1 glider";

/// Paul Callahan's ten cells, which become a block-laying switch engine.
const TEN_CELLS: &str = "......#./....#.##/....#.#./....#.../..#...../#.#.....";

/// Doug Petrie's seed of a glider-producing switch engine.
const TIME_BOMB: &str = "
    .#...........##
    #.#....#......#
    .......#....#..
    ..#..#...#..#..
    ..##......#....
    ...#...........";

const SPACE_RAKE: &str = "
    ...........##.....####
    .........##.##...#...#
    .........####........#
    ..........##.....#..#.
    ......................
    ........#.............
    .......##........##...
    ......#.........#..#..
    .......#####....#..#..
    ........####...##.##..
    ...........#....##....
    ......................
    ......................
    ......................
    ..................####
    #..#.............#...#
    ....#................#
    #...#............#..#.
    .####.................";

fn within(world: &World, limit: u64) -> Analysis {
    analyze(world, limit, go_on).unwrap()
}

/// Each as its kind, period and displacement, and what it emits.
fn emitters(analysis: &Analysis) -> Vec<String> {
    let words = |emitter: &Emitter| {
        let Emitter { kind, period, displacement, emits, .. } = emitter;
        let emits: Vec<_> =
            emits.iter().map(|it| format!("{} {}", it.count, it.name.unwrap())).collect();
        format!("{kind} {period} {displacement:?}: {}", emits.join(", "))
    };
    analysis.emitters.iter().map(words).collect()
}

#[test]
fn the_gosper_gun_emits_a_glider_every_30_turns() {
    let analysis = within(&scene(&[(GUN, 0, 0)]), 3000);
    assert_eq!((analysis.kind, analysis.grows), (Kind::Unsettled, true));
    assert_eq!(emitters(&analysis), [GOSPER]);
    let report = "\
Gun of period 30: 1 glider every 30 turns.

  population  536 at turn 3,000

  1  glider  xq4_153";
    assert_eq!(analysis.to_string(), report);
}

#[test]
fn switch_engines_come_out_of_their_debris_with_their_published_periods() {
    let blocks = within(&scene(&[(TEN_CELLS, 0, 0)]), 10_000);
    assert_eq!(emitters(&blocks), ["puffer 288 (-24, -24): 8 block"]);
    assert_eq!(blocks.emitters[0].speed().unwrap().to_string(), "c/12 diagonal");

    let [gliders] = &within(&scene(&[(TIME_BOMB, 0, 0)]), 10_000).emitters[..] else {
        panic!("there is one switch engine");
    };
    let ships = gliders.emits.iter().filter(|it| it.kind == Kind::Spaceship);
    assert_eq!(ships.map(|it| (it.count, it.name)).collect::<Vec<_>>(), [(1, Some("glider"))]);
    assert_eq!((gliders.kind.name(), gliders.period), ("puffer", 384));
}

#[test]
fn each_velocity_has_its_own_emitter() {
    let analysis = within(&scene(&[(GUN, 0, 100), (SPACE_RAKE, 0, 0)]), 2000);
    assert_eq!(emitters(&analysis), [GOSPER, "rake 20 (10, 0): 1 glider"]);
    assert!(analysis.to_string().contains("\n\nRake of period 20: 1 glider every 20 turns.\n"));
}

#[test]
fn a_gun_whose_stream_is_eaten_is_no_gun_however_far_off_the_eater() {
    let near = scene(&[(GUN, 0, 0), (EATER, 54, 40)]);
    assert_eq!(Model::of(&near).cycle(300).unwrap().period, 30);
    assert_eq!(within(&near, 1000).kind, Kind::Oscillator);
    for far in [600, 15_000_000_000] {
        let analysis = within(&scene(&[(GUN, 0, 0), (EATER, 54 + far, 40 + far)]), 1000);
        assert_eq!((analysis.kind, analysis.grows), (Kind::Unsettled, false));
    }
}

#[test]
fn a_gun_that_a_glider_will_destroy_is_no_gun() {
    // Every 15 cells further off, the glider comes two periods later.
    let world = |lane: i64, far: i64| scene(&[(GUN, 0, 0), (GLIDER, lane - far, -far)]);
    for (lane, survives) in [(-5, false), (-30, true)] {
        let mut model = Model::of(&world(lane, 15));
        model.advance(300);
        assert_eq!(model.cells().is_superset(&Model::of(&scene(&[(GUN, 0, 0)])).cells()), survives);
        assert_eq!(within(&world(lane, 600), 1000).grows, survives);
    }
    assert!(!within(&world(-5, 15_000_000_000), 1000).grows);
}

#[test]
fn two_guns_whose_streams_collide_make_one_of_a_longer_period() {
    let mirrored = GUN.parse::<Grid>().unwrap().flipped_horizontally();
    for y in [2, 10] {
        let mut world = scene(&[(GUN, 0, 0)]);
        world.write(70, y, &mirrored).unwrap();
        let mut model = Model::of(&world);
        model.advance(240);
        let before = model.cells();
        let near = |&&(x, y): &&(i64, i64)| (0..106).contains(&x) && (0..50).contains(&y);
        let is_back = |_: &u64| {
            model.advance(30);
            model.cells().iter().filter(near).eq(before.iter().filter(near))
        };
        let period = (30..=120).step_by(30).find(is_back).unwrap();
        let gliders = (model.cells().len() - before.len()) / 5;
        assert!(period > 30);
        assert_eq!(
            emitters(&within(&world, 1000)),
            [format!("gun {period} (0, 0): {gliders} glider")]
        );
    }
}

#[test]
fn a_line_that_lengthens_grows_but_emits_nothing() {
    // Each cell gives birth to its right, and none dies.
    let mut world = scene(&[("#", 0, 0)]);
    world.set_rule(Rule::from_fn(|window| window & 0b110_000 != 0));
    let analysis = within(&world, 1000);
    assert_eq!((analysis.grows, analysis.emitters.len()), (true, 0));
    assert_eq!(analysis.to_string(), "Grows for ever.\n\n  population  1,001 at turn 1,000");
}

#[test]
fn a_gun_fires_on_a_live_background_too() {
    let mut world = scene(&[(GUN, 0, 0)]);
    world.set_rule("B0123478/S01234678".parse().unwrap());
    let gun = &within(&world, 1000).emitters[0];
    assert_eq!((gun.period, &*gun.emits[0].apgcode), (30, "xq4_153"));
}

#[test]
fn a_vast_limit_is_leapt_to_and_can_be_called_off() {
    let (gun, periods) = (scene(&[(GUN, 0, 0)]), 1 << 30);
    assert_eq!(within(&gun, 30 * periods).population, 36 + 5 * periods);
    let impatient = |progress: &Progress| match progress.done().to_u64() > Some(100_000) {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    assert_eq!(analyze(&gun, u64::MAX, impatient), Err(AdvanceError::Stopped));
}
