//! The limits on size, which are checked before anything is allocated.

use std::fmt;

use crate::runtime::memory_limit;

/// A number of turns is read up to ten to this power.
pub const MAX_TURNS_EXPONENT: u32 = 1000;

/// The longest side of a [`Grid`](crate::Grid).
pub const MAX_SIDE: u64 = 2_000_000_000;

/// A [`Pattern`](crate::Pattern) spans at most two to this power cells each way.
pub const MAX_LEVEL: u32 = 4096;

/// The longest text of a [rule file](crate::Automaton::from_rule_file), in bytes.
pub const MAX_RULE_FILE_BYTES: usize = 16 << 20;

/// Something is beyond a limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// A grid has a side above [`MAX_SIDE`].
    #[error("a grid of {width}x{height} cells is too large: the limit is {MAX_SIDE} a side")]
    Side {
        /// The width that was asked for.
        width: u64,
        /// The height that was asked for.
        height: u64,
    },
    /// A grid, or the room to run it, does not fit the memory budget.
    #[error(
        "a grid of {width}x{height} cells is too large: it needs {} of memory, and the limit is {}",
        Bytes(*needed),
        Bytes(*budget)
    )]
    Grid {
        /// The width that was asked for.
        width: u64,
        /// The height that was asked for.
        height: u64,
        /// The bytes that it would take.
        needed: u64,
        /// The bytes that are allowed.
        budget: u64,
    },
    /// A pattern on the open plane does not fit the memory budget.
    #[error("the pattern is too large for the memory limit of {}", Bytes(*budget))]
    Pattern {
        /// The bytes that are allowed.
        budget: u64,
    },
    /// The system refused memory that was within the budget.
    #[error("the system has no more memory to give, within the limit of {}", Bytes(2 * default_memory_budget()))]
    Refused,
    /// Cells would have to be named by coordinates beyond 64 bits.
    #[error("the pattern reaches beyond 64-bit coordinates")]
    Coordinates,
    /// A pattern would span more than [`MAX_LEVEL`] allows.
    #[error("the pattern would be wider than the limit of 2^{MAX_LEVEL} cells")]
    Level,
    /// A search of soups does not fit the memory budget.
    #[error("the search needs {} of memory or more, and the limit is {}", Bytes(*needed), Bytes(*budget))]
    #[non_exhaustive]
    Soups {
        /// The bytes that it would take at least.
        needed: u64,
        /// The bytes that are allowed.
        budget: u64,
    },
}

pub(crate) struct Bytes(pub(crate) u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 7] = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        let unit = self.0.max(1).ilog(1024);
        let amount = self.0 as f64 / 1024f64.powi(unit as i32);
        write!(f, "{} {}", (amount * 10.0).round() / 10.0, UNITS[unit as usize])
    }
}

/// The bytes that a simulation may use unless told otherwise.
///
/// This is half of the machine's memory or, on Linux, of any lower limit on the container or the
/// process. It is at most 1 GiB on a 32-bit system, 256 MiB in WebAssembly, and 4 GiB where the
/// memory is not known.
pub fn default_memory_budget() -> u64 {
    (memory_limit().unwrap_or(8 << 30) / 2).min(usize::MAX as u64 / 4)
}
