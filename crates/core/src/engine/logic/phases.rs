//! A rule as it acts on the open plane, where B0 would fill all space.

use super::Program;
use crate::engine::simd::Processor;
use crate::{Rule, Settings};

/// The programs for even and odd turns, for a kernel whose lines are rows.
pub(in crate::engine) struct Phases {
    even: Program,
    /// `None` if it is the same.
    odd: Option<Program>,
}

impl Phases {
    /// Under B0 the background is alive on odd turns or, if a full window survives, on all turns.
    /// Cells are stored as their difference from it, so that empty space stays empty.
    pub(in crate::engine) fn new(rule: &Rule, settings: Settings) -> Self {
        let processor = Processor::new(settings.instruction_set());
        let between = |before: bool, after: bool| {
            let next = |window: u16| rule.next(if before { window ^ 511 } else { window }) != after;
            let program = Program::from_fn(next);
            if settings.generates_code() { program.with_code(processor) } else { program }
        };
        match (rule.has_b0(), rule.next(511)) {
            (true, false) => Self { even: between(false, true), odd: Some(between(true, false)) },
            (alive, _) => Self { even: between(alive, alive), odd: None },
        }
    }

    pub(in crate::engine) fn alternate(&self) -> bool {
        self.odd.is_some()
    }

    pub(in crate::engine) fn on(&self, odd: bool) -> &Program {
        self.odd.as_ref().filter(|_| odd).unwrap_or(&self.even)
    }
}
