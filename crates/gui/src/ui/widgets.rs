//! Small controls that several panels use.

use std::fmt::Display;
use std::str::FromStr;

use egui::text::LayoutJob;
use egui::{
    Button, Color32, ComboBox, Key, Response, RichText, Role, Sense, StrokeKind, TextEdit,
    TextStyle, Ui, Vec2, WidgetInfo, vec2,
};

use super::Scene;
use super::action::Action;
use super::icons::Icon;
use super::theme::{Palette, RADIUS};
use crate::command::Command;
use crate::folder::Preview;

pub(super) const ICON_BUTTON: Vec2 = vec2(30.0, 28.0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Emphasis {
    Plain,
    Chosen,
    Primary,
}

impl Emphasis {
    pub(super) fn chosen_if(is_chosen: bool) -> Self {
        if is_chosen { Self::Chosen } else { Self::Plain }
    }
}

pub(super) fn palette(ui: &Ui) -> &'static Palette {
    Palette::of(ui.ctx().theme())
}

/// Paints a flat button's ground, and returns the colour for what goes on it.
pub(super) fn ground(ui: &Ui, response: &Response, emphasis: Emphasis) -> Color32 {
    let palette = palette(ui);
    let (fill, ink) = match (emphasis, response.hovered() && response.enabled()) {
        (Emphasis::Primary, true) => {
            (palette.accent.lerp_to_gamma(palette.text, 0.2), palette.on_accent)
        }
        (Emphasis::Primary, false) => (palette.accent, palette.on_accent),
        (Emphasis::Chosen, _) => (palette.chosen, palette.text),
        (Emphasis::Plain, true) => (palette.hovered, palette.text),
        (Emphasis::Plain, false) => (Color32::TRANSPARENT, palette.text),
    };
    ui.painter().rect_filled(response.rect, RADIUS, fill);
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, RADIUS, (1.5, palette.text), StrokeKind::Inside);
    }
    ink
}

pub(super) fn icon_button(ui: &mut Ui, icon: &Icon, name: &str, emphasis: Emphasis) -> Response {
    let size = ICON_BUTTON + vec2(if emphasis == Emphasis::Primary { 14.0 } else { 0.0 }, 0.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(Role::Button, ui.is_enabled(), emphasis == Emphasis::Chosen, name)
    });
    icon.paint(ui.painter(), rect.center(), ground(ui, &response, emphasis));
    response
}

pub(super) fn icon(ui: &mut Ui, icon: &Icon, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
    icon.paint(ui.painter(), rect.center(), colour);
}

pub(super) fn primary_button(ui: &mut Ui, label: &str) -> Response {
    let palette = palette(ui);
    ui.add(
        Button::new(RichText::new(label).color(palette.on_accent))
            .fill(palette.accent)
            .min_size(vec2(64.0, 0.0)),
    )
}

/// Shows `control` for an action, with the action's name and key as its tooltip.
pub(super) fn action(
    ui: &mut Ui,
    scene: &mut Scene,
    action: &Action,
    control: impl FnOnce(&mut Ui, bool) -> Response,
) {
    let command = action.command(scene.session);
    let is_on = action.is_on(scene.session);
    let mut response = ui.add_enabled(command.is_some(), |ui: &mut Ui| control(ui, is_on));
    if response.contains_pointer()
        && let Some(key) = action.shortcut.name(ui.ctx())
    {
        let tip = format!("{} ({key})", action.label);
        response = response.on_hover_text(&tip).on_disabled_hover_text(tip);
    }
    if let Some(objection) = action.objection(scene.session) {
        response = response.on_disabled_hover_text(objection);
    }
    scene.commands.extend(command.filter(|_| response.clicked()));
}

pub(super) fn icon_actions(ui: &mut Ui, scene: &mut Scene, buttons: &[(Action, Icon)]) {
    for (own, icon) in buttons {
        action(ui, scene, own, |ui, is_on| {
            icon_button(ui, icon, own.label, Emphasis::chosen_if(is_on))
        });
    }
}

/// A list of actions, which shows the one that is on.
pub(super) fn choice(ui: &mut Ui, scene: &mut Scene, name: &str, actions: &[Action], width: f32) {
    let chosen = actions.iter().find(|it| it.is_on(scene.session)).map_or("", |it| it.label);
    let list = ComboBox::from_id_salt(name).width(width).selected_text(chosen).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for own in actions {
            action(ui, scene, own, |ui, is_on| ui.selectable_label(is_on, own.label));
        }
    });
    list.response.accessible_name(name);
}

/// Buttons that share the width, of which one is chosen. Each has its name and its command.
pub(super) fn segments(
    ui: &mut Ui,
    scene: &mut Scene,
    chosen: usize,
    segments: [(&str, Command); 2],
) {
    let width = (ui.available_width() - 4.0) / 2.0;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (index, (name, command)) in segments.into_iter().enumerate() {
            if ui.add_sized([width, 24.0], Button::new(name).selected(index == chosen)).clicked() {
                scene.send(command);
            }
        }
    });
}

/// Text that is cut short after so many `lines`.
pub(super) fn truncated(
    ui: &Ui,
    text: &str,
    style: TextStyle,
    colour: Color32,
    width: f32,
    lines: usize,
) -> LayoutJob {
    let mut job = LayoutJob::simple(text.into(), style.resolve(ui.style()), colour, width);
    (job.wrap.max_rows, job.wrap.break_anywhere) = (lines, lines == 1);
    job
}

/// Gives a pattern's name, rule and comments as a tooltip.
pub(super) fn with_preview(
    response: Response,
    name: &str,
    preview: &Preview,
    usage: &str,
) -> Response {
    response.on_hover_ui(|ui| {
        ui.label(name);
        let comments = preview.comments.strip_prefix(name).unwrap_or(&preview.comments);
        hint(ui, format!("{}\n{}", preview.summary, comments.trim()).trim());
        ui.label(RichText::new(usage).small().color(palette(ui).accent));
    })
}

pub(super) fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(
        RichText::new(title.to_uppercase())
            .small()
            .extra_letter_spacing(0.8)
            .color(palette(ui).accent),
    );
}

pub(super) fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap());
}

/// What is wrong with the field above.
pub(super) fn mistake(ui: &mut Ui, message: &str) {
    let message = RichText::new(crate::text::capitalised(message));
    ui.add(egui::Label::new(message.small().color(palette(ui).bad)).wrap());
}

/// A line of text that stands for a value, and says at once when it is none.
#[derive(Default)]
pub(super) struct Field {
    text: String,
    /// The value that was last seen, as text. When it changes, so does the field.
    mirrored: String,
    wants_focus: bool,
    /// The window's height, which a phone's keyboard takes from.
    room: f32,
}

impl Field {
    pub(super) fn mirror(&mut self, value: String) {
        if value != self.mirrored {
            self.text.clone_from(&value);
            self.mirrored = value;
        }
    }

    /// An empty field that takes the keyboard as soon as it is shown.
    pub(super) fn focused() -> Self {
        Self { wants_focus: true, ..Self::default() }
    }

    pub(super) fn focus(&mut self) {
        self.wants_focus = true;
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn is_edited(&self) -> bool {
        self.text != self.mirrored
    }

    pub(super) fn value<T: FromStr>(&self) -> Option<T> {
        self.text.parse().ok()
    }

    pub(super) fn edit(
        &mut self,
        ui: &mut Ui,
        name: &str,
        example: &'static str,
        width: f32,
    ) -> Response {
        let edit =
            TextEdit::singleline(&mut self.text).font(TextStyle::Monospace).hint_text(example);
        let mut output = edit.margin(vec2(6.0, 4.0)).desired_width(width).show(ui);
        let response = Response::clone(&output.response).accessible_name(name);
        // A dialog is first laid out unseen, and cannot take the focus then.
        self.wants_focus &= !response.has_focus();
        if self.wants_focus {
            response.request_focus();
        }
        if response.gained_focus() || self.wants_focus {
            let all = egui::text::CCursorRange::select_all(&output.galley);
            output.state.cursor.set_char_range(Some(all));
            output.state.store(ui.ctx(), response.id);
        }
        let room = ui.ctx().content_rect().height();
        if std::mem::replace(&mut self.room, room) > room && response.has_focus() {
            response.scroll_to_me(Some(egui::Align::Center));
        }
        if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.text.clone_from(&self.mirrored);
        }
        response
    }

    pub(super) fn show_error<T: FromStr<Err: Display>>(&self, ui: &mut Ui) {
        if let (Err(error), false) = (self.text.parse::<T>(), self.text.trim().is_empty()) {
            mistake(ui, &error.to_string());
        }
    }
}

pub(super) fn was_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// A row of a form: its label in a column of its own, then its controls.
pub(super) fn form_row<R>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal(|ui| {
        let used = ui.weak(label).rect.width();
        ui.add_space((52.0 - used).max(0.0));
        controls(ui)
    })
    .inner
}
