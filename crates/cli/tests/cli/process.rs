//! The real process: signals, pipes and the environment.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use gridgame_core::Grid;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::support::{ENDLESS, EXAMPLE, Folder, Outcome};

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_gridgame");

/// A process that does not outlive its test.
pub(crate) struct Running(pub(crate) Child);

impl Running {
    pub(crate) fn spawn(command: &mut Command) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(piped.spawn().unwrap())
    }

    pub(crate) fn start(line: &str, folder: &Folder) -> Self {
        Self::spawn(Command::new(BINARY).args(line.split_whitespace()).current_dir(folder.root()))
    }

    pub(crate) fn send(&mut self, text: &str) {
        self.0.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    pub(crate) fn receive_line(&mut self) -> String {
        let mut line = String::new();
        BufReader::with_capacity(1, self.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        line
    }

    pub(crate) fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }

    /// Waits for the end without closing stdin. Death by a signal is status 255.
    pub(crate) fn finish(mut self) -> Outcome {
        fn drain(pipe: Option<impl Read>) -> String {
            pipe.map_or(String::new(), |pipe| std::io::read_to_string(pipe).unwrap())
        }
        let (stdout, stderr) = (drain(self.0.stdout.take()), drain(self.0.stderr.take()));
        let status = self.0.wait().unwrap().code().unwrap_or(255) as u8;
        Outcome { status, stdout, stderr }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Runs a shell script in which `gridgame` is the binary under test.
pub(crate) fn shell(script: &str, folder: &Folder) -> Outcome {
    let script = format!("exec </dev/null; gridgame() {{ \"$0\" \"$@\"; }}\n{script}");
    Running::spawn(Command::new("sh").args(["-c", &script, BINARY]).current_dir(folder.root()))
        .finish()
}

/// Lets children start with `SIGHUP` at its default, even if the tests run under `nohup`.
#[cfg(target_os = "linux")]
pub(crate) fn heed_hangups() {
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Default::default()).unwrap();
}

#[track_caller]
pub(crate) fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn ctrl_c_says_which_turn_was_reached() {
    for signal in [Signal::INT, Signal::TERM] {
        let mut run =
            Running::start(&format!("{ENDLESS} --every 10^29 --to summary"), &Folder::new());
        assert!(run.receive_line().contains(r#""population""#));
        run.signal(signal);
        let outcome = run.finish();
        let turn = outcome.stderr.strip_prefix("interrupted at turn ").expect(&outcome.stderr);
        assert!(turn.trim().parse::<u64>().is_ok(), "{turn}");
        assert_eq!((outcome.status, outcome.stdout.as_str()), (130, ""));
    }
}

#[test]
fn each_line_of_a_pipe_is_answered_before_the_next_is_sent() {
    for threads in [1, 3] {
        let mut run = Running::start(&format!("run -k 1 --threads {threads}"), &Folder::new());
        for _ in 0..4 {
            run.send(&format!("{EXAMPLE}\n"));
            assert_eq!(run.receive_line(), "[[1,1,0,0],[0,1,1,0]]\n");
        }
        run.send("{\"grid\": 5}\n");
        assert!(run.receive_line().starts_with("{\"error\""));
        drop(run.0.stdin.take());
        assert_eq!(run.finish().status, 2);
    }
}

#[test]
fn half_a_line_holds_back_no_answer_before_it() {
    for threads in [1, 3] {
        let mut run = Running::start(&format!("run -k 1 --threads {threads}"), &Folder::new());
        run.send(&(format!("{EXAMPLE}\n").repeat(20) + &EXAMPLE[..20]));
        (0..20).for_each(|_| assert_eq!(run.receive_line(), "[[1,1,0,0],[0,1,1,0]]\n"));
    }
}

#[test]
fn an_endless_puzzle_holds_back_no_answer_before_it() {
    let folder = Folder::new();
    let soup = Grid::random(100, 100, 0.5, 1).unwrap().to_rows();
    let endless = json!({"grid": soup, "rule": "B34/S34", "edges": "wrap", "k": "10^30"});
    let short = format!("{EXAMPLE}\n").repeat(20);
    folder.write("batch.jsonl", format!("{short}{endless}\n{short}"));
    for threads in [1, 3] {
        let mut run = Running::start(&format!("run batch.jsonl --threads {threads}"), &folder);
        (0..20).for_each(|_| assert_eq!(run.receive_line(), "[[0,1,1,0],[1,1,0,0]]\n"));
        run.signal(Signal::INT);
        let outcome = run.finish();
        assert!(outcome.status == 130 && outcome.stdout.is_empty(), "{outcome:?}");
    }
}

#[test]
fn ctrl_c_ends_a_wait_for_input_and_leaves_no_temporary_file() {
    let folder = Folder::new();
    folder.write("out.json", "old");
    let mut run = Running::start("run -o out.json", &folder);
    run.send(&format!("{EXAMPLE}\n").repeat(5000));
    wait_until(|| folder.names().len() == 2);
    run.signal(Signal::INT);
    assert_eq!(run.finish().status, 130);
    assert_eq!(folder.names(), ["out.json"]);
    assert_eq!(folder.read("out.json"), "old");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let scripts = [
        format!("gridgame {ENDLESS} --every 1"),
        format!("gridgame {}", ENDLESS.replace("run", "explain")),
        format!("yes '{EXAMPLE}' 2>/dev/null | gridgame run"),
    ];
    for script in scripts {
        let outcome = shell(&format!("({script}; echo $? >&2) | head -n 1"), &folder);
        assert_eq!(outcome.stderr, "0\n", "{script}");
    }
}

#[test]
fn random_does_not_read_stdin() {
    let run = Running::start("run --random 1 --seed 1 --size 2x1 -r life -k 0", &Folder::new());
    assert_eq!(run.finish().answer(), "11\n");
}

#[test]
fn the_instruction_set_comes_from_the_environment() {
    let folder = Folder::new();
    folder.write("p.json", EXAMPLE);
    let with = |set| shell(&format!("export GRIDGAME_SIMD={set}; gridgame run p.json"), &folder);
    assert_eq!(with("portable").answer(), "[[0,1,1,0],[1,1,0,0]]\n");
    with("mmx").assert_refused(2, "mmx");
}
