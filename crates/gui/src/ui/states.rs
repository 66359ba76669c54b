//! The colours of a rule's states, and the bar from which one is chosen to draw with.

use std::sync::Arc;

use egui::{
    Align2, Atom, Button, Color32, ComboBox, FontId, IdSalt, Label, Pos2, Rect, Response, Role,
    ScrollArea, Sense, Shape, Stroke, StrokeKind, TextStyle, Ui, Vec2, WidgetInfo, vec2,
};
use gridgame_core::Automaton;
use gridgame_formats::picture::{Colour, state_colours};

use super::theme::{self, Palette};
use super::widgets::{self, Emphasis, ICON_BUTTON};
use super::{Scene, actions, icons};
use crate::command::Command;
use crate::{states, text};

const SWATCH: Vec2 = vec2(26.0, 20.0);
const PADDING: f32 = 4.0;
const GAP: f32 = 2.0;
const LIST_WIDTH: f32 = 190.0;
const BARE_LIST_WIDTH: f32 = 64.0;

/// Kept, as choosing colours that differ is too slow for every frame.
#[derive(Default)]
pub(super) struct StateColours(Option<(Automaton, &'static Palette, Arc<[Color32]>)>);

impl StateColours {
    /// By state. That of state 0 is the canvas's own.
    pub(super) fn of(
        &mut self,
        automaton: &Automaton,
        palette: &'static Palette,
    ) -> Arc<[Color32]> {
        self.0.take_if(|(rule, theme, _)| rule != automaton || !std::ptr::eq(*theme, palette));
        let (.., colours) = self.0.get_or_insert_with(|| {
            // As in an exported picture, the colours that follow state 1 are chosen to suit a green.
            let alive = if automaton.states() > 2 { palette.born } else { palette.alive };
            let [dead, alive] =
                [palette.dead, alive].map(|own| Colour([own.r(), own.g(), own.b()]));
            let colours = state_colours(automaton, dead, alive).into_iter();
            let colours =
                colours.map(|Colour([red, green, blue])| Color32::from_rgb(red, green, blue));
            (automaton.clone(), palette, colours.collect())
        });
        Arc::clone(colours)
    }
}

#[derive(Default)]
pub(super) struct StateBar {
    colours: StateColours,
    /// The state that was last scrolled into view.
    revealed: Option<u8>,
}

impl StateBar {
    /// The names stand beside the colours if all fit. If not even the colours do, a list has both.
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let automaton = &scene.session.automaton();
        let colours = self.colours.of(automaton, scene.palette);
        ui.spacing_mut().interact_size.y = ICON_BUTTON.y;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            widgets::icon_actions(ui, scene, &[(actions::PICK, icons::PICK)]);
            ui.add_space(PADDING);
            let fit = |with_names: bool| {
                let mut room = ui.available_width();
                states::all(automaton).all(|state| {
                    room -=
                        chip_width(ui, automaton.state_name(state).filter(|_| with_names)) + GAP;
                    room > 0.0
                })
            };
            let (colours_fit, names_fit) = (fit(false), fit(true));
            if !colours_fit {
                list(ui, scene, &colours);
                ui.add_space(PADDING);
            }
            ui.style_mut().always_scroll_the_only_direction = true;
            ScrollArea::horizontal().show(ui, |ui| self.chips(ui, scene, &colours, names_fit));
            let name = automaton.state_name(scene.session.pen());
            if let Some(name) = name.filter(|_| colours_fit && !names_fit) {
                ui.add_space(PADDING);
                ui.add(Label::new(text::excerpt(name)).truncate());
            }
        });
    }

    fn chips(&mut self, ui: &mut Ui, scene: &mut Scene, colours: &[Color32], with_names: bool) {
        let (automaton, pen) = (&scene.session.automaton(), scene.session.pen());
        for (state, &colour) in states::all(automaton).zip(colours) {
            let name = automaton.state_name(state).filter(|_| with_names);
            let chip = chip(ui, Swatch::of(automaton, state, colour), name, state == pen);
            let label = || format!("State {}", states::label(automaton, state));
            chip.widget_info(|| {
                WidgetInfo::selected(Role::RadioButton, true, state == pen, label())
            });
            if state == pen && self.revealed.replace(pen) != Some(pen) {
                chip.scroll_to_me(None);
            }
            if chip.on_hover_ui(|ui| _ = ui.label(label())).clicked() {
                scene.send(Command::SetPen(state));
            }
        }
    }
}

fn chip_width(ui: &Ui, name: Option<&str>) -> f32 {
    let font = TextStyle::Body.resolve(ui.style());
    let width = |name| ui.painter().layout_no_wrap(text::excerpt(name), font, Color32::PLACEHOLDER);
    SWATCH.x + 2.0 * PADDING + name.map(width).map_or(0.0, |name| name.size().x + 2.0 * PADDING)
}

fn chip(ui: &mut Ui, swatch: Swatch, name: Option<&str>, is_chosen: bool) -> Response {
    let size = vec2(chip_width(ui, name), ICON_BUTTON.y);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let ink = widgets::ground(ui, &response, Emphasis::chosen_if(is_chosen));
    if is_chosen {
        let stroke = (1.5, widgets::palette(ui).accent);
        ui.painter().rect_stroke(rect, theme::RADIUS, stroke, StrokeKind::Inside);
    }
    let place = Rect::from_min_size(rect.min + Vec2::splat(PADDING), SWATCH);
    swatch.paint(ui, place);
    if let Some(name) = name {
        let (start, font) =
            (place.right_center() + vec2(1.5 * PADDING, 0.0), TextStyle::Body.resolve(ui.style()));
        ui.painter().text(start, Align2::LEFT_CENTER, text::excerpt(name), font, ink);
    }
    response
}

/// A state as a large cell shows it.
struct Swatch {
    state: u8,
    colour: Color32,
    direction: Option<[f32; 2]>,
}

impl Swatch {
    fn of(automaton: &Automaton, state: u8, colour: Color32) -> Self {
        Self { state, colour, direction: states::direction(automaton, state) }
    }

    fn paint(&self, ui: &Ui, place: Rect) {
        let (painter, centre, ink) = (ui.painter(), place.center(), theme::ink_on(self.colour));
        painter.rect(place, 3, self.colour, (1.0, widgets::palette(ui).border), StrokeKind::Inside);
        if let Some(direction) = self.direction {
            painter.add(arrow(centre, direction, place.height(), ink));
        } else {
            painter.text(centre, Align2::CENTER_CENTER, self.state, FontId::monospace(11.0), ink);
        }
    }
}

/// An arrowhead for a cell of this `side`.
pub(super) fn arrow(centre: Pos2, direction: [f32; 2], side: f32, ink: Color32) -> Shape {
    let ahead = Vec2::from(direction) * side * 0.24;
    let corners = [ahead, -ahead - ahead.rot90(), -ahead + ahead.rot90()];
    Shape::convex_polygon(corners.map(|corner| centre + corner).into(), ink, Stroke::NONE)
}

fn list(ui: &mut Ui, scene: &mut Scene, colours: &[Color32]) {
    let (automaton, pen) = (&scene.session.automaton(), scene.session.pen());
    let rows = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (state, &colour) in states::all(automaton).zip(colours) {
            let (id, name) = (IdSalt::new("swatch"), states::label(automaton, state));
            let row =
                Button::selectable(state == pen, (Atom::custom(id, SWATCH), name)).atom_ui(ui);
            if let Some(place) = row.rect(id) {
                Swatch::of(automaton, state, colour).paint(ui, place);
            }
            if row.response.clicked() {
                scene.send(Command::SetPen(state));
            }
        }
    };
    let has_names = states::all(automaton).any(|state| automaton.state_name(state).is_some());
    let width =
        if has_names { LIST_WIDTH.min(ui.available_width() * 0.45) } else { BARE_LIST_WIDTH };
    ui.allocate_ui(vec2(width, ICON_BUTTON.y), |ui| {
        let list = ComboBox::from_id_salt("states").width(width).truncate();
        let list = list.selected_text(states::label(automaton, pen));
        list.show_ui(ui, rows).response.accessible_name("States");
    });
}
