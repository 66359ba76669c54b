//! What is drawn over the cells.

use egui::{Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};
use gridgame_core::{Grid, Rect as CellRect, Universe, World};

use super::Screen;
use super::hexagons::{self, Hexagons};
use crate::camera::Cell;
use crate::ui::states::arrow;
use crate::ui::theme::{self, Palette};
use crate::{edit, states, verdict};

/// The least sides of a cell, in points, for lines, arrows and numbers.
const LINED_CELL: f32 = 5.0;
const POINTING_CELL: f32 = 10.0;
const NUMBERED_CELL: f32 = 22.0;

/// Every so many lines, one is stronger.
const MAJOR_LINE: i64 = 10;

/// Empty cells as far as there is `room`, and the outside beyond that.
pub(super) fn ground(
    painter: &Painter,
    screen: &Screen,
    palette: &Palette,
    room: Option<CellRect>,
) {
    painter.rect_filled(
        screen.rect,
        0,
        if room.is_some() { palette.outside } else { palette.dead },
    );
    if let Some(room) = room.filter(|_| !screen.shows_hexagons()) {
        frame(painter, screen, room, palette.dead, Stroke::NONE);
    }
}

/// The same as hexagons. The lines are what shows of larger ones beneath.
pub(super) fn honeycomb(
    painter: &Painter,
    screen: &Screen,
    palette: &Palette,
    room: Option<CellRect>,
    has_lines: bool,
    hexagons: &mut Hexagons,
) {
    let (side, line) = (screen.cell_side(), if has_lines { palette.line } else { palette.dead });
    let mut layer = |width: f32, colour| {
        let cells = screen.cells(room).map(|(_, centre)| (centre, colour));
        painter.add(hexagons.mesh(painter.ctx(), width, cells));
    };
    match room {
        Some(_) => layer(side + 1.5, line),
        None => _ = painter.rect_filled(screen.rect, 0, line),
    }
    if has_lines {
        layer(side - 1.0, palette.dead);
    }
}

pub(super) fn grid_lines(
    painter: &Painter,
    screen: &Screen,
    palette: &Palette,
    room: Option<CellRect>,
) {
    let (side, blocks) = (screen.cell_side(), screen.viewport.blocks);
    let Some(board) = screen.outline(room.unwrap_or(blocks)).filter(|_| side >= LINED_CELL) else {
        return;
    };
    let (board, [corner, ..]) =
        (Rect::from_points(&board), screen.corners([screen.viewport.corner; 2]));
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
    if verdict::counts_mislead(world) {
        return;
    }
    numbers(painter, screen, world.grid().map(Grid::rect), |x, y| {
        let count = world.live_neighbours(x, y);
        let colour = match (world.get(x, y), count) {
            (true, _) => palette.on_accent,
            // Endless zeros would only hide the pattern.
            (false, 0) if world.grid().is_none() => return None,
            (false, 0) => palette.faint.gamma_multiply(0.45),
            (false, _) => palette.faint,
        };
        Some((count, colour))
    });
}

/// An arrow in each cell whose state has a direction, and the state's number in the others.
pub(super) fn states(painter: &Painter, screen: &Screen, colours: &[Color32], universe: &Universe) {
    let (side, room, automaton) = (screen.cell_side(), edit::room(universe), universe.automaton());
    if side < POINTING_CELL {
        return;
    }
    let directions =
        Vec::from_iter(states::all(&automaton).map(|state| states::direction(&automaton, state)));
    let ink = |state: u8| theme::ink_on(colours[usize::from(state)]);
    numbers(painter, screen, room, |x, y| {
        let state = universe.get(x, y);
        (state > 0 && directions[usize::from(state)].is_none()).then(|| (state, ink(state)))
    });
    if directions.iter().any(Option::is_some) {
        painter.extend(screen.cells(room).filter_map(|([x, y], centre)| {
            let state = universe.get(x, y);
            Some(arrow(centre, directions[usize::from(state)]?, side, ink(state)))
        }));
    }
}

/// Writes a number in each cell of `room` that is in view, if cells are large enough.
fn numbers(
    painter: &Painter,
    screen: &Screen,
    room: Option<CellRect>,
    number: impl Fn(i64, i64) -> Option<(u8, Color32)>,
) {
    let side = screen.cell_side();
    if side < NUMBERED_CELL {
        return;
    }
    let font = FontId::monospace((side * 0.3 + 5.0).min(44.0).round());
    let (mut galleys, mut shapes) = (vec![None; 256], Vec::new());
    for ([x, y], centre) in screen.cells(room) {
        let Some((number, colour)) = number(x, y) else {
            continue;
        };
        let galley = galleys[usize::from(number)].get_or_insert_with(|| {
            painter.layout_no_wrap(number.to_string(), font.clone(), Color32::PLACEHOLDER)
        });
        shapes.push(Shape::galley(centre - galley.size() / 2.0, galley.clone(), colour));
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
    let (width, inset) = ((side / 14.0).clamp(1.0, 3.0).round(), side * 0.08);
    // A halo of the ground's colour sets the outline off from a live cell.
    let outline = |cell: Cell, inset: f32, colour| {
        let (centre, side) = (screen.centre_of(cell), side - 2.0 * inset);
        for stroke in [(width + 2.0, palette.dead), (width, colour)] {
            let square = Rect::from_center_size(centre, Vec2::splat(side));
            painter.add(match screen.is_square() {
                true => Shape::rect_stroke(square, inset, stroke, StrokeKind::Middle),
                false => Shape::closed_line(hexagons::corners(centre, side), stroke),
            });
        }
    };
    for neighbour in verdict::neighbours(world, cell) {
        outline(neighbour, inset, palette.spotlight);
    }
    outline(cell, 0.0, palette.text);
}

/// Single cells, none smaller than a pixel.
pub(super) fn cells(
    painter: &Painter,
    screen: &Screen,
    cells: impl Iterator<Item = Cell>,
    colour: Color32,
    hexagons: &mut Hexagons,
) {
    let (side, centres) = (screen.cell_side().max(1.0), cells.map(|cell| screen.centre_of(cell)));
    if screen.shows_hexagons() {
        painter.add(hexagons.mesh(painter.ctx(), side - 1.0, centres.map(|at| (at, colour))));
        return;
    }
    let mut mesh = Mesh::default();
    centres.for_each(|at| {
        mesh.add_colored_rect(Rect::from_center_size(at, Vec2::splat(side)), colour);
    });
    painter.add(mesh);
}

/// A mark in the middle of `cells`.
pub(super) fn cross(painter: &Painter, screen: &Screen, cells: CellRect, colour: Color32) {
    let [first, _, last, _] = screen.corners(screen.viewport.place(cells));
    let centre: Pos2 = first.lerp(last, 0.5);
    for arm in [Vec2::X, Vec2::Y].map(|axis| axis * 10.0) {
        painter.line_segment([centre - arm, centre + arm], (1.5, colour));
    }
    painter.circle_stroke(centre, 5.0, (1.5, colour));
}

pub(super) fn marquee(painter: &Painter, screen: &Screen, cells: CellRect, colour: Color32) {
    frame(painter, screen, cells, colour.gamma_multiply(0.16), (2.0, colour));
}

pub(super) fn frame(
    painter: &Painter,
    screen: &Screen,
    cells: CellRect,
    fill: Color32,
    stroke: impl Into<Stroke>,
) {
    match screen.outline(cells) {
        Some(corners) if screen.is_square() => {
            painter.rect(Rect::from_points(&corners), 0, fill, stroke, StrokeKind::Outside);
        }
        Some(corners) => {
            _ = painter.add(Shape::convex_polygon(corners.into(), fill, stroke.into()));
        }
        None => {}
    }
}
