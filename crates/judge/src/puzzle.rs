//! The problem as it was set, within its original limits.

use std::ops::ControlFlow;

use gridgame_core::{Counts, Edges, Grid, Rule, Settings, World};
use gridgame_formats::{Details, Document, Format, write_answer};
use serde_json::json;

use crate::process::text;

/// The original limits.
pub(crate) const MAX_CELLS: usize = 1000;
pub(crate) const MAX_TURNS: u64 = 1000;

/// Enough puzzles to fill the lanes of the core even if their shapes differ.
const PLAYED_TOGETHER: usize = 2048;

/// Why no limit of the core can be met here.
pub(crate) const SMALL: &str = "a puzzle has at most a thousand cells";

/// A grid with dead edges, nine rules and k.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Puzzle {
    /// The start.
    pub grid: Grid,
    /// The neighbour counts whose rule is `alive`.
    pub alive: Counts,
    /// The number of turns, k.
    pub turns: u64,
}

impl Puzzle {
    /// The example that was published with the problem, for any k.
    pub(crate) fn example(turns: u64) -> Self {
        let grid = Grid::from_rows(&[[0, 1, 1, 0], [1, 1, 0, 0]]).expect(SMALL);
        Self { grid, alive: Counts::from_bits(1 << 3 | 1 << 5), turns }
    }

    /// The puzzle that asks for this run, if the original problem allows it.
    pub fn within_limits(world: &World, turns: u64) -> Option<Self> {
        let grid = world.grid().filter(|_| world.edges() == Edges::Dead)?;
        let alive = world.rule().alive_counts()?;
        let cells = grid.width().saturating_mul(grid.height());
        ((1..=MAX_CELLS).contains(&cells) && turns <= MAX_TURNS).then(|| Self {
            grid: grid.clone(),
            alive,
            turns,
        })
    }

    /// The cell updates that a plain solution makes, with reading the grid counted as a turn.
    pub fn work(&self) -> u64 {
        (self.grid.width() * self.grid.height()) as u64 * (self.turns + 1)
    }

    /// The world after that many turns.
    pub fn world_after(&self, turns: u64) -> World {
        let rule = Rule::game(self.alive);
        let mut world = World::new(self.grid.clone(), rule, Edges::Dead).expect(SMALL);
        world.advance(turns).expect(SMALL);
        world
    }

    /// The grid after that many turns.
    pub fn grid_after(&self, turns: u64) -> Grid {
        self.world_after(turns).to_grid().expect(SMALL)
    }

    /// The grid after k turns.
    pub fn answer(&self) -> Grid {
        self.grid_after(self.turns)
    }

    /// The [`answer`](Self::answer) to each puzzle. Many are played at a time, which is far quicker.
    pub fn answers<'a>(puzzles: impl IntoIterator<Item = &'a Self>) -> impl Iterator<Item = Grid> {
        let mut puzzles = puzzles.into_iter();
        let next_chunk = move || {
            let chunk = puzzles.by_ref().take(PLAYED_TOGETHER);
            let mut runs: Vec<_> = chunk.map(|puzzle| (puzzle.start(), puzzle.turns)).collect();
            let all = runs.iter_mut().map(|(world, turns)| (world, *turns));
            World::advance_all(all, |_| ControlFlow::Continue(())).expect(SMALL);
            (!runs.is_empty()).then_some(runs)
        };
        std::iter::from_fn(next_chunk).flatten().map(|(world, _)| world.to_grid().expect(SMALL))
    }

    /// On one thread, since the other cores may be timing solutions.
    fn start(&self) -> World {
        let mut world = self.world_after(0);
        world.set_settings(Settings::default().with_threads(1)).expect("`auto` runs any edges");
        world
    }

    /// The nine rules, each `alive` or `dead`.
    pub fn rules(&self) -> [&'static str; 9] {
        Rule::game(self.alive).words().expect("every rule of the game has its words")
    }

    pub(crate) fn to_json(&self) -> String {
        let (grid, rules) = (json!(self.grid.to_rows()), json!(self.rules()));
        format!("{{\"grid\": {grid}, \"rules\": {rules}, \"k\": {}}}\n", self.turns)
    }

    pub(crate) fn to_judge_input(&self) -> String {
        let (mut document, mut input) = (Document::new(self.world_after(0)), Vec::new());
        document.details.turns = Some(self.turns.into());
        document.write(Format::Judge, &mut input).expect(SMALL);
        text(&input)
    }
}

/// An answer's rows, as an online judge expects them.
pub(crate) fn to_judge_answer(answer: Grid) -> String {
    let (world, mut rows) = (World::new(answer, Rule::LIFE, Edges::Dead).expect(SMALL), Vec::new());
    write_answer(&world, &Details::default(), Format::Judge, &mut rows).expect(SMALL);
    text(&rows)
}
