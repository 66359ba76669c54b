//! Streams that several threads may use.
//!
//! The lock hides behind a trait, so that a [`Console`](super::Console) is covariant in its
//! lifetime and whatever borrows it needs only one.

use std::io::{self, Read, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) trait SharedRead: Sync {
    fn read(&self, buffer: &mut [u8]) -> io::Result<usize>;
}

impl<R: Read + Send> SharedRead for Mutex<R> {
    fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        lock(self).read(buffer)
    }
}

pub(super) trait SharedWrite: Sync {
    fn write_all(&self, bytes: &[u8]) -> io::Result<()>;
    fn flush(&self) -> io::Result<()>;
}

impl<W: Write + Send> SharedWrite for Mutex<W> {
    fn write_all(&self, bytes: &[u8]) -> io::Result<()> {
        lock(self).write_all(bytes)
    }

    fn flush(&self) -> io::Result<()> {
        lock(self).flush()
    }
}

/// A panic on another thread ends the command anyway, so a poisoned lock is of no interest.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
