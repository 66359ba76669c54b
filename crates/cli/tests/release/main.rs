//! What worked with the first release, 0.1.0, still does.
//!
//! `calls.txt` is a record of that release's binary: each call after `$`, its stdout, and its status
//! unless that is 0. Reports may be reworded, so they went to `/dev/null`. All in `files/` but
//! `broken.jsonl` was written by that binary. Neither may ever be changed to suit a later one.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_gridgame");

#[test]
fn every_recorded_call_gives_the_same_result() {
    let home = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release");
    let folder = tempfile::tempdir().unwrap();
    for file in home.join("files").read_dir().unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let record = include_str!("calls.txt").replace("\r\n", "\n");
    let sections = record.split("\n\n# ");
    let mut failures = Vec::new();
    for entry in sections.flat_map(|section| section.split("\n$ ").skip(1)) {
        let (entry, status) = entry.split_once("\n? status ").unwrap_or((entry, "0"));
        let (call, then) = entry.split_once('\n').unwrap_or((entry, ""));
        let (status_now, now) = perform(call, folder.path());
        if status_now != status.trim().parse().ok() || !is_kept(call, then, &now) {
            failures.push(format!("$ {entry}\n? status {status}\nnow gives {status_now:?}\n{now}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The status and stdout. Of a shell's syntax it knows only what the record uses.
fn perform(call: &str, folder: &Path) -> (Option<i32>, String) {
    if let Some(name) = call.strip_prefix("cat ") {
        return (Some(0), fs::read_to_string(folder.join(name)).unwrap_or_default());
    }
    let mut command = Command::new(BINARY);
    let path = std::env::var_os("PATH").unwrap_or_default();
    let path =
        Path::new(BINARY).parent().map(Into::into).into_iter().chain(std::env::split_paths(&path));
    command.current_dir(folder).env("PATH", std::env::join_paths(path).unwrap());

    let mut words = shlex::Shlex::new(call);
    for setting in words.by_ref().take_while(|word| word != "gridgame") {
        let (name, value) = setting.split_once('=').unwrap();
        command.env(name, value);
    }
    while let Some(word) = words.next() {
        match word.as_str() {
            "<" => command.stdin(File::open(folder.join(words.next().unwrap())).unwrap()),
            ">" => command.stdout(words.next().map(|_| Stdio::null()).unwrap()),
            _ => command.arg(word),
        };
    }
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

/// Whether `now` is what was printed `then`, but for new keys in JSON and last columns in CSV.
fn is_kept(call: &str, then: &str, now: &str) -> bool {
    let values =
        |text| serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>();
    if then.starts_with(['{', '['])
        && let (Ok(then), Ok(now)) = (values(then), values(now))
    {
        return has_all(&Value::Array(then), &Value::Array(now));
    }
    let has_grown = |then, now: &str| {
        call.contains("--csv") && now.strip_prefix(then).is_some_and(|more| more.starts_with(','))
    };
    then.lines().count() == now.lines().count()
        && then.lines().zip(now.lines()).all(|(then, now)| then == now || has_grown(then, now))
}

fn has_all(then: &Value, now: &Value) -> bool {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => then.iter().all(|(key, then)| {
            now.get(key).is_some_and(|now| has_all(then, now) || key == "error" && now.is_string())
        }),
        (Value::Array(then), Value::Array(now)) => {
            then.len() == now.len() && then.iter().zip(now).all(|(then, now)| has_all(then, now))
        }
        _ => then == now,
    }
}
