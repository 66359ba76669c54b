//! How slabs swap their border rows: with themselves, or between threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock};

use super::plan::Plan;
use super::saved::SavedRows;
use super::slab::Slab;
use crate::engine::simd::{Block, Simd};
use crate::runtime::spin_until;

/// A worker's way to reach the other slabs.
pub(super) enum Link<'a> {
    /// There are none.
    Alone,
    Shared {
        exchange: &'a Exchange,
        round: usize,
    },
}

impl Link<'_> {
    /// Renews the halo rows of `slabs`, and tells whether all workers voted yes.
    #[inline(always)]
    pub(super) fn exchange<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        slabs: &mut [(Slab, SavedRows)],
        vote: bool,
    ) -> bool {
        let Self::Shared { exchange, round } = self else {
            slabs[0].0.mirror_itself(simd, plan);
            return vote;
        };
        *round += 1;
        for (slab, _) in &*slabs {
            let own = &exchange.outboxes[slab.index][*round % 2];
            slab.send(plan, &mut own.rows.write().unwrap_or_else(PoisonError::into_inner));
            own.vote.store(vote, Ordering::Relaxed);
            own.round.store(*round, Ordering::Release);
        }

        let mut unanimous = true;
        for (sender, outboxes) in exchange.outboxes.iter().enumerate() {
            let outbox = &outboxes[*round % 2];
            spin_until(|| outbox.round.load(Ordering::Acquire) == *round);
            unanimous &= outbox.vote.load(Ordering::Relaxed);
            for (slab, _) in &mut *slabs {
                if plan.slabs[slab.index].senders.contains(&sender) {
                    let rows = outbox.rows.read().unwrap_or_else(PoisonError::into_inner);
                    slab.receive(simd, plan, sender, &rows);
                }
            }
        }
        unanimous
    }
}

/// Each slab has two outboxes and uses them in turn. No worker gets more than a round ahead, so an
/// outbox is never rewritten while it is being read.
pub(super) struct Exchange {
    outboxes: Vec<[Outbox; 2]>,
}

#[repr(align(128))]
struct Outbox {
    round: AtomicUsize,
    vote: AtomicBool,
    rows: RwLock<Vec<Block>>,
}

impl Exchange {
    pub(super) fn new(plan: &Plan) -> Self {
        let outbox = |slab: usize| {
            let blocks = plan.slabs[slab].outbox.len() * plan.layout.stride();
            let rows = RwLock::new(vec![Block::ZERO; blocks]);
            Outbox { round: AtomicUsize::new(0), vote: AtomicBool::new(false), rows }
        };
        Self { outboxes: (0..plan.slabs.len()).map(|slab| [outbox(slab), outbox(slab)]).collect() }
    }
}
