//! What each thread does: swap borders, look for a repeat, make a pass.

use super::plan::Plan;
use super::row::RowRule;
use super::slab::Slab;
use super::team::Link;
use crate::engine::buffer::Buffer;
use crate::engine::logic::{Logic, RuleKernel};
use crate::engine::repeat::Schedule;
use crate::engine::simd::{Block, RowCode, Simd};

/// A slab's share of the search for a cycle. All slabs keep the same schedule.
#[derive(Clone)]
pub(super) struct Lookout {
    schedule: Schedule,
    saved: Option<Buffer<Block>>,
    /// The row that differed last time, and probably will again.
    telling_row: usize,
}

impl Lookout {
    pub(super) fn new(plan: &Plan) -> Self {
        let schedule = match plan.layout.depth {
            // On a tiny grid, comparing every turn would cost a twentieth.
            1 => Schedule::new(8, 2),
            // The first save of a large grid faults in fresh pages, which a short run should be spared.
            depth => Schedule::new(depth as u64, 64),
        };
        Self { schedule, saved: None, telling_row: 0 }
    }

    /// Compares and saves, if either is due, and tells how long ago the slab was the same.
    #[inline(always)]
    fn look(&mut self, plan: &Plan, slab: &Slab) -> Option<u64> {
        let age = self.schedule.comparison();
        let is_repeat = age.is_some() && self.matches(plan, slab);
        if self.schedule.take_save() {
            self.save(plan, slab);
        }
        age.filter(|_| is_repeat)
    }

    #[inline(always)]
    fn save(&mut self, plan: &Plan, slab: &Slab) {
        let len = plan.layout.columns.len;
        // Without the memory no repeat is ever seen, and the run goes on turn by turn.
        self.saved = self.saved.take().or_else(|| Buffer::zeroed(slab.own.len() * len));
        for (own, row) in
            self.saved.iter_mut().flat_map(|saved| saved.chunks_exact_mut(len).enumerate())
        {
            row.iter_mut()
                .zip(slab.cleaned_row(plan, own))
                .for_each(|(saved, block)| *saved = block);
        }
    }

    #[inline(always)]
    fn matches(&mut self, plan: &Plan, slab: &Slab) -> bool {
        let Some(saved) = &self.saved else {
            return false;
        };
        for own in (self.telling_row..slab.own.len()).chain(0..self.telling_row) {
            for (block, saved) in
                slab.cleaned_row(plan, own).zip(&saved[own * plan.layout.columns.len..])
            {
                if block.combine(saved, |a, b| a ^ b).0.iter().fold(0, |all, word| all | word) != 0
                {
                    self.telling_row = own;
                    return false;
                }
            }
        }
        true
    }
}

/// How a call to advance ended.
#[derive(Clone, Copy)]
pub(crate) struct Advanced {
    pub(crate) turns: u64,
    /// The grid is now as it was this many turns ago, which ended the call early.
    pub(crate) repeat: Option<u64>,
}

pub(super) struct Worker<'a> {
    pub(super) plan: &'a Plan,
    pub(super) code: Option<&'a RowCode>,
    pub(super) slab: &'a mut Slab,
    pub(super) lookout: Option<&'a mut Lookout>,
    pub(super) link: Link<'a>,
    pub(super) turns: u64,
}

impl RuleKernel for Worker<'_> {
    type Output = Advanced;

    #[inline(always)]
    fn run<S: Simd, L: Logic>(self, simd: S, logic: &L) -> Advanced {
        let Self { plan, code, slab, mut lookout, mut link, turns } = self;
        let rule = RowRule::new(simd, logic, code);
        let mut done = 0;
        while done < turns {
            let (mut repeat, mut end) = (None, turns);
            if let Some(lookout) = &mut lookout {
                repeat = lookout.look(plan, slab);
                end = end.min(done.saturating_add(lookout.schedule.until_next()));
            }
            let start = done;
            while done < end {
                if link.exchange(simd, plan, slab, done == start && repeat.is_some()) {
                    return Advanced { turns: done, repeat };
                }
                let now = (end - done).min(plan.layout.depth as u64);
                slab.pass(&rule, plan, now as usize);
                done += now;
            }
            if let Some(lookout) = &mut lookout {
                lookout.schedule.record(done - start);
            }
        }
        Advanced { turns, repeat: None }
    }
}
