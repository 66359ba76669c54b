//! The controls that every rule has.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers, ViewportId, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use gridgame_core::Edges;
use gridgame_gui::{Command, Dialog, Source};

use crate::support::*;
use crate::window::Window;

#[test]
fn the_example_steps_by_button_and_by_key() {
    let mut window = Window::new();
    window.click("Step");
    assert_eq!(window.session().picture(), "1100/0110");
    window.key(Key::Space);
    assert!(
        window.says("Turn 2")
            && window.says("Matches the expected grid")
            && window.says("Repeats every 2 from turn 0")
    );
    window.key(Key::Backspace);
    assert!(window.says("Turn 1"));
    window.key(Key::Enter);
    assert!(window.session().is_running());
    window.key(Key::Escape);
    assert!(!window.session().is_running());
    window.press(Modifiers::COMMAND, Key::R);
    assert!(window.says("Turn 0"));
}

#[test]
fn a_paused_window_asks_for_no_frames() {
    let mut window = Window::new();
    window.click("Run");
    window.click("Pause");
    window.harness.remove_cursor();
    window.harness.run_steps(10);
    assert_eq!(
        window.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay,
        std::time::Duration::MAX
    );
}

#[test]
fn the_switches_are_the_rules() {
    let mut window = Window::new();
    window.click("Go");
    window.click("Rule 2");
    assert_eq!(window.session().world().rule(), rule("B235/S235"));
    assert!(
        window.says("Turn 2")
            && window.says("Differs from the expected grid")
            && window.says("replays from turn 0")
    );
    window.click("Split birth and survival");
    for switch in ["Birth 2", "Birth 5", "Survival 5"] {
        window.click(switch);
    }
    assert_eq!(window.session().world().rule(), rule("life"));
}

#[test]
fn no_key_fires_in_a_text_field_and_its_error_shows_in_place() {
    let mut window = Window::new();
    window.type_into("Rule text", "B9/S23");
    let camera = window.session().camera().clone();
    window.key(Key::Space);
    window.key(Key::F6);
    window.send(Event::Text("]".into()));
    window.send(Event::Paste(GLIDER.into()));
    window.key(Key::Enter);
    assert!(
        window.says("Turn 0") && !window.says("What becomes") && !window.session().is_running()
    );
    assert_eq!(
        (window.session().camera(), window.session().picture().as_str()),
        (&camera, "0110/1100")
    );

    window.type_into("Turn k", "-4");
    assert!(window.says("is negative"));
    window.type_into("Rule text", "highlife");
    window.key(Key::Enter);
    assert_eq!(window.session().world().rule(), rule("B36/S23"));
}

#[test]
fn a_puzzle_that_opens_while_k_is_typed_keeps_its_own() {
    let puzzle = |k| format!(r#"{{"grid": [[1]], "rule": "B3/S23", "k": {k}}}"#);
    let mut window = Window::on(&puzzle(1));
    for k in [5, 6] {
        window.type_into("Turn k", "7");
        window.apply(Command::Open(Source::Text(puzzle(k))));
        assert_eq!(window.node("Turn k").value(), Some(k.to_string()));
    }
}

#[test]
fn pointing_at_a_cell_says_which_rule_decides_it() {
    let mut window = Window::new();
    window.send(Event::PointerMoved(window.middle_of(0, 0)));
    assert!(
        window.says("x 0, y 0")
            && window.says("3 live neighbours: rule 3 is alive, so this cell is born")
    );
}

#[test]
fn the_pointer_draws_erases_selects_and_pastes() {
    let mut window = Window::new();
    window.drag(window.middle_of(0, 0), window.middle_of(3, 0));
    window.drag(window.middle_of(0, 1), window.middle_of(3, 1));
    assert_eq!(window.session().picture(), "1111/0000");

    window.key(Key::F4);
    window.drag(window.middle_of(0, 0), window.middle_of(1, 0));
    window.send(Event::Cut);
    assert!(window.clipboard.ends_with("2o!\n"), "{}", window.clipboard);
    window.choose("Edit", "Paste Ctrl+V");
    window.send(Event::Text(">".into()));
    window.drag(window.middle_of(0, 0), window.middle_of(0, 0));
    assert_eq!(window.session().picture(), "1011/1000");
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.session().picture(), "0011/0000");
}

#[test]
fn the_timeline_is_dragged_to_an_earlier_turn() {
    let mut window = Window::new();
    window.type_into("Turn k", "1e1");
    window.key(Key::Enter);
    let rail = window.node("Timeline").rect();
    window.drag(rail.right_center() - vec2(2.0, 0.0), rail.center());
    assert!(window.says("Turn 5"));
    assert_eq!(window.session().picture(), "1100/0110");
}

#[test]
fn the_library_opens_a_pattern_that_identify_names() {
    let mut window = Window::new();
    window.click("Patterns");
    window.click("Glider");
    window.key(Key::F6);
    assert!(window.says("c/4 diagonal") && window.says("xq4_153"));
}

#[test]
fn the_examples_are_listed_and_checked() {
    let (mut window, count) = (Window::new(), gridgame_formats::fixtures().count());
    window.click("Examples");
    assert!(window.says(&format!("{count} of {count} give their expected grid")));
    window.click("one-turn");
    window.click("Go to turn 1");
    assert!(window.says("Matches the expected grid"));
    assert_eq!(window.session().picture(), "1100/0110");
}

#[test]
fn a_click_in_the_atlas_adopts_the_rule() {
    let mut window = Window::new();
    window.key(Key::F7);
    window.click("B01/S01");
    assert_eq!(window.session().world().rule(), rule("B01/S01"));
    window.click("Outcome");
    window.harness.get_by_label_contains("Dies (").click();
    window.settle();
    assert!(window.says("B/S") && !window.says("B0/S0"));
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn files_are_saved_by_typed_path_dropped_and_remembered() {
    let (mut window, folder) = (Window::new(), tempfile::tempdir().unwrap());
    let (mine, glider) = (folder.path().join("mine.json"), folder.path().join("glider.rle"));
    std::fs::write(&glider, GLIDER).unwrap();
    window.click("Rule 8");
    window.harness.input_mut().dropped_files.push(Arc::new(Dropped(glider)));
    window.settle();
    window.click("Close *The Grid Game");
    assert_eq!(window.session().dialog(), Some(&Dialog::Unsaved));
    window.click("Save");
    window.type_into("Path", mine.to_str().unwrap());
    window.key(Key::Enter);
    assert_eq!(
        (window.session().title(), window.session().world().edges()),
        ("glider.rle", Edges::Open)
    );

    window.choose("File", "Open recent");
    window.click("mine.json");
    assert_eq!(window.session().world().rule(), rule("B358/S358"));
}

#[test]
fn the_clipboard_opens_as_new_work() {
    let mut window = Window::new();
    window.clipboard = "x = 2, y = 1, rule = B2/S\n2o!".into();
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::O);
    assert_eq!(
        (window.session().picture().as_str(), window.session().world().rule()),
        ("11", rule("seeds"))
    );
}

#[test]
fn every_dialog_opens_from_its_menu_and_closes_on_escape() {
    let mut window = Window::new();
    let items = [
        ("File", "New…"),
        ("File", "Open path"),
        ("File", "Rule folder"),
        ("File", "Export PNG"),
        ("File", "Export GIF"),
        ("Edit", "Random fill"),
        ("Time", "Go to turn"),
        ("Time", "Step size"),
        ("Help", "Keys"),
        ("Help", "About"),
    ];
    for (menu, item) in items {
        window.choose(menu, item);
        assert!(window.session().dialog().is_some(), "{item}");
        window.key(Key::Escape);
        assert_eq!(window.session().dialog(), None, "{item}");
    }
    window.key(Key::F1);
    assert!(window.says("Step back") && window.says("Ctrl+Shift+O"));
}

#[test]
fn a_pasted_puzzle_is_one_click_from_its_answer_and_another_from_the_clipboard() {
    let mut window = Window::new();
    window.click("Patterns");
    let rules = r#"["dead", "alive", "dead", "dead", "dead", "dead", "dead", "dead", "dead"]"#;
    window.send(Event::Paste(format!("grid = [[1,0],[0,0]], k = 1, rules = {rules}")));
    assert!(!window.says("Copy the answer"));
    window.click("Go");
    window.click("Copy the answer");
    assert_eq!(window.clipboard, "[[0,1],[1,1]]");
    window.click("Copy the answer as");
    window.click("CSV: 0,1");
    assert_eq!(window.clipboard, "0,1\n1,1");
}

#[test]
fn go_to_counts_from_the_screen_after_a_sign() {
    let mut window = Window::new();
    for (typed, turn) in [("+1,000", 1000), ("-10", 990), ("+2^4", 1006), ("7", 7), ("-8", 7)] {
        window.press(Modifiers::COMMAND, Key::G);
        window.type_into("Turn to go to", typed);
        window.key(Key::Enter);
        assert_eq!(*window.session().shown().turn(), turn, "{typed}");
    }
    assert!(window.says("The timeline begins at turn 0"));
    window.send(Event::Text("2".into()));
    window.key(Key::Enter);
    assert!(window.says("Turn 2") && window.says("Copy the answer"), "k has stayed");
}

#[test]
fn identify_numbers_turns_as_the_status_bar_does() {
    let mut window = Window::new();
    window.apply(Command::Open(Source::Pattern("Diehard")));
    window.apply(go_to(100));
    window.key(Key::F6);
    assert!(window.says("Dies at turn 130"));
}

#[test]
fn the_atlas_goes_from_neighbour_to_neighbour() {
    let mut window = Window::on(GLIDER);
    window.key(Key::F7);
    window.click("Neighbours");
    window.click("Outcome");
    window.harness.get_by_label_contains("Spaceship (").click();
    window.settle();
    // The glider needs neither S1 nor B2, and cannot bear them.
    assert!(window.says("B36/S23") && !window.says("B23/S23") && !window.says("B3/S123"));
    window.click("B36/S23");
    assert!(window.says("one transition from B36/S23") && window.says("B368/S23"));
    assert_eq!(window.session().world().rule(), rule("highlife"));
}

#[test]
fn no_texture_is_larger_than_the_driver_allows() {
    let mut window = Window::on("x = 0, y = 0, rule = B3/S23:T3000,8\n3o!");
    window.harness.input_mut().max_texture_side = Some(2048);
    window.harness.set_size(vec2(3600.0, 500.0));
    window.settle();
    let textures = window.harness.ctx.tex_manager();
    let widths = Vec::from_iter(
        textures
            .read()
            .allocated()
            .filter_map(|(_, texture)| (texture.name == "cells").then_some(texture.resolution[0])),
    );
    assert_eq!((widths.len(), widths.iter().sum::<usize>()), (2, 3000));
}

#[test]
fn every_control_on_every_page_has_a_name() {
    let mut window = Window::on(GLIDER);
    window.apply(Command::NewTab);
    window.apply(paste(GLIDER));
    window.press(Modifiers::SHIFT, Key::F7);
    for page in ["Game", "Build", "Patterns", "Folder", "Examples"] {
        window.click(page);
        for node in window.harness.root().children_recursive() {
            let node = node.accesskit_node();
            // The toolkit's scroll bars are announced by their role.
            let is_control = node.data().supports_action(egui::accesskit::Action::Click)
                && node.role() != egui::Role::ScrollBar;
            let name = node.label().or(node.value()).unwrap_or_default();
            assert!(!is_control || !name.is_empty(), "{page}: {:?}", node.data());
        }
    }
}
