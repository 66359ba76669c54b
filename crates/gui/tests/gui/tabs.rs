use std::fs;

use gridgame_gui::Command::*;
use gridgame_gui::{Dialog, Request, Source};

use crate::support::*;

#[test]
fn new_work_replaces_only_what_was_just_looked_at() {
    let (mut session, open) = (example(), |name| Open(Source::Pattern(name)));
    session.perform([step(), open("Glider"), open("Pulsar")]);
    assert_eq!(session.tabs(), "[Pulsar]");
    session.perform([dot(0, 0), open("Acorn"), Open(Source::Text(GLIDER.into())), open("Glider")]);
    assert_eq!((session.tabs().as_str(), session.dialog()), ("*Pulsar, Untitled, [Glider]", None));
}

#[test]
fn each_tab_has_its_own_history_timeline_and_run() {
    let mut session = example();
    session.perform([dot(3, 1), NewTab, dot(0, 0), go_to(5), Run, ShowTab(0), Undo, Undo]);
    assert_eq!((session.picture().as_str(), session.is_running()), ("0110/1100", false));
    session.poll_until(|session| !session.is_simulating());
    session.perform([ShowTab(1)]);
    session.poll_until(|session| *session.shown().turn() > 5);
    session.perform([Reset]);
    assert_eq!((session.picture().as_str(), session.world().rule()), ("1", rule("B35/S35")));
}

#[test]
fn cells_are_copied_between_tabs_with_their_rule_file() {
    let mut session = opened(&format!("{COUNTED}{COUNTER}"));
    let text = session.copied([Copy]);
    session.perform([Open(Source::Text("x = 0, y = 0\n!".into())), paste(&text), PutDown, step()]);
    assert_eq!(
        (session.tabs().as_str(), session.picture().as_str()),
        ("Untitled, [*Untitled 2]", "231")
    );
}

#[test]
fn a_file_has_one_tab() {
    let (mut session, folder) = (example(), tempfile::tempdir().unwrap());
    let open = |name: &str, text| {
        fs::write(folder.path().join(name), text).unwrap();
        Open(Source::File(folder.path().join(name)))
    };
    session.perform([open("a.rle", GLIDER), dot(0, 0), open("b.rle", GLIDER)]);
    session.perform([open("b.rle", "2o!")]);
    assert_eq!((session.tabs().as_str(), session.picture().as_str()), ("*a.rle, [b.rle]", "11"));
    session.perform([open("a.rle", "2o!")]);
    assert_eq!(
        (session.tabs().as_str(), &session.shown().population),
        ("[*a.rle], b.rle", &6.into())
    );
}

#[test]
fn a_tab_whose_file_is_replaced_is_no_longer_saved() {
    let (mut session, folder) = (example(), tempfile::tempdir().unwrap());
    let save = || save_as(&folder.path().join("a.rle"));
    session.perform([save(), NewTab, save()]);
    assert_eq!(session.tabs(), "*a.rle, [a.rle]");
}

#[test]
fn closing_asks_about_changes_and_leaves_a_tab() {
    let (mut session, open) = (example(), |name| Open(Source::Pattern(name)));
    session.perform([dot(3, 1), open("Glider"), dot(0, 0), open("Acorn"), NewTab, CloseTab(2)]);
    assert_eq!(session.tabs(), "*The Grid Game, *Glider, [Untitled]");
    session.perform([CloseTab(0), Dismiss, Discard]);
    assert_eq!(session.tabs(), "[*The Grid Game], *Glider, Untitled");
    session.perform([CloseTab(1), Discard, CloseTab(1), CloseTab(0), Discard]);
    assert_eq!((session.tabs().as_str(), &session.shown().population), ("[Untitled]", &0.into()));
}

#[test]
fn quitting_asks_about_each_tab_and_loses_none_if_it_is_cancelled() {
    let mut session = example();
    session.perform([dot(3, 1), NewTab, NewTab, dot(0, 0), Quit, Discard]);
    assert_eq!(session.dialog(), Some(&Dialog::Unsaved));
    session.perform([Dismiss]);
    assert_eq!(session.tabs(), "*The Grid Game, Untitled, [*Untitled 2]");
    assert_eq!(session.take_requests(), []);
    session.perform([Quit, Discard, Discard]);
    assert_eq!(session.take_requests(), [Request::Close]);
}

#[test]
fn a_question_stays_about_its_tab_whatever_was_typed_ahead() {
    let mut session = example();
    session.perform([
        NewTab,
        dot(0, 0),
        dot(1, 0),
        select(0, 0, 1, 1),
        Clear,
        CloseTab(1),
        ShowTab(0),
    ]);
    assert_eq!(
        (session.tabs().as_str(), session.dialog()),
        ("The Grid Game, [*Untitled]", Some(&Dialog::Unsaved))
    );
}

#[test]
fn work_that_only_undo_still_has_keeps_its_tab() {
    let mut session = example();
    session.perform([step(), dot(3, 1), Reset, Open(Source::Pattern("Glider")), ShowTab(0), Undo]);
    assert_eq!(session.picture(), "1100/0111");
}
