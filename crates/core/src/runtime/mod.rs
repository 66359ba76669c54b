//! The only code in the core that knows the operating system: the clock, memory and threads.
//!
//! It depends on nothing else in the crate. Where the system lacks or refuses something, the answer
//! is less of it, or `None`, and never a panic.

mod buffer;
mod memory;
mod stack;
mod threads;
pub mod yielding;

pub(crate) use buffer::Buffer;
#[cfg(target_arch = "x86_64")]
pub(crate) use buffer::{Executable, executable};
pub(crate) use memory::{has_room, memory_limit};
pub(crate) use stack::deeper;
pub(crate) use threads::{Fork, WorkerPool, cores, most_threads, spin_until};
// The standard library's clock, except in a browser, where that one panics.
pub(crate) use web_time::Instant;

/// An environment variable, unless it is unset or empty.
pub(crate) fn variable(name: &str) -> Option<String> {
    let value = std::env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().into_owned())
}
