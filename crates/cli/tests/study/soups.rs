//! The census of random soups.

use serde_json::json;

use crate::{Folder, run};

const SOUPS: &str = "soups --root gridgame";

/// As the first release with `soups` stored it.
const VERSION_1: &str = include_str!("../../../formats/tests/checkpoints/census-v1.json");

#[test]
fn the_first_soup_leaves_the_published_objects() {
    let answer = run(&format!("{SOUPS} --count 1 --json"), "").json();
    let object = |apgcode, name, count| json!({"apgcode": apgcode, "name": name, "count": count, "samples": [0]});
    let expected = [
        object("xp2_7", "blinker", 5),
        object("xs6_696", "beehive", 4),
        object("xs4_33", "block", 1),
        object("xs5_253", "boat", 1),
        object("xs7_2596", "loaf", 1),
    ];
    assert_eq!((&answer["soups"], &answer["census"]), (&json!(1), &json!(expected)));
}

#[test]
fn a_rare_object_names_a_soup_that_makes_it() {
    let text = run(&format!("{SOUPS} --count 1e3"), "").text();
    let (_, rare) = text.split_once("Rare").unwrap();
    let line = rare.lines().find(|line| line.contains("middleweight spaceship")).unwrap();
    assert!(line.ends_with("soup 112"), "{text}");
    let soup = run(&format!("{SOUPS} --soup 112"), "").text();
    assert!(run("analyze", &soup).text().contains("middleweight spaceship"));
}

#[test]
fn shards_and_a_checkpoint_give_the_same_bytes() {
    let folder = Folder::with(&[("old.json", VERSION_1)]);
    let whole = folder.run(&format!("{SOUPS} --count 100 --json"), "").text();
    for part in 1..=3 {
        folder.run(&format!("{SOUPS} --count 100 --shard {part}/3 -o @{part}.json"), "").text();
    }
    assert_eq!(folder.run("soups --json --merge @3.json @1.json @2.json", "").text(), whole);
    let some = folder.run("soups --merge @3.json @1.json", "");
    assert!(some.stderr.contains("no file has the soups 33 to 65"), "{}", some.stderr);

    let resumed = folder.run(&format!("{SOUPS} --count 100 --json --checkpoint @old.json"), "");
    assert!(resumed.stderr.contains("after the 3 soups"), "{}", resumed.stderr);
    assert_eq!(resumed.text(), whole);
    assert_eq!(folder.read("old.json"), whole.as_bytes());
}

#[test]
fn results_that_do_not_fit_are_refused_and_left_alone() {
    let newer = VERSION_1.replace(r#""version":1"#, r#""version":2"#);
    let edited = VERSION_1.replace(r#""count":11"#, r#""count":12"#);
    let more = VERSION_1.replace(r#"{"count":0,"samples":[]}"#, r#"{"count":1,"samples":[1]}"#);
    let files = [
        ("a.json", VERSION_1, "not all of those are asked for"),
        ("newer.json", &newer, "version 2"),
        ("edited.json", &edited, "do not add up"),
        ("more.json", &more, "do not fit the soups played"),
        ("cut.json", &VERSION_1[..200], "damaged"),
        ("other.json", "[[0,1]]", "not a census"),
    ];
    let folder = Folder::with(&files.map(|(name, text, _)| (name, text)));
    for (name, text, cause) in files {
        folder.run(&format!("{SOUPS} --count 2 --checkpoint @{name}"), "").fails(2, cause);
        assert_eq!(folder.read(name), text.as_bytes());
    }
    folder.run("soups --root other --count 9 --checkpoint @a.json", "").fails(2, "root");
    folder.run("soups --merge @a.json @a.json", "").fails(2, "both count the soups 0 to 2");
    folder.run(&format!("{SOUPS} --count 9 --shard 2/2 --alive 3 -o @b.json"), "").text();
    folder.run("soups --merge @a.json @b.json", "").fails(2, "rule: B3/S23 and B3/S3");
}

#[test]
fn a_rule_that_explodes_is_named() {
    let answer = run(&format!("{SOUPS} --count 30 --alive 1 --json"), "");
    assert!(answer.stderr.contains("soups explode under B1/S1"), "{}", answer.stderr);
    let answer = answer.json();
    assert_eq!((&answer["explodes"], &answer["growing"]["count"]), (&json!(true), &json!(30)));
}

#[test]
fn a_picture_comes_beside_the_table() {
    let folder = Folder::with(&[]);
    assert!(folder.run(&format!("{SOUPS} --count 3 -o @a.png"), "").text().contains("blinker"));
    assert!(folder.read("a.png").starts_with(b"\x89PNG"));
}

#[test]
fn bad_flags_name_their_cause() {
    let cases = [
        ("--count 5 --rule /2/3", 2, "needs two states"),
        ("--count 5 --rule life:T10,10", 2, "open plane"),
        ("--count 5 --symmetry C3", 2, "C3"),
        ("--count 2^64", 2, "below 2^64"),
        ("--count 5 -o @a.svg", 2, "no format"),
        ("--count 5 --max-memory 1M", 3, "needs 8 MiB"),
        ("--count 5 -o @a.txt --checkpoint @a.txt", 2, "replace the checkpoint"),
        ("--count 5 --soup 1", 2, "cannot be used with"),
    ];
    for (flags, status, cause) in cases {
        run(&format!("{SOUPS} {flags}"), "").fails(status, cause);
    }
}
