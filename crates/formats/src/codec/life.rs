//! Life 1.05 (pictures in blocks) and Life 1.06 (coordinates). As in Golly, one reader takes both.

use std::collections::BTreeMap;
use std::io::Write;

use gridgame_core::{Neighbourhood, Rule, Run};

use super::builder::{Heading, LIVE_SYMBOLS, WorldBuilder, check_dead_cells, coordinates};
use super::comments::{self, tag_of};
use super::stated::stated_rule;
use super::{Out, Subject};
use crate::error::Result;
use crate::text::{after, from_part, lines};
use crate::{Document, Format};

/// Whether the text opens with a block's position, and no `#Life` line.
pub(crate) fn recognises_blocks(text: &str) -> bool {
    lines(text.trim_start())
        .map_while(tag_of)
        .any(|(tag, place)| tag == 'P' && coordinates(place).is_ok())
}

pub(super) fn read(text: &str) -> Result<Document> {
    let untrimmed = lines(text);
    let lines = untrimmed.clone().map(str::trim).filter(|line| !line.is_empty());
    let marked: Vec<_> = lines.clone().filter(|line| line.starts_with('#')).collect();
    let first_block = marked.iter().find(|line| is_position(line));
    let body = first_block.map_or(text, |line| from_part(text, line));
    let is_drawn_with_hashes =
        marked.iter().any(|line| is_drawing(line)) && is_drawn_with_hashes(body);
    let is_row = |line: &&str| match line.strip_prefix('#') {
        Some(rest) => is_drawn_with_hashes && line.as_ptr() >= body.as_ptr() && is_drawing(rest),
        None => !starts_with_number(line) && stated_rule(line).is_none(),
    };
    // A long list of coordinates is not worth a search for rows.
    let mut symbols = LIVE_SYMBOLS.chars().filter(|&symbol| symbol != '#');
    if is_drawn_with_hashes || symbols.any(|symbol| body.contains(symbol)) {
        check_dead_cells(untrimmed.filter(|line| is_row(&line.trim())))?;
    }

    let mut heading = Heading::default();
    for line in marked.iter().copied().filter(|line| !is_row(line)) {
        match tag_of(line) {
            _ if after("#Life 1.0", line).is_some() => {}
            Some(('P' | 'p', _) | ('N' | 'n', "")) => {}
            Some(('R' | 'r', rule)) => heading.name_rule(rule)?,
            Some(('D' | 'd', comment)) => heading.details.add_labelled(comment),
            _ => heading.details.add_tagged(line),
        }
    }
    if !heading.names_rule() && marked.iter().any(|line| line.eq_ignore_ascii_case("#N")) {
        heading.name_rule("B3/S23")?;
    }
    let mut builder = WorldBuilder::new(&heading.rule)?;
    let (mut left, mut y) = (0, 0);
    for line in lines {
        if let Some(('P' | 'p', place)) = tag_of(line) {
            let corner = if place.is_empty() { (0, 0) } else { coordinates(place)? };
            (left, y) = (corner.0.into(), corner.1.into());
        } else if starts_with_number(line) {
            let (x, y) = coordinates(line)?;
            builder.add_word(x.into(), y.into(), 1).map_err(|error| error.at(line))?;
        } else if is_row(&line) {
            builder.add_picture_row(left, y, line)?;
            y += 1;
        }
    }
    let world = builder.into_world(&heading.rule)?;
    Ok(heading.into_document(world, None))
}

fn is_position(line: &str) -> bool {
    matches!(tag_of(line), Some(('P' | 'p', _)))
}

fn starts_with_number(line: &str) -> bool {
    line.starts_with(|symbol: char| symbol.is_ascii_digit() || "+-".contains(symbol))
}

fn is_drawing(line: &str) -> bool {
    line.bytes().all(|byte| b".#".contains(&byte))
}

/// Whether `#` is a live cell in these blocks, so that `###` is a row and not a comment.
fn is_drawn_with_hashes(blocks: &str) -> bool {
    let lines = lines(blocks).map(str::trim);
    let is_other =
        |line: &str| !line.starts_with('#') && !is_drawing(line) && stated_rule(line).is_none();
    !lines.clone().any(is_other)
        || lines.clone().any(|line| line.contains('#') && line.contains('.') && is_drawing(line))
}

pub(super) fn write_coordinates(subject: Subject<'_>, out: &mut Out<'_>) -> Result<()> {
    let (_, runs) = subject.listed(Format::Life106)?;
    writeln!(out, "#Life 1.06")?;
    for (x, y) in runs.flat_map(cells_of) {
        writeln!(out, "{x} {y}")?;
    }
    Ok(())
}

fn cells_of(run: Run) -> impl Iterator<Item = (i64, i64)> {
    (0..run.length).map(move |along| (run.x.wrapping_add_unsigned(along), run.y))
}

pub(super) fn write_blocks(subject: Subject<'_>, out: &mut Out<'_>) -> Result<()> {
    let (rect, runs) = subject.listed(Format::Life105)?;
    writeln!(out, "#Life 1.05")?;
    comments::write(subject.details, ["#D Name: ", "#D Author: ", "#D "], out)?;
    write_rule(subject.world.rule(), out)?;

    // Blocks are 64 cells a side, within the format's 80 columns, and are gathered a band at a time.
    let mut cells = runs.flat_map(cells_of).peekable();
    while let Some(&(_, top)) = cells.peek() {
        let mut band = BTreeMap::<i64, Vec<u64>>::new();
        while let Some((x, y)) = cells.next_if(|&(_, y)| y.abs_diff(top) < 64) {
            let (column, row) = (x.abs_diff(rect.x) % 64, y.abs_diff(top) as usize);
            let block = band.entry(x - column as i64).or_default();
            block.resize(row + 1, 0);
            block[row] |= 1 << column;
        }
        for (left, block) in band {
            writeln!(out, "#P {left} {top}")?;
            for row in block {
                let cells =
                    (0..=row.max(1).ilog2()).map(|column| b".*"[(row >> column & 1) as usize]);
                out.write_all(&cells.chain(*b"\n").collect::<Vec<_>>())?;
            }
        }
    }
    Ok(())
}

/// The format's own spelling is survival first, without letters.
fn write_rule(rule: Rule, out: &mut Out<'_>) -> std::io::Result<()> {
    match rule.birth_and_survival() {
        _ if rule == Rule::LIFE => writeln!(out, "#N"),
        Some((birth, survival)) if rule.neighbourhood() == Neighbourhood::Moore => {
            let [survival, birth] = [survival, birth].map(|counts| {
                counts.iter().map(|count| char::from(b'0' + count)).collect::<String>()
            });
            writeln!(out, "#R {survival}/{birth}")
        }
        _ => writeln!(out, "#R {rule}"),
    }
}
