//! Runs a bounded grid: paces the work, and turns a repeat into arithmetic.

use std::sync::Arc;

use super::dense::{Advanced, Stepper};
use super::monitor::{Monitor, Pace};
use crate::{AdvanceError, Edges, Engine, Grid, Rule, Settings};

pub(crate) struct Bounded {
    stepper: Stepper,
    pace: Pace,
    skip_cycles: bool,
    known_repeat: Option<u64>,
}

impl Bounded {
    pub(crate) fn new(
        grid: &Grid,
        rule: Rule,
        edges: Edges,
        settings: Settings,
    ) -> Result<Self, crate::TooLarge> {
        Ok(Self {
            stepper: Stepper::new(grid, rule, edges, settings)?,
            pace: Pace::new((1 << 18) / grid.bytes().max(1) * 8),
            skip_cycles: settings.skips_cycles(),
            known_repeat: None,
        })
    }

    pub(crate) fn known_repeat(&self) -> Option<u64> {
        self.known_repeat
    }

    pub(crate) fn advance(
        &mut self,
        grid: &mut Arc<Grid>,
        monitor: &mut Monitor,
    ) -> Result<(), AdvanceError> {
        let outcome = self.run(monitor);
        self.stepper.store(Arc::make_mut(grid));
        outcome
    }

    fn run(&mut self, monitor: &mut Monitor) -> Result<(), AdvanceError> {
        while !monitor.is_finished() {
            let mut remaining = monitor.remaining();
            if let Some(repeat) = self.known_repeat {
                let rest = &remaining % repeat;
                monitor.record(remaining.saturating_sub(&rest));
                remaining = rest;
            }
            let searching = self.skip_cycles && self.known_repeat.is_none();
            let advanced = self.pace.slice(remaining.saturating_u64(), |turns| {
                if searching {
                    return self.stepper.step_until_repeat(turns);
                }
                self.stepper.step(turns);
                Advanced {
                    turns,
                    repeat: None,
                }
            });
            self.known_repeat = self.known_repeat.or(advanced.repeat);
            monitor.record(advanced.turns);
            monitor.check_in(Engine::Dense)?;
        }
        Ok(())
    }
}
