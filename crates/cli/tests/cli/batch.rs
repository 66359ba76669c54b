//! Several puzzles in a row.

use gridgame_conformance::{Fixture, Model};
use gridgame_core::{Counts, Edges, Grid, Rule, World};
use serde_json::{Value, json};

use crate::support::{EXAMPLE, Folder, gridgame, gridgame_with};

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
fn short_and_long_puzzles_and_bad_lines_may_come_in_any_order() {
    let (mut input, mut expected) = (String::new(), String::new());
    for line in 1..=2500 {
        if line % 701 == 0 {
            input += "{\"grid\": [[1]], \"rule\": \"life\"}\n";
            expected += &format!("{}\n", json!(line));
            continue;
        }
        let is_long = line % 900 > 895;
        let (width, height) = if is_long { (3, 3) } else { (1 + line % 13, 1 + line % 5) };
        let turns = if is_long { 1 << 60 } else { line as u64 % 40 };
        let grid = Grid::random(width, height, 0.5, line as u64).unwrap();
        let rule = Rule::game(Counts::from_bits(line as u16));
        let edges = [Edges::Dead, Edges::Wrap][line % 2];
        let (rows, rules) = (grid.to_rows(), rule.words());
        input += &format!(
            "{}\n",
            json!({"grid": rows, "rules": rules, "edges": edges.name(), "k": turns})
        );
        let mut model = Model::of(&World::new(grid, rule, edges).unwrap());
        model.advance(turns);
        expected += &format!("{}\n", json!(model.rows()));
    }
    let folder = Folder::new();
    let file = folder.write("batch.jsonl", &input);
    let answer_or_line = |line: &str| {
        let answer: Value = line.parse().unwrap();
        format!("{}\n", answer.get("line").unwrap_or(&answer))
    };
    for flags in ["--threads 1", "--threads 5", "--threads 2 --max-memory 1M"] {
        for source in [&file, "-"] {
            let outcome = gridgame_with(&format!("run {flags}"), &[source], &input);
            let answers: String = outcome.stdout.lines().map(answer_or_line).collect();
            assert!(answers == expected && outcome.status == 2, "{flags} {source}");
        }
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
fn every_puzzle_gets_its_line_however_little_memory_there_is() {
    let outcome = gridgame("run --threads 4 --max-memory 1", &format!("{EXAMPLE}\n").repeat(20));
    assert_eq!(outcome.stdout.lines().count(), 20, "{outcome:?}");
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
