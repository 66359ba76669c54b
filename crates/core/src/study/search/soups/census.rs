//! What some soups have left.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Soups;
use super::player::End;
use crate::study::Kind;
use crate::study::fate::name;

const OBJECT_SAMPLES: usize = 10;
const SOUP_SAMPLES: usize = 10_000;

/// An object is rare if there is at most one for this many soups.
pub(super) const RARITY: u64 = 1000;

/// The objects that some [`Soups`] have left. It prints as a table.
///
/// It depends only on which soups were played: not on the threads, on the order, or on how the work
/// was split up.
///
/// ```
/// use std::ops::ControlFlow::Continue;
/// use gridgame_core::Settings;
/// use gridgame_core::study::{Census, Soups};
///
/// let mut census = Census::new(Soups::new("gridgame"));
/// census.search(0..3, Settings::default(), |_| Continue(()), |_| Continue(()))?;
///
/// let blinker = &census.objects()[0];
/// assert_eq!((blinker.name, blinker.count, blinker.samples), (Some("blinker"), 11, &[0, 1, 2][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub(super) soups: Soups,
    /// In order, with gaps between them.
    ranges: Vec<Range<u64>>,
    objects: FxHashMap<String, Occurrences>,
    growing: Occurrences,
    unsettled: Occurrences,
    pub(super) explodes: Option<bool>,
}

/// How often something happened, and in which soups.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Occurrences {
    /// How often.
    pub count: u64,
    /// The lowest numbers of those soups, rising: up to 10,000.
    pub samples: Vec<u64>,
}

/// One line of a [`Census`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusObject<'a> {
    /// The object's code, as a [`Tally`](crate::study::Tally) has it.
    pub apgcode: &'a str,
    /// Its everyday name, if it is a common one.
    pub name: Option<&'static str>,
    /// [`Kind::Still`], [`Kind::Oscillator`] or [`Kind::Spaceship`].
    pub kind: Kind,
    /// The number of copies.
    pub count: u64,
    /// The lowest numbers of the soups that made it, rising: up to ten.
    pub samples: &'a [u64],
    /// Whether there is at most one for every thousand soups.
    pub is_rare: bool,
}

/// Why two censuses do not make one, or stored parts are no census.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// They are of different soups.
    #[error("they differ in their {what}: {} and {}", values[0], values[1])]
    #[non_exhaustive]
    Mismatch {
        /// Such as `root`.
        what: &'static str,
        /// What each has there.
        values: [String; 2],
    },
    /// Some soups would be counted twice.
    #[error("both count the soups {} to {}", .0.start, .0.end - 1)]
    Overlap(Range<u64>),
    /// The numbers contradict each other.
    #[error("{0}")]
    Inconsistent(String),
}

impl Census {
    /// With no soup played yet.
    pub fn new(soups: Soups) -> Self {
        let (ranges, objects, growing, unsettled) = Default::default();
        Self { soups, ranges, objects, growing, unsettled, explodes: None }
    }

    /// Which soups it is of.
    pub fn soups(&self) -> &Soups {
        &self.soups
    }

    /// The numbers of those that have been played, in order.
    pub fn ranges(&self) -> &[Range<u64>] {
        &self.ranges
    }

    /// How many have been played.
    pub fn played(&self) -> u64 {
        self.ranges.iter().map(|range| range.end - range.start).sum()
    }

    /// What the soups that settled have left, the commonest first.
    pub fn objects(&self) -> Vec<CensusObject<'_>> {
        let most_of_rare = self.played() / RARITY;
        let objects = self.objects.iter().map(|(apgcode, found)| CensusObject {
            apgcode,
            name: name(apgcode, self.soups.rule()),
            kind: kind_of(apgcode).expect("every code was checked"),
            count: found.count,
            samples: &found.samples,
            is_rare: found.count <= most_of_rare,
        });
        let mut objects: Vec<_> = objects.collect();
        objects.sort_unstable_by_key(|object| (Reverse(object.count), object.apgcode));
        objects
    }

    /// The soups that were taken to grow for ever: more than ships had spread 672 cells from the
    /// middle, or an area of 768x768 cells was changing. Their objects are not counted.
    pub fn growing(&self) -> &Occurrences {
        &self.growing
    }

    /// The other soups that were not seen to settle in time. Their objects are not counted.
    pub fn unsettled(&self) -> &Occurrences {
        &self.unsettled
    }

    /// Whether soups explode under this rule and symmetry, so that one counts as
    /// [growing](Self::growing) as soon as 192x192 cells are changing. The first search finds out,
    /// on sixteen soups that are the same for every root.
    pub fn explodes(&self) -> Option<bool> {
        self.explodes
    }

    /// Adds a census of other numbers of the same soups. An error changes nothing.
    pub fn merge(&mut self, other: &Self) -> Result<(), CensusError> {
        let facts = |soups: &Soups| {
            [
                ("root", format!("{:?}", soups.root())),
                ("rule", soups.rule().to_string()),
                ("symmetry", soups.symmetry().to_string()),
                ("limit on turns", soups.max_turns().to_string()),
            ]
        };
        let mut facts = facts(&self.soups).into_iter().zip(facts(&other.soups));
        if let Some(((what, own), (_, theirs))) = facts.find(|(own, theirs)| own != theirs) {
            return Err(CensusError::Mismatch { what, values: [own, theirs] });
        }
        if let (Some(own), Some(theirs)) = (self.explodes, other.explodes)
            && own != theirs
        {
            let values = [own, theirs].map(|explodes| explodes.to_string());
            return Err(CensusError::Mismatch { what: "view on whether soups explode", values });
        }
        if let Some(both) = other.ranges.iter().find_map(|range| self.overlap(range)) {
            return Err(CensusError::Overlap(both));
        }
        self.add(other);
        Ok(())
    }

    /// For the reader of stored censuses, and no part of the stable API.
    #[doc(hidden)]
    pub fn from_parts(
        (soups, explodes): (Soups, Option<bool>),
        ranges: Vec<Range<u64>>,
        objects: Vec<(String, u64, Vec<u64>)>,
        [growing, unsettled]: [(u64, Vec<u64>); 2],
    ) -> Result<Self, CensusError> {
        let mut census = Self { explodes, ..Self::new(soups) };
        let wrong = |cause: String| Err(CensusError::Inconsistent(cause));
        for range in ranges {
            if range.is_empty() || census.overlap(&range).is_some() {
                return wrong(format!("the range {range:?} is empty, or overlaps another"));
            }
            census.cover(range);
        }
        let checked = |what: &str, count: u64, samples: Vec<u64>, census: &Self| {
            let is_played = |&soup: &u64| census.overlap(&(soup..soup.saturating_add(1))).is_some();
            let fits = samples.is_sorted_by(|a, b| a < b) && samples.iter().all(is_played);
            if fits && (count.min(1)..=count).contains(&(samples.len() as u64)) {
                return Ok(Occurrences { count, samples });
            }
            let cause = format!("the samples of {what} do not fit its count or the soups played");
            Err(CensusError::Inconsistent(cause))
        };
        census.growing = checked("`growing`", growing.0, growing.1, &census)?;
        census.unsettled = checked("`unsettled`", unsettled.0, unsettled.1, &census)?;
        let lists = [&census.growing, &census.unsettled];
        if growing.0.checked_add(unsettled.0).is_none_or(|both| both > census.played())
            || lists.iter().any(|it| it.samples.len() as u64 != it.count.min(SOUP_SAMPLES as u64))
            || lists[0].samples.iter().any(|soup| lists[1].samples.binary_search(soup).is_ok())
        {
            return wrong("`growing` and `unsettled` do not fit the soups played".into());
        }
        for (apgcode, count, samples) in objects {
            if kind_of(&apgcode).is_none() || census.objects.contains_key(&apgcode) {
                return wrong(format!("{apgcode:?} is no apgcode, or is listed twice"));
            }
            let found = checked(&apgcode, count, samples, &census)?;
            census.objects.insert(apgcode, found);
        }
        Ok(census)
    }

    /// The stretches of `numbers` that are yet to be played.
    pub(super) fn gaps(&self, numbers: Range<u64>) -> Vec<Range<u64>> {
        let starts = [0].into_iter().chain(self.ranges.iter().map(|range| range.end));
        let ends = self.ranges.iter().map(|range| range.start).chain([u64::MAX]);
        starts.zip(ends).filter_map(|(start, end)| common(&(start..end), &numbers)).collect()
    }

    /// Counts a soup that comes after all that it has.
    pub(super) fn record(&mut self, number: u64, end: End<'_>) {
        self.cover(number..number + 1);
        let objects = match end {
            End::Growing => return self.growing.record(1, number, SOUP_SAMPLES),
            End::Unsettled => return self.unsettled.record(1, number, SOUP_SAMPLES),
            End::Settled(objects) => objects,
        };
        for tally in objects.iter().flat_map(|objects| objects.iter()) {
            self.entry(&tally.apgcode, |found| found.record(tally.count, number, OBJECT_SAMPLES));
        }
    }

    /// Like [`merge`](Self::merge), for a census that is known to fit.
    pub(super) fn add(&mut self, other: &Self) {
        other.ranges.iter().for_each(|range| self.cover(range.clone()));
        for (apgcode, theirs) in &other.objects {
            self.entry(apgcode, |own| own.add(theirs, OBJECT_SAMPLES));
        }
        self.growing.add(&other.growing, SOUP_SAMPLES);
        self.unsettled.add(&other.unsettled, SOUP_SAMPLES);
        self.explodes = self.explodes.or(other.explodes);
    }

    /// Roughly what it takes, with a list of its [objects](Self::objects).
    pub(super) fn bytes(&self) -> u64 {
        self.objects.len() as u64 * 512
    }

    fn entry(&mut self, apgcode: &str, change: impl FnOnce(&mut Occurrences)) {
        match self.objects.get_mut(apgcode) {
            Some(found) => change(found),
            None => change(self.objects.entry(apgcode.to_owned()).or_default()),
        }
    }

    fn overlap(&self, range: &Range<u64>) -> Option<Range<u64>> {
        let first = self.ranges.partition_point(|own| own.end <= range.start);
        common(self.ranges.get(first)?, range)
    }

    fn cover(&mut self, mut range: Range<u64>) {
        let first = self.ranges.partition_point(|own| own.end < range.start);
        let end = self.ranges.partition_point(|own| own.start <= range.end);
        for own in self.ranges.drain(first..end) {
            range = own.start.min(range.start)..own.end.max(range.end);
        }
        self.ranges.insert(first, range);
    }
}

impl Occurrences {
    fn record(&mut self, count: u64, soup: u64, most: usize) {
        self.count += count;
        if self.samples.len() < most && self.samples.last() != Some(&soup) {
            self.samples.push(soup);
        }
    }

    fn add(&mut self, other: &Self, most: usize) {
        self.count = self.count.saturating_add(other.count);
        if self.samples.len() < most || other.samples.first() < self.samples.last() {
            self.samples.extend(&other.samples);
            self.samples.sort();
            self.samples.truncate(most);
        }
    }
}

fn common(a: &Range<u64>, b: &Range<u64>) -> Option<Range<u64>> {
    Some(a.start.max(b.start)..a.end.min(b.end)).filter(|both| !both.is_empty())
}

fn kind_of(apgcode: &str) -> Option<Kind> {
    let is_code = |symbol| matches!(symbol, b'0'..=b'9' | b'a'..=b'z' | b'_');
    let rest = apgcode.strip_prefix("ov_").or(apgcode.strip_prefix('x'));
    let rest = rest.filter(|rest| rest.bytes().all(is_code))?;
    let kinds = [('s', Kind::Still), ('p', Kind::Oscillator), ('q', Kind::Spaceship)];
    kinds.into_iter().find(|&(letter, _)| rest.starts_with(letter)).map(|(_, kind)| kind)
}
