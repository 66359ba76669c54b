//! Running somebody's code, which may hang, crash or print without end.

use std::io::{self, Read, Write};
use std::process::{ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::error::{Error, Result};

/// A program that prints more than this is stopped. No answer needs a hundredth of it.
pub(crate) const MAX_OUTPUT: usize = 1 << 20;
/// How much of the end of stderr is kept.
const KEPT_STDERR: usize = 1 << 16;

/// Says whether the caller wants to stop. It is asked at least every 10 ms while a process runs.
pub type Stop<'a> = &'a dyn Fn() -> bool;

pub(crate) enum Ending {
    Exited { status: ExitStatus, stdout: String, stderr: String },
    TimedOut,
    Flooded { stdout: String },
}

/// Runs a command on `input` to its end. Whatever it started is gone when this returns.
pub(crate) fn run(
    command: Command,
    input: String,
    deadline: Option<Instant>,
    stop: Stop,
) -> Result<Ending> {
    let mut process = Process::spawn(command, |stdout, emit| {
        let mut bytes = Vec::new();
        let _ = stdout.take(MAX_OUTPUT as u64 + 1).read_to_end(&mut bytes);
        emit(&bytes);
    })?;
    process.send(input);
    process.input = None;
    let mut stdout = String::new();
    loop {
        match process.wait(deadline, stop)? {
            Event::Message(stdout) if stdout.len() > MAX_OUTPUT => {
                return Ok(Ending::Flooded { stdout });
            }
            Event::Message(all) => stdout = all,
            Event::Exited { status, stderr } => {
                return Ok(Ending::Exited { status, stdout, stderr });
            }
            Event::TimedOut => return Ok(Ending::TimedOut),
        }
    }
}

/// Reads stdout to its end, and emits the messages in it for as long as that gives `true`.
pub(crate) type Listener = fn(ChildStdout, &dyn Fn(&[u8]) -> bool);

pub(crate) enum Event {
    Message(String),
    /// It comes after all messages.
    Exited {
        status: ExitStatus,
        stderr: String,
    },
    TimedOut,
}

enum Output {
    Message(String),
    StdoutClosed,
    StderrClosed(String),
}

/// A child and its descendants, which are killed when this is dropped.
pub(crate) struct Process {
    /// A process group or, on Windows, a job object. The child itself is its `inner`.
    group: Box<dyn ChildWrapper>,
    input: Option<Sender<String>>,
    output: Receiver<Output>,
    status: Option<ExitStatus>,
    is_stdout_closed: bool,
    stderr: Option<String>,
    is_killed: bool,
}

impl Process {
    pub(crate) fn spawn(mut command: Command, listener: Listener) -> Result<Self> {
        let action = format!("run {}", command.get_program().display());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let group = command.spawn().map_err(Error::io(&action))?;
        let (sender, output) = mpsc::sync_channel(2);
        let mut process = Self {
            group,
            input: None,
            output,
            status: None,
            is_stdout_closed: false,
            stderr: None,
            is_killed: false,
        };
        process.connect(listener, sender).map_err(Error::io(action))?;
        Ok(process)
    }

    /// Serves each pipe from a thread. They are never joined, as a runaway may keep a pipe open.
    fn connect(&mut self, listener: Listener, out: SyncSender<Output>) -> io::Result<()> {
        const PIPED: &str = "spawn asked for pipes";
        let mut stdin = self.group.stdin().take().expect(PIPED);
        let stdout = self.group.stdout().take().expect(PIPED);
        let stderr = self.group.stderr().take().expect(PIPED);
        let ((input, lines), err) = (mpsc::channel::<String>(), out.clone());
        self.input = Some(input);
        // A program is free not to read its input, so a failed write is no error.
        thread::Builder::new()
            .spawn(move || lines.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            listener(stdout, &|bytes| out.send(Output::Message(text(bytes))).is_ok());
            out.send(Output::StdoutClosed).is_ok()
        })?;
        thread::Builder::new()
            .spawn(move || err.send(Output::StderrClosed(tail(stderr))).is_ok())?;
        Ok(())
    }

    pub(crate) fn send(&self, input: String) {
        let _ = self.input.as_ref().map(|stdin| stdin.send(input));
    }

    /// Makes a solution that takes memory without end fail, before it takes the machine down.
    pub(crate) fn limit_memory(&self) {
        #[cfg(target_os = "linux")]
        {
            use rustix::process::{Pid, Resource, Rlimit, prlimit};
            const MAX_BYTES: Option<u64> = Some(2 << 30);
            let limit = Rlimit { current: MAX_BYTES, maximum: MAX_BYTES };
            // It fails only if the limit is lower already.
            let _ = prlimit(Pid::from_raw(self.group.id() as i32), Resource::Data, limit);
        }
    }

    pub(crate) fn wait(&mut self, deadline: Option<Instant>, stop: Stop) -> Result<Event> {
        loop {
            if stop() {
                return Err(Error::Stopped);
            }
            if self.is_stdout_closed && self.stderr.is_some() {
                // The exit is mostly only moments away.
                thread::sleep(Duration::from_micros(200));
            } else {
                match self.output.recv_timeout(Duration::from_millis(10)) {
                    Ok(Output::Message(message)) => return Ok(Event::Message(message)),
                    Ok(Output::StdoutClosed) => self.is_stdout_closed = true,
                    Ok(Output::StderrClosed(stderr)) => self.stderr = Some(stderr),
                    Err(_) => {}
                }
            }
            if self.status.is_none() {
                // A job object would wait for the descendants too.
                let child = self.group.inner_mut();
                self.status = child.try_wait().map_err(Error::io("wait for a process"))?;
                // Children that are left would keep the pipes open.
                self.status.inspect(|_| self.kill());
            }
            match (self.status, &self.stderr) {
                (Some(status), Some(stderr)) if self.is_stdout_closed => {
                    return Ok(Event::Exited { status, stderr: stderr.clone() });
                }
                _ if deadline.is_some_and(|deadline| Instant::now() > deadline) => {
                    return Ok(Event::TimedOut);
                }
                _ => {}
            }
        }
    }

    fn kill(&mut self) {
        if !std::mem::replace(&mut self.is_killed, true) {
            let _ = self.group.start_kill();
            // The child may have left its group. This also waits for it.
            let _ = self.group.inner_mut().kill();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn tail(mut pipe: impl Read) -> String {
    let mut bytes = Vec::new();
    while let Ok(1..) = pipe.by_ref().take(1 << 16).read_to_end(&mut bytes) {
        bytes.drain(..bytes.len().saturating_sub(KEPT_STDERR));
    }
    text(&bytes)
}

pub(crate) fn text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

#[cfg(unix)]
pub(crate) fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(command);
    shell
}

#[cfg(windows)]
pub(crate) fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    // With `/S`, cmd strips the first and the last quote and keeps all between them. `/D` keeps the
    // registry's AutoRun commands from printing into the answer.
    shell.args(["/D", "/S", "/C"]).raw_arg(format!("\"{command}\""));
    shell
}
