//! What is refused, and how that looks.

use crate::support::{EXAMPLE, Folder, GLIDER, gridgame, gridgame_with};

#[test]
fn bad_usage_names_its_cause_on_the_first_line() {
    let soup = "--random 0.5 --size 4x4 -r life -k 1";
    let cases = [
        ("run -k -1".to_owned(), "-1"),
        ("run -k 1.5".into(), "1.5"),
        ("run --every 0".into(), "at least 1"),
        ("run --threads 0".into(), "at least 1"),
        ("survey --random 0.5 --size 4x4 -k 1 --shard 1/2".into(), "--seed"),
        ("run --alive 3,9".into(), "9"),
        ("run --alive 3 --rule life".into(), "--alive"),
        ("run --to png".into(), "png"),
        ("run -o answer.png".into(), "picture"),
        ("run --size 2x2".into(), "2x2"),
        ("run --engine hashlife".into(), "hashlife"),
        ("run --edges open --engine dense".into(), "dense"),
        ("run --random 0.5".into(), "--size"),
        (format!("run {soup} puzzle.json"), "puzzle.json"),
        (format!("run {soup} --checkpoint c"), "--seed"),
        ("run --random 0.5 --size 4x4 -k 1".into(), "rule"),
        ("explain --random 0.5 --size 4x4 -r life".into(), "turns"),
        ("run --watch".into(), "terminal"),
        ("completions".into(), "SHELL"),
        ("solve".into(), "solve"),
    ];
    for (line, cause) in cases {
        gridgame(&line, EXAMPLE).assert_refused(2, cause);
    }
    gridgame("run", GLIDER).assert_refused(2, "turns");
    gridgame("run -k 1", "01\n10\n").assert_refused(2, "rule");
}

#[test]
fn a_flag_without_effect_is_bad_usage() {
    for line in [
        "run --seed 1",
        "run --random 0.5 --size 4x4 --from rle",
        "run --edges open --size 9x9",
        "convert --engine dense",
        "convert --threads 2",
        "convert -k 1 --to rle",
        "check --feed json",
        "check --seed 3",
        "check --command true --puzzles 0 --seed 3",
    ] {
        gridgame(line, EXAMPLE).assert_refused(2, "no effect");
    }
}

#[test]
fn limits_and_missing_files_are_status_3() {
    gridgame("run -k 10^1001", EXAMPLE).assert_refused(3, "limit");
    gridgame("run --size 9000x9000 --max-memory 1M", EXAMPLE).assert_refused(3, "1 MiB");
    gridgame("run no-such-file.json", "").assert_refused(3, "no-such-file.json");
}

#[test]
fn the_marker_stands_under_the_place() {
    let errors = [
        gridgame("run", &EXAMPLE.replace("\"alive\"", "\"alvie\"")),
        gridgame("run", "{\"name\": \"格子\", \"grid\": [[0, 7]]}"),
        gridgame("run -k 1 -r life", &format!("{}01l0\n", "0110\n".repeat(11))),
        gridgame("run --rule B39/S23", EXAMPLE),
        gridgame("run --evry 2", EXAMPLE),
    ];
    insta::assert_snapshot!(errors.map(|outcome| outcome.stderr).join("\n"));
}

#[test]
fn text_from_outside_cannot_steer_the_terminal() {
    let folder = Folder::new();
    let raw = "\x1b]0;title\x07\x1b[2J\u{9b}31m\u{202e}";
    let quoted = serde_json::to_string(raw).unwrap();
    let fixture = EXAMPLE.replace('}', &format!(r#", "name": {quoted}, "expected": [[1]]}}"#));
    let outcomes = [
        gridgame("check -", &fixture),
        gridgame("convert --to rle", &fixture),
        gridgame("convert --to cells", &fixture),
        gridgame("convert --to puzzle", &fixture),
        gridgame("run -k 0", &format!("#N {raw}\n#C {raw}\n{GLIDER}")),
        gridgame("run", &EXAMPLE.replacen("\"dead\"", &quoted, 1)),
        gridgame("run", &format!("{{{quoted}: 1}}\n").repeat(2)),
        gridgame("run -k 1", &format!("x = 1, y = 1, rule = {raw}\no!")),
        gridgame("run -k 1 -r life", &format!("Title {raw}\n0,1\n")),
        gridgame_with("run", &[&folder.path(raw)], ""),
        gridgame_with("run --to", &[raw], ""),
    ];
    for outcome in outcomes {
        let text = outcome.stdout + &outcome.stderr;
        let steers = |symbol: char| symbol.is_control() && symbol != '\n' || symbol == '\u{202e}';
        assert!(!text.is_empty() && !text.contains(steers), "{text:?}");
    }
}

#[test]
fn a_hint_names_the_flag_that_helps() {
    let cases =
        [("convert --to judge", "01\n10\n", "--alive"), ("convert", ".O.\nO.\n", "--from cells")];
    for (line, input, flag) in cases {
        let stderr = gridgame(line, input).stderr;
        assert!(
            stderr.lines().any(|line| line.starts_with("hint: ") && line.contains(flag)),
            "{stderr}"
        );
    }
}
