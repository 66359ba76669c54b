//! Asking Golly's command line for cells.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use gridgame_core::{Count, Rect};

use crate::process;

pub(crate) struct Bgolly {
    program: PathBuf,
    version: String,
}

/// Live cells in Golly's coordinates, as `(x, y)`.
pub(super) type CellSet = BTreeSet<(i64, i64)>;

impl Bgolly {
    pub(crate) fn find(program: &Path) -> Result<Self> {
        let output = Command::new(program).output();
        let output = output.with_context(|| {
            let program = program.display();
            format!("cannot start {program}: install Debian's `golly` package, or pass --bgolly")
        })?;
        let banner = String::from_utf8_lossy(&output.stdout);
        let mut words = banner.split(' ').skip_while(|&word| word != "bgolly");
        Ok(Self {
            program: program.to_owned(),
            version: words.nth(1).context("bgolly gave no version")?.to_owned(),
        })
    }

    pub(crate) fn version(&self) -> &str {
        &self.version
    }

    pub(crate) fn command(&self) -> Command {
        Command::new(&self.program)
    }

    /// Whether one of Golly's two-state algorithms opens the file.
    pub(super) fn opens(&self, file: &Path) -> bool {
        ["QuickLife", "HashLife"].into_iter().any(|algorithm| {
            process::output(self.command().args(["-a", algorithm, "-m", "0"]).arg(file)).is_ok()
        })
    }

    /// Golly's population after the `steps`, and those of its cells that lie in `window`.
    ///
    /// Golly prints them as coordinates, so no reader of ours has a part in this.
    pub(super) fn list(
        &self,
        arguments: &[&str],
        file: &Path,
        steps: &[u64],
        window: Rect,
    ) -> Result<(u64, CellSet)> {
        let Rect { x, y, .. } = window;
        let (right, bottom) = (window.right(), window.bottom());
        let steps: String = steps.iter().map(|turns| format!("step {turns}\n")).collect();
        let script = tempfile::NamedTempFile::new()?;
        fs::write(&script, format!("{steps}show\ncopy {x} {y} {right} {bottom}\nshowcut\n"))?;
        let mut command = self.command();
        command.args(arguments).arg("--exec").arg(script.path());
        let output = process::output(command.arg(file))?.replace("bgolly> ", "");

        let (before, after) = output.split_once(" pixels copied.").context("no cells listed")?;
        let counted = before.lines().rev().find_map(|line| line.split_once(": "));
        let population = counted.context("no population")?.1.replace(',', "");
        let cell = |line: &str| {
            let (dx, dy) = line.split_once(' ')?;
            Some((x + dx.parse::<i64>().ok()?, y + dy.parse::<i64>().ok()?))
        };
        Ok((population.parse()?, after.lines().filter_map(cell).collect()))
    }

    /// Runs to an absolute generation, and saves the result as a macrocell.
    pub(super) fn save(
        &self,
        arguments: &[&str],
        file: &Path,
        turn: &Count,
        to: &Path,
    ) -> Result<()> {
        let mut command = self.command();
        command.args(arguments).args(["-q", "-q", "-M", "1024", "-m"]);
        process::output(command.arg(turn.to_string()).arg("-o").arg(to).arg(file))?;
        Ok(())
    }
}
