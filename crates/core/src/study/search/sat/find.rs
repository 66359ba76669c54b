//! Still lifes, oscillators and spaceships to order.

use std::ops::ControlFlow;

use super::budget::{Budget, Halt};
use super::conclusion::Subject;
use super::encoding::Encoding;
use super::formula::{Formula, Literal};
use super::frame::{Frame, area, grown, places};
use super::results::{self, Problem, unlike};
use super::{BoxSymmetry, Conclusion, Goal};
use crate::study::StudyError;
use crate::{Edges, Engine, Grid, Pattern, Progress, Rect, Rule, Settings, World};

/// Looks for a pattern on the open plane that has exactly some period, and is not empty.
///
/// Its turns from 0 to one less than the period must all fit in one box. Results that differ only in
/// phase or place count as one; a mirror image counts as another. Where the background flashes, no
/// period is odd.
///
/// ```
/// use std::ops::ControlFlow::Continue;
/// use gridgame_core::Rule;
/// use gridgame_core::study::{Find, Goal};
///
/// let (find, mut ships) = (Find::new(Rule::LIFE, (4, 4), 4).with_displacement((1, 1)), Vec::new());
/// find.run(Goal::default(), |ship| Continue(ships.push(ship)), |_| Continue(()))?;
///
/// assert_eq!(ships[0].population(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Find {
    rule: Rule,
    rect: Rect,
    period: u64,
    displacement: (i64, i64),
    symmetry: BoxSymmetry,
    settings: Settings,
}

impl Find {
    /// A search for a still life or an oscillator, in a box of this width and height.
    pub fn new(rule: Rule, (width, height): (usize, usize), period: u64) -> Self {
        Self {
            rule,
            rect: Rect::new(0, 0, width as u64, height as u64),
            period,
            displacement: (0, 0),
            symmetry: BoxSymmetry::None,
            settings: Settings::default(),
        }
    }

    /// Looks for a spaceship that moves so far rightwards and downwards in a period.
    #[must_use]
    pub fn with_displacement(self, displacement: (i64, i64)) -> Self {
        Self { displacement, ..self }
    }

    /// Looks only at patterns with this symmetry, which must suit the box and the displacement.
    #[must_use]
    pub fn with_symmetry(self, symmetry: BoxSymmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Keeps to the memory of these settings.
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings: settings.with_engine(Engine::Auto), ..self }
    }

    /// Hands each pattern to `each` as it is found, with its top-left corner at (0, 0).
    ///
    /// Either closure can stop the search. Progress is counted in the solver's conflicts.
    pub fn run(
        &self,
        goal: Goal,
        mut each: impl FnMut(World) -> ControlFlow<()>,
        mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Conclusion, StudyError> {
        let budget = Budget::new(self.settings, goal.time_limit, &mut observer);
        results::run(self, goal, &budget, &mut each)
    }

    /// The problem in DIMACS CNF, for another solver. Its comments say which variables are the cells.
    pub fn to_dimacs(
        &self,
        mut observer: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<String, StudyError> {
        let budget = Budget::new(self.settings, None, &mut observer);
        results::dimacs(self, &budget, &|_| format!("Under {}, row by row", self.rule))
    }

    /// The displacement, cut down to one that is still too far for the box and overflows nothing.
    fn offset(&self) -> (i64, i64) {
        let (dx, dy) = self.displacement;
        (dx.clamp(-1 << 40, 1 << 40), dy.clamp(-1 << 40, 1 << 40))
    }

    fn check(&self) -> Result<(), Halt> {
        let cause = if self.period == 0 {
            "a period is at least one turn"
        } else if self.rect.is_empty() {
            "the box has no cells"
        } else if self.symmetry.needs_square() && self.rect.width != self.rect.height {
            "this symmetry needs a square box"
        } else if !self.symmetry.allows(self.offset()) {
            "nothing with this symmetry moves that way: a ship can only fly along its mirror"
        } else {
            return Ok(());
        };
        Err(Halt::unsuited(cause))
    }

    fn frame(&self, turn: u64, formula: &mut Formula) -> Frame {
        let (size, mut cells) = ((self.rect.width as i64, self.rect.height as i64), Vec::new());
        for place in places(self.rect) {
            let image = cells.get(self.symmetry.first_image(size, place)).copied();
            cells.push(image.unwrap_or_else(|| formula.variable()));
        }
        let background = self.rule.background(turn % 2 == 1);
        Frame { rect: self.rect, edges: Edges::Open, background, cells }
    }

    /// If the pattern came back sooner, it would also be back after the period over some prime.
    fn forbid_shorter_periods(&self, turns: &[Frame], formula: &mut Formula) -> Result<(), Halt> {
        let (dx, dy) = self.offset();
        let mut rest = self.period as i64;
        for prime in 2..=self.period as i64 {
            if rest % prime != 0 {
                continue;
            }
            while rest % prime == 0 {
                rest /= prime;
            }
            let later = &turns[turns.len() / prime as usize];
            if dx % prime == 0 && dy % prime == 0 && later.background == turns[0].background {
                later.differ_from(&turns[0].moved((dx / prime, dy / prime)), formula)?;
            }
        }
        Ok(())
    }

    /// Whether any pattern may as well touch the left side of the box, and the top.
    fn is_anchored(&self) -> (bool, bool) {
        (self.symmetry.allows((1, 0)), self.symmetry.allows((0, 1)))
    }

    /// Plays one period as a check, and gives each of its turns as a bounding box and its cells.
    fn phases(&self, start: &Frame, values: &[bool]) -> Result<Vec<(Rect, Grid)>, Halt> {
        let mut world = self.open(Pattern::from_grid(&start.grid(values)?, 0, 0)?);
        let mut phases = Vec::new();
        let last = loop {
            let phase = (world.to_pattern()?.bounding_rect()?, world.to_grid()?);
            let is_back = phases.first().is_some_and(|(_, first)| *first == phase.1);
            if is_back && world.has_live_background() == start.background {
                break phase.0;
            }
            let fits = self.rect.intersection(phase.0) == Some(phase.0);
            assert!(fits && (phases.len() as u64) < self.period, "the solver's answer is lost");
            phases.push(phase);
            world.advance(1)?;
        };
        let moved = (last.x - phases[0].0.x, last.y - phases[0].0.y);
        let is_right = (phases.len() as u64, moved) == (self.period, self.displacement);
        assert!(is_right, "the solver's answer has another period");
        Ok(phases)
    }

    fn open(&self, cells: Pattern) -> World {
        let mut world = World::open(cells, self.rule);
        world.set_settings(self.settings).expect("no engine is forced");
        world
    }
}

impl Problem for Find {
    fn subject(&self) -> Subject {
        let (noun, mut scope) = match (self.period, self.displacement) {
            (1, (0, 0)) => ("still life", String::new()),
            (period, (0, 0)) => ("oscillator", format!(" of period {period}")),
            (period, (dx, dy)) => {
                ("spaceship", format!(" of period {period}, moving ({dx}, {dy}),"))
            }
        };
        if self.symmetry != BoxSymmetry::None {
            scope += &format!(" with {} symmetry", self.symmetry.name());
        }
        scope += &format!(" in a box of {}x{}", self.rect.width, self.rect.height);
        Subject { noun, scope }
    }

    fn encode(&self, formula: &mut Formula) -> Result<Frame, Halt> {
        self.check()?;
        let mut encoding = Encoding::new(self.rule);
        formula
            .check_room(area(self.rect).saturating_mul(self.period), encoding.cell_bytes(false))?;
        let turns: Vec<_> = (0..self.period).map(|turn| self.frame(turn, formula)).collect();
        let (again, reach) = (turns[0].moved(self.offset()), grown(self.rect, 1));
        for (now, next) in turns.iter().zip(turns[1..].iter().chain([&again])) {
            now.lead_to(next, reach, &mut encoding, formula)?;
        }
        for (x, y) in places(again.rect).filter(|&(x, y)| !reach.contains(x, y)) {
            formula.add([!again.get(x, y)])?;
        }
        if self.rule.strobes() && self.period % 2 == 1 {
            formula.add([])?;
        }
        self.forbid_shorter_periods(&turns, formula)?;

        let all_turns =
            |side| places(side).flat_map(|(x, y)| turns.iter().map(move |it| it.get(x, y)));
        let (left, top) = self.is_anchored();
        formula.add(all_turns(Rect { width: 1, ..self.rect }).chain([Literal::constant(!left)]))?;
        formula.add(all_turns(Rect { height: 1, ..self.rect }).chain([Literal::constant(!top)]))?;
        formula.add(turns[0].cells.iter().copied())?;
        Ok(turns[0].clone())
    }

    fn world(&self, start: &Frame, values: &[bool]) -> Result<World, Halt> {
        Ok(self.open(Pattern::from_grid(&self.phases(start, values)?[0].1, 0, 0)?))
    }

    fn exclude(&self, start: &Frame, values: &[bool], formula: &mut Formula) -> Result<(), Halt> {
        let (phases, (dx, dy)) = (self.phases(start, values)?, self.displacement);
        let next_round = |rect: Rect| Rect { x: rect.x + dx, y: rect.y + dy, ..rect };
        let (left, top) = self.is_anchored();
        for (turn, (rect, cells)) in phases.iter().enumerate() {
            if self.rule.background(turn % 2 == 1) != start.background {
                continue;
            }
            // What a period covers if it begins with this turn, and the places that leaves for it.
            let (earlier, later) = phases.split_at(turn);
            let round =
                later.iter().map(|it| it.0).chain(earlier.iter().map(|it| next_round(it.0)));
            let path = round.fold(*rect, |path, rect| path.union(rect));
            let room = |side: u64, taken, is_anchored| {
                (side + 1).saturating_sub(taken).min(if is_anchored { 1 } else { side })
            };
            let columns = room(self.rect.width, path.width, left);
            let rows = room(self.rect.height, path.height, top);
            for (x, y) in places(Rect::new(rect.x - path.x, rect.y - path.y, columns, rows)) {
                let placed = cells.crop(Rect { x: -x, y: -y, ..self.rect })?;
                let values = places(self.rect).map(|(x, y)| placed.get(x as usize, y as usize));
                formula.add(unlike(&start.cells, values))?;
            }
        }
        Ok(())
    }
}
