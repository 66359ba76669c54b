//! The `gridgame` command line, as a library.
//!
//! ```
//! let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
//! let args = ["run", "-k", "1", "--alive", "3,5", "--to", "json"];
//! let status = gridgame_cli::run(args, "0110\n1100\n".as_bytes(), &mut stdout, &mut stderr);
//!
//! assert_eq!(status, 0);
//! assert_eq!(stdout, b"[[1,1,0,0],[0,1,1,0]]\n");
//! ```

mod arguments;
mod batch;
mod checkpoint_file;
mod commands;
mod console;
mod error;
mod panels;
pub mod records;
mod style;
mod words;

use std::ffi::OsString;
use std::io::{ErrorKind, Read, Write};
use std::process::ExitCode;

pub use crate::commands::{Judgement, judge_in_process};
use crate::console::Console;

/// Runs one command on the given streams, and gives its exit status.
///
/// `args` does not include the program's name. The streams are taken to be no terminals, and
/// signals are left alone.
pub fn run(
    args: impl IntoIterator<Item = impl Into<OsString>>,
    stdin: impl Read + Send,
    stdout: impl Write + Send,
    stderr: impl Write + Send,
) -> u8 {
    let console = Console::new(stdin, stdout, stderr);
    execute(args.into_iter().map(Into::into), &console)
}

/// Runs as the process: on its arguments, its terminal and its signals.
pub fn main() -> ExitCode {
    run_as_process(std::env::args_os().skip(1)).into()
}

/// Like [`main`], for a process whose own arguments are another program's, as Python's are.
pub fn run_as_process(args: impl Iterator<Item = OsString>) -> u8 {
    // With any handler, a write beyond `ulimit -f` fails as on a full disk, and kills nobody.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    execute(args, &Console::of_process())
}

fn execute(args: impl Iterator<Item = OsString>, console: &Console) -> u8 {
    let outcome = commands::dispatch(args, console);
    let flushed = match console.stdout().flush() {
        // A reader who has left does not turn a "no" into a "yes".
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        flushed => flushed,
    };
    match outcome.and_then(|status| Ok(flushed.map(|()| status)?)) {
        Ok(status) => status as u8,
        Err(error) => {
            console.report(&error);
            error.status() as u8
        }
    }
}
