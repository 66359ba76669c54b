//! What an analysis finds.

use std::ops::RangeInclusive;

use super::activity::Activity;
use super::census::census;
use super::escape::Escape;
use super::{Emitter, Speed, Tally};
use crate::progress::Monitor;
use crate::study::cycle::{Cycle, Kind, Orbit};
use crate::{AdvanceError, BigUint, Count, Rule};

/// What becomes of a run. It prints as a short report.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The outcome.
    pub kind: Kind,
    /// The cycle, unless the run is unsettled.
    ///
    /// If it escapes, this starts at the first turn from which debris and ships each go their own
    /// way. The period is that of the debris or, if there is none, of all the ships together.
    pub cycle: Option<Cycle>,
    /// The limit that was set.
    pub max_turns: u64,
    /// The live cells on the turn at which the run settles, or else at the limit.
    pub population: Count,
    /// The fewest and the most live cells once it has settled.
    pub population_range: Option<RangeInclusive<Count>>,
    /// The code of all that is left, if it repeats as a whole on the open plane and is small enough
    /// to have one.
    pub apgcode: Option<String>,
    /// The everyday name that goes with the code, such as `glider`.
    pub name: Option<&'static str>,
    /// The objects that are left on the open plane, the commonest first. It is empty for a pattern
    /// of more than 2^21 cells or with a period above 2^20.
    pub census: Vec<Tally>,
    /// Whether an unsettled run on the open plane is proved to grow for ever, at a steady rate.
    pub grows: bool,
    /// The guns, puffers and rakes of a run that grows. It is empty if some of the growth is not a
    /// stream of separate objects, as with a wickstretcher.
    pub emitters: Vec<Emitter>,
    /// The least and the greatest rule of the rule's own family under which every turn of a settled
    /// run is the same. So it is under every rule between them, and no other of the family.
    ///
    /// Like the heat and the rest, it is only for two-state 3x3 rules, and for runs of up to about
    /// 2^20 live cells summed over the turns.
    pub rule_range: Option<(Rule, Rule)>,
    pub(super) activity: Option<Activity>,
}

impl Analysis {
    /// The speed of a spaceship.
    pub fn speed(&self) -> Option<Speed> {
        let cycle = self.cycle?;
        Some(Speed::new(cycle.displacement, cycle.period)).filter(Speed::is_moving)
    }

    /// The mean number of cells that change in a turn, for what repeats as a whole.
    pub fn heat(&self) -> Option<f64> {
        Some(self.activity?.changes as f64 / self.cycle?.period as f64)
    }

    /// Of the cells that ever live in a still life or an oscillator, the share that change.
    pub fn volatility(&self) -> Option<f64> {
        self.activity.filter(|it| it.active > 0).map(|it| it.rotor as f64 / it.active as f64)
    }

    /// Of the same cells, the share whose own period is the whole one.
    pub fn strict_volatility(&self) -> Option<f64> {
        self.activity.filter(|it| it.active > 0).map(|it| it.strict as f64 / it.active as f64)
    }

    /// The *mod*: the turns after which a pattern on the open plane is first back in shape, perhaps
    /// rotated or reflected. It divides the period.
    pub fn mod_period(&self) -> Option<u64> {
        self.activity?.mod_period
    }

    /// `state` is the first of the cycle, or the one at the limit.
    pub(super) fn new(
        cycle: Option<Cycle>,
        state: &impl Orbit,
        max_turns: u64,
        monitor: &mut Monitor,
    ) -> Result<Self, AdvanceError> {
        let population = state.population();
        let (mut phase, mut least, mut most) = (state.clone(), population, population);
        for _ in 1..cycle.map_or(0, |cycle| cycle.period) {
            phase.advance(1, monitor)?;
            let population = phase.population();
            (least, most) = (least.min(population), most.max(population));
        }
        let count = |cells: u128| Count::from(BigUint::from(cells));
        Ok(Self {
            kind: Kind::of(cycle, most > 0),
            cycle,
            max_turns,
            population: count(population),
            population_range: cycle.map(|_| count(least)..=count(most)),
            apgcode: None,
            name: None,
            census: Vec::new(),
            grows: false,
            emitters: Vec::new(),
            rule_range: None,
            activity: None,
        })
    }

    pub(super) fn of_escape(
        cycle: Cycle,
        escape: &Escape,
        max_turns: u64,
        monitor: &mut Monitor,
    ) -> Result<Self, AdvanceError> {
        let (least, most) = escape.population_range(monitor)?.into_inner();
        Ok(Self {
            kind: Kind::Escapes,
            cycle: Some(cycle),
            max_turns,
            population: escape.population(cycle.settles_at as i64).into(),
            population_range: Some(least.into()..=most.into()),
            apgcode: None,
            name: None,
            census: census(&escape.layers, monitor)?,
            grows: false,
            emitters: Vec::new(),
            rule_range: None,
            activity: None,
        })
    }
}
