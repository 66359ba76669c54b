//! What F1 and About show.

use egui::{Align, Layout, RichText, ScrollArea, Ui};

use super::actions::MENUS;
use super::widgets;

pub(super) const KEYS_WIDTH: f32 = 1080.0;
const SCROLL_BAR: f32 = 14.0;
const COLUMN_WIDTH: f32 = 330.0;

const POINTER: [(&str, &str); 11] = [
    ("Use the tool", "Left button"),
    ("Erase", "Right button"),
    ("Square or circle", "Shift+drag"),
    ("Extend the selection", "Shift+click"),
    ("Paste again and again", "Shift+click"),
    ("Pick a state", "Ctrl+click"),
    ("Choose a state", "0 to 9"),
    ("Zoom", "Wheel or pinch"),
    ("Pan", "Middle button"),
    ("Pan", "Arrow keys"),
    ("Drop a paste or selection", "Esc"),
];

pub(super) fn keys(ui: &mut Ui) {
    ui.heading("Keys");
    let context = ui.ctx().clone();
    let menus = MENUS.iter().map(|&(name, groups)| {
        let actions = groups.iter().flat_map(|group| group.actions).filter_map(|action| {
            let keys = Vec::from_iter(action.shortcuts().flat_map(|it| it.name(&context)).take(2));
            (!keys.is_empty()).then(|| (action.label, keys.join(" or ")))
        });
        (name, actions.collect())
    });
    let canvas = ("Canvas", POINTER.map(|(what, how)| (what, how.to_owned())).to_vec());
    let sections: Vec<(_, Vec<_>)> = menus.chain([canvas]).collect();

    let height = context.content_rect().height() - 170.0;
    ScrollArea::vertical()
        .auto_shrink([false, true])
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(28.0, 1.0);
            ui.spacing_mut().interact_size.y = 19.0;
            ui.set_width(ui.available_width() - SCROLL_BAR);
            ui.columns((ui.available_width() / COLUMN_WIDTH).max(1.0) as usize, |columns| {
                for (name, keys) in &sections {
                    let shortest = columns
                        .iter_mut()
                        .min_by(|a, b| a.min_rect().height().total_cmp(&b.min_rect().height()));
                    shortest.into_iter().for_each(|ui| section(ui, name, keys));
                }
            });
        });
}

fn section(ui: &mut Ui, name: &str, keys: &[(&str, String)]) {
    widgets::heading(ui, name);
    for (what, key) in keys {
        ui.horizontal(|ui| {
            ui.label(what.trim_end_matches('…'));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(RichText::new(key).monospace().size(12.0).weak())
            });
        });
    }
}

pub(super) fn about(ui: &mut Ui) {
    ui.heading(concat!("gridgame ", env!("CARGO_PKG_VERSION")));
    ui.label(
        "In each turn of the Grid Game, every cell counts its live neighbours, 0 to 8, and \
         becomes what the rule with that number says: alive or dead. What is the grid after k turns?",
    );
    ui.label(
        "Let a cell's own state matter too, and the same game is Conway's Life and all its kin. \
         More states and wider neighbourhoods give Generations, Larger than Life and rule tables.",
    );
    widgets::hint(ui, concat!("Licence: ", env!("CARGO_PKG_LICENSE")));
}
