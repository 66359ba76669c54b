//! Changes to a world's cells.

use gridgame_core::{Grid, Pattern, Rect, TooLarge, World, WorldError};

use crate::camera::Cell;
use crate::clip::{self, Clip, Transform};
use crate::command::Soup;

/// The cells along a path, each touching the one before.
pub(crate) fn stroke(path: &[Cell]) -> impl Iterator<Item = Cell> {
    let lines = path.windows(2).flat_map(|ends| line(ends[0], ends[1]).skip(1));
    path.first().copied().into_iter().chain(lines)
}

fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let delta = [0, 1].map(|axis| i128::from(to[axis]) - i128::from(from[axis]));
    let steps = delta[0].abs().max(delta[1].abs());
    (0..=steps).map(move |step| {
        [0, 1].map(|axis| {
            let along = (2 * delta[axis] * step + steps).div_euclid(2 * steps.max(1));
            (i128::from(from[axis]) + along) as i64
        })
    })
}

/// The whole grid or, on the open plane, the live cells' bounding box.
pub(crate) fn everything(world: &World) -> Result<Rect, TooLarge> {
    match world.pattern() {
        Some(pattern) => pattern.bounding_rect(),
        None => Ok(world.grid().map(Grid::rect).unwrap_or_default()),
    }
}

/// The part of `rect` in which the world has cells.
pub(crate) fn within(world: &World, rect: Rect) -> Option<Rect> {
    world.grid().map_or(rect, Grid::rect).intersection(rect)
}

pub(crate) fn clear_outside(world: &mut World, rect: Rect) -> Result<(), WorldError> {
    let kept = world.to_pattern()?.cropped(rect);
    // A pattern may reach further than any rectangle, so it is replaced and not erased.
    if world.pattern().is_some() {
        let mut cropped = World::open(kept, world.rule());
        cropped.set_turn(world.turn());
        cropped.set_settings(world.settings())?;
        *world = cropped;
        return Ok(());
    }
    world.erase(everything(world)?);
    world.add(&kept)
}

pub(crate) fn fill(world: &mut World, rect: Rect, soup: Soup) -> Result<(), WorldError> {
    let side = |side: u64| usize::try_from(side).unwrap_or(usize::MAX);
    let cells = Grid::random(side(rect.width), side(rect.height), soup.density, soup.seed)?;
    world.write(rect.x, rect.y, &cells)
}

/// Turns the cells of `rect` about its middle, and returns where they now lie.
pub(crate) fn transform(world: &mut World, rect: Rect, how: Transform) -> Result<Rect, WorldError> {
    let turned = Clip::of(world, rect)?.transformed(how)?;
    let place = turned.around(clip::middle(rect));
    world.erase(rect);
    put(world, &turned.cells, place)?;
    Ok(place)
}

/// Adds the live cells of a clip, with its top-left cell at that of `place`.
pub(crate) fn put(world: &mut World, cells: &Pattern, place: Rect) -> Result<(), WorldError> {
    world.add(&cells.translated(place.x, place.y)?)
}

/// `rect`, pushed inside a bounded grid as far as it goes.
pub(crate) fn pushed_inside(world: &World, rect: Rect) -> Rect {
    let Some(grid) = world.grid().map(Grid::rect) else {
        return rect;
    };
    let pushed =
        |start: i64, side: u64, room: u64| start.clamp(0, room.saturating_sub(side) as i64);
    Rect {
        x: pushed(rect.x, rect.width, grid.width),
        y: pushed(rect.y, rect.height, grid.height),
        ..rect
    }
}
