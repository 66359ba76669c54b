//! The linear engine: rules that add cells modulo 2, in time that grows with the digits of k.
//!
//! Modulo 2, (a + b)² = a² + b². So two turns of such a rule are one turn in which the neighbours
//! lie two cells away, and 2^j turns are one in which they lie 2^j away. A run is one such leap for
//! each bit that is set in its number of turns.
//!
//! `sum` recognises the rules, `axis` says what lies that far beyond a border, and `leap` adds up.

mod axis;
mod leap;
mod sum;

use std::sync::Arc;

use leap::Leap;

use super::algorithm::{Algorithm, Candidate, Played, Situation, Slice, State};
use super::costs::Costs;
use crate::{Count, Engine, Grid, TooLarge};

pub(super) const ENGINE: Candidate = Candidate {
    name: Engine::Linear,
    runs: |_| false,
    suits: |situation| Linear::of(situation).is_some(),
    start: |situation| Ok(Box::new(Linear::of(situation).expect("the world suits the engine"))),
};

/// From this many turns on, leaps beat the dense engine on rows that fill their words.
const LONG_RUN: u64 = 4096;

/// The grids that are held during a leap, the world's own among them.
const COPIES: u64 = 8;

struct Linear {
    cells: Arc<Grid>,
    one_turn: Leap,
    /// The last leap, from which the longer ones follow.
    leap: Leap,
}

impl Linear {
    /// The engine for this world, if it can run it and that pays.
    fn of(situation: &Situation) -> Option<Self> {
        let (State::Bounded(grid), task) = (situation.state, situation.task) else { return None };
        let is_wanted = task.settings.skips_cycles()
            && !grid.rect().is_empty()
            && is_long(grid, &situation.remaining)
            && COPIES * grid.bytes() <= task.settings.max_memory();
        let leap = is_wanted.then(|| Leap::one_turn(&task.rule, task.edges, grid))??;
        Some(Self { cells: Arc::clone(grid), one_turn: leap.clone(), leap })
    }

    /// Takes one step towards a leap of 2^`exponent` turns, and returns the turns that it played.
    /// A step is never abandoned, so a run arrives however often it is stopped.
    fn step(&mut self, exponent: u32) -> Result<Count, TooLarge> {
        if self.leap.exponent() > exponent {
            self.leap = self.one_turn.clone();
        }
        if self.leap.exponent() < exponent {
            self.leap = self.leap.doubled(&self.cells)?;
            return Ok(Count::ZERO);
        }
        self.cells = Arc::new(self.leap.apply(&self.cells)?);
        Ok(Count::power_of_two(exponent))
    }
}

impl Algorithm for Linear {
    fn play(&mut self, slice: Slice) -> Played {
        let lowest_bit = slice.remaining.as_big().trailing_zeros().unwrap_or(0);
        match self.step(lowest_bit as u32) {
            Ok(turns) => Played { turns, repeat: None, outcome: Ok(()) },
            Err(cause) => Played { turns: Count::ZERO, repeat: None, outcome: Err(cause) },
        }
    }

    fn write(&mut self, state: &mut State) -> Result<(), TooLarge> {
        *state = State::Bounded(Arc::clone(&self.cells));
        Ok(())
    }

    fn wants_review(&self, _: &Costs, remaining: &Count) -> bool {
        !is_long(&self.cells, remaining)
    }

    fn still_suits(&mut self, situation: &mut Situation) -> bool {
        is_long(&self.cells, &situation.remaining)
    }
}

/// A narrow grid takes a whole word for each row here, but not in the dense engine.
fn is_long(grid: &Grid, turns: &Count) -> bool {
    *turns >= LONG_RUN * 64 / grid.width().min(64) as u64
}
