//! The user's stamps, and the folder browser.

use std::fs;

use egui::{Key, Modifiers};
use gridgame_gui::{Command, Purpose, Source};

use crate::support::*;
use crate::window::Window;

#[test]
fn a_selection_becomes_a_stamp_in_an_ordinary_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::kept_in(Some(folder.path().into()));
    window.apply(Command::Open(Source::Text(GLIDER.into())));
    window.apply(select(1, 0, 3, 2));
    window.press(Modifiers::COMMAND, Key::D);
    window.type_into("Name of the stamp", "../up");
    window.key(Key::Enter);
    assert!(window.says("does not begin with a dot"));
    window.type_into("Name of the stamp", "My v1.2");
    window.key(Key::Enter);
    let saved = fs::read_to_string(folder.path().join("stamps/My v1.2.rle")).unwrap();
    assert_eq!(saved, "x = 3, y = 2, rule = B3/S23\no$bo!\n");

    window.apply(Command::NewTab);
    window.click("Stamp: My v1.2");
    window.click("Flip left to right");
    window.press(Modifiers::SHIFT, Key::Enter);
    assert_eq!(window.session().picture(), "01/10");
}

#[test]
fn a_folder_is_browsed_and_its_patterns_open_in_one_tab() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("Ships");
    fs::create_dir(&inner).unwrap();
    let files = [
        ("a.rle", "#C The smallest ship\nbo$2bo$3o!"),
        ("b.rle", "2o!"),
        ("c.rle", "x = ?"),
        ("d.lua", ""),
    ];
    files.iter().for_each(|(name, text)| fs::write(inner.join(name), text).unwrap());

    let mut window = Window::new();
    window.apply(Command::UseFile(Purpose::Browse, folder.path().into()));
    window.click("Ships");
    assert!(window.says("c.rle") && !window.says("d.lua"));
    window.node("a.rle").hover();
    window.harness.run_steps(10);
    assert!(window.says("The smallest ship"));
    window.click("a.rle");
    window.click("b.rle");
    assert_eq!(
        (window.session().tabs().as_str(), window.session().picture().as_str()),
        ("[b.rle]", "11")
    );
    fs::remove_dir_all(&inner).unwrap();
    window.apply(Command::UseFile(Purpose::Browse, inner));
    assert!(window.session().dialog().is_some());
}
