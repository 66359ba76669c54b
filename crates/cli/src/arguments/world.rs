//! The WORLD flags.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::Path;

use clap::Args;
use gridgame_core::{
    Automaton, Counts, Edges, Engine, Rule, Settings, StatePattern, Universe, World,
};
use gridgame_formats::{Details, Document, Format, Input, Overrides, ReadOptions};

use super::{ReadArgs, no_effect, values};
use crate::console::{Console, Source};
use crate::error::{Error, Result};

const WORLD: &str = "World";
const ENGINE: &str = "Engine (never changes a result)";

const KEEP_MARKS: &str = "a History rule runs as the rule beneath, unless `--all-states` is given";

#[derive(Args, Debug, Default)]
pub(crate) struct WorldArgs {
    /// B35/S35, 23/3, life, B2-a/S12, MAP..., or nine words: dead,dead,dead,alive,...
    ///
    /// Also Generations (345/2/4), Larger than Life (R2,C2,S6-9,B7-8), W110, a built-in name such as
    /// wireworld, or a rule file's name or path. A suffix such as :T40,25 or :T0,20 gives the grid.
    #[arg(short, long, help_heading = WORLD)]
    pub(crate) rule: Option<String>,

    /// The neighbour counts whose rule is alive, such as 3,5
    #[arg(long, value_name = "COUNTS", value_parser = values::counts, conflicts_with = "rule", help_heading = WORLD)]
    pub(crate) alive: Option<Counts>,

    /// What lies beyond the border: nothing, the opposite side, or the endless plane
    #[arg(long, ignore_case = true, value_parser = values::edges_parser(), help_heading = WORLD)]
    pub(crate) edges: Option<Edges>,

    /// A grid of this size, with FILE in its centre
    #[arg(long, value_name = "WxH", value_parser = values::size, help_heading = WORLD)]
    pub(crate) size: Option<(usize, usize)>,

    /// Fill a grid of --size at random, in place of FILE: 0.3 or 30%
    #[arg(long, value_name = "DENSITY", value_parser = values::density, allow_negative_numbers = true, help_heading = WORLD)]
    pub(crate) random: Option<f64>,

    /// The seed for --random; it gives the same grid on every machine
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = WORLD)]
    pub(crate) seed: Option<u64>,

    /// The format of FILE, when its content does not tell
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = values::format_parser(|format| format.is_readable()), help_heading = WORLD)]
    pub(crate) from: Option<Format>,

    /// Force an engine: dense for bounded grids, sparse or hashlife for the open plane
    #[arg(long, ignore_case = true, value_parser = values::engine_parser(), help_heading = ENGINE)]
    pub(crate) engine: Option<Engine>,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::positive_size, help_heading = ENGINE)]
    pub(crate) threads: Option<NonZeroUsize>,

    /// The memory for cells and caches, such as 512M or 2G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = values::memory, help_heading = ENGINE)]
    pub(crate) max_memory: Option<u64>,

    #[command(flatten)]
    pub(crate) reading: ReadArgs,
}

/// What the flags lay over every document and world. It is worked out once, also for a batch.
pub(crate) struct Setup {
    options: ReadOptions,
    overrides: Overrides,
    /// Whether `--rule` is a History rule that runs without its marks.
    drops_marks: bool,
    pub(crate) settings: Settings,
}

/// What a command starts from.
pub(crate) enum Start<'a> {
    Soup(Box<Document>),
    Source(Source<'a>),
}

impl WorldArgs {
    /// The one universe that the flags and `file` describe, ready to run.
    pub(crate) fn universe(
        &self,
        file: Option<&Path>,
        console: &Console,
    ) -> Result<(Universe, Details)> {
        let mut document = self.read(file, console)?;
        let notes = std::mem::take(&mut document.notes);
        universe(document, self.settings()?).inspect(|_| console.notes(&notes))
    }

    /// The one document that the flags and `file` describe, which may lack a rule.
    pub(crate) fn document(&self, file: Option<&Path>, console: &Console) -> Result<Document> {
        self.read(file, console).inspect(|document| console.notes(&document.notes))
    }

    /// The same, but its notes are left to the caller, so that a usage error can still come first.
    pub(crate) fn read(&self, file: Option<&Path>, console: &Console) -> Result<Document> {
        let setup = self.setup(file)?;
        let source = match self.start(file, &setup, console)? {
            Start::Soup(document) => return Ok(*document),
            Start::Source(source) => source,
        };
        match setup.input(&source, false)? {
            Input::Single(document) => setup.apply(document),
            Input::Batch(_) => Err(source.blame(
                Error::usage("the input is a batch, but a single grid is needed here")
                    .hint("only `convert`, `check` and a plain `run` take batches"),
            )),
        }
    }

    /// The engine flags and `GRIDGAME_SIMD`.
    pub(crate) fn settings(&self) -> Result<Settings> {
        let settings = Settings::from_env()?
            .with_engine(self.engine.unwrap_or_default())
            .with_threads(self.threads.map_or(0, NonZeroUsize::get));
        Ok(self.max_memory.map_or(settings, |bytes| settings.with_max_memory(bytes)))
    }

    pub(crate) fn setup(&self, file: Option<&Path>) -> Result<Setup> {
        let rule = self.rule.as_deref().map(|text| self.reading.rule(text, file)).transpose()?;
        let rule = rule.or(self.alive.map(|alive| Automaton::from(Rule::game(alive)).into()));
        let mut options = self.reading.options();
        options.format = self.from;
        options.automaton = rule.as_ref().map(|rule| rule.automaton().clone());
        let mut overrides = Overrides::default();
        overrides.automaton = rule;
        overrides.edges = self.edges;
        overrides.size = self.size;
        let drops_marks = self.rule.as_deref().is_some_and(|text| self.reading.drops_marks(text));
        Ok(Setup { options, overrides, drops_marks, settings: self.settings()? })
    }

    /// The rule of the flags, or else Life, for a `command` that has no input and no edges.
    pub(crate) fn plain_rule(&self, command: &str) -> Result<Rule> {
        let Some(spec) = self.setup(None)?.overrides.automaton else {
            return Ok(Rule::LIFE);
        };
        if spec.edges().is_some_and(|edges| edges != Edges::Open) {
            let cause = format!("`{command}` works on the open plane, but the rule names a grid");
            return Err(Error::usage(cause).hint("leave out the colon and what follows it"));
        }
        let plane = Universe::open(StatePattern::new(), spec.automaton().clone(), Edges::Open)?;
        Ok(two_state(plane, command)?.rule())
    }

    /// Draws the soup or opens the file.
    pub(crate) fn start<'a>(
        &self,
        file: Option<&'a Path>,
        setup: &Setup,
        console: &'a Console,
    ) -> Result<Start<'a>> {
        let Some(density) = self.random else {
            return match self.seed {
                Some(_) => Err(no_effect("--seed", "without --random")),
                None => console.source(file).map(Start::Source),
            };
        };
        if let Some(file) = file {
            let cause = format!("--random cannot be used with a file ({})", file.display());
            return Err(Error::usage(cause).hint("leave out one of the two"));
        }
        let reading = self.from.map(|_| "--from");
        if let Some(flag) = reading.or(self.reading.pattern.as_ref().map(|_| "--pattern")) {
            return Err(no_effect(flag, "with --random, which reads no input"));
        }
        let rule_size = setup.overrides.automaton.as_ref().and_then(|rule| rule.size());
        if self.size.or(rule_size).is_none() {
            return Err(Error::usage("--random needs --size").hint("add one, as in `--size 64x64`"));
        }
        // Short enough to type again.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let mut soup = Document::random(density, seed, &setup.overrides)?;
        if self.seed.is_none() {
            soup.notes.push(format!("--seed {seed} gives this grid again"));
        }
        soup.notes.extend(setup.drops_marks.then(|| KEEP_MARKS.into()));
        Ok(Start::Soup(Box::new(soup)))
    }
}

impl Setup {
    /// The setup for each of several threads, which divide the memory between them.
    pub(crate) fn shared_by(&self, threads: usize) -> Self {
        let memory = self.settings.max_memory() / threads as u64;
        Self {
            options: self.options.clone(),
            overrides: self.overrides.clone(),
            drops_marks: self.drops_marks,
            settings: self.settings.with_threads(1).with_max_memory(memory),
        }
    }

    /// Lays the flags over a document.
    #[inline]
    pub(crate) fn apply(&self, mut document: Document) -> Result<Document> {
        if self.drops_marks || document.lost_marks && self.overrides.automaton.is_none() {
            document.notes.push(KEEP_MARKS.into());
        }
        match &self.overrides {
            Overrides { automaton: None, edges: None, size: None, .. } => Ok(document),
            overrides => Ok(document.with(overrides)?),
        }
    }

    /// See [`Source::input`].
    pub(crate) fn input<'a>(&self, source: &'a Source, eager: bool) -> Result<Input<'a>> {
        let input = source.input(&self.options, eager);
        input.map_err(|error| if self.drops_marks { error.also(KEEP_MARKS) } else { error })
    }
}

/// The universe of a document that the flags have been laid over.
#[inline]
pub(crate) fn universe(document: Document, settings: Settings) -> Result<(Universe, Details)> {
    if document.automaton().is_none() {
        return Err(Error::usage("the rule is missing: the input gives none")
            .hint("pass one, as in `--alive 3,5` or `--rule life`"));
    }
    let (mut universe, details) = document.into_universe()?;
    universe.set_settings(settings)?;
    Ok((universe, details))
}

/// The world in a universe, for a `command` that makes sense for no other kind.
pub(crate) fn two_state(universe: Universe, command: &str) -> Result<World> {
    universe.into_world().map_err(|universe| {
        let rule = universe.automaton();
        let cause = match (rule.states(), rule.range()) {
            (states @ 3.., _) => format!("needs two states, and {rule} has {states}"),
            (_, range @ 2..) => {
                format!("needs a 3x3 neighbourhood, and {rule} has a range of {range}")
            }
            _ => "needs a grid or the open plane, not a strip".to_owned(),
        };
        Error::usage(format!("`{command}` {cause}"))
            .hint("`run`, `convert`, `render` and `analyze` take every rule and every grid")
    })
}
