//! The gate limit, and the best of several runs.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use gridgame_core::{InstructionSet, Settings};

use crate::process::{self, Transcript};

/// Seconds after which any program counts as stuck.
pub(super) const PATIENCE: f64 = 120.0;

/// The cell updates a second of one core that does nothing but vector logic. It is defined for
/// AVX2 and AVX-512 alone.
pub(super) fn gate_limit(set: InstructionSet) -> f64 {
    if !matches!(set, InstructionSet::Avx2 | InstructionSet::Avx512) {
        return f64::NAN;
    }
    let rate = |rounds| {
        let start = Instant::now();
        let updates = set.run_gates(black_box(rounds)) as f64;
        let seconds = start.elapsed().as_secs_f64();
        (updates / seconds, seconds)
    };
    let mut rounds = 1 << 16;
    while rate(rounds).1 < 0.01 {
        rounds *= 2;
    }
    (0..5).map(|_| rate(rounds).0).fold(0.0, f64::max)
}

/// Does some work, and gives the higher of the gate limits just before and just after it.
pub(super) fn beside_gate_limit<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let set = Settings::from_env()?.instruction_set();
    let before = gate_limit(set);
    Ok((work()?, before.max(gate_limit(set))))
}

/// The run with the fewest `seconds` of up to five. No further one starts after `budget` seconds.
pub(super) fn best_of_several<T>(
    budget: f64,
    mut run: impl FnMut() -> Result<T>,
    seconds: impl Fn(&T) -> f64,
) -> Result<T> {
    let start = Instant::now();
    let mut best = run()?;
    for _ in (1..5).take_while(|_| start.elapsed().as_secs_f64() < budget) {
        best = std::cmp::min_by(best, run()?, |a, b| seconds(a).total_cmp(&seconds(b)));
    }
    Ok(best)
}

/// The fastest of several runs of a whole process.
pub(super) fn time_process(command: &mut Command) -> Result<Transcript> {
    let run = || process::timed(command, PATIENCE.into())?.context("a program ran for too long");
    best_of_several(1.5, run, |run| run.seconds)
}
