use serde_json::{Value, json};

use crate::{EXAMPLE, Folder, GLIDER, run};

fn lines(command: &str) -> Vec<Value> {
    let text = run(command, EXAMPLE).text();
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn json_lines_hold_every_rule_list() {
    let lines = lines("survey --json");
    assert_eq!(lines.len(), 512);
    let example = json!({
        "rule": "B35/S35", "population": 4, "kind": "oscillator",
        "settles_at": 0, "period": 2, "activity": 0.5,
    });
    assert_eq!(lines[0b10_1000], example);
}

#[test]
fn the_shards_together_are_the_whole_in_every_form() {
    for form in ["", " --csv", " --json"] {
        let shard = |number| run(&format!("survey --shard {number}/3{form}"), EXAMPLE).text();
        let whole = run(&format!("survey{form}"), EXAMPLE).text();
        assert_eq!((1..=3).map(shard).collect::<String>(), whole);
    }
}

#[test]
fn sorting_is_stable_and_leaves_the_unsettled_last() {
    let mut expected = lines("survey -k 5 --json");
    expected.sort_by_key(|line| std::cmp::Reverse(line["period"].as_u64()));
    assert!(expected[511]["period"].is_null());
    assert_eq!(lines("survey -k 5 --json --sort period --reverse"), expected);
    assert_eq!(lines("survey -k 5 --json --sort period --reverse --top 9"), expected[..9]);
}

#[test]
fn the_name_of_the_file_chooses_its_form() {
    let folder = Folder::with(&[]);
    let named_like_a_formula = r#"{"name": "=1+1", "grid": [[1]], "k": 1}"#;
    folder.run("survey -o @all.CSV", named_like_a_formula).text();
    let csv = String::from_utf8(folder.read("all.CSV")).unwrap();
    let start = "rule,population,kind,settles_at,period,activity\n\
                 B/S,0,unsettled,,,0\nB0/S0,1,still,0,1,0\n";
    assert!(csv.starts_with(start) && !csv.contains('='), "{csv}");

    folder.run("survey --sort activity --top 3 -o @top.png", EXAMPLE).text();
    assert!(folder.read("top.png").starts_with(b"\x89PNG"));
}

#[test]
fn what_cannot_be_surveyed_is_refused() {
    run("survey -k 5", GLIDER).fails(2, "bounded");
    run("survey", "0110\n1100\n").fails(2, "turns");
    for (flags, status, cause) in [
        ("--rule life", 2, "--rule has no effect"),
        ("--alive 3", 2, "--alive has no effect"),
        ("--shard 0/4", 2, "1/N"),
        ("--shard 5/4", 2, "1/N"),
        ("--top 3", 2, "--sort"),
        ("-o @out.xls", 2, "format"),
        ("--json -o @out.png", 2, "--json"),
        ("--family life-like -o @out.png", 3, "too large"),
    ] {
        run(&format!("survey {flags}"), EXAMPLE).fails(status, cause);
    }
}
