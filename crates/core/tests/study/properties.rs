//! Heat, volatility, mod and the range of rules.

use std::collections::BTreeSet;

use gridgame_conformance::{Dice, Model, reference};
use gridgame_core::study::{Analysis, Kind, analyze};
use gridgame_core::{Edges, Grid, Rule, World};

use crate::{GLIDER, GUN, fate, go_on, scene, world};

type Cells = BTreeSet<(i64, i64)>;

/// The reference's cells from turn 0 on, had `world` this rule.
fn run(world: &World, rule: Rule) -> impl Iterator<Item = Cells> {
    let mut model = Model::of(world);
    model.set_rule(reference::Rule::from_fn(|window| rule.next(window)));
    std::iter::repeat_with(move || {
        let cells = model.cells();
        model.advance(1);
        cells
    })
}

/// Rules of the same family with one transition changed. Of a MAP rule's, only some.
fn neighbours(rule: Rule) -> Vec<Rule> {
    let seen = rule.neighbourhood().mask() | Rule::CENTRE;
    let flipped = |one: u16| Rule::from_fn(|it| rule.next(it) != (it & seen == one & seen));
    let mut rules: Vec<_> = rule.variations().into_iter().map(|it| it.rule).collect();
    match rule.birth_and_survival() {
        Some(_) => rules.retain(|it| it.birth_and_survival().is_some()),
        None if rules.is_empty() => rules.extend((0..512).step_by(11).map(flipped)),
        None => {}
    }
    rules
}

/// The first `turns` turns must show all that the run ever does. One in `step` rules is tried.
fn assert_range(world: &World, analysis: &Analysis, turns: u64, step: usize) {
    let (rule, (least, greatest)) = (world.rule(), analysis.rule_range.unwrap());
    let own: Vec<_> = run(world, rule).take(turns as usize + 1).collect();
    let keeps_background = |other: Rule| {
        world.edges().is_bounded()
            || (other.has_b0(), other.strobes()) == (rule.has_b0(), rule.strobes())
    };
    for other in neighbours(rule).into_iter().step_by(step).chain([least, greatest]) {
        let is_same =
            keeps_background(other) && own.iter().zip(run(world, other)).all(|(a, b)| *a == b);
        let is_between = (0..512)
            .all(|it| least.next(it) <= other.next(it) && other.next(it) <= greatest.next(it));
        assert_eq!(is_between, is_same, "{other} for {rule}, {:?}", world.edges());
    }
}

fn assert_activity(world: &World, analysis: &Analysis) {
    let cycle = analysis.cycle.unwrap();
    let period = cycle.period as usize;
    let phases: Vec<_> =
        run(world, world.rule()).skip(cycle.settles_at as usize).take(period + 1).collect();
    let changes: usize = phases.windows(2).map(|pair| (&pair[0] ^ &pair[1]).len()).sum();
    let active: Cells = phases.iter().flatten().copied().collect();
    assert_eq!(analysis.heat(), (!active.is_empty()).then(|| changes as f64 / period as f64));

    let own_period = |cell| {
        let lives = |turn: usize| phases[turn % period].contains(cell);
        (1..).find(|lag| (0..period).all(|turn| lives(turn) == lives(turn + lag))).unwrap()
    };
    let periods: Vec<_> = active.iter().map(own_period).collect();
    let share = |count: usize| {
        matches!(analysis.kind, Kind::Still | Kind::Oscillator)
            .then(|| count as f64 / active.len() as f64)
    };
    assert_eq!(analysis.volatility(), share(periods.iter().filter(|&&it| it > 1).count()));
    assert_eq!(
        analysis.strict_volatility(),
        share(periods.iter().filter(|&&it| it == period).count())
    );
}

#[test]
fn published_figures() {
    let figures = |picture| {
        let analysis = fate(&scene(&[(picture, 0, 0)]));
        (analysis.heat(), analysis.volatility(), analysis.mod_period())
    };
    assert_eq!(figures(GLIDER), (Some(4.0), None, Some(2)));
    assert_eq!(figures("###"), (Some(4.0), Some(0.8), Some(1)));
    assert_eq!(figures("##/##"), (Some(0.0), Some(0.0), Some(1)));
    assert_eq!(figures("..#....#../##.####.##/..#....#.."), (Some(22.4), Some(1.0), Some(15)));
}

#[test]
fn the_glider_flies_in_256_rules() {
    let world = scene(&[(GLIDER, 0, 0)]);
    let analysis = fate(&world);
    assert_range(&world, &analysis, 4, 1);
    assert_activity(&world, &analysis);
    assert_eq!(analysis.rule_range, Some((Rule::LIFE, "B3678/S0235678".parse().unwrap())));
}

#[test]
fn the_mod_turns_a_pattern_only_in_ways_that_keep_the_rule() {
    // Life, but for one lopsided window that a blinker never has.
    let mut blinker = scene(&[("###", 0, 0)]);
    blinker.set_rule(Rule::from_fn(|it| Rule::LIFE.next(it) || it == 0b111_110_000));
    assert_eq!(fate(&blinker).mod_period(), Some(2));
    assert_eq!(fate(&world("000/111/000", "life", Edges::Dead)).mod_period(), None);
}

#[test]
fn small_worlds_agree_with_the_reference_in_every_family_and_with_all_edges() {
    let (mut dice, mut settled) = (Dice::new(18), [0; 2]);
    for family in Dice::FAMILIES.into_iter().chain(["isotropic-hexagonal"]) {
        for b0 in [false, true] {
            let bounded = dice.all_edges(4, 4).into_iter().map(Edges::from);
            let bounded = bounded.skip(usize::from(b0)).step_by(2);
            for edges in bounded.chain([Edges::Open; 6]) {
                let side = if edges.is_bounded() { 4 } else { 2 };
                let grid = Grid::from_rows(&dice.rows(side, side, 40)).unwrap();
                let world =
                    World::new(grid, dice.rule(family, b0).parse().unwrap(), edges).unwrap();
                let analysis = analyze(&world, 12, go_on).unwrap();
                let Some(cycle) = analysis.cycle.filter(|_| analysis.kind != Kind::Escapes) else {
                    continue;
                };
                assert_range(&world, &analysis, cycle.settles_at + cycle.period, 11);
                assert_activity(&world, &analysis);
                settled[usize::from(edges.is_bounded())] += 1;
            }
        }
    }
    assert!(settled.iter().all(|&count| count > 10), "{settled:?}");
}

#[test]
fn the_range_of_an_escape_covers_near_misses_that_are_yet_to_come() {
    let greatest = |lane: i64| {
        let mut world = scene(&[(GLIDER, 0, 0), ("##/##", 8 + lane, 8)]);
        world.set_rule("B37c/S23".parse().unwrap());
        let analysis = fate(&world);
        assert_eq!((analysis.kind, analysis.cycle.unwrap().settles_at), (Kind::Escapes, 0));
        assert_range(&world, &analysis, 80, 1);
        analysis.rule_range.unwrap().1
    };
    assert_ne!(greatest(6), greatest(7));
}

#[test]
fn nothing_is_measured_of_an_unsettled_run_or_a_very_long_cycle() {
    let gun = analyze(&scene(&[(GUN, 0, 0)]), 100, go_on).unwrap();
    assert_eq!((gun.heat(), gun.rule_range), (None, None));

    let mut grid = Grid::new(41, 40).unwrap();
    grid.paste(0, 0, &GLIDER.parse().unwrap());
    let long = fate(&World::new(grid, Rule::LIFE, Edges::Wrap).unwrap());
    assert_eq!(
        (long.cycle.unwrap().period, long.heat(), long.rule_range),
        (4 * 41 * 40, None, None)
    );
}
