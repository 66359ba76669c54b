//! The first few outcomes in some order.

use clap::ValueEnum;
use gridgame_core::study::Outcome;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(super) enum Key {
    Kind,
    #[value(alias = "settles_at")]
    SettlesAt,
    Period,
    Population,
    Activity,
}

impl Key {
    fn of(self, outcome: &Outcome) -> Option<u64> {
        match self {
            Self::Kind => Some(outcome.kind as u64),
            Self::SettlesAt => outcome.cycle.map(|cycle| cycle.settles_at),
            Self::Period => outcome.cycle.map(|cycle| cycle.period),
            Self::Population => Some(outcome.population),
            // Floats that are not negative are in the order of their bits.
            Self::Activity => Some(outcome.activity.to_bits()),
        }
    }
}

/// Equal outcomes stay in the order in which they came.
pub(super) struct Ranking {
    key: Key,
    reverse: bool,
    keep: usize,
    outcomes: Vec<Outcome>,
}

impl Ranking {
    pub(super) fn new(key: Key, reverse: bool, keep: usize) -> Self {
        Self { key, reverse, keep, outcomes: Vec::new() }
    }

    pub(super) fn most_held(&self) -> usize {
        2 * self.keep
    }

    pub(super) fn add(&mut self, outcome: Outcome) {
        self.outcomes.push(outcome);
        if self.outcomes.len() >= self.most_held() {
            self.prune();
        }
    }

    pub(super) fn finish(mut self) -> Vec<Outcome> {
        self.prune();
        self.outcomes
    }

    fn prune(&mut self) {
        self.outcomes.sort_by_key(|outcome| {
            let value = self.key.of(outcome);
            (value.is_none(), value.map(|it| if self.reverse { !it } else { it }))
        });
        self.outcomes.truncate(self.keep);
    }
}
