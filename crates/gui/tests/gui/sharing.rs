//! Links, the compact player, and a phone's width. `web/tests` has what only a browser can show.

use egui::{Key, Modifiers};
use gridgame_conformance::Model;
use gridgame_core::Settings;
use gridgame_gui::Command::*;
use gridgame_gui::{App, Dialog, Session, Source};

use crate::support::*;
use crate::window::Window;

fn link_of(session: &mut Session) -> String {
    session.perform([Share]);
    let Some(Dialog::Share(link)) = session.dialog().cloned() else {
        panic!("{:?}", session.dialog());
    };
    session.perform([Dismiss]);
    link
}

#[test]
fn a_link_gives_the_same_cells_at_turn_1000() {
    let mut first = opened("x = 3, y = 3, rule = B3/S23:K40*,30\nb2o$2o$bo!");
    let mut model = Model::of(first.world());
    first.perform([go_to(400)]);
    let mut second = example();
    second.perform([Open(Source::Link(link_of(&mut first)))]);
    assert_eq!((second.picture(), second.shown().turn()), (first.picture(), &400.into()));
    second.perform([go_to(1000)]);
    model.advance(1000);
    model.assert_matches(second.world());
}

#[test]
fn a_link_replaces_no_work_whether_it_is_opened_or_pasted() {
    let link = link_of(&mut opened(GLIDER));
    for command in [Open(Source::Link(link.clone())), paste(&link)] {
        let mut session = example();
        session.perform([dot(3, 1), command]);
        assert_eq!(session.tabs(), "*The Grid Game, [Untitled]");
        assert_eq!(session.picture(), "010/001/111");
    }
    let mut window = Window::new();
    window.apply(Open(Source::Link(link[..30].into())));
    assert!(window.says("Cannot open this link") && window.says("cut short"));
    assert_eq!(window.session().picture(), "0110/1100");
}

#[test]
fn the_dialog_copies_an_address_or_a_frame_in_which_it_stays_text() {
    let mut window = Window::new();
    let link = link_of(&mut example());
    window.press(Modifiers::SHIFT, Key::L);
    window.type_into("Site", "https://example.org/\"<b>/#old");
    window.click("Copy the link");
    assert_eq!(window.clipboard, format!("https://example.org/\"<b>/{link}"));
    window.press(Modifiers::SHIFT, Key::L);
    window.click("Embed");
    let source = format!("https://example.org/&quot;&lt;b>/{link}&amp;player");
    assert!(window.clipboard.starts_with(&format!("<iframe src=\"{source}\"")));
}

#[test]
fn a_link_has_the_k_that_is_being_typed_and_the_turn_that_its_dialog_names() {
    let mut window = Window::new();
    window.type_into("Turn k", "10^2");
    assert_eq!(window.node("Turn k").value().as_deref(), Some("10^2"));
    window.apply(Run);
    window.click("Share…");
    assert!(window.says("k = 100") && !window.session().is_running());
}

#[test]
fn the_player_steps_and_resets_but_does_not_edit() {
    let link = link_of(&mut example());
    let mut window = Window::showing([480.0, 360.0], move |context| {
        let mut app = App::player(context, Settings::default());
        app.open_link(format!("{link}&player"));
        app
    });
    window.drag(window.middle_of(0, 0), window.middle_of(3, 0));
    window.press(Modifiers::COMMAND, Key::A);
    window.key(Key::Delete);
    window.click("Step");
    assert_eq!(window.session().picture(), "1100/0110");
    assert!(window.says("Turn 1 of 2") && window.says("Open in the editor"));
    window.click("Reset");
    assert_eq!(window.session().picture(), "0110/1100");
}

#[test]
fn on_a_phone_the_side_panel_is_folded_until_a_page_is_asked_for() {
    let new = |context: &_| App::new(context, Settings::default(), None);
    let mut window = Window::showing([390.0, 760.0], new);
    assert!(!window.says("Rule 3"));
    window.click("Game");
    assert!(window.says("Rule 3"));
    window.click("Game");
    assert!(!window.says("Rule 3"));
}
