//! Looking up a rule's name. The command line's tests cover the environment, which is the process's.

use std::fs;

use gridgame_core::{Automaton, Family, Rule};
use gridgame_formats::{ErrorKind, ReadOptions, Remedy, RuleFolders};
use tempfile::TempDir;

/// A table that does nothing, and is known by its number of states.
fn table(states: usize) -> String {
    format!("n_states:{states}\nneighborhood:Moore\nsymmetries:none\n")
}

fn rule(states: usize) -> String {
    format!("@RULE Any\n@TABLE\n{}", table(states))
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn all(folders: &[&TempDir]) -> RuleFolders {
    folders
        .iter()
        .map(|folder| folder.path())
        .fold(RuleFolders::default(), RuleFolders::with_folder)
}

#[test]
fn files_are_tried_folder_by_folder_and_before_the_built_in_rules() {
    let tree = "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3";
    for name in ["WireWorld", "StarWars"] {
        let [beside, first, second] = [(); 3].map(|()| folder(&[]));
        let (folders, pattern) = (all(&[&first, &second]), beside.path().join("pattern.rle"));
        let states = || folders.find(name, Some(&pattern)).unwrap().states();
        assert_eq!(states(), 4);
        for (folder, ending, text, expected) in [
            (&second, "rule", rule(5), 5),
            (&first, "tree", tree.into(), 2),
            (&first, "table", table(6), 6),
            (&first, "rule", rule(7), 7),
            (&beside, "table", table(8), 8),
        ] {
            fs::write(folder.path().join(name).with_extension(ending), text).unwrap();
            assert_eq!(states(), expected);
        }
    }
}

#[test]
fn no_file_takes_over_a_spelling_or_a_two_state_name() {
    let text = rule(9);
    let files = folder(
        &["W110.rule", "Life.rule", "LifeHistory.rule", "3Loops.rule"].map(|name| (name, &*text)),
    );
    let find = |name| all(&[&files]).find(name, None).unwrap();
    assert_eq!(find("W110").family(), Family::TwoState);
    assert_eq!(find("Life").rule(), Some(Rule::LIFE));
    assert_eq!(find("LifeHistory").family(), Family::History);
    assert_eq!((find("3Loops").states(), find(" 3Loops ").to_string()), (9, "3Loops".into()));
}

#[test]
fn a_table_at_hand_needs_no_file() {
    let own = Automaton::from_rule_file("Seeds", &table(3)).unwrap();
    let folders = all(&[&folder(&[])]).with_automaton(own.clone());
    assert_eq!(folders.find("Seeds", None).unwrap(), own);

    let mut options = ReadOptions::default();
    options.rules = Some(folders);
    assert_eq!(crate::read_with("x = 1, y = 1, rule = Seeds\nB!", &options).automaton(), Some(own));
}

#[test]
fn a_chosen_file_is_read_whatever_it_is_called() {
    let files = folder(&[("Any (1).rule", &rule(3)), ("Life.table", &table(5))]);
    let open = |name| RuleFolders::default().open(&files.path().join(name));
    let found = |name| open(name).map(|rule| (rule.to_string(), rule.states())).unwrap();
    assert_eq!(["Any (1).rule", "Life.table"].map(found), [("Any".into(), 3), ("Life".into(), 5)]);
    assert_eq!(open("Lost.rule").unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn the_error_lists_where_it_looked() {
    let (beside, given) = (folder(&[]), folder(&[]));
    fs::create_dir(given.path().join("Lost.rule")).unwrap();
    let folders = all(&[&given, &beside]).with_folder("nowhere");
    let error = folders.find("Lost", Some(&beside.path().join("pattern.rle"))).unwrap_err();
    let [beside, given] = [beside.path().display(), given.path().display()];
    let places = format!("{beside}, {given}, nowhere (no such folder)");
    assert_eq!(
        error.to_string(),
        format!("`Lost` is not a known rule; no rule file has that name in {places}")
    );
    assert_eq!(error.remedy(), Some(Remedy::GiveRuleFolder));

    assert!(
        folders.find("Lost.rule", None).unwrap_err().hint().unwrap().contains("without the ending")
    );
    assert!(folders.find("3Loops", None).unwrap_err().hint().unwrap().contains("nowhere"));
    assert!(!folders.find("B9", None).unwrap_err().hint().unwrap().contains("nowhere"));
}

#[test]
fn a_name_is_never_a_path() {
    let outer = folder(&[("Outer.rule", &rule(3))]);
    let inner = outer.path().join("inner");
    fs::create_dir(&inner).unwrap();
    let folders = RuleFolders::default().with_folder(&inner);
    for name in ["../Outer", "..\\Outer", "./../Outer"] {
        assert!(folders.find(name, None).unwrap_err().to_string().contains("is a path"), "{name}");
    }
    for name in [outer.path().join("Outer").to_str().unwrap(), "", "Out*", "Outer\0"] {
        assert_eq!(folders.find(name, None).unwrap_err().kind(), ErrorKind::Input, "{name}");
    }
}

#[test]
fn a_mistake_is_placed_in_the_rule_file() {
    let files =
        folder(&[("Bad.rule", &rule(3).replace("none", "nine")), ("Bare.rule", "@RULE Bare")]);
    let error = all(&[&files]).find("Bad", None).unwrap_err();
    assert!(error.to_string().contains("Bad.rule: `nine` is not a symmetry"), "{error}");
    assert_eq!(error.place().map(|place| (place.line, place.column)), Some((5, 12)));
    let error = all(&[&files]).find("Bare", None).unwrap_err();
    assert!(
        error.to_string().ends_with("Bare.rule: the rule file has no @TABLE or @TREE"),
        "{error}"
    );
}

#[test]
fn a_file_or_a_tree_beyond_its_limit_is_refused_by_name() {
    let files = folder(&[("Wide.tree", "num_states=256\nnum_neighbors=8\nnum_nodes=70000")]);
    fs::File::create(files.path().join("Long.rule")).unwrap().set_len((16 << 20) + 1).unwrap();
    for name in ["Wide", "Long"] {
        let error = all(&[&files]).find(name, None).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains(name), "{error}");
    }
}

#[test]
fn a_file_may_be_in_any_encoding() {
    let (files, text) = (folder(&[]), format!("\u{feff}{}@NAMES\r\n1 tête\r\n", rule(3)));
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = text.chars().skip(1).map(|symbol| symbol as u8).collect();
    for bytes in [text.clone().into_bytes(), utf16, latin1] {
        fs::write(files.path().join("Any.rule"), bytes).unwrap();
        assert_eq!(all(&[&files]).find("Any", None).unwrap().state_name(1), Some("tête"));
    }
}

#[test]
fn colours_may_come_from_an_earlier_file_or_a_shared_one() {
    let coloured = |start: &str, grey: u8| format!("{start}\n@COLORS\n1 {grey} {grey} {grey}\n");
    let earlier = folder(&[("Worm-3.rule", &coloured("@RULE Worm-3", 30))]);
    let later = folder(&[
        ("Worm-shared.rule", &coloured(&rule(3), 10)),
        ("Worm-1.table", &table(3)),
        ("Worm-2.rule", &coloured(&rule(3), 20)),
        ("Worm-3.rule", &coloured(&rule(3), 20)),
    ]);
    for (name, grey) in [("Worm-1", 10), ("Worm-2", 20), ("Worm-3", 30)] {
        let found = all(&[&earlier, &later]).find(name, None).unwrap();
        assert_eq!(found.colour(1), Some([grey; 3]), "{name}");
        assert_eq!(Automaton::from_rule_file(name, found.rule_file().unwrap()), Ok(found.clone()));
    }
}

#[test]
fn a_given_reader_stands_in_for_the_file_system() {
    let real = folder(&[("Real.table", &table(3))]);
    let folders = all(&[&real]).with_reader(|path| match path.file_name().unwrap().to_str() {
        Some("Given.table") => Ok(table(5).into()),
        Some("Locked.rule") => Err(std::io::ErrorKind::PermissionDenied.into()),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    });
    assert_eq!(folders.find("Given", None).unwrap().states(), 5);
    let kind = |name| folders.find(name, None).unwrap_err().kind();
    assert_eq!([kind("Real"), kind("Locked")], [ErrorKind::Input, ErrorKind::Io]);
}
