//! The tiles of the sparse engine, and their turns.

use super::kernel::{Frontier, Share, Stale};
use super::summary::{TileSummary, combine};
use super::tile_map::{Border, Changes, TileMap};
use crate::engine::algorithm::Summary;
use crate::engine::kernel::Phases;
use crate::engine::simd::Processor;
use crate::engine::tile::Tile;
use crate::pattern::{BRANCH_BYTES, Square, TILE_BYTES};
use crate::runtime::{Buffer, Fork, WorkerPool};
use crate::{Pattern, Rule, Settings, TooLarge};

/// The least work that pays for handing it to a thread that is awake.
const TILES_PER_THREAD: usize = 64;

/// The least work that pays for waking the threads.
const WORTH_WAKING: u64 = 2048;

/// A millisecond's work, or a few.
const TILES_PER_SLICE: usize = 40_000;

/// Patterns up to this level leave room to grow within 64-bit tile indices.
const MAX_LEVEL: u32 = 66;

/// What a tile costs, here and in the two patterns that are written out.
const BYTES_PER_TILE: u64 = 2 * (size_of::<Tile>() as u64 + TILE_BYTES + BRANCH_BYTES) + 128;

/// The most tiles that fit the memory budget.
pub(in crate::engine) fn most_tiles(settings: Settings) -> u64 {
    (settings.max_memory() / BYTES_PER_TILE).min(u64::from(u32::MAX / 16))
}

pub(super) struct TileStepper {
    rule: Rule,
    phases: Phases,
    settings: Settings,
    map: TileMap,
    /// By the turn's parity.
    cells: [Buffer<Tile>; 2],
    odd: bool,
    /// The cells of each parity as they were last written out.
    written: [Pattern; 2],
    /// For each parity and tile.
    summaries: [Vec<TileSummary>; 2],
    stale: [Vec<Stale>; 2],
    /// Tiles that are not what the previous turn made them, and so cannot sleep through the next.
    edited: Vec<u32>,
    active: Vec<u32>,
    /// The number of tiles at which the empty ones are next cleared away.
    next_tidying: usize,
}

impl TileStepper {
    /// An engine without live cells. A bounded grid's rule must not have B0.
    pub(super) fn new(rule: &Rule, border: Option<Border>, settings: Settings) -> Self {
        Self {
            rule: *rule,
            phases: Phases::new(rule, settings),
            settings,
            map: TileMap::new(border),
            cells: Default::default(),
            odd: false,
            written: Default::default(),
            summaries: Default::default(),
            stale: Default::default(),
            edited: Vec::new(),
            active: Vec::new(),
            next_tidying: 0,
        }
    }

    pub(super) fn tiles(&self) -> u64 {
        self.map.len() as u64
    }

    /// The tiles that the last turn computed.
    pub(super) fn activity(&self) -> usize {
        self.active.len()
    }

    /// Takes over `pattern`, at the cost of its difference from the one that was last written out.
    /// After an error the engine is of no further use.
    pub(super) fn read(&mut self, pattern: &Pattern, odd: bool) -> Result<(), TooLarge> {
        if pattern.level() > MAX_LEVEL {
            return Err(TooLarge::Coordinates);
        }
        if odd != self.odd {
            *self = Self { odd, ..Self::new(&self.rule, self.map.border, self.settings) };
        }
        if self.tiles() == 0 && pattern.extent().tiles > most_tiles(self.settings) {
            return Err(TooLarge::Pattern { budget: self.settings.max_memory() });
        }
        let phase = usize::from(odd);
        for (place, square) in pattern.tiles_unlike(&self.written[phase]) {
            let number = self.map.tile_at(place);
            self.make_room()?;
            self.cells[phase][number as usize] = Tile::from_rows(square.rows());
            self.stale[phase][number as usize].summary = true;
            self.map.wake(number, Changes::EVERYWHERE);
            self.edited.push(number);
        }
        self.written[phase] = pattern.clone();
        self.make_room()
    }

    pub(super) fn write(&mut self) -> Pattern {
        let phase = usize::from(self.odd);
        for (number, stale) in self.stale[phase].iter_mut().enumerate() {
            if std::mem::take(&mut stale.written) {
                let ((x, y), rows) =
                    (self.map.around[number].place, self.cells[phase][number].rows());
                if *self.written[phase].tile(x, y).rows() != rows {
                    self.written[phase].put_tile(x, y, Square::tile(rows));
                }
            }
        }
        self.written[phase].clone()
    }

    pub(super) fn summary(&mut self) -> Summary {
        let phase = usize::from(self.odd);
        let summaries = &mut self.summaries[phase];
        summaries.resize(self.map.around.len(), TileSummary::default());
        let tiles = self.cells[phase].iter().zip(&mut self.stale[phase]).zip(&mut *summaries);
        Processor::new(self.settings.instruction_set()).vectorise(
            #[inline(always)]
            || {
                for ((tile, stale), summary) in tiles {
                    if std::mem::take(&mut stale.summary) {
                        *summary = TileSummary::of(tile);
                    }
                }
            },
        );
        combine(self.map.around.iter().map(|around| around.place).zip(summaries.iter().copied()))
    }

    /// Whether the last turn had nothing to compute, so that the cells repeat every two turns.
    pub(super) fn is_settled(&self) -> bool {
        self.active.is_empty() && self.edited.is_empty()
    }

    /// Plays up to `most` turns, as many as fit between two reports to the observer, and returns
    /// their number. Even after an error their result can be written out.
    pub(super) fn play(&mut self, most: u64) -> (u64, Result<(), TooLarge>) {
        let work = most.saturating_mul(self.active.len() as u64);
        let is_worth_waking = self.active.len() >= 2 * TILES_PER_THREAD && work >= WORTH_WAKING;
        let threads = if is_worth_waking { self.settings.threads() } else { 1 };
        WorkerPool::with(threads, |pool| pool.enter(|fork| self.play_on(fork, most)))
    }

    fn play_on(&mut self, fork: Fork, most: u64) -> (u64, Result<(), TooLarge>) {
        let (mut turns, mut work) = (0, 0);
        while turns < most && work < TILES_PER_SLICE {
            if let Err(error) = self.step(fork) {
                return (turns, Err(error));
            }
            turns += 1;
            work += 4 + self.active.len() + self.map.len() / 256;
        }
        (turns, Ok(()))
    }

    fn step(&mut self, fork: Fork) -> Result<(), TooLarge> {
        self.make_room()?;
        if self.map.len() >= self.next_tidying {
            self.tidy();
        }
        self.map.take_awake(&mut self.active);
        for (number, changes) in
            self.step_active(fork.at_most(self.active.len() / TILES_PER_THREAD))
        {
            self.map.wake(number, changes);
        }
        self.odd = !self.odd;
        for number in self.edited.drain(..) {
            self.map.wake(number, Changes::WITHIN);
        }
        Ok(())
    }

    fn step_active(&mut self, fork: Fork) -> Frontier {
        let [even, odd] = &mut self.cells;
        let (now, next): (&[Tile], &mut [Tile]) = if self.odd { (odd, even) } else { (even, odd) };
        let stale = &mut self.stale[usize::from(!self.odd)];
        let all = Share { map: &self.map, active: &self.active, now, next, stale, first: 0 };
        all.share_out(fork, self.phases.on(self.odd))
    }

    /// Gives cells to the tiles that the map has made.
    fn make_room(&mut self) -> Result<(), TooLarge> {
        let (tiles, most) = (self.map.around.len(), most_tiles(self.settings) as usize);
        if tiles > self.stale[0].len() {
            if tiles > most {
                return Err(TooLarge::Pattern { budget: self.settings.max_memory() });
            }
            let room = (2 * tiles).max(16).min(most);
            self.cells
                .iter_mut()
                .try_for_each(|cells| cells.grow(room, self.settings.max_memory()))
                .ok_or(TooLarge::Refused)?;
            self.stale.iter_mut().for_each(|flags| flags.resize(room, Stale::default()));
        }
        Ok(())
    }

    fn tidy(&mut self) {
        let is_empty =
            |&number: &u32| self.cells.iter().all(|cells| cells[number as usize] == Tile::EMPTY);
        for number in self.map.sleeping().filter(is_empty).collect::<Vec<_>>() {
            let (x, y) = self.map.around[number as usize].place;
            for written in self.written.iter_mut().filter(|written| !written.tile(x, y).is_empty())
            {
                written.put_tile(x, y, Square::Empty);
            }
            self.stale
                .iter_mut()
                .for_each(|flags| flags[number as usize] = Stale { written: false, summary: true });
            self.map.remove(number);
        }
        self.next_tidying = self.map.len() * 5 / 4 + 16;
    }
}
