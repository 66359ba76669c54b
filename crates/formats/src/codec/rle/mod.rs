//! Run-length encoding, with Golly's `#CXRLE` line.

mod header;
mod runs;
mod write;

pub(super) use write::write;

use gridgame_core::Rect;
use memchr::memchr2;

use super::Context;
use super::builder::CellBuilder;
use super::heading::Heading;
use super::states::States;
use crate::Document;
use crate::error::{Error, Result};
use crate::text::{after_comments, counted, from_part, lines, split_line, trimmed_lines};
pub(crate) use header::opens_with_header;
use header::{Header, find_cells, find_header};
use runs::Extent;

/// Whether there is a header, or the first line that is no comment starts a run of tokens with a `$`
/// or a closing `!`.
pub(crate) fn recognises(text: &str, states: States) -> bool {
    if find_header(text).is_some() {
        return true;
    }
    if memchr2(b'$', b'!', text.as_bytes()).is_none() {
        return false;
    }
    let text = after_comments(text, *b"#");
    let text = find_cells(text).map_or(text, |cells| from_part(text, cells));
    let (mut has_cells, mut has_runs) = (false, false);
    for line in trimmed_lines(text).filter(|line| !line.starts_with('#')) {
        // A picture has dots and `O` too, and may have comments after `!`.
        if line.starts_with('!') {
            return has_cells && has_runs;
        }
        for byte in line.bytes() {
            match byte {
                // PHP's variables start with one too.
                b'$' => return has_cells || !line.contains('='),
                b'!' => return has_cells,
                b'.' | b'O' => has_cells = true,
                b'b' | b'o' | b'x' | b'y' | b'A'..=b'E' => (has_cells, has_runs) = (true, true),
                b'F'..=b'X' | b'p'..=b'y' if states != States::TWO => {
                    (has_cells, has_runs) = (true, true);
                }
                b'0'..=b'9' | b' ' | b'\t' => {}
                _ => return false,
            }
        }
    }
    false
}

pub(super) fn read(text: &str, context: &Context<'_>) -> Result<Document> {
    let (mut header, data) = Header::read(text, context)?;
    let (x, y) = header.corner();
    let mut builder = CellBuilder::new(&header.heading)?;
    let extent = runs::read(data, (x, y), &mut builder, &mut header.heading)?;

    let (frame, heading) = (header.frame(), &mut header.heading);
    heading.notes.extend(check_whole(data, &extent, frame)?);
    extent.rest.inspect(|rest| add_closing_comments(rest, heading));
    let universe = builder.into_universe(heading)?;
    let (left, top) = heading.rule.space().corner();
    let frame = frame.and_then(|own| {
        Some(Rect { x: own.x.checked_sub(left)?, y: own.y.checked_sub(top)?, ..own })
    });
    Ok(header.heading.into_document(universe, frame))
}

/// Refuses cells that have plainly lost a part, and gives a note on those that may have.
fn check_whole(data: &str, extent: &Extent<'_>, frame: Option<Rect>) -> Result<Option<String>> {
    let end = data.trim_end();
    if extent.rest.is_none() && end.ends_with("...") && data.contains(['b', 'o']) {
        return Err(Error::input("the pattern was cut short with `...`").at(&end[end.len() - 3..]));
    }
    let Some(frame) = frame else {
        // No program writes two runs of one state side by side.
        let mut runs =
            data.bytes().take_while(|&byte| byte != b'!').filter(|byte| b"bo".contains(byte));
        let repeats =
            extent.rows == 1 && runs.clone().skip(1).any(|state| Some(state) == runs.next());
        let note = "the pattern may have lost its `$`: it is one row, in which like runs meet";
        return Ok((repeats && data.contains(char::is_numeric)).then(|| note.into()));
    };
    let found =
        format!("{} of the {} in its header", counted(extent.rows as usize, "row"), frame.height);
    Ok(match extent {
        Extent { rows, .. } if *rows >= frame.height.into() => None,
        Extent { columns, .. } if *columns > frame.width.into() && frame.width > 0 => {
            let cause = format!(
                "the pattern is too wide and has {found}: the header is wrong, or a `$` was lost"
            );
            return Err(Error::input(cause).at(split_line(data).0).with_hint(
                "`$` ends a row, and a shell drops it except within single quotes; if the cells are \
                 right, correct the header",
            ));
        }
        Extent { rest: None, .. } => {
            Some(format!("the pattern may be cut short: it has no closing `!`, and {found}"))
        }
        Extent { rows: 1, .. } => {
            Some(format!("the pattern may have lost its `$`: it has {found}"))
        }
        _ => None,
    })
}

fn add_closing_comments(text: &str, heading: &mut Heading<'_>) {
    if find_header(text).is_some() {
        heading.note_once("only the first pattern was read; what follows its `!` is a comment");
    }
    for line in lines(text.trim()).filter(|line| !line.starts_with("```")) {
        match line.starts_with('#') {
            true => heading.details.add_tagged(line),
            false => heading.details.add_comment(line),
        }
    }
}
