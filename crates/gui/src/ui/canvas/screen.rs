//! Converting between cells, the camera's pixels and egui's points.

use egui::emath::GuiRounding;
use egui::{Pos2, Rect, Ui, pos2};
use gridgame_core::{Lattice, Rect as CellRect};

use crate::camera::{Cell, Pixel, Viewport};
use crate::session::Session;

/// Narrower hexagons, in points, are drawn as leaning squares.
const LEAST_HEXAGON: f32 = 8.0;

#[derive(Clone, Copy)]
pub(super) struct Screen {
    /// On whole pixels, so that cells are sharp.
    pub(super) rect: Rect,
    pub(super) density: f32,
    pub(super) viewport: Viewport,
}

impl Screen {
    pub(super) fn new(ui: &Ui, session: &Session) -> Self {
        let (density, viewport) = (ui.pixels_per_point(), session.camera().viewport());
        Self { rect: ui.max_rect().round_to_pixels(density), density, viewport }
    }

    pub(super) fn pixel(&self, point: Pos2) -> Pixel {
        <[f32; 2]>::from((point - self.rect.min) * self.density).map(f64::from)
    }

    fn point(&self, [x, y]: Pixel) -> Pos2 {
        pos2(x as f32, y as f32) / self.density + self.rect.min.to_vec2()
    }

    pub(super) fn cell_at(&self, point: Pos2) -> Option<Cell> {
        self.viewport.cell_at(self.pixel(point))
    }

    pub(super) fn centre_of(&self, cell: Cell) -> Pos2 {
        self.point(self.viewport.centre_of(cell))
    }

    /// The corners of a rectangle among the upright squares, clockwise from the top-left one.
    pub(super) fn corners(&self, [[left, top], [right, bottom]]: [Pixel; 2]) -> [Pos2; 4] {
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
        corners.map(|corner| self.point(self.viewport.on_screen(corner)))
    }

    /// The corners of some cells, cut to just beyond the screen, and never too small to see.
    pub(super) fn outline(&self, cells: CellRect) -> Option<[Pos2; 4]> {
        let Viewport { blocks, scale, .. } = self.viewport;
        let ([first, last], [start, end]) =
            (self.viewport.place_blocks(blocks, scale), self.viewport.place(cells));
        let margin = 8.0 * f64::from(self.density);
        let end =
            [0, 1].map(|at| end[at].max(start[at] + self.density as f64).min(last[at] + margin));
        let start = [0, 1].map(|at| start[at].max(first[at] - margin));
        (start[0] < end[0] && start[1] < end[1]).then(|| self.corners([start, end]))
    }

    /// A cell's side in points, or zero if it is below a pixel.
    pub(super) fn cell_side(&self) -> f32 {
        if self.viewport.scale == 0 { self.viewport.block as f32 / self.density } else { 0.0 }
    }

    pub(super) fn is_square(&self) -> bool {
        self.viewport.lattice == Lattice::Square
    }

    pub(super) fn shows_hexagons(&self) -> bool {
        !self.is_square() && self.cell_side() >= LEAST_HEXAGON
    }

    /// The cells of `room` that are in view, each with its centre, in reading order.
    pub(super) fn cells(&self, room: Option<CellRect>) -> impl Iterator<Item = (Cell, Pos2)> {
        let (blocks, near) = (self.viewport.blocks, self.rect.expand(self.cell_side()));
        let cells = room.unwrap_or(blocks).intersection(blocks).unwrap_or_default();
        let row = move |y| (0..cells.width).map(move |x| [cells.x.saturating_add_unsigned(x), y]);
        let all = (0..cells.height).flat_map(move |y| row(cells.y.saturating_add_unsigned(y)));
        all.map(|cell| (cell, self.centre_of(cell))).filter(move |&(_, at)| near.contains(at))
    }
}
