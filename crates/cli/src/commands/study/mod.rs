//! The commands that answer questions about a run.

mod analyze;
mod infer;
mod render;
mod soups;
mod survey;

use std::io::Write;
use std::path::Path;

use clap::{Subcommand, ValueEnum};
use gridgame_core::study::{Family, StudyError};
use gridgame_core::{Rule, Universe};
use gridgame_formats::Document;
use gridgame_formats::picture::PictureError;
use serde::Serialize;

use crate::arguments::WorldArgs;
use crate::console::Console;
use crate::error::{Error, Result, Status};

#[derive(Debug, Subcommand)]
pub(super) enum Study {
    Analyze(analyze::Analyze),
    Survey(survey::Survey),
    Infer(infer::Infer),
    Render(render::Render),
    Soups(soups::Soups),
}

impl Study {
    pub(super) fn execute(self, console: &Console) -> Result<Status> {
        match self {
            Self::Analyze(command) => command.execute(console),
            Self::Survey(command) => command.execute(console),
            Self::Infer(command) => command.execute(console),
            Self::Render(command) => command.execute(console),
            Self::Soups(command) => command.execute(console),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum FamilyArg {
    /// The Grid Game's 512 rule lists
    #[default]
    Game,
    /// All 262,144 rules with a birth set and a survival set
    LifeLike,
}

impl From<FamilyArg> for Family {
    fn from(family: FamilyArg) -> Self {
        match family {
            FamilyArg::Game => Self::Game,
            FamilyArg::LifeLike => Self::LifeLike,
        }
    }
}

/// The universe of a document whose rule plays no part, and may be missing.
fn under_any_rule(document: &Document, flags: &WorldArgs) -> Result<Universe> {
    let mut universe = document.universe_or(Rule::LIFE.into());
    universe.set_settings(flags.settings()?)?;
    Ok(universe)
}

/// The choice that a file's extension names, in any letter case.
fn by_extension<T: ValueEnum>(path: &Path) -> Option<T> {
    T::from_str(path.extension()?.to_str()?, true).ok()
}

fn write_json_line(out: &mut impl Write, value: &impl Serialize) -> Result {
    let mut line = serde_json::to_vec(value).expect("a report has only strings for keys");
    line.push(b'\n');
    Ok(out.write_all(&line)?)
}

impl From<StudyError> for Error {
    fn from(error: StudyError) -> Self {
        match error {
            StudyError::Advance(error) => error.into(),
            StudyError::Unbounded => {
                Self::usage(error).hint("give it one, as in `--size 64x64` or `--edges dead`")
            }
            StudyError::Edges { .. } => {
                Self::usage(error).hint("give both the same with --edges dead, wrap or open")
            }
            _ => Self::usage(error),
        }
    }
}

impl From<PictureError> for Error {
    fn from(error: PictureError) -> Self {
        match error {
            PictureError::Advance(error) => error.into(),
            PictureError::Io(error) => error.into(),
            PictureError::Frames { .. } => {
                Self::limit(error).hint("raise --every, or leave it out to get at most 251 frames")
            }
            _ => Self::limit(error)
                .hint("leave out --cell-size to shrink it to --fit, or show less with --viewport"),
        }
    }
}
