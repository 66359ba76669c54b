//! A [`Pattern`] against a plain set of cells.

use std::collections::HashSet;

use gridgame_conformance::Dice;
use gridgame_core::{Count, Pattern, PatternBuilder, QuadNode, Rect, Run, Transform};

use crate::editing::{CellSet, bounding_box, pattern_of, places};

/// A coordinate close to the origin or to a border between large squares.
fn coordinate(dice: &mut Dice) -> i64 {
    dice.pick(&[0, 0, 0, 64, -128, 1 << 12, -1 << 33, 1 << 60]) + dice.offset(70)
}

/// Random words and runs, put into a builder and into a set.
fn draw(dice: &mut Dice) -> (Pattern, CellSet) {
    let (mut builder, mut cells) = (PatternBuilder::new(), CellSet::new());
    for _ in 0..dice.size(0..=30) {
        let (x, y) = (coordinate(dice), coordinate(dice));
        if dice.chance(50) {
            let word = dice.bits();
            builder.add_word(x, y, word).unwrap();
            cells.extend((0..64).filter(|bit| word >> bit & 1 == 1).map(|bit| (x + bit, y)));
        } else {
            let length = dice.size(0..=200) as u64;
            builder.add_run(Run { x, y, length }).unwrap();
            cells.extend(places(Rect::new(x, y, length, 1)));
        }
    }
    (builder.build().unwrap(), cells)
}

#[track_caller]
fn assert_holds(pattern: &Pattern, cells: &CellSet) {
    let mut in_reading_order: Vec<_> = cells.iter().map(|&(x, y)| (y, x)).collect();
    in_reading_order.sort_unstable();
    let stretches = in_reading_order.chunk_by(|&(y, x), &next| (y, x + 1) == next);
    let run =
        |cells: &[(i64, i64)]| Run { x: cells[0].1, y: cells[0].0, length: cells.len() as u64 };
    let runs: Vec<_> = pattern.runs().unwrap().collect();
    assert_eq!(runs, stretches.map(run).collect::<Vec<_>>());
    assert_eq!(pattern.population(), cells.len() as u64);
    assert_eq!(pattern.is_empty(), cells.is_empty());
    assert_eq!(pattern.bounding_rect(), Ok(bounding_box(cells).unwrap_or_default()));
    assert_eq!(*pattern, pattern_of(cells), "equality depends on history");
}

#[test]
fn turning_and_mirroring() {
    type Image = fn(i64, i64) -> (i64, i64);
    let images: [(Transform, Image); 4] = [
        (Transform::Clockwise, |x, y| (-1 - y, x)),
        (Transform::Anticlockwise, |x, y| (y, -1 - x)),
        (Transform::FlipX, |x, y| (-1 - x, y)),
        (Transform::FlipY, |x, y| (x, -1 - y)),
    ];
    let mut dice = Dice::new(9);
    for (transform, image) in images.into_iter().cycle().take(60) {
        let (pattern, cells) = draw(&mut dice);
        let moved: CellSet = cells.iter().map(|&(x, y)| image(x, y)).collect();
        assert_holds(&pattern.transformed(transform), &moved);
        let rect = bounding_box(&cells).and_then(|rect| rect.transformed(transform));
        assert_eq!(rect, bounding_box(&moved));
    }
    assert_eq!(Rect::new(i64::MAX, 0, 2, 1).transformed(Transform::FlipX), None);
}

#[test]
fn moving_and_joining() {
    let mut dice = Dice::new(1);
    for _ in 0..100 {
        let ((pattern, cells), (mut sum, others)) = (draw(&mut dice), draw(&mut dice));
        let (dx, dy) = (coordinate(&mut dice), coordinate(&mut dice));
        let moved = pattern.translated(dx, dy).unwrap();
        assert_holds(&moved, &cells.iter().map(|(x, y)| (x + dx, y + dy)).collect());
        assert_eq!(moved.translated(-dx, -dy).unwrap(), pattern);

        sum.add(&pattern);
        assert_holds(&sum, &(&cells | &others));
        assert_holds(&pattern, &cells);
        assert_eq!(sum == pattern, others.is_subset(&cells));
    }
}

#[test]
fn cutting() {
    let mut dice = Dice::new(2);
    for _ in 0..200 {
        let (mut pattern, cells) = draw(&mut dice);
        let [left, right, top, bottom] = [(); 4].map(|()| coordinate(&mut dice));
        let (x, y) = (left.min(right), top.min(bottom));
        let rect = Rect::new(x, y, left.abs_diff(right), top.abs_diff(bottom));
        let is_inside = |cell: &(i64, i64)| {
            (x..left.max(right)).contains(&cell.0) && (y..top.max(bottom)).contains(&cell.1)
        };
        let (inside, outside) = cells.into_iter().partition(is_inside);
        assert_holds(&pattern.cropped(rect), &inside);
        pattern.erase(rect);
        assert_holds(&pattern, &outside);
    }
}

#[test]
fn quadtrees_hold_the_cells_and_no_node_twice() {
    let mut dice = Dice::new(3);
    for _ in 0..100 {
        let (pattern, cells) = draw(&mut dice);
        let nodes = pattern.to_quadtree();
        assert_eq!(nodes.iter().collect::<HashSet<_>>().len(), nodes.len());
        let corner = match nodes.last() {
            Some(QuadNode::Branch { level, .. }) => -1 << (level - 1),
            _ => -4,
        };
        let listed = expand(&nodes, nodes.len() as u32, corner, corner);
        assert_eq!(CellSet::from_iter(listed), cells);
        assert_holds(&Pattern::from_quadtree(&nodes).unwrap(), &cells);
    }
}

fn expand(nodes: &[QuadNode], number: u32, x: i64, y: i64) -> Vec<(i64, i64)> {
    match number.checked_sub(1).map(|index| nodes[index as usize]) {
        None => Vec::new(),
        Some(QuadNode::Leaf(bits)) => {
            let live = (0..64).filter(|bit| bits >> bit & 1 == 1);
            live.map(|bit| (x + bit % 8, y + bit / 8)).collect()
        }
        Some(QuadNode::Branch { level, quarters }) => {
            let half = 1i64 << (level - 1);
            let part =
                |(i, node): (i64, _)| expand(nodes, node, x + i % 2 * half, y + i / 2 * half);
            (0..).zip(quarters).flat_map(part).collect()
        }
    }
}

#[test]
fn more_cells_than_could_be_listed_cost_what_is_touched() {
    // One cell in every 8x8 square, over 2^200 cells each way.
    let branches = (4..=200).map(|level| QuadNode::Branch { level, quarters: [level - 3; 4] });
    let nodes: Vec<_> = [QuadNode::Leaf(1)].into_iter().chain(branches).collect();
    let (lattice, all) = (Pattern::from_quadtree(&nodes).unwrap(), Count::power_of_two(2 * 197));
    assert_eq!(lattice.population(), all);

    let window = Rect::new(-1 << 50, 1 << 50, 100, 20);
    let mut moved = lattice.translated(3, -2).unwrap();
    let on_lattice = |&(x, y): &(i64, i64)| x & 7 == 3 && y & 7 == 6;
    assert_holds(&moved.cropped(window), &places(window).filter(on_lattice).collect());

    moved.erase(Rect::new(0, 0, 1 << 43, 1 << 43));
    assert_eq!(moved.population() + Count::power_of_two(80), all);
    assert_eq!(lattice.to_quadtree(), nodes);
}
