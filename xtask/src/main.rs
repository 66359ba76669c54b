//! Development tasks, run as `cargo xtask TASK`.

mod fixtures;
mod workspace;

use clap::Parser;

/// Development tasks for gridgame.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Fixtures(fixtures::Options),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Fixtures(options) => fixtures::run(&options),
    }
}
