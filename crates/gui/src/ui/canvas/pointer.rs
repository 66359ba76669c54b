//! From the pointer to commands.
//!
//! Events are read one by one, not as the frame's summary, so that a fast curve stays a curve and a
//! click within one frame still counts.

use egui::{
    CursorIcon, Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, Role, Sense, Ui, Vec2,
    WidgetInfo,
};
use gridgame_core::Rect;

use super::touch::{self, Touch};
use super::{Canvas, Screen};
use crate::camera::{self, Cell};
use crate::command::{Command, Tool};
use crate::edit;
use crate::figure::Figure;
use crate::platform::IS_BROWSER;
use crate::prompt::Notice;
use crate::ui::Scene;

/// The doublings of the zoom for a notch of the wheel, and for a point on a touchpad.
const ZOOM_PER_NOTCH: f64 = 0.5;
const ZOOM_PER_POINT: f64 = 0.01;
const POINTS_PER_NOTCH: f64 = 100.0;

/// Further out than two to this power cells a pixel, nobody can see what they draw.
const FURTHEST_DRAWING_SCALE: u32 = 4;

#[derive(Clone, Copy)]
pub(super) enum Gesture {
    Stroke {
        last: Cell,
        state: u8,
    },
    Figure {
        figure: Figure,
        ends: [Cell; 2],
        state: u8,
    },
    Marquee {
        anchor: Cell,
    },
    /// The selection, whose top-left cell was at `corner` when it was taken hold of.
    Move {
        grip: Cell,
        corner: Cell,
        has_moved: bool,
    },
    Drag {
        last: Pos2,
    },
}

impl Canvas {
    /// A press that closes a menu does nothing else.
    pub(in crate::ui) fn take_input(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        was_menu_open: bool,
    ) {
        let screen = Screen::new(ui, scene.session);
        let (size, pixels_per_point) =
            (screen.pixel(screen.rect.max).map(f64::round), screen.density.into());
        if self.screen.replace((size, pixels_per_point)) != Some((size, pixels_per_point)) {
            scene.send(Command::Resize { size, pixels_per_point });
        }
        let response =
            ui.interact(screen.rect, ui.scope_id().with("canvas"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "World"));

        let is_free =
            !was_menu_open && scene.session.dialog().is_none() && !scene.session.awaits_other_tab();
        let reaches = |point: Pos2| {
            is_free
                && screen.rect.contains(point)
                && ui.ctx().layer_id_at(point).is_none_or(|layer| layer == ui.layer_id())
        };
        let pointer = ui.ctx().pointer_hover_pos().filter(|&point| reaches(point));
        self.take_events(ui, scene, &screen, pointer, reaches);

        let hovered = pointer.and_then(|point| screen.cell_at(point));
        // A new paste comes to the pointer, and follows it when the view moves beneath.
        if scene.session.floating.is_none() {
            self.pointed = None;
        } else if pointer.is_some() {
            self.point_at(scene, hovered);
        }
        self.is_pointed_at = pointer.is_some();
        let is_on_selection =
            hovered.zip(scene.session.selection()).is_some_and(|([x, y], it)| it.contains(x, y));
        let hovered =
            hovered.filter(|&cell| scene.session.floating.is_some() || has_cell(scene, cell));
        // The panels that tell of this cell have already been drawn.
        if std::mem::replace(&mut self.hovered, hovered) != hovered {
            ui.ctx().request_repaint();
        }
        if pointer.is_some() {
            ui.ctx().set_cursor_icon(match (self.gesture, scene.session.tool()) {
                (Some(Gesture::Drag { .. }), _) => CursorIcon::Grabbing,
                _ if scene.session.floating.is_some() => CursorIcon::Copy,
                (_, Tool::Pan) => CursorIcon::Grab,
                (None | Some(Gesture::Move { .. }), Tool::Select) if is_on_selection => {
                    CursorIcon::Move
                }
                (_, Tool::Select) => CursorIcon::Cell,
                _ => CursorIcon::Crosshair,
            });
        }
    }

    /// `reaches` tells whether a point is on the canvas, and under nothing else.
    fn take_events(
        &mut self,
        ui: &Ui,
        scene: &mut Scene,
        screen: &Screen,
        pointer: Option<Pos2>,
        reaches: impl Fn(Pos2) -> bool,
    ) {
        let (events, fingers) = ui.input(|input| (input.events.clone(), input.multi_touch()));
        if let Some(fingers) = fingers.filter(|fingers| reaches(fingers.start_pos)) {
            return self.pinch(scene, screen, &fingers);
        }
        let is_touch = touch::is_among(&events);
        for event in events {
            match (event, pointer) {
                (Event::PointerButton { pos, button, pressed: true, modifiers }, _)
                    if reaches(pos) =>
                {
                    self.touch = is_touch.then_some(Touch::Undecided(pos));
                    if !is_touch {
                        self.begin(scene, screen, pos, button, modifiers);
                    }
                }
                (Event::PointerButton { pressed: false, .. }, _) => {
                    self.lift_finger(scene, screen);
                    self.end(scene);
                }
                (Event::WindowFocused(false), _) => self.end(scene),
                (Event::PointerMoved(point), _) => {
                    self.move_finger(scene, screen, point);
                    if reaches(point) {
                        self.point_at(scene, screen.cell_at(point));
                    }
                    self.go_on(scene, screen, point, ui.input(|input| input.modifiers));
                }
                (Event::MouseWheel { unit, delta, modifiers, .. }, Some(point)) => {
                    let zoom = |rate| Command::Zoom(f64::from(delta.y) * rate, screen.pixel(point));
                    scene.send(match unit {
                        _ if self.is_in_player && !modifiers.command => continue,
                        // A browser gives a wheel's notches in points too.
                        MouseWheelUnit::Point if IS_BROWSER => {
                            zoom(ZOOM_PER_NOTCH / POINTS_PER_NOTCH)
                        }
                        MouseWheelUnit::Point if modifiers.command => zoom(ZOOM_PER_POINT),
                        MouseWheelUnit::Point => pan(screen, delta),
                        _ => zoom(ZOOM_PER_NOTCH),
                    });
                }
                (Event::Zoom(factor), Some(point)) => {
                    scene.send(Command::Zoom(factor.log2().into(), screen.pixel(point)));
                }
                _ => {}
            }
        }
    }

    /// Floating cells that were nudged stay put until the pointer goes to another cell.
    fn point_at(&mut self, scene: &mut Scene, cell: Option<Cell>) {
        if scene.session.floating.is_some() && std::mem::replace(&mut self.pointed, cell) != cell {
            scene.commands.extend(cell.map(Command::MoveFloating));
        }
    }

    pub(super) fn begin(
        &mut self,
        scene: &mut Scene,
        screen: &Screen,
        point: Pos2,
        button: PointerButton,
        modifiers: Modifiers,
    ) {
        let (session, is_primary) = (scene.session, button == PointerButton::Primary);
        let is_placing = session.floating.is_some();
        if button == PointerButton::Middle || session.tool() == Tool::Pan && !is_placing {
            self.gesture = Some(Gesture::Drag { last: point });
            return;
        }
        let Some(cell @ [x, y]) =
            screen.cell_at(point).filter(|_| is_primary || button == PointerButton::Secondary)
        else {
            return;
        };
        let (state, pen) = (session.shown().universe.get(x, y), session.pen());
        let picks = modifiers.command && session.automaton().states() > 2;
        match if picks { Tool::Pick } else { session.tool() } {
            _ if is_placing && !is_primary => scene.send(Command::Cancel),
            _ if is_placing => {
                self.point_at(scene, Some(cell));
                scene.send(if modifiers.shift { Command::PutDownCopy } else { Command::PutDown });
            }
            Tool::Pick => scene.send(Command::SetPen(state)),
            Tool::Select => match session.selection().filter(|_| is_primary) {
                Some(rect) if modifiers.shift => {
                    let anchor = farthest_corner(rect, cell);
                    self.gesture = Some(Gesture::Marquee { anchor });
                    scene.send(Command::Select(Some(camera::rect_between(anchor, cell))));
                }
                Some(rect) if rect.contains(x, y) => {
                    let corner = [rect.x, rect.y];
                    self.gesture = Some(Gesture::Move { grip: cell, corner, has_moved: false });
                }
                _ => {
                    self.gesture = is_primary.then_some(Gesture::Marquee { anchor: cell });
                    scene.send(Command::Select(None));
                }
            },
            _ if screen.viewport.scale > FURTHEST_DRAWING_SCALE => {
                scene.send(Command::Notify(Some(Notice::Info("Zoom in to draw".into()))));
            }
            Tool::Flood => scene.send(Command::Flood(cell, if is_primary { pen } else { 0 })),
            Tool::Figure(figure) => {
                let state = if is_primary { pen } else { 0 };
                self.gesture = Some(Gesture::Figure { figure, ends: [cell; 2], state });
            }
            tool => {
                let state = if tool == Tool::Draw && is_primary && state != pen { pen } else { 0 };
                self.gesture = Some(Gesture::Stroke { last: cell, state });
                scene.send(Command::Draw { path: vec![cell], state });
            }
        }
    }

    fn go_on(&mut self, scene: &mut Scene, screen: &Screen, point: Pos2, modifiers: Modifiers) {
        match (&mut self.gesture, screen.cell_at(point)) {
            (Some(Gesture::Drag { last }), _) => {
                scene.send(pan(screen, point - std::mem::replace(last, point)));
            }
            (Some(Gesture::Stroke { last, state }), Some(to)) if to != *last => {
                let from = std::mem::replace(last, to);
                // One command a frame, as each costs a copy of a bounded grid.
                match scene.commands.last_mut() {
                    Some(Command::Draw { path, .. }) => path.push(to),
                    _ => scene.send(Command::Draw { path: vec![from, to], state: *state }),
                }
            }
            (Some(Gesture::Marquee { anchor }), Some(cell)) => {
                scene.send(Command::Select(Some(camera::rect_between(*anchor, cell))));
            }
            (Some(Gesture::Figure { figure, ends, .. }), Some(cell)) => {
                ends[1] = if modifiers.shift {
                    figure.regular_end([ends[0], cell], screen.viewport.lattice)
                } else {
                    cell
                };
            }
            (Some(Gesture::Move { grip, corner, has_moved }), Some(cell))
                if *has_moved || cell != *grip =>
            {
                *has_moved = true;
                let moved = |axis: usize| {
                    corner[axis].saturating_add(cell[axis].saturating_sub(grip[axis]))
                };
                scene.send(Command::MoveSelection([0, 1].map(moved)));
            }
            _ => {}
        }
    }

    pub(super) fn end(&mut self, scene: &mut Scene) {
        scene.commands.extend(self.gesture.take().map(|gesture| match gesture {
            Gesture::Figure { figure, ends, state } => Command::DrawFigure(figure, ends, state),
            Gesture::Move { has_moved: false, .. } => Command::Select(None),
            _ => Command::EndGesture,
        }));
    }

    /// Returns whether there was a figure to give up.
    pub(in crate::ui) fn cancel_figure(&mut self) -> bool {
        self.gesture.take_if(|gesture| matches!(gesture, Gesture::Figure { .. })).is_some()
    }
}

fn farthest_corner(rect: Rect, from: Cell) -> Cell {
    let (middle, sides) = (edit::middle(rect), [rect.width, rect.height]);
    [0, 1].map(|axis| {
        let start = [rect.x, rect.y][axis];
        if from[axis] > middle[axis] {
            start
        } else {
            start.saturating_add_unsigned(sides[axis] - 1)
        }
    })
}

fn has_cell(scene: &Scene, cell: Cell) -> bool {
    edit::within(&scene.session.shown().universe, camera::rect_between(cell, cell)).is_some()
}

pub(super) fn pan(screen: &Screen, points: Vec2) -> Command {
    Command::Pan(<[f32; 2]>::from(points * screen.density).map(f64::from))
}
