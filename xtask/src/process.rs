//! Running other programs.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// What a program prints, if it succeeds.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let output = (command.output()).with_context(|| format!("cannot start {command:?}"))?;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|out| String::from_utf8_lossy(out));
    let last_words = stderr.lines().next().or(stdout.lines().last());
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        last_words.unwrap_or_default()
    );
    Ok(stdout.into_owned())
}

/// What a program printed, and when.
pub(crate) struct Transcript {
    /// The lines, each with the seconds since the start.
    pub(crate) lines: Vec<(f64, String)>,
    pub(crate) seconds: f64,
}

impl Transcript {
    /// The time and the rest of the last line that starts with `label`.
    pub(crate) fn find(&self, label: &str) -> Result<(f64, &str)> {
        let mut lines = self.lines.iter().rev();
        let found = lines.find_map(|(time, line)| Some((*time, line.strip_prefix(label)?)));
        found.with_context(|| format!("no line of the output starts with `{label}`"))
    }
}

/// Times a program, or ends it and returns `None` after `limit` seconds.
pub(crate) fn timed(command: &mut Command, limit: f64) -> Result<Option<Transcript>> {
    let start = Instant::now();
    let deadline = start + Duration::from_secs_f64(limit);
    command.stdin(Stdio::null()).stdout(Stdio::piped());
    let mut child = (command.spawn()).with_context(|| format!("cannot start {command:?}"))?;
    let stdout = BufReader::with_capacity(1 << 16, child.stdout.take().context("no pipe")?);
    let (sender, receiver) = mpsc::channel();
    // One message at the end, so that the timed program does not share its cores with two threads.
    std::thread::spawn(move || {
        let stamped = |line| (start.elapsed().as_secs_f64(), line);
        sender.send(stdout.lines().map_while(Result::ok).map(stamped).collect())
    });
    let outcome = receiver.recv_timeout(deadline.saturating_duration_since(Instant::now()));
    if outcome == Err(RecvTimeoutError::Timeout) {
        child.kill()?;
        child.wait()?;
        return Ok(None);
    }
    let status = child.wait()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(status.success(), "{command:?} failed with {status}");
    Ok(Some(Transcript {
        lines: outcome?,
        seconds,
    }))
}
