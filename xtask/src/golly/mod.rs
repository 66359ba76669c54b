//! Compares gridgame with Golly, cell for cell.

mod bgolly;
mod compare;
mod soups;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridgame_formats::Document;
use rayon::prelude::*;

pub(crate) use self::bgolly::Bgolly;
use self::compare::Comparison;
use self::soups::Soup;

/// Where Debian's `golly` package puts its collection.
pub(crate) const PATTERNS: &str = "/usr/share/golly/Patterns";

/// What a refusal may name, and whether Golly runs such files with a two-state algorithm.
const REFUSALS: [(&str, bool); 7] = [
    ("MCell", true),
    ("Wolfram", true),
    ("infinite", true),
    ("Generations", false),
    ("Larger than Life", false),
    ("LifeHistory", false),
    ("rule table", false),
];

/// Files and folders, each with the power of two of the turns that Golly plays of it in a moment.
const LONG_RUNS: [(&str, u32); 8] = [
    ("lidka-predecessor.rle", 40),
    ("acorn.lif", 60),
    ("metacatacryst.mc", 24),
    ("Turing-Machine-3-state.rle", 22),
    ("metapixel-galaxy.mc.gz", 20),
    ("Methuselahs", 15),
    ("HashLife", 13),
    ("Life", 12),
];

/// Compare with bgolly, cell for cell, on Golly's patterns and on seeded soups
#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Only the patterns whose path, and the soups whose header, contains this
    only: Option<String>,
    /// Golly's command line
    #[arg(long, value_name = "PATH", default_value = "bgolly")]
    bgolly: PathBuf,
    /// Golly's pattern collection, which has its `Rules` folder beside it
    #[arg(long, value_name = "FOLDER", default_value = PATTERNS)]
    patterns: PathBuf,
}

/// How a file came out, unless it differed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Agreed,
    AgreedWithReference,
    Refused(&'static str),
    NoPattern,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let bgolly = Bgolly::find(&options.bgolly)?;
    let is_chosen = |name: &str| name.contains(options.only.as_deref().unwrap_or_default());
    let rule_tables = format!("{}/", options.patterns.with_file_name("Rules").display());

    let mut files = files_under(&options.patterns)?;
    files.retain(|file| is_chosen(&file.to_string_lossy()));
    let judge = |file: &PathBuf| {
        judge_pattern(&bgolly, file, &rule_tables).with_context(|| file.display().to_string())
    };
    let patterns: Vec<_> = files.iter().par_bridge().map(judge).collect();

    let mut soups = soups::all();
    soups.retain(|soup| is_chosen(&soup.header));
    let judge = |soup: &Soup| judge_soup(&bgolly, soup).with_context(|| soup.header.clone());
    let soups: Vec<_> = soups.par_iter().map(judge).collect();

    ensure!(patterns.len() + soups.len() > 0, "there is nothing to compare");
    let version = bgolly.version();
    let differed = print_tally(&format!("Files of Golly {version}"), patterns)
        + print_tally("Seeded soups", soups);
    ensure!(differed == 0, "{differed} differed");
    Ok(())
}

fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder);
    let mut files = Vec::new();
    for entry in entries.with_context(|| format!("cannot list {}", folder.display()))? {
        match entry?.path() {
            path if path.is_dir() => files.extend(files_under(&path)?),
            path => files.push(path),
        }
    }
    Ok(files)
}

fn judge_pattern(bgolly: &Bgolly, file: &Path, rule_tables: &str) -> Result<Verdict> {
    if file.extension().is_some_and(|end| end == "lua" || end == "py" || end == "zip") {
        return Ok(Verdict::NoPattern);
    }
    let document = match Document::open(file) {
        Ok(document) => document,
        Err(error) => {
            let cause = error.to_string();
            let known = REFUSALS.iter().find(|(name, _)| cause.contains(name));
            let &(name, has_two_states) = known.with_context(|| format!("refused: {cause}"))?;
            ensure!(has_two_states || !bgolly.opens(file), "wrongly refused: {cause}");
            return Ok(Verdict::Refused(name));
        }
    };
    let start = document.world()?;
    let is_history = document.notes.iter().any(|note| note.contains("LifeHistory"));
    let is_named = |(name, _): &&(&str, u32)| file.iter().any(|part| part == *name);
    let power = match LONG_RUNS.iter().find(is_named) {
        Some(&(_, power)) if !start.edges().is_bounded() => power,
        _ => 8,
    };
    let comparison = Comparison { bgolly, rule_tables: is_history.then_some(rule_tables), start };
    // Not a power of two, so that no engine gets there in a single leap.
    comparison.run(file, (1 << power) + 3)?;
    Ok(Verdict::Agreed)
}

fn judge_soup(bgolly: &Bgolly, soup: &Soup) -> Result<Verdict> {
    let file = tempfile::NamedTempFile::with_suffix(".rle")?;
    fs::write(&file, &soup.rle)?;
    let start = Document::open(file.path())?.world()?;
    if start.edges().is_bounded() && start.rule().has_b0() {
        soup.hold_to_reference(start)?;
        return Ok(Verdict::AgreedWithReference);
    }
    let comparison = Comparison { bgolly, rule_tables: None, start };
    comparison.run(file.path(), 70)?;
    Ok(Verdict::Agreed)
}

/// Returns how many differed.
fn print_tally(title: &str, verdicts: Vec<Result<Verdict>>) -> usize {
    println!("{title}: {}", verdicts.len());
    let (mut counts, mut differences) = (BTreeMap::new(), Vec::new());
    for verdict in verdicts {
        match verdict {
            Ok(verdict) => *counts.entry(verdict).or_insert(0) += 1,
            Err(difference) => differences.push(difference),
        }
    }
    for (verdict, count) in counts {
        match verdict {
            Verdict::Agreed => println!("{count:>6} agreed"),
            Verdict::AgreedWithReference => {
                println!("{count:>6} agreed with the reference (B0 on a bounded grid)");
            }
            Verdict::Refused(name) => println!("{count:>6} refused: {name}"),
            Verdict::NoPattern => println!("{count:>6} left out: scripts and archives"),
        }
    }
    println!("{:>6} differed", differences.len());
    for difference in &differences {
        println!("       {difference:#}");
    }
    differences.len()
}
