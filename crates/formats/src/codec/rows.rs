//! Collecting the rows of a grid whose size is not yet known.

use std::array::from_fn;

use gridgame_core::Grid;

use super::symbols::{Symbols, state_of};
use crate::error::{Error, Result};
use crate::text::{counted, first_char, quoted};

/// The cells so far as one string of bits, which is always smaller than the text that spelt them.
#[derive(Default)]
pub(super) struct Rows {
    words: Vec<u64>,
    /// The cells that do not yet fill a word.
    last: u64,
    cells: usize,
    width: usize,
    height: usize,
    /// A grid keeps to numbers or to symbols, so that an `O` typed for a `0` does not come alive.
    /// It is known which from the first cell on.
    is_picture: Option<bool>,
    symbols: Symbols,
}

impl Rows {
    /// No cells yet, but of the same kind as `other` has.
    pub(super) fn like(other: &Self) -> Self {
        Self { is_picture: Some(other.is_picture()), ..Self::default() }
    }

    pub(super) fn is_picture(&self) -> bool {
        self.is_picture == Some(true)
    }

    pub(super) fn may_be_picture(&self) -> bool {
        self.is_picture.unwrap_or(self.cells == 0)
    }

    /// The symbol of a picture's dead cells, once there has been one.
    pub(super) fn dead_symbol(&self) -> Option<char> {
        self.symbols.dead()
    }

    pub(super) fn height(&self) -> usize {
        self.height
    }

    /// The first row's length.
    pub(super) fn width(&self) -> usize {
        self.width
    }

    /// How many cells the unfinished row has.
    pub(super) fn column(&self) -> usize {
        self.cells - self.width * self.height
    }

    #[inline]
    pub(super) fn push(&mut self, alive: bool) {
        self.push_bits(alive.into(), 1);
    }

    /// Adds a cell in any of its spellings.
    pub(super) fn push_cell(&mut self, text: &str) -> Result<()> {
        match cell(text) {
            Some((alive, false)) if !self.is_picture() => self.push(alive),
            Some((alive, true)) if self.may_be_picture() => {
                self.is_picture = Some(true);
                self.symbols.add(text.chars().next().unwrap_or_default(), alive, text)?;
                self.push(alive);
            }
            _ => return Err(self.bad_cell(text)),
        }
        Ok(())
    }

    /// Adds a cell for each character.
    pub(super) fn push_packed(&mut self, text: &str) -> Result<()> {
        let rest = self.push_plain(text, *b"0");
        for (at, symbol) in rest.char_indices() {
            match self.symbols.known_state(symbol) {
                Some(alive) => self.push(alive),
                // A square may be followed by a mark that asks for its colourful form.
                None if symbol == '\u{fe0f}' => {}
                None => self.push_cell(first_char(&rest[at..]))?,
            }
        }
        Ok(())
    }

    /// Adds the cells in a string, packed or separated. Only among numbers is a blank surely no cell.
    pub(super) fn push_string(&mut self, text: &str) -> Result<()> {
        let is_separated =
            text.contains(',') || text.contains(' ') && text.contains(['0', '.', '-']);
        if is_separated {
            let mut cells = text.split([',', ' ']).filter(|cell| !cell.is_empty());
            cells.try_for_each(|cell| self.push_cell(cell))
        } else if text.contains('.') && text.parse::<f64>().is_ok() {
            Err(self.bad_cell(text))
        } else {
            self.push_packed(text)
        }
    }

    /// Adds the cells of a text in which the first and every second byte is known to be 0 or 1.
    pub(super) fn push_separated(&mut self, text: &str) {
        let (chunks, rest) = text.as_bytes().as_chunks::<64>();
        chunks.iter().for_each(|chunk| self.push_bits(even_bits(chunk), 32));
        rest.iter().step_by(2).for_each(|&digit| self.push(digit == b'1'));
    }

    /// `count` is below 64.
    #[inline]
    fn push_bits(&mut self, bits: u64, count: usize) {
        let used = self.cells % 64;
        self.last |= bits << used;
        self.cells += count;
        if used + count >= 64 {
            self.words.push(self.last);
            self.last = bits >> (64 - used);
        }
    }

    /// Takes cells 16 bytes at a time for as long as each is spelt like `dead`, such as `0,`, with a
    /// 0 or a 1. Returns the rest of `text`.
    #[inline(always)]
    pub(super) fn push_plain<'a, const N: usize>(
        &mut self,
        text: &'a str,
        dead: [u8; N],
    ) -> &'a str {
        if self.is_picture() {
            return text;
        }
        let count = 16 / N;
        let pattern = u128::from_le_bytes(from_fn(|index| dead[index % N]));
        let digit = dead.iter().position(|&byte| byte == b'0').unwrap_or(0);
        let fixed = u128::from_le_bytes(from_fn(|index| match index % N {
            _ if index >= count * N => 0,
            place if place == digit => 0xfe,
            _ => 0xff,
        }));
        let mut at = 0;
        while let Some(chunk) = text.as_bytes()[at..].first_chunk::<16>()
            && (u128::from_le_bytes(*chunk) ^ pattern) & fixed == 0
        {
            let bit = |cell: usize| u64::from(chunk[cell * N + digit] & 1) << cell;
            let bits =
                if (N, digit) == (2, 0) { even_bits(chunk) } else { (0..count).map(bit).sum() };
            self.push_bits(bits, count);
            at += count * N;
        }
        &text[at..]
    }

    /// Like [`push_plain`](Self::push_plain), for whole rows of a grid that is one cell wide.
    #[inline]
    pub(super) fn push_plain_rows<'a, const N: usize>(
        &mut self,
        text: &'a str,
        dead: [u8; N],
    ) -> &'a str {
        let rest = self.push_plain(text, dead);
        self.height = self.cells;
        rest
    }

    #[inline]
    pub(super) fn end_row(&mut self) -> Result<()> {
        if self.height == 0 {
            self.width = self.cells;
        } else if self.column() != self.width {
            return Err(self.ragged());
        }
        self.height += 1;
        Ok(())
    }

    #[cold]
    fn ragged(&self) -> Error {
        Error::input(format!(
            "row {} has {}, but the first row has {}",
            self.height + 1,
            counted(self.column(), "cell"),
            self.width
        ))
        .with_hint("every row must have the same number of cells")
    }

    /// The error for `found` in place of the next cell.
    #[cold]
    pub(super) fn bad_cell(&self, found: &str) -> Error {
        let (row, column) = (self.height + 1, self.column() + 1);
        let shown = if found.is_empty() { "empty".into() } else { quoted(found) };
        let (cause, hint) = match found {
            "..." | "…" | "⋮" | "⋯" => (
                format!("the grid was cut short with {shown}, in row {row}"),
                "print all of it; numpy does after `np.set_printoptions(threshold=sys.maxsize)`",
            ),
            _ if self.is_picture() => (
                format!(
                    "the cell in row {row}, column {column} is {shown}, which is no symbol of this picture"
                ),
                "write either 0 and 1, or `.` for dead and `#` for alive",
            ),
            _ => (
                format!("the cell in row {row}, column {column} is {shown}, but must be 0 or 1"),
                "write 0 for a dead cell and 1 for a live one",
            ),
        };
        Error::input(cause).at(found).with_hint(hint)
    }

    pub(super) fn into_grid(mut self) -> Result<Grid> {
        self.symbols.finish()?;
        let mut grid = Grid::new(self.width, self.height)?;
        self.words.extend([self.last, 0]);
        for y in 0..self.height {
            for x in (0..self.width).step_by(64) {
                let start = y * self.width + x;
                let [low, high] = [0, 1].map(|next| u128::from(self.words[start / 64 + next]));
                grid.add_word(x, y, ((low | high << 64) >> (start % 64)) as u64);
            }
        }
        Ok(grid)
    }
}

/// Whether a cell is alive, and whether it is spelt as a symbol of a picture.
pub(super) fn cell(text: &str) -> Option<(bool, bool)> {
    let mut symbols = text.chars();
    let symbol = symbols.next().filter(|_| matches!(symbols.as_str(), "" | "\u{fe0f}"));
    let in_picture = symbol.and_then(state_of).map(|alive| (alive, true));
    in_picture.or_else(|| number_cell(text).map(|alive| (alive, false)))
}

/// A cell that is spelt as a number or a truth value: `1`, `1.0`, `1,00`, `1.0e+00`, `TRUE`.
pub(super) fn number_cell(text: &str) -> Option<bool> {
    match text.as_bytes() {
        [digit @ (b'0' | b'1')] => Some(*digit == b'1'),
        [b'0' | b'1', b'.' | b',' | b'e' | b'E', ..] | [b'-', b'0', b'.', ..] => {
            let value: f64 = text.replacen(',', ".", 1).parse().ok()?;
            (value == 0.0 || value == 1.0).then_some(value == 1.0)
        }
        _ if text.eq_ignore_ascii_case("true") => Some(true),
        _ if text.eq_ignore_ascii_case("false") => Some(false),
        _ => None,
    }
}

/// The lowest bit of the first and of every second byte. `N` is a multiple of 8.
#[inline(always)]
fn even_bits<const N: usize>(chunk: &[u8; N]) -> u64 {
    const DIGITS: u64 = 0x0001_0001_0001_0001;
    // Multiplying by this moves those four bits to the top.
    const GATHER: u64 = 0x1000_2000_4000_8000;
    let four = |bytes| (u64::from_le_bytes(bytes) & DIGITS).wrapping_mul(GATHER) >> 60;
    chunk.as_chunks().0.iter().rfold(0, |bits, &bytes| bits << 4 | four(bytes))
}
