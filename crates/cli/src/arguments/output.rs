//! `--to` and `-o`.

use std::path::PathBuf;

use clap::Args;
use gridgame_formats::Format;

use super::values::format_parser;
use crate::console::{Console, Output};
use crate::error::{Error, Result};

#[derive(Args, Debug)]
pub(crate) struct OutputArgs {
    /// The format to write [default: by the extension of -o, else the input's]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_parser(|format| format.is_writable()))]
    to: Option<Format>,

    /// Write to this file, which is replaced only once the result is whole
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

impl OutputArgs {
    /// The format to write an input of the given format in.
    pub(crate) fn format(&self, input: Format) -> Format {
        let by_name = || Format::from_path(self.output.as_deref()?);
        self.to.or_else(by_name).unwrap_or(input.default_output())
    }

    pub(crate) fn is_given(&self) -> bool {
        self.to.is_some() || self.output.is_some()
    }

    pub(crate) fn open<'a>(&self, console: &'a Console) -> Result<Output<'a>> {
        let path = self.output.as_deref();
        let extension = path.and_then(|path| path.extension()).filter(|_| self.to.is_none());
        if let Some(extension) = extension.map(|extension| extension.to_ascii_lowercase())
            && ["png", "gif", "svg"].iter().any(|&picture| extension == picture)
        {
            let cause = format!("{} is a picture format, not a grid format", extension.display());
            return Err(Error::usage(cause).hint("`gridgame render` makes pictures"));
        }
        console.output(path)
    }
}
