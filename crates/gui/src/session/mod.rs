//! The application's state, and the one place where commands change it. It knows no UI toolkit.

mod atlas;
mod copying;
mod drawing;
mod export;
mod files;
mod folders;
mod job;
mod parent;
mod pasting;
mod persistence;
mod repeat;
mod rules;
mod saving;
mod selection;
mod sharing;
mod sheet;
mod study;
mod tabs;
mod time;
mod view;
mod wait;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridgame_core::{PasteMode, Rect, Rule, Settings};

pub(crate) use self::atlas::Tile;
use self::files::Pending;
use self::job::Job;
use self::persistence::Persistence;
use self::selection::SelectionCount;
use self::sheet::Opened;
pub(crate) use self::sheet::file_name;
pub(crate) use self::study::Study;
use self::tabs::Tab;
use self::wait::Wait;
use crate::command::{Command, Page, Tool};
use crate::floating::Floating;
use crate::folder::Folder;
use crate::prompt::{Dialog, Notice, Request};
use crate::reading::Copied;
use crate::snapshot::Snapshot;
use crate::store::{Appearance, Preferences};
use crate::task::{Task, Waker};
use crate::timeline::Revision;
use crate::undo::{History, Work};
use crate::{edit, library};

/// The most memory for checkpoints, and again for the undo history.
const MOST_MEMORY: u64 = 512 << 20;

/// The open worlds, and all that the user is doing with them.
#[derive(Debug)]
pub struct Session {
    /// The tab in front.
    pub(crate) tab: Tab,
    other_tabs: Vec<Tab>,
    /// How many of those come before it.
    front: usize,
    /// The sheet that the session began with.
    welcome: Revision,
    pub(crate) preferences: Preferences,
    pub(crate) page: Page,
    pub(crate) floating: Option<Floating>,
    pub(crate) paste_mode: PasteMode,
    pub(crate) fills_figures: bool,
    pub(crate) browsed: Option<Folder>,
    /// The user's own stamps.
    pub(crate) stamps: Option<Folder>,
    /// For each example so far, whether it gave its expected grid.
    pub(crate) examples_checked: Vec<bool>,
    tool: Tool,
    selection_count: SelectionCount,
    copied: Option<Arc<Copied>>,
    /// Looked in before the one of the preferences, and not remembered.
    rule_folders: Vec<PathBuf>,
    /// Whether the gesture that is under way already has its step in the history.
    in_gesture: bool,
    job: Option<Job>,
    export: Option<Job>,
    examples_check: Option<Task<Vec<bool>>>,
    /// Commands that wait for the work to be at rest, in the order that they came.
    waiting: VecDeque<Command>,
    /// What is to happen once the unsaved work has been dealt with.
    pending: Option<Pending>,
    dialog: Option<Dialog>,
    notice: Option<Notice>,
    requests: Vec<Request>,
    persistence: Persistence,
    settings: Settings,
    waker: Waker,
}

impl Session {
    /// A session on the published example. Preferences and autosaves are kept in `folder`.
    pub fn new(waker: Waker, settings: Settings, folder: Option<&Path>) -> Self {
        let welcome = library::welcome().map(|it| Opened::new(it, &Rule::LIFE.into(), settings));
        let Opened { work, sheet, .. } =
            welcome.and_then(Result::ok).unwrap_or_else(Opened::empty_life);
        let mut session = Self {
            welcome: sheet.opened,
            tab: Tab::new(work, sheet),
            other_tabs: Vec::new(),
            front: 0,
            preferences: Preferences::default(),
            page: Page::default(),
            floating: None,
            paste_mode: PasteMode::default(),
            fills_figures: false,
            browsed: None,
            stamps: None,
            examples_checked: Vec::new(),
            tool: Tool::default(),
            selection_count: SelectionCount::default(),
            copied: None,
            rule_folders: Vec::new(),
            in_gesture: false,
            job: None,
            export: None,
            examples_check: None,
            waiting: VecDeque::new(),
            pending: None,
            dialog: None,
            notice: None,
            requests: Vec::new(),
            persistence: Persistence::default(),
            settings,
            waker,
        };
        if let Some(folder) = folder {
            session.keep_in(folder);
        }
        session
    }

    /// Carries out a command: at once or, if it needs work that is under way, right after that.
    pub fn apply(&mut self, command: Command) {
        let wait = Wait::of(&command);
        if wait != Wait::Never && !self.waiting.is_empty() || !self.is_ready_for(wait) {
            self.waiting.pop_back_if(|last| wait::supersedes(&command, last));
            self.waiting.push_back(command);
        } else {
            self.carry_out(command);
        }
    }

    /// Takes in what the workers have finished.
    pub fn poll(&mut self) {
        self.poll_player();
        self.poll_jobs();
        self.update_lattice();
        while let Some(next) = self.waiting.front()
            && self.is_ready_for(Wait::of(next))
            && let Some(command) = self.waiting.pop_front()
        {
            self.carry_out(command);
        }
        self.poll_repeat();
        self.poll_studies();
        self.poll_selection_count();
        self.poll_folders();
        self.poll_autosaves();
        if let Some(error) = self.waker.take_refusal() {
            self.warn(format!("the system refused a thread, so some work was not done: {error}"));
        }
    }

    fn carry_out(&mut self, command: Command) {
        // The question is about the tab in front, as it is.
        if matches!(self.dialog, Some(Dialog::Unsaved | Dialog::Replace(_)))
            && !wait::is_answer(&command)
        {
            return;
        }
        let continues_gesture =
            matches!(command, Command::Draw { .. } | Command::Scrub(_) | Command::MoveSelection(_));
        self.in_gesture &= continues_gesture || Wait::of(&command) == Wait::Never;
        self.dispatch(command);
        self.update_lattice();
    }

    fn dispatch(&mut self, command: Command) {
        match command {
            Command::Run => self.run(),
            Command::Pause => self.halt(),
            Command::Stop => self.stop(),
            Command::Step(turns) => self.go_to(self.destination() + turns),
            Command::StepBack => self.step_back(),
            Command::FindParent { wants_fewest } => self.find_parent(wants_fewest),
            Command::Reset => self.reset(),
            Command::GoTo(turn) => self.go_to(turn),
            Command::Scrub(turn) => self.in_gesture |= self.try_go_to(turn),
            Command::SetK(turn) => self.tab.sheet.k = Some(turn),
            Command::SetSpeed(speed) => self.set_speed(speed),
            Command::SetStep(turns) => self.set_step(turns),

            Command::SetRule(spec) => self.set_rule(&spec),
            Command::LookUpRule(text) => self.look_up_rule(text),
            Command::ForgetRuleFolder => self.preferences.rule_folder = None,
            Command::Reshape(shape) => self.reshape(shape, self.automaton()),
            Command::Draw { path, state } => self.draw(path, state),
            Command::DrawFigure(figure, ends, state) => self.draw_figure(figure, ends, state),
            Command::Flood(cell, state) => self.flood(cell, state),
            Command::EndGesture => {}
            Command::Select(rect) => self.select(rect),
            Command::SelectAll => self.select_all(),
            Command::Shrink(then_fits) => self.shrink_selection(then_fits),
            Command::MoveSelection(corner) => self.move_selection(corner, true),
            Command::Nudge(offset) => self.nudge(offset),
            Command::Advance(turns) => self.advance(turns),
            Command::AdvanceOutside(turns) => self.advance_outside(turns),
            Command::Copy => self.copy(|_| ()),
            Command::CopyAs(format) => self.copy_as(format, self.selection()),
            Command::CopyAnswer(format) => self.copy_as(format, None),
            Command::Cut => self.copy(Self::clear),
            Command::Clear => self.clear(),
            Command::ClearOutside => self.clear_outside(),
            Command::Fill(soup) => self.fill(soup),
            Command::Transform(how) => self.transform(how),
            Command::Paste(source) => self.paste(source, false),
            Command::PasteInPlace(source) => self.paste(source, true),
            Command::MoveFloating(cell) => self.floating.iter_mut().for_each(|it| it.at = cell),
            Command::Rewind => self.rewind_floating(),
            Command::PutDown => self.put_down(false),
            Command::PutDownCopy => self.put_down(true),
            Command::SaveStamp(name) => self.save_stamp(&name),
            Command::DeleteStamp(path) => self.delete_stamp(&path),
            Command::Cancel if self.floating.is_some() => self.floating = None,
            Command::Cancel => self.select(None),
            Command::Undo => self.travel(History::can_undo, History::undo),
            Command::Redo => self.travel(History::can_redo, History::redo),

            Command::Open(source) => self.open(source),
            Command::Restore => self.restore(),
            Command::NewTab => self.new_tab(),
            Command::ShowTab(index) => self.show_tab(index),
            Command::CloseTab(index) => self.close_tab(index),
            Command::Save => self.save(false),
            Command::Overwrite => self.save(true),
            Command::Choose(purpose) => self.choose(purpose),
            Command::UseFile(purpose, path) => self.use_file(purpose, path),
            Command::ReadClipboard(purpose) => self.requests.push(Request::ReadClipboard(purpose)),
            Command::Share => self.share(),
            Command::SetSite(site) => self.preferences.site = Some(site),
            Command::CopyText(what, text) => self.copy_text(what, text),
            Command::Quit => self.quit(0),
            Command::Show(dialog) => self.dialog = Some(dialog),
            Command::Discard => self.discard(),
            Command::Dismiss => (self.dialog, self.pending) = (None, None),
            Command::Notify(notice) => self.notice = notice,

            Command::Resize { size, pixels_per_point } => {
                self.tab.view.resize(size, pixels_per_point);
            }
            Command::Pan(offset) => self.take_camera().pan(offset),
            Command::Zoom(doublings, anchor) => self.take_camera().zoom(doublings, anchor),
            Command::Fit => self.tab.view.fit(&self.tab.work.now.universe),
            Command::SetTool(tool) => (self.tool, self.floating) = (tool, None),
            Command::FitSelection => self.fit_selection(),
            Command::ShowPage(page) => self.show_page(page),
            Command::FillFigures(is_on) => self.fills_figures = is_on,
            Command::SetSymmetry(symmetry) => self.set_symmetry(symmetry),
            Command::SetPasteMode(mode) => self.set_paste_mode(mode),
            Command::SetPen(state) => self.set_pen(state),
            Command::SetAppearance(appearance) => self.set_appearance(appearance),

            Command::Study(question) => self.start_study(question),
        }
    }

    fn is_ready_for(&self, wait: Wait) -> bool {
        match wait {
            Wait::Never => true,
            Wait::ForJobs => self.job.is_none(),
            Wait::ForFirstFrame => self.job.is_none() && !self.tab.motion.awaits_first_frame(),
        }
    }

    fn stop(&mut self) {
        self.waiting.clear();
        (self.job, self.export, self.pending) = (None, None, None);
        self.halt();
        self.tab.repeat.stop();
        if let Some(study) = &mut self.tab.study {
            study.stop();
        }
    }

    fn travel(&mut self, possible: fn(&History) -> bool, travel: fn(&mut History, &mut Work)) {
        if possible(&self.tab.history) {
            let shape = self.shape();
            travel(&mut self.tab.history, &mut self.tab.work);
            self.tab.lifted = None;
            // A step that was taken in mid-jump comes back as that jump.
            let turn = self.destination().clone();
            self.halt();
            self.head_for(turn);
            self.frame_world_unless(shape);
        }
    }

    /// Makes what comes next a step that Undo can take back.
    fn remember(&mut self) {
        if !self.in_gesture {
            let budget = self.budget();
            self.tab.history.remember(&self.tab.work, budget);
        }
    }

    /// The rectangle of the grid or strip, unless the edges are open.
    fn shape(&self) -> Option<Rect> {
        edit::room(&self.tab.work.now.universe)
    }

    fn budget(&self) -> u64 {
        (self.settings.max_memory() / (4 * self.tab_count().max(2) as u64)).min(MOST_MEMORY)
    }

    fn warn(&mut self, message: impl ToString) {
        self.notice = Some(Notice::Warning(crate::text::capitalised(&message.to_string())));
    }

    /// The turn that is on the screen.
    pub fn shown(&self) -> &Arc<Snapshot> {
        self.tab.motion.lingering().unwrap_or(&self.tab.work.now)
    }

    /// What is shown, and how.
    pub fn appearance(&self) -> Appearance {
        self.preferences.appearance
    }

    /// The dialog that is open.
    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    /// The latest message.
    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    /// Hands over what the session needs from its host.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Whether any work that has an end is still under way. A run has none.
    pub fn is_busy(&self) -> bool {
        self.is_stoppable_work()
            || self.examples_check.is_some()
            || self.tab.repeat.is_searching()
            || self.selection_count.is_counting()
            || self.browsed.iter().chain(&self.stamps).any(Folder::is_reading)
            || !self.waiting.is_empty()
    }

    /// Whether there is work, besides a run, for Stop to end.
    pub(crate) fn is_stoppable_work(&self) -> bool {
        self.target().is_some()
            || self.activity().is_some()
            || self.tab.study.as_ref().is_some_and(Study::is_working)
    }

    pub(crate) fn waker(&self) -> &Waker {
        &self.waker
    }
}
