//! Development tasks, run as `cargo xtask TASK`.

mod bench;
mod dist;
mod fixtures;
mod golly;
mod process;
mod web;
mod workspace;

use clap::Parser;

/// Development tasks for gridgame.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Fixtures(fixtures::Options),
    Golly(golly::Options),
    Bench(bench::Options),
    Dist(dist::Options),
    Web(web::Options),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Fixtures(options) => fixtures::run(&options),
        Task::Golly(options) => golly::run(&options),
        Task::Bench(options) => bench::run(&options),
        Task::Dist(options) => dist::run(&options),
        Task::Web(options) => web::run(&options),
    }
}
