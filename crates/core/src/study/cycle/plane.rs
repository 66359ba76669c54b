//! A pattern on the open plane, for which coming back elsewhere counts as coming back.

use std::cell::RefCell;
use std::rc::Rc;

use super::fingerprint::fingerprint;
use super::search::{Offset, Orbit, Search, Stage};
use crate::pattern::{BRANCH_BYTES, TILE_BYTES};
use crate::progress::Monitor;
use crate::{AdvanceError, Pattern, PatternBuilder, Rule, TooLarge, World};

/// The most live cells that are ever listed one by one, to tell the objects among them apart.
pub(in crate::study) const MAX_LISTED: u128 = 1 << 21;

/// How many states of a run a study holds, counting those that share much as one.
const COPIES: u64 = 4;

/// A cell as `(x, y)`.
pub(in crate::study) type Cell = (i64, i64);

/// A world with open edges.
///
/// A study holds many, but only one engine, which has two fifths of the memory budget. Half is
/// for the states themselves and for lists of their cells.
#[derive(Clone)]
pub(in crate::study) struct Plane {
    world: World,
    /// Shared by all states of one run, for which what the engine has learnt is worth keeping.
    run: Rc<()>,
    /// The world that has the engine, and the run that it last played.
    player: Rc<RefCell<(World, Rc<()>)>>,
    budget: u64,
}

impl Plane {
    pub(in crate::study) fn of(world: &World) -> Self {
        let (mut world, settings) = (world.clone(), world.settings());
        let budget = settings.max_memory();
        let same_engine = world.set_settings(settings.with_max_memory(budget / 5 * 2));
        same_engine.expect("the world had this engine before");
        let player = Rc::new(RefCell::new((world.clone(), Rc::default())));
        Self { world, run: Rc::default(), player, budget }
    }

    pub(in crate::study) fn pattern(&self) -> &Pattern {
        self.world.pattern().expect("the edges are open")
    }

    pub(in crate::study) fn rule(&self) -> Rule {
        self.world.rule()
    }

    /// Whether the background is alive, so that the listed cells are the dead ones.
    pub(in crate::study) fn background(&self) -> bool {
        self.world.has_live_background()
    }

    /// Other cells under the same rule, `turns` later or earlier as far as the background goes.
    pub(in crate::study) fn with_pattern(&self, pattern: Pattern, turns: i64) -> Self {
        let mut world = World::open(pattern, self.rule());
        world.set_turn(u64::from(self.world.turn().is_odd() != (turns % 2 != 0)));
        let same_edges = world.set_settings(self.world.settings());
        same_edges.expect("the settings suit open edges");
        Self { world, run: Rc::default(), player: Rc::clone(&self.player), budget: self.budget }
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
        let needed =
            |pattern_bytes: u64| pattern_bytes.saturating_mul(COPIES).saturating_add(bytes);
        // Measuring visits every square, so a pattern that must be small is spared it.
        let lone_cell = TILE_BYTES + BRANCH_BYTES * u64::from(self.pattern().level());
        let most = u64::try_from(self.population()).unwrap_or(u64::MAX).saturating_mul(lone_cell);
        if needed(most) <= self.budget / 2 {
            return Ok(());
        }
        let pattern_bytes = self.pattern().extent().bytes;
        if COPIES * pattern_bytes > self.budget / 2 || needed(pattern_bytes) > self.budget {
            return Err(TooLarge::Pattern { budget: self.budget });
        }
        if needed(pattern_bytes) > self.budget / 2 {
            self.player.replace((self.world.clone(), Rc::default()));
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
        if turns > 0 {
            let (player, run) = &mut *self.player.borrow_mut();
            if Rc::ptr_eq(run, &self.run) {
                player.clone_from(&self.world);
            } else {
                (*player, *run) = (self.world.clone(), Rc::clone(&self.run));
            }
            let outcome = player.advance_with(turns, |progress| {
                monitor.set_engine(progress.engine());
                monitor.flow()
            });
            outcome.map_err(|error| match error {
                AdvanceError::TooLarge(TooLarge::Pattern { .. }) => {
                    TooLarge::Pattern { budget: self.budget }.into()
                }
                _ => error,
            })?;
            self.world = player.clone();
        }
        // The engine ignores a stop that comes with the last turn.
        monitor.poll()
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
