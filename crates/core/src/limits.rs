//! The limits on size, which are checked before anything is allocated.

use std::fmt;
use std::sync::OnceLock;

/// A number of turns is read up to ten to this power.
pub const MAX_TURNS_EXPONENT: u32 = 1000;

/// The longest side of a [`Grid`](crate::Grid).
pub const MAX_SIDE: u64 = 2_000_000_000;

/// A [`Pattern`](crate::Pattern) spans at most two to this power cells each way.
pub const MAX_LEVEL: u32 = 4096;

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
    #[error("the system has no more memory to give")]
    Refused,
    /// Cells would have to be named by coordinates beyond 64 bits.
    #[error("the pattern reaches beyond 64-bit coordinates")]
    Coordinates,
    /// A pattern would span more than [`MAX_LEVEL`] allows.
    #[error("the pattern would be wider than the limit of 2^{MAX_LEVEL} cells")]
    Level,
}

struct Bytes(u64);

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
/// On Linux this is half the least of the machine's memory, the container's limit and the process's
/// limits on address space and data. Elsewhere it is 4 GiB, or 1 GiB on a 32-bit system.
pub fn default_memory_budget() -> u64 {
    static BUDGET: OnceLock<u64> = OnceLock::new();
    *BUDGET.get_or_init(|| (system_memory().unwrap_or(8 << 30) / 2).min(usize::MAX as u64 / 4))
}

#[cfg(target_os = "linux")]
fn system_memory() -> Option<u64> {
    use std::fs::read_to_string;
    use std::path::Path;

    fn number_after(text: &str, label: &str) -> Option<u64> {
        let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
        rest.split_whitespace().next()?.parse().ok()
    }

    let [machine, process, groups] = ["/proc/meminfo", "/proc/self/limits", "/proc/self/cgroup"]
        .map(|path| read_to_string(path).unwrap_or_default());
    let mut limits = vec![
        number_after(&machine, "MemTotal:").map(|kib| kib * 1024),
        number_after(&process, "Max address space"),
        number_after(&process, "Max data size"),
    ];
    for line in groups.lines() {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        // Every enclosing group's limit binds too.
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let limit = read_to_string(Path::new(root).join(group).join(file));
            limits.push(limit.ok().and_then(|text| number_after(&text, "")));
        }
    }
    limits.into_iter().flatten().min()
}

#[cfg(not(target_os = "linux"))]
fn system_memory() -> Option<u64> {
    None
}
