//! One start under many rules, with a thumbnail of each outcome.

use std::error::Error;
use std::ops::ControlFlow;
use std::sync::Arc;

use gridgame_core::study::{Kind, Outcome, Survey, analyze};
use gridgame_core::{Cells, Edges, PasteMode, Progress, Rect, Rule, Universe, Variation, World};

use crate::edit;
use crate::thumbnail::Thumbnail;

/// The room that a pattern from the open plane gets on each side, and the most cells of such a grid.
const MARGIN: u64 = 24;
const MOST_FRAMED_CELLS: u64 = 1 << 26;

/// What one rule made of the cells.
#[derive(Debug)]
pub(crate) struct Tile {
    pub(crate) rule: Rule,
    pub(crate) caption: String,
    pub(crate) kind: Kind,
    pub(crate) period: Option<u64>,
    pub(crate) population: u64,
    /// The share of the thumbnail's cells that one more turn would change.
    pub(crate) activity: f64,
    pub(crate) thumbnail: Arc<Thumbnail>,
}

type Failure = Box<dyn Error>;

/// Tries the 512 rule lists. `observer` is told the share that is done.
pub(super) fn survey(
    universe: &Universe,
    turns: u64,
    each: impl Fn(Tile),
    observer: impl Fn(f64) -> ControlFlow<()>,
) -> Result<(), Failure> {
    let each = |Outcome { rule, kind, cycle, population, activity, grid, .. }| {
        if let Some(world) = grid.and_then(|grid| World::new(grid, rule, Edges::Dead).ok()) {
            let counts = rule.alive_counts().unwrap_or_default();
            let counts = String::from_iter(counts.iter().map(|count| count.to_string()));
            let caption = if counts.is_empty() { "none".into() } else { counts };
            let (period, thumbnail) =
                (cycle.map(|it| it.period), Thumbnail::of(&world.into()).into());
            each(Tile { rule, caption, kind, period, population, activity, thumbnail });
        }
        ControlFlow::Continue(())
    };
    let survey = Survey::new(&bounded(universe)?, turns)?.with_grids(true);
    Ok(survey.run(each, |progress| observer(progress.fraction()))?)
}

/// Tries the rules next to the world's own, on its own edges: a ship may survive a change of rule.
pub(super) fn vary(
    start: &World,
    turns: u64,
    each: impl Fn(Tile),
    observer: impl Fn(f64) -> ControlFlow<()>,
) -> Result<(), Failure> {
    let variations = start.rule().variations();
    if variations.is_empty() {
        return Err("this rule is not isotropic, so it has no transitions to change".into());
    }
    let total = variations.len() as f64;
    for (done, Variation { change, rule, .. }) in variations.into_iter().enumerate() {
        let observer = |_: &Progress| observer(done as f64 / total);
        let mut world = start.clone();
        world.set_rule(rule);
        let analysis = analyze(&world, turns, observer)?;
        world.advance_with(turns, observer)?;
        let last = Universe::from(world);
        each(Tile {
            rule,
            caption: change,
            kind: analysis.kind,
            period: analysis.cycle.map(|cycle| cycle.period),
            population: last.population().to_u64().unwrap_or(u64::MAX),
            activity: activity(&last).unwrap_or(0.0),
            thumbnail: Thumbnail::of(&last).into(),
        });
    }
    Ok(())
}

fn activity(universe: &Universe) -> Result<f64, Failure> {
    let mut changes = universe.clone();
    changes.advance(1)?;
    let rect = edit::everything(universe)?.union(edit::everything(&changes)?);
    changes.paste(&universe.copy(rect)?, rect.x, rect.y, PasteMode::Xor)?;
    Ok(changes.population().to_f64() / (rect.width as f64 * rect.height as f64).max(1.0))
}

/// The cells on their own grid, or on one with some room around them. The survey brings the rules.
fn bounded(universe: &Universe) -> Result<World, Failure> {
    let (grid, edges) = match universe.occupied() {
        Cells::Bounded(grid) => (grid.clone(), universe.edges()),
        Cells::Open(pattern) => (pattern.to_grid(frame(universe)?)?, Edges::Dead),
    };
    let mut world = World::new(grid, Rule::LIFE, edges)?;
    world.set_settings(universe.settings())?;
    Ok(world)
}

fn frame(universe: &Universe) -> Result<Rect, Failure> {
    let frame @ Rect { width, height, .. } = edit::grown(edit::everything(universe)?, MARGIN);
    if width.saturating_mul(height) > MOST_FRAMED_CELLS {
        return Err(format!(
            "this pattern would need a grid of {width}x{height}, which is too large for the atlas"
        )
        .into());
    }
    Ok(frame)
}
