//! The subcommands, and the way from arguments to one of them.

mod check;
mod completions;
mod convert;
mod exercise;
mod explain;
mod man;
mod run;
mod sat;
mod study;

use std::error::Error as _;
use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use clap::builder::{StyledStr, Styles};
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use gridgame_core::ParseCountError;

pub use self::check::{Judgement, judge_in_process};
use crate::console::Console;
use crate::error::{Error, Result, Status};
use crate::style::Tone;

const NAME: &str = "gridgame";

const STYLES: Styles = Styles::plain()
    .header(Tone::Good.style())
    .usage(Tone::Good.style())
    .literal(Tone::Accent.style().bold())
    .placeholder(Tone::Accent.style());

/// Solve the Grid Game, and explore cellular automata, exactly and fast
#[derive(Debug, Parser)]
#[command(name = NAME, bin_name = NAME, version, no_binary_name = true, styles = STYLES)]
#[command(after_help = examples(&[
    ("The grid after k turns", "gridgame run puzzle.json"),
    ("Why, turn by turn", "gridgame explain puzzle.json"),
    ("Is my own solution right?", "gridgame check --solution mine.py"),
    ("Conway's Life, live in the terminal", "gridgame run --random 0.3 --size 76x40 --edges wrap --rule life --watch"),
]))]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Run(run::Run),
    Explain(explain::Explain),
    Convert(convert::Convert),
    #[command(flatten)]
    Study(study::Study),
    #[command(flatten)]
    Sat(sat::Sat),
    Check(check::Check),
    Exercise(exercise::Exercise),
    Completions(completions::Completions),
    #[command(hide = true)]
    Man(man::Man),
}

pub(crate) fn dispatch(args: impl Iterator<Item = OsString>, console: &Console) -> Result<Status> {
    let args: Vec<_> = args.collect();
    let mut definition =
        Cli::command().term_width(console.stdout_columns().unwrap_or(100).min(100));
    let matches = definition.try_get_matches_from_mut(&args);
    let command = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli.command,
        Err(error) => return help_or_error(&error, advice(&definition, args.first()), console),
    };
    match command {
        Command::Run(command) => command.execute(console),
        Command::Explain(command) => command.execute(console),
        Command::Convert(command) => command.execute(console),
        Command::Study(command) => command.execute(console),
        Command::Sat(command) => command.execute(console),
        Command::Check(command) => command.execute(console),
        Command::Exercise(command) => command.execute(console),
        Command::Completions(command) => command.execute(console),
        Command::Man(command) => command.execute(console),
    }
}

/// Where to turn after a usage error, given the first argument.
fn advice(definition: &clap::Command, first: Option<&OsString>) -> String {
    match first.map(|first| (Path::new(first), definition.find_subcommand(first))) {
        Some((_, Some(command))) => format!("`{NAME} {command} --help` has the flags and examples"),
        Some((file, None)) if file.is_file() => {
            format!("to solve it: `{NAME} run {}`", file.display())
        }
        _ => format!("`{NAME} --help` lists the commands"),
    }
}

/// Shows what clap has to say in the form of every other error, with the whole cause on one line.
fn help_or_error(error: &clap::Error, advice: String, console: &Console) -> Result<Status> {
    let text = error.render();
    match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
            match console.palette().is_coloured() {
                true => write!(console.stdout(), "{}", text.ansi())?,
                false => write!(console.stdout(), "{text}")?,
            }
            return Ok(Status::Done);
        }
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            console.tell(&text.to_string());
            return Ok(Status::BadInput);
        }
        _ => {}
    }
    let text = text.to_string();
    let (cause, rest) = text.split_once("\n\n").unwrap_or((&text, ""));
    let cause = cause.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    let tip = rest.lines().find_map(|line| line.trim().strip_prefix("tip: a similar"));
    let hint = tip.map_or(advice, |tip| format!("a similar{tip}"));
    let status = match error.source().and_then(|source| source.downcast_ref()) {
        Some(ParseCountError::TooLarge(_)) => Status::Failed,
        _ => Status::BadInput,
    };
    Err(Error::new(status, cause.trim_start_matches("error: ")).hint(hint))
}

/// The end of a command's help: pairs of a purpose and a command line.
fn examples(examples: &[(&str, &str)]) -> StyledStr {
    let (header, faint, accent) = (STYLES.get_header(), Tone::Faint.style(), Tone::Accent.style());
    let mut text = format!("{header}Examples:{header:#}");
    for (purpose, command) in examples {
        text += &format!("\n  {faint}# {purpose}{faint:#}\n  {accent}{command}{accent:#}\n");
    }
    text.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_definition_is_consistent() {
        Cli::command().debug_assert();
    }
}
