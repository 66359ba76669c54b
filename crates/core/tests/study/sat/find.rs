use std::collections::{BTreeMap, BTreeSet};

use gridgame_conformance::reference::{self, Plane};
use gridgame_conformance::{Dice, Model};
use gridgame_core::study::{BoxSymmetry, Ending, Find, Goal};
use gridgame_core::{Grid, Rule};

use super::{all, every_grid, keep, rules};
use crate::go_on;

/// A period and a displacement.
type Motion = (u64, (i64, i64));

/// The same for all phases and places of one pattern.
type Shape = Vec<Vec<u8>>;

const LONGEST: usize = 4;

/// The turns of a pattern's least period, if that is short.
fn round(start: Plane, rule: Rule) -> Option<(Motion, Vec<Plane>)> {
    let naive = reference::Rule::from_fn(|window| rule.next(window));
    let cycle = start.cycle(&naive, LONGEST as u64).filter(|cycle| cycle.start == 0)?;
    let turns = std::iter::successors(Some(start), |plane| Some(plane.step(&naive)));
    Some(((cycle.period, cycle.displacement), turns.take(cycle.period as usize).collect()))
}

fn shape(turns: &[Plane], rule: Rule) -> Shape {
    let can_start = |plane: &&Plane| !(rule.strobes() && plane.odd_turn);
    turns.iter().filter(can_start).map(Plane::rows).min().unwrap()
}

fn has_symmetry(plane: &Plane, (width, height): (i64, i64), symmetry: BoxSymmetry) -> bool {
    let (right, bottom) = (width - 1, height - 1);
    plane.cells.iter().all(|&(x, y)| {
        let images = match symmetry.name() {
            "none" => vec![],
            "flip-x" => vec![(right - x, y)],
            "flip-y" => vec![(x, bottom - y)],
            "flip-both" => vec![(right - x, y), (x, bottom - y)],
            "diagonal" => vec![(y, x)],
            "antidiagonal" => vec![(right - y, bottom - x)],
            "both-diagonals" => vec![(y, x), (right - y, bottom - x)],
            "half-turn" => vec![(right - x, bottom - y)],
            "quarter-turn" => vec![(right - y, x)],
            _ => vec![(right - x, y), (y, x)],
        };
        images.iter().all(|image| plane.cells.contains(image))
    })
}

/// Compares with all patterns that fit, for their motions and a few more. Gives their number.
fn compare(rule: Rule, size: (usize, usize), symmetry: BoxSymmetry, dice: &mut Dice) -> usize {
    let (width, height) = (size.0 as i64, size.1 as i64);
    let fits = |plane: &Plane| {
        plane.cells.iter().all(|(x, y)| (0..width).contains(x) && (0..height).contains(y))
            && has_symmetry(plane, (width, height), symmetry)
    };
    let mut expected = BTreeMap::<Motion, BTreeSet<Shape>>::new();
    let plane = |grid: Grid| Plane::from_rows(&grid.to_rows(), 0, 0);
    for start in every_grid(size.0, size.1).skip(1).map(plane).filter(fits) {
        if let Some((motion, turns)) = round(start, rule).filter(|(_, it)| it.iter().all(fits)) {
            expected.entry(motion).or_default().insert(shape(&turns, rule));
        }
    }
    expected.entry((dice.size(1..=LONGEST) as u64, (0, 0))).or_default();
    if symmetry == BoxSymmetry::None {
        let displacement = (dice.offset(2), dice.offset(2));
        expected.entry((dice.size(1..=LONGEST) as u64, displacement)).or_default();
    }
    for (&(period, displacement), shapes) in &expected {
        let find = Find::new(rule, size, period).with_displacement(displacement);
        let (find, mut found, is_sorted) = (find.with_symmetry(symmetry), vec![], dice.chance(50));
        let conclusion = find.run(all(is_sorted), keep(&mut found), go_on).unwrap();
        assert_eq!(
            (conclusion.found, conclusion.ending),
            (shapes.len() as u64, Ending::Exhausted),
            "{find:?}"
        );
        assert!(!is_sorted || found.is_sorted_by_key(|it| it.population()), "{find:?}");
        let rounds = found.iter().map(|it| round(plane(it.to_grid().unwrap()), rule).unwrap());
        assert_eq!(
            &rounds.map(|it| shape(&it.1, rule)).collect::<BTreeSet<_>>(),
            shapes,
            "{find:?}"
        );
    }
    expected.values().map(BTreeSet::len).sum()
}

#[test]
fn a_small_box_holds_what_enumeration_finds() {
    let mut dice = Dice::new(3);
    let lively =
        ["B3/S23", "B2/S", "B2/S0", "B2e3/S12", "B026/S1", "B013/S2", "B2/S34H", "B34/S34"];
    let rules = rules(&mut dice).into_iter().chain(lively.map(|it| it.parse().unwrap()));
    let found = rules.map(|rule| {
        compare(rule, dice.pick(&[(3, 3), (2, 4), (5, 2)]), BoxSymmetry::None, &mut dice)
    });
    assert!(found.sum::<usize>() > 50);
}

#[test]
fn every_symmetry_gives_what_enumeration_finds() {
    let mut dice = Dice::new(4);
    for &symmetry in &BoxSymmetry::ALL[1..] {
        let size = if symmetry.name().starts_with("flip") { (4, 3) } else { (3, 3) };
        let rules = ["B3/S23", "B2/S013"].map(|rule| rule.parse().unwrap());
        let found = rules.map(|rule| compare(rule, size, symmetry, &mut dice));
        assert!(found[0] > 0 && found[1] > 0, "{symmetry:?}");
    }
}

#[test]
fn life_has_the_published_answers() {
    for (size, period, displacement, exists) in
        [((5, 16), 3, (-1, 0), true), ((6, 6), 4, (0, 2), true), ((5, 5), 3, (0, 0), false)]
    {
        let (find, mut found) = (Find::new(Rule::LIFE, size, period), Vec::new());
        find.with_displacement(displacement).run(Goal::default(), keep(&mut found), go_on).unwrap();
        let cycles = found.iter().map(|it| Model::of(it).cycle(period).unwrap());
        let motions: Vec<_> = cycles.map(|it| (it.start, it.period, it.displacement)).collect();
        assert_eq!(motions, Vec::from_iter(exists.then_some((0, period, displacement))));
    }
}

#[test]
fn a_ship_is_not_taken_for_one_of_twice_its_period() {
    let count = |period, step| {
        let find = Find::new(Rule::LIFE, (5, 5), period).with_displacement((step, step));
        find.run(all(false), keep(&mut Vec::new()), go_on).unwrap().found
    };
    assert_eq!((count(4, 1), count(8, 2)), (1, 0));
}
