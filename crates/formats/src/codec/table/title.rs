//! Telling a title or column names from a damaged row.

use super::{
    Alphabet, MAX_TITLES, Table, WRITE_DEAD_CELLS, cell, content, is_blank, is_filler,
    separator_of, unquoted,
};
use crate::error::{Error, Result};
use crate::text::{lines, quoted};

/// Letters that are typed or drawn for cells.
const LOOKALIKES: &str = "lIOoxX";

/// Checks that the lines `above` the `first` row are no rows, and returns a note for each.
pub(super) fn skip(above: &str, first: &str, table: &Table) -> Result<Vec<String>> {
    check_columns(above, first)?;
    let titles = lines(above).filter(|line| !is_blank(line)).map(|line| {
        let content = content(line);
        if resembles_any_row(content) || resembles(content, first, table) {
            return Err(fault(line, table.alphabet));
        }
        let title = quoted(line.trim_matches(is_filler));
        Ok(format!("skipped {title} above the table, as a title or column names"))
    });
    titles.collect()
}

/// Where a line names the columns, those with names must be those with cells.
fn check_columns(above: &str, first: &str) -> Result<()> {
    let Some(separator) = separator_of(content(first)) else {
        return Ok(());
    };
    let cells = first.split(separator).map(unquoted);
    let names = lines(above).map(|line| line.split(separator).map(unquoted)).find(|names| {
        names.clone().filter(|name| !name.is_empty()).count() > 1
            && names.clone().count() == cells.clone().count()
    });
    for (column, (name, cell)) in names.into_iter().flatten().zip(cells).enumerate() {
        if column == 0 && name.is_empty() && !cell.is_empty() {
            return Err(Error::input("the first column has no name, and so may number the rows")
                .at(cell)
                .with_hint("remove that column, or name it if it holds cells"));
        } else if !name.is_empty() && cell.is_empty() {
            let cause = format!("the first cell of the column {} is empty", quoted(name));
            return Err(Error::input(cause).at(cell).with_hint(WRITE_DEAD_CELLS));
        }
    }
    Ok(())
}

/// The error for a text in which no line reads as a row.
pub(super) fn no_rows(text: &str) -> Error {
    let mut lines = lines(text).filter(|line| !is_blank(line)).take(MAX_TITLES);
    match lines.clone().find(|line| resembles_any_row(content(line))) {
        Some(row) => fault(row, None),
        None => Error::input("the input is in no known format")
            .at(lines.next().unwrap_or(text))
            .with_hint("give a puzzle in JSON, a table of 0 and 1, or a pattern file such as RLE"),
    }
}

/// What is wrong with `line` as a row.
fn fault(line: &str, alphabet: Option<Alphabet>) -> Error {
    let mut table = Table { alphabet, ..Table::default() };
    let error = table.read_row(line).err();
    let error = error.unwrap_or_else(|| Error::input("the first row is damaged").at(line));
    error.with_hint(
        "cells are 0 and 1, or `.` and `#`; if this line is a title or column names, remove it",
    )
}

fn is_cell_symbol(symbol: char) -> bool {
    symbol.is_numeric() || ".#*".contains(symbol) || LOOKALIKES.contains(symbol)
}

/// Whether the line has no word in it, or consists mostly of cells.
fn resembles_any_row(line: &str) -> bool {
    let is_wordless =
        !line.contains(|symbol: char| symbol.is_alphabetic() && !is_cell_symbol(symbol));
    let fields = line.split(is_filler).filter(|field| !field.is_empty());
    // Such as `x0,x1`.
    let is_name = |field: &str| field.len() > 1 && field.starts_with(char::is_alphabetic);
    let are_names = line.contains(is_filler) && fields.clone().all(is_name);
    is_wordless && !are_names && line.contains(is_cell_symbol)
        || line.len() > 1 && line.chars().all(|symbol| "bo".contains(symbol))
        || is_mostly(fields.clone().map(unquoted).map(is_cell_or_missing))
        || fields.count() == 1 && is_mostly(line.chars().map(|symbol| "01.#*".contains(symbol)))
}

fn is_cell_or_missing(field: &str) -> bool {
    let missing = ["NA", "N/A", "#N/A", "NaN", "null", "None"];
    cell(field).is_some() || missing.iter().any(|word| word.eq_ignore_ascii_case(field))
}

fn is_mostly(flags: impl Iterator<Item = bool>) -> bool {
    flags.map(|flag| if flag { 1 } else { -1 }).sum::<i64>() > 0
}

/// Whether the line has the shape of this table's rows, with a cell somewhere in it.
fn resembles(line: &str, first: &str, table: &Table) -> bool {
    let width = table.rows.width();
    let is_cell =
        |text: &str| cell(unquoted(text)).is_some_and(|(_, kind)| Some(kind) == table.alphabet);
    if table.is_packed {
        let cells = |word: &str| {
            word.matches(|symbol: char| symbol != 'o' && is_cell(symbol.encode_utf8(&mut [0; 4])))
                .count()
        };
        let mut words = line.split(is_filler);
        let is_damaged = |word: &str| word.chars().count() == width && cells(word) > 0;
        return words
            .next()
            .is_some_and(|word| is_damaged(word) || cells(word) >= (width / 2).max(2))
            || words.any(|word| cells(word) == width);
    }
    let separator = separator_of(content(first));
    let fields = line
        .split(|symbol: char| separator.map_or(symbol.is_whitespace(), |own| own == symbol))
        .filter(|field| separator.is_some() || !field.is_empty());
    let cells = fields.clone().filter(|field| is_cell(field)).count();
    fields.count() == width && cells > 0 || cells >= width.max(2)
}
