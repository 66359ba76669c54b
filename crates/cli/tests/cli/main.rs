//! The command line as its users meet it.

mod batch;
#[cfg(unix)]
mod check;
mod checkpoint;
mod errors;
mod explain;
#[cfg(unix)]
mod files;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod process;
mod run;
mod support;
#[cfg(unix)]
mod terminal;
