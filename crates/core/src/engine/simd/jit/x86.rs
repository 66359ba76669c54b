//! Writes the machine code: `extern "sysv64" fn(above, centre, below, columns)`.
//!
//! The handful of instructions is encoded here, as an assembler crate would double the build time.

use crate::engine::logic::Program;
use crate::engine::simd::avx512::{CARRY_FROM_SUM, XOR};

/// A vector register. The first nine hold three columns of three; the rest are scratch.
type Register = u8;
const FIRST_SCRATCH: Register = 9;

/// `rdi`, `rsi` and `rdx`, which point at the three rows. `rcx` counts the columns down.
const ROWS: [u8; 3] = [7, 6, 2];

pub(super) fn generate(program: &Program) -> Vec<u8> {
    let mut code = Assembler::default();
    let column = |index: u8| [0, 1, 2].map(|row| index % 3 * 3 + row);
    code.load_column(program, column(0), 0);
    code.load_column(program, column(1), 1);

    // Three columns a round, so that the registers change roles and nothing has to move.
    let round = code.bytes.len();
    let mut exits = Vec::new();
    for index in 0..3 {
        code.load_column(program, column(index + 2), index + 2);
        let result = code.decide(program, [index, index + 1, index + 2].map(column));
        code.memory(STORE, result, ROWS[0], index + 1);
        code.bytes
            .extend([0x48, 0xff, 0xc9, 0x0f, 0x84, 0, 0, 0, 0]); // dec rcx; jz exit
        exits.push(code.bytes.len());
    }
    for row in ROWS {
        code.bytes.extend([0x48, 0x81, 0xc0 | row, 3 * 64, 0, 0, 0]); // add row, 3 blocks
    }
    code.bytes.extend([0xe9, 0, 0, 0, 0]); // jmp round
    let exit = code.bytes.len();
    code.aim(exit, round);
    exits.into_iter().for_each(|jump| code.aim(jump, exit));
    code.bytes.push(0xc3); // ret
    code.bytes
}

/// The opcode map and the opcode of `vmovdqa64` and `vpternlogq`.
type Opcode = (u8, u8);
const LOAD: Opcode = (1, 0x6f);
const STORE: Opcode = (1, 0x7f);
const GATE: Opcode = (3, 0x25);

#[derive(Default)]
struct Assembler {
    bytes: Vec<u8>,
}

impl Assembler {
    /// Loads three cells; for a counting rule, leaves their sum's bits around the middle one.
    fn load_column(&mut self, program: &Program, column: [Register; 3], offset: u8) {
        for (register, row) in column.into_iter().zip(ROWS) {
            self.memory(LOAD, register, row, offset);
        }
        if program.counts().is_some() {
            let [low, cell, high] = column;
            self.gate(XOR as u8, low, cell, high);
            self.gate(
                table(|high, cell, low| if high == cell { cell } else { !low }),
                high,
                cell,
                low,
            );
        }
    }

    /// The rule's verdict on the middle of three columns. The first may be overwritten.
    fn decide(&mut self, program: &Program, [left, middle, right]: [[Register; 3]; 3]) -> Register {
        let Some(counts) = program.counts() else {
            // The left column goes last, where the tree may overwrite it.
            let mirrored = |window: u16| window & 0o070 | window >> 6 | (window & 7) << 6;
            let verdicts: Vec<_> = (0..512)
                .map(|window| program.next(mirrored(window)))
                .collect();
            return self.tree(
                &verdicts,
                &[right, middle, left].concat(),
                FIRST_SCRATCH,
                true,
            );
        };
        let ([s, k, t], u) = (left, FIRST_SCRATCH);
        for (low, high, part) in [(s, k, 0), (t, u, 2)] {
            self.gate(XOR as u8, low, middle[part], right[part]);
            self.copy(high, low);
            self.gate(CARRY_FROM_SUM as u8, high, middle[part], right[part]);
        }
        let verdict = |index: usize| {
            let [cell, s, k, t, u] = [4, 3, 2, 1, 0].map(|bit| index >> bit & 1);
            counts.next(cell == 1, s + 2 * k + 2 * t + 4 * u)
        };
        self.tree(
            &(0..32).map(verdict).collect::<Vec<_>>(),
            &[middle[1], s, k, t, u],
            u + 1,
            true,
        )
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
        self.gate(
            table(|if_clear, input, if_set| if input { if_set } else { if_clear }),
            result,
            inputs[0],
            other,
        );
        result
    }

    /// `a = table(a, b, c)`.
    fn gate(&mut self, table: u8, a: Register, b: Register, c: Register) {
        self.prefix(GATE, a, b, c);
        self.bytes.extend([0xc0 | (a & 7) << 3 | c & 7, table]);
    }

    fn copy(&mut self, to: Register, from: Register) -> Register {
        self.prefix(LOAD, to, 0, from);
        self.bytes.push(0xc0 | (to & 7) << 3 | from & 7);
        to
    }

    /// Loads or stores the block that lies `offset` blocks past `row`.
    fn memory(&mut self, opcode: Opcode, register: Register, row: u8, offset: u8) {
        self.prefix(opcode, register, 0, row);
        self.bytes
            .extend([0x40 | (register & 7) << 3 | row, offset]);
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

    /// Aims the jump that ends at `end`.
    fn aim(&mut self, end: usize, target: usize) {
        let distance = target as i32 - end as i32;
        self.bytes[end - 4..end].copy_from_slice(&distance.to_le_bytes());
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
