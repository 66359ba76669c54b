//! The row of buttons under the menus.

use egui::{Align, Atom, Button, Layout, RichText, Slider, Ui, vec2};

use super::action::Action;
use super::icons::{self, Icon};
use super::widgets::{self, Emphasis, ICON_BUTTON};
use super::{Scene, actions, layout};
use crate::command::Command;
use crate::speed::Speed;

/// Below these widths, what the menus also offer makes way.
const WIDTH_FOR_UNDO: f32 = 740.0;
const WIDTH_FOR_STUDIES: f32 = 940.0;

pub(super) const FIGURES: [(Action, Icon); 4] = [
    (actions::LINE, icons::LINE),
    (actions::RECTANGLE, icons::RECTANGLE),
    (actions::ELLIPSE, icons::ELLIPSE),
    (actions::FLOOD, icons::FLOOD),
];

pub(super) const TRANSFORMS: [(Action, Icon); 4] = [
    (actions::ROTATE_LEFT, icons::ROTATE_LEFT),
    (actions::ROTATE_RIGHT, icons::ROTATE_RIGHT),
    (actions::FLIP_X, icons::FLIP_X),
    (actions::FLIP_Y, icons::FLIP_Y),
];

pub(super) fn show(ui: &mut Ui, scene: &mut Scene) {
    let width = ui.available_width();
    if layout::is_narrow(ui.ctx()) {
        row(ui, |ui| time(ui, scene));
        return row(ui, |ui| {
            tools(ui, scene);
            widgets::icon_actions(ui, scene, &[(actions::FIT, icons::FIT)]);
            history(ui, scene);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                widgets::icon_actions(ui, scene, &[(actions::SHARE, icons::SHARE)]);
            });
        });
    }
    row(ui, |ui| {
        time(ui, scene);
        divider(ui);
        tools(ui, scene);
        let view = [
            (actions::ZOOM_OUT, icons::ZOOM_OUT),
            (actions::ZOOM_IN, icons::ZOOM_IN),
            (actions::FIT, icons::FIT),
        ];
        widgets::icon_actions(ui, scene, &view);
        if width >= WIDTH_FOR_UNDO {
            history(ui, scene);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                widgets::icon_actions(ui, scene, &[(actions::SHARE, icons::SHARE)]);
                if width >= WIDTH_FOR_STUDIES {
                    ui.add_space(6.0);
                    studies(ui, scene);
                }
            });
        }
    });
}

pub(super) fn row(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), ICON_BUTTON.y);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        buttons(ui);
    });
}

fn time(ui: &mut Ui, scene: &mut Scene) {
    let back = [(actions::RESET, icons::RESET), (actions::STEP_BACK, icons::STEP_BACK)];
    widgets::icon_actions(ui, scene, &back);
    run_and_step(ui, scene);
    ui.scope(|ui| speed(ui, scene));
}

pub(super) fn run_and_step(ui: &mut Ui, scene: &mut Scene) {
    let (name, icon) =
        if scene.session.is_running() { ("Pause", icons::PAUSE) } else { ("Run", icons::RUN) };
    widgets::action(ui, scene, &actions::RUN, |ui, _| {
        widgets::icon_button(ui, &icon, name, Emphasis::Primary)
    });
    widgets::icon_actions(ui, scene, &[(actions::STEP, icons::STEP)]);
}

fn tools(ui: &mut Ui, scene: &mut Scene) {
    let tools = [
        (actions::DRAW, icons::DRAW),
        (actions::ERASE, icons::ERASE),
        (actions::SELECT, icons::SELECT),
        (actions::PAN, icons::PAN),
    ];
    widgets::icon_actions(ui, scene, &tools);
    // The other tools are on the Build page, and appear here only while they are in use.
    let in_use = FIGURES.into_iter().find(|(action, _)| action.is_on(scene.session));
    widgets::icon_actions(ui, scene, in_use.as_slice());
    divider(ui);
}

fn history(ui: &mut Ui, scene: &mut Scene) {
    divider(ui);
    widgets::icon_actions(ui, scene, &[(actions::UNDO, icons::UNDO), (actions::REDO, icons::REDO)]);
}

fn divider(ui: &mut Ui) {
    ui.add(egui::Separator::default().spacing(12.0).shrink(4.0));
}

fn speed(ui: &mut Ui, scene: &mut Scene) {
    let speed = scene.session.preferences.speed;
    let mut notch = usize::from(speed);
    ui.add_space(8.0);
    ui.spacing_mut().slider_width = 104.0;
    ui.visuals_mut().selection.bg_fill = scene.palette.accent;
    ui.spacing_mut().interact_size.y = 16.0;
    let slider =
        ui.add(Slider::new(&mut notch, 0..=Speed::FULL.into()).show_value(false).smart_aim(false));
    if slider.accessible_name("Speed").on_hover_text("Speed (+ and -)").changed() {
        scene.send(Command::SetSpeed(notch.into()));
    }
    let label = RichText::new(speed.describe(&scene.session.tab.step)).weak();
    ui.spacing_mut().button_padding.x = 4.0;
    widgets::action(ui, scene, &actions::STEP_SIZE, |ui, _| {
        ui.add(
            Button::new((label, Atom::grow()))
                .frame_when_inactive(false)
                .min_size(vec2(78.0, 24.0)),
        )
    });
}

fn studies(ui: &mut Ui, scene: &mut Scene) {
    ui.spacing_mut().item_spacing.x = 6.0;
    for action in [actions::ATLAS, actions::IDENTIFY] {
        widgets::action(ui, scene, &action, |ui, is_on| {
            ui.add(Button::new(action.label).selected(is_on))
        });
    }
}
