//! Rust's standard library for WebAssembly.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::TARGET;
use crate::{process, workspace};

/// Has rustup install it. Where that cannot be, `build` compiles it from conda-forge's source.
pub(super) fn provide_standard_library(build: &mut Command) -> Result<()> {
    let rustc = |arguments: &[&str]| process::output(Command::new("rustc").args(arguments));
    if Path::new(rustc(&["--print", "target-libdir", "--target", TARGET])?.trim()).is_dir() {
        return Ok(());
    }
    let version = rustc(&["--version"])?;
    let package = format!("rust-src={}", version.split(' ').nth(1).unwrap_or_default());
    let source = workspace::root().join("target").join(package.replace('=', "-"));
    let library = source.join("lib/rustlib/src/rust/library");
    if !library.is_dir() {
        eprintln!("adding Rust's target {TARGET}");
        if process::output(Command::new("rustup").args(["target", "add", TARGET])).is_ok() {
            return Ok(());
        }
        let mut install = Command::new("micromamba");
        install.args(["create", "-qy", "-c", "conda-forge", "--no-deps", &package, "-p"]);
        process::output(install.arg(&source)).with_context(|| {
            format!("the site needs `rustup target add {TARGET}` to work, or else micromamba")
        })?;
    }
    build.arg("-Zbuild-std=std,panic_abort").env("RUSTC_BOOTSTRAP", "1");
    build.env("__CARGO_TESTS_ONLY_SRC_ROOT", library);
    Ok(())
}
