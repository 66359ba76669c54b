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
    ensure!(output.status.success(), "{command:?} failed: {}", last_words.unwrap_or_default());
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

/// How long a program may run.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub(crate) seconds: f64,
    /// The seconds count from the first line that starts with this, if not from the start.
    pub(crate) from_line: Option<&'static str>,
}

impl From<f64> for Limit {
    fn from(seconds: f64) -> Self {
        Self { seconds, from_line: None }
    }
}

/// Times a program, or ends it at the limit and returns `None`.
pub(crate) fn timed(command: &mut Command, limit: Limit) -> Result<Option<Transcript>> {
    command.stdin(Stdio::null()).stdout(Stdio::piped());
    let start = Instant::now();
    let mut child = (command.spawn()).with_context(|| format!("cannot start {command:?}"))?;
    let stdout = BufReader::with_capacity(1 << 16, child.stdout.take().context("no pipe")?);
    let (cue_sender, cue) = mpsc::channel::<()>();
    let (sender, receiver) = mpsc::channel();
    // One message at the end, so that the timed program does not share its cores with two threads.
    std::thread::spawn(move || {
        let mut awaited = limit.from_line.map(|label| (label, cue_sender));
        let stamped = |line: String| {
            awaited.take_if(|(label, _)| line.starts_with(*label));
            (start.elapsed().as_secs_f64(), line)
        };
        sender.send(stdout.lines().map_while(Result::ok).map(stamped).collect())
    });
    // The cue is that its sender is dropped: at the awaited line, or at the end of the output.
    cue.recv().ok();
    let outcome = receiver.recv_timeout(Duration::from_secs_f64(limit.seconds));
    if outcome == Err(RecvTimeoutError::Timeout) {
        child.kill()?;
        child.wait()?;
        return Ok(None);
    }
    let status = child.wait()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(status.success(), "{command:?} failed with {status}");
    Ok(Some(Transcript { lines: outcome?, seconds }))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(
        script: &str,
        seconds: f64,
        from_line: Option<&'static str>,
    ) -> Result<Option<Transcript>> {
        timed(Command::new("sh").args(["-c", script]), Limit { seconds, from_line })
    }

    #[test]
    fn a_program_finishes_fails_or_is_ended() {
        let transcript = shell("echo a 1; echo a 2", 600.0, Some("b")).unwrap();
        assert_eq!(transcript.unwrap().find("a ").unwrap().1, "2");
        assert!(shell("exit 1", 600.0, None).is_err());
        for from_line in [None, Some("go")] {
            let transcript = shell("echo go; exec sleep 600", 0.01, from_line).unwrap();
            assert!(transcript.is_none());
        }
    }
}
