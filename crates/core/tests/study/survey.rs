use std::ops::ControlFlow;

use gridgame_conformance::Model;
use gridgame_core::study::{Family, Outcome, Shard, StudyError, Survey};
use gridgame_core::{AdvanceError, Count, Edges, Grid, Rule, Settings, World};

use crate::{GLIDER, go_on, stop, world};

fn outcomes(survey: &Survey) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    let keep = |outcome| {
        outcomes.push(outcome);
        ControlFlow::Continue(())
    };
    survey.run(keep, go_on).unwrap();
    outcomes
}

fn check(start: &World, turns: &Count, outcome: &Outcome) {
    let mut world = start.clone();
    world.set_rule(outcome.rule);
    let mut model = Model::of(&world);
    let cycle = model.cycle(turns.to_u64().unwrap_or(u64::MAX));
    assert_eq!(
        outcome.cycle.map(|cycle| (cycle.settles_at, cycle.period)),
        cycle.map(|cycle| (cycle.start, cycle.period)),
    );
    model.advance(turns);
    let last = model.cells();
    assert_eq!(outcome.grid.as_ref().unwrap().to_rows(), model.rows());
    assert_eq!(outcome.population, last.len() as u64);
    model.advance(1);
    let changes = last.symmetric_difference(&model.cells()).count();
    let cells = model.rows().concat().len();
    assert_eq!(outcome.activity, changes as f64 / cells as f64);
}

#[test]
fn every_rule_list_has_the_outcome_of_the_reference() {
    for (picture, edges, turns) in [
        ("0110/1100", Edges::Dead, "10^100"),
        ("01101/11000/00110/10010", Edges::Wrap, "21"),
        ("0110100/1100011/0011010/1001001/0101110", Edges::Dead, "331"),
        (
            "0110100110001100110101001001010111/1010011101000110100011101011000101",
            Edges::Wrap,
            "97",
        ),
        ("011/110", Edges::Dead, "1"),
        ("011/110", Edges::Dead, "0"),
    ] {
        let (start, turns) = (world(picture, "life", edges), turns.parse().unwrap());
        let outcomes = outcomes(&Survey::new(&start, &turns).unwrap().with_grids(true));
        assert!(outcomes.iter().map(|it| it.rule).eq(Family::Game.rules()));
        outcomes.iter().for_each(|it| check(&start, &turns, it));
    }
}

#[test]
fn a_shard_of_the_life_like_rules_has_them_too() {
    let start = world("0110/1100/0011", "life", Edges::Dead);
    let survey = Survey::new(&start, 30).unwrap().with_grids(true);
    let shard = Shard::new(300, 1024).unwrap();
    let outcomes = outcomes(&survey.with_family(Family::LifeLike).with_shard(shard));
    assert_eq!(outcomes.len(), 256);
    assert_eq!(outcomes[0].rule.to_string(), "B0247/S8");
    outcomes.iter().for_each(|it| check(&start, &30.into(), it));
}

#[test]
fn shards_and_threads_change_nothing() {
    let mut start = world("0110/1100/0011", "life", Edges::Wrap);
    let whole = outcomes(&Survey::new(&start, 9).unwrap());
    for (count, threads) in [(1, 7), (3, 1), (7, 3), (600, 2)] {
        start.set_settings(Settings::default().with_threads(threads)).unwrap();
        let survey = Survey::new(&start, 9).unwrap();
        let shard = |number| survey.clone().with_shard(Shard::new(number, count).unwrap());
        let joined: Vec<_> = (1..=count).flat_map(|it| outcomes(&shard(it))).collect();
        assert_eq!(joined, whole);
    }
    assert_eq!((Shard::new(0, 4), Shard::new(5, 4)), (None, None));
}

#[test]
fn either_closure_stops_an_endless_survey() {
    let soup = Grid::random(64, 64, 0.5, 1).unwrap();
    let start = World::new(soup, Rule::LIFE, Edges::Wrap).unwrap();
    let endless = Survey::new(&start, u64::MAX).unwrap();
    let stopped = Err(AdvanceError::Stopped);
    assert_eq!(endless.run(|_| ControlFlow::Continue(()), stop), stopped);
    assert_eq!(endless.run(|_| ControlFlow::Break(()), go_on), stopped);
}

#[test]
fn the_open_plane_is_refused() {
    let refusal = Survey::new(&world(GLIDER, "life", Edges::Open), 1).unwrap_err();
    assert_eq!(refusal, StudyError::Unbounded);
}
