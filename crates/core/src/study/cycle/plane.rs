//! A pattern on the open plane, for which coming back elsewhere counts as coming back.

use super::fingerprint::fingerprint;
use super::search::{Offset, Orbit, Search, Stage};
use super::snapshot::{COPIES, Snapshot};
use crate::pattern::{BRANCH_BYTES, TILE_BYTES};
use crate::progress::Monitor;
use crate::{AdvanceError, Pattern, PatternBuilder, Rule, TooLarge, World};

/// The most live cells that are ever listed one by one, to tell the objects among them apart.
pub(in crate::study) const MAX_LISTED: u128 = 1 << 21;

/// A cell as `(x, y)`.
pub(in crate::study) type Cell = (i64, i64);

/// A world with open edges.
#[derive(Clone)]
pub(in crate::study) struct Plane(Snapshot);

impl Plane {
    pub(in crate::study) fn of(world: &World) -> Self {
        Self(Snapshot::of(world.clone().into()))
    }

    fn world(&self) -> &World {
        self.0.universe().world().expect("it was made of a world")
    }

    pub(in crate::study) fn pattern(&self) -> &Pattern {
        self.world().pattern().expect("the edges are open")
    }

    pub(in crate::study) fn rule(&self) -> Rule {
        self.world().rule()
    }

    /// Whether the background is alive, so that the listed cells are the dead ones.
    pub(in crate::study) fn background(&self) -> bool {
        self.world().has_live_background()
    }

    /// Whether the cells are so far from the ends of the plane that no sum of coordinates overflows.
    pub(in crate::study) fn is_central(&self) -> bool {
        self.pattern().level() <= 60
    }

    /// Other cells under the same rule, `turns` later or earlier as far as the background goes.
    pub(in crate::study) fn with_pattern(&self, pattern: Pattern, turns: i64) -> Self {
        let mut world = World::open(pattern, self.rule());
        world.set_turn(u64::from(self.world().turn().is_odd() != (turns % 2 != 0)));
        let same_edges = world.set_settings(self.world().settings());
        same_edges.expect("the settings suit open edges");
        Self(self.0.with_universe(world.into()))
    }

    /// Other cells under the same rule and background.
    pub(in crate::study) fn with_cells(
        &self,
        cells: &[Cell],
        monitor: &mut Monitor,
    ) -> Result<Self, AdvanceError> {
        let mut builder = PatternBuilder::new();
        for &(x, y) in cells {
            monitor.tick()?;
            builder.add_word(x, y, 1)?;
        }
        Ok(self.with_pattern(builder.build()?, 0))
    }

    /// Checks that `bytes` fit the budget beside a few states like this one, and frees the engine's
    /// share if they need it.
    pub(in crate::study) fn make_room(&self, bytes: u64) -> Result<(), TooLarge> {
        let budget = self.0.budget();
        let needed =
            |pattern_bytes: u64| pattern_bytes.saturating_mul(COPIES).saturating_add(bytes);
        // Measuring visits every square, so a pattern that must be small is spared it.
        let lone_cell = TILE_BYTES + BRANCH_BYTES * u64::from(self.pattern().level());
        let most = u64::try_from(self.population()).unwrap_or(u64::MAX).saturating_mul(lone_cell);
        if needed(most) <= budget / 2 {
            return Ok(());
        }
        let pattern_bytes = self.pattern().extent().bytes;
        if COPIES * pattern_bytes > budget / 2 || needed(pattern_bytes) > budget {
            return Err(TooLarge::Pattern { budget });
        }
        if needed(pattern_bytes) > budget / 2 {
            self.0.drop_engine();
        }
        Ok(())
    }

    /// The least period and the displacement, if this very state comes back within `limit`.
    pub(in crate::study) fn recurrence(
        &self,
        limit: u64,
        monitor: &mut Monitor,
    ) -> Result<Option<(u64, Offset)>, AdvanceError> {
        let Stage::Repeat(repeat) = Search::new(self.clone(), limit).finish(monitor)? else {
            return Ok(None);
        };
        let offset = self.returns_after(repeat.period, monitor)?;
        Ok(offset.map(|offset| (repeat.period, offset)))
    }
}

impl Orbit for Plane {
    fn advance(&mut self, turns: u64, monitor: &mut Monitor) -> Result<(), AdvanceError> {
        self.0.advance(turns, monitor)
    }

    fn population(&self) -> u128 {
        self.pattern().saturating_population()
    }

    fn fingerprint(&self) -> Result<u64, TooLarge> {
        self.make_room(0)?;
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

/// The live cells in reading order. There must be few enough to list.
pub(in crate::study) fn list(pattern: &Pattern) -> Result<Vec<Cell>, TooLarge> {
    let mut cells = Vec::with_capacity(pattern.population().saturating_u64() as usize);
    for run in pattern.runs()? {
        cells.extend((0..run.length as i64).map(|along| (run.x + along, run.y)));
    }
    Ok(cells)
}
