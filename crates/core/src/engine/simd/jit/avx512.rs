//! AVX-512 code. A three-input gate takes its truth table as an immediate, so the rule becomes a
//! tree of selects with such gates for leaves: four for a Life-like rule, at most 64 for any other.
//!
//! A core that runs four gates a cycle may only manage two with three inputs, when all of those come
//! from its register file. So the adders use two-input gates where they can.

use super::code::{ALWAYS, Code, IF_LAST, ROWS};
use crate::rule::circuit::Circuit;

/// A vector register. The first twelve hold four columns of three; the rest are scratch.
type Register = u8;
const FIRST_SCRATCH: Register = 12;

pub(super) fn generate(circuit: &Circuit) -> Vec<u8> {
    let mut code = Code::new();
    let column = |index: u8| [0, 1, 2].map(|row| index % 4 * 3 + row);
    (0..3).for_each(|index| code.load_column(circuit, column(index), index));

    // Four columns a round, so that the registers change roles and nothing has to move. Each is
    // loaded a step before it is needed, which keeps more of the vector units busy.
    let round = code.here();
    let mut exits = Vec::new();
    for index in 0..4 {
        code.count_down();
        let past_load = code.jump(IF_LAST);
        code.load_column(circuit, column(index + 3), index + 3);
        code.aim(past_load, code.here());
        let result = code.decide(circuit, [index, index + 1, index + 2].map(column));
        code.memory(STORE, result, ROWS[0], index + 1);
        exits.push(code.jump(IF_LAST));
    }
    code.move_on(4);
    let again = code.jump(ALWAYS);
    code.aim(again, round);
    exits.into_iter().for_each(|exit| code.aim(exit, code.here()));
    code.finish()
}

/// The opcode map and the opcode of `vmovdqa64`, `vpxorq` and `vpternlogq`.
type Opcode = (u8, u8);
const LOAD: Opcode = (1, 0x6f);
const STORE: Opcode = (1, 0x7f);
const XOR: Opcode = (1, 0xef);
const GATE: Opcode = (3, 0x25);

impl Code {
    /// Loads three cells; for a counting rule, leaves their sum's bits around the middle one.
    fn load_column(&mut self, circuit: &Circuit, column: [Register; 3], offset: u8) {
        for (register, row) in column.into_iter().zip(ROWS) {
            self.memory(LOAD, register, row, offset);
        }
        if circuit.counts().is_some() {
            let [low, cell, high] = column;
            self.add([low, cell, high], high);
        }
    }

    /// Adds three bits. The sum's low bit replaces the first, and its high bit goes to `high`.
    fn add(&mut self, [low, second, third]: [Register; 3], high: Register) {
        self.operate(XOR, high, second, third);
        self.operate(XOR, low, low, high);
        let carry = table(|differ, low, second| if differ { !low } else { second });
        self.gate(carry, high, low, second);
    }

    /// The rule's verdict on the middle of three columns. The first may be overwritten.
    fn decide(&mut self, circuit: &Circuit, [left, middle, right]: [[Register; 3]; 3]) -> Register {
        let Some(counts) = circuit.counts() else {
            // The left column goes last, where the tree may overwrite it.
            let mirrored = |window: u16| window & 0o070 | window >> 6 | (window & 7) << 6;
            let verdicts: Vec<_> = (0..512).map(|window| circuit.next(mirrored(window))).collect();
            return self.tree(&verdicts, &[right, middle, left].concat(), FIRST_SCRATCH, true);
        };
        let ([s, k, t], u) = (left, FIRST_SCRATCH);
        self.add([s, middle[0], right[0]], k);
        self.add([t, middle[2], right[2]], u);
        let verdict = |index: usize| {
            let [cell, s, k, t, u] = [4, 3, 2, 1, 0].map(|bit| index >> bit & 1);
            counts.next(cell == 1, s + 2 * k + 2 * t + 4 * u)
        };
        self.tree(&(0..32).map(verdict).collect::<Vec<_>>(), &[middle[1], s, k, t, u], u + 1, true)
    }

    /// Computes the function with these `verdicts`, whose index has the first input for its top
    /// bit, in registers from `scratch` up. The `last` leaf may overwrite one of its inputs.
    fn tree(
        &mut self,
        verdicts: &[bool],
        inputs: &[Register],
        scratch: Register,
        last: bool,
    ) -> Register {
        if let [a, b, c] = *inputs {
            let result = if last { a } else { self.copy(scratch, a) };
            self.gate(table(|a, b, c| verdicts[index_of(a, b, c)]), result, b, c);
            return result;
        }
        let (if_clear, if_set) = verdicts.split_at(verdicts.len() / 2);
        if if_clear == if_set {
            return self.tree(if_set, &inputs[1..], scratch, last);
        }
        let result = self.tree(if_clear, &inputs[1..], scratch, false);
        let other = self.tree(if_set, &inputs[1..], scratch + 1, last);
        let select = table(|clear, input, set| if input { set } else { clear });
        self.gate(select, result, inputs[0], other);
        result
    }

    /// `result = opcode(a, b)`.
    fn operate(&mut self, opcode: Opcode, result: Register, a: Register, b: Register) {
        self.prefix(opcode, result, a, b);
        self.bytes.push(0xc0 | (result & 7) << 3 | b & 7);
    }

    /// `a = table(a, b, c)`.
    fn gate(&mut self, table: u8, a: Register, b: Register, c: Register) {
        self.operate(GATE, a, b, c);
        self.bytes.push(table);
    }

    fn copy(&mut self, to: Register, from: Register) -> Register {
        self.operate(LOAD, to, 0, from);
        to
    }

    /// Loads or stores the block that lies `offset` blocks past `row`.
    fn memory(&mut self, opcode: Opcode, register: Register, row: u8, offset: u8) {
        self.prefix(opcode, register, 0, row);
        self.bytes.extend([0x40 | (register & 7) << 3 | row, offset]);
    }

    /// The EVEX prefix, which holds the operands' upper bits inverted, and the opcode.
    fn prefix(&mut self, (map, opcode): Opcode, first: u8, second: u8, third: u8) {
        let clear = |operand: u8, bit: u8| !operand >> bit & 1;
        self.bytes.extend([
            0x62,
            clear(first, 3) << 7
                | clear(third, 4) << 6
                | clear(third, 3) << 5
                | clear(first, 4) << 4
                | map,
            0x85 | (!second & 15) << 3,
            0x40 | clear(second, 4) << 3,
            opcode,
        ]);
    }
}

fn index_of(a: bool, b: bool, c: bool) -> usize {
    4 * usize::from(a) + 2 * usize::from(b) + usize::from(c)
}

fn table(gate: impl Fn(bool, bool, bool) -> bool) -> u8 {
    (0..8)
        .map(|index| u8::from(gate(index & 4 != 0, index & 2 != 0, index & 1 != 0)) << index)
        .sum()
}
