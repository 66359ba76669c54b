//! What a cell becomes, given itself and its eight neighbours.

use std::fmt;

/// The cells that count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// All eight.
    Moore,
    /// The four that share an edge.
    VonNeumann,
    /// All but north-east and south-west.
    Hexagonal,
}

impl Neighbourhood {
    /// The bits of a [window](Rule::next) that are neighbours.
    pub const fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
        }
    }
}

/// A set of neighbour counts, from 0 to 8.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Counts(u16);

impl Counts {
    /// The set in which bit n stands for count n. Bits above 8 are ignored.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & 0x1ff)
    }

    /// The set as a number below 512, in which bit n stands for count n.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether `count` is in the set.
    pub const fn contains(self, count: u8) -> bool {
        count <= 8 && self.0 >> count & 1 == 1
    }

    /// The counts, from the lowest.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..=8).filter(move |&count| self.contains(count))
    }
}

impl fmt::Debug for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// Any two-state rule that looks no further than the eight touching cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit n says what becomes of window n.
    table: [u64; 8],
    neighbourhood: Neighbourhood,
    /// Birth and survival, if the neighbourhood's count alone decides.
    counts: Option<(Counts, Counts)>,
}

impl Rule {
    /// Conway's Game of Life, `B3/S23`.
    pub const LIFE: Self = Self::life_like(Counts(0b1000), Counts(0b1100));

    /// The bit of a [window](Self::next) that is the cell itself.
    pub const CENTRE: u16 = 0b000_010_000;

    /// A Grid Game rule list: a cell is alive next turn if its count is in `alive`.
    pub const fn game(alive: Counts) -> Self {
        Self::life_like(alive, alive)
    }

    /// A rule in which dead cells come alive on `birth` and live ones stay so on `survival`.
    pub const fn life_like(birth: Counts, survival: Counts) -> Self {
        let mut table = [0; 8];
        let mut window = 0u16;
        while window < 512 {
            let counts = if window & Self::CENTRE == 0 {
                birth
            } else {
                survival
            };
            let alive = counts.contains((window & !Self::CENTRE).count_ones() as u8);
            table[window as usize / 64] |= (alive as u64) << (window % 64);
            window += 1;
        }
        Self {
            table,
            neighbourhood: Neighbourhood::Moore,
            counts: Some((birth, survival)),
        }
    }

    /// The rule list of the puzzle: nine words, each `alive` or `dead` in any letter case.
    pub fn from_words<W: AsRef<str>>(words: &[W]) -> Result<Self, RuleError> {
        let mut alive = 0;
        for (index, word) in words.iter().map(W::as_ref).enumerate().take(9) {
            if word.eq_ignore_ascii_case("alive") {
                alive |= 1 << index;
            } else if !word.eq_ignore_ascii_case("dead") {
                return Err(RuleError::Word {
                    index,
                    word: word.to_owned(),
                });
            }
        }
        match words.len() {
            9 => Ok(Self::game(Counts(alive))),
            found => Err(RuleError::WordCount { found }),
        }
    }

    /// Whether the middle cell of a 3x3 window is alive next turn.
    ///
    /// The window's nine bits are its cells in reading order, north-west highest: `0b110_010_000`
    /// is a live cell with neighbours to the north-west and north.
    pub const fn next(&self, window: u16) -> bool {
        self.table[window as usize / 64 % 8] >> (window % 64) & 1 == 1
    }

    /// The cells that count as neighbours.
    pub const fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// The birth and survival counts, if the number of live neighbours alone decides.
    pub const fn birth_and_survival(&self) -> Option<(Counts, Counts)> {
        self.counts
    }

    /// The counts whose rule is `alive`, if this is one of the Grid Game's 512 rule lists.
    pub fn alive_counts(&self) -> Option<Counts> {
        let (birth, survival) = self.counts?;
        (self.neighbourhood == Neighbourhood::Moore && birth == survival).then_some(birth)
    }

    /// Whether a dead cell with no live neighbours comes alive (B0).
    pub const fn has_b0(&self) -> bool {
        self.next(0)
    }
}

/// Why something is not a [`Rule`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// A rule word is neither `alive` nor `dead`.
    #[error("rule {index} is `{word}`, but must be `alive` or `dead`")]
    Word {
        /// The neighbour count that the word is for.
        index: usize,
        /// The word.
        word: String,
    },
    /// There are not nine rule words.
    #[error("there are {found} rules, but there must be nine: one for each count from 0 to 8")]
    WordCount {
        /// How many there are.
        found: usize,
    },
}
