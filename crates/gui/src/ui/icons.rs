//! Icons as lines and polygons, so that they are sharp at any density and need no font.

use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

/// Points on a 16 by 16 square.
type Points = &'static [(f32, f32)];

pub(super) struct Icon {
    lines: &'static [Points],
    /// Convex, and clockwise.
    solids: &'static [Points],
}

impl Icon {
    pub(super) fn paint(&self, painter: &Painter, centre: Pos2, colour: Color32) {
        let placed =
            |points: Points| points.iter().map(|&(x, y)| centre + vec2(x - 8.0, y - 8.0)).collect();
        painter.extend(
            self.lines.iter().map(|line| Shape::line(placed(line), Stroke::new(1.5, colour))),
        );
        painter.extend(
            self.solids
                .iter()
                .map(|solid| Shape::convex_polygon(placed(solid), colour, Stroke::NONE)),
        );
    }
}

#[rustfmt::skip]
mod drawings {
    use super::{Icon, Points};

    const fn lines(lines: &'static [Points]) -> Icon { Icon { lines, solids: &[] } }
    const fn solids(solids: &'static [Points]) -> Icon { Icon { lines: &[], solids } }

    pub(in crate::ui) const RUN: Icon = solids(&[&[(4., 2.), (14., 8.), (4., 14.)]]);
    pub(in crate::ui) const PAUSE: Icon = solids(&[&[(3., 2.), (7., 2.), (7., 14.), (3., 14.)], &[(9., 2.), (13., 2.), (13., 14.), (9., 14.)]]);
    pub(in crate::ui) const STEP: Icon = solids(&[&[(3., 3.), (11., 8.), (3., 13.)], &[(11., 3.), (13., 3.), (13., 13.), (11., 13.)]]);
    pub(in crate::ui) const STEP_BACK: Icon = solids(&[&[(13., 3.), (13., 13.), (5., 8.)], &[(3., 3.), (5., 3.), (5., 13.), (3., 13.)]]);
    pub(in crate::ui) const RESET: Icon = Icon {
        lines: &[&[(3.6, 5.), (5.2, 3.3), (7.2, 2.6), (9.6, 2.7), (11.9, 4.1), (13.3, 6.4), (13.4, 9.), (12.4, 11.4), (10.3, 13.), (7.8, 13.5), (5.3, 12.8), (3.4, 11.), (2.8, 9.6)]],
        solids: &[&[(1.6, 2.), (6.8, 6.8), (1.6, 7.2)]],
    };
    pub(in crate::ui) const DRAW: Icon = lines(&[&[(7., 6.), (11., 2.), (14., 5.), (6., 13.), (2., 14.), (3., 10.), (7., 6.)], &[(9., 4.), (12., 7.)]]);
    pub(in crate::ui) const ERASE: Icon = lines(&[&[(8., 14.), (14.5, 7.5), (9.5, 2.5), (1.5, 10.5), (5., 14.), (14., 14.)], &[(5., 7.), (10., 12.)]]);
    pub(in crate::ui) const SELECT: Icon = lines(&[
        &[(2., 5.), (2., 2.), (5., 2.)], &[(11., 2.), (14., 2.), (14., 5.)], &[(14., 11.), (14., 14.), (11., 14.)], &[(5., 14.), (2., 14.), (2., 11.)],
        &[(6.5, 2.), (9.5, 2.)], &[(6.5, 14.), (9.5, 14.)], &[(2., 6.5), (2., 9.5)], &[(14., 6.5), (14., 9.5)],
    ]);
    pub(in crate::ui) const PAN: Icon = Icon {
        lines: &[&[(8., 3.), (8., 13.)], &[(3., 8.), (13., 8.)]],
        solids: &[&[(8., 0.), (11., 3.6), (5., 3.6)], &[(16., 8.), (12.4, 11.), (12.4, 5.)], &[(8., 16.), (5., 12.4), (11., 12.4)], &[(0., 8.), (3.6, 5.), (3.6, 11.)]],
    };
    pub(in crate::ui) const PICK: Icon = Icon {
        lines: &[&[(8.5, 5.), (3., 10.5), (2., 14.), (5.5, 13.), (11., 7.5)], &[(7., 3.5), (12.5, 9.)]],
        solids: &[&[(8.5, 4.5), (12., 1.), (15., 4.), (11.5, 7.5)]],
    };
    pub(in crate::ui) const ZOOM_IN: Icon = lines(&[&[(3., 8.), (13., 8.)], &[(8., 3.), (8., 13.)]]);
    pub(in crate::ui) const ZOOM_OUT: Icon = lines(&[&[(3., 8.), (13., 8.)]]);
    pub(in crate::ui) const FIT: Icon = lines(&[&[(9., 2.5), (13.5, 2.5), (13.5, 7.)], &[(2.5, 9.), (2.5, 13.5), (7., 13.5)], &[(13., 3.), (9.2, 6.8)], &[(3., 13.), (6.8, 9.2)]]);
    pub(in crate::ui) const UNDO: Icon = lines(&[&[(5.5, 2.5), (2., 6.), (5.5, 9.5)], &[(2.5, 6.), (10., 6.), (12.4, 6.8), (13.7, 8.7), (13.7, 10.8), (12.4, 12.7), (10., 13.5), (6., 13.5)]]);
    pub(in crate::ui) const REDO: Icon = lines(&[&[(10.5, 2.5), (14., 6.), (10.5, 9.5)], &[(13.5, 6.), (6., 6.), (3.6, 6.8), (2.3, 8.7), (2.3, 10.8), (3.6, 12.7), (6., 13.5), (10., 13.5)]]);
    pub(in crate::ui) const LINE: Icon = lines(&[&[(2.5, 13.5), (13.5, 2.5)]]);
    pub(in crate::ui) const RECTANGLE: Icon = lines(&[&[(8., 3.5), (14.5, 3.5), (14.5, 12.5), (1.5, 12.5), (1.5, 3.5), (8., 3.5)]]);
    pub(in crate::ui) const ELLIPSE: Icon = lines(&[&[(8., 3.), (10.5, 3.4), (12.6, 4.5), (14., 6.1), (14.5, 8.), (14., 9.9), (12.6, 11.5), (10.5, 12.6), (8., 13.), (5.5, 12.6), (3.4, 11.5), (2., 9.9), (1.5, 8.), (2., 6.1), (3.4, 4.5), (5.5, 3.4), (8., 3.)]]);
    pub(in crate::ui) const FLOOD: Icon = Icon {
        lines: &[&[(4.5, 0.5), (12., 8.), (6.5, 13.5), (1., 8.), (6.5, 2.5)]],
        solids: &[&[(1., 8.), (12., 8.), (6.5, 13.5)], &[(14., 9.5), (15.8, 13.), (14., 15.), (12.2, 13.)]],
    };
    pub(in crate::ui) const ROTATE_LEFT: Icon = Icon {
        lines: &[&[(5., 8.5), (9., 8.5), (9., 15.), (2., 15.), (2., 8.5), (5., 8.5)], &[(14., 10.), (14., 7.5), (13.3, 5.5), (12., 4.2), (10., 3.5), (8., 3.5)]],
        solids: &[&[(4.5, 3.5), (8.5, 0.), (8.5, 7.)]],
    };
    pub(in crate::ui) const ROTATE_RIGHT: Icon = Icon {
        lines: &[&[(11., 8.5), (7., 8.5), (7., 15.), (14., 15.), (14., 8.5), (11., 8.5)], &[(2., 10.), (2., 7.5), (2.7, 5.5), (4., 4.2), (6., 3.5), (8., 3.5)]],
        solids: &[&[(11.5, 3.5), (7.5, 7.), (7.5, 0.)]],
    };
    pub(in crate::ui) const FLIP_X: Icon = Icon { lines: &[&[(8., 1.), (8., 15.)]], solids: &[&[(0., 8.), (5.5, 4.), (5.5, 12.)], &[(16., 8.), (10.5, 12.), (10.5, 4.)]] };
    pub(in crate::ui) const FLIP_Y: Icon = Icon { lines: &[&[(1., 8.), (15., 8.)]], solids: &[&[(8., 0.), (12., 5.5), (4., 5.5)], &[(8., 16.), (4., 10.5), (12., 10.5)]] };
    pub(in crate::ui) const SHRINK: Icon = lines(&[&[(1.5, 6.), (6., 6.), (6., 1.5)], &[(10., 1.5), (10., 6.), (14.5, 6.)], &[(14.5, 10.), (10., 10.), (10., 14.5)], &[(6., 14.5), (6., 10.), (1.5, 10.)]]);
    pub(in crate::ui) const STAMP: Icon = Icon { lines: &[&[(2., 14.5), (14., 14.5)]], solids: &[&[(5., 1.), (11., 1.), (9.2, 8.5), (6.8, 8.5)], &[(3., 8.), (13., 8.), (14., 12.), (2., 12.)]] };
    pub(in crate::ui) const FOLDER: Icon = lines(&[&[(8., 13.5), (1.5, 13.5), (1.5, 2.5), (6., 2.5), (8., 5.), (14.5, 5.), (14.5, 13.5), (8., 13.5)]]);
    pub(in crate::ui) const SHARE: Icon = lines(&[&[(5., 7.), (2.5, 7.), (2.5, 14.), (13.5, 14.), (13.5, 7.), (11., 7.)], &[(8., 10.5), (8., 2.)], &[(5., 4.5), (8., 1.5), (11., 4.5)]]);
    pub(in crate::ui) const TICK: Icon = lines(&[&[(3., 8.5), (6.5, 12.), (13., 4.5)]]);
    pub(in crate::ui) const CROSS: Icon = lines(&[&[(4., 4.), (12., 12.)], &[(12., 4.), (4., 12.)]]);
}

pub(super) use drawings::*;
