//! All that differs between the desktop and a browser, short of the window itself (`ui/host`).
//!
//! Each side has a `files` and a `worker` with the same functions, and all of them block. On the
//! desktop they are the file system and threads. In a browser they are the page's storage, the files
//! that it was given, downloads, and workers that take turns on the page's one thread.

#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub(crate) use native::{files, worker};
#[cfg(target_family = "wasm")]
pub(crate) use web::{files, page, worker};

pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");
