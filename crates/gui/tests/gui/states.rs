//! Editing with more than two states, and on strips.

use gridgame_core::Transform::{Clockwise, FlipX};
use gridgame_core::{Axis, Edges, Rect};
use gridgame_gui::Command::*;
use gridgame_gui::{Purpose, Request, Session, Shape, Soup, Source};

use crate::support::*;

const MARKED: &str = "x = 6, y = 1, rule = LifeHistory\nABCDEF!";

fn rule_of(session: &Session) -> String {
    session.universe().automaton().to_string()
}

#[test]
fn every_state_goes_through_the_clipboard() {
    let mut session = opened("x = 3, y = 2, rule = /2/256\nABC$yO!");
    session.perform([SelectAll, Cut]);
    let [Request::WriteClipboard(text)] = &session.take_requests()[..] else {
        panic!("nothing was copied");
    };
    assert_eq!(text, "x = 3, y = 2, rule = /2/256\nABC$yO!\n");
    session.perform([
        paste(text),
        Transform(FlipX),
        Transform(Clockwise),
        MoveFloating([9, 9]),
        PutDown,
    ]);
    assert_eq!(session.picture(), "03/02/2551");
}

#[test]
fn pasted_cells_replace_those_under_them() {
    let mut session = opened("x = 3, y = 1, rule = WireWorld\n3B!");
    session.perform([paste("x = 3, y = 1, rule = WireWorld\nA.A!"), MoveFloating([1, 0]), PutDown]);
    assert_eq!((session.picture().as_str(), session.warning()), ("121", ""));
}

#[test]
fn a_rule_with_fewer_states_says_what_it_costs_and_undo_restores_it() {
    let cases = [
        ("x = 4, y = 1, rule = 345/2/4\nACBA!", "/2/3", "1021", "above 2, so 1 cell is cleared."),
        (MARKED, "life", "10101", "3 cells are cleared and 2 cells are made state 1."),
        (MARKED, "B3/S23:T6,1", "101010", "3 cells are cleared and 2 cells are made state 1."),
    ];
    for (pattern, rule, left, warning) in cases {
        let mut session = opened(pattern);
        let before = (session.picture(), rule_of(&session));
        session.perform([set_rule(rule)]);
        assert_eq!(session.picture(), left);
        assert!(session.warning().contains(warning), "{}", session.warning());
        session.perform([Undo]);
        assert_eq!((session.picture(), rule_of(&session)), before);
    }
}

#[test]
fn a_rule_that_has_every_state_in_use_costs_nothing() {
    let mut session = opened("x = 2, y = 1, rule = 345/2/9\nAB!");
    session.perform([set_rule("WireWorld")]);
    assert_eq!((session.picture().as_str(), session.warning()), ("12", ""));
}

#[test]
fn pasting_states_that_the_rule_lacks_warns_before_and_after() {
    let mut session = opened("o!");
    session.perform([paste(MARKED)]);
    assert!(session.warning().contains("3 cells are cleared"), "{}", session.warning());
    session.perform([Notify(None), MoveFloating([2, 1]), PutDown]);
    assert_eq!((session.picture().as_str(), rule_of(&session).as_str()), ("10000/10101", "B3/S23"));
    assert!(session.warning().contains("3 cells are cleared"), "{}", session.warning());
}

#[test]
fn an_empty_world_takes_on_every_pasted_state() {
    let mut session = opened("x = 0, y = 0\n!");
    session.perform([paste(MARKED), MoveFloating([0, 0]), PutDown]);
    assert_eq!((session.picture().as_str(), session.warning()), ("123456", ""));
}

#[test]
fn a_random_fill_uses_one_state_or_all() {
    let (mut session, rect) = (opened(MARKED), Rect::new(0, 0, 40, 40));
    for (state, used) in [(Some(4), vec![4]), (None, vec![1, 2, 3, 4, 5, 6])] {
        session.perform([Select(Some(rect)), Fill(Soup { density: 0.5, state, seed: 1 })]);
        let populations = session.universe().populations();
        assert_eq!(Vec::from_iter((0..7).filter(|&state| populations[state] > 0)), used);
        assert!((700..900).contains(&session.shown().population.to_u64().unwrap()));
    }
}

#[test]
fn the_pen_never_has_a_state_that_the_rule_lacks() {
    let mut session = opened(MARKED);
    session.perform([SetPen(6), SetPen(7)]);
    assert_eq!(session.pen(), 6);
    session.perform([set_rule("WireWorld")]);
    assert_eq!(session.pen(), 1);
    session.perform([SetPen(0), set_rule("life")]);
    assert_eq!(session.pen(), 1);
}

#[test]
fn edits_keep_between_the_borders_of_a_strip() {
    let (mut session, edges) =
        (example(), Edges::Strip { along: Axis::X, breadth: 3, wraps: true });
    session.perform([Open(Source::New(Shape { size: None, edges }, "WireWorld".into()))]);
    session.perform([Draw { path: vec![[-90, -5], [-90, 5]], state: 3 }, EndGesture]);
    session.perform([
        paste("x = 1, y = 2, rule = WireWorld\nA$B!"),
        MoveFloating([-89, 77]),
        PutDown,
    ]);
    assert_eq!(session.picture(), "30/31/32");
    session.perform([Select(Some(Rect::new(-89, -9, 1, 99))), ClearOutside]);
    assert_eq!(session.selection(), Some(Rect::new(-89, 0, 1, 3)));
    assert_eq!((session.picture().as_str(), session.universe().edges()), ("1/2", edges));
    session.perform([Cancel, Fill(Soup { density: 1.0, state: Some(3), seed: 0 })]);
    assert_eq!(session.universe().populations()[3], 32 * 3);
}

#[test]
fn a_suffix_leads_to_a_strip_and_back() {
    let mut session = opened("x = 2, y = 2, rule = WireWorld\nAB$C!");
    for (rule, edges) in [
        ("WireWorld:P8,0", Edges::Strip { along: Axis::Y, breadth: 8, wraps: false }),
        ("WireWorld:T0,0", Edges::Open),
    ] {
        session.perform([set_rule(rule)]);
        assert_eq!((session.picture().as_str(), session.universe().edges()), ("12/30", edges));
    }
}

#[test]
fn a_repeat_is_found_with_more_states() {
    let mut session = opened("x = 2, y = 2, rule = /2/3\n2A$2B!");
    session.perform([go_to(3)]);
    assert_eq!(session.repetition().unwrap(), "Repeats every 1 from turn 0, moved by (0, -1)");
}

#[test]
fn a_picture_has_the_colours_of_the_rule() {
    let colours = "@COLORS\n1 250 10 20\n2 10 240 30\n3 200 210 220\n";
    let (mut session, folder) =
        (opened(&format!("{COUNTED}{COUNTER}{colours}")), tempfile::tempdir().unwrap());
    let gif = Purpose::Gif { turns: 2.into(), frames_per_second: 10 };
    for (purpose, name) in [(Purpose::Png, "a.png"), (gif, "a.gif")] {
        session.perform([UseFile(purpose, folder.path().join(name))]);
        // Neither format compresses its palette.
        let bytes = std::fs::read(folder.path().join(name)).unwrap();
        for colour in [[250, 10, 20], [10, 240, 30], [200, 210, 220]] {
            assert!(bytes.windows(3).any(|bytes| bytes == colour), "{name}: {colour:?}");
        }
    }
}

#[test]
fn a_rule_may_come_with_the_only_edges_that_it_runs_on() {
    let mut session = opened("x = 2, y = 1, rule = 345/2/4\nAC!");
    session.perform([set_rule("/0/3:P4,1")]);
    assert_eq!(session.picture(), "0100");
    session.perform([step()]);
    assert_eq!(session.picture(), "0201");
}
