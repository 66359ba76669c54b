//! Bounded grids of the sizes that puzzles have, and somewhat larger.

use gridgame_conformance::reference::{self, Board};
use gridgame_conformance::{Dice, Model};
use gridgame_core::{Count, Counts, Edges, Engine, Grid, Rule, World};

use crate::support::{
    LIFE, any_rule, check, check_setups, engines_used, instruction_sets, setups, soup, with, world,
};

#[test]
fn all_512_rule_lists() {
    let mut dice = Dice::new(1);
    for list in 0..512 {
        let alive = (0..9).filter(|count| list >> count & 1 == 1);
        let digits: String = alive.map(|count| count.to_string()).collect();
        let rule = format!("B{digits}/S{digits}");
        for edges in [Edges::Dead, Edges::Wrap] {
            let start = world(soup(&mut dice, 40, 25), &rule, edges);
            check_setups(&start, &rule, &[1, 2, 17], &instruction_sets());
        }
    }
}

#[test]
fn all_262144_life_like_rules() {
    // A board on which each of the 18 pairs of state and count occurs shows the whole rule.
    let mut dice = Dice::new(2);
    let cases = |board: &Board| -> Vec<u8> {
        let case = |x, y| 9 * board.seen_at(x, y) + board.live_neighbours(x, y);
        (0..72).map(|cell| case(cell % 9, cell / 9)).collect()
    };
    let draw = || Board::from_rows(&dice.rows(9, 8, 55), reference::Edges::Dead);
    let is_complete = |board: &Board| (0..18).all(|case| cases(board).contains(&case));
    let board = std::iter::repeat_with(draw).find(is_complete).unwrap();
    let (grid, cases) = (Grid::from_rows(board.rows()).unwrap(), cases(&board));

    let sets = instruction_sets();
    for bits in 0..1u32 << 18 {
        let [birth, survival] = [bits, bits >> 9].map(|bits| Counts::from_bits(bits as u16));
        let rule = Rule::life_like(birth, survival);
        let start = World::new(grid.clone(), rule, Edges::Dead).unwrap();
        let mut world = with(&start, dice.pick(&sets));
        world.advance(1).unwrap();
        let expected = Grid::from_fn(9, 8, |x, y| bits >> cases[9 * y + x] & 1 == 1).unwrap();
        assert_eq!(world.grid(), Some(&expected), "{world:?}");
    }
}

#[test]
fn every_tiny_shape_with_every_kind_of_edges() {
    let mut dice = Dice::new(3);
    for (width, height) in (1..=12).flat_map(|height| (1..=12).map(move |width| (width, height))) {
        for edges in dice.all_edges(width, height) {
            let rule = any_rule(&mut dice);
            let start = world(soup(&mut dice, width, height), &rule, edges);
            check(&start, &rule, &[0, 1, 1, 5]);
        }
    }
}

#[test]
fn every_shape_that_the_puzzle_allows() {
    let mut dice = Dice::new(4);
    for width in 1..=1000 {
        for height in 1..=1000 / width {
            let (rule, edges) = (any_rule(&mut dice), dice.pick(&[Edges::Dead, Edges::Wrap]));
            let start = world(soup(&mut dice, width, height), &rule, edges);
            check_setups(&start, &rule, &[3], &instruction_sets());
        }
    }
}

#[test]
fn sides_around_the_ends_of_words_and_vectors() {
    let mut dice = Dice::new(5);
    for long in [64, 128, 256, 512, 1024].map(|end| end - 2..=end + 2) {
        for (long, short) in long.flat_map(|long| [1, 2, 3, 8, 33, 64].map(|short| (long, short))) {
            for (width, height) in [(long, short), (short, long)] {
                check_random_start(&mut dice, width, height);
            }
        }
    }
}

#[test]
fn random_shapes() {
    let mut dice = Dice::new(6);
    for round in 0..400 {
        let width = dice.size(1..=20 + round);
        let height = if dice.chance(20) { width } else { dice.size(1..=20 + round) };
        check_random_start(&mut dice, width, height);
    }
}

fn check_random_start(dice: &mut Dice, width: usize, height: usize) {
    let (rule, all_edges) = (any_rule(dice), dice.all_edges(width, height));
    // The first two kinds, dead and wrapped, have the most code of their own.
    let kinds = dice.pick(&[2, all_edges.len()]);
    let start = world(soup(dice, width, height), &rule, dice.pick(&all_edges[..kinds]));
    let legs = [1, dice.size(2..=12) as u64];
    check_setups(&start, &rule, &legs, &instruction_sets());
}

#[test]
fn grids_without_cells_only_count_turns() {
    for (width, height) in [(0, 0), (0, 3), (3, 0)] {
        for edges in [Edges::Dead, Edges::Wrap, Edges::CrossSurface] {
            let start = world(Grid::new(width, height).unwrap(), "B0/S8", edges);
            check(&start, "B0/S8", &[1, u64::MAX]);
        }
    }
}

#[test]
fn a_run_that_repeats_answers_any_number_of_turns() {
    let mut dice = Dice::new(7);
    let mut checked = 0;
    for round in 0..300 {
        let (rule, side) = match round % 10 {
            0 => (LIFE.to_owned(), 70),
            _ => (any_rule(&mut dice), 6),
        };
        let (width, height) = (dice.size(1..=side), dice.size(1..=side));
        let edges = dice.all_edges(width, height);
        let start = world(soup(&mut dice, width, height), &rule, dice.pick(&edges));
        let mut model = Model::of(&start);
        let Some(cycle) = model.cycle(3000) else {
            continue;
        };
        let turns = Count::power_of_two(dice.size(40..=300) as u32) + dice.bits();
        model.advance(&turns);
        for setup in setups(start.edges()) {
            let mut world = with(&start, setup);
            let has_leapt = engines_used(&mut world, &turns).contains(&Engine::Linear);
            assert_eq!(model.difference(&world), None, "{start:?} {setup:?}");
            let rest = world.known_repeat().map(|repeat| repeat % cycle.period);
            assert_eq!(rest, (!has_leapt).then_some(0), "{start:?} {setup:?}");
        }
        checked += 1;
    }
    assert!(checked > 250, "only {checked} runs repeated");
}

#[test]
fn skipping_cycles_changes_no_answer() {
    let mut dice = Dice::new(8);
    for _ in 0..100 {
        let (rule, edges) = (any_rule(&mut dice), dice.pick(&[Edges::Dead, Edges::Wrap]));
        let (width, height) = (dice.size(1..=8), dice.size(1..=8));
        let start = world(soup(&mut dice, width, height), &rule, edges);
        let settings = dice.pick(&instruction_sets());
        let setups = [true, false].map(|skip| settings.with_cycle_skipping(skip));
        let legs = [9000, 1, 700, 3].map(|most| dice.size(1..=most) as u64);
        check_setups(&start, &rule, &legs, &setups);
    }
}

#[test]
fn twisted_edges_however_the_grid_is_cut() {
    let mut dice = Dice::new(12);
    let squares = (13..=70).chain([242, 243, 529]).map(|side| (side, side));
    for (width, height) in squares.chain([(44, 26), (6000, 12), (3, 4099), (1024, 64)]) {
        for edges in dice.all_edges(width, height).into_iter().skip(2) {
            let rule = dice.rule("map", false);
            let start = world(soup(&mut dice, width, height), &rule, edges);
            check_setups(&start, &rule, &[3], &instruction_sets());
        }
    }
}
