use gridgame_core::Transform::FlipX;
use gridgame_core::{Edges, PasteMode, Rect};
use gridgame_formats::Format;
use gridgame_gui::Command::*;
use gridgame_gui::{Dialog, Soup, Source};

use crate::support::*;

const EMPTY: &str = "x = 0, y = 0\n!";

#[test]
fn cut_cells_go_through_the_clipboard_as_rle() {
    let mut session = opened(GLIDER);
    let text = session.copied([SelectAll, Cut]);
    assert_eq!(text, "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    session.perform([paste(&text), Transform(FlipX)]);
    assert_eq!(session.shown().population, 0, "it floats until it is put down");
    session.perform([MoveFloating([101, -99]), PutDown]);
    assert_eq!(session.picture(), "010/100/111");
    assert_eq!(session.world().bounds(), Some(Rect::new(100, -100, 3, 3).into()));
}

#[test]
fn the_clipboard_takes_any_format() {
    for text in
        ["xq4_153", "!Name: g\n.O.\n..O\nOOO", "[[0,1,0],[0,0,1],[1,1,1]]", "0,1,0\n0,0,1\n1,1,1"]
    {
        let mut session = opened(EMPTY);
        session.perform([paste(text), PutDown]);
        assert_eq!(
            (session.tabs().as_str(), &session.shown().population),
            ("[*Untitled]", &5.into())
        );
    }
}

#[test]
fn a_paste_too_large_for_the_grid_opens_and_a_bad_one_changes_nothing() {
    let mut session = example();
    session.perform([dot(0, 0), paste("x = 3, y = 1, rule = B9/S\n3o!")]);
    assert!(matches!(session.dialog(), Some(Dialog::Error { .. })));
    assert_eq!(session.picture(), "1110/1100");
    session.perform([Dismiss, paste(GLIDER)]);
    assert_eq!((session.picture().as_str(), session.world().edges()), ("010/001/111", Edges::Open));
    assert_eq!(session.tabs(), "*The Grid Game, [Untitled]");
    assert!(session.warning().contains("does not fit"));
}

#[test]
fn a_puzzle_opens_wherever_it_is_pasted_and_anything_does_on_the_opening_screen() {
    let mut session = opened(GLIDER);
    session.perform([paste(r#"{"grid": [[1,0]], "rule": "B1/S", "k": 1}"#), step()]);
    assert_eq!(
        (session.tabs().as_str(), session.picture().as_str()),
        ("Untitled, [Untitled 2]", "01")
    );
    let mut session = example();
    session.perform([paste("[[1,0]]")]);
    assert_eq!((session.tabs().as_str(), session.picture().as_str()), ("[Untitled]", "10"));
}

#[test]
fn a_copied_world_keeps_its_grid_and_its_turn() {
    for suffix in [":T40,25", ":P7,4", ":K9*,8", ":S6", ":T0,5", ":P9,0", ""] {
        let mut session = opened(&format!("x = 3, y = 3, rule = B3/S23{suffix}\nbo$2bo$3o!"));
        let text = session.copied([go_to(9), Copy]);
        assert!(text.contains(&format!("rule = B3/S23{suffix}\n")), "{text}");
        let mut pasted = opened(EMPTY);
        pasted.perform([PasteInPlace(Source::Text(text.clone()))]);
        for other in [&mut opened(&text), &mut pasted] {
            other.perform([Step(200.into())]);
            session.perform([go_to(209)]);
            assert!(other.universe().same_cells(session.universe()), "{text}");
        }
    }
}

#[test]
fn a_copied_selection_keeps_its_margin_and_its_place() {
    let cases = [("", "Pos=1,0"), (":T20,10", "Pos=-9,-5"), (":T0,10", "Pos=1,-5")];
    for (suffix, position) in cases {
        let mut session = opened(&format!("x = 0, y = 0, rule = B3/S23{suffix}\n!"));
        let text = session.copied([dot(3, 1), dot(9, 9), select(1, 0, 5, 3), Copy]);
        assert_eq!(
            text,
            format!("#CXRLE {position}\nx = 5, y = 3, rule = B3/S23{suffix}\n$2bo!\n")
        );

        // In another window, only the text is there to go by.
        let mut other = opened(&format!("x = 0, y = 0, rule = B3/S23{suffix}\n!"));
        let full = Fill(Soup { density: 1.0, state: None, seed: 0 });
        other.perform([select(0, 0, 7, 4), full, SetPasteMode(PasteMode::Copy)]);
        other.perform([PasteInPlace(Source::Text(text))]);
        let cells = other.universe().read(Rect::new(0, 0, 7, 4)).unwrap().occupied();
        assert_eq!(cells.to_string(), "1000001\n1001001\n1000001\n1111111", "{suffix}");
    }
}

#[test]
fn cells_are_copied_in_any_format() {
    let mut session = example();
    assert_eq!(session.copied([select(1, 0, 2, 2), CopyAs(Format::Json)]), "[[1,1],[1,0]]");
    assert_eq!(session.copied([CopyAs(Format::Cells)]), "!Name:\nOO\nO.");
    assert_eq!(session.copied([CopyAnswer(Format::Judge)]), "0 1 1 0\n1 1 0 0");
    session.perform([
        Open(Source::Text(GLIDER.into())),
        select(0, 0, 5000, 5000),
        CopyAs(Format::Csv),
    ]);
    assert!(session.warning().starts_with("Nothing was copied"), "{}", session.warning());
    assert_eq!(session.take_requests(), []);
}

#[test]
fn a_copy_too_large_for_the_clipboard_stays_in_the_window_and_says_so() {
    // Two letters a cell.
    let mut session = opened("x = 0, y = 0, rule = /2/256:P3100,3000\n!");
    session.perform([Fill(Soup { density: 1.0, state: None, seed: 1 })]);
    let soup = session.universe().clone();
    let text = session.copied([SelectAll, Cut]);
    assert!(text.len() < 200 && session.warning().contains("for this window alone"));
    session.perform([PasteInPlace(Source::Text(text.clone()))]);
    assert!(session.universe().same_cells(&soup));

    let mut other = example();
    other.perform([paste(&text)]);
    assert!(other.warning().contains("window that copied them"));
}
