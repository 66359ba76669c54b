//! Figures, flood fill and symmetry.

use gridgame_gui::Command::*;
use gridgame_gui::Figure::{Ellipse, Line, Rectangle};
use gridgame_gui::{Session, Symmetry};

use crate::support::*;

fn grid(rule: &str, width: usize, height: usize) -> Session {
    opened(&format!("x = 0, y = 0, rule = {rule}:P{width},{height}\n!"))
}

#[test]
fn figures_are_drawn_between_two_corners() {
    let cases = [
        (Line, false, "0000001/0000110/0011000/1100000"),
        (Rectangle, false, "1111111/1000001/1000001/1111111"),
        (Rectangle, true, "1111111/1111111/1111111/1111111"),
        (Ellipse, false, "0011100/1100011/1100011/0011100"),
        (Ellipse, true, "0011100/1111111/1111111/0011100"),
    ];
    for (figure, is_filled, expected) in cases {
        let mut session = grid("B3/S23", 7, 4);
        session.perform([FillFigures(is_filled), DrawFigure(figure, [[6, 0], [0, 3]], 1)]);
        assert_eq!(session.picture(), expected);
        session.perform([DrawFigure(figure, [[6, 0], [0, 3]], 0)]);
        assert_eq!(session.shown().population, 0);
    }
    // Upright among hexagons, it leans the other way in the file.
    let mut session = grid("B2/S34H", 3, 3);
    session.perform([DrawFigure(Rectangle, [[0, 0], [2, 2]], 1)]);
    assert_eq!(session.picture(), "110/010/011");
    let mut session = grid("WireWorld", 3, 3);
    session.perform([DrawFigure(Rectangle, [[1, 1], [9, 9]], 3)]);
    assert_eq!(session.picture(), "000/033/030");
}

#[test]
fn a_flood_fills_any_outline_exactly_among_squares_and_hexagons() {
    for rule in ["B3/S23", "B2/S34H"] {
        for corner in [[2, 2], [4, 9], [30, 3], [41, 40]] {
            let [mut flooded, mut filled] =
                [(); 2].map(|()| opened(&format!("x = 0, y = 0, rule = {rule}\n!")));
            let ellipse = || DrawFigure(Ellipse, [[0, 0], corner], 1);
            flooded.perform([ellipse(), Flood(corner.map(|side| side / 2), 1)]);
            filled.perform([FillFigures(true), ellipse()]);
            assert_eq!((flooded.picture(), flooded.warning()), (filled.picture(), ""), "{rule}");
        }
    }
}

#[test]
fn a_flood_needs_walls() {
    let mut session = opened(GLIDER);
    for cell in [[0, 0], [50, 50], [1 << 40, 0]] {
        session.perform([Flood(cell, 1)]);
        assert!(session.warning().contains("not enclosed") && !session.is_modified());
    }
    session.perform([SelectAll, Flood([0, 0], 1)]);
    assert_eq!(session.picture(), "110/111/111");

    let mut session = opened("0100\n1001\n0010\n");
    session.perform([Flood([1, 1], 1), Flood([9, 9], 1)]);
    assert_eq!(session.picture(), "0111/1111/1110");
    let mut session = opened("x = 0, y = 0, rule = B3/S23:P0,2\n!");
    session.perform([DrawFigure(Line, [[0, 0], [0, 1]], 1), Flood([1, 0], 1)]);
    assert!(session.warning().contains("not enclosed"));
    session.perform([DrawFigure(Line, [[3, 0], [3, 1]], 1), Flood([1, 0], 1)]);
    assert_eq!(session.picture(), "1111/1111");
}

#[test]
fn every_symmetry_draws_its_images() {
    let cases = [
        (Symmetry::None, "0100/0000/0000/0000"),
        (Symmetry::LeftRight, "0110/0000/0000/0000"),
        (Symmetry::TopBottom, "0100/0000/0000/0100"),
        (Symmetry::BothMirrors, "0110/0000/0000/0110"),
        (Symmetry::Diagonal, "0100/1000/0000/0000"),
        (Symmetry::HalfTurn, "0100/0000/0000/0010"),
        (Symmetry::Rotation, "0100/0001/1000/0010"),
        (Symmetry::Full, "0110/1001/1001/0110"),
    ];
    for (symmetry, expected) in cases {
        for draw in [dot(1, 0), DrawFigure(Line, [[1, 0]; 2], 1)] {
            let mut session = grid("B3/S23", 4, 4);
            session.perform([SetSymmetry(symmetry), draw]);
            assert_eq!(session.picture(), expected, "{symmetry:?}");
        }
    }
}

#[test]
fn a_symmetry_is_about_the_selection_and_has_six_turns_among_hexagons() {
    let mut session = grid("B3/S23", 6, 1);
    session.perform([select(0, 0, 3, 1), SetSymmetry(Symmetry::LeftRight), dot(0, 0)]);
    assert_eq!(session.picture(), "101000");
    let mut session = grid("B2/S34H", 4, 3);
    session.perform([SetSymmetry(Symmetry::Rotation), dot(0, 0)]);
    assert_eq!(session.picture(), "1100/1010/0110");
}
