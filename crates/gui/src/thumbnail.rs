//! Small pictures of whole worlds.

use gridgame_core::{BigInt, Bounds, Rect, Universe};

use crate::edit;

/// The most pixels along a side.
const SIDE: u64 = 96;

#[derive(Debug)]
pub(crate) struct Thumbnail {
    pub(crate) size: [usize; 2],
    /// The densities, in reading order.
    pub(crate) shades: Vec<u8>,
}

impl Thumbnail {
    /// The whole grid, or else the cells with a margin of one pixel.
    pub(crate) fn of(universe: &Universe) -> Self {
        let grid = edit::grid(universe);
        let Bounds { x, y, width, height } =
            grid.map(Into::into).or_else(|| universe.bounds()).unwrap_or(Rect::default().into());
        let longest = (&width).max(&height).saturating_sub(&1.into());
        let scale = (longest / SIDE).as_big().bits() as u32;
        let margin = u8::from(grid.is_none());
        let [(x, width), (y, height)] = [(x, width), (y, height)].map(|(start, side)| {
            let last = (&start + BigInt::from(side.as_big().clone()) - 1u8) >> scale;
            let first = (start >> scale) - margin;
            let pixels = u64::try_from(last + 1u8 + margin - &first).unwrap_or(0).max(1);
            (i64::try_from(first).unwrap_or(0), pixels)
        });
        let shades = universe.draw(Rect::new(x, y, width, height), scale);
        match shades {
            Ok(shades) => Self { size: [width as usize, height as usize], shades },
            Err(_) => Self { size: [1, 1], shades: vec![0] },
        }
    }
}
