//! Tables and pictures: rows of cells, packed or separated, as people and programs write them.
//!
//! The first line that reads as a row starts the table, and the first that is plainly words ends it.
//! A line that might be a damaged row is never skipped.

mod blanks;
mod labels;
mod row;
mod size;
mod start;
mod title;

use gridgame_core::{Edges, Grid};

use super::literal::check_size;
use super::role::names_output;
use super::rows::Rows;
use super::stated::stated_size;
use crate::error::{Error, Result};
use crate::text::{after, after_part, before_part, from_part, lines, opening};
use crate::{Document, Format};
use blanks::BlankPicture;
use labels::Labels;
use row::{SEPARATORS, content, is_blank, separator_of};
use size::Size;
use start::{Start, margin};
use title::{Sample, WRITE_DEAD_CELLS};

/// The format of the table in `text`, if any of its first lines is a row.
pub(crate) fn format_of(text: &str) -> Option<Format> {
    let start = Start::find(text)?;
    Some(separator_of(content(start.cells)).map_or(Format::Text, |_| Format::Csv))
}

pub(crate) struct Table<'a> {
    pub(super) grid: Grid,
    /// On how it was read.
    pub(super) notes: Vec<String>,
    first_row: &'a str,
}

pub(super) fn read(text: &str) -> Result<Document> {
    let Table { grid, notes, first_row } = read_grid(text)?;
    let mut document = Document { notes, ..Document::of_grid(grid, Edges::Dead, Format::Text)? };
    // Above the only table, `Output` is its title.
    document.details.expected = claimed_table(after_part(text, first_row));
    Ok(document)
}

pub(crate) fn read_grid(text: &str) -> Result<Table<'_>> {
    let Some(size) = Size::above(text) else {
        return read_blocks(text);
    };
    let sized = || {
        let mut table = read_blocks(after_part(text, size.place))?;
        table.notes.insert(0, size.check(&table.grid)?);
        let title = row::filled_lines(before_part(text, size.place)).next();
        table.notes.splice(..0, title.map(title::note));
        Ok(table)
    };
    // What can be a row, such as `1 1`, is one unless only a size makes sense.
    let next = row::filled_lines(after_part(text, size.place)).next();
    let is_as_long = next.is_none_or(|next| next.trim().len() == size.place.trim().len());
    match lines(size.place).all(|line| row::alone(line).is_some()) {
        true => read_blocks(text).or_else(|error| sized().map_err(|_: Error| error)),
        false if is_as_long => sized().or_else(|_| read_blocks(text)),
        false => sized(),
    }
}

/// The answer that a text gives as plain rows under a heading.
pub(super) fn claimed_table(text: &str) -> Option<Grid> {
    let heading = lines(opening(text)).find(|line| names_output(line))?;
    leading_rows(after_part(opening(text), heading))
}

/// The rows that open `text`, whatever follows them.
fn leading_rows(text: &str) -> Option<Grid> {
    let lines = lines(text).skip_while(|line| is_blank(line) || line.starts_with("```"));
    let mut rows = Rows::default();
    for line in lines.take_while(|line| row::alone(line).is_some()) {
        row::read(line, &mut rows).ok()?;
    }
    rows.into_grid().ok().filter(|grid| grid.height() > 0)
}

/// R and MATLAB print a wide matrix as several blocks of columns, one below the other.
fn read_blocks(mut text: &str) -> Result<Table<'_>> {
    let (mut blocks, mut notes) = (Vec::<Grid>::new(), Vec::new());
    let mut first_row = None;
    let first_row = loop {
        let (block, below, sample) = read_block(text, &mut notes)?;
        if blocks.first().is_some_and(|first| first.height() != block.height()) {
            let cause = "these further columns have another number of rows than the first";
            return Err(Error::input(cause).at(lines(text.trim_start()).next().unwrap_or(text)));
        }
        blocks.push(block);
        let first_row = *first_row.get_or_insert(sample.first);
        let next = below.trim_start();
        if !next.starts_with("[,")
            && !["Column ", "Columns "].iter().any(|s| after(s, next).is_some())
        {
            notes.extend(title::skip_below(below, &sample)?);
            break first_row;
        }
        text = below;
    };
    if blocks.len() == 1 {
        return Ok(Table { grid: blocks.remove(0), notes, first_row });
    }
    let mut grid = Grid::new(blocks.iter().map(Grid::width).sum(), blocks[0].height())?;
    blocks.iter().fold(0, |x, block| {
        grid.paste(x as i64, 0, block);
        x + block.width()
    });
    let notes = vec![format!("{} blocks of columns were put side by side", blocks.len())];
    Ok(Table { grid, notes, first_row })
}

/// Gives the text below the rows too, and what they look like.
fn read_block<'a>(text: &'a str, notes: &mut Vec<String>) -> Result<(Grid, &'a str, Sample<'a>)> {
    let start = Start::find(text).ok_or_else(|| title::no_rows(text))?;
    if start.labels == Labels::None
        && let Some(picture) = BlankPicture::at(text, start.line)
    {
        let grid = picture.read()?;
        let sample =
            Sample { first: start.cells, rows: picture.sample(grid.width()), is_packed: true };
        notes.extend(title::skip_above(picture.above, &sample)?);
        notes.push(format!("blanks were read as dead cells, in rows of {}", grid.width()));
        return Ok((grid, picture.below, sample));
    }
    let sample = Sample::of(start.cells)?;
    notes.extend(title::skip_above(start.above, &sample)?);
    if start.labels != Labels::None {
        notes.push("the labels of the rows were skipped".into());
    }
    let (rows, below) = start.read_rows(from_part(text, start.line), &sample, notes)?;
    let grid = rows.into_grid()?;

    let size = stated_size(start.above).or_else(|| stated_size(lines(opening(below)).next()?));
    if let Some((place, size)) = size.filter(|_| !text.contains("[,") && !text.contains("Column")) {
        check_size(&grid, size, place)?;
    }

    let first = start.cells;
    let has_margin = margin(first) > 0;
    let has_border = first.trim_start().starts_with(['|', '│']);
    let has_empty_cells = margin(first) > usize::from(has_border)
        || sample.rows.is_picture() && !has_border && first.trim_end().ends_with(SEPARATORS);
    if has_empty_cells && grid.population() == (grid.width() * grid.height()) as u64 {
        let cause = "the table has empty cells and no dead ones, so its size is unclear";
        return Err(Error::input(cause).at(first).with_hint(WRITE_DEAD_CELLS));
    }
    if has_margin || first.trim_end_matches([' ', '"']).ends_with(SEPARATORS) {
        notes.push("the empty columns beside the table were skipped".into());
    }
    Ok((grid, below, sample))
}
