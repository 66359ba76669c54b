//! Finding a rule by its name, and changing the rule or the shape of the world.

use std::path::PathBuf;
use std::sync::Arc;

use gridgame_core::Automaton;
use gridgame_formats::{AutomatonSpec, Document, Error, Overrides, RuleFolders};

use super::Session;
use super::sheet::{absolute, file_name};
use crate::command::{Command, Shape};
use crate::platform::files;
use crate::reading::RuleLookup;
use crate::snapshot::Snapshot;
use crate::states;
use crate::timeline::{Change, Timeline};

/// The side of the grid that an empty plane becomes.
const DEFAULT_SIDE: usize = 32;

impl Session {
    /// Looks rules up in `folder` too, for this session only.
    pub fn add_rule_folder(&mut self, folder: PathBuf) {
        self.rule_folders.push(folder);
    }

    /// The rule from the present turn on.
    pub(crate) fn automaton(&self) -> Automaton {
        self.tab.work.now.universe.automaton()
    }

    pub(super) fn rule_lookup(&self) -> RuleLookup {
        let folders = self.rule_folders.iter().chain(&self.preferences.rule_folder);
        RuleLookup {
            folders: folders.fold(files::rule_folders(), RuleFolders::with_folder),
            beside: self.tab.sheet.origin.clone(),
            own: self.automaton(),
            copied: self.copied.clone(),
        }
    }

    pub(super) fn set_rule_folder(&mut self, folder: PathBuf) {
        let folder = absolute(folder);
        // JSON cannot hold other names.
        if folder.to_str().is_some() {
            self.preferences.rule_folder = Some(folder);
        } else {
            self.warn("this folder is used for now, but its name cannot be remembered");
            self.add_rule_folder(folder);
        }
        self.proceed();
    }

    /// Reading and compiling a rule file may take long.
    pub(super) fn look_up_rule(&mut self, text: String) {
        let (lookup, again) = (self.rule_lookup(), Command::LookUpRule(text.clone()));
        self.start_job(
            "Reading the rule",
            move || lookup.parse(&text),
            |session, found| match found {
                Ok(spec) => session.set_rule(&spec),
                Err(error) => session.fail_to_read("Cannot use this rule".into(), &error, again),
            },
        );
    }

    /// Opening a rule file changes the rule, and keeps the cells.
    pub(super) fn open_rule_file(&mut self, path: PathBuf) {
        let (lookup, name) = (self.rule_lookup(), file_name(&path));
        let read = move || lookup.folders.open(&path);
        self.start_job("Reading the rule", read, move |session, found| match found {
            Ok(automaton) => session.set_rule(&automaton.into()),
            Err(error) => session.fail(format!("Cannot open {name}"), error.report()),
        });
    }

    /// Whether a new rule would be played from the start, and not from the present turn on.
    pub(crate) fn replays_rules(&self) -> bool {
        let timeline = &self.tab.work.timeline;
        self.tab.work.now.universe.edges().is_bounded()
            && timeline.change_before(self.destination()).revision == timeline.start().revision
    }

    pub(super) fn set_rule(&mut self, spec: &AutomatonSpec) {
        let (automaton, now) = (spec.automaton().clone(), &self.tab.work.now.universe);
        if let Some(edges) =
            spec.edges().filter(|&edges| (edges, spec.size()) != (now.edges(), now.size()))
        {
            return self.reshape(Shape { size: spec.size(), edges }, automaton);
        }
        if automaton == now.automaton() {
            return;
        }
        let replays = self.replays_rules();
        let from = Arc::clone(if replays {
            &self.tab.work.timeline.start().snapshot
        } else {
            &self.tab.work.now
        });
        let (mut universe, keeps_cells) =
            (from.universe.clone(), automaton.rule().is_some() && now.world().is_some());
        // The nine switches answer within the frame of their click.
        if keeps_cells && universe.set_automaton(automaton.clone()).is_ok() {
            let population = from.population.clone();
            return self.adopt(Snapshot { universe, population, previous: None, ..*from }, replays);
        }
        let change = move || {
            let loss = states::fit_to(&mut universe, &automaton)?;
            universe.set_automaton(automaton).map(|()| (Snapshot::new(universe), loss))
        };
        self.start_job("Changing the rule", change, move |session, changed| match changed {
            Ok((snapshot, loss)) => {
                session.adopt(snapshot, replays);
                session.report_loss(loss);
            }
            Err(error) => session.warn(error),
        });
    }

    /// Takes on a snapshot with a new rule: of the start if the run is replayed, else of this turn.
    fn adopt(&mut self, snapshot: Snapshot, replays: bool) {
        if !replays {
            return self.commit(snapshot);
        }
        self.remember();
        let (turn, start) = (self.destination().clone(), Change::new(snapshot));
        self.linger();
        self.tab.work.now = Arc::clone(&start.snapshot);
        self.tab.work.timeline = Timeline::new(start);
        self.head_for(turn);
    }

    pub(super) fn reshape(&mut self, Shape { size, edges }: Shape, automaton: Automaton) {
        let now = Arc::clone(&self.tab.work.now);
        let is_blank_plane = now.universe.size().is_none() && now.population.is_zero();
        let mut overrides = Overrides::default();
        overrides.edges = Some(edges);
        overrides.size = size
            .or(is_blank_plane.then_some((DEFAULT_SIDE, DEFAULT_SIDE)))
            .filter(|_| edges.is_bounded());
        let reshape = move || {
            let mut universe = now.universe.clone();
            let loss = states::fit_to(&mut universe, &automaton)?;
            // Both change at once, as the new rule may not run on the old edges, or the reverse.
            overrides.automaton = Some(automaton.into());
            let mut universe = Document::from(universe).with(&overrides)?.into_universe()?.0;
            universe.set_settings(now.universe.settings())?;
            Ok::<_, Error>((Snapshot::new(universe), loss))
        };
        self.start_job("Resizing", reshape, |session, reshaped| match reshaped {
            Ok((snapshot, loss)) => {
                let shape = session.shape();
                session.commit(snapshot);
                session.frame_world_unless(shape);
                session.report_loss(loss);
            }
            Err(error) => session.warn(error),
        });
    }

    fn report_loss(&mut self, loss: Option<states::Loss>) {
        if let Some(loss) = loss {
            self.warn(format!("{loss}. Undo brings them back."));
        }
    }
}
