//! The studies, whose results are the command line's JSON.

use std::ops::ControlFlow;

use gridgame_cli::records::{AnalysisRecord, InferenceRecord, OutcomeRecord};
use gridgame_core::study::{self, Family, Shard, Survey};
use gridgame_core::{Settings, World};
use gridgame_formats::AutomatonSpec;
use pyo3::prelude::*;

use crate::control::{Control, in_background};
use crate::convert::{Natural, json};
use crate::error::{Error, Result};
use crate::universe::Universe;

/// The outcomes in one array of JSON, which Python reads without hearing Ctrl-C.
const OUTCOMES_AT_A_TIME: usize = 4096;

/// Gives the record and the report.
#[pyfunction]
pub(crate) fn analyze(
    py: Python<'_>,
    universe: &Universe,
    max_turns: u64,
    control: &Control,
) -> Result<(String, String)> {
    let mut universe = universe.snapshot(py)?;
    control.run(py, |settings, poller| {
        universe.set_settings(settings)?;
        let analysis = study::analyze_universe(&universe, max_turns, |_| poller.flow())?;
        Ok((json(&AnalysisRecord::new(&analysis, &universe))?, analysis.to_string()))
    })
}

#[pyfunction]
pub(crate) fn survey(
    py: Python<'_>,
    universe: &Universe,
    turns: Natural,
    family: &str,
    shard: (u32, u32),
    control: &Control,
) -> Result<Vec<String>> {
    let (universe, family) = (universe.snapshot(py)?, family_named(family)?);
    let shard = Shard::new(shard.0, shard.1).ok_or_else(|| Error::value("no such shard"))?;
    control.run(py, |settings, poller| {
        let survey = Survey::new(&two_state(universe, settings, "survey")?, turns.0)?;
        let mut records = Vec::new();
        let keep = |outcome| {
            records.push(OutcomeRecord::new(&outcome));
            ControlFlow::Continue(())
        };
        survey.with_family(family).with_shard(shard).run(keep, |_| poller.flow())?;
        let parts = records.chunks(OUTCOMES_AT_A_TIME);
        parts
            .map(|records| poller.poll().map_err(Error::from).and_then(|()| json(&records)))
            .collect()
    })
}

#[pyfunction]
pub(crate) fn infer(
    py: Python<'_>,
    before: &Universe,
    after: &Universe,
    turns: Natural,
    family: &str,
    control: &Control,
) -> Result<String> {
    let (before, after) = (before.snapshot(py)?, after.snapshot(py)?);
    let family = family_named(family)?;
    let inference = control.run(py, |settings, poller| {
        let [before, after] = [before, after].map(|it| two_state(it, settings, "infer"));
        Ok(study::infer(&before?, &after?, turns.0, family, |_| poller.flow())?)
    })?;
    in_background(py, move |_| json(&InferenceRecord::new(&inference, family)))
}

#[pyfunction]
pub(crate) fn family_size(family: &str) -> Result<usize> {
    Ok(family_named(family)?.rules().len())
}

fn family_named(name: &str) -> Result<Family> {
    let mut all = Family::ALL.iter().copied();
    all.find(|family| family.name() == name).ok_or_else(|| {
        Error::value(format!("family is {name:?}, but must be \"game\" or \"life-like\""))
    })
}

pub(crate) fn two_state(
    universe: gridgame_core::Universe,
    settings: Settings,
    study: &str,
) -> Result<World> {
    let mut world = universe.into_world().map_err(|universe| {
        Error::value(format!(
            "`{study}` needs two states, a 3x3 neighbourhood and no strip, but the world has {}",
            AutomatonSpec::of(&universe)
        ))
    })?;
    world.set_settings(settings)?;
    Ok(world)
}
