//! Run-length encoding, with Golly's `#CXRLE` line.

mod header;
mod runs;
mod write;

pub(super) use write::write;

use super::canvas::{Canvas, Heading};
use crate::Document;
use crate::error::Result;
use crate::text::{counted, lines};
use header::{Header, find_header};

/// Whether there is a header, or the first line that is no comment starts a run of tokens with a `$`
/// or a closing `!`.
pub(crate) fn recognises(text: &str) -> bool {
    if find_header(text).is_some() {
        return true;
    }
    let (mut has_cells, mut has_runs) = (false, false);
    for line in lines(text).map(str::trim).filter(|line| !line.starts_with('#')) {
        // A picture has dots and `O` too, and may have comments after `!`.
        if line.starts_with('!') {
            return has_cells && has_runs;
        }
        for byte in line.bytes() {
            match byte {
                b'$' => return true,
                b'!' => return has_cells,
                b'.' | b'O' => has_cells = true,
                b'b' | b'o' | b'x' | b'y' | b'A'..=b'E' => (has_cells, has_runs) = (true, true),
                b'0'..=b'9' | b' ' | b'\t' => {}
                _ => return false,
            }
        }
    }
    false
}

pub(super) fn read(text: &str) -> Result<Document> {
    let (mut header, data) = Header::read(text)?;
    let (x, y) = header.corner();
    let mut canvas = Canvas::new(&header.heading.rule)?;
    let (rows, rest) = runs::read(data, (x, y), &mut canvas, &mut header.heading)?;

    let (frame, heading) = (header.frame(), &mut header.heading);
    match (rest, frame) {
        (Some(rest), _) => add_closing_comments(rest, heading),
        (None, Some(frame)) if rows < frame.height.into() => heading.notes.push(format!(
            "the pattern may be cut short: it has no closing `!`, and {} of the {} in its header",
            counted(rows as usize, "row"),
            frame.height
        )),
        _ => {}
    }
    let world = canvas.into_world(&heading.rule)?;
    Ok(header.heading.into_document(world, frame))
}

fn add_closing_comments(text: &str, heading: &mut Heading) {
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
