//! Lines, and text from a file made safe to show.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr2, memchr2_iter, memrchr2};

/// `text` on one line, with whatever a terminal might act on written as an escape.
///
/// ```
/// assert_eq!(gridgame_formats::printable("\x1b[2Jcafé\n"), r"\u{1b}[2Jcafé\n");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_active) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for symbol in text.chars() {
        if is_active(symbol) {
            safe.extend(symbol.escape_default());
        } else {
            safe.push(symbol);
        }
    }
    safe.into()
}

/// Whether a character does something other than show: a control, a line break, or an invisible
/// mark that reorders or hides text.
pub(crate) fn is_active(symbol: char) -> bool {
    symbol.is_control()
        || matches!(symbol, '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// The start of `text`, for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// `1 cell`, `2 cells`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first line and what follows it. LF, CRLF and a lone CR all end a line.
#[inline(always)]
pub(crate) fn split_line(text: &str) -> (&str, &str) {
    let end = match text.as_bytes() {
        // A file may have a great many such lines, and a search takes long to start.
        [b'\n' | b'\r', ..] => 0,
        [_, b'\n' | b'\r', ..] => 1,
        bytes => memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len()),
    };
    let (line, rest) = text.split_at(end);
    match rest.as_bytes() {
        [b'\r', b'\n', ..] => (line, &rest[2..]),
        [_, ..] => (line, &rest[1..]),
        [] => (line, rest),
    }
}

pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let (line, rest) = (!text.is_empty()).then(|| split_line(text))?;
        text = rest;
        Some(line)
    })
}

/// The same [`lines`], from the last to the first.
pub(crate) fn lines_upwards(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let ended = (!text.is_empty()).then(|| text.strip_suffix('\n').unwrap_or(text))?;
        let line = last_line(ended.strip_suffix('\r').unwrap_or(ended));
        text = before_part(text, line);
        Some(line)
    })
}

/// The lines that are not blank, trimmed. A run of blank ones is skipped at once.
#[inline]
pub(crate) fn trimmed_lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let (line, rest) = split_line(trim_start(text));
        text = rest;
        (!line.is_empty()).then(|| trim_end(line))
    })
}

/// `text` without the ASCII `symbols` that it starts with. A long run of them goes by in vectors.
#[inline]
pub(crate) fn skip_ascii<const N: usize>(text: &str, symbols: [u8; N]) -> &str {
    // With no early exits, the compiler vectorises these.
    let is_skipped = |byte: &u8| symbols.iter().fold(false, |any, symbol| any | (symbol == byte));
    let is_whole = |chunk: &&[u8; 32]| chunk.iter().fold(true, |all, byte| all & is_skipped(byte));
    let bytes = text.as_bytes();
    if !bytes.first().is_some_and(is_skipped) {
        return text;
    }
    let far = 32 * bytes.as_chunks().0.iter().take_while(is_whole).count();
    &text[far + bytes[far..].iter().take_while(|byte| is_skipped(byte)).count()..]
}

/// [`str::trim_start`], but quick with no blanks and with a great many.
#[inline]
pub(crate) fn trim_start(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', ..] => text,
        _ => skip_ascii(text, *b" \t\r\n").trim_start(),
    }
}

#[inline]
fn trim_end(text: &str) -> &str {
    if text.as_bytes().last().is_some_and(u8::is_ascii_graphic) { text } else { text.trim_end() }
}

/// `text` from its first line that is neither blank nor a comment, which has one of the `marks`.
pub(crate) fn after_comments<const N: usize>(text: &str, marks: [u8; N]) -> &str {
    let is_break = |byte| matches!(byte, b'\n' | b'\r');
    // Within a block of comments, every line break has another or a mark after it.
    let ends_block =
        |pair: &[u8]| is_break(pair[0]) && !is_break(pair[1]) && !marks.contains(&pair[1]);
    let mut rest = trim_start(text);
    while rest.as_bytes().first().is_some_and(|first| marks.contains(first)) {
        let end = rest.as_bytes().windows(2).position(ends_block);
        rest = trim_start(&rest[end.unwrap_or(rest.len())..]);
    }
    rest
}

pub(crate) fn line_breaks(text: &[u8]) -> u64 {
    let ends_line = |&at: &usize| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n');
    memchr2_iter(b'\n', b'\r', text).filter(ends_line).count() as u64
}

/// The first character, as a slice that an error can point to.
pub(crate) fn first_char(text: &str) -> &str {
    &text[..text.ceil_char_boundary(1)]
}

/// `text` from the start of `part`, which is a slice of it.
pub(crate) fn from_part<'a>(text: &'a str, part: &str) -> &'a str {
    &text[part.as_ptr().addr() - text.as_ptr().addr()..]
}

/// What follows `prefix`, in any letter case.
pub(crate) fn after<'a>(prefix: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `text` up to the start of `part`, which is a slice of it.
pub(crate) fn before_part<'a>(text: &'a str, part: &str) -> &'a str {
    &text[..text.len() - from_part(text, part).len()]
}

/// `text` from the end of `part`, which is a slice of it.
pub(crate) fn after_part<'a>(text: &'a str, part: &str) -> &'a str {
    &from_part(text, part)[part.len()..]
}

/// The start of `text` for as long as its characters are `wanted`, and the rest.
pub(crate) fn split_while(text: &str, wanted: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|symbol| !wanted(symbol)).unwrap_or(text.len()))
}

/// The last line of `text`, which is empty after a line break.
#[inline]
pub(crate) fn last_line(text: &str) -> &str {
    &text[memrchr2(b'\n', b'\r', text.as_bytes()).map_or(0, |line_break| line_break + 1)..]
}

/// As much of the start of `text` as any words above a grid take.
pub(crate) fn opening(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_PROSE_BYTES)]
}

/// The same for the words below it.
pub(crate) fn closing(text: &str) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(MAX_PROSE_BYTES))..]
}

const MAX_PROSE_BYTES: usize = 1 << 16;

pub(crate) fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The bytes of `reader` in UTF-8, from whatever encoding a browser would see in `sample`.
pub(crate) fn decoded<R: Read>(reader: R, sample: &[u8]) -> impl Read + use<R> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    // Cells give the detector little to go on. A Western domain makes it lean to Windows-1252.
    let encoding = detector.guess(Some(b"uk"), Utf8Detection::Allow);
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding)).bom_override(true);
    builder.build_with_buffer(reader, vec![0; 1 << 16]).expect("the buffer holds a character")
}

/// Bytes that have been [`decoded`], as a string.
pub(crate) fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode_without_bom_handling(bytes).0
}
