//! The selection, and moving, turning and advancing its cells.

use std::sync::{Arc, Weak};

use gridgame_core::{Count, PasteMode, Rect, Transform, Universe, WorldError};

use super::Session;
use crate::camera::Cell;
use crate::edit;
use crate::snapshot::Snapshot;
use crate::task::{Flow, Task};

/// The selection's cells apart from the rest. They are kept so for as long as they are moved,
/// turned and advanced, and so pick up no cell that they pass over.
#[derive(Clone, Debug)]
pub(super) struct Lifted {
    own: Universe,
    rest: Universe,
    /// The turn that the two make up.
    whole: Weak<Snapshot>,
}

/// The selection's population, which a worker counts.
#[derive(Debug, Default)]
pub(super) struct SelectionCount {
    of: Option<(Weak<Snapshot>, Rect)>,
    population: Option<Count>,
    task: Option<Task<Option<Count>>>,
}

impl SelectionCount {
    pub(super) fn is_counting(&self) -> bool {
        self.task.is_some()
    }
}

impl Session {
    /// The selected rectangle.
    pub fn selection(&self) -> Option<Rect> {
        self.tab.work.selection
    }

    /// The number of selected cells that are not in state 0. It may lag by a frame.
    pub fn selected_population(&self) -> Option<&Count> {
        self.selection().and(self.selection_count.population.as_ref())
    }

    pub(super) fn poll_selection_count(&mut self) {
        let (shown, selection) = (Arc::clone(self.shown()), self.selection());
        let (count, of) = (&mut self.selection_count, Arc::downgrade(&shown));
        if let Some(population) = Task::poll(&mut count.task).report {
            count.population = population;
        }
        let Some(rect) = selection else {
            return (count.of, count.population) = (None, None);
        };
        let is_known =
            count.of.as_ref().is_some_and(|known| known.0.ptr_eq(&of) && known.1 == rect);
        if !is_known && count.task.is_none() {
            count.of = Some((of, rect));
            count.task = Some(Task::compute(&self.waker, move || {
                let mut selected = shown.universe.clone();
                selected.crop(rect).ok().map(|()| selected.population())
            }));
        }
    }

    pub(super) fn select(&mut self, rect: Option<Rect>) {
        let work = &mut self.tab.work;
        work.selection = rect.and_then(|rect| edit::within(&work.now.universe, rect));
        self.tab.lifted = None;
    }

    pub(super) fn select_all(&mut self) {
        match edit::everything(&self.tab.work.now.universe) {
            Ok(rect) => self.select(Some(rect)),
            Err(error) => self.warn(error),
        }
    }

    pub(super) fn shrink_selection(&mut self, then_fits: bool) {
        let (now, Some(rect)) = (Arc::clone(&self.tab.work.now), self.selection()) else {
            return;
        };
        let live = move || now.universe.copy(rect)?.cells().bounding_rect();
        self.start_job("Shrinking", live, move |session, live| match live {
            Ok(live) if live.is_empty() => session.warn("the selection has no live cells"),
            Ok(live) => {
                let (x, y) = (rect.x.saturating_add(live.x), rect.y.saturating_add(live.y));
                session.select(Some(Rect { x, y, ..live }));
                if then_fits {
                    session.fit_selection();
                }
            }
            Err(error) => session.warn(error),
        });
    }

    pub(super) fn clear(&mut self) {
        self.edit_selection("Clearing", |universe, rect, _| {
            universe.erase(rect);
            Ok(())
        });
    }

    pub(super) fn clear_outside(&mut self) {
        self.edit_selection("Clearing", |universe, rect, _| universe.crop(rect));
    }

    pub(super) fn advance_outside(&mut self, turns: Count) {
        self.edit_selection("Advancing", |universe, rect, flow| {
            universe.advance_outside(rect, turns, |_| flow())
        });
    }

    pub(super) fn advance(&mut self, turns: Count) {
        if self.floating.is_some() {
            let turns = turns.to_u64().unwrap_or(u64::MAX);
            self.change_floating("Advancing", move |floating, flow| floating.advanced(turns, flow));
        } else {
            self.edit_lifted("Advancing", false, |own, rect, flow| {
                own.advance_inside(rect, turns, |_| flow())
            });
        }
    }

    pub(super) fn transform(&mut self, how: Transform) {
        let lattice = self.camera().lattice();
        if self.floating.is_some() {
            self.change_floating("Turning", move |floating, flow| {
                floating.transformed(how, lattice, flow)
            });
        } else {
            self.edit_lifted("Turning", false, move |own, rect, _| {
                own.transform(rect, how, lattice)
            });
        }
    }

    pub(super) fn nudge(&mut self, [dx, dy]: Cell) {
        if let Some(floating) = &mut self.floating {
            floating.nudge(&self.tab.work.now.universe, [dx, dy]);
        } else if let Some(Rect { x, y, .. }) = self.selection() {
            self.move_selection([x.saturating_add(dx), y.saturating_add(dy)], false);
        }
    }

    pub(super) fn move_selection(&mut self, [x, y]: Cell, is_gesture: bool) {
        let place = |rect| edit::pushed_inside(&self.tab.work.now.universe, Rect { x, y, ..rect });
        if let Some(to) = self.selection().map(place).filter(|&to| Some(to) != self.selection()) {
            self.edit_lifted("Moving", is_gesture, move |own, rect, _| {
                let clip = own.copy(rect)?;
                own.erase(rect);
                own.paste(&clip, to.x, to.y, PasteMode::Or).map(|()| to)
            });
        }
    }

    fn edit_selection(
        &mut self,
        label: &'static str,
        edit: impl FnOnce(&mut Universe, Rect, Flow) -> Result<(), WorldError> + Send + 'static,
    ) {
        if let Some(rect) = self.selection() {
            self.edit(label, move |universe, flow| {
                Ok(edit(universe, rect, flow).map(|()| Some(rect))?)
            });
        }
    }

    /// `edit` gets the selection's cells alone, and returns where they then lie.
    fn edit_lifted(
        &mut self,
        label: &'static str,
        is_gesture: bool,
        edit: impl FnOnce(&mut Universe, Rect, Flow) -> Result<Rect, WorldError> + Send + 'static,
    ) {
        let (now, Some(rect)) = (Arc::clone(&self.tab.work.now), self.selection()) else {
            return;
        };
        let lifted = self.tab.lifted.clone().filter(|it| it.whole.as_ptr() == Arc::as_ptr(&now));
        let work = move |flow: Flow| {
            let (mut own, rest) = match lifted {
                Some(Lifted { own, rest, .. }) => (own, rest),
                None => {
                    let (mut own, mut rest) = (now.universe.clone(), now.universe.clone());
                    rest.erase(rect);
                    own.crop(rect).map(|()| (own, rest))?
                }
            };
            let (rect, mut whole) = (edit(&mut own, rect, flow)?, rest.clone());
            whole.add(&own.to_pattern()?)?;
            Ok::<_, WorldError>((Snapshot::new(whole), rect, own, rest))
        };
        self.start_stoppable_job(label, work, move |session, edited| match edited {
            Ok((whole, rect, own, rest)) => {
                session.commit(whole);
                session.select(Some(rect));
                let whole = Arc::downgrade(&session.tab.work.now);
                session.tab.lifted = Some(Lifted { own, rest, whole });
                session.in_gesture = is_gesture;
            }
            Err(error) => session.warn(error),
        });
    }
}
