//! Running somebody's solution, which may hang, crash or print without end.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::console::Interrupt;
use crate::error::{Error, Result};

/// A program that prints more than this is stopped. No answer needs a hundredth of it.
pub(super) const MAX_OUTPUT: usize = 1 << 20;
/// How much of the end of stderr is kept.
const KEPT_STDERR: usize = 4096;

/// A shell command.
pub(super) struct Program<'a> {
    pub(super) command: &'a str,
}

pub(super) enum Ending {
    Exited { status: ExitStatus, stdout: Vec<u8>, stderr: Vec<u8> },
    TimedOut,
    Flooded { stdout: Vec<u8> },
}

enum Closed {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

impl Program<'_> {
    /// Runs the program on `input`. Whatever it started is gone when this returns.
    pub(super) fn run(
        &self,
        input: Vec<u8>,
        time_limit: Duration,
        interrupt: &Interrupt,
    ) -> Result<Ending> {
        let _attendant = interrupt.attend();
        interrupt.check()?;
        let failed = |error| Error::io("run", self.command, error);
        let mut process = Process::spawn(self.command).map_err(failed)?;
        let (sender, closed) = mpsc::channel();
        process.connect(input, &sender).map_err(failed)?;

        let started = Instant::now();
        let (mut stdout, mut stderr, mut status) = (None, None, None);
        loop {
            // Closed pipes mostly mean that the exit is only moments away.
            let pause = Duration::from_micros(if stdout.is_some() { 500 } else { 10_000 });
            match closed.recv_timeout(pause) {
                Ok(Closed::Stdout(stdout)) if stdout.len() > MAX_OUTPUT => {
                    return Ok(Ending::Flooded { stdout });
                }
                Ok(Closed::Stdout(bytes)) => stdout = Some(bytes),
                Ok(Closed::Stderr(bytes)) => stderr = Some(bytes),
                Err(_) => {}
            }
            interrupt.check()?;
            if status.is_none() {
                status = process.poll().map_err(failed)?;
            }
            (status, stdout, stderr) = match (status, stdout, stderr) {
                (Some(status), Some(stdout), Some(stderr)) => {
                    return Ok(Ending::Exited { status, stdout, stderr });
                }
                _ if started.elapsed() > time_limit => return Ok(Ending::TimedOut),
                unfinished => unfinished,
            };
        }
    }
}

/// A child and its descendants, which are killed when this is dropped.
struct Process {
    child: Child,
    killed: bool,
}

impl Process {
    fn spawn(command: &str) -> io::Result<Self> {
        let child = shell(command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        Ok(Self { child, killed: false })
    }

    /// Serves each pipe from a thread. They are never joined, as a runaway may keep a pipe open.
    fn connect(&mut self, input: Vec<u8>, closed: &Sender<Closed>) -> io::Result<()> {
        const PIPED: &str = "spawn asked for pipes";
        let mut stdin = self.child.stdin.take().expect(PIPED);
        let stdout = self.child.stdout.take().expect(PIPED);
        let stderr = self.child.stderr.take().expect(PIPED);
        let (out, err) = (closed.clone(), closed.clone());
        // A program is free not to read its input, so a failed write is no error.
        thread::Builder::new().spawn(move || stdin.write_all(&input))?;
        thread::Builder::new().spawn(move || out.send(Closed::Stdout(head(stdout))).is_ok())?;
        thread::Builder::new().spawn(move || err.send(Closed::Stderr(tail(stderr))).is_ok())?;
        Ok(())
    }

    /// The exit status, once there is one. Children that are left would keep the pipes open.
    fn poll(&mut self) -> io::Result<Option<ExitStatus>> {
        Ok(self.child.try_wait()?.inspect(|_| self.kill()))
    }

    fn kill(&mut self) {
        if !std::mem::replace(&mut self.killed, true) {
            kill_descendants(&self.child);
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn head(pipe: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = pipe.take(MAX_OUTPUT as u64 + 1).read_to_end(&mut bytes);
    bytes
}

fn tail(mut pipe: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Ok(1..) = pipe.by_ref().take(1 << 16).read_to_end(&mut bytes) {
        bytes.drain(..bytes.len().saturating_sub(KEPT_STDERR));
    }
    bytes
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(command).process_group(0);
    shell
}

#[cfg(unix)]
fn kill_descendants(child: &Child) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.arg("/C").raw_arg(command);
    shell
}

#[cfg(windows)]
fn kill_descendants(child: &Child) {
    let id = child.id().to_string();
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id]).output();
}
