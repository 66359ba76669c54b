//! The objects of a census, side by side.

use std::io::Write;

use gridgame_core::study::Census;
use gridgame_core::{Rect, Rule, Universe};

use super::PictureError;
use super::thumbnails::{LETTERS, SIDE, Thumbnails};
use super::view::View;
use crate::{Document, ReadOptions};

/// The most objects in the picture of a census.
pub const MAX_CENSUS_OBJECTS: usize = 1024;

/// Writes a PNG with a thumbnail of each object, the commonest first, labelled with its count and its
/// name or code. Past [`MAX_CENSUS_OBJECTS`], the rest are left out.
pub fn write_census_png(census: &Census, out: impl Write) -> Result<(), PictureError> {
    let mut objects = census.objects();
    objects.truncate(MAX_CENSUS_OBJECTS);
    let mut thumbnails = Thumbnails::new(objects.len(), SIDE)?;
    for object in objects {
        let mut name = object.name.unwrap_or(object.apgcode).to_owned();
        if name.len() > LETTERS {
            name = name.replace("spaceship", "ship");
        }
        if name.len() > LETTERS {
            name.replace_range(LETTERS - 2.., "..");
        }
        let count = format!("{}{}", object.count, if object.is_rare { " rare" } else { "" });
        thumbnails.add(picture(object.apgcode), [&count, &name], object.kind)?;
    }
    thumbnails.write_png(out)
}

/// In the middle of a square, unless the code spells no cells.
fn picture(apgcode: &str) -> Option<(View, Universe)> {
    let document = Document::parse(apgcode.as_bytes(), &ReadOptions::default()).ok()?;
    let universe = document.universe_or(Rule::LIFE.into());
    let Rect { x, y, width, height } = universe.bounds()?.to_rect()?;
    // A power of two fills the thumbnail exactly.
    let side = (width.max(height) + 2).next_power_of_two().max(8);
    let [left, top] = [width, height].map(|length| ((side - length) / 2) as i64);
    let square = Rect::new(x - left, y - top, side, side);
    Some((View::new(&square.into(), &Thumbnails::style()).ok()?, universe))
}
