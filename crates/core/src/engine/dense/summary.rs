//! The population and the bounds, read off the blocks without turning them back into a grid.

use std::ops::Range;

use super::layout::{Cut, Layout};
use super::plan::Plan;
use super::slab::Slab;
use crate::Rect;
use crate::engine::algorithm::Summary;
use crate::engine::simd::{Block, one_by_one};
use crate::rule::circuit::Bits;

#[derive(Clone)]
pub(super) struct Summariser {
    columns: Direction,
    rows: Direction,
}

#[derive(Clone)]
struct Direction {
    cut: Cut,
    /// The bits of each part.
    parts: Vec<Block>,
    /// For each line of blocks, the bits that have life somewhere along it.
    lines: Vec<Block>,
}

impl Summariser {
    pub(super) fn new(layout: &Layout) -> Self {
        let direction = |cut: Cut, across: Cut, bit: &dyn Fn(usize, usize) -> usize| {
            let bits = |part| Block::from_bits((0..across.parts).map(|other| bit(part, other)));
            let (parts, lines) = ((0..cut.parts).map(bits).collect(), vec![Block::ZERO; cut.len]);
            Direction { cut, parts, lines }
        };
        Self {
            columns: direction(layout.columns, layout.rows, &|x, y| layout.bit(x, y)),
            rows: direction(layout.rows, layout.columns, &|y, x| layout.bit(x, y)),
        }
    }

    #[inline(always)]
    pub(super) fn summarise<'a>(
        &mut self,
        plan: &Plan,
        slabs: impl DoubleEndedIterator<Item = &'a Slab>,
    ) -> Summary {
        let mut counter = Counter::default();
        self.columns.lines.fill(Block::ZERO);
        // From the bottom, which a pass has left in the cache, to the top, where the next begins.
        for slab in slabs.rev() {
            for (own, y) in slab.own.clone().enumerate().rev() {
                let mut in_row = Block::ZERO;
                for (columns, real) in plan.stretches(y) {
                    let blocks = &slab.row(own)[1..][columns.clone()];
                    let (fours, rest) = blocks.as_chunks::<4>();
                    let (lines, last_lines) = self.columns.lines[columns].as_chunks_mut::<4>();
                    for (four, lines) in one_by_one(fours.iter().zip(lines)) {
                        let four = [four[0] & real, four[1] & real, four[2] & real, four[3] & real];
                        for (line, cells) in lines.iter_mut().zip(four) {
                            (*line, in_row) = (*line | cells, in_row | cells);
                        }
                        counter.add_four(four);
                    }
                    for (&block, line) in one_by_one(rest.iter().zip(last_lines)) {
                        (*line, in_row) = (*line | block & real, in_row | block & real);
                        counter.counted += (block & real).count_ones();
                    }
                }
                self.rows.lines[y] = in_row;
            }
        }
        let bounds = self.columns.extent().zip(self.rows.extent()).map(|(x, y)| {
            Rect::new(x.start as i64, y.start as i64, x.len() as u64, y.len() as u64).into()
        });
        Summary { population: counter.total(), bounds }
    }
}

impl Direction {
    /// The lines of the grid from the first with life to the last.
    #[inline(always)]
    fn extent(&self) -> Option<Range<usize>> {
        let all = one_by_one(self.lines.iter()).fold(Block::ZERO, |all, &line| all | line);
        let meets = |bits: Block| move |&other: &Block| bits & other != Block::ZERO;
        let first = self.parts.iter().position(meets(all))?;
        let last = self.parts.iter().rposition(meets(all))?;
        let start = first * self.cut.len + self.lines.iter().position(meets(self.parts[first]))?;
        let end = last * self.cut.len + self.lines.iter().rposition(meets(self.parts[last]))?;
        Some(start..end + 1)
    }
}

/// Counts bits with full adders, so that only every fourth block has to be counted word by word.
#[derive(Default)]
struct Counter {
    ones: Block,
    twos: Block,
    counted: u64,
}

impl Counter {
    #[inline(always)]
    fn add_four(&mut self, [a, b, c, d]: [Block; 4]) {
        let (ones, first) = self.ones.add(a, b);
        let (ones, second) = ones.add(c, d);
        let (twos, fours) = self.twos.add(first, second);
        *self = Self { ones, twos, counted: self.counted + 4 * fours.count_ones() };
    }

    #[inline(always)]
    fn total(&self) -> u64 {
        self.counted + 2 * self.twos.count_ones() + self.ones.count_ones()
    }
}
