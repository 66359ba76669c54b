//! Rules that come from files, and the files that name them.

use std::fs;
use std::path::Path;

use gridgame_gui::Command::{self, *};
use gridgame_gui::{Dialog, Purpose, Request, Session, Shape, Source};
use tempfile::TempDir;

use crate::support::*;

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    folder
}

fn open(folder: &TempDir, name: &str) -> Command {
    Open(Source::File(folder.path().join(name)))
}

fn lacks_rule(session: &Session) -> bool {
    matches!(session.dialog(), Some(Dialog::Error { lacks_rule: true, report, .. }) if report.contains("Counter"))
}

fn reopened(path: &Path) -> Session {
    let mut session = example();
    session.perform([Open(Source::File(path.into()))]);
    assert_eq!(session.dialog(), None);
    session
}

#[test]
fn a_typed_name_is_looked_up_beside_the_open_file() {
    let folder = folder_with(&[("Counter.rule", COUNTER.as_bytes()), ("a.rle", b"obo!")]);
    let mut session = example();
    session.perform([set_rule("Counter")]);
    assert!(lacks_rule(&session), "{:?}", session.dialog());
    session.perform([Dismiss, open(&folder, "a.rle"), set_rule("Counter"), step()]);
    assert_eq!(session.picture(), "202");
}

#[test]
fn a_chosen_rule_folder_opens_what_failed_and_is_remembered() {
    let rules = folder_with(&[("Counter.rule", COUNTER.as_bytes())]);
    let folder = folder_with(&[("a.rle", COUNTED.as_bytes())]);
    let mut session = kept_in(folder.path());
    session.perform([open(&folder, "a.rle")]);
    assert!(lacks_rule(&session), "{:?}", session.dialog());
    session
        .perform([Choose(Purpose::RuleFolder), UseFile(Purpose::RuleFolder, rules.path().into())]);
    assert_eq!((session.picture().as_str(), session.dialog()), ("123", None));
    session.store_preferences();

    let mut later = kept_in(folder.path());
    later.perform([open(&folder, "a.rle")]);
    assert_eq!(later.picture(), "123");
    later.perform([ForgetRuleFolder, open(&folder, "a.rle")]);
    assert!(lacks_rule(&later));
    later.add_rule_folder(rules.path().into());
    later.perform([Dismiss, open(&folder, "a.rle")]);
    assert_eq!(later.dialog(), None);
}

#[test]
fn opening_a_rule_file_changes_the_rule_and_reads_it_anew() {
    let folder = folder_with(&[("Counter.rule", COUNTER.as_bytes())]);
    let mut session = opened("obo!");
    session.perform([open(&folder, "Counter.rule"), step()]);
    assert_eq!(session.picture(), "202");
    fs::write(folder.path().join("Counter.rule"), COUNTER.replace("2,a,b,3", "2,a,b,1")).unwrap();
    session.perform([open(&folder, "Counter.rule"), step()]);
    assert_eq!(session.picture(), "101");
}

#[test]
fn a_rule_file_opens_whatever_it_is_called() {
    let folder = folder_with(&[("Life.RULE", COUNTER.as_bytes())]);
    let mut session = opened("obo!");
    session.perform([open(&folder, "Life.RULE"), step()]);
    assert_eq!(session.picture(), "202");
}

#[test]
fn a_rule_without_a_file_serves_paste_and_new() {
    let mut session = opened(&format!("{COUNTED}{COUNTER}"));
    session.perform([paste(COUNTED), MoveFloating([1, 1]), PutDown, step()]);
    assert_eq!((session.picture().as_str(), session.warning()), ("231/231", ""));
    let shape = Shape { size: None, edges: gridgame_core::Edges::Open };
    session.perform([Open(Source::New(shape, "Counter:T2,1".into())), Discard, dot(0, 0), step()]);
    assert_eq!(session.picture(), "20");
}

#[test]
fn a_saved_pattern_takes_its_rule_along_only_if_it_must() {
    let folder =
        folder_with(&[("Counter.rule", COUNTER.as_bytes()), ("a.rle", COUNTED.as_bytes())]);
    let (mut session, elsewhere) = (reopened(&folder.path().join("a.rle")), folder_with(&[]));
    for (folder, has_rule) in [(&folder, false), (&elsewhere, true)] {
        let path = folder.path().join("b.rle");
        session.perform([save_as(&path)]);
        assert_eq!(fs::read_to_string(&path).unwrap().contains("@RULE"), has_rule);
        assert_eq!(reopened(&path).picture(), "123");
    }
    session.perform([save_as(&elsewhere.path().join("b.mc"))]);
    assert!(session.warning().contains("rule"), "{:?}", session.notice());
}

#[test]
fn states_are_saved_whole_or_not_at_all() {
    let (mut session, folder) =
        (opened("x = 3, y = 1, rule = 345/2/4:T3,1\nABC!"), folder_with(&[]));
    for name in ["a.rle", "a.mc", "a.json"] {
        session.perform([save_as(&folder.path().join(name))]);
        assert_eq!(reopened(&folder.path().join(name)).picture(), "123", "{name}");
    }
    session.perform([save_as(&folder.path().join("a.cells"))]);
    assert!(matches!(session.dialog(), Some(Dialog::Error { .. })));
    assert!(!folder.path().join("a.cells").exists());
}

#[test]
fn an_mcell_file_opens_and_is_never_written() {
    let folder =
        folder_with(&[("a.mcl", b"#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#L ABC\n")]);
    let mut session = reopened(&folder.path().join("a.mcl"));
    session.perform([Save]);
    assert_eq!(session.picture(), "123");
    assert_eq!(session.take_requests(), [Request::ChooseFile(Purpose::Save)]);
}

#[test]
fn a_pattern_is_chosen_from_a_zip_and_never_saved_over_it() {
    let folder = folder_with(&[("bundle.zip", include_bytes!("samples/bundle.zip"))]);
    let mut session = example();
    session.perform([open(&folder, "bundle.zip")]);
    let Some(Dialog::Members(zip, names)) = session.dialog().cloned() else {
        panic!("{:?}", session.dialog());
    };
    assert_eq!(names, ["counted.rle", "glider.rle"]);
    session.perform([Dismiss, Open(Source::Member(zip, names[0].clone())), step(), Save]);
    assert_eq!((session.title(), session.picture().as_str()), ("counted.rle", "231"));
    assert_eq!(session.take_requests(), [Request::ChooseFile(Purpose::Save)]);
}
