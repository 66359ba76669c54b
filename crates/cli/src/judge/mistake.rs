//! The classic mistakes, each played out so that a solution's answers can be held against it.

use std::iter::once;

use gridgame_core::{Grid, Rule};

use super::random::probes;
use super::{Failure, Puzzle, Reply};

/// A way in which solutions often go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    InPlace,
    Wraps,
    NegativeIndices,
    SkipsBorder,
    CountsItself,
    FourNeighbours,
    TurnTooFew,
    TurnTooMany,
    OnlyOneTurn,
    NoTurns,
    PlaysLife,
}

impl Mistake {
    const ALL: [Self; 11] = [
        Self::InPlace,
        Self::Wraps,
        Self::NegativeIndices,
        Self::SkipsBorder,
        Self::CountsItself,
        Self::FourNeighbours,
        Self::TurnTooFew,
        Self::TurnTooMany,
        Self::OnlyOneTurn,
        Self::NoTurns,
        Self::PlaysLife,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::InPlace => "updating in place",
            Self::Wraps => "wrapping at the border",
            Self::NegativeIndices => "wrapping at the top and left border",
            Self::SkipsBorder => "skipping the cells at the border",
            Self::CountsItself => "counting the cell itself",
            Self::FourNeighbours => "counting only four neighbours",
            Self::TurnTooFew => "one turn too few",
            Self::TurnTooMany => "one turn too many",
            Self::OnlyOneTurn => "playing a single turn",
            Self::NoTurns => "printing the starting grid",
            Self::PlaysLife => "playing Conway's Life",
        }
    }

    pub(crate) fn advice(self) -> &'static str {
        match self {
            Self::InPlace => "All cells change at once: count in the old grid, write to a new one.",
            Self::Wraps => "Nothing lies beyond the border: a corner has three neighbours.",
            Self::NegativeIndices => "An index of -1 reaches the far side: check that it is >= 0.",
            Self::SkipsBorder => "They change like any other cell, with the neighbours they have.",
            Self::CountsItself => "A cell is not its own neighbour: leave out the offset (0, 0).",
            Self::FourNeighbours => "The four cells that touch by a corner are neighbours too.",
            Self::TurnTooFew => "The loop must run k times, but runs k - 1 times.",
            Self::TurnTooMany => "The loop must run k times, but runs k + 1 times.",
            Self::OnlyOneTurn => "Each turn must start from the grid that the last one made.",
            Self::NoTurns => "The new grid never takes the place of the old one.",
            Self::PlaysLife => "A cell becomes rules[count], and its own state plays no part.",
        }
    }

    /// The answer of a solution with this mistake, unless that depends on how it is written: on
    /// what a tenth rule gives, or on whether a single turn is played for a k of 0.
    fn answer(self, puzzle: &Puzzle) -> Option<Grid> {
        let turns = match self {
            Self::TurnTooFew => puzzle.turns.saturating_sub(1),
            Self::TurnTooMany => puzzle.turns + 1,
            Self::OnlyOneTurn if puzzle.turns == 0 => return None,
            Self::OnlyOneTurn => 1,
            Self::NoTurns => 0,
            _ => puzzle.turns,
        };
        (0..turns).try_fold(puzzle.grid.clone(), |old, _| self.turn(puzzle, &old))
    }

    fn turn(self, puzzle: &Puzzle, old: &Grid) -> Option<Grid> {
        let rule = match self {
            Self::PlaysLife => Rule::LIFE,
            _ => Rule::game(puzzle.alive),
        };
        let (birth, survival) = rule.birth_and_survival()?;
        let margin = usize::from(self == Self::SkipsBorder);
        let mut new = old.clone();
        for y in margin..old.height() - margin {
            for x in margin..old.width() - margin {
                let seen = if self == Self::InPlace { &new } else { old };
                let count = Some(self.count(seen, x, y)).filter(|&count| count <= 8)?;
                let alive = if old.get(x, y) { survival } else { birth };
                new.set(x, y, alive.contains(count));
            }
        }
        Some(new)
    }

    fn count(self, grid: &Grid, x: usize, y: usize) -> u8 {
        let counted = |&(dx, dy): &(isize, isize)| match self {
            Self::CountsItself => true,
            Self::FourNeighbours => (dx == 0) != (dy == 0),
            _ => (dx, dy) != (0, 0),
        };
        // A place that is left outside the grid reads as dead.
        let place = |from: usize, step, side: usize| match self {
            Self::Wraps => (from + side).wrapping_add_signed(step) % side,
            Self::NegativeIndices => from.checked_add_signed(step).unwrap_or(side - 1),
            _ => from.wrapping_add_signed(step),
        };
        (0..9)
            .map(|index| (index % 3 - 1, index / 3 - 1))
            .filter(counted)
            .filter(|&(dx, dy)| grid.get(place(x, dx, grid.width()), place(y, dy, grid.height())))
            .count() as u8
    }
}

/// The classic mistake that accounts for a failure and for every reply to some further puzzles.
///
/// A small failure alone fits many mistakes by chance, which is why more are asked for.
pub(crate) fn diagnose(
    failure: &Failure,
    mut solution: impl FnMut(&Puzzle) -> Option<Reply>,
) -> Option<Mistake> {
    let known = Some((failure.puzzle.clone(), failure.reply.clone()));
    let asked = probes().map(|puzzle| solution(&puzzle).map(|reply| (puzzle, reply)));
    let mut suspects = Mistake::ALL.to_vec();
    for evidence in once(known).chain(asked) {
        let (puzzle, reply) = evidence?;
        suspects.retain(|mistake| match mistake.answer(&puzzle) {
            Some(answer) => reply == Reply::Grid(answer),
            None => true,
        });
        suspects.first()?;
    }
    suspects.pop()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::random_puzzles;

    fn diagnosis(solution: impl Fn(&Puzzle) -> Reply) -> Option<Mistake> {
        let fails = |puzzle: Puzzle| Failure::of(puzzle.clone(), solution(&puzzle));
        let failure = random_puzzles(1, 100).find_map(fails).unwrap();
        diagnose(&failure, |puzzle| Some(solution(puzzle)))
    }

    #[test]
    fn the_probes_tell_every_mistake_from_the_others() {
        for mistake in Mistake::ALL {
            let solution = |puzzle: &_| mistake.answer(puzzle).map_or(Reply::TimedOut, Reply::Grid);
            assert_eq!(diagnosis(solution), Some(mistake));
        }
    }

    #[test]
    fn a_solution_that_ignores_k_plays_a_single_turn() {
        let one_turn = |puzzle: &Puzzle| Mistake::OnlyOneTurn.turn(puzzle, &puzzle.grid).unwrap();
        assert_eq!(diagnosis(|puzzle| Reply::Grid(one_turn(puzzle))), Some(Mistake::OnlyOneTurn));
    }

    #[test]
    fn other_faults_get_no_name() {
        let blank = |Puzzle { grid, .. }: &Puzzle| Grid::new(grid.width(), grid.height()).unwrap();
        assert_eq!(diagnosis(|puzzle| Reply::Grid(blank(puzzle))), None);
        assert_eq!(diagnosis(|_| Reply::TimedOut), None);
    }
}
