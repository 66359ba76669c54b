//! Looking at a universe's cells.

use super::Universe;
use crate::engine::general::States;
use crate::planes::{draw_grid, draw_pattern, read_rows, runs_of, words_of_grid, words_of_pattern};
use crate::runtime::yielding;
use crate::world::viewport;
use crate::{Bounds, Cells, Count, Grid, Rect, Run, StateGrid, StatePattern, TooLarge, World};

impl Universe {
    /// The width and height of a bounded grid.
    pub fn size(&self) -> Option<(usize, usize)> {
        self.lowest.grid().map(|grid| (grid.width(), grid.height()))
    }

    /// The cells that are not in state 0.
    pub fn occupied(&self) -> Cells<'_> {
        self.union().cells()
    }

    /// Whether each cell is in the same state in both, whatever their rules and turns.
    pub fn same_cells(&self, other: &Self) -> bool {
        let shared = 1 + self.higher().len().min(other.higher().len());
        let mut further = self.planes().skip(shared).chain(other.planes().skip(shared));
        self.planes().zip(other.planes()).all(|(own, theirs)| own.cells() == theirs.cells())
            && further.all(|plane| plane.bounds().is_none())
    }

    /// The number of cells that are not in state 0, as Golly counts it.
    pub fn population(&self) -> Count {
        self.union().population()
    }

    /// The number of cells in each of the automaton's states. State 0 is not counted, and has 0.
    pub fn populations(&self) -> Vec<Count> {
        let mut populations = if self.higher().is_empty() {
            vec![Count::ZERO, self.population()]
        } else if self.size().is_some() {
            let mut counts = [0; 256];
            for (state, cells) in words_of_grid(self.grids()).flat_map(|it| it.2.states()) {
                counts[usize::from(state)] += u64::from(cells.count_ones());
            }
            counts.map(Count::from).into()
        } else {
            pattern_of(self.planes()).populations()
        };
        populations.truncate(self.automaton().states());
        populations
    }

    /// The smallest rectangle around the cells that are not in state 0, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.union().bounds()
    }

    /// A cell's state. Outside a bounded grid it is 0.
    pub fn get(&self, x: i64, y: i64) -> u8 {
        self.planes().rfold(0, |state, plane| state << 1 | u8::from(plane.get(x, y)))
    }

    /// A copy of the cells in `rect`. Those outside a bounded grid are in state 0.
    pub fn read(&self, rect: Rect) -> Result<StateGrid, TooLarge> {
        let planes = self.planes().map(|plane| plane.read(rect));
        planes.collect::<Result<_, _>>().map(StateGrid::from_planes)
    }

    /// A copy of a whole bounded grid, or else of what lies within the [bounds](Self::bounds).
    pub fn to_grid(&self) -> Result<StateGrid, TooLarge> {
        match self.states() {
            States::Bounded(grid) => Ok(grid),
            States::Open(pattern) => pattern.to_grid(pattern.bounding_rect()?),
        }
    }

    /// The cells as a pattern, at the coordinates that they have here.
    pub fn to_pattern(&self) -> Result<StatePattern, TooLarge> {
        let planes = self.planes().map(World::to_pattern);
        planes.collect::<Result<_, _>>().map(StatePattern::from_planes)
    }

    /// The longest runs of one state other than 0, in reading order, each with that state. They must
    /// lie within 64-bit coordinates.
    pub fn runs(&self) -> Result<impl Iterator<Item = (Run, u8)> + '_, TooLarge> {
        let runs: Box<dyn Iterator<Item = _>> = match self.occupied() {
            _ if self.higher().is_empty() => Box::new(self.lowest.runs()?.map(|run| (run, 1))),
            Cells::Bounded(_) => Box::new(runs_of(words_of_grid(self.grids()))),
            Cells::Open(occupied) => {
                let planes = self.planes().filter_map(World::pattern).collect();
                Box::new(runs_of(words_of_pattern(occupied, planes)?))
            }
        };
        Ok(runs)
    }

    /// Like [`World::draw`], for the cells that are not in state 0.
    pub fn draw(&self, pixels: Rect, scale: u32) -> Result<Vec<u8>, TooLarge> {
        self.union().draw(pixels, scale)
    }

    /// Like [`draw`](Self::draw), with a state for each pixel: the lowest but 0 that a cell of it is
    /// in. A pixel of over 64 cells a side may show the lowest in a part of it.
    pub fn draw_states(&self, pixels: Rect, scale: u32) -> Result<Vec<u8>, TooLarge> {
        let mut states = viewport(pixels)?;
        match self.size() {
            Some(_) => draw_grid(&self.grids(), pixels, scale, &mut states),
            None => draw_pattern(&pattern_of(self.planes()), pixels, scale, &mut states),
        }
        Ok(states)
    }

    /// See [`World::snapshot_bytes`].
    pub fn snapshot_bytes(&self) -> u64 {
        let union = (!self.higher().is_empty()).then(|| self.union());
        self.planes().chain(union).map(World::snapshot_bytes).sum()
    }

    /// Fills `states` with whole rows of a bounded grid, from `y` on.
    pub(crate) fn read_rows(&self, y: usize, states: &mut [u8]) {
        read_rows(self.planes().filter_map(World::grid), y, states);
    }

    fn grids(&self) -> Vec<&Grid> {
        self.planes().filter_map(World::grid).collect()
    }

    fn union(&self) -> &World {
        let Some(general) = self.general.as_ref().filter(|it| !it.higher.is_empty()) else {
            return &self.lowest;
        };
        general.occupied.get_or_init(|| {
            let mut union = self.lowest.clone();
            yielding::never(|| general.higher.iter().for_each(|plane| union.unite(plane)));
            union
        })
    }
}

/// A copy of the cells in these planes.
pub(super) fn states_of(lowest: &World, higher: &[World]) -> States {
    let planes = std::iter::once(lowest).chain(higher);
    match lowest.cells() {
        Cells::Open(_) => States::Open(pattern_of(planes)),
        Cells::Bounded(_) => {
            let grids = planes.filter_map(World::grid).cloned().collect();
            States::Bounded(StateGrid::from_planes(grids))
        }
    }
}

fn pattern_of<'a>(planes: impl Iterator<Item = &'a World>) -> StatePattern {
    StatePattern::from_planes(planes.filter_map(World::pattern).cloned().collect())
}
