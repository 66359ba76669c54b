//! Collecting the rows of a grid whose size is not yet known.

mod plain;

use gridgame_core::yielding;
use gridgame_core::{Grid, StateGrid};

use super::spelling::Spelling;
use super::states::States;
use super::symbols::Symbols;
use crate::error::{Error, Result};
use crate::text::{counted, first_char, is_digits, quoted};

/// Room for the thousand cells of a puzzle, so that a batch does not grow a list for each.
const FIRST_WORDS: usize = 32;

/// The cells so far as strings of bits, which are never larger than the text that spelt them.
pub(super) struct Rows {
    states: States,
    /// The lowest bit of each cell.
    words: Vec<u64>,
    /// The cells that do not yet fill a word.
    last: u64,
    /// The further bits, each as far as the last word in which one is set.
    higher: Vec<Vec<u64>>,
    cells: usize,
    width: usize,
    height: usize,
    /// A grid keeps to numbers or to symbols, so that an `O` typed for a `0` does not come alive.
    /// It is known which from the first cell on.
    is_picture: Option<bool>,
    symbols: Symbols,
}

impl Rows {
    pub(super) fn new(states: States) -> Self {
        Self {
            states,
            words: Vec::new(),
            last: 0,
            higher: Vec::new(),
            cells: 0,
            width: 0,
            height: 0,
            is_picture: None,
            symbols: Symbols::default(),
        }
    }

    pub(super) fn states(&self) -> States {
        self.states
    }

    /// No cells yet, but of the same kind as `other` has.
    pub(super) fn like(other: &Self) -> Self {
        Self { is_picture: Some(other.is_picture()), ..Self::new(other.states) }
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

    #[inline]
    pub(super) fn push_state(&mut self, state: u8) {
        if state > 1 {
            self.set_higher_bits(state);
        }
        self.push(state & 1 == 1);
    }

    fn set_higher_bits(&mut self, state: u8) {
        let bits = state.ilog2() as usize;
        if self.higher.len() < bits {
            self.higher.resize(bits, Vec::new());
        }
        for (bit, words) in (1..).zip(&mut self.higher[..bits]) {
            words.resize(self.cells / 64 + 1, 0);
            words[self.cells / 64] |= u64::from(state >> bit & 1) << (self.cells % 64);
        }
    }

    /// Adds a cell in any of its spellings.
    pub(super) fn push_cell(&mut self, text: &str) -> Result<()> {
        match self.states.cell(text) {
            Some((state, false)) if !self.is_picture() => self.push_state(state),
            Some((state, true)) if self.may_be_picture() => {
                let alive = state == 1;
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
        let is_separated = text.contains(',')
            || text.contains(' ') && text.contains(|own| self.is_written_out(own));
        if is_separated {
            let mut cells = text.split([',', ' ']).filter(|cell| !cell.is_empty());
            cells.try_for_each(|cell| self.push_cell(cell))
        } else if text.contains('.') && text.parse::<f64>().is_ok() {
            Err(self.bad_cell(text))
        } else {
            self.push_packed(text)
        }
    }

    /// Whether `symbol` shows that dead cells are written out, and so are no blanks.
    fn is_written_out(&self, symbol: char) -> bool {
        matches!(symbol, '0' | '.' | '-') || self.states != States::TWO && symbol.is_ascii_digit()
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
        yielding::offer(64);
        if self.words.is_empty() {
            self.words.reserve(FIRST_WORDS);
        }
        self.words.push(self.last);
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
                format!(
                    "the cell in row {row}, column {column} is {shown}, but must be {}",
                    self.states.in_words()
                ),
                match self.states {
                    States::TWO => "write 0 for a dead cell and 1 for a live one",
                    _ => "write each cell as the number of one of the rule's states",
                },
            ),
        };
        let error = Error::input(cause).at(found).with_hint(hint);
        if is_digits(found) { error.about_state() } else { error }
    }

    pub(super) fn into_grid(mut self) -> Result<StateGrid> {
        self.symbols.finish()?;
        self.words.extend([self.last, 0]);
        let lowest = plane(&self.words, self.width, self.height)?;
        if self.higher.is_empty() {
            return Ok(lowest.into());
        }
        let mut planes = vec![lowest];
        for mut words in self.higher {
            words.resize(self.words.len(), 0);
            planes.push(plane(&words, self.width, self.height)?);
        }
        Ok(StateGrid::from_planes(planes))
    }
}

/// Cuts a string of bits, which has a spare word at its end, into rows.
fn plane(words: &[u64], width: usize, height: usize) -> Result<Grid> {
    let mut grid = Grid::new(width, height)?;
    for y in 0..height {
        for x in (0..width).step_by(64) {
            let start = y * width + x;
            let [low, high] = [0, 1].map(|next| u128::from(words[start / 64 + next]));
            grid.add_word(x, y, ((low | high << 64) >> (start % 64)) as u64);
        }
    }
    Ok(grid)
}
