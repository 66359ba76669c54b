//! Small pictures in rows and columns, each with two lines under it.

use std::io::Write;

use gridgame_core::study::Kind;
use gridgame_core::{Count, Rule, Universe};

use super::palette::{ACCENT, Palette};
use super::raster::Raster;
use super::view::View;
use super::{Colour, PictureError, Style, check_size, font};

/// The longer side of a thumbnail. The longest rule, of 21 letters, just fits under it.
pub(super) const SIDE: usize = 128;
pub(super) const LETTERS: usize = SIDE / font::ADVANCE;
const GAP: usize = 12;
const LINE_HEIGHT: usize = font::HEIGHT + 3;

/// The accents: paper, title, and then the captions of the kinds.
const COLOURS: [u32; 6] = [0x232a38, 0xf0f3f8, 0x8791a3, 0x7fb8ff, 0xffd166, 0xff8f9c];
const PAPER: u8 = ACCENT;
const TITLE: u8 = ACCENT + 1;

pub(super) struct Thumbnails {
    raster: Raster,
    palette: Palette,
    columns: usize,
    /// That of the highest thumbnail.
    height: usize,
    pub(super) filled: usize,
}

impl Thumbnails {
    /// The style that makes a view fit.
    pub(super) fn style() -> Style {
        Style { fit: SIDE as u32, ..Style::default() }
    }

    pub(super) fn new(capacity: usize, height: usize) -> Result<Self, PictureError> {
        // With a power of two, the rules of a survey's column or row have counts in common.
        let columns = (capacity.saturating_sub(1).isqrt() + 1).next_power_of_two();
        let side =
            |tiles: usize, pitch: usize| Count::from(tiles as u64) * pitch as u64 + GAP as u64;
        let (across, down) = pitch(height);
        let size = check_size(side(columns, across), side(capacity.div_ceil(columns), down))?;
        let palette = Palette::new(&Rule::LIFE.into(), &Self::style());
        Ok(Self {
            raster: Raster::new(size.0, size.1, PAPER),
            palette: palette.with_accents(COLOURS.map(Colour::from_hex)),
            columns,
            height,
            filled: 0,
        })
    }

    /// Fills the next free place, in reading order. The caption has the colour of the `kind`.
    pub(super) fn add(
        &mut self,
        picture: Option<(View, Universe)>,
        [title, caption]: [&str; 2],
        kind: Kind,
    ) -> Result<(), PictureError> {
        let (across, down) = pitch(self.height);
        let x = GAP + self.filled % self.columns * across;
        let y = GAP + self.filled / self.columns * down;
        self.filled += 1;

        if let Some((view, universe)) = picture {
            let inks = view.inks(&universe, &self.palette)?;
            self.raster.paste(x, y + self.height - view.height, &view.paint(&inks));
        }
        let accent = match kind {
            Kind::Dies => 1,
            Kind::Still => 2,
            Kind::Oscillator => 3,
            _ => 4,
        };
        for (line, (text, ink)) in (1..).zip([(title, TITLE), (caption, TITLE + accent)]) {
            let top = y + self.height + line * LINE_HEIGHT - font::HEIGHT;
            font::write(&mut self.raster, x, top, &text[..text.floor_char_boundary(LETTERS)], ink);
        }
        Ok(())
    }

    pub(super) fn write_png(&self, out: impl Write) -> Result<(), PictureError> {
        self.raster.write_png(&self.palette, out)
    }
}

/// The pixels from one thumbnail to the next, across and down.
fn pitch(height: usize) -> (usize, usize) {
    (SIDE + GAP, height + 2 * LINE_HEIGHT + GAP)
}
