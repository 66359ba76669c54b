//! Any function of the nine cells of a window, as a tree that asks for one cell after another.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::runtime::yielding;

/// The most entries of a tree: one for each node and state, of four bytes.
pub(crate) const MAX_ENTRIES: usize = 1 << 24;

/// Equal branches are stored once, so what could be billions of windows takes a few nodes.
#[derive(PartialEq, Eq)]
pub(crate) struct DecisionTree {
    states: usize,
    /// The cells that it asks for, numbered in reading order.
    order: Vec<usize>,
    /// A node is the place of its first entry, and has one for each state: the next node or, after
    /// the last question, the answer.
    entries: Vec<u32>,
    root: u32,
}

/// The tree would have more than [`MAX_ENTRIES`].
#[derive(Debug)]
pub(crate) struct TreeTooLarge;

impl DecisionTree {
    /// The tree of a function that takes in the cells of `order` one by one, through `step`, which
    /// is given the depth and the state. What it keeps of the cells so far must take few values.
    pub(crate) fn fold<A: Hash + Eq>(
        states: usize,
        order: &[usize],
        start: A,
        mut step: impl FnMut(&A, usize, u8) -> A,
        mut finish: impl FnMut(&A) -> u8,
    ) -> Result<Self, TreeTooLarge> {
        let mut fold = Fold {
            builder: TreeBuilder::new(states),
            known: order.iter().map(|_| FxHashMap::default()).collect(),
            visited: 0,
            step: &mut step,
            finish: &mut finish,
        };
        let root = fold.branch(start, 0)?;
        Ok(fold.builder.build(root, order))
    }

    pub(crate) fn states(&self) -> usize {
        self.states
    }

    /// Whether it asks for all cells of the window but those to the north-east and south-west.
    pub(crate) fn is_hexagonal(&self) -> bool {
        (0..9).all(|cell| self.order.contains(&cell) != matches!(cell, 2 | 6))
    }

    /// What becomes of the middle cell of a window, whose states are in reading order.
    pub(crate) fn next(&self, window: [u8; 9]) -> u8 {
        let down = |node: u32, &cell: &usize| self.entries[node as usize + window[cell] as usize];
        self.order.iter().fold(self.root, down) as u8
    }

    /// How far each cell that it asks for lies from a window's first, where rows are `stride` apart.
    pub(crate) fn offsets(&self, stride: usize) -> Vec<usize> {
        self.order.iter().map(|cell| cell / 3 * stride + cell % 3).collect()
    }

    /// What becomes of `N` cells in a row, the first of whose windows starts `cells`. They go down
    /// the tree together, so that their loads overlap.
    #[inline(always)]
    pub(crate) fn next_in_row<const N: usize>(&self, cells: &[u8], offsets: &[usize]) -> [u8; N] {
        let mut nodes = [self.root; N];
        for &offset in offsets {
            for (node, &state) in nodes.iter_mut().zip(&cells[offset..offset + N]) {
                *node = self.entries[*node as usize + usize::from(state)];
            }
        }
        nodes.map(|answer| answer as u8)
    }
}

/// Builds a tree from its last nodes up.
pub(crate) struct TreeBuilder {
    states: usize,
    entries: Vec<u32>,
    nodes: FxHashMap<Box<[u32]>, u32>,
}

impl TreeBuilder {
    pub(crate) fn new(states: usize) -> Self {
        Self { states, entries: Vec::new(), nodes: FxHashMap::default() }
    }

    /// The node with an entry for each state: all earlier nodes, or all answers.
    pub(crate) fn node(&mut self, entries: &[u32]) -> Result<u32, TreeTooLarge> {
        debug_assert_eq!(entries.len(), self.states);
        yielding::offer(entries.len());
        if let Some(&node) = self.nodes.get(entries) {
            return Ok(node);
        }
        let node = self.entries.len();
        if node + entries.len() > MAX_ENTRIES {
            return Err(TreeTooLarge);
        }
        self.entries.extend(entries);
        self.nodes.insert(entries.into(), node as u32);
        Ok(node as u32)
    }

    /// Every way down from `root` must pass one node for each cell of `order`.
    pub(crate) fn build(self, root: u32, order: &[usize]) -> DecisionTree {
        DecisionTree { states: self.states, order: order.into(), entries: self.entries, root }
    }
}

struct Fold<'a, A> {
    builder: TreeBuilder,
    /// For each depth, the node of each value that has come up there.
    known: Vec<FxHashMap<A, u32>>,
    /// The entries that were worked out, with those that turned out to be known.
    visited: usize,
    step: &'a mut dyn FnMut(&A, usize, u8) -> A,
    finish: &'a mut dyn FnMut(&A) -> u8,
}

impl<A: Hash + Eq> Fold<'_, A> {
    fn branch(&mut self, so_far: A, depth: usize) -> Result<u32, TreeTooLarge> {
        let Some(known) = self.known.get(depth) else {
            return Ok((self.finish)(&so_far).into());
        };
        if let Some(&node) = known.get(&so_far) {
            return Ok(node);
        }
        self.visited += self.builder.states;
        if self.visited > MAX_ENTRIES {
            return Err(TreeTooLarge);
        }
        let mut entries = [0; 256];
        let entries = &mut entries[..self.builder.states];
        for (state, entry) in entries.iter_mut().enumerate() {
            let further = (self.step)(&so_far, depth, state as u8);
            *entry = self.branch(further, depth + 1)?;
        }
        let node = self.builder.node(entries)?;
        self.known[depth].insert(so_far, node);
        Ok(node)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_of_nine_cells_takes_a_node_for_each_remainder_and_depth() {
        let add = |&sum: &u8, _, state| (sum + state) % 5;
        let tree = DecisionTree::fold(5, &[0, 1, 2, 3, 4, 5, 6, 7, 8], 0, add, |&sum| sum).unwrap();
        assert_eq!(tree.next([4, 4, 3, 0, 1, 2, 2, 0, 3]), 19 % 5);
        assert!(tree.entries.len() <= 5 * (1 + 8 * 5));
    }
}
