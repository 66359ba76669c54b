//! The frame of the generated function, which is an [`Entry`].
//!
//! The handful of instructions is encoded here, as an assembler crate would double the build time.

use crate::engine::simd::Block;

/// Takes three rows, the number of columns to compute, and [`SCRATCH_BLOCKS`] of its own.
pub(super) type Entry =
    unsafe extern "sysv64" fn(*mut u64, *const u64, *const u64, usize, *mut Block);

/// `rdi`, `rsi` and `rdx`, which point at the three rows. `rcx` counts the columns down.
pub(super) const ROWS: [u8; 3] = [7, 6, 2];

/// `r8`, which points at the room for values that do not fit the registers.
pub(super) const SCRATCH: u8 = 8;
pub(super) const SCRATCH_BLOCKS: usize = 48;

/// `jmp`, and `jz` after the count has gone down. No vector instruction changes the flags.
pub(super) const ALWAYS: &[u8] = &[0xe9];
pub(super) const IF_LAST: &[u8] = &[0x0f, 0x84];

pub(super) struct Code {
    pub(super) bytes: Vec<u8>,
}

impl Code {
    /// Opens with `endbr64`, which a processor that tracks indirect calls demands at their target.
    pub(super) fn new() -> Self {
        Self { bytes: vec![0xf3, 0x0f, 0x1e, 0xfa] }
    }

    pub(super) fn here(&self) -> usize {
        self.bytes.len()
    }

    /// `dec rcx`.
    pub(super) fn count_down(&mut self) {
        self.bytes.extend([0x48, 0xff, 0xc9]);
    }

    /// `add` to each row's pointer.
    pub(super) fn move_on(&mut self, blocks: u32) {
        for row in ROWS {
            self.bytes.extend([0x48, 0x81, 0xc0 | row]);
            self.bytes.extend((64 * blocks).to_le_bytes());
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

    /// `vzeroupper`, without which SSE code in the caller would be slowed, and `ret`.
    pub(super) fn finish(mut self) -> Vec<u8> {
        self.bytes.extend([0xc5, 0xf8, 0x77, 0xc3]);
        self.bytes
    }
}
