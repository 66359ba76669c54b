//! Finding out, on the side, whether the run repeats.
//!
//! A search plays the run again, which a large world cannot afford. So it gets only a moment,
//! unless the engine has already proven that there is a repeat to find.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use gridgame_core::Progress;
use gridgame_core::study::{Cycle, analyze_universe, find_cycle};
use web_time::Instant;

use super::Session;
use crate::task::Task;
use crate::text;
use crate::timeline::Revision;

/// A moment also takes a few reports of progress, as a busy machine may let the time pass unused.
const MOMENT: Duration = Duration::from_millis(80);
const LEAST_REPORTS: u32 = 4;

/// A search covers this many times the turns that have been played, so that few are needed.
const LOOK_AHEAD: u64 = 8;

#[derive(Debug, Default)]
pub(super) struct RepeatSearch {
    /// The change whose run is searched.
    of: Option<Revision>,
    /// The turns after it that need no further search.
    covered: u64,
    found: Option<Cycle>,
    /// It reports nothing if its moment ran out.
    task: Option<Task<Option<Cycle>>>,
    is_proven: bool,
}

impl RepeatSearch {
    pub(super) fn is_searching(&self) -> bool {
        self.task.is_some()
    }

    pub(super) fn stop(&mut self) {
        if self.task.take().is_some() {
            (self.covered, self.is_proven) = (0, false);
        }
    }
}

impl Session {
    /// `proven` is a number of turns after which the present cells come back.
    pub(super) fn search_for_repeat(&mut self, proven: Option<u64>) {
        let change = self.tab.work.timeline.change_before(self.tab.work.now.turn());
        let search = &mut self.tab.repeat;
        if search.of != Some(change.revision) {
            *search = RepeatSearch { of: Some(change.revision), ..RepeatSearch::default() };
        }
        let played =
            self.tab.work.now.turn().saturating_sub(change.turn()).to_u64().unwrap_or(u64::MAX);
        let is_due = proven.is_some() || played > search.covered && search.task.is_none();
        if !is_due || search.is_proven || search.found.is_some() {
            return;
        }
        search.is_proven = proven.is_some();
        search.covered = played.saturating_mul(LOOK_AHEAD).saturating_add(proven.unwrap_or(0));
        let (start, turns) = (Arc::clone(&change.snapshot), search.covered);
        search.task = Some(Task::spawn(&self.waker, move |link| {
            let (began, mut reports) = (Instant::now(), 0);
            let observer = |_: &Progress| {
                reports += 1;
                let is_over =
                    proven.is_none() && reports > LEAST_REPORTS && began.elapsed() > MOMENT;
                if is_over { ControlFlow::Break(()) } else { link.flow() }
            };
            let cycle = match start.universe.world() {
                Some(world) => find_cycle(world, turns, observer),
                None => analyze_universe(&start.universe, turns, observer).map(|found| found.cycle),
            };
            if let Ok(cycle) = cycle {
                link.post(cycle);
            }
        }));
    }

    pub(super) fn poll_repeat(&mut self) {
        let news = Task::poll(&mut self.tab.repeat.task);
        match news.report {
            Some(cycle) => {
                (self.tab.repeat.found, self.tab.repeat.task) = (cycle, None);
                // The run may have gone past what this search covered.
                self.search_for_repeat(None);
            }
            None if news.finished => self.tab.repeat.covered = u64::MAX,
            None => {}
        }
    }

    /// How the run repeats, once that is known.
    pub fn repetition(&self) -> Option<String> {
        let change = self.tab.work.timeline.change_before(self.shown().turn());
        let cycle = self
            .tab
            .repeat
            .found
            .as_ref()
            .filter(|_| self.tab.repeat.of == Some(change.revision))?;
        let (period, from) =
            (text::number(&cycle.period.into()), text::number(&(change.turn() + cycle.settles_at)));
        Some(match cycle.displacement {
            (0, 0) => format!("Repeats every {period} from turn {from}"),
            (x, y) => format!("Repeats every {period} from turn {from}, moved by ({x}, {y})"),
        })
    }
}
