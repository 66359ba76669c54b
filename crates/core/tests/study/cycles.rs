use gridgame_conformance::{Dice, Model};
use gridgame_core::study::find_cycle;
use gridgame_core::{AdvanceError, Edges, Grid, Rule, Settings, TooLarge, World};

use crate::{GLIDER, go_on, stop};

/// Compares with the reference at `limit`, and on both sides of the turn at which the cycle closes.
/// Says whether there is a cycle.
fn agrees(world: &World, limit: u64) -> bool {
    let found = |limit| {
        let cycle = find_cycle(world, limit, go_on).unwrap();
        cycle.map(|cycle| (cycle.settles_at, cycle.period, cycle.displacement))
    };
    let expected = Model::of(world).cycle(limit);
    let expected = expected.map(|cycle| (cycle.start, cycle.period, cycle.displacement));
    assert_eq!(found(limit), expected, "{world:?}");
    if let Some((start, period, _)) = expected {
        assert_eq!(found(start + period), expected, "{world:?}");
        assert_eq!(found(start + period - 1), None, "{world:?}");
    }
    expected.is_some()
}

#[test]
fn bounded_cycles_are_those_of_the_reference() {
    let (mut dice, mut cycles) = (Dice::new(1), 0);
    for family in Dice::FAMILIES {
        for b0 in [false, false, true] {
            let (width, height) = (dice.size(1..=6), dice.size(1..=5));
            for edges in dice.all_edges(width, height) {
                let grid = Grid::from_rows(&dice.rows(width, height, 50)).unwrap();
                let rule = dice.rule(family, b0).parse().unwrap();
                cycles += u32::from(agrees(&World::new(grid, rule, edges.into()).unwrap(), 200));
            }
        }
    }
    assert!(cycles > 100, "{cycles}");
}

#[test]
fn open_cycles_are_those_of_the_reference_on_any_background() {
    let mut dice = Dice::new(2);
    let alternating = "B0124/S015";
    let live = "B0123478/S01234678";
    for rule in ["life", "B2/S34H", "B2-a/S12", "B3/S23V", alternating, live] {
        let mut cycles = 0;
        for turn in 0..24 {
            let grid = Grid::from_rows(&dice.rows(4, 4, 45)).unwrap();
            let mut world = World::new(grid, rule.parse().unwrap(), Edges::Open).unwrap();
            world.set_turn(turn);
            cycles += u32::from(agrees(&world, 30));
        }
        assert!(cycles > 2, "{rule}: {cycles}");
    }
    assert!(agrees(&crate::scene(&[(GLIDER, -70, 1 << 50)]), 10));
}

/// Pictures on a torus that is large enough to be studied as tiles.
pub(crate) fn quiet_torus(side: usize, rule: &str, parts: &[(&str, i64, i64)]) -> World {
    let mut grid = Grid::new(side, side).unwrap();
    parts.iter().for_each(|&(picture, x, y)| grid.paste(x, y, &picture.parse().unwrap()));
    World::new(grid, rule.parse().unwrap(), Edges::Wrap).unwrap()
}

#[test]
fn a_quiet_grid_has_the_cycle_of_the_reference() {
    // The glider crosses a corner of the torus and hits the block.
    assert!(agrees(&quiet_torus(1030, "life", &[(GLIDER, 1026, 1026), ("##/##", 3, 4)]), 60));
}

#[test]
fn a_grid_without_cells_is_back_after_one_turn() {
    assert!(agrees(&crate::world("", "B0/S", Edges::Dead), 5));
}

#[test]
fn a_search_can_be_stopped_and_respects_the_memory_limit() {
    let soup = Grid::random(512, 512, 0.5, 1).unwrap();
    for edges in [Edges::Open, Edges::Wrap] {
        let world = World::new(soup.clone(), Rule::LIFE, edges).unwrap();
        assert_eq!(find_cycle(&world, u64::MAX, stop), Err(AdvanceError::Stopped));
    }
    let mut world = World::new(soup, Rule::LIFE, Edges::Wrap).unwrap();
    world.set_settings(Settings::default().with_max_memory(200_000)).unwrap();
    let refusal = find_cycle(&world, 10, go_on).unwrap_err();
    assert!(matches!(refusal, AdvanceError::TooLarge(TooLarge::Grid { .. })));
}
