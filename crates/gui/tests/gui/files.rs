use std::fs;
use std::path::PathBuf;

use gridgame_formats::Document;
use gridgame_gui::Command::*;
use gridgame_gui::{Dialog, Purpose, Request, Session, Source};

use crate::support::*;

#[test]
fn a_puzzle_is_saved_with_its_start_rules_and_k() {
    let folder = tempfile::tempdir().unwrap();
    let (mut session, path) = (example(), folder.path().join("mine.json"));
    session.perform([dot(3, 1), SetK(7.into()), go_to(7), save_as(&path)]);
    let saved = Document::open(&path).unwrap();
    assert_eq!(saved.world().unwrap().to_grid().unwrap().to_string(), "0110\n1101");
    assert_eq!((saved.rule(), saved.details.turns), (Some(rule("B35/S35")), Some(7.into())));
    assert_eq!(saved.details.expected, None, "the old answer no longer holds");
    assert_eq!((session.title(), session.is_modified()), ("mine.json", false));
}

#[test]
fn a_pattern_is_saved_as_it_stands_and_opens_again() {
    let folder = tempfile::tempdir().unwrap();
    let (mut session, path) = (opened(GLIDER), folder.path().join("glider.rle.gz"));
    session.perform([go_to(41), save_as(&path)]);
    let mut other = example();
    other.perform([Open(Source::File(path))]);
    assert_eq!(
        (other.world().cells(), other.world().turn()),
        (session.world().cells(), &41.into())
    );
}

#[test]
fn a_bad_file_shows_its_error_and_leaves_the_work_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.csv"), "0,1,1\n0,7,1\n").unwrap();
    for (name, says) in [("bad.csv", "0,7,1"), ("absent.rle", "absent.rle")] {
        let mut session = example();
        session.perform([dot(3, 1), Open(Source::File(folder.path().join(name)))]);
        assert!(
            matches!(session.dialog(), Some(Dialog::Error { report, .. }) if report.contains(says)),
            "{:?}",
            session.dialog()
        );
        assert_eq!(session.picture(), "0110/1101");
    }
}

#[test]
fn quitting_waits_for_a_save_that_works() {
    let (mut session, folder) = (example(), tempfile::tempdir().unwrap());
    session.perform([dot(3, 1), Quit, Save]);
    assert_eq!(session.take_requests(), [Request::ChooseFile(Purpose::Save)]);
    session.perform([save_as(&folder.path().join("absent/mine.json"))]);
    assert!(matches!(session.dialog(), Some(Dialog::Error { .. })) && session.is_modified());
    assert_eq!(session.take_requests(), []);

    session.perform([Dismiss, Quit, save_as(&folder.path().join("mine.json"))]);
    assert_eq!(session.take_requests(), [Request::Close]);
}

#[test]
fn a_save_that_fails_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (mut session, path) = (opened("o$!"), folder.path().join("old.csv"));
    fs::write(&path, "1,0\n").unwrap();
    session.perform([dot(1 << 40, 1 << 40), save_as(&path)]);
    assert!(matches!(session.dialog(), Some(Dialog::Error { .. })));
    assert_eq!(fs::read_to_string(&path).unwrap(), "1,0\n");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn pictures_are_exported() {
    let (mut session, folder) = (opened(GLIDER), tempfile::tempdir().unwrap());
    let gif = Purpose::Gif { turns: 8.into(), frames_per_second: 10 };
    for (purpose, name, signature) in
        [(Purpose::Png, "a.png", &b"\x89PNG"[..]), (gif, "a.gif", b"GIF89a")]
    {
        session.perform([UseFile(purpose, folder.path().join(name))]);
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(signature));
    }
}

/// A session on a file with these contents, in which one cell has been drawn.
fn edited(name: &str, contents: &str) -> (Session, PathBuf, tempfile::TempDir) {
    let (mut session, folder) = (example(), tempfile::tempdir().unwrap());
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    session.perform([Open(Source::File(path.clone())), dot(0, 0)]);
    assert!(session.is_modified(), "{name}: {:?}", session.dialog());
    (session, path, folder)
}

fn losses(session: &Session) -> String {
    match session.dialog() {
        Some(Dialog::Replace(losses)) => losses.join("\n"),
        _ => String::new(),
    }
}

#[test]
fn saving_keeps_marks_comments_and_rules() {
    let cases = [
        ("marks.rle", "#C mine\nx = 4, y = 1, rule = LifeHistory\n.BCD!\n", "LifeHistory\nABCD!"),
        ("notes.rle", "#C mine\nx = 2, y = 1\nbo!\nafterword\n", "#C mine\n#C afterword"),
        ("own.rle", &format!("x = 2, y = 1, rule = Counter\n.B!\n{COUNTER}"), "@NAMES"),
        ("mine.json", r#"{"grid": [[0,1]], "rule": "B36/S23", "k": 3}"#, "B36/S23"),
    ];
    for (name, contents, kept) in cases {
        let (mut session, path, _folder) = edited(name, contents);
        session.perform([Save]);
        assert_eq!((session.dialog(), session.is_modified()), (None, false), "{name}");
        assert!(fs::read_to_string(path).unwrap().contains(kept), "{name}");
    }
}

#[test]
fn saving_asks_before_it_drops_what_a_file_held() {
    let rules = r#"["dead","dead","dead","alive","dead","alive","dead","dead","dead"]"#;
    let cases = [
        ("task.txt", &*format!("Homework: grid = [[0,1]], k = 1, rules = {rules}"), "Homework"),
        ("note.json", "// Remember\n[[0,1]]", "Remember"),
        (
            "solved.json",
            r#"{"grid": [[0]], "rule": "B3/S23", "k": 1, "expected": [[0]]}"#,
            "answer",
        ),
        ("named.csv", "left,right\n0,1\n", "left,right"),
        ("post.rle", "Look!\n[code]x = 2, y = 1\nbo![/code]", "code block"),
        ("old.lif", "#Life 1.06\n#D mine\n1 0\n", "the comments"),
        ("ruled.txt", "rule: B36/S23\n01\n", "the rule"),
    ];
    for (name, contents, lost) in cases {
        let (mut session, path, _folder) = edited(name, contents);
        session.perform([Save]);
        assert!(losses(&session).contains(lost), "{name}: {:?}", session.dialog());
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
        assert!(!session.suggested_path(&Purpose::Save).exists() && session.is_modified());

        session.perform([Overwrite, Undo, Save]);
        assert_eq!((session.dialog(), session.is_modified()), (None, false), "{name}");
    }
}

#[test]
fn saving_asks_before_it_replaces_another_turn_or_somebody_elses_change() {
    let (mut session, path, _folder) = edited("glider.rle", GLIDER);
    session.perform([go_to(8), Save]);
    assert_eq!(losses(&session), "it holds turn 0, which turn 8 would replace");
    fs::write(&path, "x = 1, y = 1\no!").unwrap();
    session.perform([Dismiss, Reset, Save]);
    assert!(losses(&session).contains("changed by another program"));
}

#[test]
fn file_dialogs_begin_in_a_folder_that_exists() {
    let (mut session, folder) = (example(), tempfile::tempdir().unwrap());
    let gone = folder.path().join("gone");
    fs::create_dir(&gone).unwrap();
    let folders = [Purpose::RuleFolder, Purpose::Browse].map(|it| UseFile(it, gone.clone()));
    session.perform([save_as(&gone.join("mine.json"))].into_iter().chain(folders));
    fs::remove_dir_all(gone).unwrap();
    for purpose in [Purpose::Open, Purpose::RuleFolder, Purpose::Browse] {
        assert_eq!(session.suggested_path(&purpose), folder.path());
    }
    assert_eq!(session.suggested_path(&Purpose::Save), folder.path().join("mine.json"));
}

#[test]
fn a_save_that_leaves_a_later_edit_out_does_not_close_the_tab() {
    let (mut session, _, _folder) = edited("glider.rle", GLIDER);
    session.perform([go_to(50), dot(-9, -9), go_to(0), CloseTab(0), Save]);
    assert_eq!(
        (session.dialog(), session.tabs().as_str()),
        (Some(&Dialog::Unsaved), "[*glider.rle]")
    );
}

#[test]
fn what_is_built_on_a_stamp_is_not_saved_over_it() {
    let (_, path, _folder) = edited("stamp.rle", GLIDER);
    let mut session = example();
    session.perform([Paste(Source::Listed(path)), dot(0, 0), Save]);
    assert_eq!(session.take_requests(), [Request::ChooseFile(Purpose::Save)]);
}

#[test]
fn saving_asks_before_plain_life_replaces_a_pattern_with_marks() {
    let (mut session, _, _folder) = edited("marks.rle", "x = 4, y = 1, rule = LifeHistory\n.BCD!");
    session.perform([set_rule("life"), Save]);
    assert_eq!(losses(&session), "its rule has 7 states, and this one has fewer");
}
