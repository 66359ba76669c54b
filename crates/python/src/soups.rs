//! The census of random soups.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use gridgame_core::study::{self, SoupSymmetry, Soups};
use gridgame_formats::picture::write_census_png;
use gridgame_formats::{read_census, write_census};
use pyo3::prelude::*;

use crate::control::{Control, in_background};
use crate::error::{Error, Result};
use crate::files::Content;
use crate::study::two_state;
use crate::universe::Universe;

/// How often a search shows what it has.
const SHOW_EVERY: Duration = Duration::from_millis(250);

/// A pickle of it is its JSON, which carries a version.
#[pyclass(frozen, module = "gridgame._native")]
pub(crate) struct Census(Mutex<study::Census>);

#[pymethods]
impl Census {
    #[new]
    #[pyo3(signature = (content, origin = None))]
    fn read(content: &[u8], origin: Option<&str>) -> Result<Self> {
        let census = read_census(content).map_err(|error| Error::within(&error, origin))?;
        Ok(Self(census.into()))
    }

    fn __getnewargs__(&self) -> Result<(Vec<u8>,)> {
        Ok((self.json()?,))
    }

    /// With no soup played yet, under the rule of `plane`.
    #[staticmethod]
    fn empty(
        py: Python<'_>,
        root: String,
        plane: &Universe,
        symmetry: &str,
        max_turns: u64,
    ) -> Result<Self> {
        let rule = two_state(plane.snapshot(py)?, Default::default(), "soups")?.rule();
        let symmetry = SoupSymmetry::from_name(symmetry).ok_or_else(|| {
            let names = SoupSymmetry::all().map(SoupSymmetry::name).collect::<Vec<_>>().join(", ");
            Error::value(format!("symmetry is {symmetry:?}, but must be one of {names}"))
        })?;
        let soups = Soups::new(root).with_rule(rule).with_symmetry(symmetry);
        Ok(Self(study::Census::new(soups.with_max_turns(max_turns)).into()))
    }

    fn copy(&self) -> Self {
        Self(self.with(|census| census.clone()).into())
    }

    fn json(&self) -> Result<Vec<u8>> {
        let mut content = Content::default();
        self.with(|census| write_census(census, &mut content))?;
        Ok(content.0)
    }

    fn __str__(&self) -> String {
        self.with(|census| census.to_string())
    }

    fn played(&self) -> u64 {
        self.with(|census| census.played())
    }

    fn ranges(&self) -> Vec<(u64, u64)> {
        self.with(|census| census.ranges().iter().map(|range| (range.start, range.end)).collect())
    }

    fn explodes(&self) -> Option<bool> {
        self.with(|census| census.explodes())
    }

    fn merge(&self, other: &Self, context: &str) -> Result {
        let other = other.with(|census| census.clone());
        let merged = self.with(|census| census.merge(&other));
        merged.map_err(|error| Error::value(format!("{context}: {error}")))
    }

    fn soup(&self, number: u64) -> Universe {
        gridgame_core::Universe::from(self.with(|census| census.soups().world(number))).into()
    }

    fn picture(&self, py: Python<'_>) -> Result<Vec<u8>> {
        let (census, mut content) = (self.with(|census| census.clone()), Content::default());
        in_background(py, move |_| Ok(write_census_png(&census, &mut content).map(|()| content.0)?))
    }

    /// Keeps what it has played, however it ends. Now and then it brings itself up to date, and
    /// calls `show`.
    fn search(
        &self,
        py: Python<'_>,
        numbers: (u64, u64),
        control: &Control,
        show: Option<Py<PyAny>>,
    ) -> Result {
        let (mut working, mut shown) = (self.with(|census| census.clone()), Instant::now());
        let mut raised = None;
        let outcome = control.run(py, |settings, poller| {
            let each = |census: &study::Census| {
                if let Some(show) = show.as_ref().filter(|_| shown.elapsed() >= SHOW_EVERY) {
                    self.with(|own| own.clone_from(census));
                    raised = Python::try_attach(|py| show.call0(py).err()).flatten();
                    shown = Instant::now();
                }
                if raised.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            Ok(working.search(numbers.0..numbers.1, settings, each, |_| poller.flow())?)
        });
        self.with(|own| *own = working);
        raised.map_or(outcome, |error| Err(error.into()))
    }
}

impl Census {
    fn with<T>(&self, work: impl FnOnce(&mut study::Census) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
