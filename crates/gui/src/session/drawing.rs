//! Changing cells with the pointer's tools, and at random.

use gridgame_core::{PatternBuilder, Rect, Run, TooLarge, Universe, WorldError};

use super::Session;
use crate::camera::{Cell, rect_between};
use crate::command::{Soup, Tool};
use crate::edit;
use crate::figure::{self, Figure};
use crate::snapshot::Snapshot;
use crate::symmetry::{Images, Symmetry};
use crate::task::Flow;

/// No hand draws more cells in a frame. A line this long comes from a view that jumped in mid-stroke.
const LONGEST_STROKE: usize = 1 << 16;

/// How far a flood fill reaches from the cell that was clicked.
const FLOOD_REACH: i64 = 4096;

/// The side of a random fill on the open plane, when nothing is selected.
const OPEN_SOUP_SIDE: u64 = 32;

/// Why an edit was not made.
#[derive(Debug, thiserror::Error)]
pub(super) enum EditError {
    #[error("this area is not enclosed within {FLOOD_REACH} cells; select a rectangle to fill it")]
    NotEnclosed,
    #[error(transparent)]
    World(#[from] WorldError),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

impl Session {
    /// The state that drawing gives a cell. With two states there is none to choose.
    pub fn pen(&self) -> u8 {
        let states = self.automaton().states();
        if states > 2 && usize::from(self.tab.pen) < states { self.tab.pen } else { 1 }
    }

    /// What the pointer does. With two states there is none to pick.
    pub fn tool(&self) -> Tool {
        match self.tool {
            Tool::Pick if self.automaton().states() == 2 => Tool::Draw,
            tool => tool,
        }
    }

    pub(super) fn set_pen(&mut self, state: u8) {
        if usize::from(state) < self.automaton().states() {
            self.tab.pen = state;
        }
        if matches!(self.tool, Tool::Erase | Tool::Pick) {
            self.tool = Tool::Draw;
        }
    }

    /// Its centre is the middle of the selection, or else of the grid, or else of the view.
    pub(super) fn set_symmetry(&mut self, symmetry: Symmetry) {
        let (middle, grid) = (self.middle_of_view(), edit::grid(&self.tab.work.now.universe));
        let about = self.selection().or(grid).unwrap_or(rect_between(middle, middle));
        self.tab.symmetry = (symmetry, about);
    }

    pub(crate) fn images(&self) -> Images {
        Images::new(self.tab.symmetry.0, self.tab.symmetry.1, self.camera().lattice())
    }

    pub(super) fn draw(&mut self, path: Vec<Cell>, state: u8) {
        let (now, images) = (&self.tab.work.now, self.images());
        let (mut universe, mut changed, mut were_empty) = (now.universe.clone(), 0u64, 0u64);
        let stroke = figure::stroke(path, self.camera().lattice());
        for [x, y] in stroke.flat_map(|cell| images.of(cell)).take(LONGEST_STROKE) {
            let was = universe.get(x, y);
            // Setting fails where a stroke leaves the grid, and that part is meant to do nothing.
            if was != state && universe.set(x, y, state).is_ok() {
                changed += 1;
                were_empty += u64::from(was == 0);
            }
        }
        if changed > 0 {
            let population = match state {
                0 => now.population.saturating_sub(&changed.into()),
                _ => &now.population + were_empty,
            };
            self.commit(Snapshot { universe, population, previous: None, ..**now });
            self.in_gesture = true;
        }
    }

    pub(super) fn draw_figure(&mut self, figure: Figure, ends: [Cell; 2], state: u8) {
        let (is_filled, lattice) = (self.fills_figures, self.camera().lattice());
        let (images, selection) = (self.images(), self.selection());
        self.edit("Drawing", move |universe, flow| {
            paint(universe, figure.cells(ends, is_filled, lattice), &images, state, flow)?;
            Ok(selection)
        });
    }

    /// A flood stays within the selection if it begins there, and within the grid or strip.
    pub(super) fn flood(&mut self, start @ [x, y]: Cell, state: u8) {
        let (images, selection, lattice) =
            (self.images(), self.selection(), self.camera().lattice());
        let walls = selection.filter(|rect| rect.contains(x, y)).or(self.shape());
        let corner = |by: i64| start.map(|own| own.saturating_add(by));
        let reach = rect_between(corner(-FLOOD_REACH), corner(FLOOD_REACH));
        self.edit("Filling", move |universe, flow| {
            // What gets past all live cells is endless, unless a wall stops it.
            let live =
                edit::everything(universe).unwrap_or(reach).union(rect_between(start, start));
            let beyond = edit::grown(live, 1);
            let frame = match walls.and_then(|walls| walls.intersection(reach)) {
                Some(frame) => frame,
                None if walls.is_some() => return Ok(selection),
                None => beyond.intersection(reach).unwrap_or(reach),
            };
            let mut leaks = false;
            let cells = figure::flood(universe, frame, start, lattice)?.take_while(|&[x, y]| {
                let around = edit::grown(Rect::new(x, y, 1, 1), 1);
                let around = walls.map_or(Some(around), |walls| walls.intersection(around));
                leaks = around.is_some_and(|around| frame.union(around) != frame);
                !leaks
            });
            paint(universe, cells, &images, state, flow)?;
            if leaks { Err(EditError::NotEnclosed) } else { Ok(selection) }
        });
    }

    pub(super) fn fill(&mut self, soup: Soup) {
        let (selection, universe) = (self.selection(), &self.tab.work.now.universe);
        let [x, y] = self.middle_of_view().map(|at| at.saturating_sub_unsigned(OPEN_SOUP_SIDE / 2));
        let square = edit::pushed_inside(universe, Rect::new(x, y, OPEN_SOUP_SIDE, OPEN_SOUP_SIDE));
        let rect = selection.or(edit::grid(universe)).or(edit::within(universe, square));
        self.edit("Filling", move |universe, _| {
            edit::fill(universe, rect.unwrap_or_default(), soup)?;
            Ok(selection)
        });
    }

    /// `edit` works on a copy, so a failure leaves nothing half done. It returns the new selection.
    pub(super) fn edit(
        &mut self,
        label: &'static str,
        edit: impl FnOnce(&mut Universe, Flow) -> Result<Option<Rect>, EditError> + Send + 'static,
    ) {
        let before = self.tab.work.now.universe.clone();
        let work = move |flow: Flow| {
            let mut universe = before.clone();
            let selection = edit(&mut universe, flow)?;
            let is_changed = !universe.same_cells(&before);
            Ok::<_, EditError>((is_changed.then(|| Snapshot::new(universe)), selection))
        };
        self.start_stoppable_job(label, work, |session, edited| match edited {
            Ok((changed, selection)) => {
                changed.into_iter().for_each(|snapshot| session.commit(snapshot));
                session.select(selection);
            }
            Err(error) => session.warn(error),
        });
    }
}

/// Puts those of the `cells` and their images that the world has room for into `state`.
fn paint(
    universe: &mut Universe,
    cells: impl Iterator<Item = Cell>,
    images: &Images,
    state: u8,
    flow: Flow,
) -> Result<(), WorldError> {
    let mut builder = PatternBuilder::with_max_memory(universe.settings().max_memory());
    for [x, y] in cells.take_while(|_| flow().is_continue()).flat_map(|cell| images.of(cell)) {
        builder.add_run(Run { x, y, length: 1 })?;
    }
    edit::paint(universe, builder.build()?, state)
}
