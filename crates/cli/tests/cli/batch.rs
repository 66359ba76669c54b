//! Several puzzles in a row.

use gridgame_conformance::Fixture;
use serde_json::{Value, json};

use crate::support::{EXAMPLE, gridgame};

#[test]
fn answers_keep_their_order_on_any_number_of_threads() {
    let fixtures: Vec<_> =
        Fixture::all().into_iter().filter(|fixture| fixture.rules.is_some()).collect();
    let input: String = fixtures.iter().map(|fixture| fixture.to_json() + "\n").collect();
    let expected: String =
        fixtures.iter().map(|fixture| format!("{}\n", json!(fixture.expected))).collect();
    assert!(fixtures.len() > 512);
    for threads in [1, 2, 7] {
        assert!(gridgame(&format!("run --threads {threads}"), &input).answer() == expected);
    }
}

#[test]
fn a_bad_line_is_answered_in_its_place() {
    let bad = [r#"{"grid": [[0, 7]]}"#, r#"{"grid": [[0, 1]], "rule": "life"}"#];
    let outcome = gridgame("run", &[bad[0], EXAMPLE, "", bad[1], EXAMPLE].join("\n"));
    let lines: Vec<Value> = outcome.stdout.lines().map(|line| line.parse().unwrap()).collect();
    let answer = json!([[0, 1, 1, 0], [1, 1, 0, 0]]);
    assert_eq!((&lines[1], &lines[3], lines.len()), (&answer, &answer, 4));
    assert_eq!((&lines[0]["line"], &lines[2]["line"]), (&json!(1), &json!(4)));
    assert_eq!(outcome.status, 2);
    insta::assert_snapshot!(outcome.stdout + &outcome.stderr);
}

#[test]
fn stderr_stays_short() {
    let outcome = gridgame("run", &"{\"grid\": [[7]]}\n".repeat(1000));
    assert_eq!(outcome.stdout.lines().count(), 1000);
    assert_eq!(outcome.stderr.matches("error:").count(), 11);
    assert!(outcome.stderr.contains("1,000 of 1,000 puzzles"));
}

#[test]
fn a_lone_bad_line_is_no_batch() {
    gridgame("run", "{\"grid\": [[7]]}\n").assert_refused(2, "7");
    gridgame("run", "[[1]]\n").assert_refused(2, "rule");
}

#[test]
fn an_empty_line_separates_grids_that_span_lines() {
    let two = format!("{EXAMPLE}\n{EXAMPLE}\n");
    assert_eq!(gridgame("run --to text", &two).answer(), "0110\n1100\n\n0110\n1100\n");
    let series = "0110\n1100\n\n1100\n0110\n";
    assert_eq!(
        gridgame("run --to text -k 1 --every 1", &two).answer(),
        format!("{series}\n{series}")
    );
}

#[test]
fn convert_takes_a_batch_and_other_commands_do_not() {
    let two = format!("{EXAMPLE}\n{EXAMPLE}\n");
    let converted = gridgame("convert -k 1", &two).answer();
    assert_eq!(gridgame("run --to json", &converted).answer(), "[[1,1,0,0],[0,1,1,0]]\n".repeat(2));
    gridgame("explain", &two).assert_refused(2, "batch");
}
