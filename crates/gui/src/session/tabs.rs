//! The open worlds. One is in front, and only that one plays.

use gridgame_core::Count;

use super::Session;
use super::files::Pending;
use super::repeat::RepeatSearch;
use super::selection::Lifted;
use super::sheet::{Opened, Sheet, UNTITLED};
use super::study::Study;
use super::time::Motion;
use super::view::View;
use crate::command::Command;
use crate::prompt::Dialog;
use crate::store::Autosave;
use crate::symmetry::Symmetry;
use crate::undo::{History, Work};

/// One world, and all that the user is doing with it.
#[derive(Debug)]
pub(crate) struct Tab {
    pub(crate) work: Work,
    pub(crate) history: History,
    pub(crate) sheet: Sheet,
    pub(crate) study: Option<Study>,
    /// A run shows only every so many turns.
    pub(crate) step: Count,
    /// The symmetry of drawing, and the rectangle about whose middle it holds.
    pub(crate) symmetry: (Symmetry, gridgame_core::Rect),
    /// The state that was last chosen to draw with, which the rule may no longer have.
    pub(super) pen: u8,
    pub(super) lifted: Option<Lifted>,
    pub(super) motion: Motion,
    pub(super) view: View,
    pub(super) repeat: RepeatSearch,
    pub(super) autosave: Option<Autosave>,
}

impl Tab {
    pub(super) fn new(work: Work, sheet: Sheet) -> Self {
        let mut view = View::default();
        view.fit(&work.now.universe);
        Self {
            work,
            history: History::default(),
            sheet,
            study: None,
            step: 1.into(),
            symmetry: Default::default(),
            pen: 1,
            lifted: None,
            motion: Motion::default(),
            view,
            repeat: RepeatSearch::default(),
            autosave: None,
        }
    }

    /// Whether there are changes that closing it would lose.
    pub(crate) fn is_modified(&self) -> bool {
        self.sheet.saved != Some(self.work.timeline.revision())
    }

    /// Whether it was only looked at, so that the next thing to be opened may take its place.
    pub(super) fn is_replaceable(&self) -> bool {
        self.sheet.is_preview && !self.is_modified() && !self.history.can_redo()
    }
}

impl Session {
    /// The name of each tab, and whether it has changes that are not saved.
    pub fn tab_titles(&self) -> impl Iterator<Item = (&str, bool)> {
        self.tabs().map(|tab| (&*tab.sheet.title, tab.is_modified()))
    }

    /// Which of them is in front.
    pub fn front_tab(&self) -> usize {
        self.front
    }

    pub(crate) fn tab_count(&self) -> usize {
        self.other_tabs.len() + 1
    }

    /// Whether the tabs on the screen are about to change, so that a click on them would miss.
    pub(crate) fn awaits_other_tab(&self) -> bool {
        use Command::{CloseTab, NewTab, ShowTab};
        self.waiting.iter().any(|command| matches!(command, NewTab | ShowTab(_) | CloseTab(_)))
    }

    pub(super) fn tabs(&self) -> impl Iterator<Item = &Tab> {
        let (before, after) = self.other_tabs.split_at(self.front);
        before.iter().chain([&self.tab]).chain(after)
    }

    pub(super) fn tabs_mut(&mut self) -> impl Iterator<Item = &mut Tab> {
        let (before, after) = self.other_tabs.split_at_mut(self.front);
        before.iter_mut().chain([&mut self.tab]).chain(after)
    }

    pub(super) fn show_tab(&mut self, index: usize) {
        if index != self.front && index < self.tab_count() {
            let next = self.other_tabs.remove(index - usize::from(index > self.front));
            let left = self.enter(next);
            self.other_tabs.insert(self.front - usize::from(self.front > index), left);
            self.front = index;
        }
    }

    /// Shows new work: in the tab of its file, in place of a tab that was only looked at, or in
    /// one more.
    pub(super) fn show_opened(&mut self, Opened { work, sheet, notes }: Opened) {
        if let Some(path) = sheet.origin.as_ref().filter(|_| !sheet.is_preview) {
            self.preferences.note_recent(path);
        }
        let same = self.tabs().position(|tab| tab.sheet.is_same_file(&sheet));
        if let Some(index) = same {
            self.show_tab(index);
            if self.is_modified() {
                let news = format!("{} is open already, with your changes", self.title());
                return self.report(Some(news), &[]);
            }
        }
        let (mut tab, question) =
            (Tab::new(work, sheet), self.tab.study.as_ref().map(|it| it.question));
        if same.is_some() || self.tab.is_replaceable() {
            self.tab.sheet.title.clear();
            self.number(&mut tab.sheet);
            let replaced = self.enter(tab);
            self.end_autosave(replaced.autosave);
            self.start_study(question);
        } else {
            self.add_tab(tab);
        }
        self.floating = None;
        self.report(None, &notes);
    }

    pub(super) fn add_tab(&mut self, mut tab: Tab) {
        self.number(&mut tab.sheet);
        self.other_tabs.push(tab);
        self.show_tab(self.other_tabs.len());
    }

    /// Tells work that has no name from other such work.
    fn number(&self, sheet: &mut Sheet) {
        let numbered = (2..).map(|number| format!("{UNTITLED} {number}"));
        let mut titles = [UNTITLED.into()].into_iter().chain(numbered);
        if sheet.title == UNTITLED
            && let Some(free) =
                titles.find(|title| self.tabs().all(|tab| tab.sheet.title != *title))
        {
            sheet.title = free;
        }
    }

    /// An empty plane under the present rule, or an empty grid if that rule needs one.
    pub(super) fn new_tab(&mut self) {
        let Opened { work, sheet, .. } = Opened::empty_like(&self.tab.work.now.universe);
        self.add_tab(Tab::new(work, sheet));
    }

    pub(super) fn close_tab(&mut self, index: usize) {
        let Some(is_modified) = self.tabs().nth(index).map(Tab::is_modified) else {
            return;
        };
        if is_modified {
            self.ask_about(index, Pending::CloseTab);
        } else {
            self.remove_tab(index);
        }
    }

    /// Brings a tab to the front, and asks whether to save it before `next` happens.
    pub(super) fn ask_about(&mut self, index: usize, next: Pending) {
        self.show_tab(index);
        self.halt();
        (self.dialog, self.pending) = (Some(Dialog::Unsaved), Some(next));
    }

    pub(super) fn remove_tab(&mut self, index: usize) {
        if self.other_tabs.is_empty() {
            self.tab.sheet.title.clear();
            self.new_tab();
        } else if index == self.front {
            self.show_tab(if index == self.other_tabs.len() { index - 1 } else { index + 1 });
        }
        let closed = self.other_tabs.remove(index - usize::from(index > self.front));
        self.end_autosave(closed.autosave);
        self.front -= usize::from(index < self.front);
    }

    /// Returns the tab that was in front. A run, a jump or a study in it goes on when it is shown again.
    fn enter(&mut self, mut next: Tab) -> Tab {
        next.view.take_screen_of(&self.tab.view);
        let mut left = std::mem::replace(&mut self.tab, next);
        left.motion.suspend();
        left.repeat.stop();
        left.study.iter_mut().for_each(Study::suspend);
        self.tab.study.iter_mut().for_each(|study| study.resume(&self.waker));
        self.notice = None;
        self.resume();
        left
    }
}
