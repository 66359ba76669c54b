//! The site in headless Chromium, beside the native library.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use gridgame_core::{Edges, Rule};
use gridgame_formats::Format;
use serde_json::Value;

use super::report::{Target, Unit, rounded};
use super::{Bench, kernel};
use crate::{process, web, workspace};

const SIDE: usize = 2048;
const TURNS: u64 = 2000;

pub(super) fn all(bench: &mut Bench) -> Result<()> {
    web::build()?;
    let folder = workspace::root().join("crates/gui/web");
    process::output(Command::new("npm").arg("ci").current_dir(&folder))?;

    let start = kernel::soup(SIDE, SIDE, Rule::LIFE, Edges::Wrap)?;
    let mut script = Command::new("node");
    script.arg(folder.join("tests/bench.js")).arg(bench.save(&start, Format::Rle)?);
    let before = kernel::time_turns(&start, TURNS, 1.0)?;
    let figures: Value = process::output(script.arg(TURNS.to_string()))?.parse()?;
    let native = before.rate.max(kernel::time_turns(&start, TURNS, 1.0)?.rate);
    let agrees = figures["population"].as_u64() == before.end.population().to_u64();
    ensure!(agrees, "the browser and the library differ at turn {TURNS}");

    let figure = |name: &str| figures[name].as_f64().with_context(|| format!("no {name}"));
    let rate = (kernel::cells(&start) * TURNS) as f64 / (figure("run")? / 1e3);
    let (work, unit) = ("in Chromium: 2048x2048, Life, `wrap`", Unit::Share("the native rate"));
    kernel::add_ratio(bench, work, [rate, native], unit, Target::AtLeast(0.2));

    let (stops, median) = (figure("stops")?, rounded(figure("median_stop")?));
    let stops = format!("{stops} times, with a median of {median} ms");
    for (work, measured, amount, unit, most) in [
        ("all that the first picture needs, gzipped", "", figure("bytes")? / 1e6, "MB", 3.0),
        ("from navigation to the first picture", "", figure("first_picture")? / 1e3, "s", 2.0),
        ("the longest Stop", &stops, figure("longest_stop")?, "ms", 100.0),
    ] {
        let work = format!("in Chromium: {work}");
        bench.report.add(&work, measured, (amount, Unit::Plain(unit)), Target::AtMost(most));
    }
    Ok(())
}
