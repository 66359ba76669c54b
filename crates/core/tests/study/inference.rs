use gridgame_conformance::Model;
use gridgame_core::study::{Family, StudyError, Verdict, infer};
use gridgame_core::{Count, Edges, Grid, Rule, World};

use crate::{GLIDER, go_on, world};

fn dead(picture: &str) -> World {
    world(picture, "life", Edges::Dead)
}

fn played(start: &World, rule: Rule, turns: &Count) -> Model {
    let mut world = start.clone();
    world.set_rule(rule);
    let mut model = Model::of(&world);
    model.advance(turns);
    model
}

#[test]
fn the_example_leaves_six_counts_free() {
    let (before, after) = (dead("0110/1100"), dead("1100/0110"));
    let inference = infer(&before, &after, 1, Family::Game, go_on).unwrap();
    assert_eq!(inference.rules.len(), 64);
    for count in 0..=8 {
        let expected = match count {
            3 => Verdict::Alive,
            1 | 2 => Verdict::Dead,
            _ => Verdict::Free,
        };
        assert_eq!(inference.birth(count), Some(expected));
    }
}

#[test]
fn exactly_the_rules_that_the_reference_finds_fit() {
    for (edges, turn, turns) in [
        (Edges::Dead, 0, "0"),
        (Edges::Dead, 0, "1"),
        (Edges::Wrap, 0, "3"),
        (Edges::Dead, 0, "10^30"),
        (Edges::Open, 0, "1"),
        (Edges::Open, 1, "1"),
        (Edges::Open, 0, "2"),
        (Edges::Open, 1, "3"),
    ] {
        let (mut before, turns) = (world("011/110/000", "life", edges), turns.parse().unwrap());
        before.set_turn(turn);
        let results =
            Family::Game.rules().map(|rule| (rule, played(&before, rule, &turns).cells()));
        let results: Vec<_> = results.collect();
        for (_, goal) in [40, 141, 271].map(|index| &results[index]) {
            let mut after = world("000/000/000", "life", edges);
            goal.iter().for_each(|&(x, y)| after.set(x, y, true).unwrap());
            let fitting = results.iter().filter(|(_, cells)| cells == goal);
            let expected: Vec<_> = fitting.map(|&(rule, _)| rule).collect();
            let inference = infer(&before, &after, &turns, Family::Game, go_on).unwrap();
            assert_eq!(inference.rules, expected, "{edges:?}, {turns} turns");
        }
    }
}

#[test]
fn a_soup_gives_its_life_like_rule_away() {
    let soup = Grid::random(80, 80, 0.5, 1).unwrap();
    let before = World::new(soup, Rule::LIFE, Edges::Wrap).unwrap();
    let rows = played(&before, Rule::LIFE, &1.into()).rows();
    let after = World::new(Grid::from_rows(&rows).unwrap(), Rule::LIFE, Edges::Wrap).unwrap();
    let inference = infer(&before, &after, 1, Family::LifeLike, go_on).unwrap();
    assert_eq!(inference.rules, [Rule::LIFE]);
    assert_eq!(inference.birth(2), Some(Verdict::Dead));
    assert_eq!(inference.survival(2), Some(Verdict::Alive));

    let none = infer(&before, &after, 1, Family::Game, go_on).unwrap();
    assert_eq!((none.rules.len(), none.birth(2)), (0, None));
    for (witness, ends_alive) in none.contradiction.unwrap().iter().zip([false, true]) {
        assert_eq!(before.live_neighbours(witness.x, witness.y), 2);
        assert_eq!(after.get(witness.x, witness.y), ends_alive);
    }
}

#[test]
fn grids_that_cannot_be_compared_are_refused() {
    let refusal = |after: &World| infer(&dead(GLIDER), after, 1, Family::Game, go_on).unwrap_err();
    let (before, after) = ((3, 3), (2, 1));
    assert_eq!(refusal(&dead("01")), StudyError::Sizes { before, after });
    let open = world(GLIDER, "life", Edges::Open);
    assert!(matches!(refusal(&open), StudyError::Edges { .. }));
}
