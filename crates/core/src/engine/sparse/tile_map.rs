//! Which tiles exist, where they lie, and which of them must be computed.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rustc_hash::FxHashMap;

/// The index of a tile on the plane: it starts at 64 times this.
pub(super) type Place = (i64, i64);

/// Tile 0 is always empty, and stands for every tile that does not exist.
const MISSING: u32 = 0;

/// The tiles of a 3x3 neighbourhood, a bit for each in reading order, that a change can reach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Changes(u16);

impl Changes {
    pub(super) const NONE: Self = Self(0);
    pub(super) const WITHIN: Self = Self(1 << 4);
    pub(super) const EVERYWHERE: Self = Self(0x1ff);

    /// From the changed cells of the top row, of any row and of the bottom row.
    #[inline(always)]
    pub(super) fn new(top: u64, any: u64, bottom: u64) -> Self {
        let reach = |row: u64| (row & 1 | u64::from(row != 0) << 1 | row >> 63 << 2) as u16;
        Self(reach(top) | reach(any) << 3 | reach(bottom) << 6)
    }
}

/// The outline of a bounded grid.
#[derive(Clone, Copy)]
pub(super) struct Border {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) wrap: bool,
}

impl Border {
    fn tiles(self) -> Place {
        (self.width.div_ceil(64) as i64, self.height.div_ceil(64) as i64)
    }

    fn resolve(self, (x, y): Place) -> Option<Place> {
        let (columns, rows) = self.tiles();
        let wrapped = (x.rem_euclid(columns), y.rem_euclid(rows));
        (self.wrap || wrapped == (x, y)).then_some(wrapped)
    }

    /// The columns and rows of the grid that a tile holds.
    pub(super) fn size_of(self, place: Place) -> (usize, usize) {
        let side = |cells: usize, index: i64| (cells - 64 * index as usize).min(64);
        self.resolve(place).map_or((64, 64), |(x, y)| (side(self.width, x), side(self.height, y)))
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Around {
    /// The 3x3 tiles around this one and including it, in reading order.
    pub(super) tiles: [u32; 9],
    /// Which of them could exist but do not.
    missing: u16,
    /// Whether this tile, or the one to its west or north, is cut short by the border.
    pub(super) ragged: bool,
    pub(super) place: Place,
}

pub(super) struct TileMap {
    pub(super) border: Option<Border>,
    pub(super) around: Vec<Around>,
    numbers: FxHashMap<Place, u32>,
    unused: Vec<u32>,
    /// A byte for each tile, 1 if it is to be computed next turn.
    awake: Vec<AtomicU8>,
}

impl TileMap {
    pub(super) fn new(border: Option<Border>) -> Self {
        let (around, awake) = (vec![Around::default()], Vec::from(<[AtomicU8; 8]>::default()));
        Self { border, around, numbers: FxHashMap::default(), unused: Vec::new(), awake }
    }

    pub(super) fn len(&self) -> usize {
        self.numbers.len()
    }

    /// The tile at a place, which is made if there is none. Its cells must then be empty.
    pub(super) fn tile_at(&mut self, place: Place) -> u32 {
        if let Some(&number) = self.numbers.get(&place) {
            return number;
        }
        let number = self.unused.pop().unwrap_or_else(|| {
            self.around.push(Around::default());
            self.awake.resize_with(self.around.len().next_multiple_of(8), AtomicU8::default);
            self.around.len() as u32 - 1
        });
        self.numbers.insert(place, number);
        let is_cut = |border: Border| {
            [place, (place.0 - 1, place.1 - 1), (place.0 - 1, place.1), (place.0, place.1 - 1)]
                .map(|at| border.size_of(at))
                != [(64, 64); 4]
        };
        self.around[number as usize] =
            Around { place, ragged: self.border.is_some_and(is_cut), ..Around::default() };
        for index in 0..9 {
            let Some(beside) = self.beside(place, index) else {
                continue;
            };
            let other = self.numbers.get(&beside).copied().unwrap_or(MISSING);
            self.link(number, index, other);
            self.link(other, 8 - index, number);
        }
        number
    }

    /// Forgets a tile that is asleep and empty in both phases.
    pub(super) fn remove(&mut self, number: u32) {
        let around = self.around[number as usize];
        for (index, other) in around.tiles.into_iter().enumerate() {
            self.link(other, 8 - index, MISSING);
        }
        self.numbers.remove(&around.place);
        self.unused.push(number);
    }

    pub(super) fn sleeping(&self) -> impl Iterator<Item = u32> {
        let exists = |number: u32| self.around[number as usize].tiles[4] == number;
        (1..self.around.len() as u32)
            .filter(move |&number| exists(number) && self.awake[number as usize].load(Relaxed) == 0)
    }

    /// Wakes the tiles that a tile's changes reach, making those that are missing.
    pub(super) fn wake(&mut self, number: u32, changes: Changes) {
        self.extend(number, changes);
        self.wake_existing(&self.around[number as usize], changes);
    }

    /// Wakes the tiles that a tile's changes reach, and tells whether all of them exist.
    #[inline(always)]
    pub(super) fn wake_existing(&self, around: &Around, changes: Changes) -> bool {
        let (awake, not_meant) = (&self.awake[..], AtomicU8::new(0));
        let wake = |index: usize| {
            let (flag, is_reached) =
                (&awake[around.tiles[index] as usize], changes.0 >> index & 1 == 1);
            select_unpredictable(is_reached, flag, &not_meant).store(1, Relaxed);
        };
        [1, 3, 4, 5, 7].into_iter().for_each(wake);
        // So few changes reach a corner that a branch pays.
        if changes.0 & 0b101_000_101 != 0 {
            [0, 2, 6, 8].into_iter().for_each(wake);
        }
        around.missing & changes.0 == 0
    }

    /// Lists the tiles that are awake, in order, and puts them to sleep.
    pub(super) fn take_awake(&mut self, active: &mut Vec<u32>) {
        active.clear();
        *self.awake[MISSING as usize].get_mut() = 0;
        for (flags, first) in self.awake.as_chunks_mut::<8>().0.iter_mut().zip((0..).step_by(8)) {
            let flags = std::mem::take(flags).map(AtomicU8::into_inner);
            if flags != [0; 8] {
                let (mut numbers, mut count) = ([0; 8], 0);
                for (number, flag) in (first..).zip(flags) {
                    numbers[count % 8] = number;
                    count += usize::from(flag);
                }
                active.extend(numbers);
                active.truncate(active.len() - 8 + count);
            }
        }
    }

    fn extend(&mut self, number: u32, changes: Changes) {
        let Around { place, missing, .. } = self.around[number as usize];
        for index in (0..9).filter(|index| (missing & changes.0) >> index & 1 == 1) {
            if let Some(beside) = self.beside(place, index) {
                self.tile_at(beside);
            }
        }
    }

    fn beside(&self, (x, y): Place, index: usize) -> Option<Place> {
        let place = (x + index as i64 % 3 - 1, y + index as i64 / 3 - 1);
        self.border.map_or(Some(place), |border| border.resolve(place))
    }

    fn link(&mut self, from: u32, index: usize, to: u32) {
        if from != MISSING {
            let around = &mut self.around[from as usize];
            around.tiles[index] = to;
            around.missing = around.missing & !(1 << index) | u16::from(to == MISSING) << index;
        }
    }
}
