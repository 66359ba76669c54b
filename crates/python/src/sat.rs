//! Parents, and patterns to order.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::time::Duration;

use gridgame_core::World;
use gridgame_core::study::{BoxSymmetry, Conclusion, Find, Goal, Reverse};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::control::{Control, Poller};
use crate::error::{Error, Result};
use crate::study::two_state;
use crate::universe::Universe;

/// The number of results, how the search ended, and that in words.
type Ended = (u64, &'static str, String);

/// The results, whether those with the fewest cells, and the seconds.
type Wanted = (NonZeroU64, bool, Option<f64>);

enum Question {
    Reverse(Reverse),
    Find(Find),
}

/// A question for the solver. It keeps to the memory of the `Control` that it was made with.
#[pyclass(frozen, module = "gridgame._native")]
pub(crate) struct Problem(Question);

#[pymethods]
impl Problem {
    #[staticmethod]
    fn reverse(
        py: Python<'_>,
        end: &Universe,
        turns: u64,
        margin: Option<u64>,
        control: &Control,
    ) -> Result<Self> {
        let end = end.snapshot(py)?;
        let end = control.run(py, |settings, _| two_state(end, settings, "reverse"))?;
        let reverse = Reverse::new(&end).with_turns(turns);
        Ok(Self(Question::Reverse(margin.into_iter().fold(reverse, Reverse::with_margin))))
    }

    /// The rule is that of the `plane`.
    #[staticmethod]
    fn find(
        py: Python<'_>,
        plane: &Universe,
        size: (usize, usize),
        motion: (u64, (i64, i64)),
        symmetry: &str,
        control: &Control,
    ) -> Result<Self> {
        let plane = plane.snapshot(py)?;
        let plane = control.run(py, |settings, _| two_state(plane, settings, "find"))?;
        let find = Find::new(plane.rule(), size, motion.0)
            .with_displacement(motion.1)
            .with_symmetry(symmetry_named(symmetry)?)
            .with_settings(plane.settings());
        Ok(Self(Question::Find(find)))
    }

    /// The results go into `found` however the search ends.
    fn solve(
        &self,
        py: Python<'_>,
        wanted: Wanted,
        found: &Bound<'_, PyList>,
        control: &Control,
    ) -> Result<Ended> {
        let goal = Goal::default()
            .with_results(wanted.0)
            .with_fewest_cells(wanted.1)
            .with_time_limit(wanted.2.map(Duration::from_secs_f64));
        let mut worlds = Vec::new();
        let conclusion = control.run(py, |_, poller| {
            let keep = |world: World| {
                worlds.push(world);
                ControlFlow::Continue(())
            };
            Ok(match &self.0 {
                Question::Reverse(reverse) => reverse.run(goal, keep, |_| poller.flow()),
                Question::Find(find) => find.run(goal, keep, |_| poller.flow()),
            }?)
        });
        for world in worlds {
            found.append(Universe::from(gridgame_core::Universe::from(world)))?;
        }
        conclusion.map(ended)
    }

    fn count(&self, py: Python<'_>, seconds: Option<f64>, control: &Control) -> Result<Ended> {
        let Question::Reverse(reverse) = &self.0 else {
            return Err(Error::value("only parents are counted"));
        };
        let time_limit = seconds.map(Duration::from_secs_f64);
        control.run(py, |_, poller| Ok(ended(reverse.count(time_limit, |_| poller.flow())?)))
    }

    fn dimacs(&self, py: Python<'_>, control: &Control) -> Result<Vec<u8>> {
        let encode = |poller: &mut Poller| match &self.0 {
            Question::Reverse(reverse) => reverse.to_dimacs(|_| poller.flow()),
            Question::Find(find) => find.to_dimacs(|_| poller.flow()),
        };
        control.run(py, |_, poller| Ok(encode(poller)?.into_bytes()))
    }
}

fn ended(conclusion: Conclusion) -> Ended {
    (conclusion.found, conclusion.ending.name(), conclusion.to_string())
}

fn symmetry_named(name: &str) -> Result<BoxSymmetry> {
    let all = BoxSymmetry::ALL.iter().copied();
    all.clone().find(|symmetry| symmetry.name() == name).ok_or_else(|| {
        let names: Vec<_> = all.map(BoxSymmetry::name).collect();
        Error::value(format!("symmetry is {name:?}, but must be one of {names:?}"))
    })
}
