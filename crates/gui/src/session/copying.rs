//! Putting cells on the clipboard.

use std::sync::Arc;

use gridgame_core::{Edges, Rect, Universe};
use gridgame_formats::{Details, Document, Error, Format, write_universe};

use super::Session;
use crate::prompt::{Notice, Request};
use crate::reading::Copied;
use crate::{edit, text};

/// X11 drops a text that does not fit one request of 16 MiB, and the toolkit does not say so.
const LONGEST_TEXT: usize = 15 << 20;

/// How the text begins that stands for a copy which is too large for the clipboard.
pub(super) const PLACEHOLDER: &str = "Too large for the clipboard, so kept in the gridgame window";

impl Session {
    /// Fills the clipboard with an RLE, and calls `then` if that went well.
    pub(super) fn copy(&mut self, then: fn(&mut Self)) {
        let (now, selection) = (Arc::clone(&self.tab.work.now), self.selection());
        let noun = if self.automaton().states() == 2 { "live cell" } else { "cell" };
        let copy = move || {
            let universe = selected(&now.universe, selection)?;
            let (population, frame) = (universe.population(), selection.or(edit::grid(&universe)));
            let mut document = Document::from(universe);
            document.format = Format::Rle;
            let rle = short(|out| document.write_framed_rle(frame.unwrap_or_default(), out));
            // A macrocell is far shorter for a regular pattern, and holds cells at any distance.
            let written = rle.ok().flatten().map_or_else(
                || short(|out| document.write(Format::Macrocell, out)),
                |rle| Ok(Some(rle)),
            )?;
            Ok::<_, Error>((population, written.map(|(text, _)| text), document, frame))
        };
        self.start_job("Copying", copy, move |session, copied| match copied {
            Ok((population, written, document, frame)) => {
                let count = population.to_u64().map(|count| text::counted(count, noun));
                let cells = count.unwrap_or_else(|| "the cells".into());
                session.notice = Some(match written {
                    Some(_) => Notice::Info(format!("Copied {cells}")),
                    None => Notice::Warning(format!(
                        "Copied {cells}, for this window alone: that is too much for the \
                         clipboard. Save a file for other programs."
                    )),
                });
                let text = written.unwrap_or_else(|| format!("{PLACEHOLDER}: {cells}"));
                session.requests.push(Request::WriteClipboard(text.clone()));
                session.copied = Some(Arc::new(Copied { text, document, frame }));
                then(session);
            }
            Err(error) => session.warn(error),
        });
    }

    /// Writes the selection, or else everything, as `gridgame run` writes an answer.
    pub(super) fn copy_as(&mut self, format: Format, selection: Option<Rect>) {
        let now = Arc::clone(&self.tab.work.now);
        let copy = move || {
            let (universe, rule) = (&now.universe, now.universe.automaton());
            let universe = match (selection, format) {
                (None, _) | (_, Format::Rle | Format::Macrocell) => selected(universe, selection)?,
                (Some(rect), Format::Cells | Format::Life105 | Format::Life106) => {
                    edit::alone(&universe.copy(rect)?, rule)?
                }
                (Some(rect), _) => Universe::new(universe.read(rect)?, rule, Edges::Dead)?,
            };
            short(|out| write_universe(&universe, &Details::default(), format, out))
        };
        self.start_job("Copying", copy, move |session, written| match written {
            Ok(Some((mut text, notes))) => {
                text.truncate(text.trim_end().len());
                session.requests.push(Request::WriteClipboard(text));
                session.report(Some(format!("Copied as {format}")), &notes);
            }
            Ok(None) => session.warn(format!(
                "nothing was copied: as {format}, this is too much for the clipboard. Save a file."
            )),
            Err(error) => session.warn(error),
        });
    }
}

/// A selection keeps its rule, its grid and its place. All of a world keeps its turn too.
fn selected(universe: &Universe, selection: Option<Rect>) -> Result<Universe, Error> {
    let mut universe = universe.clone();
    if let Some(rect) = selection {
        universe.crop(rect)?;
        universe.set_turn(0);
    }
    Ok(universe)
}

/// What `write` writes and its notes, unless that is too long for the clipboard.
fn short(
    write: impl FnOnce(&mut &mut [u8]) -> Result<Vec<String>, Error>,
) -> Result<Option<(String, Vec<String>)>, Error> {
    let mut buffer = vec![0; LONGEST_TEXT];
    let mut room = &mut buffer[..];
    let notes = write(&mut room);
    if room.is_empty() {
        return Ok(None);
    }
    let length = LONGEST_TEXT - room.len();
    Ok(Some((String::from_utf8_lossy(&buffer[..length]).into_owned(), notes?)))
}
