//! Rows that time, or weigh, the whole `gridgame` process.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use gridgame_conformance::reference::{self, Board};
use gridgame_conformance::{Dice, Model};
use gridgame_core::{Edges, Grid, Rule, World};
use gridgame_formats::Format;
use serde_json::{Value, json};

use super::Bench;
use super::report::{Target, Unit, duration};
use super::timing::{beside_gate_limit, time_process};

/// A puzzle's line of JSON, and its answer's.
type Puzzle = [String; 2];

pub(super) fn batches(bench: &mut Bench) -> Result<()> {
    const PUZZLES: usize = 4000;
    let mut dice = Dice::new(3);
    for (width, height) in [(40, 25), (1000, 1), (1, 1000)] {
        let draw = std::iter::repeat_with(|| restless_puzzle(&mut dice, width, height));
        let distinct: Vec<Puzzle> = draw.flatten().take(16).collect();
        let puzzles = || distinct.iter().cycle().take(PUZZLES);
        let path = bench.scratch().join("batch.jsonl");
        fs::write(&path, puzzles().flat_map(|[line, _]| [line, "\n"]).collect::<String>())?;

        let mut command = bench.gridgame("run --threads 1")?;
        let (run, limit) = beside_gate_limit(|| time_process(command.arg(&path)))?;
        let answers = run.lines.iter().map(|(_, line)| line);
        let agrees = answers.eq(puzzles().map(|[_, answer]| answer));
        ensure!(agrees, "a batch's answers differ from the reference");

        let each = run.seconds / PUZZLES as f64;
        bench.report.add(
            &format!("a batch of {height}x{width} puzzles, k = 1000, whole process, as work at the gate limit"),
            &format!("{} a puzzle", duration(each)),
            (each * limit / 1e6, Unit::Plain("M cells")),
            Target::AtMost(70.0),
        );
    }
    Ok(())
}

/// A random puzzle, unless it repeats within its 1000 turns.
fn restless_puzzle(dice: &mut Dice, width: usize, height: usize) -> Option<Puzzle> {
    let alive: Vec<u32> = (0..9).filter(|_| dice.chance(50)).collect();
    let rule = reference::Rule::game(&alive);
    // The reference is slow on short rows, and a rule list treats rows and columns alike.
    let rows = dice.rows(width.max(height), width.min(height), 50);
    let as_posed = |board: &Board| match width < height {
        true => json!(board.rows()[0].chunks(1).collect::<Vec<_>>()),
        false => json!(board.rows()),
    };
    let start = Board::from_rows(&rows, reference::Edges::Dead);
    start.cycle(&rule, 1000).is_none().then(|| {
        let word = |count| ["dead", "alive"][usize::from(alive.contains(&count))];
        let words: Vec<_> = (0..9).map(word).collect();
        let puzzle = json!({"grid": as_posed(&start), "rules": words, "k": 1000});
        [puzzle, as_posed(&start.after(&rule, 1000u32))].map(|json| json.to_string())
    })
}

pub(super) fn memory(bench: &mut Bench) -> Result<()> {
    if !cfg!(target_os = "linux") {
        eprintln!("peak memory is measured on Linux only");
        return Ok(());
    }
    let world = "--size 32768x32768 --random 0.5 --seed 1 --rule life --edges wrap";
    let mut command = bench.gridgame(&format!("run {world} -k 300 --to text"))?;
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    // Once it prints, the run is over, and the full pipe holds the process still to be looked at.
    let mut answer = child.stdout.take().context("no pipe")?;
    answer.read_exact(&mut [0])?;
    let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
    drop(answer);
    child.wait()?;

    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let peak = peak.context("the process has no peak memory")?;
    let kibibytes: f64 = peak.trim_end_matches("kB").trim().parse()?;
    bench.report.add(
        "peak memory, 32768x32768, whole process",
        &format!("{:.0} MiB", kibibytes / 1024.0),
        (kibibytes * 8192.0 / 32768f64.powi(2), Unit::Plain("bits a cell")),
        Target::AtMost(3.5),
    );
    Ok(())
}

pub(super) fn load(bench: &mut Bench) -> Result<()> {
    let world = World::new(Grid::random(4096, 4096, 0.5, 1)?, Rule::LIFE, Edges::Open)?;
    let path = bench.save(&world, Format::Rle)?;
    let ours = time_process(bench.gridgame("run -k 0 --to summary")?.arg(&path))?;
    let summary: Value = serde_json::from_str(ours.find("")?.1)?;
    let agrees = summary["population"].as_u64() == world.population().to_u64();
    ensure!(agrees, "the RLE was misread");

    let megabytes = fs::metadata(&path)?.len() as f64 / 1e6;
    let work = format!("reading a random 4096x4096 RLE of {megabytes:.0} MB, whole process");
    let mut measured = duration(ours.seconds);
    let Some(golly) = &bench.peers.golly else {
        let figure = (megabytes / ours.seconds, Unit::Plain("MB/s"));
        bench.report.add(&work, &measured, figure, Target::None);
        return Ok(());
    };
    let theirs = golly.load_seconds(&path)?;
    measured += &format!(" against {}", duration(theirs));
    let figure = (theirs / ours.seconds, Unit::Times(&golly.name()));
    (bench.report).add(&work, &measured, figure, Target::AtLeast(3.0));
    Ok(())
}

pub(super) fn survey(bench: &mut Bench) -> Result<()> {
    let start = Grid::random(32, 32, 0.5, 1)?;
    let path = bench.scratch().join("soup.txt");
    fs::write(&path, start.to_string())?;
    for (family, rules, (scale, unit), most) in
        [("game", 512, (1e3, "ms"), 50.0), ("life-like", 1 << 18, (1.0, "s"), 15.0)]
    {
        let arguments = format!("survey -k 1000 --json --threads 2 --family {family}");
        let run = time_process(bench.gridgame(&arguments)?.arg(&path))?;
        ensure!(run.lines.len() == rules, "the survey left out rules");
        for (_, line) in run.lines.iter().step_by(rules / 64 + 1) {
            check_outcome(&start, line)?;
        }
        bench.report.add(
            &format!("`survey` of {rules} rules, 32x32, 1000 turns, two cores, whole process"),
            &format!("{} a rule", duration(run.seconds / rules as f64)),
            (scale * run.seconds, Unit::Plain(unit)),
            Target::AtMost(most),
        );
    }
    Ok(())
}

fn check_outcome(start: &Grid, line: &str) -> Result<()> {
    let outcome: Value = serde_json::from_str(line)?;
    let rule = outcome["rule"].as_str().unwrap_or_default().parse()?;
    let mut model = Model::of(&World::new(start.clone(), rule, Edges::Dead)?);
    model.advance(1000);
    let agrees = outcome["population"] == model.cells().len();
    ensure!(agrees, "the reference disagrees with {line}");
    Ok(())
}
