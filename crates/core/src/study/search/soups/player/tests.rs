//! What no soup does in a test's time. The scenes are laid out so that a mistake would show.

use std::ops::ControlFlow;

use gridgame_conformance::{GLIDER, GUN};

use super::*;
use crate::study::analyze;

/// It flies east at c/2.
const LIGHTWEIGHT: &str = "#..#./....#/#...#/.####";

/// Charles Corderman's switch engine, in Paul Callahan's 5x5 seed.
const PUFFER: &str = "###.#/#..../...##/.##.#/#.#.#";

fn scene(parts: &[(&str, i64, i64)]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for &(picture, left, top) in parts {
        for (y, row) in (top..).zip(picture.split(['/', ' ', '\n']).filter(|row| !row.is_empty())) {
            cells.extend(row.match_indices('#').map(|(x, _)| (left + x as i64, y)));
        }
    }
    cells
}

/// The codes of the objects, or `None` if it grows.
fn played(cells: &[Cell]) -> Option<Vec<String>> {
    let mut player = Player::new(&Soups::new(""), Settings::default());
    let mut go_on = |_: &_| ControlFlow::Continue(());
    match player.play(cells, Limits::USUAL, &mut Monitor::new(0, &mut go_on)).unwrap().0 {
        End::Settled(objects) => Some(codes(objects.iter().flat_map(|objects| objects.iter()))),
        End::Growing => None,
        End::Unsettled => panic!("it is unsettled"),
    }
}

fn analyzed(cells: &[Cell]) -> Vec<String> {
    let worlds = Worlds { rule: crate::Rule::LIFE, settings: Settings::default() };
    let world = worlds.of(cells.iter().copied()).unwrap();
    codes(analyze(&world, 100_000, |_| ControlFlow::Continue(())).unwrap().census.iter())
}

fn codes<'a>(tallies: impl Iterator<Item = &'a crate::study::Tally>) -> Vec<String> {
    let copies = tallies.flat_map(|it| vec![it.apgcode.clone(); it.count as usize]);
    let mut codes: Vec<_> = copies.collect();
    codes.sort();
    codes
}

/// The glider is clear of all else, and so is taken off, long before the faster ship comes by.
#[test]
fn a_ship_that_is_caught_up_with_is_put_back() {
    let mut outcomes = std::collections::BTreeSet::new();
    for y in 188..212 {
        let cells = scene(&[(GLIDER, 0, 0), (LIGHTWEIGHT, -200, y)]);
        let expected = analyzed(&cells);
        assert_eq!(played(&cells).as_ref(), Some(&expected), "y = {y}");
        outcomes.insert(expected);
    }
    assert!(outcomes.len() > 4 && outcomes.contains(&vec!["xq4_153".into(), "xq4_6frc".into()]));
}

#[test]
fn ships_that_meet_beyond_the_edge_are_followed_there() {
    let cells = scene(&[(GLIDER, 300, -300), (LIGHTWEIGHT, -300, 300)]);
    let expected = analyzed(&cells);
    assert_ne!(expected, ["xq4_153", "xq4_6frc"]);
    assert_eq!(played(&cells), Some(expected));
}

#[test]
fn a_gun_and_a_puffer_grow() {
    assert_eq!(played(&scene(&[(GUN, 0, 0)])), None);
    assert_eq!(played(&scene(&[(PUFFER, 0, 0)])), None);
}
