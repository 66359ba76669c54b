//! Pixels, and their way into a PNG.

use std::io::{self, Write};

use super::PictureError;
use super::palette::Palette;

/// An ink for each pixel, in reading order.
pub(super) struct Raster {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pixels: Vec<u8>,
}

impl Raster {
    pub(super) fn new(width: usize, height: usize, ink: u8) -> Self {
        Self { width, height, pixels: vec![ink; width * height] }
    }

    /// Overwrites the pixels from (`x`, `y`) rightwards.
    pub(super) fn put(&mut self, x: usize, y: usize, inks: &[u8]) {
        self.pixels[y * self.width + x..][..inks.len()].copy_from_slice(inks);
    }

    pub(super) fn paste(&mut self, x: usize, top: usize, other: &Self) {
        for (y, row) in (top..).zip(other.pixels.chunks(other.width)) {
            self.put(x, y, row);
        }
    }

    pub(super) fn write_png(&self, palette: &Palette, out: impl Write) -> Result<(), PictureError> {
        let mut encoder = png::Encoder::new(out, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.to_bytes());
        // Inks are no magnitudes, so only a repeat of the row above is worth predicting.
        encoder.set_filter(png::Filter::Up);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&self.pixels)?;
            writer.finish()
        });
        written.map_err(|error| match error {
            png::EncodingError::IoError(error) => error.into(),
            error => io::Error::other(error).into(),
        })
    }
}
