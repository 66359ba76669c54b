//! Writing a macrocell in the layout that Golly reads under the rule.

use std::io::Write;

use gridgame_core::limits::default_memory_budget;
use gridgame_core::yielding;
use gridgame_core::{Cells, Family, Pattern, QuadNode, TooLarge};
use rustc_hash::FxHashMap;

use super::LEAF_LEVEL;
use crate::AutomatonSpec;
use crate::codec::{Out, Subject, comments};
use crate::error::Result;
use crate::planes::with_planes;

/// The most memory that a square of the level in hand takes, with room for its lists to double.
const SQUARE_BYTES: u64 = 400;

/// The same for a square of an earlier level.
const BRANCH_BYTES: u64 = 32;

pub(in crate::codec) fn write(subject: Subject<'_>, out: &mut Out<'_>) -> Result<()> {
    let (universe, rule) = (subject.universe, AutomatonSpec::of(subject.universe));
    let (x, y) = rule.space().corner();
    let tree = |plane: &Cells<'_>| match plane {
        Cells::Bounded(grid) => Pattern::from_grid(grid, x, y - 1)?.try_to_quadtree(),
        Cells::Open(pattern) => pattern.translated(x, y - 1)?.try_to_quadtree(),
    };
    let mut trees: Vec<_> =
        with_planes(universe, |planes| Ok(planes.iter().map(tree).collect::<Result<_, _>>()?))?;
    let automaton = rule.automaton();
    let has_pictures = automaton.states() == 2
        && matches!(automaton.family(), Family::TwoState | Family::LargerThanLife);
    let levels = (!has_pictures).then(|| merged(&mut trees)).transpose()?;

    writeln!(out, "[M2] (gridgame)\n#R {rule}")?;
    if !universe.turn().is_zero() {
        writeln!(out, "#G {}", universe.turn())?;
    }
    comments::write(subject.details, ["#N ", "#O ", "#C "], out)?;
    match levels {
        Some(levels) => write_levels(&levels, out)?,
        None => trees[0].iter().try_for_each(|&node| write_node(node, out))?,
    }
    Ok(())
}

fn write_node(node: QuadNode, out: &mut Out<'_>) -> std::io::Result<()> {
    yielding::offer(64);
    match node {
        QuadNode::Branch { level, quarters: [nw, ne, sw, se] } => {
            writeln!(out, "{level} {nw} {ne} {sw} {se}")
        }
        QuadNode::Leaf(cells) => write_leaf(cells, out),
    }
}

fn write_leaf(mut cells: u64, out: &mut Out<'_>) -> std::io::Result<()> {
    while cells != 0 {
        let row = cells as u8;
        let symbols: [u8; 8] = std::array::from_fn(|x| b".*"[usize::from(row >> x & 1)]);
        out.write_all(&symbols[..8 - row.leading_zeros() as usize])?;
        out.write_all(b"$")?;
        cells >>= 8;
    }
    out.write_all(b"\n")
}

/// The quarters of each distinct square of one size: states, or numbers within the level below.
type Level = Vec<[u32; 4]>;

/// A square's part of each plane: the cells of a leaf or less, and above that a node's number.
///
/// No plane's tree has a node twice, so equal squares have equal parts.
type Parts = [u64; 8];

fn write_levels(levels: &[Level], out: &mut Out<'_>) -> std::io::Result<()> {
    // How many nodes come before the level below, and before this one.
    let (mut below, mut before) = (0, 0);
    for (level, squares) in (1..).zip(levels.iter().rev()) {
        for quarters in squares {
            let quarters = quarters.map(|number| if number == 0 { 0 } else { below + number });
            write_node(QuadNode::Branch { level, quarters }, out)?;
        }
        (below, before) = (before, before + squares.len() as u32);
    }
    Ok(())
}

/// One tree of states from the trees of their bits, level by level from the root.
fn merged(trees: &mut [Vec<QuadNode>]) -> Result<Vec<Level>> {
    let top = trees.iter().map(|tree| root_level(tree)).max().unwrap_or(0);
    trees.iter_mut().for_each(|tree| grow(tree, top));
    let mut root = Parts::default();
    root.iter_mut().zip(&*trees).for_each(|(part, tree)| *part = tree.len() as u64);

    let budget = default_memory_budget();
    let (mut levels, mut squares, mut finished) = (Vec::new(), vec![root], 0);
    for level in (1..=top).rev() {
        let (mut numbers, mut smaller) = (FxHashMap::default(), Vec::new());
        let mut branches = Level::with_capacity(squares.len());
        finished += squares.len() as u64;
        for square in &squares {
            yielding::offer(64);
            branches.push(std::array::from_fn(|index| {
                let mut parts = Parts::default();
                for (bit, tree) in trees.iter().enumerate() {
                    parts[bit] = quarter(tree, square[bit], level, index);
                }
                match level {
                    1 => parts.iter().rfold(0, |state, &bit| state << 1 | bit as u32),
                    _ if parts == Parts::default() => 0,
                    _ => *numbers.entry(parts).or_insert_with(|| {
                        smaller.push(parts);
                        smaller.len() as u32
                    }),
                }
            }));
            let held = (squares.len() + smaller.len()) as u64;
            if finished * BRANCH_BYTES + held * SQUARE_BYTES > budget
                || finished + held > u32::MAX.into()
            {
                return Err(TooLarge::Pattern { budget }.into());
            }
        }
        levels.push(branches);
        squares = smaller;
    }
    Ok(levels)
}

fn root_level(tree: &[QuadNode]) -> u32 {
    match tree.last() {
        Some(&QuadNode::Branch { level, .. }) => level,
        _ => 0,
    }
}

/// Puts empty space around the root, if there is one, until it is at `top`.
fn grow(tree: &mut Vec<QuadNode>, top: u32) {
    while let Some(QuadNode::Branch { level, quarters }) =
        tree.pop_if(|root| matches!(*root, QuadNode::Branch { level, .. } if level < top))
    {
        let quarters = std::array::from_fn(|index| {
            let mut around = [0; 4];
            around[3 - index] = quarters[index];
            if quarters[index] == 0 {
                return 0;
            }
            tree.push(QuadNode::Branch { level, quarters: around });
            tree.len() as u32
        });
        tree.push(QuadNode::Branch { level: level + 1, quarters });
    }
}

/// One plane's part of the quarter `index` of a square at `level`, of which it has `part`.
fn quarter(tree: &[QuadNode], part: u64, level: u32, index: usize) -> u64 {
    if part == 0 {
        return 0;
    }
    if level <= LEAF_LEVEL {
        let half = 1 << (level - 1);
        let mask = (0..half).fold(0, |mask, row| mask | ((1 << half) - 1) << (8 * row));
        return part >> (index % 2 * half + index / 2 * 8 * half) & mask;
    }
    let QuadNode::Branch { quarters, .. } = tree[part as usize - 1] else {
        unreachable!("a leaf is known by its cells");
    };
    match tree.get((quarters[index] as usize).wrapping_sub(1)) {
        Some(&QuadNode::Leaf(cells)) => cells,
        _ => quarters[index].into(),
    }
}
