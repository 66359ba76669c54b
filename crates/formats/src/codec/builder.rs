//! Where pattern files put their cells. Only this file knows that Golly centres a bounded grid.

use gridgame_core::{
    Count, Edges, Grid, Pattern, PatternBuilder, Rect, Rule, Run, TooLarge, World,
};

use super::stated::two_rules;
use super::symbols::Symbols;
use crate::error::{Error, Result};
use crate::text::{before_part, first_char, is_digits, last_line, quoted};
use crate::{Details, Document, RuleSpec};

pub(super) const LIVE_SYMBOLS: &str = "Oo*#Xx";

/// What a pattern file says before its cells.
pub(super) struct Heading {
    pub(super) rule: RuleSpec,
    /// How the file spells the rule, if it gives one.
    spelling: Option<String>,
    pub(super) generation: Count,
    pub(super) details: Details,
    pub(super) notes: Vec<String>,
}

impl Default for Heading {
    fn default() -> Self {
        Self {
            rule: Rule::LIFE.into(),
            spelling: None,
            generation: Count::ZERO,
            details: Details::default(),
            notes: Vec::new(),
        }
    }
}

impl Heading {
    /// Takes the rule that `text` spells. A file may give it twice, but not two different ones.
    pub(super) fn name_rule(&mut self, text: &str) -> Result<()> {
        let rule = RuleSpec::read(text)?;
        match self.spelling.replace(text.into()) {
            Some(earlier) if rule != self.rule => return Err(two_rules(&earlier, text)),
            _ => self.rule = rule,
        }
        Ok(())
    }

    pub(super) fn names_rule(&self) -> bool {
        self.spelling.is_some()
    }

    pub(super) fn note_once(&mut self, note: &str) {
        if !self.notes.iter().any(|earlier| earlier == note) {
            self.notes.push(note.into());
        }
    }

    /// `frame` is the rectangle that the file claims for its cells.
    pub(super) fn into_document(mut self, mut world: World, frame: Option<Rect>) -> Document {
        let rule = self.rule.rule();
        world.set_turn(self.generation);
        if self.rule.has_history() {
            self.notes.push(format!(
                "the file's rule is LifeHistory or its like: it runs as {rule}, without history \
                 and marks"
            ));
        }
        Document {
            details: self.details,
            notes: self.notes,
            names_rule: self.spelling.is_some(),
            frame: frame.filter(|frame| !frame.is_empty() && !world.edges().is_bounded()),
            ..Document::new(world)
        }
    }

    /// Whether a cell in one of Golly's numbered states is alive.
    pub(super) fn is_alive(&self, state: u32) -> Result<bool> {
        match state {
            0 | 1 => Ok(state == 1),
            2..=5 if self.rule.has_history() => Ok(state % 2 == 1),
            6 if self.rule.has_history() => Err(Error::input(
                "the pattern has LifeHistory's state 6, a boundary that kills its neighbours",
            )
            .with_hint("without those cells it would run differently: erase them in Golly first")),
            _ => Err(Error::input(format!(
                "the pattern has a cell in state {state}, but its rule has only dead and alive"
            ))
            .with_hint("check that the file names its rule; only two-state rules are supported")),
        }
    }
}

/// Checks that the trimmed `rows` of `text`, if they have no `.`, do not draw dead cells in some other
/// way: as indentation, or with one of the live symbols.
pub(super) fn check_dead_cells<'a>(
    text: &str,
    rows: impl Iterator<Item = &'a str> + Clone,
) -> Result<()> {
    if text.contains('.') && rows.clone().any(|row| row.contains('.')) {
        return Ok(());
    }
    let (mut symbols, mut indentation) = (Symbols::default(), None);
    for row in rows {
        let indent = last_line(before_part(text, row)).len();
        if *indentation.get_or_insert(indent) != indent {
            return Err(Error::input("the row starts in another column than the first row")
                .at(row)
                .with_hint("write dead cells out, as `.`"));
        }
        for place in row.matches(|symbol| LIVE_SYMBOLS.contains(symbol)) {
            symbols.add(place.as_bytes()[0].into(), true, place)?;
        }
    }
    symbols.finish()
}

/// Golly's coordinates of a bounded grid's top-left cell. On the open plane the two systems agree.
pub(super) fn golly_corner(size: Option<(usize, usize)>) -> (i64, i64) {
    let (width, height) = size.unwrap_or_default();
    (-(width as i64 / 2), -(height as i64 / 2))
}

/// Takes cells at Golly's coordinates.
pub(super) enum WorldBuilder {
    Open(PatternBuilder),
    Bounded(Grid, Edges),
}

impl WorldBuilder {
    pub(super) fn new(rule: &RuleSpec) -> Result<Self> {
        Ok(match rule.size().zip(rule.edges()) {
            Some(((width, height), edges)) => Self::Bounded(Grid::new(width, height)?, edges),
            None => Self::Open(PatternBuilder::new()),
        })
    }

    pub(super) fn into_world(self, rule: &RuleSpec) -> Result<World> {
        Ok(match self {
            Self::Open(pattern) => World::open(pattern.build()?, rule.rule()),
            Self::Bounded(grid, edges) => World::new(grid, rule.rule(), edges)?,
        })
    }

    /// How many cells there are from (`x`, `y`) rightwards.
    #[inline]
    pub(super) fn room(&self, x: i128, y: i128) -> u128 {
        let (columns, rows) = match self {
            Self::Open(_) => (-1 << 63..1 << 63, -1 << 63..1 << 63),
            Self::Bounded(grid, _) => {
                let rect = golly_rect(grid);
                (rect.x.into()..rect.right(), rect.y.into()..rect.bottom())
            }
        };
        if columns.contains(&x) && rows.contains(&y) { columns.end.abs_diff(x) } else { 0 }
    }

    /// Brings to life the cells from (`x`, `y`) rightwards whose bit is set in `cells`.
    #[inline]
    pub(super) fn add_word(&mut self, x: i128, y: i128, cells: u64) -> Result<()> {
        if cells == 0 {
            return Ok(());
        }
        let (x, cells) = (x + i128::from(cells.trailing_zeros()), cells >> cells.trailing_zeros());
        let (x, y) = self.place(x, y, (cells.ilog2() + 1).into())?;
        match self {
            Self::Open(pattern) => pattern.add_word(x, y, cells)?,
            Self::Bounded(grid, _) => grid.add_word(x as usize, y as usize, cells),
        }
        Ok(())
    }

    pub(super) fn add_run(&mut self, x: i128, y: i128, length: u64) -> Result<()> {
        let (x, y) = self.place(x, y, length)?;
        match self {
            Self::Open(pattern) => pattern.add_run(Run { x, y, length })?,
            Self::Bounded(grid, _) => grid.fill(Rect::new(x, y, length, 1), true),
        }
        Ok(())
    }

    /// Adds a row of a picture, in which `.` is dead and a number repeats the next cell. Returns the
    /// row's length.
    pub(super) fn add_picture_row(&mut self, left: i128, y: i128, row: &str) -> Result<i128> {
        const HINT: &str = "write `.` for a dead cell, and `O` or `*` for a live one";
        let is_live = |byte: &u8| LIVE_SYMBOLS.as_bytes().contains(byte);
        let (mut x, mut rest) = (left, row);
        while !rest.is_empty() {
            let room = self.room(x, y).min(64) as usize;
            let (word, length) = leading_cells(&rest.as_bytes()[..room.min(rest.len())]);
            self.add_word(x, y, word)?;
            (x, rest) = (x + length as i128, &rest[length..]);

            let symbols = rest.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
            let (digits, symbol) = (&rest[..rest.len() - symbols.len()], first_char(symbols));
            let run = &rest[..digits.len() + symbol.len()];
            let count = digits.bytes().try_fold(0, with_digit).map_err(|error| error.at(run))?;
            match symbol.as_bytes() {
                _ if run.is_empty() => break,
                [b'.'] if !digits.starts_with('0') => {}
                [byte] if is_live(byte) && !digits.starts_with('0') => {
                    self.add_run(x, y, count.max(1)).map_err(|error| error.at(run))?;
                }
                _ => {
                    let cause = format!("{} is not a cell", quoted(run));
                    return Err(Error::input(cause).at(run).with_hint(HINT));
                }
            }
            (x, rest) = (x + i128::from(count.max(1)), &rest[run.len()..]);
        }
        Ok(x - left)
    }

    /// Our coordinates for a run of cells, which must lie inside.
    #[inline]
    fn place(&self, x: i128, y: i128, length: u64) -> Result<(i64, i64)> {
        let fits = self.room(x, y) >= length.into();
        match self {
            Self::Open(_) if fits => Ok((x as i64, y as i64)),
            Self::Open(_) => Err(TooLarge::Coordinates.into()),
            Self::Bounded(grid, _) if fits => {
                let rect = golly_rect(grid);
                Ok((x as i64 - rect.x, y as i64 - rect.y))
            }
            Self::Bounded(grid, _) => Err(outside((grid.width(), grid.height()))),
        }
    }
}

/// The cells that `bytes`, at most 64 of them, start with in the usual symbols, and their number.
fn leading_cells(bytes: &[u8]) -> (u64, usize) {
    const ONES: u64 = 0x0101_0101_0101_0101;
    // Multiplying by this moves the lowest bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (mut word, mut length) = (0, 0);
    for chunk in bytes.as_chunks::<8>().0.iter().map(|&chunk| u64::from_le_bytes(chunk)) {
        // Of `.`, `O` and `*`, only `O` has bit 0, and only `*` lacks bit 2.
        let (circles, stars) = (chunk & ONES, !chunk >> 2 & ONES);
        let dots = ONES ^ (circles | stars);
        let spelt =
            (circles * u64::from(b'O')) | (stars * u64::from(b'*')) | (dots * u64::from(b'.'));
        if spelt != chunk {
            break;
        }
        word |= ((circles | stars).wrapping_mul(GATHER) >> 56) << length;
        length += 8;
    }
    for &byte in bytes[length..].iter().take_while(|byte| b".O*".contains(byte)) {
        word |= u64::from(byte != b'.') << length;
        length += 1;
    }
    (word, length)
}

fn golly_rect(grid: &Grid) -> Rect {
    let (x, y) = golly_corner(Some((grid.width(), grid.height())));
    Rect { x, y, ..grid.rect() }
}

/// A world with the cells of `pattern`, which is in Golly's coordinates.
pub(super) fn world_of(pattern: Pattern, rule: &RuleSpec) -> Result<World> {
    let Some((size, edges)) = rule.size().zip(rule.edges()) else {
        return Ok(World::open(pattern, rule.rule()));
    };
    let (x, y) = golly_corner(Some(size));
    let rect = Rect::new(x, y, size.0 as u64, size.1 as u64);
    if !pattern.bounding_rect().is_ok_and(|live| rect.union(live) == rect) {
        return Err(outside(size));
    }
    Ok(World::new(pattern.to_grid(rect)?, rule.rule(), edges)?)
}

fn outside((width, height): (usize, usize)) -> Error {
    Error::input(format!("live cells lie outside the grid of {width}x{height} that the rule gives"))
        .with_hint(
            "enlarge the grid in the rule's suffix, or correct the pattern's size or position",
        )
}

/// A repeat count with one more digit.
pub(super) fn with_digit(count: u64, digit: u8) -> Result<u64> {
    let count = count.checked_mul(10).and_then(|count| count.checked_add((digit - b'0').into()));
    count.ok_or_else(|| TooLarge::Coordinates.into())
}

pub(super) fn coordinate(text: &str) -> Result<i64> {
    text.parse().map_err(|_| {
        let error = match is_digits(text.strip_prefix(['-', '+']).unwrap_or(text)) {
            true => Error::from(TooLarge::Coordinates),
            false => Error::input(format!("the coordinate {} is not a whole number", quoted(text))),
        };
        error.at(text)
    })
}

/// Reads `x y` or `x,y`.
pub(super) fn coordinates(text: &str) -> Result<(i64, i64)> {
    let is_gap = |symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';');
    let mut numbers = text.split(is_gap).filter(|number| !number.is_empty());
    match [numbers.next(), numbers.next(), numbers.next()] {
        [Some(x), Some(y), None] => Ok((coordinate(x)?, coordinate(y)?)),
        _ => Err(Error::input(format!("{} is not a pair of coordinates", quoted(text.trim())))
            .at(text.trim())
            .with_hint("give x and then y, such as `-3 7`")),
    }
}
