//! One soup, from its first turn to its objects.

use super::Soups;
use super::cache::{Objects, Worlds, objects};
use super::debris::Debris;
use super::ships::{LOOK_EVERY, Ships};
use crate::engine::field::{Field, ROUND};
use crate::progress::Monitor;
use crate::study::cycle::{Cell, Orbit, Plane};
use crate::study::fate::Populations;
use crate::{AdvanceError, Engine, Settings};

/// From what size on a soup is taken to grow for ever.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The tiles that are awake on the field.
    tiles: usize,
    /// The live cells of a soup that has had to leave it.
    cells: u128,
}

impl Limits {
    /// The tiles make 768x768 cells, which is about twenty times what Life's longest soups keep awake.
    pub(super) const USUAL: Self = Self { tiles: 3072, cells: 1 << 14 };

    /// For a rule in which soups explode, where nearly every one would go on to the usual limits.
    pub(super) const EARLY: Self = Self { tiles: 192, cells: 1 << 11 };
}

/// The turns between two looks at a soup on the open plane, which most periods divide.
const STRIDE: u64 = 240;

/// About a millisecond's worth of looks.
const TILES_PER_POLL: usize = 2048;

/// Keeps a ship's travel within 64 bits. No search gets this far.
const MOST_TURNS: u64 = 1 << 48;

/// What becomes of a soup.
pub(super) enum End<'a> {
    Settled(&'a [Objects]),
    Growing,
    Unsettled,
}

/// How a soup ends, and whether it is past the [early](Limits::EARLY) limits by then.
type Played<'a> = Result<(End<'a>, bool), AdvanceError>;

pub(super) struct Player {
    worlds: Worlds,
    max_turns: u64,
    field: Field,
    ships: Ships,
    debris: Debris,
    found: Vec<Objects>,
}

impl Player {
    /// What one takes, beside what it needs to play new shapes and remember them.
    pub(super) const BYTES: u64 = Field::BYTES + Ships::BYTES + Debris::BYTES;

    /// The memory of the `settings` is for those.
    pub(super) fn new(soups: &Soups, settings: Settings) -> Self {
        let for_worlds = settings.max_memory() / 3 * 2;
        let settings =
            settings.with_threads(1).with_engine(Engine::Auto).with_max_memory(for_worlds);
        let worlds = Worlds { rule: soups.rule(), settings };
        Self {
            worlds,
            max_turns: soups.max_turns().min(MOST_TURNS),
            field: Field::new(&worlds.rule, settings),
            ships: Ships::new(worlds),
            debris: Debris::new(worlds),
            found: Vec::new(),
        }
    }

    pub(super) fn play(
        &mut self,
        cells: &[Cell],
        limits: Limits,
        monitor: &mut Monitor,
    ) -> Played<'_> {
        self.field.clear();
        self.ships.clear();
        self.found.clear();
        cells.iter().for_each(|&cell| self.field.insert(cell));
        let (mut repeats, mut work, mut is_large) = (Repeats::default(), 0, false);
        for looks in 1..=self.max_turns.div_ceil(LOOK_EVERY) {
            let turn = looks * LOOK_EVERY;
            (0..LOOK_EVERY / ROUND).for_each(|_| self.field.advance());
            let look = self.ships.look(&mut self.field, turn, monitor)?;
            let awake = self.field.awake_count();
            is_large = awake > Limits::EARLY.tiles;
            if look.needs_more_room && awake <= limits.tiles {
                return self.play_on_the_plane(cells, limits, monitor);
            }
            if look.area.is_near_edge() || awake > limits.tiles {
                return Ok((End::Growing, is_large));
            }
            if look.has_edited {
                repeats = Repeats::default();
            }
            let cycle = match awake {
                0 => Some((look.area, ROUND)),
                _ => {
                    repeats.period(&self.field, awake, turn).map(|it| (self.field.used_area(), it))
                }
            };
            if let Some((area, period)) = cycle
                && self.debris.repeats(&self.field, area, period, monitor)?
            {
                self.found.extend(self.ships.objects());
                let is_counted = self.debris.count(&mut self.found, monitor)?;
                return Ok((
                    if is_counted { End::Settled(&self.found) } else { End::Unsettled },
                    false,
                ));
            }
            work += awake + 1;
            if work > TILES_PER_POLL {
                work = 0;
                monitor.poll()?;
            }
        }
        Ok((End::Unsettled, is_large))
    }

    /// Starts again, with the engines that have no edge.
    fn play_on_the_plane(
        &mut self,
        cells: &[Cell],
        limits: Limits,
        monitor: &mut Monitor,
    ) -> Played<'_> {
        let world = self.worlds.of(cells.iter().copied())?;
        let (mut ahead, mut populations) = (Plane::of(&world), Populations::default());
        let (mut turn, mut tried) = (0, 0);
        while turn < self.max_turns {
            monitor.uncounted(|monitor| ahead.advance(STRIDE, monitor))?;
            turn += STRIDE;
            if ahead.population() > limits.cells {
                return Ok((End::Growing, true));
            }
            // An analysis of what has not settled costs dozens of runs.
            populations.record(turn, &ahead);
            if turn >= self.max_turns.min(2 * tried) && populations.end_in_a_repeat() {
                tried = turn;
                if let Some(objects) = objects(&world, turn, monitor)? {
                    self.found.push(objects);
                    return Ok((End::Settled(&self.found), false));
                }
            }
        }
        Ok((End::Unsettled, ahead.population() > Limits::EARLY.cells))
    }
}

/// Suggests a period for a field that never sleeps, by Brent's method.
#[derive(Default)]
struct Repeats {
    /// The tiles that were awake and their fingerprint, at the turn `since`.
    saved: (usize, u64),
    since: u64,
    /// How long it is kept.
    patience: u64,
}

impl Repeats {
    fn period(&mut self, field: &Field, awake: usize, turn: u64) -> Option<u64> {
        if self.saved.0 == awake && self.saved.1 == field.fingerprint() {
            return Some(turn - self.since);
        }
        if turn - self.since >= self.patience {
            (self.saved, self.since) = ((awake, field.fingerprint()), turn);
            self.patience += self.patience / 4 + 2 * LOOK_EVERY;
        }
        None
    }
}

#[cfg(test)]
mod tests;
