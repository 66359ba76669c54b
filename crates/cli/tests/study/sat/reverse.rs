use std::collections::BTreeSet;

use gridgame_conformance::reference::{Board, Edges, Rule};

use crate::{EXAMPLE, Folder, GLIDER, run};

#[test]
fn all_parents_of_the_example_are_listed_or_counted() {
    let rows = |bits: u8| [bits, bits >> 4].map(|row| [0, 1, 2, 3].map(|x| row >> x & 1));
    let is_parent = |rows: &[[u8; 4]; 2]| {
        let next = Board::from_rows(rows, Edges::Dead).step(&Rule::game(&[3, 5]));
        next.rows() == [[0, 1, 1, 0], [1, 1, 0, 0]]
    };
    let expected: BTreeSet<_> = (0..=255).map(rows).filter(is_parent).collect();
    let listed = run("reverse -n all", EXAMPLE).text();
    let listed = listed.lines().map(|line| serde_json::from_str::<[[u8; 4]; 2]>(line).unwrap());
    assert_eq!(listed.collect::<BTreeSet<_>>(), expected);
    assert_eq!(run("reverse --count", EXAMPLE).json(), expected.len());
}

#[test]
fn a_saved_parent_runs_to_the_same_place() {
    for (flags, turns) in
        [("-r life", 2), ("-r B03/S23", 1), ("-r life --size 6x5 --edges wrap", 1)]
    {
        let folder = Folder::with(&[]);
        folder.run(&format!("reverse {flags} -k {turns} -o @parent.rle"), GLIDER).text();
        let played = folder.run(&format!("run @parent.rle -k {turns} --to life106"), "").text();
        assert_eq!(played, run(&format!("run {flags} -k 0 --to life106"), GLIDER).text());
    }
}

#[test]
fn none_says_what_was_proved_and_leaves_the_file_alone() {
    let folder = Folder::with(&[("out.txt", "old")]);
    folder.run("reverse -r life -o @out.txt", "1 1\n").proves("This is a Garden of Eden");
    assert_eq!(folder.read("out.txt"), b"old");
    run("reverse -r B/S", GLIDER).proves("whatever surrounds it");
    run("reverse --margin 0", "o!").proves("no parent within a margin of 0");
    let counted = run("reverse -r life --count", "1 1\n");
    assert_eq!((counted.status, &*counted.stdout), (1, "0\n"));
}

#[test]
fn limits_and_mistakes_are_named() {
    run("reverse --time-limit 1e-9", GLIDER).fails(3, "unknown");
    run("reverse --count --time-limit 1e-9", GLIDER).fails(3, "unknown");
    run("reverse -k 10^100", GLIDER).fails(3, "memory limit");
    run("reverse --size 99x99 --max-memory 1M", GLIDER).fails(3, "memory limit of 1 MiB");
    run("reverse -k 0", GLIDER).fails(2, "at least 1");
    run("reverse --margin 2", EXAMPLE).fails(2, "--margin has no effect");
    run("reverse -r 345/2/4", GLIDER).fails(2, "needs two states");
    run("reverse --dimacs --fewest", GLIDER).fails(2, "cannot be used with");
}

#[test]
fn the_dimacs_says_where_its_cells_are() {
    let text = run("reverse --dimacs --margin 1", "#CXRLE Pos=5,-7\nx = 1, y = 1\no!").text();
    assert!(text.contains("in rows from (4, -8)") && text.contains("c 7 8 9\np cnf "), "{text}");
}
