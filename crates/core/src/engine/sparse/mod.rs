//! The sparse engine: only the 64x64 tiles in which something happens.
//!
//! Each tile is kept for two turns, an even and an odd one, and a turn overwrites the older. If a
//! tile and the rim around it are as they were two turns ago, the older copy already holds the
//! answer. So empty space, still lifes and blinkers all cost nothing.
//!
//! `stepper` does that, with `tile_map` and `kernel`. This file makes an engine of it for the open
//! plane, and `bounded` one for a large grid on which little happens.

mod bounded;
mod kernel;
mod stepper;
mod summary;
mod tile_map;

pub(crate) use bounded::SparseGrid;
use stepper::TileStepper;
pub(super) use stepper::most_tiles;

use super::algorithm::{Algorithm, Candidate, Played, Situation, Slice, State, Summary};
use super::costs::Costs;
use crate::runtime::Instant;
use crate::{Count, Engine, TooLarge};

pub(super) const ENGINE: Candidate = Candidate {
    name: Engine::Sparse,
    runs: |edges| !edges.is_bounded(),
    suits: |situation| match situation.state {
        State::Bounded(grid) => {
            SparseGrid::suits(grid, situation.task, &situation.remaining + situation.played)
        }
        State::Open(_) => true,
    },
    start: |situation| match situation.state {
        State::Bounded(grid) => Ok(Box::new(SparseGrid::new(grid, situation.task)?)),
        State::Open(_) => {
            let task = situation.task;
            let mut engine = SparsePlane(TileStepper::new(&task.rule, None, task.settings));
            engine.resume(situation)?;
            Ok(Box::new(engine))
        }
    },
};

struct SparsePlane(TileStepper);

impl Algorithm for SparsePlane {
    fn play(&mut self, slice: Slice) -> Played {
        let (Self(stepper), start) = (self, Instant::now());
        let (turns, outcome) = stepper.play(slice.remaining.saturating_u64());
        slice.costs.sparse_played(turns, stepper.tiles(), start.elapsed());
        let repeat = (outcome.is_ok() && stepper.is_settled()).then_some(2);
        Played { turns: turns.into(), repeat, outcome }
    }

    fn write(&mut self, state: &mut State) -> Result<(), TooLarge> {
        *state = State::Open(self.0.write());
        Ok(())
    }

    fn resume(&mut self, situation: &Situation) -> Result<(), TooLarge> {
        self.0.read(situation.pattern(), situation.odd)
    }

    fn can_write_later(&self) -> bool {
        true
    }

    fn summary(&mut self) -> Option<Summary> {
        Some(self.0.summary())
    }

    fn wants_review(&self, costs: &Costs, remaining: &Count) -> bool {
        !self.0.is_settled() && costs.is_hashlife_worth_trying(remaining)
    }

    fn still_suits(&mut self, _: &mut Situation) -> bool {
        true
    }
}
