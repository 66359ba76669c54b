use gridgame_core::study::{Kind, analyze};
use gridgame_core::{Edges, Grid, Rule, World};

use crate::cycles::quiet_torus;
use crate::{GLIDER, GUN, census, fate, go_on, scene, world};

fn summary(world: &World) -> (Kind, u64, u64) {
    let analysis = fate(world);
    let cycle = analysis.cycle.unwrap();
    (analysis.kind, cycle.settles_at, cycle.period)
}

#[test]
fn published_fates() {
    let example = world("0110/1100", "B35/S35", Edges::Dead);
    assert_eq!(summary(&example), (Kind::Oscillator, 0, 2));
    let torus = world(".#..../..#.../###.../....../......", "life", Edges::Wrap);
    assert_eq!(summary(&torus), (Kind::Oscillator, 0, 120));
    let diehard = world("......#./##....../.#...###", "life", Edges::Open);
    assert_eq!(summary(&diehard), (Kind::Dies, 130, 1));
    assert_eq!(summary(&scene(&[("####", 0, 0)])), (Kind::Still, 2, 1));
}

#[test]
fn a_grid_that_is_empty_only_now_and_then_has_not_died() {
    let analysis = fate(&world("00/00", "B0/S", Edges::Dead));
    assert_eq!(analysis.kind, Kind::Oscillator);
    assert_eq!(analysis.population_range, Some(0.into()..=4.into()));
}

#[test]
fn published_apgcodes_hold_in_every_orientation() {
    for (picture, code, name) in [
        (GLIDER, "xq4_153", "glider"),
        (".#..#/#..../#...#/####.", "xq4_6frc", "lightweight spaceship"),
        ("..#....#../##.####.##/..#....#..", "xp15_4r4z4r4", "pentadecathlon"),
        (".##./#..#/.##.", "xs6_696", "beehive"),
        ("##../#..#/..##", "xs6_39c", "aircraft carrier"),
    ] {
        let mut grid: Grid = picture.parse().unwrap();
        for way in 0..8 {
            grid = match way % 2 {
                0 => grid.flipped_vertically(),
                _ => grid.transposed().unwrap(),
            };
            let analysis = fate(&World::new(grid.clone(), Rule::LIFE, Edges::Open).unwrap());
            assert_eq!(analysis.apgcode.as_deref(), Some(code));
            assert_eq!(census(&analysis), format!("1 {name}"));
        }
    }
}

#[test]
fn gaps_in_a_code_are_counted_and_a_vast_pattern_has_none() {
    let blocks = |x, y| fate(&scene(&[("##/##", 0, 0), ("##/##", x, y)])).apgcode;
    assert_eq!(blocks(4, 0).unwrap(), "xs8_33w33");
    assert_eq!(blocks(41, 0).unwrap(), "xs8_33yz33");
    assert_eq!(blocks(42, 0).unwrap(), "xs8_33yz033");
    assert_eq!(blocks(300, 300), None);
}

#[test]
fn a_code_turns_an_object_only_in_ways_that_keep_the_rule() {
    // On the hexagonal grid these three are the same pair of neighbours.
    let code = |picture, rule| fate(&world(picture, rule, Edges::Open)).apgcode.unwrap();
    for pair in ["##", "#/#", "#./.#"] {
        assert_eq!(code(pair, "B/S1H"), "xs2_3");
    }
    assert_eq!(code("#./.#", "B/S1"), "xs2_12");

    // A cell lives if it has a neighbour to the west or east, so the domino cannot stand upright.
    let sideways = Rule::from_fn(|window| window & Rule::CENTRE != 0 && window & 0b101_000 != 0);
    let domino = World::new("##".parse().unwrap(), sideways, Edges::Open).unwrap();
    assert_eq!(fate(&domino).apgcode.unwrap(), "xs2_11");
}

#[test]
fn neighbours_that_do_not_need_each_other_are_counted_apart() {
    assert_eq!(census(&fate(&scene(&[("##.##/##.##", 0, 0)]))), "2 block");
    assert_eq!(census(&fate(&scene(&[("###/.#.", 0, 0)]))), "4 blinker");
    assert_eq!(census(&fate(&scene(&[("#######", 0, 0)]))), "4 beehive");
    let pulsar_seed = "#.#.#/#...#/#...#/#...#/#.#.#";
    assert_eq!(census(&fate(&scene(&[(pulsar_seed, 0, 0)]))), "1 pulsar");
    let convoy = fate(&scene(&[(GLIDER, 0, 0), (GLIDER, 5, 0)]));
    assert_eq!((convoy.kind, &*census(&convoy)), (Kind::Spaceship, "2 glider"));
}

#[test]
fn a_gun_is_unsettled_and_has_no_census() {
    let analysis = analyze(&scene(&[(GUN, 0, 0)]), 600, go_on).unwrap();
    assert_eq!((analysis.kind, analysis.cycle), (Kind::Unsettled, None));
    assert_eq!(analysis.population, 36 + 5 * 600 / 30);
    assert_eq!((analysis.apgcode, analysis.census), (None, Vec::new()));
}

#[test]
fn the_report_reads_well() {
    let report = "\
Spaceship of period 4 from turn 0.

  speed       c/4 diagonal
  moves       (1, 1) each period
  population  5
  apgcode     xq4_153 (glider)
  heat        4
  mod         2
  rules       B3/S23 to B3678/S0235678";
    assert_eq!(fate(&scene(&[(GLIDER, 0, 0)])).to_string(), report);
}

#[test]
fn a_glider_goes_round_a_large_torus_past_a_beacon() {
    let beacon = "##../##../..##/..##";
    let analysis = fate(&quiet_torus(1100, "life", &[(GLIDER, 0, 0), (beacon, 510, 62)]));
    let cycle = analysis.cycle.map(|cycle| (cycle.settles_at, cycle.period, cycle.displacement));
    assert_eq!((analysis.kind, cycle), (Kind::Oscillator, Some((0, 4 * 1100, (0, 0)))));
    assert_eq!(analysis.population_range, Some((5 + 6).into()..=(5 + 8).into()));
}

#[test]
fn a_quiet_torus_that_fills_up_is_studied_to_the_end() {
    // A square that grows by a cell each way every turn.
    let analysis = fate(&quiet_torus(1025, "B12345678/S012345678", &[("#", 7, 7)]));
    assert_eq!(analysis.cycle.map(|cycle| (cycle.settles_at, cycle.period)), Some((512, 1)));
    assert_eq!(analysis.population, 1025 * 1025);
}
