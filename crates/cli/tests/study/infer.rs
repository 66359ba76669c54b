use serde_json::{Value, json};

use crate::{EXAMPLE, Folder, GLIDER};

#[test]
fn the_example_has_64_rules() {
    let folder = Folder::with(&[("before", EXAMPLE)]);
    let report = folder.run("infer @before - -k 1 --json", "1100\n0110\n").json();
    assert_eq!((&report["count"], &report["rules"][0]), (&json!(64), &json!("B3/S3")));
    let words = ["free", "dead", "dead", "alive", "free", "free", "free", "free", "free"];
    assert_eq!(report["birth"], json!(words));
}

#[test]
fn no_rule_is_status_1_and_names_two_cells() {
    let folder = Folder::with(&[("before", EXAMPLE)]);
    let answer = folder.run("infer @before - -k 1 --json", "1000\n0110\n");
    let report: Value = answer.stdout.parse().unwrap();
    assert_eq!((answer.status, &report["count"]), (1, &json!(0)));
    let cells = json!([
        {"x": 1, "y": 0, "neighbours": 3, "before": 1, "after": 0},
        {"x": 0, "y": 0, "neighbours": 3, "before": 0, "after": 1},
    ]);
    assert_eq!(report["contradiction"], cells);
}

#[test]
fn what_run_answers_leads_back_to_its_rule() {
    let torus = r#"{"grid": [[0,1,1,0],[1,1,0,0],[0,0,0,1]], "edges": "wrap"}"#;
    let folder = Folder::with(&[("torus", torus), ("glider", GLIDER)]);
    for file in ["@torus", "@glider"] {
        let after = folder.run(&format!("run {file} -k 3 --alive 2,3"), "").text();
        let report = folder.run(&format!("infer {file} - -k 3 --json"), &after).json();
        assert!(report["rules"].as_array().unwrap().contains(&json!("B23/S23")));
    }
}

#[test]
fn grids_that_do_not_go_together_are_refused() {
    let folder = Folder::with(&[("before", EXAMPLE)]);
    folder.run("infer @before -", "110\n011\n").fails(2, "4x2 before, 3x2 after");
    folder.run("infer @before -", GLIDER).fails(2, "edges");
    folder.run("infer - - -k 1", EXAMPLE).fails(2, "stdin");
}

#[test]
fn the_glider_flies_in_its_256_published_rules_without_b0() {
    let moved = format!("#CXRLE Pos=1,1\nx = 3, y = 3\n{GLIDER}");
    let folder = Folder::with(&[("glider", GLIDER)]);
    let text = folder.run("infer @glider - -k 4 --family life-like", &moved).text();
    let plain = "\
The 256 rules without B0:

  live neighbours          0      1      2      3      4      5      6      7      8
  a dead cell becomes   dead   dead   dead  alive   dead   dead   free   free   free
  a live cell becomes   free   dead  alive  alive   dead   free   free   free   free
";
    assert!(text.contains(plain), "{text}");
}
