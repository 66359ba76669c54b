//! A rule as a list of two-input gates.
//!
//! Its [`Logic`] is run once on [`Wire`]s, which write down what is done to them. All that it
//! looks up by the rule is decided on the way, and constants and repeated gates fold away.

use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, BitXor};

use rustc_hash::FxHashMap;

use super::bits::{Bits, Fill, Logic};

/// The position of a node in its netlist.
pub(crate) type Value = usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Gate {
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Constant(bool),
    /// One of the six values of the two lines before the newest.
    Kept(u8),
    /// One of the newest line's three cells.
    Cell(usize),
    Gate(Gate, [Value; 2]),
}

/// One step along a row. Every node follows its inputs.
pub(crate) struct Netlist {
    pub(crate) nodes: Vec<Node>,
    /// The newest line, digested.
    pub(crate) line: [Value; 3],
    pub(crate) verdict: Value,
}

impl Netlist {
    pub(super) fn of<L: Logic>(logic: &L) -> Self {
        let recorder = &Recorder::default();
        let kept = |line: u8| [0, 1, 2].map(|place| recorder.wire(Node::Kept(3 * line + place)));
        let line = L::line([0, 1, 2].map(|row| recorder.wire(Node::Cell(row))));
        let verdict = logic.next(&logic.constants(recorder), [kept(0), kept(1), line]);
        let (line, verdict) = (line.map(|wire| wire.value), verdict.value);
        Self { nodes: recorder.nodes.take(), line, verdict }
    }

    /// For each value, the nodes that read it on the way to `outputs`, last first. An output is read
    /// once more, past the end.
    pub(crate) fn readers(&self, outputs: &[Value]) -> Vec<Vec<Value>> {
        let mut readers = vec![Vec::new(); self.nodes.len()];
        outputs.iter().for_each(|&output| readers[output].push(self.nodes.len()));
        for (value, node) in self.nodes.iter().enumerate().rev() {
            if let (Node::Gate(_, inputs), false) = (node, readers[value].is_empty()) {
                inputs.iter().for_each(|&input| readers[input].push(value));
            }
        }
        readers
    }
}

#[derive(Default)]
struct Recorder {
    nodes: RefCell<Vec<Node>>,
    known: RefCell<FxHashMap<Node, Value>>,
}

#[derive(Clone, Copy)]
struct Wire<'a> {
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

impl Wire<'_> {
    fn gate(self, gate: Gate, other: Self) -> Self {
        for (wire, other) in [(self, other), (other, self)] {
            match (gate, self.recorder.nodes.borrow()[wire.value]) {
                (Gate::And, Node::Constant(false)) | (Gate::Or, Node::Constant(true)) => {
                    return wire;
                }
                (Gate::And, Node::Constant(true)) | (_, Node::Constant(false)) => return other,
                _ => {}
            }
        }
        let inputs = [self.value.min(other.value), self.value.max(other.value)];
        match (gate, self.value == other.value) {
            (Gate::Xor, true) => self.recorder.fill(false),
            (_, true) => self,
            (_, false) => self.recorder.wire(Node::Gate(gate, inputs)),
        }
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

impl Bits for Wire<'_> {}
