//! Finding few gates for a truth table.
//!
//! A function of many inputs is split on all but its last four, which leaves up to 32 functions of
//! those four. There are only 65,536 such functions. So once a few have been built, most of the
//! others are one or two gates away from the *pool* of all that has been built so far.

use rustc_hash::FxHashMap;

use super::bits::{Bits, Fill};
use super::netlist::{Gate, Wire};

/// Bit n is the output when the bits of n are the inputs.
type Truth = u32;

/// Those of the inputs themselves, from the last.
const INPUTS: [Truth; 5] = [0xaaaa_aaaa, 0xcccc_cccc, 0xf0f0_f0f0, 0xff00_ff00, 0xffff_0000];

/// The search for two gates tries this many of the pool as the outer gate's other inputs.
const OUTER_CHOICES: usize = 7;

/// A function of four inputs from its 16 `verdicts`.
fn truth_of(verdicts: &[bool]) -> Truth {
    (0..32).map(|row| Truth::from(verdicts[row % 16]) << row).sum()
}

/// The function with input `input` held at `value`.
fn cofactor(truth: Truth, input: usize, value: bool) -> Truth {
    let half = if value { (truth & INPUTS[input]) >> (1 << input) } else { truth & !INPUTS[input] };
    half | half << (1 << input)
}

/// The function with these `verdicts` in two-input gates. The first input is the index's top bit.
pub(super) fn two_input<'a>(verdicts: &[bool], inputs: &[Wire<'a>]) -> Wire<'a> {
    /// f = f0 ^ x & (f0 ^ f1), which takes a gate less than a select.
    fn split<'a>(leaves: &[Truth], inputs: &[Wire<'a>], pool: &mut TwoInputPool<'a>) -> Wire<'a> {
        let [input, rest @ ..] = inputs else { return pool.build(leaves[0]) };
        let (if_clear, if_set) = leaves.split_at(leaves.len() / 2);
        let difference: Vec<_> = if_clear.iter().zip(if_set).map(|(a, b)| a ^ b).collect();
        split(if_clear, rest, pool) ^ *input & split(&difference, rest, pool)
    }
    let (upper, lower) = inputs.split_at(inputs.len() - 4);
    let mut pool = TwoInputPool::default();
    lower.iter().rev().zip(INPUTS).for_each(|(&wire, truth)| _ = pool.add(truth, wire));
    pool.add(!0, inputs[0].recorder().fill(true));
    split(&verdicts.chunks(16).map(truth_of).collect::<Vec<_>>(), upper, &mut pool)
}

#[derive(Default)]
struct TwoInputPool<'a> {
    built: Vec<(Truth, Wire<'a>)>,
    /// What one more gate can make, and from which two of those.
    near: FxHashMap<Truth, (Gate, [usize; 2])>,
}

impl<'a> TwoInputPool<'a> {
    fn add(&mut self, truth: Truth, wire: Wire<'a>) -> Wire<'a> {
        let new = self.built.len();
        for (old, &(other, _)) in self.built.iter().enumerate() {
            self.near.insert(other.without(truth), (Gate::Without, [old, new]));
            self.near.extend(Gate::ALL.map(|gate| (gate.of(truth, other), (gate, [new, old]))));
        }
        self.built.push((truth, wire));
        wire
    }

    fn build(&mut self, truth: Truth) -> Wire<'a> {
        if let Some(&(_, wire)) = self.built.iter().find(|&&(built, _)| built == truth) {
            return wire;
        } else if truth == 0 {
            return self.built[0].1.recorder().fill(false);
        }
        let wire = if let Some(&(gate, [a, b])) = self.near.get(&truth) {
            self.built[a].1.gate(gate, self.built[b].1)
        } else {
            let mut built = self.built.iter().rev().map(|&(part, _)| part);
            let part = built.find(|part| self.near.contains_key(&(truth ^ part)));
            let input = (0..4).rfind(|&at| cofactor(truth, at, false) != truth).unwrap_or(0);
            let (if_clear, if_set) = (cofactor(truth, input, false), cofactor(truth, input, true));
            if part.is_none() {
                // This brings the second half of the split within reach.
                self.build(if_clear ^ if_set);
            }
            let part = part.unwrap_or(if_clear);
            self.build(part) ^ self.build(truth ^ part)
        };
        self.add(truth, wire)
    }
}

/// The function with these `verdicts` in three-input gates. The first input is the index's top bit.
pub(super) fn three_input<'a>(verdicts: &[bool], inputs: &[Wire<'a>]) -> Wire<'a> {
    /// The wire, and whether it is inverted, which the next gate takes in for nothing.
    fn split<'a>(
        leaves: &[Truth],
        inputs: &[Wire<'a>],
        pool: &mut ThreeInputPool,
        wires: &mut Vec<Wire<'a>>,
    ) -> (Wire<'a>, bool) {
        let [input, rest @ ..] = inputs else {
            let signal = pool.build(leaves[0], !0, &[3, 2, 1, 0]);
            pool.connect(wires);
            return (wires[signal], pool.truths[signal] != leaves[0]);
        };
        let (if_clear, if_set) = leaves.split_at(leaves.len() / 2);
        if if_clear == if_set {
            return split(if_set, rest, pool, wires);
        }
        let [if_clear, if_set] = [if_clear, if_set].map(|half| split(half, rest, pool, wires));
        let [clear, set] = [(1, if_clear), (0, if_set)]
            .map(|(at, (_, inverted))| if inverted { !INPUTS[at] } else { INPUTS[at] });
        (input.ternary(INPUTS[2].select(set, clear) as u8, if_clear.0, if_set.0), false)
    }
    let (upper, lower) = inputs.split_at(inputs.len() - 4);
    let leaves: Vec<_> = verdicts.chunks(16).map(truth_of).collect();
    let mut wires = lower.iter().rev().copied().collect();
    let (wire, inverted) = split(&leaves, upper, &mut ThreeInputPool::new(4), &mut wires);
    if inverted { wire.inverted() } else { wire }
}

/// A function of five inputs in three-input gates, found with more effort.
pub(super) struct OfFive {
    pool: ThreeInputPool,
    signal: usize,
    is_inverted: bool,
}

impl OfFive {
    /// Only the rows in `care` matter.
    pub(super) fn new(truth: Truth, care: Truth) -> Self {
        let attempt = |first: usize| {
            let mut pool = ThreeInputPool::new(5);
            let signal = pool.build(truth, care, &[0, 4, 3, 2, 1].map(|input| (first + input) % 5));
            Self { is_inverted: (pool.truths[signal] ^ truth) & care != 0, pool, signal }
        };
        (0..5).map(attempt).min_by_key(|it| it.pool.gates.len()).expect("there are five attempts")
    }

    /// The first input is the top bit of a row's number.
    pub(super) fn connect<'a>(&self, inputs: [Wire<'a>; 5]) -> Wire<'a> {
        let mut wires = inputs.into_iter().rev().collect();
        self.pool.connect(&mut wires);
        if self.is_inverted { wires[self.signal].inverted() } else { wires[self.signal] }
    }
}

/// *Signals* are numbered: first the inputs, then the gates.
struct ThreeInputPool {
    truths: Vec<Truth>,
    gates: Vec<(u8, [usize; 3])>,
}

impl ThreeInputPool {
    fn new(inputs: usize) -> Self {
        Self { truths: INPUTS[..inputs].to_vec(), gates: Vec::new() }
    }

    /// Adds a wire for each gate that has none yet.
    fn connect(&self, wires: &mut Vec<Wire>) {
        let missing = self.truths.len() - wires.len();
        for &(table, [a, b, c]) in &self.gates[self.gates.len() - missing..] {
            wires.push(wires[a].ternary(table, wires[b], wires[c]));
        }
    }

    /// A signal that is `truth` on the rows in `care`, or else an earlier one that is its inverse.
    /// Where nothing better is found, it is split on the inputs in this `order`.
    fn build(&mut self, truth: Truth, care: Truth, order: &[usize]) -> usize {
        let is_alike = |built: &Truth| [0, care].contains(&((built ^ truth) & care));
        if let Some(signal) = self.truths.iter().position(is_alike) {
            return signal;
        }
        let inputs = self.one_gate(truth, care).or_else(|| self.two_gates(truth, care));
        let inputs = inputs.unwrap_or_else(|| {
            let input = order[0];
            let [if_clear, if_set] = [!INPUTS[input], INPUTS[input]]
                .map(|half| self.build(truth, care & half, &order[1..]));
            [input, if_clear, if_set]
        });
        self.add(truth, care, inputs)
    }

    fn add(&mut self, truth: Truth, care: Truth, inputs: [usize; 3]) -> usize {
        let truths = inputs.map(|input| self.truths[input]);
        let rows = || (0..8).map(|row| (row, rows_with(truths, row)));
        let table = rows().map(|(row, rows)| u8::from(rows & care & truth != 0) << row).sum();
        self.truths.push(rows().filter(|(row, _)| table >> row & 1 == 1).map(|it| it.1).sum());
        self.gates.push((table, inputs));
        self.truths.len() - 1
    }

    /// Three signals that decide `truth`. The newest are tried first, as they are still in registers.
    fn one_gate(&self, truth: Truth, care: Truth) -> Option<[usize; 3]> {
        let pairs = (0..self.truths.len()).rev().flat_map(|a| (0..a).rev().map(move |b| (a, b)));
        pairs.into_iter().find_map(|(a, b)| {
            let open = self.undecided(truth, care, a, b);
            let decides = |&c: &usize| {
                let differs = self.truths[c] ^ truth;
                open.iter()
                    .fold(true, |all, &rows| all & (differs & rows == 0 || differs & rows == rows))
            };
            (0..b).find(decides).map(|c| [a, b, c])
        })
    }

    /// Builds a gate that decides `truth` together with two signals, and gives all three.
    fn two_gates(&mut self, truth: Truth, care: Truth) -> Option<[usize; 3]> {
        let choices = self.truths.len().min(OUTER_CHOICES);
        for (a, b) in (0..choices).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let open = self.undecided(truth, care, a, b);
            // On each set of rows that the two leave open, the gate may be `truth` or its inverse.
            let flips =
                (0..8).filter(|flips| (0..3).all(|at| flips >> at & 1 == 0 || open[at] != 0));
            for flips in flips {
                let inner = (0..3).fold(truth, |inner, at| inner ^ (open[at] * (flips >> at & 1)));
                if let Some(inputs) = self.one_gate(inner, open.iter().sum()) {
                    return Some([a, b, self.add(inner, open.iter().sum(), inputs)]);
                }
            }
        }
        None
    }

    /// For each value of two signals, its rows if `truth` is not the same on all of them.
    fn undecided(&self, truth: Truth, care: Truth, a: usize, b: usize) -> [Truth; 4] {
        let (a, b) = (self.truths[a], self.truths[b]);
        let open = |rows: Truth| if [0, rows].contains(&(truth & rows)) { 0 } else { rows };
        [a & b, a & !b, !a & b, !a & !b].map(|rows| open(rows & care))
    }
}

/// The rows on which three signals spell `value`, the first being its top bit.
fn rows_with(truths: [Truth; 3], value: u8) -> Truth {
    let literal = |(truth, bit): (Truth, u8)| if value & bit == 0 { !truth } else { truth };
    truths.into_iter().zip([4, 2, 1]).map(literal).fold(!0, |all, rows| all & rows)
}

impl Bits for Truth {}
