//! Memory from the system: zeroed arrays that ask for huge pages when they are large, and code.
//!
//! With small pages, first touching a large grid costs as much as twenty turns, and a hash table
//! misses the address cache on nearly every probe.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use super::memory::has_room;

const HUGE_PAGE: usize = 2 << 20;

/// A huge page counts in full once it is touched, so a few buffers would overrun a smaller budget.
const LEAST_BUDGET_FOR_HUGE_PAGES: u64 = 64 << 20;

pub(crate) enum Buffer<T> {
    Small(Vec<T>),
    Large(MmapMut, usize),
}

impl<T: Pod> Buffer<T> {
    /// `None` if the system refuses the memory. `budget` is that of which the buffer is a part.
    pub(crate) fn zeroed(len: usize, budget: u64) -> Option<Self> {
        let bytes = len.checked_mul(size_of::<T>())?;
        if bytes < HUGE_PAGE / 2 || cfg!(target_family = "wasm") {
            return bytemuck::allocation::try_zeroed_vec(len).ok().map(Self::Small);
        }
        // Linux aligns a mapping to huge pages when its length is a multiple of them.
        let mapping = MmapMut::map_anon(bytes.checked_next_multiple_of(HUGE_PAGE)?).ok()?;
        if budget >= LEAST_BUDGET_FOR_HUGE_PAGES {
            #[cfg(target_os = "linux")]
            let _only_a_hint = mapping.advise(memmap2::Advice::HugePage);
        }
        has_room(0).then_some(Self::Large(mapping, bytes))
    }

    /// Moves the items into a longer buffer, whose further items are zero.
    pub(crate) fn grow(&mut self, len: usize, budget: u64) -> Option<()> {
        let mut longer = Self::zeroed(len, budget)?;
        longer[..self.len()].copy_from_slice(self);
        *self = longer;
        Some(())
    }
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Self::Small(Vec::new())
    }
}

impl<T: Pod> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        Self::Small(self.to_vec())
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Self::Small(items) => items,
            Self::Large(mapping, bytes) => bytemuck::cast_slice(&mapping[..*bytes]),
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Small(items) => items,
            Self::Large(mapping, bytes) => bytemuck::cast_slice_mut(&mut mapping[..*bytes]),
        }
    }
}

#[cfg(target_arch = "x86_64")]
pub(crate) type Executable = memmap2::Mmap;

/// A read-only copy of machine code that can be run, unless the system forbids that. It is never
/// writable and executable at once.
#[cfg(target_arch = "x86_64")]
pub(crate) fn executable(code: &[u8]) -> Option<Executable> {
    let mut mapping = MmapMut::map_anon(code.len()).ok()?;
    mapping.copy_from_slice(code);
    mapping.make_exec().ok()
}
