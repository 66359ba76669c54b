//! Between a grid's rows and a slab's blocks.

use super::plan::Plan;
use super::slab::Slab;
use crate::Grid;
use crate::engine::blocks::transpose;
use crate::engine::simd::{Block, Kernel, Simd};
use crate::geometry::low_bits;
use crate::runtime::yielding;

pub(super) struct Load<'a> {
    pub(super) plan: &'a Plan,
    pub(super) grid: &'a Grid,
    pub(super) slab: &'a mut Slab,
    pub(super) plane: usize,
}

impl Kernel for Load<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { plan, grid, slab, plane } = self;
        let (columns, rows) = (plan.layout.columns, plan.layout.rows);
        for (own, y) in slab.own.clone().enumerate() {
            yielding::offer(64 * columns.len);
            let row = &mut slab.row_mut(own)[plane * plan.layout.plane_stride()..];
            for (blocks, x) in row[1..=columns.len].chunks_mut(64).zip((0..).step_by(64)) {
                let mut words = [Block::ZERO; 64];
                for row_part in 0..rows.parts_at(y) {
                    for column_part in 0..columns.parts {
                        let bit = plan.layout.bit(column_part, row_part);
                        words[bit % 64].0[bit / 64 % 8] =
                            grid.word(column_part * columns.len + x, row_part * rows.len + y);
                    }
                }
                transpose(simd, &mut words);
                blocks.copy_from_slice(&words[..blocks.len()]);
            }
            plan.columns.mend_columns(simd, row);
        }
    }
}

pub(super) struct Store<'a> {
    pub(super) plan: &'a Plan,
    pub(super) slab: &'a Slab,
    pub(super) plane: usize,
    pub(super) grid: &'a mut Grid,
}

impl Kernel for Store<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { plan, slab, plane, grid } = self;
        let (columns, rows) = (plan.layout.columns, plan.layout.rows);
        for (own, y) in slab.own.clone().enumerate() {
            let row = &slab.row(own)[plan.layout.own_columns(plane)];
            for (blocks, x) in row.chunks(64).zip((0..).step_by(64)) {
                let mut words = [Block::ZERO; 64];
                words[..blocks.len()].copy_from_slice(blocks);
                transpose(simd, &mut words);
                for row_part in 0..rows.parts_at(y) {
                    for column_part in 0..columns.parts {
                        let bit = plan.layout.bit(column_part, row_part);
                        let (x, y) = (column_part * columns.len + x, row_part * rows.len + y);
                        grid.write_word(
                            x,
                            y,
                            words[bit % 64].0[bit / 64 % 8],
                            low_bits(blocks.len()),
                        );
                    }
                }
            }
        }
    }
}
