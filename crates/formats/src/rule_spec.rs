//! Rule strings with Golly's suffixes for bounded grids.

use std::fmt;
use std::str::FromStr;

use gridgame_core::limits::MAX_SIDE;
use gridgame_core::{Axis, Edges, Rule, TooLarge, World};

use crate::error::{Error, Result};
use crate::text::{after, is_digits, quoted};

/// A rule and, if it has one of Golly's suffixes, the edges and size of the grid.
///
/// ```
/// use gridgame_core::Edges;
/// use gridgame_formats::RuleSpec;
///
/// let spec: RuleSpec = "23/3:t30".parse()?;
/// assert_eq!((spec.edges(), spec.size()), (Some(Edges::Wrap), Some((30, 30))));
/// assert_eq!(spec.to_string(), "B3/S23:T30,30");
/// # Ok::<(), gridgame_formats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleSpec {
    rule: Rule,
    edges: Option<Edges>,
    /// Present exactly when the edges are bounded. No side is zero.
    size: Option<(usize, usize)>,
    history: bool,
}

impl RuleSpec {
    /// A world's rule, with a suffix if it has a bounded grid with any cells.
    pub fn of(world: &World) -> Self {
        let grid = world.grid().filter(|grid| !grid.rect().is_empty());
        Self {
            edges: grid.map(|_| world.edges()),
            size: grid.map(|grid| (grid.width(), grid.height())),
            ..world.rule().into()
        }
    }

    /// The rule itself.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The edges, if there is a suffix.
    pub fn edges(&self) -> Option<Edges> {
        self.edges
    }

    /// The width and height, if the suffix is for a bounded grid.
    pub fn size(&self) -> Option<(usize, usize)> {
        self.size
    }

    /// Whether it was spelt like `LifeHistory`, whose files mark cells with further states.
    pub(crate) fn has_history(&self) -> bool {
        self.history
    }

    /// Like `from_str`, but an error points into `text`, which may be part of a file.
    pub(crate) fn read(text: &str) -> Result<Self> {
        let (name, suffix) = match text.split_once(':') {
            Some((name, suffix)) => (name.trim(), Some(suffix.trim())),
            None => (text.trim(), None),
        };
        let base = name
            .len()
            .checked_sub("History".len())
            .and_then(|at| name.split_at_checked(at))
            .filter(|(_, ending)| ending.eq_ignore_ascii_case("History"))
            .and_then(|(base, _)| base.parse().ok());
        let rule = match base {
            Some(rule) => rule,
            None => name.parse().map_err(|error| Error::rule(&error, name))?,
        };
        let grid = suffix.map(|suffix| read_suffix(suffix).map_err(|error| error.at(suffix)));
        let grid = grid.transpose()?;
        Ok(Self {
            rule,
            edges: grid.map(|(edges, _)| edges),
            size: grid.and_then(|(edges, size)| edges.is_bounded().then_some(size)),
            history: base.is_some(),
        })
    }
}

/// One side in a suffix, such as `30*+1`.
#[derive(Clone, Copy, Default)]
struct Side {
    length: u64,
    twisted: bool,
    shift: Option<i64>,
}

impl Side {
    fn read(text: &str) -> Option<Self> {
        let text = text.trim();
        let (text, shift) = match text.find(['+', '-']) {
            Some(at) => (&text[..at], Some(text[at..].parse().ok()?)),
            None => (text, None),
        };
        let digits = text.strip_suffix('*').unwrap_or(text);
        is_digits(digits).then(|| Self {
            length: digits.parse().unwrap_or(u64::MAX),
            twisted: digits != text,
            shift,
        })
    }
}

fn read_suffix(suffix: &str) -> Result<(Edges, (usize, usize))> {
    let wrong = |why: &str| {
        Error::input(format!("the rule's suffix {} {why}", quoted(suffix))).with_hint(
            "suffixes are written like :P30,20 (dead edges), :T30,20 (torus), :T30+5,20 (shifted \
             torus), :K30*,20 (Klein bottle), :C30,20 (cross-surface) or :S30 (sphere)",
        )
    };
    if suffix.is_empty() {
        return Ok((Edges::Open, (0, 0)));
    }
    let (kind, sides) = ["P", "T", "K", "C", "S"]
        .into_iter()
        .find_map(|kind| Some((kind, after(kind, suffix)?)))
        .ok_or_else(|| wrong("must start with P, T, K, C or S"))?;
    let (x, y) = match sides.split_once(',') {
        Some((x, y)) => Side::read(x).zip(Side::read(y)),
        None if sides.is_empty() => Some(Default::default()),
        None => Side::read(sides).map(|x| (x, Side { length: x.length, ..Side::default() })),
    }
    .ok_or_else(|| wrong("does not give a width and a height"))?;

    let (width, height) = (x.length, y.length);
    match (kind, width, height) {
        ("P" | "T", 0, 0) => return Ok((Edges::Open, (0, 0))),
        (_, 0, _) | (_, _, 0) => {
            return Err(wrong(
                "asks for a grid with an infinite side, and those are not supported",
            )
            .with_hint(
                "a side of 0 means infinite: give both sides a length, or drop the suffix",
            ));
        }
        _ if width.max(height) > MAX_SIDE => return Err(TooLarge::Side { width, height }.into()),
        _ => {}
    }
    let edges = edges_of(kind, x, y).map_err(wrong)?;
    let size = (width as usize, height as usize);
    Ok((normalised(edges, size), size))
}

fn edges_of(kind: &str, x: Side, y: Side) -> Result<Edges, &'static str> {
    if kind == "K" {
        let (twisted, side, other) = if x.twisted { (Axis::X, x, y) } else { (Axis::Y, y, x) };
        if other.twisted || other.shift.is_some() {
            return Err("may twist and shift only one side");
        }
        let shifted = side.shift.is_some_and(|shift| shift % side.length as i64 != 0);
        return Ok(Edges::KleinBottle { twisted, shifted });
    }
    match (kind, x.shift, y.shift) {
        _ if x.twisted || y.twisted => Err("has a `*`, but only a Klein bottle has a twisted side"),
        ("P", None, None) => Ok(Edges::Dead),
        ("T", None, None) => Ok(Edges::Wrap),
        ("C", None, None) => Ok(Edges::CrossSurface),
        ("S", None, None) if x.length == y.length => Ok(Edges::Sphere),
        ("S", None, None) => Err("is for a sphere, which must be square"),
        ("T", Some(shift), None) => Ok(Edges::ShiftedTorus { along: Axis::X, shift }),
        ("T", None, Some(shift)) => Ok(Edges::ShiftedTorus { along: Axis::Y, shift }),
        ("T", ..) => Err("may shift only one side"),
        _ => Err("has a shift, but only a torus or a Klein bottle can be shifted"),
    }
}

/// The edges as Golly has them on a grid of this size: a shift is taken modulo its side, and only
/// an even side of a Klein bottle has one.
pub(crate) fn normalised(edges: Edges, (width, height): (usize, usize)) -> Edges {
    let side = |axis| if axis == Axis::X { width } else { height }.max(1) as i64;
    match edges {
        Edges::ShiftedTorus { along, shift } => match shift % side(along) {
            0 => Edges::Wrap,
            shift => Edges::ShiftedTorus { along, shift },
        },
        Edges::KleinBottle { twisted, shifted } => {
            Edges::KleinBottle { twisted, shifted: shifted && side(twisted) % 2 == 0 }
        }
        other => other,
    }
}

impl From<Rule> for RuleSpec {
    fn from(rule: Rule) -> Self {
        Self { rule, edges: None, size: None, history: false }
    }
}

impl FromStr for RuleSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text).map_err(|error| error.locate(text, 1))
    }
}

/// Writes Golly's canonical form.
impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rule)?;
        let (Some(edges), Some((width, height))) = (self.edges, self.size) else {
            return Ok(());
        };
        let (kind, axis, mark) = match edges {
            Edges::Sphere => return write!(f, ":S{width}"),
            Edges::Wrap => ('T', Axis::X, String::new()),
            Edges::CrossSurface => ('C', Axis::X, String::new()),
            Edges::ShiftedTorus { along, shift } => ('T', along, format!("{shift:+}")),
            Edges::KleinBottle { twisted, shifted } => {
                ('K', twisted, if shifted { "*+1" } else { "*" }.into())
            }
            _ => ('P', Axis::X, String::new()),
        };
        match axis {
            Axis::X => write!(f, ":{kind}{width}{mark},{height}"),
            Axis::Y => write!(f, ":{kind}{width},{height}{mark}"),
        }
    }
}
