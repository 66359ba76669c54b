//! Taking the ships off a field, so that they cost nothing and never reach its edge.
//!
//! Nothing here is a guess. A ship is taken off only while it flies away from the box around all
//! else, and is farther from it than light travels before the next look. If the box catches up, the
//! ship is put back where it has got to.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cache::{Cache, Objects, Worlds};
use super::ship::{Ship, Track};
use crate::AdvanceError;
use crate::engine::field::{Area, Field, Tile};
use crate::progress::Monitor;
use crate::study::cycle::Cell;
use crate::study::fate::Groups;

/// The turns from one look at the field to the next.
pub(super) const LOOK_EVERY: u64 = 24;

/// Two dead cells keep neighbours apart, and rounding may take a third.
const SHIP_GAP: i64 = 3;
const FIELD_GAP: i64 = SHIP_GAP + LOOK_EVERY as i64;

/// How far apart the parts of one ship may be. The second is tried if the first finds none.
const REACHES: [i64; 2] = [4, 40];

const MAX_CELLS: usize = 2048;
const MAX_SIGHTINGS: usize = 1 << 14;

/// A ship that is off the field.
struct Flight {
    ship: Arc<Ship>,
    start: Cell,
    since: u64,
}

impl Flight {
    fn track(&self, turn: u64) -> Track {
        self.ship.track(self.start, turn - self.since)
    }
}

/// What a look at the field has done.
pub(super) struct Look {
    /// What is occupied now.
    pub(super) area: Area,
    pub(super) has_edited: bool,
    /// Whether ships are about to meet something beyond the field's edge.
    pub(super) needs_more_room: bool,
}

pub(super) struct Ships {
    worlds: Worlds,
    known: Cache<Cell, Option<Arc<Ship>>>,
    flights: Vec<Flight>,
    /// Where this soup last showed the shape with each hash. Only one that turns up elsewhere is
    /// looked up, so what happens to a soup does not depend on what earlier ones have taught.
    sightings: FxHashMap<u64, Cell>,
    band: Vec<Tile>,
}

impl Ships {
    pub(super) const BYTES: u64 = 64 * MAX_SIGHTINGS as u64;

    pub(super) fn new(worlds: Worlds) -> Self {
        let (flights, sightings, band) = Default::default();
        Self { worlds, known: Cache::beside(worlds), flights, sightings, band }
    }

    pub(super) fn clear(&mut self) {
        self.flights.clear();
        self.sightings.clear();
    }

    /// What is off the field.
    pub(super) fn objects(&self) -> impl Iterator<Item = Objects> {
        self.flights.iter().map(|flight| Arc::clone(&flight.ship.objects))
    }

    pub(super) fn look(
        &mut self,
        field: &mut Field,
        turn: u64,
        monitor: &mut Monitor,
    ) -> Result<Look, AdvanceError> {
        let (area, sleeping) = (field.occupied_area(), field.sleeping_area());
        let mut look = Look { area, has_edited: false, needs_more_room: false };
        for (axis, is_last) in [(0, false), (0, true), (1, false), (1, true)] {
            // Ships lie beyond a gap, and never sleep.
            if let Some(lines) = look.area.band(axis, is_last, &sleeping) {
                self.take_off(field, (axis, lines), turn, &mut look, monitor)?;
            }
        }
        while let Some(index) = self.flights.iter().position(|it| !is_clear(it, look.area, turn)) {
            let flight = self.flights.swap_remove(index);
            if !flight.track(turn).is_within(Area::RADIUS) {
                return Ok(Look { needs_more_room: true, ..look });
            }
            let cells = flight.ship.cells(flight.start, turn - flight.since, self.worlds)?;
            cells.into_iter().for_each(|cell| field.insert(cell));
            (look.area, look.has_edited) = (field.occupied_area(), true);
        }
        Ok(look)
    }

    /// Takes off the tiles in these `lines` of an axis, if they are all ships.
    fn take_off(
        &mut self,
        field: &mut Field,
        (axis, lines): (usize, Range<usize>),
        turn: u64,
        look: &mut Look,
        monitor: &mut Monitor,
    ) -> Result<(), AdvanceError> {
        let is_in_band = |tile: &Tile| lines.contains(&tile.0[axis]);
        self.band.clear();
        field.occupied().filter(is_in_band).for_each(|tile| self.band.push(tile));
        let is_last_chance = self.band.iter().copied().collect::<Area>().is_near_edge();
        // Large ships are rare, so the young soup is spared the search for them.
        let most = if is_last_chance { MAX_CELLS } else { MAX_CELLS.min(24 + turn as usize / 64) };
        if self.band.iter().map(|&tile| field.population_of(tile)).sum::<usize>() > most {
            return Ok(());
        }
        let mut cells = Vec::with_capacity(most);
        self.band.iter().for_each(|&tile| field.for_each_cell(tile, |cell| cells.push(cell)));
        cells.sort_unstable_by_key(|&(x, y)| (y, x));

        let mut is_all_ships = false;
        for reach in REACHES {
            let Some(flights) = self.as_ships(&cells, reach, turn, is_last_chance, monitor)? else {
                continue;
            };
            is_all_ships = true;
            let rest = field.occupied().filter(|tile| !is_in_band(tile)).collect();
            if !flights.iter().all(|flight| is_clear(flight, rest, turn)) {
                break;
            }
            if self.keep_apart(&flights, turn) {
                self.band.iter().for_each(|&tile| field.clear_tile(tile));
                self.flights.extend(flights);
                (look.area, look.has_edited) = (rest, true);
                return Ok(());
            }
        }
        look.needs_more_room |= is_all_ships && is_last_chance;
        Ok(())
    }

    /// The cells, which are in reading order, as ships whose parts are linked by steps within `reach`.
    fn as_ships(
        &mut self,
        cells: &[Cell],
        reach: i64,
        turn: u64,
        is_last_chance: bool,
        monitor: &mut Monitor,
    ) -> Result<Option<Vec<Flight>>, AdvanceError> {
        let mut groups = Groups::new(cells.len());
        for (index, &(x, y)) in cells.iter().enumerate() {
            let above = (0..index).rev().take_while(|&other| y - cells[other].1 <= reach);
            let near = above.filter(|&other| (x - cells[other].0).abs() <= reach);
            near.for_each(|other| groups.join(index, other));
        }
        let (mut flights, mut shape) = (Some(Vec::new()), Vec::new());
        groups.for_each(|members| {
            shape.clear();
            shape.extend(members.map(|index| cells[index]));
            let start = shape[0];
            shape.iter_mut().for_each(|(x, y)| (*x, *y) = (*x - start.0, *y - start.1));
            let is_back = self.has_moved(&shape, start) || is_last_chance;
            let ship =
                if is_back && flights.is_some() { self.ship(&shape, monitor)? } else { None };
            match (&mut flights, ship) {
                (Some(flights), Some(ship)) => flights.push(Flight { ship, start, since: turn }),
                _ => flights = None,
            }
            Ok::<_, AdvanceError>(())
        })?;
        Ok(flights)
    }

    fn has_moved(&mut self, shape: &[Cell], place: Cell) -> bool {
        if self.sightings.len() == MAX_SIGHTINGS {
            self.sightings.clear();
        }
        self.sightings
            .insert(FxBuildHasher.hash_one(shape), place)
            .is_some_and(|last| last != place)
    }

    fn ship(
        &mut self,
        shape: &[Cell],
        monitor: &mut Monitor,
    ) -> Result<Option<Arc<Ship>>, AdvanceError> {
        if let Some(known) = self.known.get(shape) {
            return Ok(known.clone());
        }
        let ship = monitor.uncounted(|it| Ship::find(shape, self.worlds, it))?.map(Arc::new);
        self.known.insert(shape, ship.clone());
        Ok(ship)
    }

    /// Whether the new flights never meet each other, or one that is under way.
    fn keep_apart(&self, new: &[Flight], turn: u64) -> bool {
        new.iter().enumerate().all(|(index, flight)| {
            let (track, mut others) =
                (flight.track(turn), self.flights.iter().chain(&new[..index]));
            others.all(|other| track.keeps_clear_of(&other.track(turn), SHIP_GAP))
        })
    }
}

fn is_clear(flight: &Flight, area: Area, turn: u64) -> bool {
    area.is_empty() || flight.track(turn).keeps_clear_of(&Track::at_rest(area.span()), FIELD_GAP)
}
