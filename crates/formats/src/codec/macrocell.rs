//! Golly's macrocell format: a quadtree with one node on each line.
//!
//! Two-state files bottom out in pictures of 8x8 cells, and multi-state ones in four states. Golly's
//! origin is one row above the quadtree's centre.

use std::hint::select_unpredictable;
use std::io::Write;

use gridgame_core::limits::{MAX_LEVEL, default_memory_budget};
use gridgame_core::{Cells, Pattern, QuadNode, QuadtreeError, TooLarge};

use super::builder::{Heading, golly_corner, world_of};
use super::comments::{self, tag_of};
use super::{Out, Subject};
use crate::error::{Error, Result};
use crate::text::{after, first_char, is_digits, lines, quoted};
use crate::{Document, RuleSpec};

const LEAF_LEVEL: u32 = 3;

/// The most memory that a node takes while a file is read, with room for its vectors to double.
const NODE_BYTES: u64 = 96;

const HINT: &str = "a node is a picture such as `.*$..*$***$`, or a level and four earlier nodes";

pub(super) fn read(text: &str) -> Result<Document> {
    let mut heading = Heading::default();
    let mut tree = Tree::default();
    for line in lines(text).map(str::trim) {
        match line.as_bytes().first() {
            None => {}
            Some(b'[') if tree.nodes.is_empty() => {}
            Some(b'#') => read_comment(line, &mut heading)?,
            Some(b'.' | b'*' | b'$') => tree.add(QuadNode::Leaf(read_leaf(line)?), LEAF_LEVEL)?,
            Some(_) => tree.read_branch(line, &heading)?,
        }
    }
    let pattern = tree.into_pattern()?.translated(0, 1)?;
    let world = world_of(pattern, &heading.rule)?;
    Ok(heading.into_document(world, None))
}

fn read_comment(line: &str, heading: &mut Heading) -> Result<()> {
    match tag_of(line) {
        Some(('R' | 'r', rule)) => heading.name_rule(rule)?,
        Some(('G' | 'g', number)) => {
            let generation = number.parse();
            heading.generation =
                generation.map_err(|error| Error::count(&error, "the generation", number))?;
        }
        _ if after("#FRAMES", line).is_some() => {
            heading.note_once("the file's timeline was left out");
        }
        _ if after("#FRAME", line).is_some() => {}
        _ => heading.details.add_tagged(line),
    }
    Ok(())
}

fn read_leaf(line: &str) -> Result<u64> {
    let (mut cells, mut row, mut next) = (0, 0u32, 0u32);
    for (at, byte) in line.bytes().enumerate() {
        // Nothing predicts which symbol comes next, so nothing here branches on it.
        let (is_live, ends_row) = (byte == b'*', byte == b'$');
        let is_symbol = is_live | ends_row | (byte == b'.');
        if !(is_symbol & (row < 64) & (next < row + 8 + u32::from(ends_row))) {
            let place = first_char(&line[at..]);
            let cause = match is_symbol {
                true => "a leaf is larger than 8x8 cells".into(),
                false => {
                    format!("a leaf has {}, but only `.`, `*` and `$` belong there", quoted(place))
                }
            };
            return Err(Error::input(cause).at(place).with_hint(HINT));
        }
        cells |= u64::from(is_live).wrapping_shl(next);
        row += 8 * u32::from(ends_row);
        next = select_unpredictable(ends_row, row, next + 1);
    }
    Ok(cells)
}

#[derive(Default)]
struct Tree {
    /// A square smaller than 8x8 is kept in the top-left corner of a leaf, which no branch refers to.
    nodes: Vec<QuadNode>,
    levels: Vec<u32>,
}

impl Tree {
    fn add(&mut self, node: QuadNode, level: u32) -> Result<()> {
        let budget = default_memory_budget();
        if self.nodes.len() as u64 >= (budget / NODE_BYTES).min(u32::MAX.into()) {
            return Err(TooLarge::Pattern { budget }.into());
        }
        self.nodes.push(node);
        self.levels.push(level);
        Ok(())
    }

    fn read_branch(&mut self, line: &str, heading: &Heading) -> Result<()> {
        let mut tokens = line.split_ascii_whitespace();
        let fields = [(); 5].map(|()| tokens.next().unwrap_or_default());
        if !fields.into_iter().all(is_digits) || tokens.next().is_some() {
            let cause = format!("{} is not a node of a macrocell", quoted(line));
            return Err(Error::input(cause).at(line).with_hint(HINT));
        }
        let [level, quarters @ ..] = fields.map(|field| field.parse().unwrap_or(u32::MAX));
        let node = self.nodes.len() + 1;
        if level == 0 || level > MAX_LEVEL {
            let cause = format!(
                "node {node} has level {}, but levels run from 1 to the limit of {MAX_LEVEL}",
                quoted(fields[0])
            );
            let error = if level == 0 { Error::input(cause) } else { Error::limit(cause) };
            return Err(error.at(fields[0]));
        }
        let mut cells = 0;
        for (index, quarter) in (0..).zip(quarters) {
            let part = match level {
                1 => heading.is_alive(quarter).map(u64::from),
                _ => self.cells_of(quarter, level - 1),
            };
            let part = part.map_err(|error| error.at(fields[1 + index as usize]))?;
            if level <= LEAF_LEVEL {
                cells |= part << ((index % 2 + index / 2 * 8) << (level - 1));
            }
        }
        match level {
            ..=LEAF_LEVEL => self.add(QuadNode::Leaf(cells), level),
            _ => self.add(QuadNode::Branch { level, quarters }, level),
        }
    }

    /// Checks that `quarter` is an earlier node at `level`, and gives its cells if it is a leaf.
    fn cells_of(&self, quarter: u32, level: u32) -> Result<u64> {
        let node = self.nodes.len() + 1;
        let Some(index) = (quarter as usize).checked_sub(1) else {
            return Ok(0);
        };
        let fault = match (self.levels.get(index), self.nodes.get(index)) {
            (None, _) => QuadtreeError::Reference { node, quarter },
            (Some(&found), _) if found != level => QuadtreeError::Mismatch { node, quarter },
            (_, Some(&QuadNode::Leaf(cells))) => return Ok(cells),
            _ => return Ok(0),
        };
        Err(Error::input(fault.to_string()).with_hint(HINT))
    }

    fn into_pattern(mut self) -> Result<Pattern> {
        if let (Some(QuadNode::Leaf(cells)), Some(level)) =
            (self.nodes.last_mut(), self.levels.last())
        {
            let margin = 4 - (1 << (level - 1));
            *cells <<= 8 * margin + margin;
        }
        // Every node has been checked, so only a limit can be in the way.
        Pattern::from_quadtree(&self.nodes).map_err(|error| Error::limit(error.to_string()))
    }
}

pub(super) fn write(subject: Subject<'_>, out: &mut Out<'_>) -> Result<()> {
    let (world, rule) = (subject.world, RuleSpec::of(subject.world));
    let (x, y) = golly_corner(rule.size());
    let pattern = match world.cells() {
        Cells::Bounded(grid) => Pattern::from_grid(grid, x, y - 1)?,
        Cells::Open(pattern) => pattern.translated(0, -1)?,
    };
    let nodes = pattern.try_to_quadtree()?;
    writeln!(out, "[M2] (gridgame)\n#R {rule}")?;
    if !world.turn().is_zero() {
        writeln!(out, "#G {}", world.turn())?;
    }
    comments::write(subject.details, ["#N ", "#O ", "#C "], out)?;
    for node in nodes {
        match node {
            QuadNode::Branch { level, quarters: [nw, ne, sw, se] } => {
                writeln!(out, "{level} {nw} {ne} {sw} {se}")?;
            }
            QuadNode::Leaf(cells) => write_leaf(cells, out)?,
        }
    }
    Ok(())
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
