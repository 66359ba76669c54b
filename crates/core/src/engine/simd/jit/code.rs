//! The instructions of the generated function, which is an [`Entry`].
//!
//! The handful that it needs is encoded here, as an assembler crate would double the build time.

use crate::engine::simd::Block;
use crate::rule::circuit::Basis;

/// Takes three rows, the number of columns to compute, and [`SCRATCH_BLOCKS`] of its own.
pub(super) type Entry =
    unsafe extern "sysv64" fn(*mut u64, *const u64, *const u64, usize, *mut Block);

/// `rdi`, `rsi` and `rdx`, which point at the three rows. `rcx` counts the columns down.
pub(super) const ROWS: [u8; 3] = [7, 6, 2];

/// `r8`, which points at the room for values that do not fit the registers.
pub(super) const SCRATCH: u8 = 8;
pub(super) const SCRATCH_BLOCKS: usize = 48;

/// `jmp`, and `jz` after the count has gone down.
pub(super) const ALWAYS: &[u8] = &[0xe9];
pub(super) const IF_LAST: &[u8] = &[0x0f, 0x84];

/// The opcode map and the opcode of a vector instruction.
pub(super) type Opcode = (u8, u8);
pub(super) const LOAD: Opcode = (1, 0x6f);
pub(super) const STORE: Opcode = (1, 0x7f);
pub(super) const AND: Opcode = (1, 0xdb);
/// The second operand and not the first.
pub(super) const AND_NOT: Opcode = (1, 0xdf);
pub(super) const OR: Opcode = (1, 0xeb);
pub(super) const XOR: Opcode = (1, 0xef);
/// `vpcmpeqd`, for AVX2 alone.
pub(super) const EQUAL: Opcode = (1, 0x76);
/// `vpternlogq`, for AVX-512 alone. Its result is also its first input, and its table follows it.
pub(super) const TERNARY: Opcode = (3, 0x25);

pub(super) type Register = u8;

/// For an operand that is not used, as the encoding asks.
pub(super) const ANY: Register = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    Register(Register),
    /// The register that points there, and the offset.
    Memory(u8, i32),
}

/// AVX2 code for two-input gates, or AVX-512 code for three-input ones.
pub(super) struct Code {
    pub(super) basis: Basis,
    pub(super) bytes: Vec<u8>,
}

impl Code {
    /// Opens with `endbr64`, which a processor that tracks indirect calls demands at their target.
    pub(super) fn new(basis: Basis) -> Self {
        Self { basis, bytes: vec![0xf3, 0x0f, 0x1e, 0xfa] }
    }

    /// The bytes of a vector. There are half as many vector registers.
    pub(super) fn width(&self) -> u8 {
        match self.basis {
            Basis::TwoInput => 32,
            Basis::ThreeInput => 64,
        }
    }

    pub(super) fn here(&self) -> usize {
        self.bytes.len()
    }

    /// `dec rcx`.
    pub(super) fn count_down(&mut self) {
        self.bytes.extend([0x48, 0xff, 0xc9]);
    }

    /// `add` to each row's pointer.
    pub(super) fn move_on(&mut self, blocks: usize) {
        for row in ROWS {
            self.bytes.extend([0x48, 0x81, 0xc0 | row]);
            self.bytes.extend((64 * blocks as u32).to_le_bytes());
        }
    }

    /// Returns where the jump ends, for [`aim`](Self::aim).
    pub(super) fn jump(&mut self, opcode: &[u8]) -> usize {
        self.bytes.extend(opcode.iter().chain(&[0; 4]));
        self.here()
    }

    /// Aims the jump that ends at `end`.
    pub(super) fn aim(&mut self, end: usize, target: usize) {
        let distance = target as i32 - end as i32;
        self.bytes[end - 4..end].copy_from_slice(&distance.to_le_bytes());
    }

    /// `result = opcode(first, second)`. Both kinds of prefix hold the operands' upper bits inverted.
    pub(super) fn operate(
        &mut self,
        (map, opcode): Opcode,
        result: Register,
        first: Register,
        second: Operand,
    ) {
        let (Operand::Register(base) | Operand::Memory(base, _)) = second;
        let clear = |operand: u8, bit: u8| !operand >> bit & 1;
        let upper = clear(result, 3) << 7 | clear(base, 4) << 6 | clear(base, 3) << 5 | map;
        let middle = (!first & 15) << 3 | 0x05;
        let scale = match self.basis {
            Basis::TwoInput => {
                self.bytes.extend([0xc4, upper, middle]);
                1
            }
            Basis::ThreeInput => {
                let last = 0x40 | clear(first, 4) << 3;
                self.bytes.extend([0x62, upper | clear(result, 4) << 4, middle | 0x80, last]);
                // A short offset counts whole vectors here.
                64
            }
        };
        let operands = (result & 7) << 3 | base & 7;
        match second {
            Operand::Register(_) => self.bytes.extend([opcode, 0xc0 | operands]),
            Operand::Memory(_, offset) => match i8::try_from(offset / scale) {
                Ok(short) => self.bytes.extend([opcode, 0x40 | operands, short as u8]),
                Err(_) => {
                    self.bytes.extend([opcode, 0x80 | operands]);
                    self.bytes.extend(offset.to_le_bytes());
                }
            },
        }
    }

    /// `vzeroupper`, without which SSE code in the caller would be slowed, and `ret`.
    pub(super) fn finish(mut self) -> Vec<u8> {
        self.bytes.extend([0xc5, 0xf8, 0x77, 0xc3]);
        self.bytes
    }
}
