//! Collecting the rows of a grid whose size is not yet known.

use gridgame_core::Grid;

use super::spelling::{Group, Spelling, groups, prefix};
use super::symbols::{Symbols, state_of};
use crate::error::{Error, Result};
use crate::text::{counted, first_char, quoted};

/// Room for the thousand cells of a puzzle, so that a batch does not grow a list for each.
const FIRST_WORDS: usize = 32;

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
        let rest = self.push_plain(text, const { Spelling::new(*b"0") });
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
        let groups = groups(text.as_bytes());
        self.push_groups(groups, const { Spelling::new(*b"0,") });
        let rest = &text.as_bytes()[size_of_val(groups)..];
        rest.iter().step_by(2).for_each(|&digit| self.push(digit == b'1'));
    }

    /// `count` is below 64.
    #[inline]
    fn push_bits(&mut self, bits: u64, count: usize) {
        let used = self.cells % 64;
        self.last |= bits << used;
        self.cells += count;
        if used + count >= 64 {
            self.push_word();
            self.last = bits >> (64 - used);
        }
    }

    fn push_word(&mut self) {
        if self.words.is_empty() {
            self.words.reserve(FIRST_WORDS);
        }
        self.words.push(self.last);
    }

    #[inline(always)]
    fn push_groups<const N: usize>(&mut self, groups: &[Group<N>], spelling: Spelling<N>) {
        let (fours, rest) = groups.as_chunks::<4>();
        fours.iter().for_each(|four| self.push_bits(spelling.cells_before(four, 0), 32));
        self.push_bits(spelling.cells_before(rest, 0), 8 * rest.len());
    }

    /// Takes cells eight at a time for as long as they have this spelling. Returns the rest of `text`.
    #[inline(always)]
    pub(super) fn push_plain<'a, const N: usize>(
        &mut self,
        text: &'a str,
        spelling: Spelling<N>,
    ) -> &'a str {
        if self.is_picture() {
            return text;
        }
        let groups = groups(text.as_bytes());
        let plain = &groups[..groups.iter().take_while(|group| spelling.matches(group)).count()];
        self.push_groups(plain, spelling);
        &text[size_of_val(plain)..]
    }

    /// After the end of a row, takes the next ones for as long as they are like `,[0,1]` or like
    /// `, [0, 1]`. Returns the rest of `text`.
    pub(super) fn push_plain_rows<'a>(&mut self, text: &'a str) -> &'a str {
        let rest = match (self.width, text.starts_with(", ")) {
            _ if self.width == 0 || self.is_picture() => return text,
            (1, false) => self.push_plain(text, const { Spelling::new(*b",[0]") }),
            (1, true) => self.push_plain(text, const { Spelling::new(*b", [0]") }),
            (_, false) => self.push_lists(text, *b",[", const { Spelling::new(*b"0,") }),
            (_, true) => self.push_lists(text, *b", [", const { Spelling::new(*b"0, ") }),
        };
        self.height = self.cells / self.width;
        rest
    }

    /// Takes lists of as many cells as the first row has, each between `opening` and `]`.
    #[inline(always)]
    fn push_lists<'a, const N: usize>(
        &mut self,
        text: &'a str,
        opening: [u8; N],
        spelling: Spelling<N>,
    ) -> &'a str {
        // The last cell has no comma, so its group is only looked at up to its digit.
        let (whole, in_last) = ((self.width - 1) / 8, (self.width - 1) % 8 + 1);
        let (mask, end) = (prefix(N * (in_last - 1) + 1), N * (self.width - 1) + 1);
        let mut rest = text.as_bytes();
        while let Some((start, list)) = rest.split_first_chunk()
            && *start == opening
            && let Some([groups @ .., last]) = groups(list).get(..=whole)
            && groups.iter().all(|group| spelling.matches(group))
            && spelling.matches_where(last, &mask)
            && list[end] == b']'
        {
            let (fours, others) = groups.as_chunks::<4>();
            fours.iter().for_each(|four| self.push_bits(spelling.cells_before(four, 0), 32));
            let last = spelling.cells(last) & !(!0 << in_last);
            self.push_bits(spelling.cells_before(others, last), 8 * others.len() + in_last);
            rest = &list[end + 1..];
        }
        &text[text.len() - rest.len()..]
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
