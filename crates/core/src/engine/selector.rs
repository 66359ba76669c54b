//! The list of engines, and the choice among them.

use super::algorithm::{Algorithm, Candidate, Situation};
use super::{dense, hashlife, linear, sparse};
use crate::{Edges, Engine};

/// From the most specialised to the most general. `auto` takes the first that suits.
static ENGINES: &[Candidate] = &[linear::ENGINE, hashlife::ENGINE, sparse::ENGINE, dense::ENGINE];

impl Engine {
    /// [`Auto`](Self::Auto), and every engine that can be forced.
    pub fn all() -> impl Iterator<Item = Self> {
        let engines = [Self::Auto].into_iter().chain(ENGINES.iter().rev().map(|it| it.name));
        engines.filter(|engine| engine.runs(Edges::Dead) || engine.runs(Edges::Open))
    }

    /// Whether a world with these edges can be given to it.
    pub fn runs(self, edges: Edges) -> bool {
        self == Self::Auto || ENGINES.iter().any(|it| it.name == self && (it.runs)(edges))
    }
}

/// An engine at work.
pub(super) struct Running {
    pub(super) candidate: &'static Candidate,
    pub(super) algorithm: Box<dyn Algorithm>,
}

/// The engine to go on with, unless all that could run the world have `failed`.
pub(super) fn select(
    mut running: Option<&mut Running>,
    situation: &mut Situation,
    failed: &[Engine],
) -> Option<&'static Candidate> {
    let (wanted, edges) = (situation.task.settings.engine(), situation.task.edges);
    let mut left = ENGINES.iter().filter(|candidate| !failed.contains(&candidate.name));
    if wanted != Engine::Auto {
        return left.find(|candidate| candidate.name == wanted);
    }
    let best = left.clone().find(|candidate| match &mut running {
        Some(it) if it.candidate.name == candidate.name => it.algorithm.still_suits(situation),
        _ => (candidate.suits)(situation),
    });
    // What one engine cannot hold, another may, however slowly.
    best.or_else(|| left.find(|candidate| (candidate.runs)(edges)))
}
