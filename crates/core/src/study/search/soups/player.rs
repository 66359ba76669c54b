//! One soup, from its first turn to its objects.

use super::Soups;
use super::cache::{Objects, Worlds, objects};
use super::debris::Debris;
use super::ships::{LOOK_EVERY, Ships};
use crate::engine::field::{Field, ROUND};
use crate::progress::Monitor;
use crate::study::cycle::Cell;
use crate::{AdvanceError, Engine, Settings};

/// A soup is taken to grow for ever once this many tiles change, which is 768x768 cells. That
/// is about twenty times what the longest soups of Life reach.
const MOST_TILES: usize = 3072;

/// The same under a rule in which soups explode, where nearly every one would go on to the limit.
pub(super) const FEW_TILES: usize = 192;

/// The same on the open plane, in live cells.
const MOST_CELLS: u64 = 1 << 15;

/// Keeps a ship's travel within 64 bits. No search gets this far.
const MOST_TURNS: u64 = 1 << 48;

/// What becomes of a soup.
pub(super) enum End<'a> {
    Settled(&'a [Objects]),
    Growing,
    Unsettled,
}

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

    /// How many tiles were awake when the last soup ended.
    pub(super) fn awake_count(&self) -> usize {
        self.field.awake_count()
    }

    pub(super) fn play(
        &mut self,
        cells: &[Cell],
        explodes: bool,
        monitor: &mut Monitor,
    ) -> Result<End<'_>, AdvanceError> {
        self.field.clear();
        self.ships.clear();
        self.found.clear();
        cells.iter().for_each(|&cell| self.field.insert(cell));
        let most_tiles = if explodes { FEW_TILES } else { MOST_TILES };
        let (mut repeats, mut work) = (Repeats::default(), 0);
        for looks in 1..=self.max_turns.div_ceil(LOOK_EVERY) {
            let turn = looks * LOOK_EVERY;
            (0..LOOK_EVERY / ROUND).for_each(|_| self.field.advance());
            let look = self.ships.look(&mut self.field, turn, monitor)?;
            let awake = self.field.awake_count();
            if look.needs_more_room && awake <= most_tiles {
                return self.play_on_the_plane(cells, monitor);
            }
            if look.area.is_near_edge() || awake > most_tiles {
                return Ok(End::Growing);
            }
            if look.has_edited {
                repeats = Repeats::default();
            }
            let cycle = match awake {
                0 => Some((look.area, ROUND)),
                _ => (repeats.period(&self.field, awake, turn))
                    .map(|it| (self.field.used_area(), it)),
            };
            if let Some((area, period)) = cycle
                && self.debris.repeats(&self.field, area, period, monitor)?
            {
                self.found.extend(self.ships.objects());
                let is_counted = self.debris.count(&mut self.found, monitor)?;
                return Ok(if is_counted { End::Settled(&self.found) } else { End::Unsettled });
            }
            work += awake + 1;
            if work > MOST_TILES {
                work = 0;
                monitor.poll()?;
            }
        }
        Ok(End::Unsettled)
    }

    /// Starts again, with the engines that have no edge.
    fn play_on_the_plane(
        &mut self,
        cells: &[Cell],
        monitor: &mut Monitor,
    ) -> Result<End<'_>, AdvanceError> {
        let world = self.worlds.of(cells.iter().copied())?;
        let (mut ahead, mut limit) = (world.clone(), 0);
        while limit < self.max_turns {
            limit = (4 * limit).max(4096).min(self.max_turns);
            // An analysis would follow an explosion all the way to its limit.
            while *ahead.turn() < limit {
                ahead.advance_with(256, |_| monitor.flow())?;
                if ahead.population() > MOST_CELLS {
                    return Ok(End::Growing);
                }
            }
            if let Some(objects) = objects(&world, limit, monitor)? {
                self.found.push(objects);
                return Ok(End::Settled(&self.found));
            }
        }
        Ok(End::Growing)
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
