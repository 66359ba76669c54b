//! The cells behind a `gridgame.World`.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, TryLockError};
use std::time::{Duration, Instant};

use gridgame_core::{Lattice, PasteMode, Rect, Transform};
use gridgame_formats::{AutomatonSpec, CheckpointCodec, Document, Overrides};
use numpy::{PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::control::{Control, Poller, in_background, is_in_handler, released};
use crate::convert::{Cells, Natural, bands, integer};
use crate::error::{Error, Result};
use crate::rule::{NAMED_EDGES, Rule, edges_named};

type Inner = gridgame_core::Universe;

/// x, y, width and height.
type Region = (i64, i64, u64, u64);

const TRANSFORMS: [(&str, Transform); 4] = [
    ("clockwise", Transform::Clockwise),
    ("anticlockwise", Transform::Anticlockwise),
    ("flip-x", Transform::FlipX),
    ("flip-y", Transform::FlipY),
];

/// How long a lock may seem to be another process's before it is given up.
const PATIENCE: Duration = Duration::from_secs(1);

/// Threads take turns at it.
#[pyclass(frozen, module = "gridgame._native")]
pub(crate) struct Universe {
    inner: Mutex<Inner>,
    /// The process that took the lock last.
    process: AtomicU32,
}

#[pymethods]
impl Universe {
    #[staticmethod]
    fn from_snapshot(py: Python<'_>, bytes: PyBackedBytes) -> Result<Self> {
        in_background(py, move |_| Ok(CheckpointCodec::read_snapshot(&bytes[..])?.into()))
    }

    fn to_snapshot(&self, py: Python<'_>) -> Result<Vec<u8>> {
        let (universe, mut bytes) = (self.snapshot(py)?, Vec::new());
        in_background(py, move |_| {
            CheckpointCodec::write_snapshot(&universe, &mut bytes)?;
            Ok(bytes)
        })
    }

    fn copy(&self, py: Python<'_>) -> Result<Self> {
        self.snapshot(py).map(Self::from)
    }

    fn advance(&self, py: Python<'_>, turns: Natural, control: &Control) -> Result {
        control.run(py, |settings, poller| {
            self.locked(poller, |universe, poller| {
                universe.set_settings(settings)?;
                Ok(universe.advance_with(turns.0, |_| poller.flow())?)
            })
        })
    }

    /// With a suffix only for the edges that have no name to be asked for by.
    fn rule(&self, py: Python<'_>) -> Result<Rule> {
        self.look(py, |universe| match NAMED_EDGES.contains(&universe.edges()) {
            true => Rule(universe.automaton().into()),
            false => Rule(AutomatonSpec::of(universe)),
        })
    }

    /// Gives the notes on it.
    fn change(
        &self,
        py: Python<'_>,
        rule: Option<&Rule>,
        edges: Option<&str>,
    ) -> Result<Vec<String>> {
        let overrides = overrides(rule, edges)?;
        self.with(py, |universe, _| {
            let document = Document::from(universe.clone()).with(&overrides)?;
            *universe = document.universe()?;
            Ok(document.notes)
        })
    }

    fn states(&self, py: Python<'_>) -> Result<usize> {
        self.look(py, |universe| universe.automaton().states())
    }

    fn edges(&self, py: Python<'_>) -> Result<&'static str> {
        self.look(py, |universe| universe.edges().name())
    }

    fn shape(&self, py: Python<'_>) -> Result<Option<(usize, usize)>> {
        self.look(py, |universe| universe.size().map(|(width, height)| (height, width)))
    }

    fn turn(&self, py: Python<'_>) -> Result<Natural> {
        self.look(py, |universe| Natural(universe.turn().clone()))
    }

    fn set_turn(&self, py: Python<'_>, turn: Natural) -> Result {
        self.look(py, |universe| universe.set_turn(turn.0))
    }

    fn has_live_background(&self, py: Python<'_>) -> Result<bool> {
        self.look(py, |universe| universe.has_live_background())
    }

    fn population(&self, py: Python<'_>) -> Result<Natural> {
        self.look(py, |universe| Natural(universe.population()))
    }

    fn populations(&self, py: Python<'_>) -> Result<Vec<Natural>> {
        self.look(py, |universe| universe.populations().into_iter().map(Natural).collect())
    }

    fn bounds<'py>(&self, py: Python<'py>) -> PyResult<Option<impl IntoPyObject<'py>>> {
        let Some(bounds) = self.look(py, |universe| universe.bounds())? else {
            return Ok(None);
        };
        let (x, y) = (integer(py, &bounds.x)?, integer(py, &bounds.y)?);
        Ok(Some((x, y, Natural(bounds.width), Natural(bounds.height))))
    }

    fn get(&self, py: Python<'_>, x: i64, y: i64) -> Result<u8> {
        self.look(py, |universe| universe.get(x, y))
    }

    fn set(&self, py: Python<'_>, x: i64, y: i64, state: u8) -> Result {
        self.with(py, |universe, _| Ok(universe.set(x, y, state)?))
    }

    fn read(&self, x: i64, y: i64, mut window: PyReadwriteArray2<'_, u8>) -> Result {
        let (py, height, width) = (window.py(), window.shape()[0], window.shape()[1]);
        let states = window.as_slice_mut().map_err(PyErr::from)?;
        self.with(py, |universe, poller| {
            for rows in bands(width, height) {
                poller.poll()?;
                let band = Rect::new(x, y + rows.start as i64, width as u64, rows.len() as u64);
                let bytes = universe.read(band)?.to_bytes();
                states[rows.start * width..rows.end * width].copy_from_slice(&bytes);
            }
            Ok(())
        })
    }

    fn write(&self, py: Python<'_>, x: i64, y: i64, cells: Cells) -> Result {
        self.with(py, |universe, _| Ok(universe.write(x, y, &cells.0)?))
    }

    fn erase(&self, py: Python<'_>, x: i64, y: i64, width: u64, height: u64) -> Result {
        self.look(py, |universe| universe.erase(Rect::new(x, y, width, height)))
    }

    fn paste(
        &self,
        py: Python<'_>,
        source: &Self,
        rect: Region,
        place: (i64, i64),
        mode: &str,
    ) -> Result {
        let mode = choice("mode", mode, PasteMode::ALL.iter().map(|&mode| (mode.name(), mode)))?;
        let clip = source.with(py, |source, _| Ok(source.copy(rect_of(rect))?))?;
        self.with(py, |universe, _| Ok(universe.paste(&clip, place.0, place.1, mode)?))
    }

    fn transform(&self, py: Python<'_>, rect: Region, how: &str, hexagons: bool) -> Result<Region> {
        let lattice = if hexagons { Lattice::Hexagonal } else { Lattice::Square };
        let how = choice("how", how, TRANSFORMS.into_iter())?;
        self.with(py, |universe, _| {
            Ok(region_of(universe.transform(rect_of(rect), how, lattice)?))
        })
    }

    fn advance_part(
        &self,
        py: Python<'_>,
        rect: Region,
        is_inside: bool,
        turns: Natural,
        control: &Control,
    ) -> Result<Region> {
        control.run(py, |settings, poller| {
            self.locked(poller, |universe, poller| {
                universe.set_settings(settings)?;
                let (part, observer) = (rect_of(rect), |_: &_| poller.flow());
                Ok(match is_inside {
                    true => region_of(universe.advance_inside(part, turns.0, observer)?),
                    false => universe.advance_outside(part, turns.0, observer).map(|()| rect)?,
                })
            })
        })
    }

    fn same_cells(&self, py: Python<'_>, other: &Self) -> Result<bool> {
        let other = other.snapshot(py)?;
        self.look(py, |universe| universe.same_cells(&other))
    }

    fn equals(&self, py: Python<'_>, other: &Self) -> Result<bool> {
        let other = other.snapshot(py)?;
        self.look(py, |own| {
            (own.edges(), own.turn()) == (other.edges(), other.turn())
                && own.automaton().same_rule(&other.automaton())
                && own.same_cells(&other)
        })
    }
}

impl Universe {
    /// A cheap copy, so that long work keeps no other thread waiting.
    pub(crate) fn snapshot(&self, py: Python<'_>) -> Result<Inner> {
        self.look(py, |universe| universe.clone())
    }

    fn look<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Inner) -> T + Send,
    ) -> Result<T> {
        self.with(py, |universe, _| Ok(work(universe)))
    }

    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Inner, &mut Poller) -> Result<T> + Send,
    ) -> Result<T> {
        released(py, |poller| self.locked(poller, work))
    }

    /// A plain `lock` would not hear Ctrl-C. It would wait for ever in a signal handler of the thread
    /// that holds it, and after a `fork` that left that thread behind.
    fn locked<T>(
        &self,
        poller: &mut Poller,
        work: impl FnOnce(&mut Inner, &mut Poller) -> Result<T>,
    ) -> Result<T> {
        let (process, mut waiting) = (std::process::id(), None);
        loop {
            match self.inner.try_lock() {
                Ok(mut universe) => {
                    self.process.store(process, Relaxed);
                    return work(&mut universe, poller);
                }
                Err(TryLockError::Poisoned(_)) => return Err(Error::bug()),
                Err(TryLockError::WouldBlock) if is_in_handler() => {
                    return Err(Error::value(
                        "a signal handler cannot use a world that is running",
                    ));
                }
                Err(TryLockError::WouldBlock) => poller.poll()?,
            }
            // A thread of this process that has just taken the lock says so within moments.
            let is_inherited = self.process.load(Relaxed) != process;
            if is_inherited && waiting.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
                return Err(Error::value("the world was running when this process was forked"));
            }
            std::thread::sleep(Duration::from_micros(100));
        }
    }
}

impl From<Inner> for Universe {
    fn from(universe: Inner) -> Self {
        Self { inner: universe.into(), process: std::process::id().into() }
    }
}

fn rect_of((x, y, width, height): Region) -> Rect {
    Rect::new(x, y, width, height)
}

fn region_of(rect: Rect) -> Region {
    (rect.x, rect.y, rect.width, rect.height)
}

fn choice<T>(
    argument: &str,
    given: &str,
    choices: impl Iterator<Item = (&'static str, T)> + Clone,
) -> Result<T> {
    let found = choices.clone().find(|(name, _)| *name == given);
    found.map(|(_, choice)| choice).ok_or_else(|| {
        let names = Vec::from_iter(choices.map(|(name, _)| format!("'{name}'"))).join(", ");
        Error::value(format!("{argument} is {given:?}, but must be one of {names}"))
    })
}

pub(crate) fn overrides(rule: Option<&Rule>, edges: Option<&str>) -> Result<Overrides> {
    let mut overrides = Overrides::default();
    overrides.automaton = rule.map(|rule| rule.0.clone());
    overrides.edges = edges.map(|name| edges_named(name, rule)).transpose()?;
    Ok(overrides)
}
