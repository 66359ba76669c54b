//! Heat, volatility and mod: how the cells of a cycle change.

use super::apgcode::{symmetries, turned};
use super::islands::shape;
use super::phases::{Budget, Phase};
use crate::progress::Monitor;
use crate::study::cycle::{Cell, Cycle, prime_factors};
use crate::{AdvanceError, World};

/// Counts over one period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Activity {
    /// The births and deaths.
    pub(super) changes: u64,
    /// The cells that ever live. It is 0 for a spaceship, as are the next two.
    pub(super) active: u64,
    /// Those of them that change.
    pub(super) rotor: u64,
    /// Those of them whose own period is the whole one.
    pub(super) strict: u64,
    /// The mod, on the open plane.
    pub(super) mod_period: Option<u64>,
}

impl Activity {
    /// For a cycle of `world` that begins with `first`, unless that is too much to list.
    pub(super) fn of(
        world: &World,
        (cycle, first): (Cycle, &impl Phase),
        most_cells: u128,
        monitor: &mut Monitor,
    ) -> Result<Option<Self>, AdvanceError> {
        let mut budget = Budget::new(world);
        if most_cells == 0 || !budget.holds(cycle.period, most_cells) {
            return Ok(None);
        }
        let (mut state, mut phases, mut inverted) = (first.clone(), Vec::new(), Vec::new());
        for _ in 0..cycle.period {
            let Some(cells) = budget.list(&state, monitor)? else {
                return Ok(None);
            };
            phases.push(cells);
            inverted.push(state.is_inverted());
            state.advance(1, monitor)?;
        }
        let (dx, dy) = cycle.displacement;
        let last: Vec<_> = phases[0].iter().map(|&(x, y)| (x + dx, y + dy)).collect();
        let steps = phases.iter().zip(phases[1..].iter().chain([&last]));
        let changes = steps.map(|(before, after)| difference(before, after)).sum();

        let mut activity = Self { changes, active: 0, rotor: 0, strict: 0, mod_period: None };
        if (dx, dy) == (0, 0) {
            activity.count_cells(&phases, monitor)?;
        }
        if !world.edges().is_bounded() {
            let images = images(&phases[0], world, monitor)?;
            let is_back = |&turn: &usize| {
                inverted[turn] == inverted[0] && images.contains(&shape(&phases[turn]))
            };
            activity.mod_period =
                Some((1..phases.len()).find(is_back).unwrap_or(phases.len()) as u64);
        }
        Ok(Some(activity))
    }

    fn count_cells(
        &mut self,
        phases: &[Vec<Cell>],
        monitor: &mut Monitor,
    ) -> Result<(), AdvanceError> {
        let period = phases.len() as u64;
        let mut lives = Vec::new();
        for (turn, cells) in (0..).zip(phases) {
            lives.extend(cells.iter().map(|&(x, y)| ((y, x), turn)));
        }
        // The stable sort merges the phases, which are each in order.
        lives.sort();
        let shorter: Vec<_> = prime_factors(period).map(|prime| period / prime).collect();
        for life in lives.chunk_by(|a, b| a.0 == b.0) {
            monitor.tick()?;
            let repeats_after = |turns: &u64| {
                let later = |&(cell, turn): &(Cell, u64)| (cell, (turn + turns) % period);
                life.iter().all(|it| life.binary_search(&later(it)).is_ok())
            };
            self.active += 1;
            self.rotor += u64::from((life.len() as u64) < period);
            self.strict += u64::from(!shorter.iter().any(repeats_after));
        }
        Ok(())
    }
}

/// The cells that are in just one of two lists in reading order.
fn difference(before: &[Cell], after: &[Cell]) -> u64 {
    let mut others = after.iter().peekable();
    let shared = before.iter().filter(|&&(x, y)| {
        while others.next_if(|other| (other.1, other.0) < (y, x)).is_some() {}
        others.peek() == Some(&&(x, y))
    });
    (before.len() + after.len() - 2 * shared.count()) as u64
}

/// The shapes of the cells when turned in each way that keeps the rule.
fn images(
    cells: &[Cell],
    world: &World,
    monitor: &mut Monitor,
) -> Result<Vec<Vec<Cell>>, AdvanceError> {
    let image = |way| {
        monitor.poll()?;
        let mut image: Vec<_> = cells.iter().map(|&cell| turned(way, cell)).collect();
        image.sort_unstable_by_key(|&(x, y)| (y, x));
        Ok(shape(&image))
    };
    symmetries(world.rule()).into_iter().map(image).collect()
}
