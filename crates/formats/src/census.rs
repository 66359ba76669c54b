//! A census of soups as JSON, which is its report, its checkpoint and the input of a merge.

use std::borrow::Cow;
use std::io::{Read, Write};

use gridgame_core::study::{Census, Occurrences, SoupSymmetry, Soups};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::input::read_to_string;
use crate::text::{first_char, printable, quoted};

const FORMAT: &str = "gridgame census";
const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize, Serialize)]
struct Record<'a> {
    format: Cow<'a, str>,
    version: u64,
    root: Cow<'a, str>,
    rule: String,
    symmetry: Cow<'a, str>,
    max_turns: u64,
    explodes: Option<bool>,
    ranges: Vec<[u64; 2]>,
    soups: u64,
    objects: u64,
    census: Vec<Object<'a>>,
    growing: Listed<'a>,
    unsettled: Listed<'a>,
}

#[derive(Deserialize, Serialize)]
struct Object<'a> {
    apgcode: Cow<'a, str>,
    #[serde(skip_deserializing)]
    name: Option<&'static str>,
    count: u64,
    samples: Cow<'a, [u64]>,
}

#[derive(Deserialize, Serialize)]
struct Listed<'a> {
    count: u64,
    samples: Cow<'a, [u64]>,
}

impl<'a> Listed<'a> {
    fn of(soups: &'a Occurrences) -> Self {
        Self { count: soups.count, samples: Cow::Borrowed(&soups.samples) }
    }
}

/// Writes a census as one line of JSON, which [`read_census`] takes back.
///
/// ```
/// use std::ops::ControlFlow::Continue;
/// use gridgame_core::Settings;
/// use gridgame_core::study::{Census, Soups};
/// use gridgame_formats::{read_census, write_census};
///
/// let mut census = Census::new(Soups::new("gridgame"));
/// census.search(0..10, Settings::default(), |_| Continue(()), |_| Continue(()))?;
///
/// let mut json = Vec::new();
/// write_census(&census, &mut json)?;
/// assert_eq!(read_census(&json[..])?, census);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_census(census: &Census, mut out: impl Write) -> Result<(), Error> {
    let objects = census.objects().into_iter().map(|object| Object {
        apgcode: object.apgcode.into(),
        name: object.name,
        count: object.count,
        samples: object.samples.into(),
    });
    let (soups, objects): (_, Vec<_>) = (census.soups(), objects.collect());
    let record = Record {
        format: FORMAT.into(),
        version: VERSION,
        root: soups.root().into(),
        rule: soups.rule().to_string(),
        symmetry: soups.symmetry().name().into(),
        max_turns: soups.max_turns(),
        explodes: census.explodes(),
        ranges: census.ranges().iter().map(|range| [range.start, range.end]).collect(),
        soups: census.played(),
        objects: total(&objects),
        census: objects,
        growing: Listed::of(census.growing()),
        unsettled: Listed::of(census.unsettled()),
    };
    serde_json::to_writer(&mut out, &record).map_err(std::io::Error::from)?;
    Ok(writeln!(out)?)
}

/// Reads what [`write_census`] wrote, zipped or not. One whose numbers do not add up is refused.
pub fn read_census(reader: impl Read + Send) -> Result<Census, Error> {
    let text = read_to_string(reader)?;
    read_record(&text).and_then(into_census).map_err(|error| error.locate(&text, 1))
}

fn read_record(text: &str) -> Result<Record<'_>> {
    let damaged = |error: serde_json::Error| {
        let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
        let rest = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        Error::input(format!("the census is damaged: {}", printable(cause))).at(first_char(rest))
    };
    let no_census = || Error::input("the input is not a census of soups in JSON");
    if !text.contains(FORMAT) {
        return Err(no_census());
    }
    match serde_json::from_str(text).map_err(damaged)? {
        Header { format, .. } if format.as_deref() != Some(FORMAT) => Err(no_census()),
        Header { version: Some(version), .. } if version > VERSION => Err(Error::input(format!(
            "the census has version {version}, but this release reads only up to version {VERSION}"
        ))
        .with_hint("go on with the newer release that wrote it")),
        _ => serde_json::from_str(text).map_err(damaged),
    }
}

fn into_census(record: Record<'_>) -> Result<Census> {
    let damaged = |cause: String| Error::input(format!("the census is damaged: {cause}"));
    let unknown = |what, text| damaged(format!("{} is no {what}", quoted(text)));
    let rule = record.rule.parse().map_err(|_| unknown("rule", &record.rule))?;
    let symmetry = SoupSymmetry::from_name(&record.symmetry);
    let symmetry = symmetry.ok_or_else(|| unknown("symmetry", &record.symmetry))?;
    if total(&record.census) != record.objects {
        return Err(damaged("its counts do not add up to `objects`".into()));
    }
    let soups = Soups::new(record.root).with_rule(rule).with_symmetry(symmetry);
    let objects = record.census.into_iter();
    let census = Census::from_parts(
        (soups.with_max_turns(record.max_turns), record.explodes),
        record.ranges.into_iter().map(|[start, end]| start..end).collect(),
        objects.map(|it| (it.apgcode.into(), it.count, it.samples.into())).collect(),
        [record.growing, record.unsettled].map(|it| (it.count, it.samples.into())),
    )
    .map_err(|error| damaged(error.to_string()))?;
    if census.played() != record.soups {
        return Err(damaged("its `ranges` do not add up to `soups`".into()));
    }
    Ok(census)
}

fn total(objects: &[Object<'_>]) -> u64 {
    objects.iter().fold(0, |total, object| total.saturating_add(object.count))
}
