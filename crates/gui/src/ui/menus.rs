//! The menu bar.

use egui::{Atom, Button, IdSalt, MenuBar, RichText, ScrollArea, Ui, Vec2};
use gridgame_formats::printable;

use super::action::{Action, Shortcut};
use super::actions::{Group, MENUS};
use super::{Scene, icons, keys};
use crate::command::{Command, Source};

pub(super) fn show(ui: &mut Ui, scene: &mut Scene) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.x = 0.0;
        for (name, groups) in MENUS {
            ui.menu_button(name, |ui| {
                list(ui, |ui| {
                    for (index, group) in groups.iter().enumerate() {
                        let items =
                            |ui: &mut Ui| group.actions.iter().for_each(|it| item(ui, scene, it));
                        show_group(ui, group, index > 0, items);
                        if (name, index) == ("File", 0) {
                            recent_files(ui, scene);
                        }
                    }
                });
            });
        }
    });
}

/// In a low window it scrolls.
pub(super) fn list(ui: &mut Ui, items: impl FnOnce(&mut Ui)) {
    ui.set_min_width(250.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 23.0;
    let height = ui.ctx().content_rect().height() - 50.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, items);
}

fn show_group(ui: &mut Ui, group: &Group, follows_another: bool, mut items: impl FnMut(&mut Ui)) {
    if let Some(name) = group.submenu {
        ui.menu_button((tick_room(), name), |ui| list(ui, items));
    } else {
        follows_another.then(|| ui.separator());
        items(ui);
    }
}

fn tick() -> IdSalt {
    IdSalt::new("tick")
}

/// The room for a tick, before an item's name.
fn tick_room() -> Atom<'static> {
    Atom::custom(tick(), Vec2::splat(16.0))
}

fn item(ui: &mut Ui, scene: &mut Scene, action: &Action) {
    let command = action.command(scene.session);
    let key = match action.shortcut {
        Shortcut::Symbol(digit) if keys::state_of(digit, scene.session).is_some() => None,
        shortcut => shortcut.name(ui.ctx()),
    };
    let key = RichText::new(key.unwrap_or_default()).small();
    let button = Button::new((tick_room(), action.label)).shortcut_text(key);
    let shown = ui.add_enabled_ui(command.is_some(), |ui| button.atom_ui(ui)).inner;
    if let Some(rect) = shown.rect(tick()).filter(|_| action.is_on(scene.session)) {
        icons::TICK.paint(ui.painter(), rect.center(), scene.palette.accent);
    }
    scene.commands.extend(command.filter(|_| shown.response.clicked()));
    if let Some(objection) = action.objection(scene.session) {
        shown.response.on_disabled_hover_text(objection);
    }
}

fn recent_files(ui: &mut Ui, scene: &mut Scene) {
    let recent = &scene.session.preferences.recent;
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button((tick_room(), "Open recent"), |ui| {
            for path in recent {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if ui
                    .button(printable(&name))
                    .on_hover_text(printable(&path.to_string_lossy()))
                    .clicked()
                {
                    scene.send(Command::Open(Source::File(path.clone())));
                }
            }
        });
    });
}
