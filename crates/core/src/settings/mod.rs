//! How a world is run. Nothing here changes a result.

mod instruction_set;

use std::fmt;
use std::num::NonZeroUsize;

pub use instruction_set::{InstructionSet, SettingsError};

use crate::limits::default_memory_budget;
use crate::runtime;

/// The algorithm that advances a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Watches the run and moves to whichever engine suits it.
    #[default]
    Auto,
    /// Computes every cell of a bounded grid.
    Dense,
    /// Computes only the tiles of the open plane in which something happens.
    Sparse,
    /// Remembers what became of every square of the open plane, and so leaps over repetition.
    HashLife,
    /// Leaps through a long run of a bounded grid under a rule that adds cells modulo 2. Only
    /// [`Auto`](Self::Auto) can choose it.
    Linear,
}

impl Engine {
    /// The name in lower case, such as `hashlife`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dense => "dense",
            Self::Sparse => "sparse",
            Self::HashLife => "hashlife",
            Self::Linear => "linear",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The means that a [`World`](crate::World) may use. No result depends on them.
///
/// ```
/// use gridgame_core::{Engine, Settings};
///
/// let settings = Settings::default().with_engine(Engine::HashLife).with_max_memory(1 << 30);
/// assert_eq!(settings.max_memory(), 1 << 30);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    engine: Engine,
    threads: Option<NonZeroUsize>,
    max_memory: Option<u64>,
    instruction_set: InstructionSet,
    skip_cycles: bool,
    generate_code: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            threads: None,
            max_memory: None,
            instruction_set: InstructionSet::best(),
            skip_cycles: true,
            generate_code: true,
        }
    }
}

impl Settings {
    /// The defaults, with the instruction set that `GRIDGAME_SIMD` names, if it is set.
    pub fn from_env() -> Result<Self, SettingsError> {
        match runtime::variable("GRIDGAME_SIMD") {
            Some(name) => Self::default().with_instruction_set(name.parse()?),
            None => Ok(Self::default()),
        }
    }

    /// Forces an engine.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Uses at most this many threads. Zero, the default, means one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Keeps cells and caches within this many bytes, in place of [`default_memory_budget`].
    #[must_use]
    pub fn with_max_memory(self, bytes: u64) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// Forces an instruction set, which the processor must have.
    pub fn with_instruction_set(self, set: InstructionSet) -> Result<Self, SettingsError> {
        if !set.is_available() {
            return Err(SettingsError::MissingInstructionSet(set));
        }
        Ok(Self { instruction_set: set, ..self })
    }

    /// Whether a bounded run that repeats skips the remaining cycles, and one under a rule that
    /// adds modulo 2 leaps. On by default.
    #[must_use]
    pub fn with_cycle_skipping(self, skip_cycles: bool) -> Self {
        Self { skip_cycles, ..self }
    }

    /// Whether machine code may be generated for the rule at run time. On by default.
    #[must_use]
    pub fn with_code_generation(self, generate_code: bool) -> Self {
        Self { generate_code, ..self }
    }

    /// The engine that was asked for.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// The most threads that will work at once: at least one, and no more than four for each core
    /// or than a limit on address space leaves room for.
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(runtime::cores, NonZeroUsize::get).min(runtime::most_threads())
    }

    /// The memory budget in bytes.
    pub fn max_memory(&self) -> u64 {
        self.max_memory.unwrap_or_else(default_memory_budget)
    }

    /// The instruction set that the kernels use.
    pub fn instruction_set(&self) -> InstructionSet {
        self.instruction_set
    }

    /// Whether a bounded run that repeats skips the remaining cycles.
    pub fn skips_cycles(&self) -> bool {
        self.skip_cycles
    }

    /// Whether machine code may be generated at run time.
    pub fn generates_code(&self) -> bool {
        self.generate_code
    }
}
