//! Where things are in the checkout, and building them.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::process;

pub(crate) fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().expect("xtask lies in the workspace")
}

/// A cargo subcommand on this workspace, wherever it is started.
pub(crate) fn cargo(subcommand: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args([subcommand, "--manifest-path"]);
    cargo.arg(root().join("Cargo.toml"));
    cargo
}

/// Builds a package's program as `cargo install` would, and returns its path.
pub(crate) fn build_release(package: &str) -> Result<PathBuf> {
    let mut build = cargo("build");
    build.args(["--release", "--locked", "--package", package]);
    artifact(&mut build, |message| message["executable"].as_str().map(PathBuf::from))
}

/// Runs a build, and returns the first file that `file_of` finds in one of Cargo's messages.
pub(crate) fn artifact(
    build: &mut Command,
    file_of: impl Fn(&serde_json::Value) -> Option<PathBuf>,
) -> Result<PathBuf> {
    build.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
    let messages = process::output(build)?;
    let file = messages.lines().find_map(|line| file_of(&serde_json::from_str(line).ok()?));
    file.with_context(|| format!("{build:?} did not make the file that was wanted"))
}
