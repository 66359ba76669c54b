//! The population and the bounds, which an engine tells while it keeps the cells to itself.

use gridgame_conformance::{Dice, Model};
use gridgame_core::{Edges, Grid, Settings, World};

use crate::editing::bounding_box;
use crate::support::{GUN, LIFE, any_rule, grid, setups, soup, with, world};

/// Looks at the cells themselves only now and then, and sometimes changes one.
fn check_each_turn(dice: &mut Dice, start: &World, setups: &[Settings], legs: u32) {
    let mut model = Model::of(start);
    let mut worlds: Vec<_> = setups.iter().map(|&setup| with(start, setup)).collect();
    for leg in 1..=legs {
        let turns = dice.pick(&[1, 1, 1, 2, 3]);
        model.advance(turns);
        let cells = model.cells();
        for world in &mut worlds {
            world.advance(turns).unwrap();
            let bounds = world.bounds().map(|bounds| bounds.to_rect().unwrap());
            let expected = ((cells.len() as u64).into(), bounding_box(&cells));
            assert_eq!((world.population(), bounds), expected, "{world:?} {:?}", world.settings());
        }
        if leg % 7 == 0 {
            worlds.iter().for_each(|world| model.assert_matches(world));
        } else if let Some(&(x, y)) = cells.first().filter(|_| leg % 5 == 0) {
            model.set(x, y, false);
            worlds.iter_mut().for_each(|world| world.set(x, y, false).unwrap());
        }
    }
}

#[test]
fn any_shape_and_edges() {
    let mut dice = Dice::new(1);
    for round in 0..60 {
        let (width, height) = (dice.size(1..=5 + 6 * round), dice.size(1..=5 + 3 * round));
        let mut cells = Grid::new(width, height).unwrap();
        let (x, y) = (dice.size(0..=width - 1), dice.size(0..=height - 1));
        cells.paste(x as i64, y as i64, &soup(&mut dice, 9, 7));
        let (rule, edges) = (any_rule(&mut dice), dice.all_edges(width, height));
        let start = match round % 3 {
            0 => world(cells, &rule, Edges::Open),
            _ => world(cells, &rule, dice.pick(&edges)),
        };
        check_each_turn(&mut dice, &start, &setups(start.edges()), 8);
    }
}

#[test]
fn a_large_grid_whether_quiet_or_shared_among_threads() {
    let mut cells = Grid::new(1100, 1030).unwrap();
    cells.paste(1040, 1005, &grid(GUN));
    let start = world(cells, LIFE, Edges::Wrap);
    check_each_turn(&mut Dice::new(2), &start, &setups(Edges::Wrap), 14);
}

#[test]
fn a_glider_that_leaves_its_tiles_behind() {
    let start = world(grid("111/100/010"), LIFE, Edges::Open);
    let (mut world, mut model) = (start.clone(), Model::of(&start));
    for _ in 0..600 {
        world.advance(13).unwrap();
        model.advance(13);
        assert_eq!(world.bounds().unwrap().to_rect(), bounding_box(&model.cells()));
    }
}
