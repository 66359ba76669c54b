//! The figures are published ones, or were taken from Golly or a naive program.

use gridgame_core::Rect;
use gridgame_core::study::analyze_universe;

use super::*;

fn after(name: &str, turns: u64) -> Universe {
    let mut universe = Entry::named(name).unwrap().document().unwrap().universe().unwrap();
    universe.advance(turns).unwrap();
    universe
}

fn population_after(name: &str, turns: u64) -> Count {
    after(name, turns).population()
}

#[test]
fn every_entry_opens_and_lives() {
    for entry in SHELVES.iter().flat_map(|(_, entries)| *entries) {
        assert!(population_after(entry.name, 10) > 0, "{}", entry.name);
    }
}

#[test]
fn the_patterns_do_what_is_said_of_them() {
    let published = [
        ("Glider", 400, 5),
        ("Lightweight spaceship", 400, 9),
        ("Pulsar", 300, 48),
        ("Pentadecathlon", 150, 12),
        ("Gosper glider gun", 300, 36 + 10 * 5),
        ("R-pentomino", 1103, 116),
        ("Diehard", 130, 0),
        ("Acorn", 5206, 633),
        ("HighLife replicator", 12, 2 * 12),
        ("Copier", 8, 8 * 16),
        ("One ant", 11_000, 834),
        ("One ant", 11_000 + 104, 834 + 12),
        ("Growing wire", 600, 105),
        ("Coincidence counter", 1080, 48),
        ("Rule 90", 31, 243),
        ("Rule 90", 63, 729),
        ("Glider's trail", 80, 87),
    ];
    for (name, turns, population) in published {
        assert_eq!(population_after(name, turns), population, "{name}");
    }
}

#[test]
fn the_ships_and_oscillators_have_their_periods() {
    let cycles = [
        ("Brain glider", 4, (1, -1)),
        ("Orbiting spark", 12, (0, 0)),
        ("Bug", 6, (-5, 0)),
        ("Knight bug", 4, (2, -1)),
        ("Diodes", 10, (0, 0)),
        ("Two clocks", 70, (0, 0)),
        ("Hexagonal glider", 4, (2, 2)),
        ("Hexagonal clock", 348, (0, 0)),
    ];
    for (name, period, displacement) in cycles {
        let goes_on = |_: &_| std::ops::ControlFlow::Continue(());
        let cycle = analyze_universe(&after(name, 0), 1000, goes_on).unwrap().cycle.unwrap();
        assert_eq!((cycle.period, cycle.displacement), (period, displacement), "{name}");
    }
}

#[test]
fn only_the_upper_diode_conducts() {
    let is_reached = |y| (0..40).any(|turn| after("Diodes", turn).get(19, y) == 1);
    assert_eq!([1, 7].map(is_reached), [true, false]);
}

#[test]
fn the_wall_leaves_nothing_alive() {
    let populations = after("Glider and wall", 80).populations();
    assert_eq!([1, 6].map(|state| populations[state].to_u64()), [Some(0), Some(12)]);
    assert!(populations[2] > 30);
}

#[test]
fn labelled_gliders_keep_their_states() {
    let populations = after("Labelled gliders", 40).populations();
    assert_eq!([9, 11, 13].map(|state| populations[state].to_u64()), [Some(5); 3]);
    let used = (0..populations.len()).filter(|&state| populations[state] > 0);
    assert_eq!(Vec::from_iter(used), [9, 10, 11, 12, 13]);
}

#[test]
fn the_majority_comes_to_rest() {
    assert!(after("Wide majority", 500).same_cells(&after("Wide majority", 501)));
}

#[test]
fn rule_30_has_its_middle_column() {
    let rows = after("Rule 30", 15);
    let middle: Vec<_> = (0..16).map(|y| rows.get(0, y)).collect();
    assert_eq!(middle, [1, 1, 0, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0, 1, 0, 1]);
}

#[test]
fn rule_110_runs_round_its_ring() {
    let tube = after("Rule 110 on a tube", 50);
    let top = crate::edit::everything(&tube).unwrap().y;
    let rows = tube.read(Rect::new(0, top, 96, 51)).unwrap().to_bytes();
    for (above, row) in rows.chunks(96).zip(rows.chunks(96).skip(1)) {
        let window = |x: usize| above[(x + 95) % 96] * 4 + above[x] * 2 + above[(x + 1) % 96];
        assert_eq!(row, Vec::from_iter((0..96).map(|x| 110 >> window(x) & 1)));
    }
}

/// The ships that a stamp ends with, each as its step in four turns, and the population.
fn ships_of(name: &str) -> (Option<(i64, i64)>, Count) {
    let [early, late] = [300, 360].map(|turns| {
        let (mut universe, start) = (after(name, turns), after(name, 0));
        universe.erase(crate::edit::grown(crate::edit::everything(&start).unwrap(), 3));
        universe.bounds().and_then(|bounds| bounds.to_rect())
    });
    let step = early.zip(late).map(|(from, to)| ((to.x - from.x) / 15, (to.y - from.y) / 15));
    (step, population_after(name, 300))
}

#[test]
fn the_stamps_do_what_is_said_of_them() {
    // The gliders arrive going (1, -1) at the Snark and the pentadecathlon, and (-1, 1) at the buckaroo.
    let fates = [
        ("Middleweight spaceship", Some((-2, 0)), 11),
        ("Heavyweight spaceship", Some((-2, 0)), 13),
        ("Block", None, 4),
        ("Eater 1", None, 7),
        ("Eater 1 with its glider", None, 7),
        ("Eater 2", None, 19),
        ("Snark", Some((1, 1)), 52 + 5),
        ("Buckaroo", Some((-1, -1)), 27 + 5),
        ("Period-15 reflector", Some((-1, 1)), 12 + 5),
    ];
    for (name, step, population) in fates {
        assert_eq!(ships_of(name), (step, population.into()), "{name}");
    }
    assert_eq!(population_after("Simkin glider gun", 1200), 36 + 10 * 5);
}
