//! Copying, turning and drawing rectangles of a grid.

use super::Grid;
use crate::geometry::{low_bits, shade};
use crate::{Rect, TooLarge};

impl Grid {
    /// A copy of the cells in `rect`. Those outside this grid are dead.
    pub fn crop(&self, rect: Rect) -> Result<Self, TooLarge> {
        let mut copy = Self::with_sides(rect.width, rect.height)?;
        copy.paste(rect.x.saturating_neg(), rect.y.saturating_neg(), self);
        Ok(copy)
    }

    /// Overwrites cells with those of `source`, whose top-left cell goes to (`x`, `y`). What falls
    /// outside this grid is left out.
    pub fn paste(&mut self, x: i64, y: i64, source: &Self) {
        self.overwrite(Rect { x, y, ..source.rect() }, |column, row| {
            source.word((column as i64 - x) as usize, (row as i64 - y) as usize)
        });
    }

    /// Makes every cell of the grid that lies in `rect` alive or dead.
    pub fn fill(&mut self, rect: Rect, alive: bool) {
        self.overwrite(rect, |_, _| if alive { !0 } else { 0 });
    }

    fn overwrite(&mut self, rect: Rect, word_at: impl Fn(usize, usize) -> u64) {
        let Some(rect) = rect.intersection(self.rect()) else {
            return;
        };
        let right = rect.right() as usize;
        for y in rect.y as usize..rect.bottom() as usize {
            for x in (rect.x as usize..right).step_by(64) {
                self.write_word(x, y, word_at(x, y), low_bits(right - x));
            }
        }
    }

    /// The mirror image, with left and right swapped.
    #[must_use]
    pub fn flipped_horizontally(&self) -> Self {
        let mut flipped = self.clone();
        let width = self.width;
        flipped.overwrite(self.rect(), |x, y| match (width - x).checked_sub(64) {
            Some(start) => self.word(start, y).reverse_bits(),
            None => self.word(0, y).reverse_bits() >> (64 - (width - x)),
        });
        flipped
    }

    /// The mirror image, with top and bottom swapped.
    #[must_use]
    pub fn flipped_vertically(&self) -> Self {
        let words = self.words.rchunks(self.stride().max(1)).flatten().copied().collect();
        Self { words, ..*self }
    }

    /// The grid with rows and columns swapped. A very flat grid takes more memory on its side.
    pub fn transposed(&self) -> Result<Self, TooLarge> {
        let mut transposed = Self::new(self.height, self.width)?;
        for y in (0..self.height).step_by(64) {
            for x in (0..self.width).step_by(64) {
                let mut words = [0; 64];
                let (columns, rows) = (x..self.width.min(x + 64), y..self.height.min(y + 64));
                words.iter_mut().zip(rows).for_each(|(word, y)| *word = self.row(y)[x / 64]);
                transpose(&mut words);
                columns.zip(words).for_each(|(x, word)| transposed.row_mut(x)[y / 64] = word);
            }
        }
        Ok(transposed)
    }

    /// The grid turned a quarter to the right.
    pub fn rotated_clockwise(&self) -> Result<Self, TooLarge> {
        self.flipped_vertically().transposed()
    }

    /// See [`World::draw`](crate::World::draw). `shades` starts out as zeros.
    pub(crate) fn draw(&self, pixels: Rect, scale: u32, shades: &mut [u8]) {
        // From this scale up, one pixel holds any grid.
        let step = scale.min(31);
        let covered = |cells: usize| cells.div_ceil(1 << step) as u64;
        let whole = Rect::new(0, 0, covered(self.width), covered(self.height));
        let Some(seen) = whole.intersection(pixels) else {
            return;
        };
        let mut live = vec![0u64; seen.width as usize];
        for pixel_y in seen.y as usize..seen.bottom() as usize {
            live.fill(0);
            for y in pixel_y << step..self.height.min((pixel_y + 1) << step) {
                self.count_row(y, (seen.x as usize) << step, step, &mut live);
            }
            let row = (pixel_y as i64).abs_diff(pixels.y) * pixels.width;
            let line = &mut shades[(row + seen.x.abs_diff(pixels.x)) as usize..];
            for (pixel, &live) in line.iter_mut().zip(&live) {
                *pixel = shade(live.into(), scale);
            }
        }
    }

    /// Adds to each of `live` the population of its 2^`scale` cells of a row, from column `left`.
    fn count_row(&self, y: usize, left: usize, scale: u32, live: &mut [u64]) {
        if scale >= 6 {
            for (live, words) in
                live.iter_mut().zip(self.row(y)[left / 64..].chunks(1 << (scale - 6)))
            {
                *live += words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            }
            return;
        }
        let side = 1 << scale;
        for (live, x) in live.chunks_mut(64 / side).zip((left..).step_by(64)) {
            let sums = field_sums(self.word(x, y), scale);
            if sums != 0 {
                for (field, live) in live.iter_mut().enumerate() {
                    *live += sums >> (field * side) & low_bits(side);
                }
            }
        }
    }
}

/// Swaps the off-diagonal halves of ever smaller squares of bits.
fn transpose(words: &mut [u64; 64]) {
    fn swap<const HALF: usize>(words: &mut [u64; 64]) {
        for square in words.chunks_exact_mut(2 * HALF) {
            let (upper, lower) = square.split_at_mut(HALF);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = (*upper >> HALF ^ *lower) & (u64::MAX / ((1 << HALF) + 1));
                (*upper, *lower) = (*upper ^ change << HALF, *lower ^ change);
            }
        }
    }
    [swap::<32>, swap::<16>, swap::<8>, swap::<4>, swap::<2>, swap::<1>]
        .iter()
        .for_each(|swap| swap(words));
}

/// Replaces each field of 2^`scale` bits by the number of bits set in it.
fn field_sums(word: u64, scale: u32) -> u64 {
    (0..scale).fold(word, |sums, level| {
        let half = 1 << level;
        let lower_halves = u64::MAX / ((1 << half) + 1);
        (sums & lower_halves) + (sums >> half & lower_halves)
    })
}
