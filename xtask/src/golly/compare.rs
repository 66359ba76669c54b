//! One file, run by both programs.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridgame_core::{Rect, World};
use gridgame_formats::{Document, Format};
use tempfile::TempDir;

use super::bgolly::{Bgolly, CellSet};

const FEW_TURNS: u64 = 37;

/// The most cells, and the most rows, that Golly is asked to print one by one.
const LISTABLE: u64 = 100_000;

pub(super) struct Comparison<'a> {
    pub(super) bgolly: &'a Bgolly,
    /// The folder of Golly's rule tables, with a final slash, if the file needs one.
    pub(super) rule_tables: Option<&'a str>,
    pub(super) start: World,
}

impl Comparison<'_> {
    /// Compares the file as it is read, a few turns later and `many_turns` later. Then Golly runs
    /// the RLE and the macrocell that we write of it.
    pub(super) fn run(mut self, file: &Path, many_turns: u64) -> Result<()> {
        for turns in [0, FEW_TURNS, many_turns] {
            (self.at(file, turns)).with_context(|| format!("after {turns} turns"))?;
        }
        // What we write of a LifeHistory file is plain Life.
        self.rule_tables = None;
        let scratch = TempDir::new()?;
        let rle = is_listable(&self.start).then_some(Format::Rle);
        let macrocell = (!self.strobes()).then_some(Format::Macrocell);
        for format in [rle, macrocell].into_iter().flatten() {
            let copy = scratch.path().join(format!("copy.{}", format.extension()));
            Document::new(self.start.clone()).save(&copy, format)?;
            (self.at(&copy, FEW_TURNS)).with_context(|| format!("as our {format}"))?;
        }
        Ok(())
    }

    /// Whether the background changes at every turn, which only QuickLife can run.
    fn strobes(&self) -> bool {
        self.start.rule().strobes()
    }

    fn at(&self, file: &Path, turns: u64) -> Result<()> {
        let mut ours = self.start.clone();
        ours.advance(turns)?;
        let is_macrocell = file.to_string_lossy().trim_end_matches(".gz").ends_with(".mc");
        let is_small = turns < 1000 && is_listable(&ours);
        match self.rule_tables {
            Some(folder) => self.by_macrocell(&["-a", "RuleLoader", "-s", folder], file, &ours),
            None if self.strobes() || (is_small && !is_macrocell) => {
                self.by_listing("QuickLife", file, turns, &ours)
            }
            // Golly 3.3 runs the MAP rule of a macrocell upside down, unless it is given again.
            None if is_macrocell && ours.rule().to_string().starts_with("MAP") => {
                let rule = gridgame_formats::RuleSpec::of(&ours).to_string();
                self.by_macrocell(&["-a", "HashLife", "-r", &rule], file, &ours)
            }
            None if is_small => self.by_listing("HashLife", file, turns, &ours),
            None => self.by_macrocell(&["-a", "HashLife"], file, &ours),
        }
    }

    fn by_listing(&self, algorithm: &str, file: &Path, turns: u64, ours: &World) -> Result<()> {
        // Golly centres a bounded grid, and takes its turns one at a time.
        let (dx, dy, steps) = match ours.grid() {
            Some(grid) => (grid.width() / 2, grid.height() / 2, vec![1; turns as usize]),
            None => (0, 0, Vec::from_iter((turns > 0).then_some(turns))),
        };
        let cells = ours.to_pattern()?.translated(-(dx as i64), -(dy as i64))?;
        let window = cells.bounding_rect()?;
        let (population, theirs) = self.bgolly.list(&["-a", algorithm], file, &steps, window)?;
        let row = |run: gridgame_core::Run| (0..run.length).map(move |i| (run.x + i as i64, run.y));
        let cells: CellSet = cells.runs()?.flat_map(row).collect();
        ensure!(
            population == cells.len() as u64 && theirs == cells,
            "Golly has {population} cells and we {}; the first that differs is {:?}",
            cells.len(),
            cells.symmetric_difference(&theirs).next()
        );
        Ok(())
    }

    fn by_macrocell(&self, arguments: &[&str], file: &Path, ours: &World) -> Result<()> {
        let scratch = TempDir::new()?;
        let result = scratch.path().join("result.mc");
        self.bgolly.save(arguments, file, ours.turn(), &result)?;
        let theirs = Document::open(&result)?.world()?;
        ensure!(
            (theirs.turn(), theirs.edges(), theirs.cells())
                == (ours.turn(), ours.edges(), ours.cells()),
            "Golly has {} cells in {:?} and we {} in {:?}",
            theirs.population(),
            theirs.bounds(),
            ours.population(),
            ours.bounds()
        );
        Ok(())
    }
}

fn is_listable(world: &World) -> bool {
    let reach = Rect::new(-1 << 29, -1 << 29, 1 << 30, 1 << 30);
    let fits = |rect: Rect| rect.height <= LISTABLE && reach.intersection(rect) == Some(rect);
    world.population() <= LISTABLE
        && (world.bounds()).is_none_or(|bounds| bounds.to_rect().is_some_and(fits))
}
