//! Moving all cells of a grid at once, and finding out how far they were moved.

use super::Grid;
use crate::TooLarge;
use crate::geometry::set_bits;

/// A move round a torus, in cells rightwards and downwards.
pub(crate) type Shift = (usize, usize);

/// The live cells that a shift must carry to live cells before the whole grids are compared.
const SAMPLE: usize = 256;

/// The most comparisons of whole grids that one search for a shift may take.
const MOST_COMPARISONS: usize = 16;

impl Grid {
    /// Flips the cells under the live ones of `source`, whose top-left cell goes to (`x`, `y`).
    /// What falls outside is left out. The grids must be of one size, and have cells.
    pub(crate) fn xor(&mut self, x: i64, y: i64, source: &Self) {
        if x.unsigned_abs() >= self.width as u64 || y.unsigned_abs() >= self.height as u64 {
            return;
        }
        // How many items to pass over in the target and in the source.
        let skips = |offset: i64| (offset.max(0) as usize, (-offset).max(0) as usize);
        let (stride, (down, up), bits) = (self.stride(), skips(y), x.rem_euclid(64));
        let (low, high) = (skips(x.div_euclid(64)), skips(x.div_euclid(64) + 1));
        let rows = self.words[down * stride..].chunks_exact_mut(stride);
        for (row, from) in rows.zip(source.words[up * stride..].chunks_exact(stride)) {
            row[low.0..].iter_mut().zip(&from[low.1..]).for_each(|(to, from)| *to ^= from << bits);
            if bits != 0 {
                let carries = row[high.0..].iter_mut().zip(&from[high.1..]);
                carries.for_each(|(to, from)| *to ^= from >> (64 - bits));
            }
        }
        self.clear_padding();
    }

    /// The cells moved round the torus, by less than its sides.
    pub(crate) fn rolled(&self, (dx, dy): Shift) -> Result<Self, TooLarge> {
        let mut rolled = Self::new(self.width, self.height)?;
        for y in [dy as i64, dy as i64 - self.height as i64] {
            for x in [dx as i64, dx as i64 - self.width as i64] {
                rolled.xor(x, y, self);
            }
        }
        Ok(rolled)
    }

    /// A shift that [rolls](Self::rolled) `earlier` into this grid. The populations of the rows and
    /// columns suggest it, so it can be missed if those repeat far more often than the cells do.
    pub(crate) fn shift_from(&self, earlier: &Self) -> Option<Shift> {
        let downs = rotations(&earlier.row_populations(), &self.row_populations())?;
        let rights = rotations(&earlier.column_populations(), &self.column_populations())?;
        let sample: Vec<_> = earlier.live_cells().take(SAMPLE).collect();
        let carries_sample = |&(dx, dy): &Shift| {
            sample.iter().all(|(x, y)| self.get((x + dx) % self.width, (y + dy) % self.height))
        };
        downs
            .flat_map(|dy| rights.clone().map(move |dx| (dx, dy)))
            .filter(carries_sample)
            .take(MOST_COMPARISONS)
            .find(|&shift| earlier.rolled(shift).is_ok_and(|rolled| rolled == *self))
    }

    /// The memory that [`shift_from`](Self::shift_from) takes.
    pub(crate) fn shift_search_bytes(&self) -> u64 {
        self.bytes() + 2 * size_of::<u32>() as u64 * self.width.max(self.height) as u64
    }

    fn row_populations(&self) -> Vec<u32> {
        (0..self.height).map(|y| self.row(y).iter().map(|word| word.count_ones()).sum()).collect()
    }

    fn column_populations(&self) -> Vec<u32> {
        let mut populations = vec![0; self.width];
        for y in 0..self.height {
            set_bits(self.row(y).iter().copied()).for_each(|x| populations[x] += 1);
        }
        populations
    }
}

/// Every rotation to the right that turns `from` into `to`, if there is any.
fn rotations(from: &[u32], to: &[u32]) -> Option<impl Iterator<Item = usize> + Clone + use<>> {
    let ((start, period), (end, _), len) = (least_rotation(from), least_rotation(to), from.len());
    let (head, tail) = (from[start..].iter(), &from[..start]);
    let is_rotation = head.chain(tail).eq(to[end..].iter().chain(&to[..end]));
    is_rotation.then(|| ((end + len - start) % period..len).step_by(period))
}

/// Where the least of the rotations of `items` starts, and after how many items they repeat.
fn least_rotation(items: &[u32]) -> (usize, usize) {
    // Every other start before `rival` is beaten.
    let (len, mut best, mut rival) = (items.len(), 0, 1);
    while rival < len {
        let pair = |along: usize| (items[(best + along) % len], items[(rival + along) % len]);
        let Some((alike, (own, theirs))) =
            (0..len).map(pair).enumerate().find(|(_, (a, b))| a != b)
        else {
            return (best, rival - best);
        };
        // The loser's next `alike` starts lose in the same way.
        if own < theirs {
            rival += alike + 1;
        } else {
            best = rival.max(best + alike + 1);
            rival = best + 1;
        }
    }
    (best, len)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roll_by_cells(grid: &Grid, (dx, dy): Shift) -> Grid {
        let (width, height) = (grid.width(), grid.height());
        let before = |x, y| grid.get((x + width - dx) % width, (y + height - dy) % height);
        Grid::from_fn(width, height, before).unwrap()
    }

    #[test]
    fn every_shift_is_made_and_found() {
        let soups = [(1, 1), (5, 4), (64, 2), (131, 3)].map(|(w, h)| Grid::random(w, h, 0.4, 1));
        // All rows of these have the same population, and so have all columns.
        let diagonal = Grid::from_fn(9, 9, |x, y| x == y);
        let lattice = Grid::from_fn(10, 15, |x, y| (x + 2 * y) % 5 == 0);
        for grid in soups.into_iter().chain([diagonal, lattice, Grid::new(3, 2)]).flatten() {
            for shift in (0..grid.width()).flat_map(|x| (0..grid.height()).map(move |y| (x, y))) {
                let mut later = roll_by_cells(&grid, shift);
                assert_eq!(grid.rolled(shift).as_ref(), Ok(&later));
                assert_eq!(roll_by_cells(&grid, later.shift_from(&grid).unwrap()), later);
                later.set(0, 0, !later.get(0, 0));
                assert_eq!(later.shift_from(&grid), None);
            }
        }
    }

    #[test]
    fn equal_populations_prove_nothing() {
        let [falling, rising] =
            ["#../.#./..#", "..#/.#./#.."].map(|it| it.parse::<Grid>().unwrap());
        assert_eq!(rising.shift_from(&falling), None);
    }

    #[test]
    fn all_rotations_of_short_strings_are_listed() {
        for (len, code) in (1..=7).flat_map(|len| (0..3u32.pow(len)).map(move |code| (len, code))) {
            let from: Vec<_> = (0..len).map(|digit| code / 3u32.pow(digit) % 3).collect();
            let rotated = |by| [&from[from.len() - by..], &from[..from.len() - by]].concat();
            for to in (0..from.len()).map(rotated) {
                let expected = (0..from.len()).filter(|&by| rotated(by) == to);
                assert!(rotations(&from, &to).unwrap().eq(expected), "{from:?} {to:?}");
            }
        }
    }
}
