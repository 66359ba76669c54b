//! The search of soups, beside apgluxe.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use gridgame_formats::read_census;

use super::Bench;
use super::report::{Target, Unit};
use super::timing::PATIENCE;
use crate::process::{self, Transcript};

const SOUPS: u32 = 20_000;
const ROUNDS: usize = 5;

/// A rule and a number of threads.
const SEARCHES: [(&str, u32); 4] = [("B3/S23", 1), ("B3/S23", 2), ("B36/S23", 1), ("B2-a/S12", 1)];

pub(super) fn all(bench: &mut Bench) -> Result<()> {
    let (mut ours, mut theirs) = ([f64::INFINITY; SEARCHES.len()], f64::INFINITY);
    let (mut outputs, apgluxe) = (Vec::new(), bench.peers.apgluxe.clone());
    // They take turns, so that all meet the same load on the host.
    for _ in 0..ROUNDS {
        for (best, (rule, threads)) in ours.iter_mut().zip(SEARCHES) {
            let flags = format!("--count {SOUPS} --rule {rule} --threads {threads} --json");
            let run = timed(&mut bench.gridgame(&format!("soups --root gridgame {flags}"))?)?;
            *best = best.min(run.seconds);
            outputs.push(run.find("")?.1.to_owned());
        }
        if let Some(program) = &apgluxe {
            let mut command = Command::new(fs::canonicalize(program)?);
            command.args(["-s", "gridgame", "-t", "1", "-n", &SOUPS.to_string()]);
            theirs = theirs.min(timed(command.current_dir(bench.scratch()))?.seconds);
        }
    }
    ensure!(outputs[0] == outputs[1], "the census depends on the threads");

    let [one, two, highlife, isotropic] = ours;
    let rate = |seconds: f64| f64::from(SOUPS) / seconds;
    let mut rows = vec![
        ("Life, two cores", two, one, "one core", Target::AtLeast(1.8)),
        ("`B36/S23`, one core", highlife, one, "Life", Target::AtLeast(0.5)),
        ("`B2-a/S12`, one core", isotropic, one, "Life", Target::None),
    ];
    if apgluxe.is_some() {
        let (census, counts) = (read_census(outputs[0].as_bytes())?, logged(bench.scratch())?);
        for object in census.objects().iter().take(10) {
            let own = counts.get(object.apgcode).copied().unwrap_or(0);
            ensure!(own.abs_diff(object.count) * 200 <= own, "{} differs", object.apgcode);
        }
        rows.insert(0, ("Life, one core", one, theirs, "apgluxe", Target::AtLeast(3.0)));
    }
    for (work, seconds, other, peer, target) in rows {
        let measured = format!("{:.0} soups a second against {:.0}", rate(seconds), rate(other));
        let figure = (other / seconds, Unit::Times(peer));
        bench.report.add(&format!("{SOUPS} soups, {work}"), &measured, figure, target);
    }
    Ok(())
}

fn timed(command: &mut Command) -> Result<Transcript> {
    process::timed(command, PATIENCE.into())?.context("a search ran for too long")
}

/// The counts in the log that apgluxe has left in `folder`.
fn logged(folder: &Path) -> Result<BTreeMap<String, u64>> {
    let mut files = fs::read_dir(folder)?.flatten();
    let log = files.find(|file| file.file_name().to_string_lossy().starts_with("log."));
    let text = fs::read_to_string(log.context("apgluxe wrote no log")?.path())?;
    let table = text.lines().skip_while(|&line| line != "@CENSUS TABLE").skip(1);
    let rows = table.map_while(|line| line.split_once(' '));
    rows.map(|(apgcode, count)| Ok((apgcode.to_owned(), count.parse()?))).collect()
}
