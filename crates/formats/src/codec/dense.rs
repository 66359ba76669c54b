//! Writing every cell of a grid, dead ones too.

use std::borrow::Cow;
use std::io::{self, Write};

use gridgame_core::{Cells, Grid, World};

use super::Out;
use crate::Format;
use crate::error::{Error, Result};

/// The most cells that an open pattern's bounding box may have in a format that spells them all out.
const MAX_CELLS: u64 = 1 << 30;

/// The whole grid or, on the open plane, the bounding box.
pub(super) fn grid_of(world: &World, format: Format) -> Result<Cow<'_, Grid>> {
    let pattern = match world.cells() {
        Cells::Bounded(grid) => return Ok(Cow::Borrowed(grid)),
        Cells::Open(pattern) => pattern,
    };
    let too_large = |why: String| {
        Error::limit(format!(
            "the pattern is too large for `{format}`, so use `rle` or `mc`: {why}"
        ))
        .with_hint("`rle` skips empty space, `mc` holds any pattern, and `summary` describes one")
    };
    let rect = pattern.bounding_rect().map_err(|error| too_large(error.to_string()))?;
    let (width, height) = (rect.width, rect.height);
    if width.saturating_mul(height) > MAX_CELLS {
        return Err(too_large(format!("it spans {width}x{height} cells")));
    }
    let grid = pattern.to_grid(rect);
    grid.map(Cow::Owned).map_err(|error| too_large(error.to_string()))
}

pub(super) fn write_json(grid: &Grid, out: &mut Out<'_>) -> io::Result<()> {
    out.write_all(b"[")?;
    for y in 0..grid.height() {
        match (y, grid.width()) {
            (0, _) => out.write_all(b"[")?,
            // A single column is all brackets, and worth writing in one piece.
            (_, 1) => {
                out.write_all(&[b']', b',', b'[', b'0' + u8::from(grid.get(0, y))])?;
                continue;
            }
            _ => out.write_all(b"],[")?,
        }
        write_row::<2>(grid, y, *b"01", b',', out)?;
    }
    out.write_all(if grid.height() == 0 { b"]\n" } else { b"]]\n" })
}

pub(super) fn write_separated(grid: &Grid, separator: u8, out: &mut Out<'_>) -> io::Result<()> {
    (0..grid.height()).try_for_each(|y| {
        write_row::<2>(grid, y, *b"01", separator, out)?;
        out.write_all(b"\n")
    })
}

/// `symbols` are those of a dead and a live cell.
pub(super) fn write_packed(grid: &Grid, symbols: [u8; 2], out: &mut Out<'_>) -> io::Result<()> {
    (0..grid.height()).try_for_each(|y| {
        write_row::<1>(grid, y, symbols, 0, out)?;
        out.write_all(b"\n")
    })
}

/// Each cell takes `STRIDE` bytes: its symbol and, if there is room and a next cell, `separator`.
#[inline]
fn write_row<const STRIDE: usize>(
    grid: &Grid,
    y: usize,
    symbols: [u8; 2],
    separator: u8,
    out: &mut Out<'_>,
) -> io::Result<()> {
    for x in (0..grid.width()).step_by(64) {
        let (mut word, remaining) = (grid.word(x, y), grid.width() - x);
        let mut cells = [[separator; STRIDE]; 64];
        for cell in &mut cells[..remaining.min(64)] {
            cell[0] = symbols[(word & 1) as usize];
            word >>= 1;
        }
        let length = (STRIDE * (remaining - 1) + 1).min(STRIDE * 64);
        out.write_all(&cells.as_flattened()[..length])?;
    }
    Ok(())
}
