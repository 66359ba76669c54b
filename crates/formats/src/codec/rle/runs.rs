//! The cells of an RLE.
//!
//! In a soup, nothing predicts whether the next byte is a digit, a dead run or a live one. So the
//! inner loop treats all three alike, by table, and gathers cells in a word. It stops only for a
//! full word or a rarer byte, which the careful code beside it handles.

use memchr::memchr3;

use crate::codec::builder::{Heading, WorldBuilder, with_digit};
use crate::codec::comments::tag_of;
use crate::codec::stated::stated_rule;
use crate::error::{Error, Result};
use crate::text::{first_char, quoted, split_line};

const HINT: &str =
    "RLE has `b` for dead, `o` for alive and `$` for a new row, each after an optional count";

/// What a byte does in the inner loop.
#[derive(Clone, Copy)]
struct Effect {
    /// The pending count becomes `count * scale + digit`.
    scale: u8,
    digit: u8,
    /// All ones if the byte ends a run, and if that run is alive.
    is_run: i8,
    is_live: i8,
}

/// A digit so large that the count after it cannot fit a word.
const RARE: u8 = 64;

static EFFECTS: [Effect; 256] = {
    let mut effects = [Effect { scale: 0, digit: RARE, is_run: 0, is_live: 0 }; 256];
    let mut byte = 0;
    while byte < 128 {
        let (scale, digit, is_run, is_live) = match byte {
            // A count that starts with 0 is rare.
            b'1'..=b'9' => (10, byte - b'0', 0, 0),
            b'b' | b'.' => (0, 0, -1, 0),
            b'o' | b'A' => (0, 0, -1, -1),
            b'\n' | b'\r' | b' ' | b'\t' => (1, 0, 0, 0),
            _ => (0, RARE, 0, 0),
        };
        effects[byte as usize] = Effect { scale, digit, is_run, is_live };
        byte += 1;
    }
    effects
};

struct Reader<'a, 'b> {
    data: &'a str,
    at: usize,
    builder: &'b mut WorldBuilder,
    heading: &'b mut Heading,
    left: i128,
    /// Where the longest of the finished rows ends.
    right: i128,
    /// Where the next cell goes.
    x: i128,
    y: i128,
    /// The digits since the last run, or 0 if there were none.
    count: u64,
    /// Whether `B` and `O` are `b` and `o` in capitals, rather than Golly's states 2 and 15.
    is_capitalised: bool,
}

/// How far the runs reach, dead ones included.
pub(super) struct Extent<'a> {
    pub(super) columns: i128,
    pub(super) rows: i128,
    /// The text after the `!`, if there is one.
    pub(super) rest: Option<&'a str>,
}

/// Reads cells whose first is at `corner`.
pub(super) fn read<'a>(
    data: &'a str,
    corner: (i64, i64),
    builder: &mut WorldBuilder,
    heading: &mut Heading,
) -> Result<Extent<'a>> {
    let mut reader = Reader {
        data,
        at: 0,
        builder,
        heading,
        left: corner.0.into(),
        right: corner.0.into(),
        x: corner.0.into(),
        y: corner.1.into(),
        count: 0,
        is_capitalised: is_capitalised(data),
    };
    let rest = loop {
        reader.read_word()?;
        match data[reader.at..].chars().next() {
            Some('!') => break Some(&data[reader.at + 1..]),
            Some(symbol) => reader.read_symbol(symbol)?,
            None if reader.count == 0 => break None,
            None => {
                return Err(Error::input("the pattern ends with a count, so it is cut short")
                    .at(&data[data.trim_end().len()..][..0])
                    .with_hint(HINT));
            }
        }
    };
    Ok(Extent {
        columns: reader.right.max(reader.x) - reader.left,
        rows: reader.y - i128::from(corner.1) + i128::from(reader.x > reader.left),
        rest,
    })
}

impl Reader<'_, '_> {
    /// Reads for as long as the bytes are common ones and the cells fit a word and the world.
    fn read_word(&mut self) -> Result<()> {
        let room = self.builder.room(self.x, self.y).min(63) as u64;
        let (mut count, mut word, mut filled) = (self.count, 0u64, 0);
        if count > room {
            return Ok(());
        }
        // The bit of the next cell, which is `1 << filled`.
        let mut next_bit = 1u64;
        let bytes = &self.data.as_bytes()[self.at..];
        let stop = bytes.iter().position(|&byte| {
            let effect = EFFECTS[usize::from(byte)];
            let length = count.max(1) & effect.is_run as u64;
            let next_count = count * u64::from(effect.scale) + u64::from(effect.digit);
            if filled + length + next_count > room {
                return true;
            }
            let after_run = next_bit << length;
            word |= (after_run - next_bit) & effect.is_live as u64;
            (filled, next_bit, count) = (filled + length, after_run, next_count);
            false
        });
        self.builder.add_word(self.x, self.y, word)?;
        self.at += stop.unwrap_or(bytes.len());
        self.x += i128::from(filled);
        self.count = count;
        Ok(())
    }

    /// Reads the next character, whatever it is.
    fn read_symbol(&mut self, symbol: char) -> Result<()> {
        let rest = &self.data[self.at..];
        let mut place = first_char(rest);
        let outcome = match symbol {
            '0'..='9' => with_digit(self.count, symbol as u8).map(|count| {
                if count == 0 && !rest[1..].starts_with(|next: char| next.is_ascii_digit()) {
                    self.heading.note_once("a count of 0 was read as 1, as Golly reads it");
                }
                self.count = count;
            }),
            '$' => {
                self.y += i128::from(std::mem::take(&mut self.count).max(1));
                (self.right, self.x) = (self.right.max(self.x), self.left);
                Ok(())
            }
            // Read as cells, the letters of `rule` would come alive.
            'r' | 'R' | '#' if self.starts_line() && is_rule(split_line(rest).0) => {
                place = split_line(rest).0;
                Err(Error::input("the rule is named after the cells have begun")
                    .with_hint("move this line above them"))
            }
            'b' | '.' => self.add_run(0),
            'B' | 'O' if self.is_capitalised => self.add_run((symbol == 'O').into()),
            'A'..='X' => self.add_run(symbol as u32 - 'A' as u32 + 1),
            'p'..='y' if let Some(letter @ b'A'..=b'X') = rest.as_bytes().get(1).copied() => {
                place = &rest[..2];
                self.add_run(24 * (symbol as u32 - 'o' as u32) + u32::from(letter - b'A') + 1)
            }
            'o'..='y' => self.add_run(1),
            '#' if self.starts_line() => {
                place = split_line(rest).0;
                self.heading.details.add_tagged(place);
                Ok(())
            }
            // Forums put invisible breaks into long lines.
            '\u{ad}' | '\u{200b}' => Ok(()),
            _ if symbol.is_whitespace() => Ok(()),
            _ => Err(Error::input(format!(
                "{} does not belong among the cells of an RLE",
                quoted(place)
            ))
            .with_hint(HINT)),
        };
        self.at += place.len();
        outcome.map_err(|error| error.at(place))
    }

    fn add_run(&mut self, state: u32) -> Result<()> {
        let length = std::mem::take(&mut self.count).max(1);
        if self.heading.is_alive(state)? {
            self.builder.add_run(self.x, self.y, length)?;
        }
        self.x += i128::from(length);
        Ok(())
    }

    fn starts_line(&self) -> bool {
        self.data[..self.at].trim_end_matches([' ', '\t']).ends_with(['\n', '\r'])
    }
}

/// Whether the cells have an `O`, and none of the usual letters.
fn is_capitalised(data: &str) -> bool {
    let usual = memchr3(b'b', b'o', b'A', data.as_bytes());
    let before = &data[..usual.unwrap_or(data.len())];
    match before.split_once('!') {
        Some((cells, _)) => cells.contains('O'),
        None => usual.is_none() && before.contains('O'),
    }
}

fn is_rule(line: &str) -> bool {
    matches!(tag_of(line), Some(('r', _))) || !line.starts_with('#') && stated_rule(line).is_some()
}
