//! A pattern as a flat list of distinct squares, which is what a macrocell file holds.

use rustc_hash::FxHashMap;

use super::{BRANCH_BYTES, Pattern, Rows, Square, TILE_BYTES, TILE_LEVEL};
use crate::TooLarge;
use crate::limits::{MAX_LEVEL, default_memory_budget};
use crate::runtime::deeper;
use crate::runtime::yielding;

const LEAF_LEVEL: u32 = 3;

/// What a node takes in a list and in its index, with room for both to double.
const NODE_BYTES: u64 = 96;

/// The nodes that one tile can make: 64 leaves and the branches above them.
const NODES_PER_TILE: usize = 64 + 16 + 4 + 1;

/// One square in a list of them. See [`Pattern::from_quadtree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum QuadNode {
    /// 8x8 cells, which is level 3. Cell (x, y) is bit 8y + x.
    Leaf(u64),
    /// 2^`level` cells a side, from level 4 up.
    Branch {
        /// One more than the level of its quarters.
        level: u32,
        /// In reading order. Each is the number of an earlier node, counted from 1, or 0 for empty.
        quarters: [u32; 4],
    },
}

impl QuadNode {
    fn level(self) -> u32 {
        match self {
            Self::Leaf(_) => LEAF_LEVEL,
            Self::Branch { level, .. } => level,
        }
    }
}

/// Why a list of nodes is no quadtree. Nodes are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QuadtreeError {
    /// A node refers to itself or to a later one.
    #[error("node {node} refers to node {quarter}, which does not come before it")]
    Reference {
        /// The faulty node.
        node: usize,
        /// The node that it refers to.
        quarter: u32,
    },
    /// A node's quarter is not one level below it.
    #[error("node {node} has a quarter, node {quarter}, that is not one level below it")]
    Mismatch {
        /// The faulty node.
        node: usize,
        /// The node that it refers to.
        quarter: u32,
    },
    /// A branch's level is out of range.
    #[error("node {node} has level {level}, but levels run from 4 to the limit of {MAX_LEVEL}")]
    Level {
        /// The faulty node.
        node: usize,
        /// Its level.
        level: u32,
    },
    /// The pattern is beyond a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

impl Pattern {
    /// The pattern whose root is the last of `nodes`, with (0, 0) the top-left cell of the root's
    /// south-east quarter. No nodes make an empty pattern.
    pub fn from_quadtree(nodes: &[QuadNode]) -> Result<Self, QuadtreeError> {
        validate(nodes)?;
        let mut squares = vec![Square::Empty];
        for (number, node) in (1..).zip(nodes) {
            squares.push(match *node {
                QuadNode::Branch { level: TILE_LEVEL, .. } => tile_of(nodes, number),
                QuadNode::Branch { level, quarters } if level > TILE_LEVEL => {
                    Square::branch(quarters.map(|number| squares[number as usize].clone()))
                }
                _ => Square::Empty,
            });
        }
        match nodes.last().map(|root| root.level()) {
            None => Ok(Self::new()),
            Some(level) if level > TILE_LEVEL => {
                Ok(Self::from_quadrants(squares[nodes.len()].quarters().clone(), level - 1))
            }
            Some(level) => {
                let mut pattern = Self::new();
                pattern.put_tile(0, 0, tile_of(nodes, nodes.len() as u32));
                Ok(pattern.translated(-1 << (level - 1), -1 << (level - 1))?)
            }
        }
    }

    /// The inverse of [`from_quadtree`](Self::from_quadtree), with no node twice.
    ///
    /// # Panics
    /// If the system refuses the memory. See [`try_to_quadtree`](Self::try_to_quadtree).
    pub fn to_quadtree(&self) -> Vec<QuadNode> {
        self.quadtree_within(u64::MAX).unwrap_or_else(|error| panic!("{error}"))
    }

    /// [`to_quadtree`](Self::to_quadtree) within the default memory budget. The list for a chaotic
    /// pattern takes ten times the memory of the pattern.
    pub fn try_to_quadtree(&self) -> Result<Vec<QuadNode>, TooLarge> {
        self.quadtree_within(default_memory_budget())
    }

    fn quadtree_within(&self, budget: u64) -> Result<Vec<QuadNode>, TooLarge> {
        let mut list = NodeList { budget, ..NodeList::default() };
        list.add_branch(&self.quadrants, self.level + 1)?;
        Ok(list.nodes)
    }
}

fn validate(nodes: &[QuadNode]) -> Result<(), QuadtreeError> {
    let (mut bytes, budget) = (0, default_memory_budget());
    for (node, &entry) in (1..).zip(nodes) {
        let QuadNode::Branch { level, quarters } = entry else {
            continue;
        };
        if !(LEAF_LEVEL + 1..=MAX_LEVEL).contains(&level) {
            return Err(QuadtreeError::Level { node, level });
        }
        for quarter in quarters.into_iter().filter(|&quarter| quarter != 0) {
            if quarter as usize >= node {
                return Err(QuadtreeError::Reference { node, quarter });
            }
            if nodes[quarter as usize - 1].level() != level - 1 {
                return Err(QuadtreeError::Mismatch { node, quarter });
            }
        }
        bytes += if level == TILE_LEVEL { TILE_BYTES } else { BRANCH_BYTES };
    }
    if bytes > budget { Err(TooLarge::Pattern { budget }.into()) } else { Ok(()) }
}

/// A node no larger than a tile, in that tile's top-left corner.
fn tile_of(nodes: &[QuadNode], number: u32) -> Square {
    fn paint(nodes: &[QuadNode], number: u32, x: usize, y: usize, rows: &mut Rows) {
        match number.checked_sub(1).map(|index| nodes[index as usize]) {
            None => {}
            Some(QuadNode::Leaf(cells)) => {
                for (row, byte) in rows[y..].iter_mut().zip(cells.to_le_bytes()) {
                    *row |= u64::from(byte) << x;
                }
            }
            Some(QuadNode::Branch { level, quarters }) => {
                let half = 1 << (level - 1);
                for (index, quarter) in quarters.into_iter().enumerate() {
                    paint(nodes, quarter, x + index % 2 * half, y + index / 2 * half, rows);
                }
            }
        }
    }
    let mut rows = [0; 64];
    paint(nodes, number, 0, 0, &mut rows);
    Square::tile(rows)
}

#[derive(Default)]
struct NodeList {
    nodes: Vec<QuadNode>,
    by_content: FxHashMap<QuadNode, u32>,
    by_address: FxHashMap<usize, u32>,
    budget: u64,
}

impl NodeList {
    fn add_branch(&mut self, squares: &[Square; 4], level: u32) -> Result<u32, TooLarge> {
        yielding::offer(1 << 10);
        let mut quarters = [0; 4];
        for (number, square) in quarters.iter_mut().zip(squares) {
            *number = self.add_square(square, level - 1)?;
        }
        self.reserve(1)?;
        Ok(self.add(QuadNode::Branch { level, quarters }))
    }

    fn add_square(&mut self, square: &Square, level: u32) -> Result<u32, TooLarge> {
        if let Some(&number) = self.by_address.get(&square.address()) {
            return Ok(number);
        }
        let number = match square {
            Square::Empty => 0,
            Square::Tile(tile) => {
                self.reserve(NODES_PER_TILE)?;
                self.add_part(&tile.rows, 0, 0, TILE_LEVEL)
            }
            Square::Branch(branch) => deeper(|| self.add_branch(&branch.quarters, level))?,
        };
        self.by_address.insert(square.address(), number);
        Ok(number)
    }

    fn reserve(&mut self, nodes: usize) -> Result<(), TooLarge> {
        if (self.nodes.len() + nodes) as u64 > (self.budget / NODE_BYTES).min(u32::MAX.into()) {
            return Err(TooLarge::Pattern { budget: self.budget });
        }
        let reserved = self.nodes.try_reserve(nodes).and(self.by_content.try_reserve(nodes));
        reserved.map_err(|_| TooLarge::Refused)
    }

    fn add_part(&mut self, rows: &Rows, x: usize, y: usize, level: u32) -> u32 {
        if level == LEAF_LEVEL {
            let bytes = std::array::from_fn(|row| (rows[y + row] >> x) as u8);
            return self.add(QuadNode::Leaf(u64::from_le_bytes(bytes)));
        }
        let half = 1 << (level - 1);
        let quarter = |i: usize| self.add_part(rows, x + i % 2 * half, y + i / 2 * half, level - 1);
        let quarters = std::array::from_fn(quarter);
        self.add(QuadNode::Branch { level, quarters })
    }

    fn add(&mut self, node: QuadNode) -> u32 {
        if matches!(node, QuadNode::Leaf(0) | QuadNode::Branch { quarters: [0, 0, 0, 0], .. }) {
            return 0;
        }
        *self.by_content.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as u32
        })
    }
}
