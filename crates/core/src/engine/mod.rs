//! The algorithms that advance cells.

mod bounded;
mod buffer;
mod dense;
mod logic;
mod monitor;
mod repeat;
mod simd;

pub(crate) use bounded::Bounded;
pub(crate) use dense::Stepper;
pub(crate) use monitor::Monitor;
pub use simd::InstructionSet;

use crate::{AdvanceError, Edges, Engine, Grid, Pattern, Rect, Rule, Settings, TooLarge};

fn step(grid: &Grid, edges: Edges, next: impl Fn(u16) -> bool) -> Result<Grid, TooLarge> {
    let (w, h) = (grid.width(), grid.height());
    Grid::from_fn(w, h, |x, y| {
        next((0..9).fold(0, |window, i| {
            let at = edges.resolve(w, h, x as i64 + i % 3 - 1, y as i64 + i / 3 - 1);
            window << 1 | u16::from(at.is_some_and(|(x, y)| grid.get(x, y)))
        }))
    })
}

pub(crate) struct Open(Rule);

impl Open {
    pub(crate) fn new(rule: Rule, _: Settings) -> Self {
        Self(rule)
    }

    pub(crate) fn advance(
        &mut self,
        pattern: &mut Pattern,
        _odd: bool,
        monitor: &mut Monitor,
    ) -> Result<(), AdvanceError> {
        while !monitor.is_finished() {
            let live = pattern.bounding_rect()?;
            let rect = Rect::new(live.x - 1, live.y - 1, live.width + 2, live.height + 2);
            let next = step(&pattern.to_grid(rect)?, Edges::Dead, |window| {
                self.0.next(window)
            })?;
            *pattern = Pattern::from_grid(&next, rect.x, rect.y)?;
            monitor.record(1);
            monitor.check_in(Engine::Sparse)?;
        }
        Ok(())
    }
}
