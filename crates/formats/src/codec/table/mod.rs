//! Tables and pictures: rows of cells, packed or separated, as people and spreadsheets save them.

mod title;

use gridgame_core::Edges;

use super::rows::{Rows, number_cell};
use crate::error::{Error, Result};
use crate::text::{first_char, from_part, is_digits, lines, quoted};
use crate::{Document, Format};

/// In order of precedence: a comma beside either of the others is a decimal comma.
const SEPARATORS: [char; 4] = [';', '\t', ',', '|'];

/// How many lines may stand above the first row.
const MAX_TITLES: usize = 50;

const WRITE_DEAD_CELLS: &str = "write dead cells out, as 0 or `.`";

/// A table keeps to one kind of cell, so that an `O` typed for a `0` does not come alive.
#[derive(Clone, Copy, PartialEq)]
enum Alphabet {
    Numbers,
    Picture,
}

fn cell(text: &str) -> Option<(bool, Alphabet)> {
    match text {
        "." => Some((false, Alphabet::Picture)),
        "#" | "*" | "O" | "o" => Some((true, Alphabet::Picture)),
        _ => number_cell(text).map(|alive| (alive, Alphabet::Numbers)),
    }
}

fn is_filler(symbol: char) -> bool {
    symbol.is_whitespace() || SEPARATORS.contains(&symbol)
}

/// Whether a line has only empty cells, quoted or not.
fn is_blank(line: &str) -> bool {
    line.chars().all(|symbol| is_filler(symbol) || symbol == '"')
}

fn unquoted(field: &str) -> &str {
    let field = field.trim();
    let within = |quote| {
        field.strip_prefix(quote)?.strip_suffix(quote).filter(|inner| !inner.contains(quote))
    };
    within('"').or_else(|| within('\'')).map_or(field, str::trim)
}

/// A line without the empty cells at its ends.
fn content(mut line: &str) -> &str {
    line = line.trim_matches(is_filler);
    while let Some(rest) = line.strip_suffix("\"\"") {
        line = rest.trim_end_matches(is_filler);
    }
    unquoted(line)
}

fn separator_of(content: &str) -> Option<char> {
    SEPARATORS.into_iter().find(|&separator| content.contains(separator))
}

#[derive(Default)]
struct Table {
    rows: Rows,
    alphabet: Option<Alphabet>,
    is_packed: bool,
}

impl Table {
    fn read_row(&mut self, line: &str) -> Result<()> {
        let content = content(line);
        if content.len() > 1 && is_digits(content) {
            self.read_packed(content)?;
        } else if let Some(separator) = separator_of(content) {
            let rest = self.push_plain(content, [b'0', separator as u8]);
            rest.split(separator).try_for_each(|field| self.push(unquoted(field)))?;
        } else if cell(content).is_some() || content.contains(char::is_whitespace) {
            let rest = self.push_plain(content, *b"0 ");
            rest.split_whitespace().try_for_each(|field| self.push(unquoted(field)))?;
        } else if content.parse::<f64>().is_ok() {
            return Err(self.rows.bad_cell(content));
        } else {
            self.read_packed(content)?;
        }
        self.rows.end_row().map_err(|error| match self.alphabet {
            Some(Alphabet::Picture) => error.at(content).with_hint(
                "every row must have the same number of cells; `--from cells` fills up short rows",
            ),
            _ => error.at(content),
        })
    }

    fn read_packed(&mut self, content: &str) -> Result<()> {
        self.is_packed = true;
        let rest = self.push_plain(content, *b"0");
        rest.char_indices().try_for_each(|(at, _)| self.push(first_char(&rest[at..])))
    }

    fn push_plain<'a, const N: usize>(&mut self, text: &'a str, dead: [u8; N]) -> &'a str {
        if self.alphabet == Some(Alphabet::Numbers) {
            self.rows.push_plain(text, dead)
        } else {
            text
        }
    }

    fn push(&mut self, text: &str) -> Result<()> {
        match cell(text) {
            Some((alive, alphabet)) if *self.alphabet.get_or_insert(alphabet) == alphabet => {
                self.rows.push(alive);
                Ok(())
            }
            _ if self.alphabet == Some(Alphabet::Picture) => Err(Error::input(format!(
                "the cell in row {}, column {} is {}, but this picture needs `.`, `#`, `*` or `O`",
                self.rows.height() + 1,
                self.rows.column() + 1,
                quoted(text)
            ))
            .at(text)
            .with_hint("write either 0 and 1, or `.` for dead and `#`, `*` or `O` for alive")),
            _ => Err(self.rows.bad_cell(text)),
        }
    }
}

/// The first line that reads as a row, and the table of just that row.
fn first_row(text: &str) -> Option<(&str, Table)> {
    let mut candidates = lines(text).filter(|line| !is_blank(line)).take(MAX_TITLES + 1);
    candidates.find_map(|line| {
        let mut table = Table::default();
        table.read_row(line).ok().map(|()| (line, table))
    })
}

pub(crate) fn format_of(text: &str) -> Format {
    match first_row(text).and_then(|(row, _)| separator_of(content(row))) {
        Some(_) => Format::Csv,
        None => Format::Text,
    }
}

pub(super) fn read(text: &str) -> Result<Document> {
    let Some((first, mut table)) = first_row(text) else {
        return Err(title::no_rows(text));
    };
    let body = from_part(text, first);
    let mut notes = title::skip(&text[..text.len() - body.len()], first, &table)?;

    // Where nothing stands for a dead cell, blanks may, and then indentation matters.
    let is_blank_picture = table.alphabet == Some(Alphabet::Picture) && !body.contains('.');
    let margin = |line: &str| {
        let filler = line.chars().take_while(|&symbol| is_filler(symbol));
        filler.filter(|symbol| is_blank_picture || SEPARATORS.contains(symbol)).count()
    };
    let (first_margin, mut gap, mut spacing) = (margin(first), 0, None);
    let mut first_gap = None;
    for line in lines(body).skip(1) {
        if is_blank(line) {
            gap += 1;
            first_gap = first_gap.or(Some(line));
            continue;
        }
        // An empty line after every row is double spacing. Anywhere else it may hide something.
        let gap = std::mem::take(&mut gap);
        let has_cells = first_gap.is_some_and(|gap| !gap.trim().is_empty());
        if *spacing.get_or_insert(gap) != gap || has_cells {
            return Err(Error::input("the table goes on after an empty row")
                .at(first_gap.unwrap_or(line))
                .with_hint("a file holds one grid: remove the empty row, or fill it with 0"));
        }
        table.read_row(line)?;
        if margin(line) != first_margin {
            let cause =
                format!("row {} starts in another column than the first row", table.rows.height());
            return Err(Error::input(cause).at(line).with_hint(WRITE_DEAD_CELLS));
        }
    }
    let grid = table.rows.into_grid()?;
    let has_margin = first_margin > 0 && !is_blank_picture;
    if has_margin
        && !first.trim_start().starts_with('|')
        && grid.population() == (grid.width() * grid.height()) as u64
    {
        let cause = "the table has empty cells and no dead ones, so its size is unclear";
        return Err(Error::input(cause).at(first).with_hint(WRITE_DEAD_CELLS));
    }
    if has_margin || first.trim_end_matches([' ', '"']).ends_with(SEPARATORS) {
        notes.push("the empty columns beside the table were skipped".into());
    }
    if spacing.is_some_and(|gap| gap > 0) {
        notes.push("the empty lines between the rows were skipped".into());
    }
    let mut document = Document::of_grid(grid, Edges::Dead, Format::Text)?;
    document.notes = notes;
    Ok(document)
}
