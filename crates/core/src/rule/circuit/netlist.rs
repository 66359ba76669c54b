//! A rule as a list of gates.
//!
//! Its [`Gates`](super::Gates) are run once on [`Wire`]s, which write down what is done to them. All
//! that they look up by the rule is decided on the way, and constants and repeated gates fold away.

use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, BitXor};

use rustc_hash::FxHashMap;

use super::bits::{Bits, Fill};

/// The position of a node in its netlist.
pub(crate) type Value = usize;

/// Which gates there are to build with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    TwoInput,
    ThreeInput,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Gate {
    And,
    Or,
    Xor,
    /// The first and not the second.
    Without,
}

impl Gate {
    pub(super) const ALL: [Self; 4] = [Self::And, Self::Or, Self::Xor, Self::Without];

    pub(super) fn of<V: Bits>(self, first: V, second: V) -> V {
        match self {
            Self::And => first & second,
            Self::Or => first | second,
            Self::Xor => first ^ second,
            Self::Without => first.without(second),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Constant(bool),
    /// One of the six values of the two lines before the first.
    Kept(u8),
    Cell {
        line: usize,
        row: usize,
    },
    Gate(Gate, [Value; 2]),
    /// Bit 4a + 2b + c of the table is the output for the inputs a, b and c.
    Ternary(u8, [Value; 3]),
    /// What the middle cell of the line before `line` becomes.
    Verdict {
        line: usize,
        value: Value,
    },
}

impl Node {
    pub(crate) fn inputs(&self) -> &[Value] {
        match self {
            Self::Gate(_, inputs) => inputs,
            Self::Ternary(_, inputs) => inputs,
            Self::Verdict { value, .. } => std::slice::from_ref(value),
            _ => &[],
        }
    }
}

/// Some steps along a row. Every node follows its inputs.
pub(crate) struct Netlist {
    pub(crate) nodes: Vec<Node>,
    /// How many lines it takes in.
    pub(crate) lines: usize,
    /// The last two of them, digested.
    pub(crate) kept: [Value; 6],
}

impl Netlist {
    /// Takes in that many `lines`, each through `digest`, and gives a verdict wherever `next` has one
    /// for the window that ends with it. `next` is also told whether that line is an odd one.
    pub(super) fn record(
        basis: Basis,
        lines: usize,
        digest: impl Fn([Wire; 3]) -> [Wire; 3],
        next: impl Fn([[Wire; 3]; 3], bool) -> Option<Wire>,
    ) -> Self {
        let recorder = &Recorder { basis, nodes: RefCell::default(), known: RefCell::default() };
        let mut kept =
            [0, 3].map(|first| [0, 1, 2].map(|at| recorder.wire(Node::Kept(first + at))));
        for line in 0..lines {
            let newest = digest([0, 1, 2].map(|row| recorder.wire(Node::Cell { line, row })));
            if let Some(Wire { value, .. }) = next([kept[0], kept[1], newest], line % 2 == 1) {
                recorder.wire(Node::Verdict { line, value });
            }
            kept = [kept[1], newest];
        }
        let kept = std::array::from_fn(|at| kept[at / 3][at % 3].value);
        Self { nodes: recorder.nodes.take(), lines, kept }
    }

    /// For each value, the nodes that read it on the way to an output, last first. What is kept is
    /// read once more, past the end.
    pub(crate) fn readers(&self) -> Vec<Vec<Value>> {
        let mut readers = vec![Vec::new(); self.nodes.len()];
        self.kept.iter().for_each(|&output| readers[output].push(self.nodes.len()));
        for (value, node) in self.nodes.iter().enumerate().rev() {
            if matches!(node, Node::Verdict { .. }) || !readers[value].is_empty() {
                node.inputs().iter().for_each(|&input| readers[input].push(value));
            }
        }
        readers
    }
}

pub(super) struct Recorder {
    basis: Basis,
    nodes: RefCell<Vec<Node>>,
    known: RefCell<FxHashMap<Node, Value>>,
}

#[derive(Clone, Copy)]
pub(super) struct Wire<'a> {
    recorder: &'a Recorder,
    value: Value,
}

impl Recorder {
    fn wire(&self, node: Node) -> Wire<'_> {
        let mut nodes = self.nodes.borrow_mut();
        let value = *self.known.borrow_mut().entry(node).or_insert_with(|| {
            nodes.push(node);
            nodes.len() - 1
        });
        Wire { recorder: self, value }
    }
}

impl<'a> Fill for &'a Recorder {
    type Bits = Wire<'a>;

    fn fill(self, bit: bool) -> Wire<'a> {
        self.wire(Node::Constant(bit))
    }
}

impl<'a> Wire<'a> {
    pub(super) fn recorder(self) -> &'a Recorder {
        self.recorder
    }

    pub(super) fn gate(self, gate: Gate, other: Self) -> Self {
        let constant = |wire: Self| match self.recorder.nodes.borrow()[wire.value] {
            Node::Constant(bit) => Some(bit),
            _ => None,
        };
        match (gate, constant(self), constant(other)) {
            (Gate::And | Gate::Without, Some(false), _) | (Gate::Or, Some(true), _) => self,
            (Gate::And, _, Some(false)) | (Gate::Or, _, Some(true)) => other,
            (Gate::And, _, Some(true)) | (_, _, Some(false)) => self,
            (Gate::And, Some(true), _) | (_, Some(false), _) => other,
            (Gate::And | Gate::Or, ..) if self.value == other.value => self,
            _ if self.value == other.value => self.recorder.fill(false),
            (Gate::Without, ..) => self.recorder.wire(Node::Gate(gate, [self.value, other.value])),
            _ => {
                let inputs = [self.value.min(other.value), self.value.max(other.value)];
                self.recorder.wire(Node::Gate(gate, inputs))
            }
        }
    }

    /// See [`Node::Ternary`]. The basis must have such gates.
    pub(super) fn ternary(self, table: u8, second: Self, third: Self) -> Self {
        self.recorder.wire(Node::Ternary(table, [self.value, second.value, third.value]))
    }

    pub(super) fn inverted(self) -> Self {
        self.ternary(0x01, self, self)
    }
}

macro_rules! recorded {
    ($($operator:ident $method:ident $gate:ident),*) => {$(
        impl $operator for Wire<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.gate(Gate::$gate, other)
            }
        }
    )*};
}

recorded!(BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor);

impl Bits for Wire<'_> {
    fn without(self, other: Self) -> Self {
        self.gate(Gate::Without, other)
    }

    fn add(self, second: Self, third: Self) -> (Self, Self) {
        match self.recorder.basis {
            Basis::TwoInput => super::bits::add_by_twos(self, second, third),
            Basis::ThreeInput => {
                let low = self.ternary(super::bits::XOR, second, third);
                (low, low.ternary(super::bits::CARRY_FROM_SUM, second, third))
            }
        }
    }
}
