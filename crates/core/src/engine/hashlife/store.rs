//! Every distinct square that HashLife has met, and what became of it.

use bytemuck::{Pod, Zeroable};

use super::leaf::Leaf;
use super::table::{Item, Table, mix};

/// A square, by its number in the store. Equal squares of one level have equal numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Id(u32);

impl Id {
    /// Empty space, at every level.
    pub(super) const EMPTY: Self = Self(0);
    /// In place of a result that has not been worked out.
    pub(super) const UNKNOWN: Self = Self(u32::MAX);
    /// Sets leaves apart from nodes, so that no two nodes of different levels look alike.
    const LEAF: u32 = 1 << 31;

    fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    fn number(self) -> u32 {
        self.0 & !Self::LEAF
    }
}

pub(super) type Quarters = [Id; 4];

/// A square of 64 cells a side or more.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Node {
    pub(super) quarters: Quarters,
    /// Its middle after as many turns as a quarter of its side.
    pub(super) full: Id,
    /// Its middle after fewer turns: those of the leap whose tag is `partial_tag`.
    pub(super) partial: Id,
    pub(super) partial_tag: u32,
    padding: u32,
}

impl Node {
    #[inline(always)]
    fn new(quarters: Quarters) -> Self {
        Self {
            quarters,
            full: Id::UNKNOWN,
            partial: Id::UNKNOWN,
            partial_tag: 0,
            padding: 0,
        }
    }
}

impl Item for Node {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [upper, lower] = bytemuck::cast(self.quarters);
        mix(mix(upper, lower), 0)
    }

    #[inline(always)]
    fn same_key(&self, other: &Self) -> bool {
        bytemuck::cast::<_, u128>(self.quarters) == bytemuck::cast(other.quarters)
    }
}

/// The store has reached its budget.
pub(super) struct Full;

pub(super) struct Store {
    nodes: Table<Node>,
    leaves: Table<Leaf>,
    budget: u64,
}

impl Store {
    pub(super) fn new(budget: u64) -> Self {
        Self {
            nodes: Table::new(),
            leaves: Table::new(),
            budget,
        }
    }

    /// The share of the budget that is in use.
    pub(super) fn fullness(&self) -> f64 {
        let bytes = self.nodes.len() as u64 * Table::<Node>::ITEM_BYTES
            + self.leaves.len() as u64 * Table::<Leaf>::ITEM_BYTES;
        bytes as f64 / self.budget as f64
    }

    #[inline(always)]
    pub(super) fn node(&self, id: Id) -> &Node {
        self.nodes.get(id.0)
    }

    #[inline(always)]
    pub(super) fn node_mut(&mut self, id: Id) -> &mut Node {
        self.nodes.get_mut(id.0)
    }

    /// The quarters of a node of the lowest level.
    #[inline(always)]
    pub(super) fn leaves(&self, [a, b, c, d]: Quarters) -> [&Leaf; 4] {
        let leaf = |id: Id| self.leaves.get(id.number());
        [leaf(a), leaf(b), leaf(c), leaf(d)]
    }

    #[inline(always)]
    pub(super) fn add_leaf(&mut self, leaf: &Leaf) -> Result<Id, Full> {
        if leaf.is_empty() {
            return Ok(Id::EMPTY);
        }
        if self.leaves.spare() == 0 {
            self.reserve()?;
        }
        Ok(Id(self.leaves.intern(leaf, leaf.hash()) | Id::LEAF))
    }

    #[inline(always)]
    pub(super) fn join(&mut self, quarters: Quarters) -> Result<Id, Full> {
        self.join_all([quarters]).map(|[id]| id)
    }

    /// Several nodes at once, so that their cache misses overlap.
    #[inline(always)]
    pub(super) fn join_all<const N: usize>(
        &mut self,
        squares: [Quarters; N],
    ) -> Result<[Id; N], Full> {
        if self.nodes.spare() < N {
            self.reserve()?;
        }
        let (mut hashes, mut ids) = ([0; N], [Id::EMPTY; N]);
        for (hash, &quarters) in hashes.iter_mut().zip(&squares) {
            *hash = Node::new(quarters).hash();
            self.nodes.prefetch(*hash);
        }
        for index in 0..N {
            if bytemuck::cast::<_, u128>(squares[index]) != 0 {
                ids[index] = Id(self.nodes.intern(&Node::new(squares[index]), hashes[index]));
            }
        }
        Ok(ids)
    }

    #[cold]
    fn reserve(&mut self) -> Result<(), Full> {
        let most =
            |item_bytes: u64| usize::try_from(self.budget / item_bytes).unwrap_or(usize::MAX);
        let (most_nodes, most_leaves) = (
            most(Table::<Node>::ITEM_BYTES),
            most(Table::<Leaf>::ITEM_BYTES),
        );
        self.nodes
            .reserve(16, most_nodes)
            .and(self.leaves.reserve(1, most_leaves))
            .ok_or(Full)
    }

    /// Drops every square that `roots` do not lead to, and numbers the rest anew.
    pub(super) fn collect(&mut self, roots: &mut Quarters, keep_results: bool) {
        // Old numbers to new ones, for nodes and for leaves. At first they only mark what is kept.
        let mut numbers = [vec![0u32; self.nodes.len()], vec![0u32; self.leaves.len()]];
        let mut waiting = roots.to_vec();
        while let Some(id) = waiting.pop() {
            if id == Id::EMPTY || id == Id::UNKNOWN {
                continue;
            }
            let mark = &mut numbers[usize::from(id.is_leaf())][id.number() as usize];
            if std::mem::replace(mark, 1) == 0 && !id.is_leaf() {
                let node = self.node(id);
                waiting.extend(node.quarters);
                waiting.extend(
                    [node.full, node.partial]
                        .into_iter()
                        .filter(|_| keep_results),
                );
            }
        }
        for numbers in &mut numbers {
            numbers
                .iter_mut()
                .filter(|mark| **mark == 1)
                .zip(1..)
                .for_each(|(mark, new)| *mark = new);
        }

        let renamed = |id: Id| match numbers[usize::from(id.is_leaf())].get(id.number() as usize) {
            _ if id == Id::EMPTY => id,
            None | Some(0) => Id::UNKNOWN,
            Some(new) => Id(new | id.0 & Id::LEAF),
        };
        self.leaves
            .compact(|number, leaf| (numbers[1][number as usize] != 0).then_some(*leaf));
        self.nodes.compact(|number, node| {
            let kept = || Node {
                quarters: node.quarters.map(renamed),
                full: renamed(node.full),
                partial: renamed(node.partial),
                ..*node
            };
            (numbers[0][number as usize] != 0).then(kept)
        });
        *roots = roots.map(renamed);
    }
}
