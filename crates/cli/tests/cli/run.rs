//! `run` and `convert`, and the WORLD flags.

use serde_json::{Value, json};

use crate::support::{EXAMPLE, Folder, GLIDER, gridgame, gridgame_with};

fn summaries(flags: &str, input: &str) -> Vec<Value> {
    let answer = gridgame(&format!("run --to summary {flags}"), input).answer();
    answer.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn k_is_read_in_every_spelling() {
    assert_eq!(gridgame("run", EXAMPLE).answer(), "[[0,1,1,0],[1,1,0,0]]\n");
    for even in ["0", "1000", "1_000", "1,000", "1e18", "10^100", "2^40"] {
        assert_eq!(gridgame_with("run - -k", &[even], EXAMPLE).answer(), "[[0,1,1,0],[1,1,0,0]]\n");
    }
    for odd in ["1", "1,001", "3^200"] {
        assert_eq!(
            gridgame_with("run --turns", &[odd], EXAMPLE).answer(),
            "[[1,1,0,0],[0,1,1,0]]\n"
        );
    }
}

#[test]
fn the_rule_is_read_in_every_spelling() {
    for rule in [
        "--alive 3,5",
        "-r B35/S35",
        "--rule 35/35",
        "-r dead,dead,dead,alive,dead,alive,dead,dead,dead",
    ] {
        assert_eq!(gridgame(&format!("run -k 1 {rule}"), "0110\n1100\n").answer(), "1100\n0110\n");
    }
    assert_eq!(
        gridgame_with("run -k 1 --alive", &[""], EXAMPLE).answer(),
        "[[0,0,0,0],[0,0,0,0]]\n"
    );
}

#[test]
fn every_gives_the_start_each_stride_and_the_end() {
    let turns = |flags, input| -> Vec<_> {
        summaries(flags, input).iter().map(|line| line["generation"].as_u64().unwrap()).collect()
    };
    assert_eq!(turns("-k 10 --every 4", GLIDER), [0, 4, 8, 10]);
    assert_eq!(turns("-k 8 --every 4", GLIDER), [0, 4, 8]);
    assert_eq!(turns("-k 0 --every 4", GLIDER), [0]);
    assert_eq!(turns("-k 5 --every 4", &format!("#CXRLE Gen=7\n{GLIDER}")), [7, 11, 12]);
}

#[test]
fn size_and_edges_follow_the_contract() {
    let text =
        |flags: &str, input| gridgame(&format!("run -k 0 --to text {flags}"), input).answer();
    let edges = |flags: &str, input| summaries(&format!("-k 0 {flags}"), input)[0]["edges"].clone();
    let torus = "x = 2, y = 1, rule = B3/S23:T4,3\n2o!";

    assert_eq!(text("--size 4x2", "x = 1, y = 1\no!"), "0100\n0000\n");
    assert_eq!(edges("--size 9x9", GLIDER), "dead");
    assert_eq!(edges("--size 9x9", torus), "wrap");
    assert_eq!(text("--edges wrap", "x = 3, y = 2\no!"), "100\n000\n");
    assert_eq!(text("--edges dead", "bo$bo!"), "1\n1\n");
    assert_eq!(edges("--rule highlife", torus), "wrap");
    assert_eq!(summaries("-k 0 --rule highlife", torus)[0]["rule"], "B36/S23");

    let soup = &summaries("-k 1 -r life --edges open --size 3x3 --random 1 --seed 0", "")[0];
    assert_eq!((&soup["edges"], &soup["bounds"]["width"]), (&json!("open"), &json!(5)));
}

#[test]
fn a_drawn_seed_is_noted_and_gives_the_same_grid_again() {
    let line = "run --random 50% --size 30x30 -r life -k 0";
    let outcome = gridgame(line, "");
    let seed = outcome.stderr.split(' ').find(|word| word.parse::<u64>().is_ok()).unwrap();
    let again = gridgame_with(line, &["--seed", seed], "");
    assert_eq!((&again.stdout, again.stderr.as_str()), (&outcome.stdout, ""));
    assert_ne!(gridgame(line, "").stdout, outcome.stdout);
}

#[test]
fn the_format_is_to_else_the_extension_else_the_inputs() {
    let folder = Folder::new();
    let written = |flags: &str, name| {
        gridgame_with(&format!("run {flags} -o"), &[&folder.path(name)], EXAMPLE).answer();
        folder.read(name)
    };
    assert_eq!(written("--to judge", "a.csv"), "0 1 1 0\n1 1 0 0\n");
    assert_eq!(written("", "a.csv"), "0,1,1,0\n1,1,0,0\n");
    assert_eq!(written("", "a.answer"), "[[0,1,1,0],[1,1,0,0]]\n");
    assert!(gridgame("run -k 0", "xs4_33").answer().ends_with("2o$2o!\n"));
}

#[test]
fn convert_keeps_the_whole_puzzle() {
    for format in ["json", "puzzle", "judge"] {
        let converted =
            gridgame(&format!("convert --alive 3,5 -k 1 --to {format}"), "0110\n1100\n").answer();
        assert_eq!(gridgame("run --to text", &converted).answer(), "1100\n0110\n");
    }
    let lossy = gridgame("convert --to csv", EXAMPLE);
    assert!(lossy.stderr.starts_with("note: ") && lossy.stderr.contains("rule"), "{lossy:?}");
}

#[test]
fn help_completions_and_manual_pages_cover_the_commands() {
    let folder = Folder::new();
    gridgame_with("man", &[&folder.path("")], "").answer();
    for command in ["run", "explain", "convert", "check", "completions"] {
        assert!(gridgame(&format!("{command} --help"), "").answer().contains("Examples:"));
        assert!(folder.read(&format!("gridgame-{command}.1")).contains(".SH EXAMPLES"));
    }
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(gridgame(&format!("completions {shell}"), "").answer().contains("checkpoint"));
    }
    assert_eq!(gridgame("", "").status, 2);
}

#[test]
fn a_link_stands_for_a_file() {
    let link = gridgame("convert --to link", EXAMPLE).answer();
    let address = format!("https://example.org/{}", link.trim_end());
    assert_eq!(gridgame_with("run -k 1 --to text", &[&address], "").answer(), "1100\n0110\n");
    assert_eq!(gridgame("run --to text", &address).answer(), "0110\n1100\n");
    gridgame_with("run", &[&address[..60]], "").assert_refused(2, "cut short");
}
