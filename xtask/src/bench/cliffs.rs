//! Work that would be far slower than its neighbours without a short cut of its own. Each is a whole
//! process on one thread.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridgame_conformance::reference::{self, Plane};
use gridgame_conformance::{GLIDER, GUN};
use gridgame_core::{Count, Edges, Engine, Grid, Rect, Rule, World};
use gridgame_formats::{Document, Format};
use serde_json::Value;

use super::Bench;
use super::kernel::{changed, soup};
use super::report::{Target, Unit, duration};
use super::timing::time_process;

const GOOGOL: &str = "10^100";

pub(super) fn all(bench: &mut Bench) -> Result<()> {
    glider_on_a_torus(bench)?;
    sums_modulo_two(bench)?;
    ash(bench)?;
    every_turn(bench)?;
    analyses(bench)
}

/// The seconds of a command on a file, and its lines.
fn time(bench: &mut Bench, arguments: &str, file: &Path) -> Result<(f64, Vec<String>)> {
    let run = time_process(bench.gridgame(arguments)?.args(["--threads", "1"]).arg(file))?;
    Ok((run.seconds, run.lines.into_iter().map(|(_, line)| line).collect()))
}

/// The seconds of `run`, and its answer.
fn time_run(bench: &mut Bench, start: &World, turns: &str) -> Result<(f64, World)> {
    let (file, end) = (bench.save(start, Format::Rle)?, bench.scratch().join("end.rle"));
    let mut command = bench.gridgame(&format!("run --threads 1 -k {turns} -o"))?;
    Ok((time_process(command.arg(&end).arg(file))?.seconds, Document::open(&end)?.world()?))
}

fn add_seconds(bench: &mut Bench, work: &str, seconds: f64) {
    bench.report.add(work, "", (seconds, Unit::Plain("s")), Target::AtMost(2.0));
}

fn add_slowdown(bench: &mut Bench, work: &str, [ours, other]: [f64; 2], name: &str, most: f64) {
    let measured = format!("{} against {}", duration(ours), duration(other));
    bench.report.add(work, &measured, (ours / other, Unit::Times(name)), Target::AtMost(most));
}

fn glider_torus(width: usize, height: usize) -> Result<World> {
    let mut world = World::new(Grid::new(width, height)?, Rule::LIFE, Edges::Wrap)?;
    world.write(0, 0, &GLIDER.parse()?)?;
    Ok(world)
}

fn glider_on_a_torus(bench: &mut Bench) -> Result<()> {
    let (width, height) = (1001, 999);
    let (seconds, end) = time_run(bench, &glider_torus(width, height)?, GOOGOL)?;
    let turns = num_bigint::BigUint::from(10u8).pow(100) % (4 * width * height);
    let life = reference::Rule::parse("B3/S23").context("the reference knows Life")?;
    let glider = Plane::from_rows(&GLIDER.parse::<Grid>()?.to_rows(), 0, 0).after(&life, turns);
    let is_there = |&(x, y): &(i64, i64)| end.get(x % width as i64, y % height as i64);
    ensure!(end.population() == 5 && glider.cells.iter().all(is_there), "the glider is elsewhere");
    add_seconds(bench, "one glider on a 1001x999 torus, k = 10^100", seconds);
    Ok(())
}

fn sums_modulo_two(bench: &mut Bench) -> Result<()> {
    for edges in [Edges::Dead, Edges::Wrap] {
        let start = soup(1000, 1000, "B1357/S1357".parse()?, edges)?;
        let (seconds, end) = time_run(bench, &start, GOOGOL)?;
        // No other engine gets there, but the dense one can go on from there.
        let (_, later) = time_run(bench, &start, &(GOOGOL.parse::<Count>()? + 99_999).to_string())?;
        let mut end = changed(&end, |settings| settings.with_engine(Engine::Dense))?;
        end.advance(99_999)?;
        ensure!(end.cells() == later.cells(), "the leaps differ from the dense engine");
        let work = format!("`--alive 1,3,5,7`, 1000x1000, `{}`, k = 10^100", edges.name());
        add_seconds(bench, &work, seconds);
    }
    Ok(())
}

fn ash(bench: &mut Bench) -> Result<()> {
    const TURNS: u64 = 8000;
    let mut torus = soup(4096, 4096, Rule::LIFE, Edges::Wrap)?;
    torus.advance(30_000)?;
    for (x, y) in [(500, 700), (3000, 1200), (1800, 3300)] {
        torus.erase(Rect::new(x - 10, y - 10, 60, 30));
        torus.write(x, y, &GUN.parse()?)?;
    }
    let plane = World::new(torus.to_grid()?, Rule::LIFE, Edges::Open)?;
    let (ours, end) = time_run(bench, &torus, &TURNS.to_string())?;
    let (open, _) = time_run(bench, &plane, &TURNS.to_string())?;
    torus.advance(TURNS)?;
    ensure!(end.cells() == torus.cells(), "auto differs from the dense engine");
    let work = format!("a 4096x4096 torus of ash with three guns, {TURNS} turns");
    add_slowdown(bench, &work, [ours, open], "the open plane's time", 3.0);
    Ok(())
}

fn every_turn(bench: &mut Bench) -> Result<()> {
    for (side, edges) in [(4096, Edges::Wrap), (1024, Edges::Dead), (1024, Edges::Open)] {
        let start = World::new(Grid::random(side, side, 0.5, 1)?, Rule::LIFE, edges)?;
        let file = bench.save(&start, Format::Rle)?;
        let (plain, last) = time(bench, "run -k 4000 --to summary", &file)?;
        let (ours, all) = time(bench, "run -k 4000 --to summary --every 1", &file)?;
        ensure!(all.len() == 4001 && all.last() == last.first(), "the series ends elsewhere");
        let work =
            format!("`--every 1 --to summary`, {side}x{side}, `{}`, 4000 turns", edges.name());
        add_slowdown(bench, &work, [ours, plain], "the time without", 3.0);
    }
    Ok(())
}

fn analyses(bench: &mut Bench) -> Result<()> {
    let open = |side, rule: &str| -> Result<World> {
        Ok(World::new(Grid::random(side, side, 0.5, 1)?, rule.parse()?, Edges::Open)?)
    };
    for (name, start, turns, kind) in [
        ("a glider on a 2048x2048 torus", glider_torus(2048, 2048)?, 8192, "oscillator"),
        ("an open soup of 3000x3000", open(3000, "B3/S23")?, 2000, "unsettled"),
        ("a soup that fills the plane under `B34/S34`", open(64, "B34/S34")?, 4000, "unsettled"),
    ] {
        let file = bench.save(&start, Format::Rle)?;
        let (ours, report) = time(bench, &format!("analyze --json --max-turns {turns}"), &file)?;
        let (run, _) = time(bench, &format!("run -k {turns} --to summary"), &file)?;
        let report: Value = serde_json::from_str(&report.concat())?;
        ensure!(report["kind"] == kind, "the analysis of {name} is {report}");
        let work = format!("`analyze` of {name}, {turns} turns");
        add_slowdown(bench, &work, [ours, run], "the time of `run`", 10.0);
    }
    Ok(())
}
