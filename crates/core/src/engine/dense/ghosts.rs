//! Edges that twist or slide. Each *ghost*, a cell just past the border, is renewed every turn from
//! the cell that it stands for.
//!
//! The ghosts in one block lie at evenly spaced bits, and so, in a few runs, do their sources. A run
//! is therefore one masked rotation: of the reversed block where the edge is mirrored, and after a
//! few more that close up or spread out its bits where a sphere joins rows to columns.

use rustc_hash::FxHashMap;

use super::layout::{Cut, Layout};
use crate::Edges;
use crate::engine::blocks::Ring;
use crate::engine::simd::{Block, Patch, Simd};

/// The row and column of a block in a slab that is one turn deep, halo included.
type Address = (usize, usize);

#[derive(Clone, Copy)]
struct Cell {
    block: Address,
    bit: isize,
}

/// Bit `from + i * from_step` of one block goes to bit `to + i * to_step` of another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Run {
    to: isize,
    to_step: isize,
    from: isize,
    from_step: isize,
    len: isize,
}

/// A run as operations on a block.
struct Route {
    reverses: bool,
    spacing: Vec<Patch>,
    last: Patch,
}

/// Each route, with the blocks that it leads to and from.
#[derive(Default)]
pub(super) struct Ghosts(Vec<(Route, Vec<[Address; 2]>)>);

impl Ghosts {
    /// About the memory that they take, at two runs for each block along the border.
    pub(super) fn bytes(layout: &Layout) -> u64 {
        4 * (layout.columns.len + layout.rows.len) as u64 * size_of::<[Address; 2]>() as u64
    }

    pub(super) fn new(layout: &Layout, edges: Edges) -> Self {
        // Along either direction, a place is a part and a line of it, counted from the halo.
        let (columns, rows) = (layout.columns, layout.rows);
        let cell = |(x_part, x), (y_part, y)| Cell {
            block: (y, x),
            bit: layout.bit(x_part, y_part) as isize,
        };
        let place_of = |cut: Cut, line: usize| (line / cut.len, line % cut.len + 1);
        let line_at = |cut: Cut, (part, at): (usize, usize)| (part * cut.len + at) as i64 - 1;
        let beyond = |cut: Cut| [(0, 0), (cut.parts - 1, cut.last_len() + 1)];
        let every = |cut: Cut| {
            (0..cut.len + 2).flat_map(move |at| (0..cut.parts).map(move |part| (part, at)))
        };
        let sides = beyond(columns).into_iter().flat_map(|x| every(rows).map(move |y| (x, y)));
        let ends = beyond(rows).into_iter().flat_map(|y| every(columns).map(move |x| (x, y)));
        // The corners belong to the sides.
        let ends = ends.filter(|(x, _)| !beyond(columns).contains(x));
        let with_source = |(x, y)| {
            let (column, row) =
                edges.resolve(columns.cells, rows.cells, line_at(columns, x), line_at(rows, y))?;
            Some([cell(x, y), cell(place_of(columns, column), place_of(rows, row))])
        };
        // A ghost beside a piece's halo is also one beside its neighbour's own cells, and is more
        // cheaply copied from there.
        let own_place = |cut: Cut, place| match usize::try_from(line_at(cut, place)) {
            Ok(line) if line < cut.cells => place_of(cut, line),
            _ => place,
        };
        let original = |(x, y)| (own_place(columns, x), own_place(rows, y));
        let with_original = |(x, y)| {
            let (from_x, from_y) = original((x, y));
            [cell(x, y), cell(from_x, from_y)]
        };
        let ghosts = sides.chain(ends);
        let originals = ghosts.clone().filter(|&at| original(at) == at).filter_map(with_source);
        let copies = ghosts.filter(|&at| original(at) != at).map(with_original);
        Self(routes(originals).chain(routes(copies)).collect())
    }

    #[inline(always)]
    pub(super) fn renew<S: Simd>(&self, simd: S, ring: Ring, blocks: &mut [Block]) {
        let index = |(row, column): Address| ring.row(row).start + column;
        for (route, pairs) in &self.0 {
            for &[to, from] in pairs {
                let mut bits = blocks[index(from)];
                if route.reverses {
                    bits = bits.reversed();
                }
                for patch in &route.spacing {
                    let before = bits;
                    simd.patch(&mut bits, &before, patch);
                }
                simd.patch(&mut blocks[index(to)], &bits, &route.last);
            }
        }
    }
}

/// Routes to the first cell of each pair from the second.
fn routes(
    pairs: impl Iterator<Item = [Cell; 2]>,
) -> impl Iterator<Item = (Route, Vec<[Address; 2]>)> {
    let (mut runs, mut pairs) = (FxHashMap::<Run, Vec<_>>::default(), pairs.peekable());
    while let Some(first @ [to, from]) = pairs.next() {
        let blocks = first.map(|cell| cell.block);
        let mut run = Run { to: to.bit, to_step: 1, from: from.bit, from_step: 1, len: 1 };
        while let Some(longer) = (pairs.peek())
            .filter(|next| next.map(|cell| cell.block) == blocks)
            .and_then(|[to, from]| run.with(to.bit, from.bit))
        {
            (run, _) = (longer, pairs.next());
        }
        runs.entry(run).or_default().push(blocks);
    }
    runs.into_iter().map(|(run, blocks)| (run.route(), blocks))
}

impl Run {
    /// With one more bit, if that keeps the spacing even.
    fn with(mut self, to: isize, from: isize) -> Option<Self> {
        if self.len == 1 {
            (self.to_step, self.from_step) = (to - self.to, from - self.from);
        }
        let next = (self.to + self.len * self.to_step, self.from + self.len * self.from_step);
        let is_even = (to, from) == next && self.to_step > 0 && self.from_step != 0;
        is_even.then_some(Self { len: self.len + 1, ..self })
    }

    fn route(self) -> Route {
        const BITS: isize = Block::BITS as isize;
        let patch = |rotation: isize, bits: &mut dyn Iterator<Item = isize>| {
            let wrapped = |bit: isize| bit.rem_euclid(BITS) as usize;
            Patch::new(wrapped(rotation), Block::from_bits(bits.map(wrapped)))
        };
        let reverses = self.from_step < 0;
        let from = if reverses { BITS - 1 - self.from } else { self.from };
        let (step, change) = (self.from_step.abs(), self.to_step - self.from_step.abs());

        // Bit i has to move by i * change, and does so by one binary digit of i at a time. In this
        // order no bit lands on another.
        let mut digits: Vec<isize> =
            (0..9).map(|power| 1 << power).filter(|&it| it < self.len && change != 0).collect();
        if change > 0 {
            digits.reverse();
        }
        let mut moved = 0;
        let mut move_by = |digit: isize| {
            moved |= digit;
            let movers = (0..self.len).filter(|i| i & digit != 0);
            patch(digit * change, &mut movers.map(|i| from + i * step + (i & moved) * change))
        };
        Route {
            reverses,
            spacing: digits.into_iter().map(&mut move_by).collect(),
            last: patch(self.to - from, &mut (0..self.len).map(|i| self.to + i * self.to_step)),
        }
    }
}
