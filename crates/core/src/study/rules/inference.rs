//! Which rules lead from one grid to another.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::sweep::Sweep;
use super::{Family, StudyError};
use crate::parallel::Deliver;
use crate::progress::Monitor;
use crate::{
    AdvanceError, Count, Counts, Edges, Engine, Grid, Progress, Rect, Rule, TooLarge, World,
};

/// The rules that fit, and what they have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inference {
    /// Every rule that fits, in the order of [`Family::rules`].
    pub rules: Vec<Rule>,
    /// If no rule fits a single turn: two cells that every rule of the family treats alike, of
    /// which the first ends up dead and the second alive.
    pub contradiction: Option<[Witness; 2]>,
}

/// What the rules that fit say about one neighbour count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// All make the cell alive.
    Alive,
    /// All make it dead.
    Dead,
    /// There are some of each.
    Free,
}

/// A cell of the earlier grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Witness {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
    /// Whether it is alive.
    pub alive: bool,
    /// How many of its eight neighbours are.
    pub neighbours: u8,
}

impl Inference {
    /// What becomes of a dead cell with `count` live neighbours, if any rule fits.
    pub fn birth(&self, count: u8) -> Option<Verdict> {
        self.verdict(count, |(birth, _)| birth)
    }

    /// What becomes of a live one. In [`Family::Game`] this is the same as [`birth`](Self::birth).
    pub fn survival(&self, count: u8) -> Option<Verdict> {
        self.verdict(count, |(_, survival)| survival)
    }

    fn verdict(&self, count: u8, pick: impl Fn((Counts, Counts)) -> Counts) -> Option<Verdict> {
        let sets = self.rules.iter().filter_map(Rule::birth_and_survival);
        let mut answers = sets.map(|sets| pick(sets).contains(count));
        let first = answers.next()?;
        Some(match first {
            _ if answers.any(|answer| answer != first) => Verdict::Free,
            true => Verdict::Alive,
            false => Verdict::Dead,
        })
    }
}

/// Finds every rule of `family` under which `before` becomes `after` in `turns`.
///
/// The worlds' own rules play no part. On the open plane the cells must match in place as well as
/// in shape. Progress is counted in rules.
///
/// ```
/// use std::ops::ControlFlow;
/// use gridgame_core::study::{Family, Verdict, infer};
/// use gridgame_core::{Edges, Rule, World};
///
/// let before = World::new("0110/1100".parse()?, Rule::LIFE, Edges::Dead)?;
/// let after = World::new("1100/0110".parse()?, Rule::LIFE, Edges::Dead)?;
/// let inference = infer(&before, &after, 1, Family::Game, |_| ControlFlow::Continue(()))?;
///
/// assert_eq!(inference.rules.len(), 64);
/// assert_eq!(inference.birth(3), Some(Verdict::Alive));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn infer(
    before: &World,
    after: &World,
    turns: impl Into<Count>,
    family: Family,
    mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Inference, StudyError> {
    let turns = turns.into();
    let trial = Trial::new(before, after, &turns)?;
    let monitor = &mut Monitor::new(family.size() as u64, &mut observer);
    Ok(match turns == 1 {
        true => trial.read_off(family, monitor)?,
        false => trial.try_all(family, &turns, monitor)?,
    })
}

/// The question, put on a bounded grid. The open plane becomes a torus so large that nothing gets
/// round it in time.
struct Trial<'a> {
    world: &'a World,
    rect: Rect,
    edges: Edges,
    before: Grid,
    after: Grid,
}

impl<'a> Trial<'a> {
    fn new(before: &'a World, after: &World, turns: &Count) -> Result<Self, StudyError> {
        let size = |grid: &Grid| (grid.width(), grid.height());
        let (rect, edges) = match (before.grid(), after.grid()) {
            (Some(before), Some(after)) if size(before) != size(after) => {
                let (before, after) = (size(before), size(after));
                return Err(StudyError::Sizes { before, after });
            }
            _ if before.edges() != after.edges() => {
                let (before, after) = (before.edges(), after.edges());
                return Err(StudyError::Edges { before, after });
            }
            (Some(grid), _) => (grid.rect(), before.edges()),
            (None, _) => (room_for(before, after, turns)?, Edges::Wrap),
        };
        Ok(Self {
            world: before,
            rect,
            edges,
            before: before.read(rect)?,
            after: after.read(rect)?,
        })
    }

    /// Whether the open plane's background is alive under `rule`, once an odd or even number of
    /// turns has been played.
    fn is_inverted(&self, rule: Rule, odd: bool) -> bool {
        !self.world.edges().is_bounded() && rule.background(self.world.turn().is_odd() != odd)
    }

    /// After one turn each cell shows one entry of the rule.
    fn read_off(&self, family: Family, monitor: &mut Monitor) -> Result<Inference, AdvanceError> {
        let grid = self.start();
        // The first cell to end up dead and the first to end up alive, for each state and count.
        let mut witnesses = [[None; 2]; 18];
        for y in 0..self.before.height() {
            for x in 0..self.before.width() {
                monitor.tick()?;
                let witness = Witness {
                    x: self.rect.x + x as i64,
                    y: self.rect.y + y as i64,
                    alive: self.before.get(x, y),
                    neighbours: grid.live_neighbours(x as i64, y as i64),
                };
                let state = usize::from(witness.alive && family == Family::LifeLike);
                let case = &mut witnesses[9 * state + usize::from(witness.neighbours)];
                case[usize::from(self.after.get(x, y))].get_or_insert(witness);
            }
        }

        let mut rules = Vec::new();
        for rule in family.rules() {
            monitor.tick()?;
            let agrees = |case: &[Option<Witness>; 2]| {
                let shows = |seen: Option<Witness>| seen.map(|cell| self.next(rule, cell));
                shows(case[0]) != Some(true) && shows(case[1]) != Some(false)
            };
            if witnesses.iter().all(agrees) {
                rules.push(rule);
            }
        }
        let contradiction = witnesses.iter().find_map(|case| Some([case[0]?, case[1]?]));
        Ok(Inference { rules, contradiction })
    }

    fn next(&self, rule: Rule, cell: Witness) -> bool {
        let ring = (1u16 << cell.neighbours) - 1;
        let window = ring & 0x0f | (ring & 0xf0) << 1 | if cell.alive { Rule::CENTRE } else { 0 };
        match self.world.edges().is_bounded() {
            true => rule.next(window),
            false => rule.differs_next(self.is_inverted(rule, false), window),
        }
    }

    fn try_all(
        &self,
        family: Family,
        turns: &Count,
        monitor: &mut Monitor,
    ) -> Result<Inference, AdvanceError> {
        // Each on a dead background and on a live one.
        let [starts, goals] = [&self.before, &self.after].map(|grid| {
            let mut inverted = grid.clone();
            inverted.invert();
            [grid.clone(), inverted].map(Arc::new)
        });
        let mut start = self.start();
        let settings = self.world.settings();
        let engine = if self.world.edges().is_bounded() { settings.engine() } else { Engine::Auto };
        start.set_settings(settings.with_engine(engine)).expect("the engine suits the edges");
        let sweep = Sweep::new(&start, turns);
        start.set_settings(sweep.settings).expect("the engine is the same");

        let try_some = |indices: Range<usize>, deliver: Deliver<_>, monitor: &mut Monitor| {
            let under = |rule| {
                start.with_grid(
                    Arc::clone(&starts[usize::from(self.is_inverted(rule, false))]),
                    rule,
                )
            };
            let mut worlds: Vec<_> = indices.map(|index| under(family.rule(index))).collect();
            World::advance_all(worlds.iter_mut().map(|world| (world, turns)), |_| monitor.flow())?;
            let fit = |world: &World| {
                let goal = &*goals[usize::from(self.is_inverted(world.rule(), turns.is_odd()))];
                (world.grid() == Some(goal)).then(|| world.rule())
            };
            deliver(worlds.iter().map(fit).collect(), monitor)
        };
        let mut rules = Vec::new();
        let keep = |fit: Option<Rule>| {
            rules.extend(fit);
            ControlFlow::Continue(())
        };
        sweep.run(0..family.size(), try_some, keep, monitor)?;
        Ok(Inference { rules, contradiction: None })
    }

    /// The earlier grid, under any rule.
    fn start(&self) -> World {
        let world = World::new(self.before.clone(), Rule::LIFE, self.edges);
        world.expect("the edges come from a world of this size")
    }
}

/// All that `before` can reach in `turns`, all of `after`, and a border of background.
fn room_for(before: &World, after: &World, turns: &Count) -> Result<Rect, TooLarge> {
    let live = |world: &World| world.to_pattern()?.bounding_rect();
    let both = live(before)?.union(live(after)?);
    let margin = turns.saturating_u64().saturating_add(1);
    let side = |side: u64| side.saturating_add(margin.saturating_mul(2));
    let start = |start: i64| start.checked_sub_unsigned(margin);
    let (x, y) = (start(both.x).zip(start(both.y))).ok_or(TooLarge::Coordinates)?;
    let rect = Rect::new(x, y, side(both.width), side(both.height));
    let fits = rect.right().max(rect.bottom()) <= i64::MAX.into();
    fits.then_some(rect).ok_or(TooLarge::Coordinates)
}
