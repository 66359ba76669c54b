//! The keys of a puzzle, and the document that they add up to.

use gridgame_core::{Count, Edges, Grid, Pattern, Rect, World};

use super::scanner::{Scanner, Value};
use super::{VERSION, too_new};
use crate::codec::judge::{MAX_RULE_WORDS, rule_list};
use crate::error::{Error, Result};
use crate::text::{first_char, quoted, split_line};
use crate::{Details, Document, Format, Overrides, RuleSpec};

#[derive(Clone, Copy)]
enum Key {
    Grid,
    Rules,
    Rule,
    Turns,
    Edges,
    Origin,
    Generation,
    Name,
    Description,
    Expected,
    Version,
    Schema,
}

const KEYS: [(&str, Key); 14] = [
    ("grid", Key::Grid),
    ("rules", Key::Rules),
    ("k", Key::Turns),
    ("turn", Key::Turns),
    ("turns", Key::Turns),
    ("rule", Key::Rule),
    ("edges", Key::Edges),
    ("origin", Key::Origin),
    ("generation", Key::Generation),
    ("name", Key::Name),
    ("description", Key::Description),
    ("expected", Key::Expected),
    ("version", Key::Version),
    ("$schema", Key::Schema),
];

#[derive(Default)]
pub(super) struct Fields<'a> {
    /// Where each key stands, once it has been met.
    places: [Option<&'a str>; KEYS.len()],
    grid: Option<Grid>,
    overrides: Overrides,
    origin: Option<(i64, i64)>,
    generation: Count,
    details: Details,
    notes: Vec<String>,
}

impl<'a> Fields<'a> {
    /// Reads the value of the key `name`. A null is as good as no key.
    pub(super) fn read(&mut self, name: &Value<'a>, scanner: &mut Scanner<'a>) -> Result<()> {
        let key = key_of(name)?;
        if scanner.eat_null() {
            return Ok(());
        }
        let slot = if let Key::Rule = key { Key::Rules } else { key };
        if let Some(earlier) = self.places[slot as usize].replace(name.source) {
            let cause = format!("{} repeats what {} says", quoted(&name.text), quoted(earlier));
            return Err(Error::input(cause).at(name.source).with_hint("keep one of the two"));
        }
        match key {
            Key::Grid => self.grid = Some(scanner.grid()?),
            Key::Expected => self.details.expected = Some(scanner.grid()?),
            Key::Rules => self.overrides.rule = Some(self.rule_list(scanner)?),
            Key::Rule => {
                let rule = scanner.string("a rule such as \"B3/S23\"")?;
                let spec = RuleSpec::read(&rule.text).map_err(|error| rule.blame(error))?;
                self.overrides.rule = Some(spec);
            }
            Key::Turns => self.details.turns = Some(count(scanner, "k")?),
            Key::Generation => self.generation = count(scanner, "the generation")?,
            Key::Edges => self.overrides.edges = Some(edges(scanner)?),
            Key::Origin => self.origin = Some(origin(scanner)?),
            Key::Name => self.details.name = Some(scanner.string("a string")?.text.into()),
            Key::Description => self.describe(&scanner.string("a string")?.text),
            Key::Version => version(scanner)?,
            Key::Schema => drop(scanner.string("a string")?),
        }
        Ok(())
    }

    fn rule_list(&mut self, scanner: &mut Scanner<'a>) -> Result<RuleSpec> {
        if scanner.peek() == Some(b'"') {
            let error = scanner.unexpected("an array of nine words");
            return Err(error.with_hint("a rule string goes under the key `rule`"));
        }
        let mut words = Vec::with_capacity(9);
        let list = scanner.list(b'[', b']', "an array of nine words", |scanner| {
            if words.len() == MAX_RULE_WORDS {
                return Err(scanner.unexpected("the end of the rules"));
            }
            let word = scanner.string("\"alive\" or \"dead\"")?;
            words.push(word.source.trim());
            Ok(())
        })?;
        rule_list(&words, list, &mut self.notes).map(RuleSpec::from)
    }

    /// A puzzle has no key for its author, who is named in the description's first line.
    fn describe(&mut self, mut description: &str) {
        if let Some(rest) = description.strip_prefix("Author: ") {
            let author;
            (author, description) = split_line(rest);
            self.details.author = Some(author.into());
        }
        self.details.description = (!description.is_empty()).then(|| description.into());
    }

    /// `whole` is the text of the puzzle.
    pub(super) fn into_document(self, whole: &str) -> Result<Document> {
        let place = |key: Key| self.places[key as usize].unwrap_or(whole);
        let grid = self.grid.ok_or_else(|| {
            Error::input("the puzzle has no `grid`")
                .at(first_char(whole))
                .with_hint("give its rows, such as \"grid\": [[0,1],[1,1]]")
        })?;
        let mut document = Document::of_grid(grid, Edges::Dead, Format::Json)?
            .with(&self.overrides)
            .map_err(|error| error.at(place(Key::Rules)))?;
        if let Some(origin) = self.origin {
            move_to(origin, &mut document).map_err(|error| error.at(place(Key::Origin)))?;
        }
        document.world.set_turn(self.generation);
        document.details = self.details;
        document.notes.extend(self.notes);
        Ok(document)
    }
}

fn move_to((x, y): (i64, i64), document: &mut Document) -> Result<()> {
    let Some(frame) = document.frame else {
        return Err(Error::input("`origin` has no effect on a bounded grid")
            .with_hint("leave it out, or add \"edges\": \"open\""));
    };
    let pattern = Pattern::from_grid(&document.world.read(frame)?, x, y)?;
    document.world = World::open(pattern, document.world.rule());
    document.frame = Some(Rect { x, y, ..frame });
    Ok(())
}

fn key_of(name: &Value<'_>) -> Result<Key> {
    let known = KEYS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name.text));
    known.map(|&(_, key)| key).ok_or_else(|| {
        Error::input(format!("{} is not a key of a puzzle", quoted(&name.text)))
            .at(name.source)
            .with_hint(format!("the keys are {}", KEYS.map(|(name, _)| name).join(", ")))
    })
}

fn count(scanner: &mut Scanner<'_>, what: &str) -> Result<Count> {
    let value = scanner.number("a whole number")?;
    value.text.parse().map_err(|error| {
        Error::count(&error, what, value.source)
            .with_hint("give a whole number from 0 up, or a string such as \"10^100\"")
    })
}

fn edges(scanner: &mut Scanner<'_>) -> Result<Edges> {
    let name = scanner.string("\"dead\", \"wrap\" or \"open\"")?;
    [Edges::Dead, Edges::Wrap, Edges::Open]
        .into_iter()
        .find(|edges| edges.name().eq_ignore_ascii_case(&name.text))
        .ok_or_else(|| {
            let found = quoted(&name.text);
            Error::input(format!("the edges are {found}, but must be `dead`, `wrap` or `open`"))
                .at(name.source)
                .with_hint("other edges are given by a suffix on `rule`, such as \"B3/S23:K8*,6\"")
        })
}

fn origin(scanner: &mut Scanner<'_>) -> Result<(i64, i64)> {
    let mut coordinate = |before: u8| {
        scanner.expect(before, "the rest of an origin such as `[-3, 7]`")?;
        let value = scanner.scalar("a coordinate")?;
        crate::codec::canvas::coordinate(&value.text).map_err(|error| value.blame(error))
    };
    let origin = (coordinate(b'[')?, coordinate(b',')?);
    scanner.expect(b']', "`]`").map(|()| origin)
}

fn version(scanner: &mut Scanner<'_>) -> Result<()> {
    let value = scanner.scalar("a version")?;
    let error = match value.text.parse() {
        Ok(VERSION) => return Ok(()),
        Ok(version) if version > VERSION => too_new(version),
        _ => Error::input(format!("the version is {}, but must be {VERSION}", quoted(&value.text))),
    };
    Err(error.at(value.source))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_schema_has_exactly_the_keys_that_are_read() {
        let schema: serde_json::Value = serde_json::from_str(&crate::json_schema()).unwrap();
        let mut in_schema: Vec<_> = schema["properties"].as_object().unwrap().keys().collect();
        let mut read = super::KEYS.map(|(name, _)| name);
        in_schema.sort();
        read.sort_unstable();
        assert_eq!(in_schema, read);
    }
}
