//! Changes to a world's cells.

use gridgame_core::{
    Automaton, Axis, Clip, Edges, Grid, PasteMode, Pattern, Rect, StateGrid, StatePattern,
    TooLarge, Universe, WorldError,
};

use crate::camera::Cell;
use crate::command::Soup;

/// The rectangle of a bounded grid.
pub(crate) fn grid(universe: &Universe) -> Option<Rect> {
    universe.size().map(|(width, height)| Rect::new(0, 0, width as u64, height as u64))
}

/// Where cells may lie: a grid, or a strip as far as coordinates go. The open plane has no limit.
pub(crate) fn room(universe: &Universe) -> Option<Rect> {
    match universe.edges() {
        Edges::Strip { along: Axis::X, breadth, .. } => {
            Some(Rect::new(i64::MIN, 0, u64::MAX, breadth.into()))
        }
        Edges::Strip { along: Axis::Y, breadth, .. } => {
            Some(Rect::new(0, i64::MIN, breadth.into(), u64::MAX))
        }
        _ => grid(universe),
    }
}

/// The whole grid or, where there is none, the cells' bounding box.
pub(crate) fn everything(universe: &Universe) -> Result<Rect, TooLarge> {
    match (grid(universe), universe.bounds()) {
        (Some(grid), _) => Ok(grid),
        (None, Some(bounds)) => bounds.to_rect().ok_or(TooLarge::Coordinates),
        (None, None) => Ok(Rect::default()),
    }
}

/// The part of `rect` in which the world has cells.
pub(crate) fn within(universe: &Universe, rect: Rect) -> Option<Rect> {
    room(universe).unwrap_or(rect).intersection(rect)
}

/// The part of `frame` in which the world has cells, grown to hold all that are not in state 0.
pub(crate) fn around(universe: &Universe, frame: Rect) -> Result<Rect, TooLarge> {
    let live = universe.bounds().map(|bounds| bounds.to_rect().ok_or(TooLarge::Coordinates));
    Ok(within(universe, frame).unwrap_or_default().union(live.transpose()?.unwrap_or_default()))
}

pub(crate) fn grown(Rect { x, y, width, height }: Rect, margin: u64) -> Rect {
    let [x, y] = [x, y].map(|start| start.saturating_sub_unsigned(margin));
    Rect::new(x, y, width.saturating_add(2 * margin), height.saturating_add(2 * margin))
}

/// The cell in the middle, or just above and left of it.
pub(crate) fn middle(rect: Rect) -> Cell {
    let middle = |start: i64, side: u64| start.saturating_add_unsigned(side.saturating_sub(1) / 2);
    [middle(rect.x, rect.width), middle(rect.y, rect.height)]
}

/// A clip as a world of its own: on the open plane or, if its rule cannot run there, on a grid.
pub(crate) fn alone(clip: &Clip, automaton: Automaton) -> Result<Universe, WorldError> {
    Universe::open(clip.cells().clone(), automaton.clone(), Edges::Open)
        .or_else(|_| Universe::new(clip.cells().to_grid(clip.rect())?, automaton, Edges::Dead))
}

/// Whether empty space turns alive and dead again on every other turn.
pub(crate) fn strobes(universe: &Universe) -> bool {
    universe.automaton().rule().is_some_and(|rule| rule.strobes())
}

/// The fewest turns by which a part of this world can be advanced.
pub(crate) fn least_turns(universe: &Universe) -> u64 {
    if strobes(universe) && !universe.edges().is_bounded() { 2 } else { 1 }
}

/// Puts those of the `cells` that the world has into `state`.
pub(crate) fn paint(universe: &mut Universe, cells: Pattern, state: u8) -> Result<(), WorldError> {
    let Some(rect) = within(universe, cells.bounding_rect()?) else {
        return Ok(());
    };
    let clip = Clip::new(&StatePattern::from(cells).mapped(|_| state.max(1)), rect)?;
    universe.paste(&clip, rect.x, rect.y, PasteMode::Or)?;
    if state == 0 { universe.paste(&clip, rect.x, rect.y, PasteMode::Xor) } else { Ok(()) }
}

/// Puts each cell in the state that `change` gives for its own.
pub(crate) fn map(universe: &mut Universe, change: impl Fn(u8) -> u8) -> Result<(), WorldError> {
    let (automaton, edges) = (universe.automaton(), universe.edges());
    let mut mapped = match universe.size() {
        Some(_) => Universe::new(universe.to_grid()?.mapped(change)?, automaton, edges)?,
        None => Universe::open(universe.to_pattern()?.mapped(change), automaton, edges)?,
    };
    mapped.set_turn(universe.turn());
    mapped.set_settings(universe.settings())?;
    *universe = mapped;
    Ok(())
}

pub(crate) fn fill(universe: &mut Universe, rect: Rect, soup: Soup) -> Result<(), WorldError> {
    let [width, height] =
        [rect.width, rect.height].map(|side| usize::try_from(side).unwrap_or(usize::MAX));
    let Soup { density, seed, state } = soup;
    let cells = match state {
        Some(state) => in_state(&Grid::random(width, height, density, seed)?, state)?,
        None => StateGrid::random(width, height, density, universe.automaton().states(), seed)?,
    };
    universe.write(rect.x, rect.y, &cells)
}

fn in_state(cells: &Grid, state: u8) -> Result<StateGrid, TooLarge> {
    let plane = |bit| match state >> bit & 1 {
        0 => Grid::new(cells.width(), cells.height()),
        _ => Ok(cells.clone()),
    };
    (0..=state.max(1).ilog2()).map(plane).collect::<Result<_, _>>().map(StateGrid::from_planes)
}

/// `rect`, pushed inside a grid or strip as far as it goes.
pub(crate) fn pushed_inside(universe: &Universe, rect: Rect) -> Rect {
    let Some(room) = room(universe) else {
        return rect;
    };
    let pushed = |start: i64, side: u64, first: i64, room: u64| {
        start.clamp(first, first.saturating_add_unsigned(room.saturating_sub(side)))
    };
    Rect {
        x: pushed(rect.x, rect.width, room.x, room.width),
        y: pushed(rect.y, rect.height, room.y, room.height),
        ..rect
    }
}
