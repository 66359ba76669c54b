//! Cells that come back shifted on a torus long before they are back in place.

use gridgame_conformance::reference::{self, Plane};
use gridgame_conformance::{Dice, Model};
use gridgame_core::{Edges, Engine, Grid, Rule, Settings, World};

use crate::support::{GLIDER, LIFE, check_setups, googol, grid, soup, with, world, wound};

#[test]
fn a_ship_goes_any_distance() {
    let lightweight = ".#..#/#..../#...#/####.";
    let life = reference::Rule::parse(LIFE).unwrap();
    for (ship, width, height, engine) in [
        (GLIDER, 1001, 999, Engine::Auto),
        (GLIDER, 1001, 999, Engine::Dense),
        (GLIDER, 2003, 257, Engine::Auto),
        (lightweight, 100_003, 9, Engine::Auto),
    ] {
        let mut plane = Plane::from_rows(&grid(ship).to_rows(), -1, -1);
        let start = world(wound(&plane, width, height), LIFE, Edges::Wrap);
        let mut world = with(&start, Settings::default().with_engine(engine));
        // Both ships have a period of four turns.
        let lap = 4 * (width * height) as u64;
        for turns in [googol() + 1, 2.into(), 123_456_789.into(), googol()] {
            world.advance(&turns).unwrap();
            plane = plane.after(&life, (turns % lap).as_big().clone());
            assert!(world.grid() == Some(&wound(&plane, width, height)), "{ship}, {engine}");
        }
        let before = world.grid().cloned();
        world.advance(world.known_repeat().unwrap()).unwrap();
        assert!(world.grid() == before.as_ref());
    }
}

#[test]
fn a_whole_soup_may_move_and_strobe() {
    // Each cell becomes the opposite of its north-western neighbour.
    let rule = Rule::from_fn(|window| window & 0b100_000_000 == 0);
    let (width, height) = (1009, 1013);
    let cells = soup(&mut Dice::new(1), width, height);
    let start = World::new(cells.clone(), rule, Edges::Wrap).unwrap();
    for turns in [googol(), googol() + 1] {
        let mut world = with(&start, Settings::default().with_engine(Engine::Dense));
        world.advance(&turns).unwrap();
        let [dx, dy] =
            [width, height].map(|side| (&turns % side as u64).to_u64().unwrap() as usize);
        let before = |x, y| cells.get((x + width - dx) % width, (y + height - dy) % height);
        let expected = Grid::from_fn(width, height, |x, y| before(x, y) != turns.is_odd());
        assert!(world.grid() == expected.as_ref().ok());
    }
}

#[test]
fn what_moves_only_in_part_is_no_drift() {
    // The glider's lane passes the block, and the lane of the glider that flies the other way.
    let oncoming = grid(GLIDER).flipped_horizontally().flipped_vertically();
    for other in [grid("##/##"), oncoming] {
        let mut cells = Grid::new(44, 44).unwrap();
        cells.paste(0, 0, &grid(GLIDER));
        cells.paste(22, 0, &other);
        let mut world = world(cells, LIFE, Edges::Wrap);
        let mut model = Model::of(&world);
        world.advance(googol() + 7).unwrap();
        model.advance(googol() + 7);
        model.assert_matches(&world);
    }
}

#[test]
fn skipping_a_drift_changes_no_answer() {
    let mut cells = Grid::new(37, 35).unwrap();
    cells.paste(0, 0, &grid(GLIDER));
    let setups = [true, false].map(|skip| Settings::default().with_cycle_skipping(skip));
    let start = world(cells, LIFE, Edges::Wrap);
    check_setups(&start, LIFE, &[5040, 5040, 5039, 30_001, 10_080], &setups);

    let mut unskipped = with(&start, setups[1]);
    unskipped.advance(100_000).unwrap();
    assert_eq!(unskipped.known_repeat(), None);
}
