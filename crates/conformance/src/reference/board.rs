//! A bounded grid, one byte to a cell.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::{Cycle, Edges, PLAYED_IN_FULL, Rule};

/// A bounded grid with its edges. Every rule is literal on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: Vec<Vec<u8>>,
    edges: Edges,
}

impl Board {
    /// The board with these rows of 0 and 1, which are all of one length.
    pub fn from_rows<R: AsRef<[u8]>>(rows: &[R], edges: Edges) -> Self {
        let rows = rows.iter().map(|row| row.as_ref().to_vec()).collect();
        Self { rows, edges }
    }

    /// The rows, as 0 and 1.
    pub fn rows(&self) -> &[Vec<u8>] {
        &self.rows
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Whether (`x`, `y`) is a cell of the board.
    pub fn contains(&self, x: i64, y: i64) -> bool {
        (0..self.width() as i64).contains(&x) && (0..self.height() as i64).contains(&y)
    }

    /// Makes a cell of the board alive or dead.
    pub fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.rows[y][x] = u8::from(alive);
    }

    /// The 0 or 1 that is seen at a place on the board or just outside it.
    pub fn seen_at(&self, x: i64, y: i64) -> u8 {
        let cell = match self.contains(x, y) {
            true => Some((x, y)),
            false => (self.edges).beyond(self.width() as i64, self.height() as i64, x, y),
        };
        cell.map_or(0, |(x, y)| self.rows[y as usize][x as usize])
    }

    /// How many of the eight cells around (`x`, `y`) are alive.
    pub fn live_neighbours(&self, x: i64, y: i64) -> u8 {
        let window = (0..9).map(|place| self.seen_at(x + place % 3 - 1, y + place / 3 - 1));
        window.sum::<u8>() - self.seen_at(x, y)
    }

    /// The board one turn later.
    pub fn step(&self, rule: &Rule) -> Self {
        if self.width() == 0 {
            return self.clone();
        }
        let framed: Vec<_> = (-1..=self.height() as i64).map(|y| self.framed_row(y)).collect();
        let next_row = |rows: &[Vec<u8>]| {
            let columns = rows[0].iter().zip(&rows[1]).zip(&rows[2]);
            // The window slides rightwards: its left column drops out, and a new one comes in.
            let mut window = 0;
            let slide = |((&above, &level), &below): ((&u8, &u8), &u8)| {
                window = window << 1 & 0b110_110_110 | u16::from(above << 6 | level << 3 | below);
                u8::from(rule.next(window))
            };
            let mut next: Vec<u8> = columns.map(slide).collect();
            // The first two windows were not yet full.
            next.drain(..2);
            next
        };
        Self { rows: framed.windows(3).map(next_row).collect(), edges: self.edges }
    }

    /// The board `turns` turns later.
    ///
    /// # Panics
    /// If there are too many turns to play, and the run does not soon repeat.
    pub fn after(&self, rule: &Rule, turns: impl Into<BigUint>) -> Self {
        let turns = turns.into();
        let to_play = match u64::try_from(&turns) {
            Ok(turns) if turns <= PLAYED_IN_FULL => turns,
            _ => {
                let cycle = self.cycle(rule, PLAYED_IN_FULL);
                cycle.expect("the run should repeat").shorten(&turns).0
            }
        };
        (0..to_play).fold(self.clone(), |board, _| board.step(rule))
    }

    /// The run's cycle, if a state comes back by turn `limit`.
    pub fn cycle(&self, rule: &Rule, limit: u64) -> Option<Cycle> {
        let mut seen = HashMap::new();
        let mut board = self.clone();
        for turn in 0..=limit {
            let next = board.step(rule);
            if let Some(start) = seen.insert(board, turn) {
                return Some(Cycle { start, period: turn - start, displacement: (0, 0) });
            }
            board = next;
        }
        None
    }

    /// Row `y`, which may lie just outside, with the place beyond each of its ends.
    fn framed_row(&self, y: i64) -> Vec<u8> {
        let width = self.width() as i64;
        if !self.contains(0, y) {
            return (-1..=width).map(|x| self.seen_at(x, y)).collect();
        }
        let (left, right) = ([self.seen_at(-1, y)], [self.seen_at(width, y)]);
        [&left[..], &self.rows[y as usize], &right].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rule_0_is_literal() {
        let end = Board::from_rows(&[[0; 3]; 3], Edges::Dead).after(&Rule::game(&[0, 3]), 2u8);
        assert_eq!(end.rows(), [[1, 0, 1], [0, 0, 0], [1, 0, 1]]);
    }

    #[test]
    fn a_glider_on_a_6x5_torus_has_period_120() {
        let mut board = Board::from_rows(&[[0; 6]; 5], Edges::Wrap);
        for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
            board.set(x, y, true);
        }
        let life = Rule::parse("B3/S23").unwrap();
        assert_eq!(board.cycle(&life, 119), None);
        let cycle = board.cycle(&life, 120).unwrap();
        assert_eq!((cycle.start, cycle.period), (0, 120));
        assert_eq!(board.after(&life, 1_200_007u32), board.after(&life, 7u8));
    }
}
