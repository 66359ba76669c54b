//! Seeded random puzzles.

use std::ops::RangeInclusive;

use gridgame_core::{Counts, Grid};

use super::puzzle::{MAX_CELLS, MAX_TURNS, Puzzle, SMALL};

/// Puzzles that grow from a few cells to the original limits. One seed gives one series.
///
/// Most are small, because they find most mistakes and a plain solution needs seconds for a puzzle
/// at the limits.
pub(crate) fn random_puzzles(seed: u64, count: usize) -> impl Iterator<Item = Puzzle> {
    let mut dice = Dice(seed);
    (1..=count).map(move |number| match (count - number, number * 10 / count) {
        (0, _) => dice.puzzle(40..=40, 25..=25, MAX_TURNS..=MAX_TURNS),
        (1, _) => dice.puzzle(MAX_CELLS..=MAX_CELLS, 1..=1, 1..=100),
        (2, _) => dice.puzzle(1..=1, MAX_CELLS..=MAX_CELLS, 1..=100),
        (_, 0..4) => dice.puzzle(1..=5, 1..=5, 0..=3),
        (_, 4..8) => dice.puzzle(3..=12, 3..=12, 1..=20),
        (_, 8) => dice.puzzle(2..=6, 2..=6, 100..=MAX_TURNS),
        _ => dice.puzzle(10..=31, 10..=31, 1..=50),
    })
}

/// Small puzzles on which no two mistakes agree throughout.
pub(super) fn probes() -> impl Iterator<Item = Puzzle> {
    let mut dice = Dice(0);
    (0..12).map(move |_| dice.puzzle(4..=7, 4..=7, 1..=3))
}

struct Dice(u64);

impl Dice {
    /// A row of a soup is the core's generator, whose output never changes.
    fn bits(&mut self) -> u64 {
        self.0 = Grid::random(64, 1, 0.5, self.0).expect(SMALL).word(0, 0);
        self.0
    }

    fn roll(&mut self, range: RangeInclusive<u64>) -> u64 {
        range.start() + self.bits() % (range.end() - range.start() + 1)
    }

    fn puzzle(
        &mut self,
        widths: RangeInclusive<usize>,
        heights: RangeInclusive<usize>,
        turns: RangeInclusive<u64>,
    ) -> Puzzle {
        let [width, height] = [widths, heights]
            .map(|sides| self.roll(*sides.start() as u64..=*sides.end() as u64) as usize);
        let density = self.roll(2..=8) as f64 / 10.0;
        Puzzle {
            grid: Grid::random(width, height, density, !self.bits()).expect(SMALL),
            alive: Counts::from_bits(self.bits() as u16),
            turns: self.roll(turns),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn puzzles_reach_the_original_limits_and_stay_within_them() {
        let puzzles: Vec<_> = random_puzzles(7, 300).collect();
        for puzzle in &puzzles {
            assert!(Puzzle::within_limits(&puzzle.world_after(0), puzzle.turns).is_some());
        }
        assert_eq!(puzzles.iter().map(Puzzle::work).max(), Some(1000 * 1001));
        assert!(puzzles.iter().any(|puzzle| puzzle.turns == 0));
    }

    #[test]
    fn the_seed_decides() {
        assert!(random_puzzles(1, 20).eq(random_puzzles(1, 20)));
        assert!(random_puzzles(1, 20).ne(random_puzzles(2, 20)));
    }
}
