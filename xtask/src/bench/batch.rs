//! Many small worlds: batches and surveys, each as a whole process.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use gridgame_conformance::reference::{self, Board};
use gridgame_conformance::{Dice, Model};
use gridgame_core::{Edges, Grid, World};
use serde_json::{Value, json};

use super::Bench;
use super::report::{Target, Unit, duration};
use super::timing::{beside_gate_limit, best_of_several};

/// A batch repeats these few, as the reference is slow.
const DISTINCT_PUZZLES: usize = 100;

struct Puzzle {
    line: String,
    answer: String,
    updates: usize,
}

impl Puzzle {
    fn new(start: &Board, alive: &[u32], turns: usize, is_transposed: bool) -> Self {
        let as_posed = |board: &Board| {
            let rows = board.rows();
            let column = |x| rows.iter().map(|row| row[x]).collect::<Vec<_>>();
            if is_transposed { (0..rows[0].len()).map(column).collect() } else { rows.to_vec() }
        };
        let word = |count| ["dead", "alive"][usize::from(alive.contains(&count))];
        let (grid, words) = (as_posed(start), (0..9).map(word).collect::<Vec<_>>());
        let end = start.after(&reference::Rule::game(alive), turns as u64);
        Self {
            line: json!({"grid": grid, "rules": words, "k": turns}).to_string(),
            answer: json!(as_posed(&end)).to_string(),
            updates: grid.len() * grid[0].len() * turns,
        }
    }

    /// A random puzzle, unless it repeats within its turns.
    fn restless(dice: &mut Dice, (width, height): (usize, usize), turns: usize) -> Option<Self> {
        let alive: Vec<u32> = (0..9).filter(|_| dice.chance(50)).collect();
        // The reference is slow on short rows, and a rule list treats rows and columns alike.
        let rows = dice.rows(width.max(height), width.min(height), 50);
        let start = Board::from_rows(&rows, reference::Edges::Dead);
        let cycle = start.cycle(&reference::Rule::game(&alive), turns as u64);
        cycle.is_none().then(|| Self::new(&start, &alive, turns, width < height))
    }
}

/// A file of puzzles.
struct Batch {
    path: PathBuf,
    flags: &'static [&'static str],
    answers: String,
    updates: usize,
}

impl Batch {
    fn new(bench: &Bench, count: usize, draw: impl FnMut() -> Option<Puzzle>) -> Result<Self> {
        let distinct: Vec<_> =
            std::iter::repeat_with(draw).flatten().take(DISTINCT_PUZZLES).collect();
        let puzzles = || distinct.iter().cycle().take(count);
        let path = bench.scratch().join("batch.jsonl");
        fs::write(&path, puzzles().flat_map(|it| [&it.line, "\n"]).collect::<String>())?;
        Ok(Self {
            path,
            flags: &[],
            answers: puzzles().flat_map(|it| [&it.answer, "\n"]).collect(),
            updates: puzzles().map(|it| it.updates).sum(),
        })
    }

    fn seconds(&self, bench: &Bench, mut program: Command) -> Result<f64> {
        let (seconds, answers) = time_to_file(
            bench,
            program.args(["run", "--threads", "1"]).args(self.flags).arg(&self.path),
        )?;
        ensure!(answers == self.answers, "a batch's answers differ from the reference");
        Ok(seconds)
    }
}

/// The least seconds of a program that prints too much to be read meanwhile, and what it prints.
fn time_to_file(bench: &Bench, command: &mut Command) -> Result<(f64, String)> {
    let path = bench.scratch().join("output");
    let run = || {
        command.stdout(File::create(&path)?);
        let start = Instant::now();
        ensure!(command.status()?.success(), "{command:?} failed");
        Ok(start.elapsed().as_secs_f64())
    };
    Ok((best_of_several(8.0, run, |&seconds| seconds)?, fs::read_to_string(&path)?))
}

pub(super) fn batches(bench: &mut Bench) -> Result<()> {
    let mut dice = Dice::new(3);
    for (shapes, heights, target) in [
        ("25x40", 25..=25, Target::AtLeast(0.2)),
        ("mixed shapes", 1..=100, Target::AtLeast(0.15)),
        ("1x1000", 1..=1, Target::None),
        ("1000x1", 1000..=1000, Target::None),
    ] {
        let batch = Batch::new(bench, 4000, || {
            let (height, turns) = (dice.size(heights.clone()), dice.size(950..=1050));
            Puzzle::restless(&mut dice, (1000 / height, height), turns)
        })?;
        let program = bench.program()?;
        let (seconds, limit) = beside_gate_limit(|| batch.seconds(bench, program))?;
        let work = format!("4000 puzzles, {shapes}, k near 1000, mixed rules that do not settle");
        bench.report.add_share(&work, (batch.updates as f64 / seconds, limit), target);
    }
    Ok(())
}

pub(super) fn json_lines(bench: &mut Bench) -> Result<()> {
    let mut dice = Dice::new(4);
    let mut batch = Batch::new(bench, 100_000, || {
        let start = Board::from_rows(&dice.rows(32, 32, 50), reference::Edges::Dead);
        Some(Puzzle {
            line: json!(start.rows()).to_string(),
            ..Puzzle::new(&start, &[2, 3], 1, false)
        })
    })?;
    batch.flags = &["--alive", "2,3", "-k", "1"];
    let megabytes = fs::metadata(&batch.path)?.len() as f64 / 1e6;
    let work = format!("100000 grids, 32x32, k = 1: {megabytes:.0} MB of JSON Lines, file to file");
    let program = bench.program()?;
    let ours = batch.seconds(bench, program)?;
    let Some(earlier) = &bench.peers.earlier else {
        let figure = (megabytes / ours, Unit::Plain("MB/s"));
        bench.report.add(&work, &duration(ours), figure, Target::None);
        return Ok(());
    };
    let theirs = batch.seconds(bench, Command::new(earlier))?;
    let measured = format!("{} against {}", duration(ours), duration(theirs));
    let figure = (theirs / ours, Unit::Times("the earlier release"));
    bench.report.add(&work, &measured, figure, Target::AtLeast(4.0));
    Ok(())
}

pub(super) fn surveys(bench: &mut Bench) -> Result<()> {
    let start = Grid::random(32, 32, 0.5, 1)?;
    let path = bench.scratch().join("soup.txt");
    fs::write(&path, start.to_string())?;
    for (family, rules, target) in
        [("game", 512, Target::None), ("life-like", 1 << 18, Target::AtLeast(0.15))]
    {
        let mut command =
            bench.gridgame(&format!("survey -k 1000 --json --threads 1 --family {family}"))?;
        let ((seconds, lines), limit) =
            beside_gate_limit(|| time_to_file(bench, command.arg(&path)))?;
        ensure!(lines.lines().count() == rules, "the survey left out rules");
        for line in lines.lines().step_by(rules / 64 + 1) {
            check_outcome(&start, line)?;
        }
        let work =
            format!("`survey` of {rules} rules, 32x32, 1000 turns, in {}", duration(seconds));
        bench.report.add_share(&work, ((rules * 32 * 32 * 1000) as f64 / seconds, limit), target);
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
