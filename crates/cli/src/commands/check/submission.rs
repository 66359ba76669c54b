//! A command or a source file that is to be judged.

use std::path::Path;

use gridgame_judge::{Feed, Function, Program, Solution};

#[derive(Clone, Copy)]
pub(super) enum Submission<'a> {
    Command(&'a str, Feed),
    File(&'a Path),
}

impl<'a> Submission<'a> {
    pub(super) fn name(self) -> String {
        match self {
            Self::Command(command, _) => command.to_owned(),
            Self::File(path) => path.display().to_string(),
        }
    }

    pub(super) fn load(
        self,
        stop: &'a dyn Fn() -> bool,
    ) -> Result<Box<dyn Solution + 'a>, gridgame_judge::Error> {
        Ok(match self {
            Self::Command(command, feed) => Box::new(Program { command, feed, stop }),
            Self::File(path) => Box::new(Function::load(path, stop)?),
        })
    }
}
