//! The keys of a puzzle, and the document that they add up to.

use gridgame_core::{Count, Edges, Rect, StateGrid, StatePattern, Universe};

use super::{VERSION, too_new};
use crate::codec::Context;
use crate::codec::literal::{
    Scanner, Value, is_at_state, read_grid, read_rule_list, read_within_calls,
};
use crate::codec::states::States;
use crate::error::{Error, Result};
use crate::text::{first_char, is_one_of, quoted, split_line};
use crate::{AutomatonSpec, Details, Document, Format, Overrides};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::codec) enum Key {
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

/// What other sites call the grid.
const GRID_NAMES: [&str; 4] = ["board", "matrix", "cells", "input"];

impl Key {
    pub(in crate::codec) fn named(name: &str) -> Option<Self> {
        KEYS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, key)| key)
    }

    /// In an object, a key that is not known is a mistake.
    pub(super) fn of_object(name: &Value<'_>) -> Result<Self> {
        let grid = || is_one_of(&name.text, &GRID_NAMES).then_some(Self::Grid);
        Self::named(&name.text).or_else(grid).ok_or_else(|| {
            Error::input(format!("{} is not a key of a puzzle", quoted(&name.text)))
                .at(name.source)
                .with_hint(format!("the keys are {}", KEYS.map(|(name, _)| name).join(", ")))
        })
    }

    pub(in crate::codec) fn name(self) -> &'static str {
        KEYS.iter().find(|&&(_, key)| key == self).map_or("", |(name, _)| name)
    }

    /// `rule` and `rules` say the same thing.
    pub(in crate::codec) fn slot(self) -> Self {
        if self == Self::Rule { Self::Rules } else { self }
    }
}

pub(in crate::codec) struct Fields<'a> {
    context: &'a Context<'a>,
    /// Where each key stands, once it has been met.
    places: [Option<&'a str>; KEYS.len()],
    grid: Option<StateGrid>,
    rule: Option<AutomatonSpec>,
    edges: Option<Edges>,
    origin: Option<(i64, i64)>,
    generation: Count,
    details: Details,
    pub(in crate::codec) notes: Vec<String>,
}

impl<'a> Fields<'a> {
    pub(in crate::codec) fn new(context: &'a Context<'a>) -> Self {
        Self {
            context,
            places: Default::default(),
            grid: None,
            rule: None,
            edges: None,
            origin: None,
            generation: Count::ZERO,
            details: Details::default(),
            notes: Vec::new(),
        }
    }

    pub(in crate::codec) fn has(&self, key: Key) -> bool {
        self.places[key.slot() as usize].is_some()
    }

    /// Reads the value of a key that is spelt `name`. A null is as good as no key.
    pub(in crate::codec) fn read(
        &mut self,
        key: Key,
        name: &'a str,
        scanner: &mut Scanner<'a>,
    ) -> Result<()> {
        if scanner.eat_null() {
            return Ok(());
        }
        self.claim(key, name)?;
        match key {
            Key::Grid => self.grid = Some(grid(scanner, self.context.states())?),
            Key::Expected => self.details.set_expected(Some(grid(scanner, self.context.states())?)),
            Key::Rules if scanner.is_at_quote() && !is_at_state(scanner) => {
                let error = scanner.unexpected("an array of nine words");
                return Err(error.with_hint("a rule string goes under the key `rule`"));
            }
            Key::Rules => {
                let rule = read_rule_list(scanner, &mut self.notes)?;
                self.rule = Some(self.context.widened(rule.into()));
            }
            Key::Rule => self.rule = Some(rule(scanner, self.context)?),
            Key::Turns => self.details.turns = Some(count(scanner, "k")?),
            Key::Generation => self.generation = count(scanner, "the generation")?,
            Key::Edges => self.edges = Some(edges(scanner)?),
            Key::Origin => self.origin = Some(origin(scanner)?),
            Key::Name => self.details.name = Some(scanner.scalar("a string")?.text.into()),
            Key::Description => self.describe(&scanner.scalar("a string")?.text),
            Key::Version => version(scanner)?,
            Key::Schema => drop(scanner.scalar("a string")?),
        }
        Ok(())
    }

    /// Takes the start or the expected answer, which has been read at `place`.
    pub(in crate::codec) fn set_grid(
        &mut self,
        key: Key,
        place: &'a str,
        grid: StateGrid,
    ) -> Result<()> {
        self.claim(key, place)?;
        match key {
            Key::Grid => self.grid = Some(grid),
            _ => self.details.set_expected(Some(grid)),
        }
        Ok(())
    }

    fn claim(&mut self, key: Key, name: &'a str) -> Result<()> {
        if self.places[key.slot() as usize].replace(name).is_none() {
            return Ok(());
        }
        let cause = format!(
            "{} repeats the `{}` that an earlier line or key gives",
            quoted(name),
            key.name()
        );
        Err(Error::input(cause).at(name).with_hint("keep one of the two"))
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
    pub(in crate::codec) fn into_document(self, whole: &str) -> Result<Document> {
        let place = |key: Key| self.places[key as usize].unwrap_or(whole);
        let grid = self.grid.ok_or_else(|| {
            Error::input("the puzzle has no `grid`")
                .at(first_char(whole))
                .with_hint("give its rows, such as \"grid\": [[0,1],[1,1]]")
        })?;
        let mut overrides =
            Overrides { automaton: self.rule, edges: self.edges, ..Overrides::default() };
        // Cells that have an origin reach a strip by way of the open plane, so as not to be centred.
        let is_placed =
            |edges: &Edges| self.origin.is_some() && matches!(edges, Edges::Strip { .. });
        let strip = overrides.edges().ok().flatten().filter(is_placed);
        if let (Some(_), Some(rule)) = (strip, &mut overrides.automaton) {
            (rule.suffix, overrides.edges) = (None, Some(Edges::Open));
        }
        let mut document = self.context.document_of(grid, Format::Json)?;
        document.apply(&overrides).map_err(|error| error.at(place(Key::Rules)))?;
        if let Some(origin) = self.origin {
            move_to(origin, strip.unwrap_or(Edges::Open), &mut document)
                .map_err(|error| error.at(place(Key::Origin)))?;
        }
        document.universe.set_turn(self.generation);
        document.details = self.details;
        document.notes.extend(self.notes);
        Ok(document)
    }
}

fn move_to((x, y): (i64, i64), edges: Edges, document: &mut Document) -> Result<()> {
    let Some(frame) = document.frame.filter(|_| !document.edges().is_bounded()) else {
        return Err(Error::input("`origin` has no effect on a bounded grid")
            .with_hint("leave it out, or add \"edges\": \"open\""));
    };
    let pattern = StatePattern::from_grid(&document.universe.read(frame)?, x, y)?;
    document.universe = Universe::open(pattern, document.universe.automaton(), edges)?;
    document.frame = Some(Rect { x, y, ..frame });
    Ok(())
}

/// Python prints an array within a dictionary as `array([[0, 1]], dtype=uint8)`.
fn grid(scanner: &mut Scanner<'_>, states: States) -> Result<StateGrid> {
    let (start, mut inner) = (scanner.rest, scanner.clone());
    if inner.open() != Some(b')') || inner.peek() != Some(b'[') {
        return read_grid(scanner, states);
    }
    *scanner = inner;
    read_within_calls(scanner.since(start), scanner, states)
}

fn rule(scanner: &mut Scanner<'_>, context: &Context<'_>) -> Result<AutomatonSpec> {
    if !scanner.is_at_quote() {
        return context.rule_apart(scanner.phrase());
    }
    let rule = scanner.scalar("a rule such as \"B3/S23\"")?;
    context.rule_apart(&rule.text).map_err(|error| rule.blame(error))
}

fn count(scanner: &mut Scanner<'_>, what: &str) -> Result<Count> {
    let value = scanner.number("a whole number")?;
    value.text.parse().map_err(|error| {
        Error::count(&error, what, value.source)
            .with_hint("give a whole number from 0 up, or a string such as \"10^100\"")
    })
}

fn edges(scanner: &mut Scanner<'_>) -> Result<Edges> {
    let name = scanner.scalar("\"dead\", \"wrap\" or \"open\"")?;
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
        crate::codec::builder::coordinate(&value.text).map_err(|error| value.blame(error))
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
