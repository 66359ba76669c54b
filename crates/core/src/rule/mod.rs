//! What a cell becomes, given itself and its eight neighbours.

mod background;
pub(crate) mod circuit;
pub(crate) mod error;
pub(crate) mod family;
mod isotropic;
mod map;
pub(crate) mod names;
mod notation;
mod spelling;
#[cfg(test)]
mod tests;
mod variations;
mod wolfram;

use std::fmt;
use std::hash::{Hash, Hasher};

pub use error::RuleError;
pub use variations::Variation;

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

    /// The number of neighbours.
    pub const fn size(self) -> u8 {
        self.mask().count_ones() as u8
    }

    const fn count(self, window: u16) -> u8 {
        (window & self.mask()).count_ones() as u8
    }
}

/// For each neighbourhood, the windows of a dead cell with 0 to 8 live neighbours, then of a live one.
static WINDOWS_BY_CASE: [[[u64; 8]; 18]; 3] = {
    let mut windows = [[[0; 8]; 18]; 3];
    let mut index = 0;
    while index < 3 * 512 {
        let all = [Neighbourhood::Moore, Neighbourhood::VonNeumann, Neighbourhood::Hexagonal];
        let (neighbourhood, window) = (all[index / 512], index % 512);
        let case = 9 * (window >> 4 & 1) + neighbourhood.count(window as u16) as usize;
        windows[neighbourhood as usize][case][window / 64] |= 1 << (window % 64);
        index += 1;
    }
    windows
};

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
///
/// A rule is read in any usual spelling, and printed in Golly's canonical one:
///
/// ```
/// use gridgame_core::Rule;
///
/// for spelling in ["B36/S23", "b36s23", "23/36", "S23/B36", "highlife"] {
///     assert_eq!(spelling.parse::<Rule>()?.to_string(), "B36/S23");
/// }
/// assert_eq!("B2ceikn/S21".parse::<Rule>()?.to_string(), "B2-a/S12");
/// # Ok::<(), gridgame_core::RuleError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Rule {
    /// Bit n says what becomes of window n.
    table: [u64; 8],
    neighbourhood: Neighbourhood,
    /// Birth and survival, if the neighbourhood's count alone decides.
    counts: Option<(Counts, Counts)>,
    /// This plays no part in equality.
    spelling: Spelling,
}

/// How a rule was given, and so how it is written back.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    /// Counts and letters, if they suffice.
    Usual,
    Map,
    Wolfram(u8),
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
        Self::totalistic(Neighbourhood::Moore, birth, survival)
    }

    /// Like [`life_like`](Self::life_like), in any neighbourhood. Counts that it cannot reach are
    /// dropped.
    pub const fn totalistic(neighbourhood: Neighbourhood, birth: Counts, survival: Counts) -> Self {
        let reachable = (2 << neighbourhood.size()) - 1;
        let (birth, survival) = (Counts(birth.0 & reachable), Counts(survival.0 & reachable));
        let mut table = [0; 8];
        let mut case = 0;
        while case < 18 {
            let is_alive = if case < 9 { birth } else { survival }.contains(case % 9);
            let mut word = 0;
            while word < 8 {
                table[word] |=
                    WINDOWS_BY_CASE[neighbourhood as usize][case as usize][word] * is_alive as u64;
                word += 1;
            }
            case += 1;
        }
        Self { table, neighbourhood, counts: Some((birth, survival)), spelling: Spelling::Usual }
    }

    /// The rule in which `alive(window)` says what becomes of each [window](Self::next).
    ///
    /// It gets the neighbourhood in which it is simplest, and its birth and survival counts if it
    /// has any.
    ///
    /// ```
    /// use gridgame_core::Rule;
    ///
    /// let reversed = Rule::from_fn(|window| !Rule::LIFE.next(!window));
    /// assert_eq!(reversed.to_string(), "B0123478/S01234678");
    /// ```
    pub fn from_fn(alive: impl FnMut(u16) -> bool) -> Self {
        let moore = Self::tabulated(Neighbourhood::Moore, alive);
        if moore.counts.is_some() {
            return moore;
        }
        [Neighbourhood::VonNeumann, Neighbourhood::Hexagonal]
            .into_iter()
            .map(|smaller| Self::tabulated(smaller, |window| moore.next(window)))
            .find(|rule| rule.table == moore.table)
            .unwrap_or(moore)
    }

    /// `alive` sees the cells outside `neighbourhood` as dead.
    fn tabulated(neighbourhood: Neighbourhood, mut alive: impl FnMut(u16) -> bool) -> Self {
        let mut table = [0; 8];
        let mut counts = [0; 2];
        for window in 0..512 {
            if alive(window & (neighbourhood.mask() | Self::CENTRE)) {
                table[window as usize / 64] |= 1 << (window % 64);
                counts[usize::from(window & Self::CENTRE != 0)] |= 1 << neighbourhood.count(window);
            }
        }
        let by_counts = Self::totalistic(neighbourhood, Counts(counts[0]), Counts(counts[1]));
        Self { table, counts: by_counts.counts.filter(|_| by_counts.table == table), ..by_counts }
    }

    /// The rule list of the puzzle: nine words, each `alive` or `dead` in any letter case.
    pub fn from_words<W: AsRef<str>>(words: &[W]) -> Result<Self, RuleError> {
        let mut alive = 0;
        for (index, word) in words.iter().map(W::as_ref).enumerate().take(9) {
            if word.eq_ignore_ascii_case("alive") {
                alive |= 1 << index;
            } else if !word.eq_ignore_ascii_case("dead") {
                return Err(RuleError::Word { index, word: error::quoted(word) });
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

    /// The nine words, if this is one of the Grid Game's 512 rule lists.
    pub fn words(&self) -> Option<[&'static str; 9]> {
        let alive = self.alive_counts()?;
        Some(std::array::from_fn(|count| {
            ["dead", "alive"][usize::from(alive.contains(count as u8))]
        }))
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.table == other.table && self.neighbourhood == other.neighbourhood
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.table.hash(state);
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
