//! Moving and advancing a selection, and floating cells.

use gridgame_conformance::reference::{Plane, Rule};
use gridgame_core::Transform::{Clockwise, FlipX};
use gridgame_core::{PasteMode, Rect};
use gridgame_gui::Command::*;
use gridgame_gui::{Session, Source};

use crate::support::*;

fn plane_of(session: &Session) -> Plane {
    let runs = session.world().runs().unwrap();
    let cells = runs.flat_map(|run| (run.x..).take(run.length as usize).map(move |x| (x, run.y)));
    Plane { cells: cells.collect(), odd_turn: false }
}

fn after(plane: &Plane, turns: u64) -> Plane {
    plane.after(&Rule::parse("B3/S23").unwrap(), turns)
}

fn both(one: &Plane, other: &Plane) -> Plane {
    Plane { cells: &one.cells | &other.cells, odd_turn: false }
}

#[test]
fn a_selection_passes_over_other_cells_and_stops_at_the_border() {
    let mut session = opened("110100\n");
    session.perform([select(0, 0, 2, 1), Nudge([1, 0]), Nudge([1, 0])]);
    assert_eq!(session.picture(), "001100");
    session.perform([Nudge([1, 0]), Nudge([1, 0]), Nudge([1, 0]), Nudge([0, 1])]);
    assert_eq!(
        (session.picture().as_str(), session.selection()),
        ("000111", Some(Rect::new(4, 0, 2, 1)))
    );
    assert_eq!(session.selected_population(), Some(&2.into()));
}

#[test]
fn a_drag_is_one_step() {
    let mut session = opened("100000\n");
    session.perform([select(0, 0, 1, 1), MoveSelection([1, 0])]);
    session.perform([
        MoveSelection([5, 0]),
        MoveSelection([2, 0]),
        MoveSelection([3, 0]),
        EndGesture,
    ]);
    session.perform([MoveSelection([4, 0]), EndGesture, Undo]);
    assert_eq!(session.picture(), "000100");
    session.perform([Undo]);
    assert_eq!((session.picture().as_str(), session.is_modified()), ("100000", false));
}

#[test]
fn a_selection_shrinks_to_its_cells() {
    let mut session = opened(GLIDER);
    session.perform([select(1, -9, 20, 11), Shrink(true)]);
    assert_eq!(session.selection(), Some(Rect::new(1, 0, 2, 2)));
    session.perform([select(9, 9, 2, 2), Shrink(false)]);
    assert!(session.warning().contains("no live cells"));
}

#[test]
fn a_part_advances_while_the_rest_and_the_turn_stay() {
    let mut session = opened(GLIDER);
    let glider = plane_of(&session);
    // In its way lies a lone cell, which would die at once if it were played.
    let lone = Plane::from_rows(&[[1]], 4, 4);
    session.perform([dot(4, 4), select(0, 0, 3, 3)]);
    session.perform((0..30).map(|_| Advance(1.into())));
    assert_eq!(plane_of(&session).cells, both(&after(&glider, 30), &lone).cells);
    session.perform([select(4, 4, 1, 1), AdvanceOutside(7.into())]);
    assert_eq!(plane_of(&session).cells, both(&after(&glider, 37), &lone).cells);
    assert_eq!(*session.shown().turn(), 0);
}

#[test]
fn floating_cells_go_through_their_phases_and_are_nudged() {
    let (mut session, glider) = (opened("x = 0, y = 0\n!"), plane_of(&opened(GLIDER)));
    session.perform([paste(GLIDER), MoveFloating([1, 1]), Advance(10.into()), Rewind]);
    session.perform([
        Transform(Clockwise),
        Transform(FlipX),
        Transform(Clockwise),
        Transform(FlipX),
    ]);
    session.perform([PutDownCopy, Nudge([20, 0]), Advance(1.into()), PutDown, PutDown]);
    assert_eq!(
        plane_of(&session).cells,
        both(&after(&glider, 9), &after(&glider, 10).moved(20, 0)).cells
    );
}

#[test]
fn the_paste_mode_decides_what_is_left() {
    let outcomes = [("or", "11110"), ("copy", "10110"), ("xor", "11010"), ("and", "10100")];
    for (&mode, (name, expected)) in PasteMode::ALL.iter().zip(outcomes) {
        let mut session = opened("11100\n");
        session.perform([SetPasteMode(mode), paste("[[0,1,1,0]]"), MoveFloating([2, 0]), PutDown]);
        assert_eq!((mode.name(), session.picture().as_str()), (name, expected));
    }
}

#[test]
fn two_guns_are_timed_so_that_their_streams_destroy_each_other() {
    let (mut session, gun) =
        (opened("x = 0, y = 0\n!"), || Paste(Source::Pattern("Gosper glider gun")));
    session.perform([gun(), MoveFloating([17, 4]), PutDown]);
    session.perform([gun(), Transform(FlipX), MoveFloating([73, 5]), PutDown]);
    session.perform([select(56, 1, 36, 9), Advance(9.into())]);
    let settled = after(&plane_of(&session), 300);
    assert_eq!(after(&settled, 30).cells, settled.cells);
}

#[test]
fn a_stamp_of_life_is_at_home_in_its_history_rule() {
    let mut session = opened("x = 1, y = 1, rule = LifeHistory\nD!");
    session.perform([Paste(Source::Pattern("Block")), MoveFloating([1, 0]), PutDown]);
    assert_eq!((session.picture().as_str(), session.warning()), ("411/011", ""));
}
