//! Links: `#gridgame1.` and then a zlib stream in URL-safe Base64. The stream has one line of JSON,
//! and an RLE or a macrocell.

use std::io::{self, Read, Write};

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::Compression;
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use gridgame_core::Count;
use serde::{Deserialize, Serialize};

use super::{Out, Subject, macrocell, rle, rule_text};
use crate::error::{Error, Result};
use crate::text::{after_part, last_line, lines, opening, quoted, split_line, split_while};
use crate::{Document, Format, Remedy};

const MARK: &str = "#gridgame";
const VERSION: &str = "1";

/// Firefox takes an address of up to 2^20 characters.
const MAX_SYMBOLS: usize = 1_000_000;
const MAX_UNPACKED_BYTES: usize = 16 << 20;

/// Beyond this many packed bytes, a macrocell may be the shorter.
const SHORT: usize = 1000;

/// The stream tells where it ends, so what follows it need not be well formed.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::RequireNone)
        .with_decode_allow_trailing_bits(true),
);

/// What a pattern file cannot hold. A new key that may be ignored needs no new version.
#[derive(Deserialize, Serialize)]
struct Header {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    k: Option<String>,
}

/// Whether `text` holds a [link](Format::Link), other than in the comments of a pattern or puzzle.
///
/// ```
/// use gridgame_formats::is_link;
///
/// assert!(is_link("https://example.org/play/#gridgame1.eNqrruUCAAJ4AQM"));
/// assert!(!is_link("glider.rle"));
/// ```
pub fn is_link(text: &str) -> bool {
    let Some((before, _)) = split_at_mark(opening(text)) else {
        return false;
    };
    let has_cells = |line: &str| line.starts_with(['#', '!', '{']) || line.contains(['$', '[']);
    // Brackets just before the address are Markdown's or a forum's.
    let (above, own) = before.split_at(before.len() - last_line(before).len());
    !own.trim_start().starts_with(['#', '!', '{'])
        && !lines(above).map(str::trim_start).any(has_cells)
        && !rle::opens_with_header(text)
}

/// What stands before the first mark, and from its version on.
fn split_at_mark(text: &str) -> Option<(&str, &str)> {
    let mut places =
        text.match_indices(MARK).map(|(at, _)| (&text[..at], &text[at + MARK.len()..]));
    // A hashtag may have a number too, and end a sentence.
    places.find(|(_, rest)| {
        let (version, rest) = split_while(rest, |symbol| symbol.is_ascii_digit());
        let is_data = |data: &str| version == VERSION || data.starts_with(char::is_alphanumeric);
        !version.is_empty() && rest.strip_prefix('.').is_some_and(is_data)
    })
}

/// `read_cells` reads the pattern file that the link holds.
pub(crate) fn read(
    text: &str,
    read_cells: impl FnOnce(&str, Format) -> Result<Document>,
) -> Result<Document> {
    let (before, rest) = split_at_mark(text).ok_or_else(|| {
        Error::input(format!("this is no link of gridgame's: it lacks `{MARK}{VERSION}.`"))
    })?;
    let (version, data) = split_while(rest, |symbol| symbol.is_ascii_digit());
    if version != VERSION {
        let version = quoted(version);
        let cause = format!("the link has version {version}, but this release reads {VERSION}");
        return Err(Error::input(cause).with_hint("open it with the newer release that made it"));
    }
    let (unpacked, after) = unpack(data.strip_prefix('.').unwrap_or_default())?;
    let (header, cells) = split_line(&unpacked);
    let Header { k } = serde_json::from_str(header).map_err(|_| damaged())?;
    let format = if cells.starts_with("[M2]") { Format::Macrocell } else { Format::Rle };
    let mut document = read_cells(cells, format).map_err(|error| match error.remedy() {
        Some(Remedy::GiveRuleFolder) => {
            Error::input(format!("the link lacks its rule's file: {error}"))
        }
        _ => error.locate(cells, 1).within("in the link"),
    })?;
    if let Some(k) = k {
        let turns = k.parse::<Count>().map_err(|error| Error::count(&error, "the link's k", &k))?;
        document.details.turns = Some(turns);
    }
    if before.trim_start().contains(char::is_whitespace)
        || after.trim_end().contains(char::is_whitespace)
    {
        document.notes.push("the text around the link was skipped".into());
    }
    document.format = Format::Link;
    document.renew_b0_note();
    Ok(document)
}

/// The stream's text, and what follows the stream. A mail may have broken it into lines.
fn unpack(text: &str) -> Result<(String, &str)> {
    let is_symbol = |symbol: char| symbol.is_ascii_alphanumeric() || "-_".contains(symbol);
    let (data, rest) = split_while(text, |symbol| is_symbol(symbol) || symbol.is_whitespace());
    let mut symbols = String::from_iter(data.split_whitespace());
    if symbols.len() > MAX_SYMBOLS {
        return Err(too_long());
    }
    // A lone symbol is less than a byte.
    symbols.truncate(symbols.len() - usize::from(symbols.len() % 4 == 1));
    let packed = BASE64.decode(&symbols).map_err(|_| damaged())?;
    let (mut stream, mut unpacked) = (ZlibDecoder::new(&packed[..]), String::new());
    let outcome = stream.by_ref().take(MAX_UNPACKED_BYTES as u64 + 1).read_to_string(&mut unpacked);
    match outcome {
        _ if stream.total_out() > MAX_UNPACKED_BYTES as u64 => Err(too_large()),
        Ok(_) if !unpacked.is_empty() => {
            let used = (stream.total_in() as usize * 4).div_ceil(3);
            let end = data.matches(is_symbol).nth(used - 1);
            Ok((unpacked, end.map_or(rest, |end| after_part(text, end))))
        }
        Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => Err(damaged()),
        _ => Err(Error::input("the link is cut short, or has a character that is not its own")
            .with_hint("copy all of it: a chat or a mail may shorten a long one")),
    }
}

pub(super) fn write(subject: Subject<'_>, out: &mut Out<'_>) -> Result<()> {
    let k = subject.details.turns.as_ref().filter(|_| !subject.is_answer);
    let header = Header { k: k.map(ToString::to_string) };
    let mut details = subject.details.clone();
    // `pack` adds any rule file, since whoever opens the link will not have it.
    details.includes_rule = false;
    let mut subject = subject;
    subject.details = &details;
    let packed = match pack(&header, subject, rle::write) {
        Ok(rle) if rle.len() <= SHORT => rle,
        rle => match (rle, pack(&header, subject, macrocell::write)) {
            (Ok(rle), Ok(macrocell)) if macrocell.len() < rle.len() => macrocell,
            (rle, macrocell) => rle.or(macrocell)?,
        },
    };
    let mut symbols = BASE64.encode(packed);
    // Where text is searched for addresses, these would be taken for punctuation.
    if symbols.ends_with(['-', '_']) {
        symbols.push('A');
    }
    if symbols.len() > MAX_SYMBOLS {
        return Err(too_long());
    }
    Ok(writeln!(out, "{MARK}{VERSION}.{symbols}")?)
}

fn pack(
    header: &Header,
    subject: Subject<'_>,
    write_cells: fn(Subject<'_>, &mut Out<'_>) -> Result<()>,
) -> Result<Vec<u8>> {
    let mut stream = Limited(ZlibEncoder::new(Vec::new(), Compression::default()));
    let mut out = Out::new(&mut stream);
    let written = (|| {
        writeln!(out, "{}", serde_json::to_string(header).map_err(io::Error::from)?)?;
        write_cells(subject, &mut out)?;
        rule_text::write(&subject.universe.automaton(), &mut out)?;
        Ok::<_, Error>(out.flush()?)
    })();
    drop(out);
    match written {
        Err(error) if error.io_error().is_some() => Err(too_long()),
        written => written.and_then(|()| Ok(stream.0.finish()?)),
    }
}

/// Fails as soon as the link is sure to be refused, so that a huge world is refused quickly.
struct Limited(ZlibEncoder<Vec<u8>>);

impl Write for Limited {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_full = self.0.total_in() as usize + bytes.len() > MAX_UNPACKED_BYTES
            || self.0.get_ref().len() > MAX_SYMBOLS / 4 * 3;
        if is_full { Err(io::ErrorKind::FileTooLarge.into()) } else { self.0.write(bytes) }
    }

    /// A flush of the stream would only lengthen it.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn damaged() -> Error {
    Error::input("the link is damaged: some of its characters have been changed or lost")
        .with_hint("copy it again from where it was made")
}

fn too_long() -> Error {
    Error::limit(format!("this is too much for a link, whose limit is {MAX_SYMBOLS} characters"))
        .with_hint("pass it on as a file")
}

fn too_large() -> Error {
    let limit = MAX_UNPACKED_BYTES >> 20;
    Error::limit(format!("the link is too large: it unpacks to more than the limit of {limit} MiB"))
}
