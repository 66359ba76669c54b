//! Random grids. A seed gives the same grid in every release, so nothing here may change.

use super::Grid;
use crate::TooLarge;
use crate::runtime::yielding;

impl Grid {
    /// A grid whose cells are alive with probability `density`, which is clamped to 0..=1.
    ///
    /// One seed gives one grid, on every machine and in every release.
    pub fn random(width: usize, height: usize, density: f64, seed: u64) -> Result<Self, TooLarge> {
        let mut grid = Self::new(width, height)?;
        let mut source = SplitMix64(seed);
        let threshold = (density.clamp(0.0, 1.0) * 2f64.powi(32)).round() as u64;
        grid.words.fill_with(|| {
            yielding::offer(1);
            u32::try_from(threshold).map_or(!0, |threshold| source.bits_below(threshold))
        });
        grid.clear_padding();
        Ok(grid)
    }
}

pub(crate) struct SplitMix64(pub(crate) u64);

impl SplitMix64 {
    pub(crate) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Compares 64 random 32-bit numbers with `threshold` at once, drawing their digits from the
    /// top only until every comparison is decided.
    fn bits_below(&mut self, mut threshold: u32) -> u64 {
        let (mut below, mut undecided) = (0, !0u64);
        while threshold != 0 && undecided != 0 {
            let digits = self.next();
            if threshold >> 31 == 1 {
                below |= undecided & !digits;
                undecided &= digits;
            } else {
                undecided &= !digits;
            }
            threshold <<= 1;
        }
        below
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_even_soup_is_the_published_splitmix_stream_inverted() {
        let grid = Grid::random(64, 2, 0.5, 0).unwrap();
        assert_eq!(grid.words, [!0xe220_a839_7b1d_cdaf, !0x6e78_9e6a_a1b9_65f4]);
    }

    #[test]
    fn density_is_met() {
        for density in [0.0, 0.01, 0.37, 1.0] {
            let population = Grid::random(1000, 1000, density, 7).unwrap().population();
            assert!((population as f64 / 1e6 - density).abs() < 0.002, "{density}: {population}");
        }
    }
}
