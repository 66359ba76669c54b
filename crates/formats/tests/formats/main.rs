//! The readers and writers, through the public API.

mod archives;
mod batches;
mod binary;
mod checkpoints;
mod encodings;
mod invariants;
mod limits;
mod links;
mod literals;
mod mcell;
mod output;
mod overrides;
mod patterns;
mod properties;
mod puzzles;
mod remarks;
mod rule_files;
mod rule_folders;
mod state_patterns;
mod state_tables;
mod statements;
mod strips;
mod tables;
mod writing;

use std::io::Write;

use gridgame_core::{Rule, Universe};
use gridgame_formats::{
    AutomatonSpec, Document, Error, ErrorKind, Format, ReadOptions, RuleFolders,
};

/// The published example's rules, as JSON.
const RULES: &str = r#"["dead","dead","dead","alive","dead","alive","dead","dead","dead"]"#;

#[track_caller]
fn read(input: impl AsRef<[u8]>) -> Document {
    let input = input.as_ref();
    match Document::parse(input, &ReadOptions::default()) {
        Ok(document) => document,
        Err(error) => panic!("{:?}: {}", String::from_utf8_lossy(input), error.report()),
    }
}

#[track_caller]
fn refusal(input: impl AsRef<[u8]>) -> Error {
    let input = input.as_ref();
    match Document::parse(input, &ReadOptions::default()) {
        Ok(document) => panic!("{:?} gave {document:?}", String::from_utf8_lossy(input)),
        Err(error) => error,
    }
}

/// Options that take any rule that needs no file.
fn any_rule() -> ReadOptions {
    let mut options = ReadOptions::default();
    options.rules = Some(RuleFolders::default());
    options
}

/// The same, with `rule` in place of the file's.
fn under(rule: &str) -> ReadOptions {
    let mut options = any_rule();
    options.automaton = Some(rule.parse().unwrap());
    options
}

#[track_caller]
fn read_with(input: impl AsRef<[u8]>, options: &ReadOptions) -> Document {
    let input = input.as_ref();
    match Document::parse(input, options) {
        Ok(document) => document,
        Err(error) => panic!("{:?}: {}", String::from_utf8_lossy(input), error.report()),
    }
}

#[track_caller]
fn read_any(input: impl AsRef<[u8]>) -> Document {
    read_with(input, &any_rule())
}

/// Checks that `input` is refused, for a cause that has `says` in it, with `marked` marked.
#[track_caller]
fn assert_refused_with(input: &str, options: &ReadOptions, says: &str, marked: &str) -> Error {
    let error = Document::parse(input.as_bytes(), options).expect_err(input);
    let found = error.place().map(|place| &place.excerpt[place.marker.clone()]);
    assert!(
        error.to_string().contains(says) && found == Some(marked),
        "{input:?}: {}",
        error.report()
    );
    error
}

/// Checks that `input` is refused as bad, for a cause that has `says` in it, with `marked` marked.
#[track_caller]
fn assert_refused(input: &str, says: &str, marked: &str) {
    let error = assert_refused_with(input, &ReadOptions::default(), says, marked);
    assert_eq!(error.kind(), ErrorKind::Input, "{input:?}");
}

/// Checks that `describe` says `expected` of every input, and lists all of which it does not.
#[track_caller]
fn assert_all<T: AsRef<[u8]>>(
    inputs: impl IntoIterator<Item = T>,
    expected: &str,
    describe: impl Fn(&Document) -> String,
) {
    let wrong = inputs.into_iter().filter_map(|input| {
        let found = Document::parse(input.as_ref(), &ReadOptions::default());
        let found = found.map_or_else(|error| error.report(), |document| describe(&document));
        (found != expected)
            .then(|| format!("{:?} gave\n{found}", String::from_utf8_lossy(input.as_ref())))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "wanted {expected}, but\n{}", wrong.join("\n\n"));
}

/// Checks that each input is refused, for a cause that has the text beside it in it.
#[track_caller]
fn assert_all_refused(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|(input, says)| {
        match Document::parse(input.as_bytes(), &ReadOptions::default()) {
            Err(error) if error.to_string().contains(says) && error.place().is_some() => None,
            Err(error) => {
                Some(format!("{input:?} should say {says:?}, but gave\n{}", error.report()))
            }
            Ok(document) => {
                Some(format!("{input:?} gave {} and {:?}", picture(&document), document.notes))
            }
        }
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

/// The grid or the bounding box, with its rows joined by `/`.
fn picture(document: &Document) -> String {
    let grid = document.world_or(Rule::LIFE).to_grid().unwrap();
    grid.to_string().replace('\n', "/")
}

/// The states of the grid or the bounding box, with blanks between cells and `/` between rows.
fn states(document: &Document) -> String {
    let grid = universe(document).to_grid().unwrap();
    let row =
        |y| (0..grid.width()).map(|x| grid.get(x, y).to_string()).collect::<Vec<_>>().join(" ");
    (0..grid.height()).map(row).collect::<Vec<_>>().join("/")
}

fn universe(document: &Document) -> Universe {
    document.universe_or(Rule::LIFE.into())
}

/// The rule with its suffix.
fn rule_of(document: &Document) -> String {
    AutomatonSpec::of(&document.universe().unwrap()).to_string()
}

/// The top-left corner of the live cells.
fn corner(document: &Document) -> (i64, i64) {
    let bounds = universe(document).bounds().unwrap();
    bounds.to_rect().map(|rect| (rect.x, rect.y)).unwrap()
}

/// The text, and the notes on separate lines.
fn written(document: &Document, format: Format) -> (String, String) {
    let mut bytes = Vec::new();
    let notes = document.write(format, &mut bytes).unwrap();
    (String::from_utf8(bytes).unwrap(), notes.join("\n"))
}

fn zipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The name and bytes of each file in `tests/samples`.
fn samples() -> Vec<(String, Vec<u8>)> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples")).unwrap();
    let mut samples: Vec<_> = folder
        .map(|entry| entry.unwrap())
        .map(|entry| {
            (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap())
        })
        .collect();
    samples.sort();
    samples
}
