//! `check`, with real programs.

use insta::assert_snapshot;
use rustix::process::Signal;

use crate::process::{BINARY, Running, wait_until};
use crate::support::{EXAMPLE, Folder, Outcome, gridgame, gridgame_with};

fn fixture(name: &str, expected: &str) -> String {
    EXAMPLE.replace('}', &format!(", \"name\": \"{name}\", \"expected\": {expected}}}\n"))
}

fn right_fixture() -> String {
    fixture("right", "[[0,1,1,0],[1,1,0,0]]")
}

/// Judges on one fixture and then on random puzzles, so that no change of the built-in ones shows.
fn judge(flags: &str, command: &str) -> Outcome {
    gridgame_with(&format!("check - --puzzles 60 {flags} --command"), &[command], &right_fixture())
}

pub(crate) fn awk(mistake: &str) -> String {
    format!("awk -v mistake={mistake} -f tests/cli/data/solution.awk")
}

#[track_caller]
fn failure(outcome: Outcome) -> String {
    assert_eq!(outcome.status, 1, "{outcome:#?}");
    outcome.stdout
}

#[test]
fn the_built_in_fixtures_pass() {
    let count = gridgame_formats::fixtures().count();
    assert_eq!(gridgame("check", "").answer(), format!("✓ {count} of {count} fixtures passed\n"));
}

#[test]
fn a_wrong_fixture_is_shown() {
    let fixtures =
        right_fixture() + &fixture("cells", "[[0,1,1,1],[0,1,0,0]]") + &fixture("shape", "[[1]]");
    assert_snapshot!(failure(gridgame("check -", &fixtures)));
    gridgame("check -", EXAMPLE).assert_refused(2, "expected");
    gridgame("check - --command true", &fixtures).assert_refused(2, "cells");
}

#[test]
fn folders_are_searched() {
    let folder = Folder::new();
    gridgame_with("check", &[&folder.path("")], "").assert_refused(2, "no .json");
    std::fs::create_dir(folder.path("inner")).unwrap();
    folder.write("inner/two.jsonl", right_fixture().repeat(2));
    folder.write("one.json", right_fixture());
    folder.write("README.md", "no fixture");
    assert_eq!(
        gridgame_with("check", &[&folder.path("")], "").answer(),
        "✓ 3 of 3 fixtures passed\n"
    );
}

#[test]
fn right_programs_are_accepted() {
    let fixtures = right_fixture().repeat(2);
    let outcome = gridgame_with("check - --command", &[&awk("none")], &fixtures);
    assert_eq!(outcome.answer(), "✓ Accepted: 2 of 2 puzzles passed\n");
    for feed in ["judge", "json"] {
        let command = format!("'{BINARY}' run --from {feed}");
        let line = format!("check --feed {feed} --puzzles 20 --time-limit 600 --command");
        assert!(gridgame_with(&line, &[&command], "").answer().contains("Accepted"));
    }
}

#[test]
fn classic_mistakes_are_named() {
    for (mistake, name) in [
        ("place", "updating in place"),
        ("wraps", "wrapping at the border"),
        ("negative", "wrapping at the top and left border"),
        ("itself", "counting the cell itself"),
        ("four", "counting only four neighbours"),
        ("few", "one turn too few"),
        ("many", "one turn too many"),
    ] {
        let report = failure(gridgame_with("check --command", &[&awk(mistake)], ""));
        assert!(report.contains(&format!("classic mistake: {name}\n")), "{report}");
    }
}

#[test]
fn a_wrong_answer_is_shrunk_and_shown() {
    assert_snapshot!(failure(judge("", &awk("place"))));
}

#[test]
fn an_unusual_mistake_is_shrunk_but_not_named() {
    let report = failure(judge("--feed judge", &awk("odd")));
    assert!(
        !report.contains("classic") && report.contains("3 rows and 3 columns, k = 1"),
        "{report}"
    );
}

#[test]
fn a_crash_is_shrunk_and_quoted() {
    assert_snapshot!(failure(judge("", &awk("crashes"))));
    assert!(failure(judge("", "kill -SEGV $$")).contains("SIGSEGV"));
}

#[test]
fn a_crash_is_quoted_around_its_error() {
    let stack = "echo 'TypeError: no row' >&2; seq -f '    at step (mine.js:%g)' 40 >&2; exit 1";
    assert!(failure(judge("", stack)).contains("│ TypeError: no row\n"));
}

#[test]
fn other_output_is_quoted_harmlessly() {
    assert!(failure(judge("", "true")).contains("printed nothing"));
    assert!(failure(judge("", &format!("echo Answer:; {}", awk("none")))).contains("│ Answer:"));
    assert!(!failure(judge("", r"printf '\033[2J\377'")).contains('\x1b'));
    judge("", "no-such-program").assert_refused(2, "no-such-program");
}

#[test]
fn a_flood_is_stopped() {
    assert!(failure(judge("", "yes 0 1")).starts_with("✗ Output limit exceeded"));
    assert!(failure(judge("--time-limit 0.1", "yes >&2")).starts_with("✗ Time limit exceeded"));
}

/// The sleeping child holds a named pipe open, so reading that to its end proves that it has gone.
#[test]
fn a_hanging_program_is_killed_with_its_children() {
    for (flags, signal, status) in
        [("--time-limit 2", None, 1), ("--time-limit 600", Some(Signal::INT), 130)]
    {
        let folder = Folder::new();
        crate::process::shell("mkfifo held", &folder).answer();
        folder.write("hang", "test -e started && exit; (: > started; sleep 600; :) > held & wait");
        let run = Running::spawn(
            std::process::Command::new(BINARY)
                .args(["check", "--command", "sh hang"])
                .args(flags.split(' '))
                .current_dir(folder.root()),
        );
        let held = std::fs::File::open(folder.path("held")).unwrap();
        wait_until(|| folder.names().contains(&"started".to_owned()));
        signal.inspect(|&signal| run.signal(signal));
        assert_eq!(run.finish().status, status);
        assert_eq!(std::io::read_to_string(held).unwrap(), "");
    }
}
