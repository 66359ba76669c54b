//! What the streams of a growing pattern are made of, and what makes them.

use std::collections::BTreeMap;
use std::fmt;

use super::Proof;
use super::track::{Track, along, dot, minus};
use crate::AdvanceError;
use crate::progress::Monitor;
use crate::study::cycle::{Cell, Kind, Offset, Orbit, list};
use crate::study::fate::census::census;
use crate::study::fate::islands::for_each_island;
use crate::study::fate::layer::Layer;
use crate::study::fate::{Speed, Tally};

/// The longest period of a stream's objects. A wrong cut may explode, and is played this long.
const MAX_PERIOD: u64 = 1024;

/// The scales at which a stream is taken apart into islands. A large ship is several at the finer.
const SCALES: u32 = 5;

/// The places within one step at which a stream is cut, since a cut may go through an object.
const CUTS: i64 = 8;

/// A part of a pattern that repeats, and gives off objects each time.
///
/// All that travels at one velocity counts as one, so two guns have the period of both together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Emitter {
    /// What it is called.
    pub kind: EmitterKind,
    /// The least number of turns after which it is back.
    pub period: u64,
    /// How far right and down it has moved by then.
    pub displacement: (i64, i64),
    /// The objects that it gives off in one period, the commonest first.
    pub emits: Vec<Tally>,
}

/// The kinds of [`Emitter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EmitterKind {
    /// It stays in place, and emits ships.
    Gun,
    /// It moves and leaves debris, perhaps with ships.
    Puffer,
    /// It moves, and emits only ships.
    Rake,
}

impl Emitter {
    /// The speed of a puffer or a rake.
    pub fn speed(&self) -> Option<Speed> {
        Some(Speed::new(self.displacement, self.period)).filter(Speed::is_moving)
    }
}

impl EmitterKind {
    /// The name in lower case, such as `gun`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
        }
    }
}

impl fmt::Display for EmitterKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Proof {
    /// `None` unless every stream is made of objects that travel with one of its ends. The other
    /// end is then their source.
    pub(in crate::study::fate) fn emitters(
        &self,
        monitor: &mut Monitor,
    ) -> Result<Option<Vec<Emitter>>, AdvanceError> {
        let mut sources = BTreeMap::<Offset, Vec<Layer>>::new();
        for stream in self.tracks.iter().filter(|track| track.is_stream()) {
            let Some(layer) = self.one_step_of(stream, monitor)? else {
                return Ok(None);
            };
            match stream.ends.map(|end| Speed::new(end, self.period) == layer.speed()) {
                [false, false] => return Ok(None),
                [is_first, _] => {
                    sources.entry(stream.ends[usize::from(is_first)]).or_default().push(layer);
                }
            }
        }
        let mut emitters = Vec::new();
        for (source, layers) in sources {
            emitters.push(self.emitter(source, census(&layers, monitor)?, monitor)?);
        }
        Ok(Some(emitters))
    }

    /// The objects that a stream gains in a period, if they repeat alone and beside the next lot.
    fn one_step_of(
        &self,
        stream: &Track,
        monitor: &mut Monitor,
    ) -> Result<Option<Layer>, AdvanceError> {
        let (periods, step) = (self.separation.periods, stream.step());
        let middle = along(self.vertex(stream.ends[0]), step, periods as i64 / 2);
        let whole = stream.after(periods, monitor)?;
        let gain = stream.after(periods + 1, monitor)?.saturating_population()
            - whole.saturating_population();
        let stretch = self.late.with_pattern(whole.cropped(self.separation.around(middle)), 0);
        let length = dot(step, step);
        for scale in (0..SCALES).map(Some).chain([None]) {
            let mut cuts = vec![Vec::<Cell>::new(); CUTS as usize];
            let mut deal = |island: &[Cell]| {
                let place = dot(minus(island[0], middle), step);
                for (cut, cells) in (0..).zip(&mut cuts) {
                    if (0..length).contains(&(place + cut * length / CUTS)) {
                        cells.extend(island);
                    }
                }
            };
            match scale {
                Some(scale) => for_each_island(&stretch, scale, monitor, |island, _| {
                    deal(island);
                    Ok(())
                })?,
                // Objects that lie very close together are one island, and take a straight cut.
                None => list(stretch.pattern())?.chunks(1).for_each(deal),
            }
            cuts.dedup();
            for mut cells in cuts.into_iter().filter(|cells| cells.len() as u128 == gain) {
                let one = stretch.with_cells(&cells, monitor)?;
                let Some((period, moved)) = one.recurrence(self.period.min(MAX_PERIOD), monitor)?
                else {
                    continue;
                };
                cells.extend(list(&one.pattern().translated(step.0, step.1)?)?);
                let two = stretch.with_cells(&cells, monitor)?;
                if two.population() == 2 * gain
                    && two.returns_after(period, monitor)? == Some(moved)
                {
                    return Layer::new(one, (period, moved), monitor);
                }
            }
        }
        Ok(None)
    }

    /// What moves by `source` and gives off `emits` in a period of the proof.
    fn emitter(
        &self,
        source: Offset,
        mut emits: Vec<Tally>,
        monitor: &mut Monitor,
    ) -> Result<Emitter, AdvanceError> {
        let place = self.vertex(source);
        let cells = self.late.pattern().cropped(self.separation.around(place));
        let (mut state, mut turn) = (self.late.clone(), 0);
        let (mut period, mut displacement) = (self.period, source);
        for parts in (2..=self.period).rev().filter(|&parts| self.period.is_multiple_of(parts)) {
            let (dx, dy) = (source.0 / parts as i64, source.1 / parts as i64);
            if along((0, 0), (dx, dy), parts as i64) != source
                || emits.iter().any(|tally| !tally.count.is_multiple_of(parts))
            {
                continue;
            }
            state.advance(self.period / parts - turn, monitor)?;
            turn = self.period / parts;
            let now = state.pattern().cropped(self.separation.around(along(place, (dx, dy), 1)));
            if state.background() == self.late.background() && now == cells.translated(dx, dy)? {
                (period, displacement) = (turn, (dx, dy));
                emits.iter_mut().for_each(|tally| tally.count /= parts);
                break;
            }
        }
        let kind = match source {
            (0, 0) => EmitterKind::Gun,
            _ if emits.iter().all(|tally| tally.kind == Kind::Spaceship) => EmitterKind::Rake,
            _ => EmitterKind::Puffer,
        };
        Ok(Emitter { kind, period, displacement, emits })
    }

    /// Where the end of a track has got to in the late state.
    fn vertex(&self, end: Offset) -> Cell {
        along(self.separation.centre, end, self.separation.periods as i64)
    }
}
