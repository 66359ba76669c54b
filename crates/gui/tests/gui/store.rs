use std::fs;
use std::path::{Path, PathBuf};

use gridgame_gui::Command::*;
use gridgame_gui::{Appearance, Dialog, Notice, Session, Source, Theme};

use crate::support::*;

fn autosaves(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder.join("autosave"))
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    files.map(|folder| folder.join("work.autosave")).filter(|file| file.exists()).collect()
}

fn folder_with(name: &str, contents: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("autosave/1")).unwrap();
    fs::write(folder.path().join("autosave/1/lock"), "").unwrap();
    fs::write(folder.path().join(name), contents).unwrap();
    folder
}

/// A session that was offered an abandoned autosave, once the dead session's worker has let go.
fn recovering(folder: &Path) -> Session {
    let mut session = None;
    wait(|| session.insert(kept_in(folder)).dialog().is_some());
    session.unwrap()
}

#[test]
fn work_survives_a_crash_and_only_a_crash() {
    let folder = tempfile::tempdir().unwrap();
    let mut crashing = kept_in(folder.path());
    crashing.perform([dot(3, 1)]);
    wait(|| autosaves(folder.path()).len() == 1);
    assert_eq!(kept_in(folder.path()).dialog(), None, "its owner still lives");
    drop(crashing);

    let mut session = recovering(folder.path());
    session.perform([Restore]);
    assert_eq!(
        (session.picture().as_str(), session.world().rule()),
        ("0110/1101", rule("B35/S35"))
    );
    assert!(session.is_modified());
    session.perform([Quit, Discard]);
    assert_eq!(fs::read_dir(folder.path().join("autosave")).unwrap().count(), 0);
}

#[test]
fn an_autosave_of_version_1_opens() {
    let folder =
        folder_with("autosave/1/work.autosave", include_str!("samples/version-1.autosave"));
    let mut session = kept_in(folder.path());
    assert_eq!(session.dialog(), Some(&Dialog::Recover(vec!["mine.json".into()])));
    session.perform([Restore]);
    assert_eq!((session.title(), session.picture().as_str()), ("mine.json", "0110/1101"));
}

#[test]
fn an_autosave_of_version_2_opens() {
    let folder =
        folder_with("autosave/1/work.autosave", include_str!("samples/version-2.autosave"));
    let mut session = kept_in(folder.path());
    session.perform([Restore, step()]);
    assert_eq!((session.title(), session.picture().as_str()), ("counted.rle", "2312"));
}

#[test]
fn every_state_survives_a_crash_and_the_loss_of_its_rule_file() {
    let named_like_another = format!("{COUNTED}{COUNTER}").replace("Counter", "Life");
    let cases = [
        COUNTED,
        &named_like_another,
        "x = 3, y = 1, rule = Counter:T0,5\nABC!",
        "x = 3, y = 1, rule = /2/256:P9,4\nAyOC!",
        "x = 3, y = 1, rule = LifeHistory\nABF!",
    ];
    for pattern in cases {
        let [folder, files] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        fs::write(files.path().join("Counter.rule"), COUNTER).unwrap();
        fs::write(files.path().join("counted.rle"), pattern).unwrap();
        let mut crashing = kept_in(folder.path());
        crashing.perform([
            Open(Source::File(files.path().join("counted.rle"))),
            go_to(7),
            dot(0, 0),
        ]);
        wait(|| autosaves(folder.path()).len() == 1);
        let lost = crashing.universe().clone();
        drop((crashing, files));

        let mut session = recovering(folder.path());
        session.perform([Restore]);
        let found = session.universe();
        assert!(found.same_cells(&lost), "{pattern}");
        assert_eq!(
            (found.automaton(), found.edges(), found.turn()),
            (lost.automaton(), lost.edges(), lost.turn())
        );
    }
}

#[test]
fn an_abandoned_autosave_stays_until_it_is_discarded() {
    let folder =
        folder_with("autosave/1/work.autosave", include_str!("samples/version-1.autosave"));
    kept_in(folder.path()).perform([Dismiss, Quit]);
    assert_eq!(autosaves(folder.path()).len(), 1);
    recovering(folder.path()).perform([Discard]);
    assert_eq!(autosaves(folder.path()).len(), 0);
}

#[test]
fn settings_of_version_1_open_and_persist() {
    let folder = folder_with("settings.json", include_str!("samples/version-1.settings.json"));
    let mut session = kept_in(folder.path());
    let appearance = session.appearance();
    assert_eq!(
        (appearance.theme, appearance.counts, appearance.auto_fit),
        (Theme::Dark, false, true)
    );
    let changed = Appearance { theme: Theme::Light, ..appearance };
    session.perform([SetAppearance(changed)]);
    session.store_preferences();
    assert_eq!(kept_in(folder.path()).appearance(), changed);
}

#[test]
fn newer_files_are_refused_and_left_alone() {
    let newer = "{\"version\": 4}\n";
    for name in ["settings.json", "autosave/1/work.autosave"] {
        let folder = folder_with(name, newer);
        let mut session = kept_in(folder.path());
        assert!(
            matches!(session.notice(), Some(Notice::Warning(text)) if text.contains("version 4"))
        );
        session.perform([SetAppearance(Appearance { plot: false, ..session.appearance() }), Quit]);
        session.store_preferences();
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), newer);
    }
}

/// Ends a session as the system may, and restores its work in another.
fn restarted(mut session: Session, folder: &Path) -> Session {
    session.flush_autosaves();
    drop(session);
    let mut session = recovering(folder);
    session.perform([Restore]);
    session
}

#[test]
fn restored_work_has_its_start_its_edits_and_its_turn() {
    let folder = tempfile::tempdir().unwrap();
    let mut crashing = kept_in(folder.path());
    crashing.perform([go_to(1), dot(3, 1), go_to(4), dot(0, 0), go_to(5)]);
    let pictures = |session: &mut Session| {
        [5, 4, 3, 2, 1, 0, 5].map(|turn| {
            session.perform([go_to(turn)]);
            session.picture()
        })
    };
    let before = pictures(&mut crashing);
    let mut session = restarted(crashing, folder.path());
    assert_eq!(*session.shown().turn(), 5);
    assert_eq!(pictures(&mut session), before);

    let path = folder.path().join("mine.json");
    session.perform([Reset, save_as(&path)]);
    let saved = gridgame_formats::Document::open(path).unwrap();
    assert_eq!(saved.world().unwrap().to_grid().unwrap().to_string(), "0110\n1100");
    assert_eq!(saved.details.turns, Some(2.into()));
}

#[test]
fn every_tab_comes_back_in_its_place_and_with_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let (mut crashing, path) = (kept_in(folder.path()), folder.path().join("glider.rle"));
    fs::write(&path, GLIDER).unwrap();
    crashing.perform([NewTab, dot(0, 0), Open(Source::File(path.clone())), dot(0, 0), NewTab]);
    wait(|| {
        crashing.poll();
        autosaves(folder.path()).len() == 4
    });
    let mut session = restarted(crashing, folder.path());
    assert_eq!(session.tabs(), "The Grid Game, *Untitled, *glider.rle, [Untitled 2]");
    session.perform([ShowTab(0), go_to(2)]);
    assert_eq!(session.matches_expected(), Some(true));
    session.perform([ShowTab(2), Save, CloseTab(2)]);
    assert!(fs::read_to_string(path).unwrap().ends_with("2o$2bo$3o!\n"));
    session.perform([Quit, Discard]);
    assert_eq!(fs::read_dir(folder.path().join("autosave")).unwrap().count(), 0);
}

#[test]
fn an_autosave_of_version_3_opens() {
    let folder =
        folder_with("autosave/1/work.autosave", include_str!("samples/version-3.autosave"));
    let mut session = kept_in(folder.path());
    session.perform([Restore]);
    assert_eq!((session.tabs().as_str(), session.shown().turn()), ("[*The Grid Game]", &2.into()));
    let pictures = [1, 0].map(|turn| {
        session.perform([go_to(turn)]);
        session.picture()
    });
    assert_eq!(pictures, ["1100/0111", "0110/1100"]);
}

#[test]
fn a_damaged_autosave_is_reported_and_kept() {
    let whole = include_str!("samples/version-3.autosave");
    let folder = folder_with("autosave/1/work.autosave", &whole.replace("4 0 0 0 1", "4 0 0 0 9"));
    let mut session = kept_in(folder.path());
    session.perform([Restore]);
    assert!(matches!(session.dialog(), Some(Dialog::Error { .. })));
    session.perform([Dismiss, Quit]);
    assert_eq!(autosaves(folder.path()).len(), 1);
}
