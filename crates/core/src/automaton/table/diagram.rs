//! Partial functions of a few cells, as decision diagrams that are cheap to merge.
//!
//! Unlike a [`DecisionTree`], a diagram skips the cells that do not matter, and has one edge for a
//! whole run of states. So a transition takes a few edges, however many states the rule has.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::error::{Limit, MAX_STEPS};
use crate::automaton::tree::{DecisionTree, MAX_ENTRIES, TreeBuilder};
use crate::runtime::yielding;

/// A function: an answer, the lack of one, or a question. Equal functions are the same node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node(u32);

impl Node {
    pub(super) const UNDECIDED: Self = Self(256);
    const FIRST_QUESTION: u32 = 257;

    pub(super) fn answer(state: u8) -> Self {
        Self(state.into())
    }

    fn is_answer(self) -> bool {
        self < Self::UNDECIDED
    }
}

/// A set of states. Equal sets compare equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct StateSet(Node);

/// Where the states lead that lie after the previous edge's, up to `last`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edge {
    last: u8,
    to: Node,
}

/// Which cell is asked for, and where each of its states leads.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Question {
    depth: usize,
    edges: Rc<[Edge]>,
}

pub(super) struct Diagram {
    last_state: u8,
    questions: Vec<Question>,
    nodes: FxHashMap<Question, Node>,
    merged: FxHashMap<(Node, Node), Node>,
    steps: usize,
}

impl Diagram {
    pub(super) fn new(states: usize) -> Self {
        Self {
            last_state: (states - 1) as u8,
            questions: Vec::new(),
            nodes: FxHashMap::default(),
            merged: FxHashMap::default(),
            steps: 0,
        }
    }

    /// The function that depends on the first cell alone.
    pub(super) fn by_first_cell(&mut self, to: impl Fn(u8) -> Node) -> Result<Node, Limit> {
        self.node(0, (0..=self.last_state).map(|last| Edge { last, to: to(last) }).collect())
    }

    pub(super) fn set(&mut self, states: &[u8]) -> Result<StateSet, Limit> {
        let mut to = [Node::UNDECIDED; 256];
        states.iter().for_each(|&state| to[usize::from(state)] = Node::answer(0));
        self.by_first_cell(|state| to[usize::from(state)]).map(StateSet)
    }

    /// What `then` says, if the cell at `depth` is in `set`. `then` asks only for later cells.
    pub(super) fn require(
        &mut self,
        depth: usize,
        set: StateSet,
        then: Node,
    ) -> Result<Node, Limit> {
        let Some(Question { edges, .. }) = self.question(set.0) else {
            return Ok(if set.0.is_answer() { then } else { Node::UNDECIDED });
        };
        let lead_on =
            |&edge: &Edge| if edge.to.is_answer() { Edge { to: then, ..edge } } else { edge };
        self.node(depth, edges.iter().map(lead_on).collect())
    }

    /// What `first` says and, where that is undecided, what `second` says.
    pub(super) fn or_else(&mut self, first: Node, second: Node) -> Result<Node, Limit> {
        if first == Node::UNDECIDED {
            return Ok(second);
        }
        if first.is_answer() || first == second || second == Node::UNDECIDED {
            return Ok(first);
        }
        if let Some(&node) = self.merged.get(&(first, second)) {
            return Ok(node);
        }
        let depth = self.depth(first).min(self.depth(second));
        let (mut edges, mut places) = (Vec::new(), [0, 0]);
        while edges.last().is_none_or(|edge: &Edge| edge.last < self.last_state) {
            let [a, b] = [self.edge(first, depth, places[0]), self.edge(second, depth, places[1])];
            let last = a.last.min(b.last);
            edges.push(Edge { last, to: self.or_else(a.to, b.to)? });
            places[0] += usize::from(a.last == last);
            places[1] += usize::from(b.last == last);
        }
        let node = self.node(depth, edges)?;
        self.merged.insert((first, second), node);
        Ok(node)
    }

    /// The tree of `root`, which decides everything. `order` has the window's cell for each depth.
    pub(super) fn tree(&self, root: Node, order: &[usize]) -> Result<DecisionTree, Limit> {
        // First find what the tree will hold at each depth, so that its size is known beforehand.
        let states = usize::from(self.last_state) + 1;
        let (mut layers, mut layer, mut size) = (Vec::new(), FxHashSet::from_iter([root]), 0);
        for depth in 0..order.len() {
            size += layer.len() * states;
            if size > MAX_ENTRIES {
                return Err(Limit::Entries);
            }
            let edges = layer.iter().flat_map(|&node| self.edges(node, depth));
            let below = edges.map(|edge| edge.to).collect();
            layers.push(std::mem::replace(&mut layer, below));
        }

        let mut builder = TreeBuilder::new(states);
        let mut below: FxHashMap<_, _> =
            layer.into_iter().map(|answer| (answer, answer.0)).collect();
        let mut entries = Vec::new();
        for (depth, layer) in layers.into_iter().enumerate().rev() {
            let build = |node| {
                entries.clear();
                for edge in self.edges(node, depth) {
                    entries.resize(usize::from(edge.last) + 1, below[&edge.to]);
                }
                Ok((node, builder.node(&entries)?))
            };
            below = layer.into_iter().map(build).collect::<Result<_, Limit>>()?;
        }
        Ok(builder.build(below[&root], order))
    }

    fn question(&self, node: Node) -> Option<&Question> {
        self.questions.get(node.0.checked_sub(Node::FIRST_QUESTION)? as usize)
    }

    fn depth(&self, node: Node) -> usize {
        self.question(node).map_or(usize::MAX, |question| question.depth)
    }

    /// A node that does not ask for the cell at `depth` has one edge there, to itself.
    fn edge(&self, node: Node, depth: usize, place: usize) -> Edge {
        match self.question(node) {
            Some(question) if question.depth == depth => question.edges[place],
            _ => Edge { last: self.last_state, to: node },
        }
    }

    fn edges(&self, node: Node, depth: usize) -> impl Iterator<Item = Edge> {
        let own = self.question(node).filter(|question| question.depth == depth);
        let count = own.map_or(1, |question| question.edges.len());
        (0..count).map(move |place| self.edge(node, depth, place))
    }

    /// All work ends in a node, so this is where it is counted.
    fn node(&mut self, depth: usize, mut edges: Vec<Edge>) -> Result<Node, Limit> {
        yielding::offer(16 * edges.len());
        const STEPS_OF_A_NODE: usize = 8;
        self.steps += STEPS_OF_A_NODE + edges.len();
        if self.steps > MAX_STEPS {
            return Err(Limit::Steps);
        }
        edges.dedup_by(|edge, previous| {
            let is_alike = edge.to == previous.to;
            if is_alike {
                previous.last = edge.last;
            }
            is_alike
        });
        if let [only] = edges[..] {
            return Ok(only.to);
        }
        let question = Question { depth, edges: edges.into() };
        Ok(*self.nodes.entry(question).or_insert_with_key(|question| {
            self.questions.push(question.clone());
            Node(Node::FIRST_QUESTION + self.questions.len() as u32 - 1)
        }))
    }
}
