//! The view of the world.

mod hexagons;
mod messages;
mod overlay;
mod pointer;
mod raster;
mod screen;
mod touch;

use std::sync::Arc;

use egui::{Color32, Painter, Ui};

use self::hexagons::Hexagons;
use self::pointer::Gesture;
use self::raster::{Picture, Raster};
use self::screen::Screen;
use super::Scene;
use super::states::StateColours;
use crate::camera::Cell;
use crate::command::{Page, Tool};
use crate::edit;
use crate::session::Session;
use crate::timeline::Revision;
use crate::verdict::Verdict;

/// From this side in points, a cell is large enough to be explained.
const EXPLAINED_CELL: f32 = 9.0;

/// The most cells that the preview of a figure shows.
const MOST_PREVIEWED: usize = 40_000;

#[derive(Default)]
pub(super) struct Canvas {
    gesture: Option<Gesture>,
    touch: Option<touch::Touch>,
    /// There the wheel scrolls the page, and there is nothing to teach about the tools.
    is_in_player: bool,
    /// The size and density that the camera was last told.
    screen: Option<([f64; 2], f64)>,
    hovered: Option<Cell>,
    /// The cell under the pointer when that last moved.
    pointed: Option<Cell>,
    is_pointed_at: bool,
    is_close_up: bool,
    /// The sheet of the tab that was last painted.
    sheet: Option<Revision>,
    hexagons: Hexagons,
    universe: Raster,
    floating: Raster,
    colours: StateColours,
    floating_colours: StateColours,
    messages: messages::Messages,
}

impl Canvas {
    pub(super) fn of_player() -> Self {
        Self {
            is_in_player: true,
            messages: messages::Messages::without_first_steps(),
            ..Self::default()
        }
    }

    /// The cell under the pointer.
    pub(super) fn hovered(&self) -> Option<Cell> {
        self.hovered
    }

    pub(super) fn is_pointed_at(&self) -> bool {
        self.is_pointed_at
    }

    /// What the rule makes of the cell under the pointer, when that is worth saying.
    pub(super) fn explained(&self, session: &Session) -> Option<Verdict> {
        let is_calm = self.is_close_up
            && self.gesture.is_none()
            && session.floating.is_none()
            && session.page != Page::Build;
        let world = session.shown().universe.world()?;
        // Nothing needs saying about what lies outside the grid.
        Verdict::on(world, self.hovered.filter(|_| is_calm)?)
            .filter(|verdict| verdict.alive || verdict.neighbours > 0 || world.grid().is_some())
    }

    pub(super) fn paint(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let (session, palette) = (scene.session, scene.palette);
        let screen = Screen::new(ui, session);
        let painter = ui.painter_at(screen.rect);
        let (shown, appearance) = (session.shown(), session.appearance());
        self.is_close_up = screen.cell_side() >= EXPLAINED_CELL;

        if self.sheet.replace(session.tab.sheet.opened) != Some(session.tab.sheet.opened) {
            (self.universe, self.gesture) = Default::default();
        }

        let room = edit::room(&shown.universe);
        overlay::ground(&painter, &screen, palette, room);
        if screen.shows_hexagons() {
            let has_lines = appearance.grid_lines;
            overlay::honeycomb(&painter, &screen, palette, room, has_lines, &mut self.hexagons);
        }
        let tint =
            (appearance.tint && screen.viewport.scale == 0).then_some([palette.born, palette.died]);
        let colours = self.colours.of(&shown.universe.automaton(), palette);
        let picture = Picture::new(shown, screen.viewport, [0, 0], Arc::clone(&colours), tint);
        self.universe.update(ui.ctx(), session.waker(), picture);
        self.universe.paint(&painter, &screen, [0, 0], &mut self.hexagons);

        if appearance.grid_lines && screen.is_square() {
            overlay::grid_lines(&painter, &screen, palette, room);
        }
        if let Some(room) = room.filter(|_| !screen.shows_hexagons()) {
            overlay::frame(&painter, &screen, room, Color32::TRANSPARENT, (1.0, palette.hovered));
        }
        if let Some(world) = shown.universe.world().filter(|_| appearance.counts) {
            overlay::counts(&painter, &screen, palette, world);
        }
        if appearance.state_numbers && colours.len() > 2 {
            overlay::states(&painter, &screen, &colours, &shown.universe);
        }
        if let Some(selection) = session.selection() {
            overlay::marquee(&painter, &screen, selection, palette.selection);
        }
        self.paint_tool(&painter, &screen, scene);
        self.paint_floating(&painter, &screen, scene);
        let verdict = self.explained(session);
        if let Some((cell, world)) =
            self.hovered.filter(|_| verdict.is_some()).zip(shown.universe.world())
        {
            overlay::neighbours(&painter, &screen, palette, world, cell);
        }
        self.messages.show(ui, scene, screen.rect, verdict);
    }

    /// The centre of symmetry, and the cells that the tool is about to set.
    fn paint_tool(&mut self, painter: &Painter, screen: &Screen, scene: &Scene) {
        let (session, colour) = (scene.session, scene.palette.spotlight);
        let (images, universe) = (session.images(), &session.shown().universe);
        let draws = !matches!(session.tool(), Tool::Select | Tool::Pan | Tool::Pick);
        if !draws || session.floating.is_some() {
            return;
        }
        let cells: Vec<_> = match self.gesture {
            Some(Gesture::Figure { figure, ends, .. }) => {
                let outline = figure.cells(ends, false, screen.viewport.lattice);
                outline.flat_map(|cell| images.of(cell)).take(MOST_PREVIEWED).collect()
            }
            _ => self.hovered.into_iter().flat_map(|cell| images.of(cell).skip(1)).collect(),
        };
        let room = edit::room(universe);
        let cells = cells.into_iter().filter(|&[x, y]| room.is_none_or(|it| it.contains(x, y)));
        overlay::cells(painter, screen, cells, colour.gamma_multiply(0.7), &mut self.hexagons);
        if let Some(middle) = images.middle() {
            overlay::cross(painter, screen, middle, colour);
        }
    }

    fn paint_floating(&mut self, painter: &Painter, screen: &Screen, scene: &Scene) {
        let Some(floating) = &scene.session.floating else {
            self.floating = Raster::default();
            return;
        };
        let (universe, colour) = (&scene.session.shown().universe, scene.palette.spotlight);
        overlay::marquee(painter, screen, floating.place(universe), colour);
        let colours = match floating.automaton() {
            automaton if automaton.states() > 2 => {
                self.floating_colours.of(&automaton, scene.palette)
            }
            _ => [Color32::TRANSPARENT, colour].into(),
        };
        let origin = floating.origin(universe);
        let picture = Picture::new(&floating.preview, screen.viewport, origin, colours, None);
        self.floating.update(painter.ctx(), scene.session.waker(), picture);
        self.floating.paint(painter, screen, origin, &mut self.hexagons);
    }
}
