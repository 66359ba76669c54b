use gridgame_core::Transform::{Anticlockwise, Clockwise, FlipX, FlipY};
use gridgame_core::{Edges, Grid, Rect};
use gridgame_gui::Command::*;
use gridgame_gui::{Notice, Shape, Soup};

use crate::support::*;

#[test]
fn a_fast_stroke_has_no_gaps_and_is_one_step() {
    let mut session = opened("0000000\n0000000\n0000000\n");
    let line = |from, to| Draw { path: vec![from, to], state: 1 };
    session.perform([line([0, 0], [6, 2]), line([6, 2], [6, -40]), EndGesture]);
    assert_eq!(session.picture(), "1100001/0011101/0000011");
    session.perform([Undo]);
    assert_eq!(session.shown().population, 0);
    assert!(!session.is_modified());
}

#[test]
fn a_selection_turns_and_flips() {
    let cases = [
        (Clockwise, "11/01/01"),
        (Anticlockwise, "10/10/11"),
        (FlipX, "111/001"),
        (FlipY, "100/111"),
    ];
    for (how, expected) in cases {
        let mut session = opened("3o$o!");
        let start = session.world().clone();
        session.perform([SelectAll, Transform(how)]);
        assert_eq!(session.picture(), expected, "{how:?}");
        session.perform([Transform(how), Transform(how), Transform(how)]);
        assert_eq!(session.world().cells(), start.cells(), "{how:?}");
    }
}

#[test]
fn a_selection_of_any_size_turns() {
    let (mut session, far) = (opened("o$!"), 1 << 50);
    session.perform([dot(2 * far, 0), dot(2 * far - 1, 0), SelectAll, Transform(Clockwise)]);
    assert!([-far, far - 1, far].iter().all(|&y| session.world().get(far, y)));
    assert_eq!(session.shown().population, 3);
}

#[test]
fn an_edit_that_would_push_cells_off_the_grid_is_refused() {
    let mut session = example();
    session.perform([SelectAll, Transform(Clockwise)]);
    assert!(matches!(session.notice(), Some(Notice::Warning(text)) if text.contains("outside")));
    session.perform([Reshape(Shape { size: Some((2, 2)), edges: Edges::Dead })]);
    assert!(matches!(session.notice(), Some(Notice::Warning(text)) if text.contains("do not fit")));
    assert_eq!(session.picture(), "0110/1100");
    assert!(!session.is_modified());
}

#[test]
fn a_random_fill_follows_its_seed_and_stays_in_the_selection() {
    let (mut session, rect) = (opened("o$!"), Rect::new(5, 5, 70, 9));
    let soup = Grid::random(70, 9, 0.3, 42).unwrap();
    session.perform([Select(Some(rect)), Fill(Soup { density: 0.3, state: None, seed: 42 })]);
    assert_eq!(session.world().read(rect).unwrap(), soup);
    assert_eq!(session.shown().population, soup.population() + 1);
    session.perform([ClearOutside]);
    assert_eq!(session.shown().population, soup.population());
}

#[test]
fn size_and_edges_change_by_command_or_by_suffix() {
    let mut session = example();
    session.perform([Reshape(Shape { size: Some((6, 4)), edges: Edges::Wrap })]);
    assert_eq!(session.picture(), "000000/001100/011000/000000");
    session.perform([set_rule("B3/S23:P4,2")]);
    assert_eq!((session.world().edges(), session.world().rule()), (Edges::Dead, rule("life")));
    assert_eq!(session.world().grid().unwrap().rect(), Rect::new(0, 0, 4, 2));
    session.perform([Undo, Undo]);
    assert_eq!(session.picture(), "0110/1100");
}
