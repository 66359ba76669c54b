//! How slabs swap their border rows: with themselves, or between threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock};

use super::plan::Plan;
use super::slab::Slab;
use crate::engine::simd::{Block, Simd};

/// A slab's way to reach the others.
pub(super) enum Link<'a> {
    Alone,
    Member { team: &'a Team, round: usize },
}

impl Link<'_> {
    /// Renews the slab's halo rows, and tells whether all slabs voted yes.
    #[inline(always)]
    pub(super) fn exchange<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        slab: &mut Slab,
        vote: bool,
    ) -> bool {
        let (team, round) = match self {
            Self::Member { team, round } => (team, round),
            Self::Alone => {
                slab.mirror_itself(simd, plan);
                return vote;
            }
        };
        *round += 1;
        let own = &team.members[slab.index][*round % 2];
        slab.send(plan, &mut own.outbox.write().unwrap_or_else(PoisonError::into_inner));
        own.vote.store(vote, Ordering::Relaxed);
        own.round.store(*round, Ordering::Release);

        let mut unanimous = true;
        for (sender, member) in team.members.iter().enumerate() {
            let post = &member[*round % 2];
            post.wait_for(*round);
            unanimous &= post.vote.load(Ordering::Relaxed);
            if plan.slabs[slab.index].senders.contains(&sender) {
                slab.receive(
                    simd,
                    plan,
                    sender,
                    &post.outbox.read().unwrap_or_else(PoisonError::into_inner),
                );
            }
        }
        unanimous
    }
}

/// Each member has two posts and uses them in turn. Nobody gets more than a round ahead, so a post
/// is never rewritten while it is being read.
pub(super) struct Team {
    members: Vec<[Post; 2]>,
}

#[repr(align(128))]
struct Post {
    round: AtomicUsize,
    vote: AtomicBool,
    outbox: RwLock<Vec<Block>>,
}

impl Team {
    pub(super) fn new(plan: &Plan) -> Self {
        let post = |slab: usize| Post {
            round: AtomicUsize::new(0),
            vote: AtomicBool::new(false),
            outbox: RwLock::new(vec![
                Block::ZERO;
                plan.slabs[slab].outbox.len() * plan.layout.stride()
            ]),
        };
        Self { members: (0..plan.slabs.len()).map(|slab| [post(slab), post(slab)]).collect() }
    }
}

impl Post {
    /// A pass takes microseconds, which is less than it takes to wake a sleeping thread.
    fn wait_for(&self, round: usize) {
        let mut spins = 0u32;
        while self.round.load(Ordering::Acquire) != round {
            spins = spins.saturating_add(1);
            if spins < 500 {
                std::hint::spin_loop();
            } else {
                std::thread::yield_now();
            }
        }
    }
}
