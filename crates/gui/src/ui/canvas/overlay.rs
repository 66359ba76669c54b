//! What is drawn over the cells.

use egui::{Color32, FontId, Mesh, Painter, Rect, Shape, StrokeKind, Vec2};
use gridgame_core::World;

use super::Screen;
use crate::camera::{Cell, rect_between};
use crate::ui::theme::Palette;
use crate::{edit, verdict};

/// The least sides of a cell, in points, for lines and for numbers.
const LINED_CELL: f32 = 5.0;
const NUMBERED_CELL: f32 = 22.0;

/// Every so many lines, one is stronger.
const MAJOR_LINE: i64 = 10;

pub(super) fn grid_lines(painter: &Painter, screen: &Screen, palette: &Palette, board: Rect) {
    let side = screen.cell_side();
    if side < LINED_CELL {
        return;
    }
    let (blocks, corner) = (screen.viewport.blocks, screen.points([screen.viewport.corner; 2]).min);
    let thickness = screen.density.floor().max(1.0) / screen.density;
    // Lines fade in, so that they do not swamp small cells.
    let [minor, major] = [palette.line, palette.hovered]
        .map(|line| palette.dead.lerp_to_gamma(line, (side / 16.0).min(1.0)));
    let mut mesh = Mesh::default();
    for (axis, first, count) in [(0, blocks.x, blocks.width), (1, blocks.y, blocks.height)] {
        for index in 0..=count {
            let mut line = board;
            line.min[axis] = corner[axis] + index as f32 * side;
            line.max[axis] = line.min[axis] + thickness;
            if line.min[axis] > board.min[axis] + 0.1 && line.min[axis] < board.max[axis] - 0.1 {
                let is_major = first.wrapping_add_unsigned(index) % MAJOR_LINE == 0;
                mesh.add_colored_rect(line, if is_major { major } else { minor });
            }
        }
    }
    painter.add(mesh);
}

pub(super) fn counts(painter: &Painter, screen: &Screen, palette: &Palette, world: &World) {
    let (side, blocks) = (screen.cell_side(), screen.viewport.blocks);
    let Some(cells) = edit::within(world, blocks)
        .filter(|_| side >= NUMBERED_CELL && !verdict::counts_mislead(world))
    else {
        return;
    };
    let font = FontId::monospace((side * 0.3 + 5.0).min(44.0).round());
    let digits: Vec<_> = (0..=8)
        .map(|count| painter.layout_no_wrap(count.to_string(), font.clone(), Color32::PLACEHOLDER))
        .collect();
    let corner = screen.points(screen.viewport.place(cells)).min;
    let mut shapes = Vec::new();
    for (column, row) in
        (0..cells.height).flat_map(|row| (0..cells.width).map(move |column| (column, row)))
    {
        let (x, y) =
            (cells.x.saturating_add_unsigned(column), cells.y.saturating_add_unsigned(row));
        let count = world.live_neighbours(x, y);
        let colour = match (world.get(x, y), count) {
            (true, _) => palette.on_accent,
            // Endless zeros would only hide the pattern.
            (false, 0) if world.grid().is_none() => continue,
            (false, 0) => palette.faint.gamma_multiply(0.45),
            (false, _) => palette.faint,
        };
        let (digit, centre) = (
            &digits[usize::from(count)],
            corner + Vec2::new(column as f32 + 0.5, row as f32 + 0.5) * side,
        );
        shapes.push(Shape::galley(centre - digit.size() / 2.0, digit.clone(), colour));
    }
    painter.extend(shapes);
}

pub(super) fn neighbours(
    painter: &Painter,
    screen: &Screen,
    palette: &Palette,
    world: &World,
    cell: Cell,
) {
    let side = screen.cell_side();
    let place = |cell| screen.points(screen.viewport.place(rect_between(cell, cell)));
    let (width, inset) = ((side / 14.0).clamp(1.0, 3.0).round(), side * 0.08);
    // A halo of the ground's colour sets the outline off from a live cell.
    let outline = |rect: Rect, radius: f32, colour| {
        for stroke in [(width + 2.0, palette.dead), (width, colour)] {
            painter.rect_stroke(rect, radius, stroke, StrokeKind::Middle);
        }
    };
    for neighbour in verdict::neighbours(world, cell) {
        outline(place(neighbour).shrink(inset), inset, palette.spotlight);
    }
    outline(place(cell), 0.0, palette.text);
}

pub(super) fn marquee(painter: &Painter, rect: Rect, colour: Color32) {
    if rect.is_positive() {
        painter.rect(rect, 0, colour.gamma_multiply(0.16), (2.0, colour), StrokeKind::Outside);
    }
}
