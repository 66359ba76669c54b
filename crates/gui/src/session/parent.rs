//! Stepping back, and past the start by looking for a parent.

use std::ops::ControlFlow;

use gridgame_core::study::{Goal, Reverse};

use super::Session;
use crate::prompt::Dialog;
use crate::snapshot::Snapshot;
use crate::task::Flow;
use crate::timeline::Change;
use crate::undo::Work;

impl Session {
    /// Whether there is an earlier turn, or a parent to look for.
    pub(crate) fn can_step_back(&self) -> bool {
        self.destination() > self.tab.work.timeline.earliest()
            || self.tab.work.now.universe.world().is_some()
    }

    pub(super) fn step_back(&mut self) {
        if !self.try_go_to(self.destination().saturating_sub(&1.into())) && self.can_step_back() {
            self.dialog = Some(Dialog::Parent);
        }
    }

    pub(super) fn find_parent(&mut self, wants_fewest: bool) {
        let Some(reverse) = self.tab.work.now.universe.world().map(Reverse::new) else {
            return self.warn("only two-state rules on the nearest cells can be run backwards");
        };
        self.halt();
        let work = move |flow: Flow| {
            let (goal, mut parent) = (Goal::default().with_fewest_cells(wants_fewest), None);
            let keep = |world: gridgame_core::World| {
                parent = Some(Snapshot::new(world.into()));
                ControlFlow::Continue(())
            };
            let conclusion = reverse.run(goal, keep, |_| flow()).map_err(|it| it.to_string())?;
            parent.ok_or_else(|| conclusion.to_string())
        };
        self.start_stoppable_job("Looking for a parent", work, |session, found| match found {
            Ok(parent) => session.start_from(parent),
            Err(why) => session.warn(why),
        });
    }

    fn start_from(&mut self, parent: Snapshot) {
        self.remember();
        self.tab.sheet.is_preview = false;
        self.tab.work =
            Work { selection: self.tab.work.selection, ..Work::new(Change::new(parent)) };
        self.follow();
        self.report(
            Some("This parent is the new start: one step leads to the old one.".into()),
            &[],
        );
    }
}
