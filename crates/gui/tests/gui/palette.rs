//! The controls for rules with more than two states.

use egui::{Event, Key, Modifiers};
use gridgame_gui::{Command, Purpose, Source};

use crate::support::*;
use crate::window::Window;

fn showing(pattern: &str) -> Window {
    let mut window = Window::new();
    window.apply(Command::Open(Source::Text(pattern.into())));
    window
}

fn touch(window: &mut Window, x: i64) {
    window.drag(window.middle_of(x, 0), window.middle_of(x, 0));
}

#[test]
fn two_states_have_no_palette() {
    let mut window = Window::new();
    assert!(!window.says("State ") && !window.says("Pick a cell"));
    window.key(Key::F8);
    assert!(window.says("more than two states"));
}

#[test]
fn a_state_is_chosen_by_click_by_key_or_from_a_cell() {
    let mut window = showing(&format!("x = 5, y = 1, rule = Counter:P5,1\n4.C!\n{COUNTER}"));
    window.click("State 2 two");
    touch(&mut window, 0);
    window.send(Event::Text("1".into()));
    touch(&mut window, 1);
    window.send(Event::Text(".".into()));
    touch(&mut window, 2);
    window.click("Pick a cell's state");
    touch(&mut window, 4);
    touch(&mut window, 3);
    assert_eq!(window.session().picture(), "21233");
    touch(&mut window, 4);
    touch(&mut window, 1);
    assert_eq!(window.session().picture(), "23230", "the pen's own state is erased");

    window.send(Event::PointerMoved(window.middle_of(0, 0)));
    assert!(window.says("x 0, y 0: state 2 two"));
    window.press(Modifiers::COMMAND, Key::A);
    window.press(Modifiers::SHIFT, Key::G);
    assert_eq!(window.session().picture(), "33333");
}

#[test]
fn the_last_of_256_states_is_within_reach() {
    let mut window = showing("x = 2, y = 1, rule = /2/256:P4,2\n!");
    for _ in 0..2 {
        window.send(Event::Text(",".into()));
    }
    touch(&mut window, 0);
    assert_eq!(window.session().universe().get(0, 0), 255);
    window.harness.run_steps(10);
    assert!(window.node("State 255 dying").rect().right() <= 1280.0, "it is scrolled into view");
}

#[test]
fn the_list_names_the_states_that_do_not_fit() {
    let mut window = showing("x = 1, y = 1, rule = Nobili32\nI!");
    window.click("States");
    window.click("10 ordinary north");
    assert_eq!(window.session().pen(), 10);
}

#[test]
fn a_click_opens_a_pattern_of_a_zip() {
    let mut window = Window::new();
    let zip = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/gui/samples/bundle.zip");
    window.apply(Command::Open(Source::File(zip.into())));
    window.click("counted.rle");
    assert_eq!((window.session().picture().as_str(), window.session().dialog()), ("123", None));
}

#[test]
fn the_rule_box_takes_every_family() {
    let mut window = showing(GLIDER);
    let rules = [
        ("B2/S345/C4", 4),
        ("R5,C0,M1,S34..58,B34..45,NM", 2),
        ("wireworld", 4),
        ("W110", 2),
        ("LifeSuper", 26),
    ];
    for (rule, states) in rules {
        window.type_into("Rule text", rule);
        window.key(Key::Enter);
        assert_eq!(window.session().universe().automaton(), rule.parse().unwrap());
        assert_eq!(window.says("Pick a cell"), states > 2, "{rule}");
    }
    window.type_into("Rule text", "NoSuchRule");
    assert!(window.says("Enter looks for a rule file"));
    window.key(Key::Enter);
    assert!(window.says("Choose a rule folder"));
}

#[test]
fn a_rule_file_may_have_a_name_that_begins_like_a_rule() {
    let (mut window, folder) = (showing(GLIDER), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("3Steps.rule"), COUNTER.replace("Counter", "3Steps"))
        .unwrap();
    window.apply(Command::UseFile(Purpose::RuleFolder, folder.path().into()));
    window.type_into("Rule text", "3Steps");
    window.key(Key::Enter);
    assert!(window.says("State 2 two"));
}

#[test]
fn what_makes_no_sense_for_a_family_says_so() {
    let mut window = showing("x = 2, y = 2, rule = /2/3\n2A$2B!");
    window.key(Key::B);
    assert!(window.says("This is for rules with two states"));
    window.key(Key::F7);
    assert!(window.says("This rule has 3"));
    window.key(Key::F6);
    assert!(window.says("Spaceship") && window.says("The census"));
    window.apply(set_rule("WireWorld"));
    assert!(window.says("nine switches cannot show") && !window.says("Birth 2"));
}

#[test]
fn the_switches_change_the_rule_under_generations_and_history() {
    for (rule, switched) in [("23/3/5", "23/36/5"), ("LifeHistory", "B36/S23History")] {
        let mut window = showing(&format!("x = 2, y = 1, rule = {rule}\nAB!"));
        window.click("Birth 6");
        assert_eq!(window.session().universe().automaton(), switched.parse().unwrap());
        assert_eq!(window.session().picture(), "12");
    }
}
