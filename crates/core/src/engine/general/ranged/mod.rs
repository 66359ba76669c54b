//! Larger than Life on a bounded grid.
//!
//! A cell takes a byte. A turn sweeps down the area that life can reach, in a band for each thread.
//! `counts` keeps the count of each cell of one row, and `fates` turns those into the next row.

mod counts;
mod diamond;
mod fates;
mod lane;
mod layout;
mod square;

use super::bounded::{Stepper, Turns, by_turns};
use crate::automaton::Ranged;
use crate::engine::simd::{Block, Processor};
use crate::runtime::yielding;
use crate::runtime::{Buffer, WorkerPool};
use crate::{Edges, Settings, StateGrid, TooLarge};
use counts::Counter;
use fates::Fates;
use lane::Lane;
use layout::{Area, Layout, Rows};

/// Fewer cells than this are not worth waking a thread for.
const CELLS_PER_BAND: usize = 1 << 18;

/// The edges are dead or wrap. Either side may be zero.
pub(super) fn start(
    grid: &StateGrid,
    rule: &Ranged,
    edges: Edges,
    settings: Settings,
) -> Result<Box<dyn Stepper>, TooLarge> {
    Ok(match u16::try_from(rule.shape.size(rule.range)) {
        Ok(_) => by_turns(RangedGrid::<i16>::new(grid, rule, edges, settings)?),
        Err(_) => by_turns(RangedGrid::<i32>::new(grid, rule, edges, settings)?),
    })
}

struct RangedGrid<L> {
    processor: Processor,
    layout: Layout,
    fates: Fates<L>,
    has_b0: bool,
    /// This turn and the last.
    cells: [Buffer<Block>; 2],
    /// For each of the two, an area outside which all cells are in state 0.
    occupied: [Area; 2],
    /// One for each thread that may take part.
    counters: Vec<Counter<L>>,
    threads: usize,
}

impl<L: Lane> RangedGrid<L> {
    fn new(
        grid: &StateGrid,
        rule: &Ranged,
        edges: Edges,
        settings: Settings,
    ) -> Result<Self, TooLarge> {
        let layout = Layout::new(grid.width(), grid.height(), rule.range, edges == Edges::Wrap);
        let (width, height) = (grid.width() as u64, grid.height() as u64);
        let counter_bytes = Counter::<L>::bytes(&layout);
        // Two turns, a saved one, and the planes that come in and go out.
        let planes = u64::from((rule.states - 1).ilog2() + 1);
        let cell_bytes = 3 * layout.bytes() + 2 * planes * width.div_ceil(64) * 8 * height;
        let (needed, budget) = (cell_bytes + counter_bytes, settings.max_memory());
        if needed > budget {
            return Err(TooLarge::Grid { width, height, needed, budget });
        }
        let blocks = usize::try_from(layout.bytes().div_ceil(size_of::<Block>() as u64));
        let buffer = || {
            blocks.ok().and_then(|blocks| Buffer::zeroed(blocks, budget)).ok_or(TooLarge::Refused)
        };
        let affordable = ((budget - cell_bytes) / counter_bytes).min(settings.threads() as u64);
        let counters = (0..bands_for(&layout.whole(), rule.range).min(affordable as usize))
            .map(|_| Counter::new(rule.shape, &layout).ok_or(TooLarge::Refused));
        let mut this = Self {
            processor: Processor::new(settings.instruction_set()),
            layout,
            fates: Fates::new(rule),
            has_b0: rule.has_b0(),
            cells: [buffer()?, buffer()?],
            occupied: Default::default(),
            counters: counters.collect::<Result<_, _>>()?,
            threads: settings.threads(),
        };
        this.load(grid);
        Ok(this)
    }

    fn load(&mut self, grid: &StateGrid) {
        let Some(bounds) = grid.occupied().bounds() else {
            return;
        };
        let (x, y) = (bounds.x as usize, bounds.y as usize);
        let (columns, rows) = (x..x + bounds.width as usize, y..y + bounds.height as usize);
        for (y, row) in self.layout.rows_mut(bytemuck::cast_slice_mut(&mut self.cells[0]), &rows) {
            grid.read_row(x, y, &mut row[self.layout.bytes_of(&columns)]);
            self.layout.renew_ghosts(row);
        }
        self.occupied[0] = Area { columns, rows };
    }

    /// Writes `area` of the next turn with so many of the pool's threads. Returns what is occupied.
    fn sweep(&mut self, area: &Area, pool: &WorkerPool, bands: usize) -> Area {
        let ([now, next], layout) = (&mut self.cells, &self.layout);
        let (now, height) = (bytemuck::cast_slice(now), area.rows.len().div_ceil(bands));
        let (processor, fates, occupied) = (self.processor, &self.fates, &self.occupied[0]);
        let next = &mut bytemuck::cast_slice_mut(next)[layout.bytes_of_rows(&area.rows)];
        let mut found = vec![Area::default(); bands];
        let parts = next.chunks_mut(height * layout.stride).zip(area.rows.clone().step_by(height));
        let mut jobs = parts.zip(&mut self.counters).zip(&mut found).map(|(band, found)| {
            let ((next, top), counter) = band;
            let band = Area { rows: top..top + next.len() / layout.stride, ..area.clone() };
            let rows = Rows::new(layout, now, &band, occupied);
            move || {
                *found = processor.vectorise(
                    #[inline(always)]
                    || sweep_band(&rows, &band, counter, fates, next),
                );
            }
        });
        let own = jobs.next();
        pool.together(jobs, || own.map(|mut job| job()));
        found.into_iter().fold(Area::default(), Area::union)
    }
}

/// A band first counts the rows above it, which should be a small part of its work.
fn bands_for(area: &Area, range: usize) -> usize {
    let rows = area.rows.len();
    (area.columns.len() * rows / CELLS_PER_BAND).min(rows / (2 * range)).max(1)
}

/// Writes the rows of `band`, which are `next`. Returns what is occupied.
#[inline(always)]
fn sweep_band<L: Lane>(
    rows: &Rows,
    band: &Area,
    counter: &mut Counter<L>,
    fates: &Fates<L>,
    next: &mut [u8],
) -> Area {
    let (layout, has_ghosts) = (rows.layout, rows.layout.is_near_side(&band.columns));
    counter.reset(rows);
    let mut lines = next.chunks_exact_mut(layout.stride);
    for y in rows.first_to_count()..rows.band().end {
        yielding::offer(rows.width());
        let counts = counter.descend(rows, y);
        if y >= rows.band().start
            && let Some(row) = lines.next()
        {
            fates.apply(counts, rows.own(y as usize), &mut row[layout.bytes_of(&band.columns)]);
            if has_ghosts {
                layout.renew_ghosts(row);
            }
        }
    }
    layout.occupied(next, band)
}

impl<L: Lane> Turns for RangedGrid<L> {
    fn turn(&mut self) {
        let layout = self.layout;
        let area = if self.has_b0 { layout.whole() } else { layout.reach(&self.occupied[0]) };
        let stale = std::mem::take(&mut self.occupied[1]);
        if !area.contains(&stale) {
            let next = bytemuck::cast_slice_mut(&mut self.cells[1]);
            for (_, row) in layout.rows_mut(next, &stale.rows) {
                row[layout.bytes_of(&stale.columns)].fill(0);
                layout.renew_ghosts(row);
            }
        }
        if !area.is_empty() {
            let bands = bands_for(&area, layout.range).min(self.counters.len());
            let threads = if bands > 1 { self.threads } else { 1 };
            self.occupied[1] =
                WorkerPool::with(threads, |pool| self.sweep(&area, pool, bands.min(pool.size())));
        }
        self.cells.swap(0, 1);
        self.occupied.swap(0, 1);
    }

    fn words(&self) -> &[u64] {
        bytemuck::cast_slice(&self.cells[0])
    }

    fn to_grid(&self) -> Result<StateGrid, TooLarge> {
        let (layout, Area { columns, rows }) = (&self.layout, &self.occupied[0]);
        let mut grid = StateGrid::new(layout.width, layout.height)?;
        let bytes: &[u8] = &bytemuck::cast_slice(self.words())[layout.bytes_of_rows(rows)];
        for (y, row) in rows.clone().zip(bytes.chunks_exact(layout.stride)) {
            grid.write_row(columns.start, y, &row[layout.bytes_of(columns)])?;
        }
        Ok(grid)
    }
}
