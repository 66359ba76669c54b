use std::collections::{BTreeSet, HashMap};

use gridgame_conformance::{Dice, Model};
use gridgame_core::study::{Ending, Goal, Reverse};
use gridgame_core::{Axis, Edges, Grid, Pattern, Rule, World};

use super::{all, every_grid, keep, rules};
use crate::{go_on, world};

type Cells = BTreeSet<(i64, i64)>;

/// Steven Eker's, which has no parent under Life whatever surrounds it.
const ORPHAN: &str = "
    .#########.
    #.#..#.#.#.
    .##..####..
    #.####...#.
    .#..#.#.#.#
    #..##..#...
    ###..#####.
    ..##.#.#.#.
    #.####..##.";

const EDGES: [Edges; 8] = [
    Edges::Dead,
    Edges::Wrap,
    Edges::ShiftedTorus { along: Axis::X, shift: 1 },
    Edges::ShiftedTorus { along: Axis::Y, shift: -1 },
    Edges::KleinBottle { twisted: Axis::X, shifted: false },
    Edges::KleinBottle { twisted: Axis::Y, shifted: true },
    Edges::CrossSurface,
    Edges::Sphere,
];

fn cells_after(world: &World, turns: u64) -> Cells {
    let mut model = Model::of(world);
    model.advance(turns);
    model.cells()
}

/// Checks each way of asking, and says whether there were parents.
#[track_caller]
fn assert_parents(reverse: &Reverse, expected: &BTreeSet<Cells>, is_sorted: bool) -> bool {
    let mut parents = Vec::new();
    let conclusion = reverse.run(all(is_sorted), keep(&mut parents), go_on).unwrap();
    let parents: Vec<_> = parents.iter().map(|parent| cells_after(parent, 0)).collect();
    assert!(!is_sorted || parents.is_sorted_by_key(Cells::len), "{reverse:?}");
    assert_eq!(&BTreeSet::from_iter(parents), expected, "{reverse:?}");
    assert_eq!(conclusion.found, expected.len() as u64, "{reverse:?}");
    assert_eq!(reverse.count(None, go_on).unwrap(), conclusion, "{reverse:?}");
    !expected.is_empty()
}

#[test]
fn a_small_grid_has_the_parents_that_enumeration_finds() {
    let (mut dice, mut answers) = (Dice::new(1), [0, 0]);
    for (index, rule) in rules(&mut dice).into_iter().enumerate() {
        for edges in [0, 3, 6].map(|step| EDGES[(index + step) % EDGES.len()]) {
            let (width, height) = match edges {
                Edges::Sphere => (3, 3),
                Edges::Dead | Edges::Wrap => dice.pick(&[(1, 1), (1, 5), (2, 2), (3, 3)]),
                _ => dice.pick(&[(4, 2), (2, 4)]),
            };
            let turns = dice.pick(&[1, 1, 2, 3]);
            let worlds = every_grid(width, height).map(|it| World::new(it, rule, edges).unwrap());
            let worlds: Vec<_> = worlds.collect();
            let mut parents = HashMap::<Cells, BTreeSet<Cells>>::new();
            for start in &worlds {
                parents.entry(cells_after(start, turns)).or_default().insert(cells_after(start, 0));
            }
            let mut reached = dice.pick(&worlds);
            reached.advance(turns).unwrap();
            for end in [dice.pick(&worlds), reached] {
                let expected = parents.get(&cells_after(&end, 0)).cloned().unwrap_or_default();
                let reverse = Reverse::new(&end).with_turns(turns);
                answers[usize::from(assert_parents(&reverse, &expected, dice.chance(50)))] += 1;
            }
        }
    }
    assert!(answers[0] > 20 && answers[1] > 48, "{answers:?}");
}

#[test]
fn the_open_plane_has_the_parents_that_enumeration_finds() {
    let (mut dice, mut fertile) = (Dice::new(2), 0);
    let known = ["B3/S23", "B2/S", "B03/S23", "B0123478/S01234678"].map(|it| it.parse().unwrap());
    for rule in rules(&mut dice).into_iter().chain(known) {
        let (turns, end_turn) = (dice.pick(&[1, 1, 2]), dice.pick(&[2, 3]));
        let at = |grid: &Grid, (x, y), turn: u64| {
            let mut world = World::open(Pattern::from_grid(grid, x, y).unwrap(), rule);
            world.set_turn(turn);
            world
        };
        let end = at(&"1".parse().unwrap(), (7, -5), end_turn);
        let starts = every_grid(3, 3).map(|grid| at(&grid, (6, -6), end_turn - turns));
        let parents = starts.filter(|start| cells_after(start, turns) == cells_after(&end, 0));
        let expected = parents.map(|parent| cells_after(&parent, 0)).collect();
        let reverse = Reverse::new(&end).with_turns(turns).with_margin(1);
        fertile += usize::from(assert_parents(&reverse, &expected, true));
    }
    assert!(fertile >= 3, "{fertile}");
}

#[test]
fn a_parent_of_turn_0_is_on_the_right_background() {
    let mut start = world("11/10", "B013/S2", Edges::Open);
    start.set_turn(1);
    let mut end = start.clone();
    end.advance(1).unwrap();
    end.set_turn(0);
    let mut parents = Vec::new();
    Reverse::new(&end).run(Goal::default(), keep(&mut parents), go_on).unwrap();
    assert_eq!(*parents[0].turn(), 1);
    assert_eq!(cells_after(&parents[0], 1), cells_after(&start, 1));
}

#[test]
fn the_published_orphan_has_no_parent_until_a_cell_is_flipped() {
    let (mut end, mut parents) = (world(ORPHAN, "life", Edges::Open), Vec::new());
    let conclusion = Reverse::new(&end).run(Goal::default(), keep(&mut parents), go_on).unwrap();
    assert_eq!((conclusion.found, conclusion.ending), (0, Ending::Orphan));

    end.set(4, 4, !end.get(4, 4)).unwrap();
    let reverse = Reverse::new(&end).with_margin(6);
    reverse.run(Goal::default(), keep(&mut parents), go_on).unwrap();
    assert_eq!(cells_after(&parents[0], 1), cells_after(&end, 0));
}

#[test]
fn none_says_how_far_it_is_proved() {
    let ending = |rule, edges| {
        let reverse = Reverse::new(&world("1", rule, edges)).with_margin(0);
        let conclusion = reverse.run(Goal::default(), |_| unreachable!(), go_on).unwrap();
        (conclusion.ending, conclusion.to_string().contains("Garden of Eden"))
    };
    assert_eq!(ending("B3/S23", Edges::Dead), (Ending::Exhausted, true));
    // Three cells in a diagonal would do.
    assert_eq!(ending("B3/S23", Edges::Open), (Ending::Exhausted, false));
    // Any live cell leaves nine.
    assert_eq!(ending("B12345678/S012345678", Edges::Open), (Ending::NoneAnywhere, true));
    assert_eq!(ending("B/S", Edges::Open), (Ending::Orphan, true));
}

/// Whether unit propagation from the `known` literals meets no false clause.
fn is_consistent(clauses: &[Vec<i32>], mut known: BTreeSet<i32>) -> bool {
    loop {
        let before = known.len();
        for clause in clauses {
            match clause.iter().filter(|&&it| !known.contains(&-it)).collect::<Vec<_>>()[..] {
                [] => return false,
                [&only] => _ = known.insert(only),
                _ => {}
            }
        }
        if known.len() == before {
            return true;
        }
    }
}

#[test]
fn the_solutions_of_the_dimacs_are_the_parents() {
    let end = world("010/010/000", "life", Edges::Dead);
    let text = Reverse::new(&end).to_dimacs(go_on).unwrap();
    let (comments, rest) = text.split_once("p cnf ").unwrap();
    assert!(comments.ends_with("c 1 2 3\nc 4 5 6\nc 7 8 9\n"), "{comments}");
    let numbers = |line: &str| line.split(' ').map(|it| it.parse().unwrap()).collect::<Vec<i32>>();
    let mut clauses: Vec<_> = rest.lines().map(numbers).collect();
    let header = clauses.remove(0);
    assert!(clauses.iter_mut().all(|clause| clause.pop() == Some(0)));
    let highest = clauses.iter().flatten().map(|literal| literal.abs()).max();
    assert_eq!(header, [highest.unwrap(), clauses.len() as i32]);

    let mut parents = 0;
    for grid in every_grid(3, 3) {
        let literal = |at: usize| (at as i32 + 1) * if grid.get(at % 3, at / 3) { 1 } else { -1 };
        let is_solution = is_consistent(&clauses, (0..9).map(literal).collect());
        let start = World::new(grid, Rule::LIFE, Edges::Dead).unwrap();
        assert_eq!(is_solution, cells_after(&start, 1) == cells_after(&end, 0));
        parents += usize::from(is_solution);
    }
    assert!(parents > 0);
}
