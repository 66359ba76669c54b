//! The arguments that several commands share.

mod output;
mod reading;
pub(crate) mod values;
mod world;

use clap::Args;
use gridgame_core::Count;
use gridgame_formats::Details;

pub(crate) use output::OutputArgs;
pub(crate) use reading::ReadArgs;
pub(crate) use values::{edges_parser, positive_count, positive_size, seconds};
pub(crate) use world::{Setup, Start, WorldArgs, two_state, universe};

use crate::error::{Error, Result};

/// `-k`.
#[derive(Args, Debug)]
pub(crate) struct TurnsArg {
    /// The turns to play, such as 1000, 1e18 or 2^40 [default: the file's k]
    #[arg(short = 'k', long, allow_negative_numbers = true)]
    pub(crate) turns: Option<Count>,
}

impl TurnsArg {
    /// The flag, else the file's k.
    pub(crate) fn or_from(&self, details: &Details) -> Option<Count> {
        self.turns.as_ref().or(details.turns.as_ref()).cloned()
    }

    /// The same, for a command that cannot do without.
    pub(crate) fn required(&self, details: &Details) -> Result<Count> {
        self.or_from(details).ok_or_else(|| {
            Error::usage("the number of turns is missing: the input gives no k")
                .hint("pass it with -k, as in `-k 100`")
        })
    }
}

/// The error for a flag that would do nothing. `reason` completes "... has no effect".
pub(crate) fn no_effect(flag: &str, reason: &str) -> Error {
    Error::usage(format!("{flag} has no effect {reason}"))
}
