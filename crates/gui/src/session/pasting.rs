//! Pasting and stamping. The cells float until they are put down, unless they are a whole world.

use gridgame_core::{Edges, Family, PasteMode, Rect, Settings, Universe, WorldError};
use gridgame_formats::{AutomatonSpec, Document, Error, Format};

use super::Session;
use super::copying::PLACEHOLDER;
use super::saving::is_puzzle;
use super::sheet::{self, OpenError, Opened};
use crate::command::{Command, Page, Source};
use crate::floating::Floating;
use crate::snapshot::Snapshot;
use crate::states::Loss;
use crate::task::Flow;
use crate::{edit, text};

enum Pasted {
    World(Box<Opened>),
    /// They are in the place that they came from.
    Cells(Floating, Vec<String>),
}

/// The world that is pasted into.
struct Target {
    universe: Universe,
    is_empty: bool,
    /// Whether it is the opening screen, on which nothing has been done.
    is_unused: bool,
    settings: Settings,
}

impl Target {
    /// `frame` is the rectangle that the cells were copied with.
    fn take(
        &self,
        source: &Source,
        document: Document,
        frame: Option<Rect>,
    ) -> Result<Pasted, Error> {
        let own = &self.universe;
        let universe = document.universe_or(own.automaton());
        let rect = frame
            .map_or_else(|| edit::everything(&universe), |frame| edit::around(&universe, frame));
        let fits = |rect: &Rect| {
            edit::room(own)
                .is_none_or(|room| room.width >= rect.width && room.height >= rect.height)
        };
        let has_rule = document.automaton().is_some();
        let has_other_grid = has_rule
            && universe.edges() != Edges::Open
            && (universe.edges(), universe.size()) != (own.edges(), own.size());
        let is_puzzle = is_puzzle(document.format) && has_rule || document.details.turns.is_some();
        let is_link = document.format == Format::Link;
        let is_world = self.is_unused || is_puzzle || is_link || self.is_empty && has_other_grid;
        let Some(rect) = rect.ok().filter(fits).filter(|_| !is_world) else {
            let mut opened =
                Opened::from_source(source, document, &own.automaton(), self.settings)?;
            // What is built on a stamp must not be saved over it.
            (opened.sheet.file, opened.sheet.origin) = (None, None);
            if !is_world {
                opened
                    .notes
                    .push("this does not fit in the grid, so it was opened by itself".into());
            }
            return Ok(Pasted::World(opened.into()));
        };
        let (rule, mut notes) = (universe.automaton(), document.notes);
        let is_marked = matches!(own.automaton().family(), Family::History | Family::Super);
        let is_at_home = rule == own.automaton()
            || is_marked && rule.rule().is_some_and(|rule| Some(rule) == own.automaton().base());
        if has_other_grid && edit::grid(&universe) == Some(rect) {
            let spec = text::excerpt(&AutomatonSpec::of(&universe).to_string());
            notes.push(format!("these cells were made for the rule and grid {spec}"));
        } else if !is_at_home && !self.is_empty {
            notes.push(format!("these cells were made for the rule {}", text::rule(&rule)));
        }
        let loss = Loss::of(&universe, &own.automaton()).filter(|_| !self.is_empty);
        notes.extend(loss.map(|loss| loss.to_string()));
        let rule = if is_at_home { own.automaton() } else { rule };
        Ok(Pasted::Cells(Floating::new(universe.copy(rect)?, rule, edit::middle(rect))?, notes))
    }
}

impl Session {
    /// With `is_in_place` the cells are put down at once, where they came from.
    pub(super) fn paste(&mut self, source: Source, is_in_place: bool) {
        let (lookup, tab) = (self.rule_lookup(), &self.tab);
        let copied = match &source {
            Source::Text(text) => match lookup.copy_of(text) {
                None if text.starts_with(PLACEHOLDER) => {
                    return self
                        .warn("these cells can only be pasted in the window that copied them");
                }
                copied => copied.map(|copied| copied.frame),
            },
            _ => None,
        };
        let target = Target {
            universe: tab.work.now.universe.clone(),
            is_empty: tab.work.now.population.is_zero(),
            is_unused: tab.sheet.opened == self.welcome && !tab.is_modified() && copied.is_none(),
            settings: self.settings,
        };
        let again = source.clone();
        let read = move || {
            let document = sheet::read(&source, &lookup)?;
            let frame = copied.unwrap_or(document.frame());
            Ok::<_, OpenError>(target.take(&source, document, frame)?)
        };
        self.start_job("Pasting", read, move |session, pasted| match pasted {
            Ok(Pasted::World(opened)) => {
                if opened.sheet.k.is_some() {
                    session.show_page(Page::Game);
                }
                session.show_opened(*opened);
            }
            Ok(Pasted::Cells(floating, notes)) => session.float(floating, &notes, is_in_place),
            Err(error) => {
                let again_by = if is_in_place { Command::PasteInPlace } else { Command::Paste };
                session.fail_to_open("Cannot paste this".into(), error, again, again_by);
            }
        });
    }

    fn float(&mut self, mut floating: Floating, notes: &[String], is_in_place: bool) {
        if floating.preview.population.is_zero() {
            return self.warn("there are no live cells to paste");
        }
        self.report(None, notes);
        if !is_in_place {
            floating.at = self.middle_of_view();
        }
        self.floating = Some(floating);
        if is_in_place {
            self.put_down(false);
        }
    }

    pub(super) fn rewind_floating(&mut self) {
        self.change_floating("Advancing", |floating, flow| {
            let turns = edit::least_turns(&floating.preview.universe);
            floating.rewound(turns, flow)
        });
    }

    pub(super) fn change_floating(
        &mut self,
        label: &'static str,
        change: impl FnOnce(Floating, Flow) -> Result<Floating, WorldError> + Send + 'static,
    ) {
        if let Some(floating) = self.floating.clone() {
            let work = move |flow: Flow| change(floating, flow);
            self.start_stoppable_job(label, work, |session, changed| match changed {
                Ok(floating) => session.floating = Some(floating),
                Err(error) => session.warn(error),
            });
        }
    }

    pub(super) fn set_paste_mode(&mut self, mode: PasteMode) {
        self.paste_mode = mode;
        if self.floating.is_none() {
            self.report(Some(format!("Paste mode: {}", mode.name())), &[]);
        }
    }

    /// An empty world takes on the rule of what is pasted into it.
    pub(super) fn put_down(&mut self, keeps_floating: bool) {
        let Some(floating) = self.floating.clone() else {
            return;
        };
        let (now, mode) = (&self.tab.work.now, self.paste_mode);
        let (mut universe, is_empty) = (now.universe.clone(), now.population.is_zero());
        let put = move || {
            if is_empty {
                universe.set_automaton(floating.automaton())?;
            }
            let (clip, loss) = floating.under(&universe.automaton())?;
            let Rect { x, y, .. } = floating.place(&universe);
            universe.paste(&clip, x, y, mode)?;
            Ok::<_, WorldError>((Snapshot::new(universe), loss))
        };
        self.start_job("Pasting", put, move |session, put| match put {
            Ok((snapshot, loss)) => {
                let rule = snapshot.universe.automaton();
                if rule != session.automaton() {
                    session.report(Some(format!("The rule is now {}", text::rule(&rule))), &[]);
                }
                session.commit(snapshot);
                session.floating.take_if(|_| !keeps_floating);
                if let Some(loss) = loss {
                    session.warn(loss);
                }
            }
            Err(error) => session.warn(error),
        });
    }
}
