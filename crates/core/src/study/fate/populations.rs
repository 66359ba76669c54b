//! What the populations of a run say about whether a proof of an escape is worth attempting.
//!
//! Debris and ships each repeat, so the population of a run that has escaped does.

use rustc_hash::FxHashSet;

use crate::AdvanceError;
use crate::progress::Monitor;
use crate::study::cycle::Orbit;

/// How many populations in a row must have come up before.
const STRETCH: usize = 3;

/// The populations at the marks of a search.
#[derive(Default)]
pub(in crate::study) struct Populations {
    turns: Vec<u64>,
    values: Vec<u128>,
}

impl Populations {
    pub(in crate::study) fn record(&mut self, turn: u64, state: &impl Orbit) {
        self.turns.push(turn);
        self.values.push(state.population());
    }

    /// Whether the last few came up before. A cycle can take long to show in this way.
    pub(in crate::study) fn end_in_a_repeat(&self) -> bool {
        let mut stretches = self.values.windows(STRETCH).rev();
        let last = stretches.next();
        stretches.any(|stretch| Some(stretch) == last)
    }

    /// Those of every `stride` turns, up to `turn`.
    pub(super) fn every(&self, stride: u64, turn: u64) -> Vec<u128> {
        let marked = self.turns.iter().zip(&self.values);
        let marked = marked.filter(|&(&at, _)| at <= turn && at.is_multiple_of(stride));
        marked.map(|(_, &population)| population).collect()
    }

    /// False only if the populations have closed no cycle by turn `by`. The run is in `state` at
    /// `turn`, and has been marked every `stride` turns until then.
    ///
    /// As in the search itself, one of any `stride` turns in a row lies a period after a mark.
    pub(super) fn may_cycle(
        &self,
        (mut turn, state): (u64, &impl Orbit),
        by: u64,
        stride: u64,
        monitor: &mut Monitor,
    ) -> Result<bool, AdvanceError> {
        let mut marks = self.every(stride, turn);
        let mut state = state.clone();
        while turn < by {
            let to_mark = stride - turn % stride;
            state.advance(to_mark, monitor)?;
            turn += to_mark;
            marks.push(state.population());
        }
        // For each turn until the next mark, its population and those whole strides later.
        let mut stretches = vec![Vec::new(); stride as usize];
        for length in 1..=STRETCH {
            for stretch in &mut stretches {
                state.advance(1, monitor)?;
                stretch.push(state.population());
            }
            let earlier: FxHashSet<_> = marks.windows(length).collect();
            if !stretches.iter().any(|stretch| earlier.contains(&stretch[..])) {
                return Ok(false);
            }
            marks.push(state.population());
        }
        Ok(true)
    }
}
