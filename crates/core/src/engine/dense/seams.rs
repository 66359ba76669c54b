//! Where pieces meet each other or the border, and what must be copied across.
//!
//! Around its own cells each piece has a halo that mirrors its neighbours. So does the line just
//! past the grid when it falls inside the last piece. Copying between two pieces moves a bit by the
//! difference of their numbers, so a whole seam is one masked rotation of a block.

use std::ops::Range;

use super::layout::{Cut, Layout};
use crate::Edges;
use crate::engine::simd::{Block, Patch};
use crate::geometry::set_bits;

/// Copies from the line at offset `from` to the line at offset `to`.
pub(super) struct Seam {
    pub(super) to: usize,
    pub(super) from: usize,
    pub(super) patch: Patch,
}

/// Bits that lie past a dead edge, in the line at offset `at`.
pub(super) struct Void {
    pub(super) at: usize,
    pub(super) bits: Block,
}

/// The upkeep of one direction's halo. Lines are numbered from the first line of the halo, except
/// that a seam's source is an offset within a part.
#[derive(Default)]
pub(super) struct Seams {
    pub(super) seams: Vec<Seam>,
    pub(super) voids: Vec<Void>,
}

impl Seams {
    pub(super) fn of_columns(layout: &Layout, wrap: bool) -> Self {
        let column = Block::from_bits((0..layout.rows.parts).map(|part| layout.bit(0, part)));
        let mut plan = Self::plan(layout.columns, 0..layout.columns.len, 1, wrap, column, 1);
        // No kernel writes to the halo, so its dead bits stay dead.
        plan.voids.retain(|void| (1..=layout.columns.len).contains(&void.at));
        plan
    }

    pub(super) fn of_rows(layout: &Layout, slab: usize, wrap: bool) -> Self {
        let row = Block::from_bits(0..layout.columns.parts);
        Self::plan(layout.rows, layout.rows_of(slab), layout.depth, wrap, row, layout.columns.parts)
    }

    /// `first_part` has the bits of part 0; those of each further part lie `spacing` bits on.
    fn plan(
        cut: Cut,
        own: Range<usize>,
        depth: usize,
        wrap: bool,
        first_part: Block,
        spacing: usize,
    ) -> Self {
        let (cells, len, depth) = (cut.cells as i64, cut.len as i64, depth as i64);
        let (first, end) = (own.start as i64, own.end as i64);
        let past_grid =
            (cut.last_len() as i64).max(first)..(cut.last_len() as i64 + depth).min(end);
        let mut plan = Self::default();
        for offset in (first - depth..first).chain(past_grid).chain(end..end + depth) {
            let at = (offset - first + depth) as usize;
            let mut moves: Vec<(usize, usize, Vec<usize>)> = Vec::new();
            let mut dead = Vec::new();
            for part in 0..cut.parts {
                let line = part as i64 * len + offset;
                let inside = (0..cells).contains(&line);
                if inside && (first..end).contains(&offset) || line >= cells + depth {
                    continue;
                } else if !inside && !wrap {
                    dead.extend((line == -1 || line == cells).then_some(part));
                    continue;
                }
                let source = if inside { line } else { line.rem_euclid(cells) } as usize;
                let rotation =
                    part.wrapping_sub(source / cut.len).wrapping_mul(spacing) % Block::BITS;
                match moves
                    .iter_mut()
                    .find(|known| (known.0, known.1) == (source % cut.len, rotation))
                {
                    Some((.., parts)) => parts.push(part),
                    None => moves.push((source % cut.len, rotation, vec![part])),
                }
            }
            let bits_of = |parts: &[usize]| {
                let pieces = set_bits(first_part.0)
                    .flat_map(|bit| parts.iter().map(move |part| bit + part * spacing));
                Block::from_bits(pieces)
            };
            for (from, rotation, parts) in moves {
                plan.seams.push(Seam {
                    to: at,
                    from,
                    patch: Patch::new(rotation, bits_of(&parts)),
                });
            }
            plan.voids.extend((!dead.is_empty()).then(|| Void { at, bits: bits_of(&dead) }));
        }
        plan
    }
}

/// A cell of a slab that is one turn deep: its row and column, halo included, and its bit.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) row: u32,
    pub(super) column: u32,
    pub(super) bit: u16,
}

/// For edges that twist or slide: each cell just past the border, with the cell that it mirrors.
pub(super) fn ghosts(layout: &Layout, edges: Edges) -> Vec<[Spot; 2]> {
    let (columns, rows) = (layout.columns, layout.rows);
    let spot = |(x_part, x): (usize, usize), (y_part, y): (usize, usize)| Spot {
        row: y as u32,
        column: x as u32,
        bit: layout.bit(x_part, y_part) as u16,
    };
    let home = |cut: Cut, line: usize| (line / cut.len, line % cut.len + 1);
    let beyond = |cut: Cut| [(0, 0), (cut.parts - 1, cut.last_len() + 1)];
    let every =
        |cut: Cut| (0..cut.parts).flat_map(move |part| (0..cut.len + 2).map(move |at| (part, at)));
    let line = |cut: Cut, (part, at): (usize, usize)| (part * cut.len + at) as i64 - 1;

    let sides = every(rows).flat_map(|y| beyond(columns).map(|x| (x, y)));
    let ends = every(columns).flat_map(|x| beyond(rows).map(|y| (x, y)));
    let ghost = |(x, y)| {
        let source = edges.resolve(columns.cells, rows.cells, line(columns, x), line(rows, y))?;
        Some([spot(x, y), spot(home(columns, source.0), home(rows, source.1))])
    };
    sides.chain(ends).filter_map(ghost).collect()
}
