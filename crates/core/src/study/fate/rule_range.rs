//! The least and the greatest rule under which a run is the same.
//!
//! A rule's family sorts the 3x3 windows into *transitions*, such as B3 or S2a. Those that come up
//! in the run are fixed. The least rule has none of the others, and the greatest has them all.

use super::apgcode::{symmetries, turned_window};
use super::phases::{Budget, Phase};
use crate::progress::Monitor;
use crate::study::cycle::Cell;
use crate::{AdvanceError, Counts, Edges, Neighbourhood, Rule, World};

const FULL_WINDOW: u16 = 0b111_111_111;

/// The transitions that a run has been seen to use.
pub(super) struct Transitions {
    rule: Rule,
    edges: Edges,
    /// That of a bounded grid.
    size: Option<(usize, usize)>,
    /// For each window, a number below 512 that it shares with the others of its transition.
    of_window: Vec<u16>,
    is_used: [bool; 512],
    budget: Budget,
    /// Whether a turn has been left out for want of budget.
    has_gap: bool,
}

impl Transitions {
    /// For a run of `world` of which about `turns` will be watched.
    pub(super) fn new(world: &World, turns: u64) -> Self {
        let rule = world.rule();
        let (neighbours, ways) = (rule.neighbourhood().mask(), symmetries(rule));
        let all_ways = if rule.neighbourhood() == Neighbourhood::Hexagonal { 12 } else { 8 };
        let transition = |window: u16| {
            let window = window & (neighbours | Rule::CENTRE);
            match rule.birth_and_survival() {
                Some(_) => window & Rule::CENTRE | (window & neighbours).count_ones() as u16,
                None if ways.len() < all_ways => window,
                None => ways.iter().map(|&way| turned_window(way, window)).fold(window, u16::min),
            }
        };
        let mut transitions = Self {
            rule,
            edges: world.edges(),
            size: world.grid().map(|grid| (grid.width(), grid.height())),
            of_window: (0..512).map(transition).collect(),
            is_used: [false; 512],
            budget: Budget::new(world).for_turns(turns),
            has_gap: false,
        };
        // On the open plane B0 says what the cells mean, even where the background stays alive.
        transitions.is_used[0] = transitions.size.is_none();
        transitions
    }

    /// Whether more turns can make no difference.
    pub(super) fn is_done(&self) -> bool {
        self.has_gap || self.of_window.iter().all(|&it| self.is_used[usize::from(it)])
    }

    /// Notes the transitions of `turns` turns from `start`.
    pub(super) fn watch(
        &mut self,
        start: &impl Phase,
        turns: u64,
        monitor: &mut Monitor,
    ) -> Result<(), AdvanceError> {
        let mut state = start.clone();
        for turn in 0..turns {
            if self.is_done() {
                break;
            }
            state.advance(turn.min(1), monitor)?;
            match self.budget.list(&state, monitor)? {
                Some(cells) => self.note(cells, state.is_inverted()),
                None => self.has_gap = true,
            }
        }
        Ok(())
    }

    fn note(&mut self, mut cells: Vec<Cell>, is_inverted: bool) {
        let background = if is_inverted { FULL_WINDOW } else { 0 };
        if let Some(size) = self.size.filter(|_| self.edges != Edges::Dead) {
            add_border(&mut cells, size, self.edges);
        }
        let mut empty_windows = self.size.map_or(u64::MAX, |(w, h)| w as u64 * h as u64);
        for_each_window(&cells, |(x, y), window| {
            if self
                .size
                .is_none_or(|(w, h)| (0..w as i64).contains(&x) && (0..h as i64).contains(&y))
            {
                self.is_used[usize::from(self.of_window[usize::from(window ^ background)])] = true;
                empty_windows -= 1;
            }
        });
        self.is_used[usize::from(self.of_window[usize::from(background)])] |= empty_windows > 0;
    }

    /// The least and the greatest rule, unless the run was too long to watch.
    pub(super) fn range(&self) -> Option<(Rule, Rule)> {
        (!self.has_gap).then(|| (self.rule_with(false), self.rule_with(true)))
    }

    /// The rule in which the transitions that are not used lead to `unused`.
    fn rule_with(&self, unused: bool) -> Rule {
        let Some((birth, survival)) = self.rule.birth_and_survival() else {
            let is_used = |window| self.is_used[usize::from(self.of_window[usize::from(window)])];
            return Rule::from_fn(|it| if is_used(it) { self.rule.next(it) } else { unused });
        };
        let counts = |own: Counts, centre: u16| {
            let used = (0..9).filter(|count| self.is_used[usize::from(centre | count)]);
            let used: u16 = used.map(|count| 1 << count).sum();
            Counts::from_bits(if unused { own.bits() | !used } else { own.bits() & used })
        };
        let neighbourhood = self.rule.neighbourhood();
        Rule::totalistic(neighbourhood, counts(birth, 0), counts(survival, Rule::CENTRE))
    }
}

/// Adds the places just outside a grid that stand for live cells, keeping the reading order.
fn add_border(cells: &mut Vec<Cell>, (width, height): (usize, usize), edges: Edges) {
    let (right, bottom, inside) = (width as i64, height as i64, cells.len());
    let rows = (-1..=right).flat_map(|x| [(x, -1), (x, bottom)]);
    for (x, y) in rows.chain((0..bottom).flat_map(|y| [(-1, y), (right, y)])) {
        let is_alive = |(x, y): (usize, usize)| {
            cells[..inside].binary_search_by_key(&(y as i64, x as i64), |&(x, y)| (y, x)).is_ok()
        };
        if edges.resolve(width, height, x, y).is_some_and(is_alive) {
            cells.push((x, y));
        }
    }
    cells.sort_by_key(|&(x, y)| (y, x));
}

/// Shows `visit` each place whose window has any of `cells`, which are in reading order.
fn for_each_window(mut cells: &[Cell], mut visit: impl FnMut(Cell, u16)) {
    let mut y = i64::MIN;
    while let Some(&(_, top)) = cells.first() {
        y = (y + 1).max(top - 1);
        let mut rest = cells;
        let mut rows = [y - 1, y, y + 1].map(|y| {
            let row;
            (row, rest) = rest.split_at(rest.partition_point(|cell| cell.1 == y));
            row
        });
        cells = &cells[rows[0].len()..];
        // The window slides right, and takes in the column `x`.
        let (mut x, mut window) = (0, 0);
        loop {
            window = window << 1 & 0b110_110_110;
            x = match rows.iter().filter_map(|row| Some(row.first()?.0)).min() {
                _ if window != 0 => x + 1,
                Some(next) => next,
                None => break,
            };
            for (row, bit) in rows.iter_mut().zip([0b1_000_000, 0b1_000, 0b1]) {
                if row.first().is_some_and(|cell| cell.0 == x) {
                    (*row, window) = (&row[1..], window | bit);
                }
            }
            visit((x - 1, y), window);
        }
    }
}
