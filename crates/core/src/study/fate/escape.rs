//! Proving that a run has become debris with ships flying off.
//!
//! 1. Guess which islands are ships, by running each alone. Those of one velocity make a layer, and
//!    so does the rest. A wrong guess can only fail.
//! 2. Prove each layer periodic in isolation. That predicts its cells at every turn.
//! 3. Layers move in straight lines, so there are only so many turns, past or future, at which two
//!    come within reach of each other. Play each of those: the step must be the predicted one.
//! 4. After the last step that is not, a run that matches the prediction once does so for ever.
//!    Bisect for the first turn at which it does.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::islands::{bounds, for_each_island, shape};
use super::layer::{Layer, MAX_PERIOD};
use super::rule_range::Transitions;
use super::speed::Speed;
use crate::geometry::lcm;
use crate::progress::Monitor;
use crate::study::cycle::{Cell, Cycle, MAX_LISTED, Orbit, Plane, first_turn};
use crate::{AdvanceError, Pattern, Rect};

/// The scales at which islands are sought, each with the longest period to try them for. A large
/// ship falls apart into several islands at the finer scales.
const SCALES: [(u32, u64); 5] = [(0, 64), (2, 128), (4, 256), (6, 512), (8, 1024)];

/// An encounter at this turn or later cannot be played within 64-bit coordinates, so it counts as a
/// collision.
const FAR_OFF: i64 = 1 << 62;

/// Layers of different velocities that never disturb each other from some turn on.
pub(super) struct Escape {
    pub(super) layers: Vec<Layer>,
    /// The turn of the run that is turn 0 of the layers.
    origin: i64,
    /// The period of all layers together.
    joint_period: u64,
}

/// Which islands of a state are taken for ships.
#[derive(Default)]
struct Guess {
    ships: Vec<(Vec<Cell>, Speed)>,
    /// Holds all the others.
    debris: Rect,
    islands: usize,
}

/// Looks for a proof in `state`, which the run from `start` reaches at `turn`.
pub(super) fn prove(
    start: &Plane,
    state: &Plane,
    turn: u64,
    monitor: &mut Monitor,
) -> Result<Option<(Cycle, Escape)>, AdvanceError> {
    if state.population() > MAX_LISTED {
        return Ok(None);
    }
    // A guess is known by how many cells it takes for ships.
    let mut tried = vec![0];
    for (scale, max_period) in SCALES {
        let Guess { mut ships, debris, islands } = guess(state, scale, max_period, monitor)?;
        if islands < 2 {
            break;
        }
        for only_outer_ships in [false, true] {
            // Ships among the debris may belong to an oscillator, such as a loop.
            ships.retain(|(cells, _)| {
                !only_outer_ships || debris.intersection(bounds(cells)).is_none()
            });
            let cells = ships.iter().map(|(cells, _)| cells.len()).sum();
            if tried.contains(&cells) {
                continue;
            }
            tried.push(cells);
            if let Some(escape) = Escape::new(state, turn, &ships, monitor)?
                && let Some(cycle) = escape.cycle(start, monitor)?
            {
                return Ok(Some((cycle, escape)));
            }
        }
    }
    Ok(None)
}

fn guess(
    state: &Plane,
    scale: u32,
    max_period: u64,
    monitor: &mut Monitor,
) -> Result<Guess, AdvanceError> {
    let (mut guess, mut known) = (Guess::default(), FxHashMap::default());
    for_each_island(state, scale, monitor, |cells, monitor| {
        guess.islands += 1;
        // One island alone makes no escape, whatever it is.
        if cells.len() as u128 == state.population() {
            return Ok(());
        }
        let speed = match known.entry(shape(cells)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let alone = state.with_cells(new.key(), monitor)?;
                let recurrence = alone.recurrence(max_period, monitor)?;
                let speed = recurrence.map(|(period, offset)| Speed::new(offset, period));
                *new.insert(speed.filter(Speed::is_moving))
            }
        };
        match speed {
            Some(speed) => guess.ships.push((cells.to_vec(), speed)),
            None => guess.debris = guess.debris.union(bounds(cells)),
        }
        Ok(())
    })?;
    Ok(guess)
}

impl Escape {
    /// The layers of `ships` and of the rest, if each repeats in isolation and no two keep pace.
    fn new(
        state: &Plane,
        turn: u64,
        ships: &[(Vec<Cell>, Speed)],
        monitor: &mut Monitor,
    ) -> Result<Option<Self>, AdvanceError> {
        let (mut debris, mut by_speed) = (state.pattern().clone(), BTreeMap::<_, Vec<Cell>>::new());
        for (cells, speed) in ships {
            by_speed.entry((speed.displacement(), speed.turns())).or_default().extend(cells);
            for &(x, y) in cells {
                monitor.tick()?;
                debris.set(x, y, false);
            }
        }
        let mut parts = Vec::from_iter((!debris.is_empty()).then(|| state.with_pattern(debris, 0)));
        for cells in by_speed.values() {
            parts.push(state.with_cells(cells, monitor)?);
        }
        let (mut layers, mut joint_period) = (Vec::<Layer>::new(), 1);
        for alone in parts {
            let Some(recurrence) = alone.recurrence(turn.min(MAX_PERIOD), monitor)? else {
                return Ok(None);
            };
            let Some(layer) = Layer::new(alone, recurrence, monitor)? else {
                return Ok(None);
            };
            joint_period = lcm(joint_period, layer.period);
            let keeps_pace = layers.iter().any(|other| other.speed() == layer.speed());
            if keeps_pace || joint_period > 64 * MAX_PERIOD {
                return Ok(None);
            }
            layers.push(layer);
        }
        Ok((layers.len() > 1).then_some(Self { layers, origin: turn as i64, joint_period }))
    }

    /// When the run from `start` becomes these layers for good, unless they are yet to collide.
    fn cycle(&self, start: &Plane, monitor: &mut Monitor) -> Result<Option<Cycle>, AdvanceError> {
        let earliest = self.last_collision(monitor)?.map_or(0, |turn| turn + 1);
        if earliest > self.origin {
            return Ok(None);
        }
        let run = (start.after(earliest as u64, monitor)?, earliest);
        let span = (self.origin - earliest) as u64;
        let (later, _) = first_turn(run, span, |(state, turn), turns| {
            state.advance(turns, monitor)?;
            *turn += turns as i64;
            Ok(self.predict(*turn, monitor)?.as_ref() == Some(state.pattern()))
        })?;
        let debris = self.layers.iter().find(|layer| !layer.speed().is_moving());
        Ok(Some(Cycle {
            settles_at: earliest as u64 + later,
            period: debris.map_or(self.joint_period, |debris| debris.period),
            displacement: (0, 0),
        }))
    }

    /// The last turn from which the layers together do not take the step that they take apart.
    fn last_collision(&self, monitor: &mut Monitor) -> Result<Option<i64>, AdvanceError> {
        self.last_encounter(0, monitor, |turn, monitor| {
            Ok(turn == FAR_OFF || !self.steps_as_predicted(turn, monitor)?)
        })
    }

    /// The last turn from `earliest` on at which two layers may be within reach and `test` holds.
    fn last_encounter(
        &self,
        earliest: i64,
        monitor: &mut Monitor,
        mut test: impl FnMut(i64, &mut Monitor) -> Result<bool, AdvanceError>,
    ) -> Result<Option<i64>, AdvanceError> {
        let mut encounters = Vec::new();
        for (index, layer) in self.layers.iter().enumerate() {
            for other in &self.layers[..index] {
                encounters.extend(layer.encounters(other, monitor)?);
            }
        }
        encounters.sort_unstable_by_key(|turns| *turns.end());

        let of_run = |turn: i128| (turn + i128::from(self.origin)).clamp(-1, FAR_OFF.into()) as i64;
        let mut checked_from = i64::MAX;
        for turns in encounters.iter().rev() {
            let first = of_run(*turns.start()).max(earliest);
            for turn in (first..checked_from.min(of_run(*turns.end()) + 1)).rev() {
                if test(turn, monitor)? {
                    return Ok(Some(turn));
                }
                checked_from = turn;
            }
        }
        Ok(None)
    }

    /// Shows `transitions` all that happens from `settles_at` on: each layer alone, and each turn at
    /// which two pass close by.
    pub(super) fn show(
        &self,
        settles_at: u64,
        transitions: &mut Transitions,
        monitor: &mut Monitor,
    ) -> Result<(), AdvanceError> {
        for layer in &self.layers {
            transitions.watch(&layer.start, layer.period, monitor)?;
        }
        if !transitions.is_done() {
            self.last_encounter(settles_at as i64, monitor, |turn, monitor| {
                let cells = self.predict(turn, monitor)?.unwrap_or_default();
                let state = self.layers[0].start.with_pattern(cells, turn - self.origin);
                transitions.watch(&state, 1, monitor)?;
                Ok(transitions.is_done())
            })?;
        }
        Ok(())
    }

    fn steps_as_predicted(&self, turn: i64, monitor: &mut Monitor) -> Result<bool, AdvanceError> {
        let Some(now) = self.predict(turn, monitor)? else {
            return Ok(false);
        };
        let mut state = self.layers[0].start.with_pattern(now, turn - self.origin);
        state.advance(1, monitor)?;
        Ok(self.predict(turn + 1, monitor)?.as_ref() == Some(state.pattern()))
    }

    /// All layers at a turn of the run, unless two would share a cell.
    fn predict(&self, turn: i64, monitor: &mut Monitor) -> Result<Option<Pattern>, AdvanceError> {
        let mut all = Pattern::new();
        for layer in &self.layers {
            all.add(&layer.at(turn - self.origin, monitor)?);
        }
        Ok((all.population() == self.population(turn)).then_some(all))
    }

    /// The population at a turn of the run, once it has settled.
    pub(super) fn population(&self, turn: i64) -> u64 {
        let phase = |layer: &Layer| (turn - self.origin).rem_euclid(layer.period as i64) as usize;
        let layers = self.layers.iter();
        layers.map(|layer| layer.populations[phase(layer)]).sum()
    }

    /// The least and the greatest population from then on.
    pub(super) fn population_range(
        &self,
        monitor: &mut Monitor,
    ) -> Result<RangeInclusive<u64>, AdvanceError> {
        let (mut least, mut most) = (u64::MAX, 0);
        for turn in 0..self.joint_period as i64 {
            monitor.tick()?;
            let population = self.population(turn);
            (least, most) = (least.min(population), most.max(population));
        }
        Ok(least..=most)
    }
}
