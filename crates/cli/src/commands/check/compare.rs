//! `check` without a command: our own answers against the fixtures'.

use std::io::Write;
use std::path::PathBuf;

use gridgame_core::Settings;

use super::cases::{Case, for_each_case};
use super::report::{differing_panels, is_drawable, verdict};
use crate::commands::run::Runner;
use crate::console::Console;
use crate::error::{Result, Status};
use crate::panels::write_panels;
use crate::words::{counted, difference, exact};

pub(super) fn compare(paths: &[PathBuf], console: &Console) -> Result<Status> {
    let settings = Settings::from_env()?;
    let (mut cases, mut failed) = (0, 0);
    for_each_case(paths, console, |case| {
        let Case { label, mut world, turns, expected } = case;
        world.set_settings(settings)?;
        let last = world.turn() + &turns;
        Runner::new(console, world.turn(), &turns, &world).advance_to(&mut world, &last)?;
        let actual = world.to_grid()?;
        cases += 1;
        if actual != expected {
            failed += 1;
            let how = difference(&expected, &actual);
            verdict(console, false, format!("{label}: after {}, {how}", counted(turns, "turn")))?;
            if is_drawable(&expected) && is_drawable(&actual) {
                write_panels(console, &differing_panels(&expected, &actual))?;
            }
            writeln!(console.stdout())?;
        }
        Ok(())
    })?;
    let passed = exact(cases - failed);
    verdict(console, failed == 0, format!("{passed} of {} passed", counted(cases, "fixture")))?;
    Ok(if failed == 0 { Status::Done } else { Status::No })
}
