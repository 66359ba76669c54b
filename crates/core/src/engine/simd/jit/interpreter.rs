//! Runs generated code without the processor, so that it is checked on one that lacks its
//! instructions. The decoder is not ours, and so also shows that the encodings are right.
//!
//! It panics at anything that the safety of [`RowCode::run`](super::RowCode::run) rules out.

use std::collections::HashMap;

use iced_x86::{Decoder, DecoderOptions, Instruction, Mnemonic, OpKind, Register};

use super::Block;
use super::code::SCRATCH_BLOCKS;

/// Each row, and then the scratch, starts at a multiple of this address.
const REGION: u64 = 1 << 20;
const WRITABLE: [u64; 2] = [0, 3];

struct Machine {
    integers: HashMap<Register, u64>,
    is_zero: bool,
    vectors: [[u64; 8]; 32],
    /// The words of each region, or `None` for those that have not been written.
    memory: [Vec<Option<u64>>; 4],
}

/// Calls `code`, which takes `words` words of each block, as `RowCode::run` does.
pub(super) fn run(code: &[u8], words: usize, rows: &mut [[Block; 9]; 3]) {
    let program: Vec<_> = Decoder::new(64, code, DecoderOptions::NONE).into_iter().collect();
    let mnemonics: Vec<_> = program.iter().map(Instruction::mnemonic).collect();
    assert!(matches!(mnemonics[..], [Mnemonic::Endbr64, .., Mnemonic::Vzeroupper, Mnemonic::Ret]));
    for word in (0..8).step_by(words) {
        let [above, centre, below] =
            rows.map(|row| row.iter().flat_map(|block| block.0.map(Some)).collect());
        let row = |index: u64| index * REGION + 8 * word as u64;
        let mut machine = Machine {
            integers: HashMap::from([
                (Register::RDI, row(0)),
                (Register::RSI, row(1)),
                (Register::RDX, row(2)),
                (Register::RCX, rows[0].len() as u64 - 2),
                (Register::R8, 3 * REGION),
            ]),
            is_zero: false,
            vectors: [[0x5eed_0f9a_4ba9_e001; 8]; 32],
            memory: [above, centre, below, vec![None; 8 * SCRATCH_BLOCKS]],
        };
        machine.call(&program);
        let written = machine.memory[0].iter().flatten();
        rows[0].iter_mut().flat_map(|block| &mut block.0).zip(written).for_each(|(a, b)| *a = *b);
    }
}

impl Machine {
    fn call(&mut self, program: &[Instruction]) {
        let mut at = 0;
        while program[at].mnemonic() != Mnemonic::Ret {
            let instruction = &program[at];
            at += 1;
            match instruction.mnemonic() {
                Mnemonic::Endbr64 | Mnemonic::Vzeroupper => {}
                Mnemonic::Je if !self.is_zero => {}
                Mnemonic::Je | Mnemonic::Jmp => {
                    let target = instruction.near_branch_target();
                    at = program.binary_search_by_key(&target, Instruction::ip).unwrap();
                }
                Mnemonic::Add => self.add(instruction, instruction.immediate(1)),
                Mnemonic::Dec => self.add(instruction, u64::MAX),
                _ => self.operate(instruction),
            }
        }
        assert_eq!(program[at - 1].mnemonic(), Mnemonic::Vzeroupper);
    }

    fn add(&mut self, instruction: &Instruction, amount: u64) {
        let integer = self.integers.get_mut(&instruction.op0_register()).unwrap();
        *integer = integer.wrapping_add(amount);
        self.is_zero = *integer == 0;
    }

    fn operate(&mut self, instruction: &Instruction) {
        assert!(instruction.op_mask() == Register::None && !instruction.is_broadcast());
        let word = |word: usize| {
            let operand = |operand: u32| self.read(instruction, operand, word);
            match instruction.mnemonic() {
                Mnemonic::Vmovdqa | Mnemonic::Vmovdqa64 => operand(1),
                Mnemonic::Vpand => operand(1) & operand(2),
                Mnemonic::Vpandn => !operand(1) & operand(2),
                Mnemonic::Vpor => operand(1) | operand(2),
                Mnemonic::Vpxor => operand(1) ^ operand(2),
                Mnemonic::Vpcmpeqd if operand(1) == operand(2) => !0,
                Mnemonic::Vpternlogq => gate(instruction.immediate8(), [0, 1, 2].map(operand)),
                other => panic!("{other:?} is not an instruction that we generate"),
            }
        };
        let bytes = match instruction.op0_kind() {
            OpKind::Register => instruction.op0_register().size(),
            _ => instruction.memory_size().size(),
        };
        let result: Vec<_> = (0..bytes / 8).map(word).collect();
        for (word, value) in result.into_iter().enumerate() {
            if instruction.op0_kind() == OpKind::Register {
                self.vectors[instruction.op0_register().number()][word] = value;
            } else {
                let (region, first) = self.address(instruction);
                assert!(WRITABLE.contains(&(region as u64)), "a row that is only lent is written");
                self.memory[region][first + word] = Some(value);
            }
        }
    }

    fn read(&self, instruction: &Instruction, operand: u32, word: usize) -> u64 {
        if instruction.op_kind(operand) == OpKind::Register {
            return self.vectors[instruction.op_register(operand).number()][word];
        }
        let (region, first) = self.address(instruction);
        self.memory[region][first + word].expect("scratch is read before it is written")
    }

    /// The region and the word of it that an instruction's memory operand starts at.
    fn address(&self, instruction: &Instruction) -> (usize, usize) {
        assert_eq!(instruction.memory_index(), Register::None);
        let base = self.integers[&instruction.memory_base()];
        let address = base.wrapping_add(instruction.memory_displacement64());
        assert!(address.is_multiple_of(instruction.memory_size().size() as u64), "not aligned");
        ((address / REGION) as usize, (address % REGION / 8) as usize)
    }
}

fn gate(table: u8, inputs: [u64; 3]) -> u64 {
    let minterm = |row: u8| {
        let literal = |(input, bit): (u64, u8)| if row & bit == 0 { !input } else { input };
        inputs.into_iter().zip([4, 2, 1]).map(literal).fold(!0, |all, literal| all & literal)
    };
    (0..8).filter(|row| table >> row & 1 == 1).map(minterm).fold(0, |any, term| any | term)
}
