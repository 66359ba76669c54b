//! How much memory the process may have.

use std::hint::black_box;
use std::sync::LazyLock;

struct Limits {
    memory: Option<u64>,
    address_space: Option<u64>,
}

static LIMITS: LazyLock<Limits> = LazyLock::new(system::limits);

/// The least of the machine's memory and of all limits that are set on the process, if known.
pub(crate) fn memory_limit() -> Option<u64> {
    LIMITS.memory
}

pub(super) fn address_space_limit() -> Option<u64> {
    LIMITS.address_space
}

/// Whether `bytes`, and a margin, can still be had. Ask before many small allocations, any of which
/// would abort the process if a limit on address space refused it.
pub(crate) fn has_room(bytes: usize) -> bool {
    const MARGIN: usize = 4 << 20;
    let mut probe = Vec::<u8>::new();
    address_space_limit().is_none()
        || probe.try_reserve_exact(bytes + MARGIN).is_ok() && black_box(&probe).is_empty()
}

/// `sysinfo` knows neither `memory.high` nor `ulimit`, so here the kernel's files are read directly.
#[cfg(target_os = "linux")]
mod system {
    use std::path::Path;

    use super::Limits;

    pub(super) fn limits() -> Limits {
        read_limits(&|path| std::fs::read_to_string(path).unwrap_or_default())
    }

    fn read_limits(read: &dyn Fn(&Path) -> String) -> Limits {
        let [machine, process, groups] =
            ["/proc/meminfo", "/proc/self/limits", "/proc/self/cgroup"]
                .map(|path| read(path.as_ref()));
        let address_space = number_after(&process, "Max address space");
        let mut limits = vec![
            number_after(&machine, "MemTotal:").map(|kib| kib * 1024),
            address_space,
            number_after(&process, "Max data size"),
        ];
        for line in groups.lines() {
            // Past `memory.high` a process is not killed, but it is slowed to a crawl.
            let (root, files, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
                [_, "", group] => ("/sys/fs/cgroup", &["memory.max", "memory.high"][..], group),
                [_, "memory", group] => {
                    ("/sys/fs/cgroup/memory", &["memory.limit_in_bytes"][..], group)
                }
                _ => continue,
            };
            // Every enclosing group's limit binds too.
            for group in Path::new(group.trim_start_matches('/')).ancestors() {
                let limit = |file| number_after(&read(&Path::new(root).join(group).join(file)), "");
                limits.extend(files.iter().map(limit));
            }
        }
        Limits { memory: limits.into_iter().flatten().min(), address_space }
    }

    fn number_after(text: &str, label: &str) -> Option<u64> {
        let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
        rest.split_whitespace().next()?.parse().ok()
    }

    #[test]
    fn the_least_limit_binds_wherever_it_is_set() {
        let unlimited = [
            ("/proc/meminfo", "MemTotal:  8 kB\nMemFree:  1 kB\n"),
            ("/proc/self/limits", "Max data size  unlimited  unlimited  bytes\n"),
            ("/proc/self/cgroup", "4:memory:/old\n0::/pod/box\n"),
            ("/sys/fs/cgroup/pod/box/memory.max", "max\n"),
        ];
        for (changed, least) in [
            (("/sys/fs/cgroup/pod/other/memory.max", "1\n"), 8192),
            (("/proc/self/limits", "Max address space  7000  9000  bytes\n"), 7000),
            (("/sys/fs/cgroup/pod/box/memory.high", "6000\n"), 6000),
            (("/sys/fs/cgroup/pod/memory.high", "5000\n"), 5000),
            (("/sys/fs/cgroup/memory.max", "4000\n"), 4000),
            (("/sys/fs/cgroup/memory/old/memory.limit_in_bytes", "3000\n"), 3000),
        ] {
            let read = |path: &Path| {
                let file = [changed].into_iter().chain(unlimited).find(|file| path == file.0);
                file.map_or("", |(_, text)| text).to_owned()
            };
            assert_eq!(read_limits(&read).memory, Some(least), "{changed:?}");
        }
    }
}

/// A browser does not tell. It could address 4 GiB, but a phone ends a page long before that.
#[cfg(target_family = "wasm")]
mod system {
    pub(super) fn limits() -> super::Limits {
        super::Limits { memory: Some(512 << 20), address_space: None }
    }
}

#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
mod system {
    use sysinfo::{MemoryRefreshKind, RefreshKind, System};

    use super::Limits;

    pub(super) fn limits() -> Limits {
        let wanted = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        let total = System::new_with_specifics(wanted).ok().map(|system| system.total_memory());
        Limits { memory: total.filter(|&bytes| bytes > 0), address_space: None }
    }
}
