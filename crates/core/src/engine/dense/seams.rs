//! Where pieces meet each other or the border, and what must be copied across.
//!
//! Around its own cells each piece has a halo that holds copies of its neighbours' cells. Here is a
//! row of ten cells, `a` to `j`, cut into three parts of four. Each column is one block, and each
//! part one bit of it:
//!
//! ```text
//!          halo | own cells | halo          halo | own cells | halo
//! bit 0      .  | a b c d   |  e              j  | a b c d   |  e
//! bit 1      d  | e f g h   |  i              d  | e f g h   |  i
//! bit 2      h  | i j . ?   |  ?              h  | i j a ?   |  ?
//!                dead edges                       wrapped edges
//! ```
//!
//! The left halo is the block `d h`, moved by one bit, and the right halo the block `a e i`, moved
//! back by one. So a whole seam is one masked rotation of a block. The last part is short, so the
//! line just past the grid falls among its own cells: it is kept dead (`.`), or is one more seam.
//! Nothing ever reads what lies further out (`?`).
//!
//! Rows meet in the same way, but their halo is as deep as a pass has turns.

use std::ops::Range;

use super::layout::{Cut, Layout};
use crate::Edges;
use crate::engine::blocks::{DeadBits, Seam, Seams};
use crate::engine::simd::{Block, Patch};

/// One direction of the layout, and the lines of it that are advanced together.
struct Direction {
    cut: Cut,
    own: Range<i64>,
    depth: i64,
    edges: Edges,
    /// How far apart the bits of two parts lie, and the bits of one part; and how many it has.
    spacing: usize,
    spread: usize,
    pieces: usize,
}

/// What a line of one part must hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Dead,
    /// The line at offset `from` of the part whose bits lie `rotation` before this one's.
    Copy {
        from: usize,
        rotation: usize,
    },
}

impl Seams {
    pub(super) fn of_columns(layout: &Layout, edges: Edges) -> Self {
        let (cut, own) = (layout.columns, 0..layout.columns.len as i64);
        let (spread, pieces) = (cut.parts, layout.rows.parts);
        let mut seams = Direction { cut, own, depth: 1, edges, spacing: 1, spread, pieces }.seams();
        // No kernel writes to the halo, so its dead bits stay dead.
        seams.dead.retain(|dead| (1..=cut.len).contains(&dead.at));
        seams
    }

    pub(super) fn of_rows(layout: &Layout, slab: usize, edges: Edges) -> Self {
        let (rows, spacing) = (layout.rows_of(slab), layout.columns.parts);
        let (own, depth) = (rows.start as i64..rows.end as i64, layout.depth as i64);
        Direction { cut: layout.rows, own, depth, edges, spacing, spread: 1, pieces: spacing }
            .seams()
    }
}

impl Direction {
    fn seams(&self) -> Seams {
        // 1. The lines that need upkeep: the halo before, those just past the grid, the halo after.
        let (Range { start, end }, depth) = (self.own.clone(), self.depth);
        let grid_end = self.cut.last_len() as i64;
        let past_grid = grid_end.max(start)..(grid_end + depth).min(end);
        let mut seams = Seams::default();
        for offset in (start - depth..start).chain(past_grid).chain(end..end + depth) {
            // 2. In each, the parts that have the same source make one mask.
            let mut masks: Vec<(Source, Block)> = Vec::new();
            for part in 0..self.cut.parts {
                let Some(source) = self.source(part, offset) else { continue };
                let known = masks.iter().position(|&(known, _)| known == source);
                let (_, mask) = match known {
                    Some(index) => &mut masks[index],
                    None => masks.push_mut((source, Block::ZERO)),
                };
                for piece in 0..self.pieces {
                    mask.set(part * self.spacing + piece * self.spread, true);
                }
            }
            // 3. Each mask is one operation on a block.
            let at = (offset - start + depth) as usize;
            for (source, bits) in masks {
                match source {
                    Source::Dead => seams.dead.push(DeadBits { at, bits }),
                    Source::Copy { from, rotation } => {
                        seams.seams.push(Seam { to: at, from, patch: Patch::new(rotation, bits) });
                    }
                }
            }
        }
        seams
    }

    /// `None` if the kernel computes the line itself, if it is made of ghosts, or if it can reach
    /// no cell within a pass.
    fn source(&self, part: usize, offset: i64) -> Option<Source> {
        let (cells, len) = (self.cut.cells as i64, self.cut.len);
        let line = (part * len) as i64 + offset;
        let is_inside = (0..cells).contains(&line);
        if is_inside && self.own.contains(&offset) || line >= cells + self.depth {
            return None;
        }
        if !is_inside && self.edges != Edges::Wrap {
            // One dead line, cleared after every turn, shields the grid from all beyond it.
            let is_dead = self.edges == Edges::Dead && (line == -1 || line == cells);
            return is_dead.then_some(Source::Dead);
        }
        let source = if is_inside { line } else { line.rem_euclid(cells) } as usize;
        let rotation = part.wrapping_sub(source / len).wrapping_mul(self.spacing) % Block::BITS;
        Some(Source::Copy { from: source % len, rotation })
    }
}
