//! What is left on a field, as plain rows: to be played turn by turn, and taken apart.

use crate::engine::kernel::{Phases, RuleKernel};
use crate::engine::simd::{RowCode, Simd, Vector};
use crate::rule::circuit::Gates;
use crate::{Rule, Settings};

/// The most words of a vector.
const OVERHANG: usize = 8;

/// One string of bits, in which each row runs on into the next. Life must stay three cells from
/// every side.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct Bitmap {
    words: Vec<u64>,
    /// The words of a row.
    stride: usize,
}

/// A rule, ready to advance bitmaps.
pub(crate) struct BitmapRule(Phases);

impl BitmapRule {
    pub(crate) fn new(rule: &Rule, settings: Settings) -> Self {
        Self(Phases::new(rule, settings.with_code_generation(false)))
    }

    /// Overwrites `to`, which has the size of `from`, with the turn after this odd or even one.
    pub(crate) fn step(&self, from: &Bitmap, to: &mut Bitmap, is_odd: bool) {
        self.0.on(is_odd).run(Turn { from, to });
    }
}

impl Bitmap {
    pub(super) fn reset(&mut self, width: usize, height: usize) {
        self.stride = width.div_ceil(64);
        self.words.clear();
        self.words.resize(self.stride * height + OVERHANG, 0);
    }

    pub(super) fn insert_row(&mut self, x: usize, y: usize, cells: u32) {
        let (word, cells) = (y * self.stride + x / 64, u128::from(cells) << (x % 64));
        self.words[word] |= cells as u64;
        self.words[word + 1] |= (cells >> 64) as u64;
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.words.clone_from(&other.words);
        self.stride = other.stride;
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(own, other)| *own |= other);
    }

    /// The first live cell from row `y` on.
    pub(crate) fn first_cell(&self, y: usize) -> Option<(usize, usize)> {
        let start = y * self.stride;
        let word = start + self.words[start..].iter().position(|&word| word != 0)?;
        let bit = self.words[word].trailing_zeros() as usize;
        Some((word % self.stride * 64 + bit, word / self.stride))
    }

    pub(crate) fn get(&self, x: usize, y: usize) -> bool {
        self.words[y * self.stride + x / 64] >> (x % 64) & 1 == 1
    }

    /// Clears the `count` cells from (`x`, `y`) on, and gives them with the first lowest.
    pub(crate) fn take(&mut self, x: usize, y: usize, count: usize) -> u64 {
        let pair = &mut self.words[y * self.stride + x / 64..][..2];
        let both = u128::from(pair[1]) << 64 | u128::from(pair[0]);
        let taken = (both >> (x % 64)) as u64 & ((1 << count) - 1);
        let rest = both ^ u128::from(taken) << (x % 64);
        pair.copy_from_slice(&[rest as u64, (rest >> 64) as u64]);
        taken
    }
}

struct Turn<'a> {
    from: &'a Bitmap,
    to: &'a mut Bitmap,
}

impl RuleKernel for Turn<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, G: Gates<S::Vector>>(self, simd: S, gates: &G, _: Option<&RowCode>) {
        let Bitmap { words, stride } = self.from;
        for word in (stride + 1..words.len() - stride - OVERHANG).step_by(S::Vector::WORDS) {
            let mut lines = [[simd.splat(0); 3]; 3];
            for (row, line) in lines.iter_mut().enumerate() {
                let words = &words[word + row * stride - stride - 1..];
                let rows = [simd.load(words), simd.load(&words[1..]), simd.load(&words[2..])];
                *line = G::line(Vector::spread(rows));
            }
            gates.next(lines).store(&mut self.to.words[word..]);
        }
    }
}
