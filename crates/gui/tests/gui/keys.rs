//! Golly's keys, and the pointer's gestures for building.

use egui::{Event, Key, Modifiers};
use gridgame_core::Rect;
use gridgame_gui::{Command, Tool};

use crate::support::*;
use crate::window::Window;

#[test]
fn gollys_keys_edit_as_they_do_there() {
    let mut window = Window::on(GLIDER);
    window.key(Key::A);
    window.press(Modifiers::CTRL | Modifiers::COMMAND, Key::Space);
    assert_eq!(window.session().picture(), "101/011/010");
    assert!(window.says("Turn 0") && window.says("Selection 3 × 4, population 5"));
    window.key(Key::S);
    assert_eq!(window.session().selection(), Some(Rect::new(0, 1, 3, 3)));
    window.key(Key::Z);
    assert_eq!(window.session().picture(), "010/001/111");
    window.press(Modifiers::SHIFT, Key::Z);
    window.key(Key::K);
    assert_eq!(
        (window.session().picture().as_str(), window.session().selection()),
        ("101/011/010", None)
    );

    window.send(Event::Text("6".into()));
    assert!(window.says("1:16"));
    window.key(Key::C);
    assert_eq!(window.session().tool(), Tool::Erase);
    window.press(Modifiers::ALT, Key::H);
    assert_eq!(window.session().universe().automaton().to_string(), "LifeHistory");
    window.press(Modifiers::ALT, Key::J);
    assert_eq!(window.session().world().rule(), rule("life"));
}

#[test]
fn tab_steps_over_the_cells_and_moves_the_focus_elsewhere() {
    let mut window = Window::on(GLIDER);
    window.apply(Command::SetStep(30.into()));
    window.send(Event::PointerMoved(window.middle_of(0, 0)));
    window.key(Key::Tab);
    window.key(Key::Tab);
    assert!(window.says("Turn 60") && !window.harness.ctx.egui_wants_keyboard_input());
    window.send(Event::PointerGone);
    window.key(Key::Tab);
    assert!(window.says("Turn 60") && window.harness.ctx.egui_wants_keyboard_input());
}

#[test]
fn shift_delete_clears_the_outside_when_it_arrives_as_cut() {
    let mut window = Window::new();
    window.apply(select(0, 0, 2, 1));
    let held = Event::ModifiersChanged;
    window.harness.input_mut().events.extend([
        held(Modifiers::SHIFT),
        Event::Cut,
        held(Modifiers::NONE),
    ]);
    window.settle();
    assert_eq!((window.session().picture().as_str(), window.clipboard.as_str()), ("0100/0000", ""));
}

#[test]
fn the_pointer_drags_a_selection_and_draws_figures() {
    let mut window = Window::on("1000\n0000\n0000\n");
    window.key(Key::F4);
    window.drag(window.middle_of(0, 0), window.middle_of(1, 0));
    window.drag(window.middle_of(1, 0), window.middle_of(3, 1));
    window.press(Modifiers::SHIFT, Key::ArrowDown);
    assert_eq!(window.session().picture(), "0000/0000/0010");
    window.drag(window.middle_of(2, 2), window.middle_of(2, 2));
    assert_eq!(window.session().selection(), None);
    window.key(Key::R);
    window.drag(window.middle_of(0, 0), window.middle_of(2, 2));
    assert_eq!(window.session().picture(), "1110/1010/1110");
}

#[test]
fn a_click_puts_a_nudged_paste_where_it_is_seen() {
    let mut window = Window::on("0000\n0000\n0001\n");
    window.send(Event::PointerMoved(window.middle_of(0, 0)));
    window.send(Event::Paste("[[1]]".into()));
    window.press(Modifiers::SHIFT, Key::ArrowRight);
    window.drag(window.middle_of(0, 0), window.middle_of(0, 0));
    assert_eq!(window.session().picture(), "0100/0000/0001");
}

#[test]
fn the_pointer_draws_on_hexagons() {
    let mut window = Window::on("x = 0, y = 0, rule = B2/S34H:P3,3\n!");
    assert!(window.middle_of(0, 2).x < window.middle_of(0, 0).x);
    window.drag(window.middle_of(0, 2), window.middle_of(1, 1));
    assert_eq!(window.session().shown().population, 3, "these two do not touch");
    window.click("Hexagons");
    assert_eq!(window.middle_of(0, 2).x, window.middle_of(0, 0).x);
}
