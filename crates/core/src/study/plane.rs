//! A pattern on the open plane, for which coming back elsewhere counts as coming back.

use std::ops::ControlFlow;

use super::fingerprint::fingerprint;
use super::search::{Offset, Orbit, Search, Stage};
use super::watch::Watch;
use crate::{AdvanceError, Pattern, PatternBuilder, Rule, TooLarge, World};

/// The most live cells that are ever listed one by one, to tell the objects among them apart.
pub(super) const MAX_LISTED: u128 = 1 << 21;

/// A cell as `(x, y)`.
pub(super) type Cell = (i64, i64);

/// A world with open edges.
#[derive(Clone)]
pub(super) struct Plane(World);

impl Plane {
    pub(super) fn of(world: &World) -> Self {
        debug_assert!(!world.edges().is_bounded());
        Self(world.clone())
    }

    pub(super) fn pattern(&self) -> &Pattern {
        self.0.pattern().expect("the edges are open")
    }

    pub(super) fn rule(&self) -> Rule {
        self.0.rule()
    }

    /// Whether the background is alive, so that the listed cells are the dead ones.
    pub(super) fn background(&self) -> bool {
        background(self.rule(), self.0.turn().is_odd())
    }

    /// Other cells under the same rule, `turns` later or earlier as far as the background goes.
    pub(super) fn with_pattern(&self, pattern: Pattern, turns: i64) -> Self {
        let mut world = World::open(pattern, self.rule());
        world.set_turn(u64::from(self.0.turn().is_odd() != (turns % 2 != 0)));
        let same_edges = world.set_settings(self.0.settings());
        same_edges.expect("the settings suit open edges");
        Self(world)
    }

    /// Other cells under the same rule and background.
    pub(super) fn with_cells(
        &self,
        cells: &[Cell],
        watch: &mut Watch,
    ) -> Result<Self, AdvanceError> {
        let mut builder = PatternBuilder::new();
        for &(x, y) in cells {
            watch.tick()?;
            builder.add_word(x, y, 1)?;
        }
        Ok(self.with_pattern(builder.build()?, 0))
    }

    /// The least period and the displacement, if this very state comes back within `limit`.
    pub(super) fn recurrence(
        &self,
        limit: u64,
        watch: &mut Watch,
    ) -> Result<Option<(u64, Offset)>, AdvanceError> {
        let Stage::Repeat(repeat) = Search::new(self.clone(), limit).finish(watch)? else {
            return Ok(None);
        };
        let offset = self.returns_after(repeat.period, watch)?;
        Ok(offset.map(|offset| (repeat.period, offset)))
    }
}

impl Orbit for Plane {
    fn advance(&mut self, turns: u64, watch: &mut Watch) -> Result<(), AdvanceError> {
        self.0.advance_with(turns, |progress| {
            watch.set_engine(progress.engine());
            watch.poll().map_or(ControlFlow::Break(()), ControlFlow::Continue)
        })?;
        // The engine ignores a stop that comes with the last turn.
        watch.poll()
    }

    fn population(&self) -> u128 {
        let quadrants = self.pattern().quadrants().iter();
        quadrants.fold(0, |sum, square| sum.saturating_add(square.population()))
    }

    fn fingerprint(&self) -> Result<u64, TooLarge> {
        Ok(fingerprint(self.pattern())? ^ u64::from(self.background()))
    }

    fn offset_from(&self, earlier: &Self) -> Result<Option<Offset>, TooLarge> {
        if self.background() != earlier.background() || self.population() != earlier.population() {
            return Ok(None);
        }
        let (now, then) = (self.pattern(), earlier.pattern());
        let (here, there) = (now.bounding_rect()?, then.bounding_rect()?);
        if (here.width, here.height) != (there.width, there.height) {
            return Ok(None);
        }
        let (dx, dy) = (here.x - there.x, here.y - there.y);
        Ok((then.translated(dx, dy)? == *now).then_some((dx, dy)))
    }
}

/// Whether the open plane's background is alive on an odd or even turn.
pub(super) fn background(rule: Rule, odd: bool) -> bool {
    rule.has_b0() && (odd || rule.next(0x1ff))
}

/// Whether a cell differs from the background next turn, given the cells of its window that do now.
pub(super) fn differs_next(rule: Rule, background: bool, window: u16) -> bool {
    let all = if background { 0x1ff } else { 0 };
    rule.next(window ^ all) != rule.next(all)
}

/// The live cells in reading order.
pub(super) fn list(pattern: &Pattern) -> Result<Vec<Cell>, TooLarge> {
    let cells = |run: crate::Run| (0..run.length as i64).map(move |along| (run.x + along, run.y));
    Ok(pattern.runs()?.flat_map(cells).collect())
}
