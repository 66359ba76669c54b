//! The side panel's page of tools and stamps.

use std::sync::LazyLock;

use egui::{Align, Button, Rect, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};
use gridgame_core::Count;

use super::thumbnails::Thumbnails;
use super::widgets::{self, Emphasis, Field, form_row, hint};
use super::{Scene, actions, icons, status, toolbar};
use crate::command::{Command, Source};
use crate::folder::Preview;
use crate::library::STAMPS;
use crate::platform::IS_BROWSER;
use crate::session::file_name;
use crate::symmetry::Symmetry;
use crate::text;

const COLUMNS: usize = 3;
const GAP: f32 = 2.0;
const PICTURE_HEIGHT: f32 = 52.0;
const CAPTION_HEIGHT: f32 = 34.0;

/// A stamp's name, what it is made from, and how it looks.
type Stamp<'a> = (String, Source, &'a Preview);

static PREVIEWS: LazyLock<Vec<Preview>> = LazyLock::new(|| {
    let documents = STAMPS.iter().map(|stamp| stamp.document());
    documents.map(|document| document.map(|it| Preview::of(&it)).unwrap_or_default()).collect()
});

#[derive(Default)]
pub(super) struct BuildPage {
    turns: Field,
    thumbnails: Thumbnails,
}

impl BuildPage {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        ui.add_space(-8.0);
        drawing(ui, scene);
        self.selection(ui, scene);
        let own = scene.session.stamps.as_ref();
        let files = own.iter().flat_map(|folder| &folder.entries).filter(|entry| !entry.is_folder);
        let files = Vec::from_iter(files.map(|entry| {
            let name = file_name(&entry.path.with_extension(""));
            (name, Source::Listed(entry.path.clone()), &entry.preview)
        }));
        if let Some(folder) = own.filter(|_| !files.is_empty()) {
            widgets::heading(ui, "Your stamps");
            self.stamps(ui, scene, &files);
            let path = text::excerpt(&folder.path.to_string_lossy());
            match IS_BROWSER {
                true => hint(ui, "This browser keeps them. A right click deletes one."),
                false => hint(ui, format!("They are RLE files in {path}")),
            }
        }
        widgets::heading(ui, "Stamps for Life");
        let built_in = STAMPS.iter().zip(&*PREVIEWS);
        let built_in =
            built_in.map(|(it, preview)| (it.name.into(), Source::Pattern(it.name), preview));
        self.stamps(ui, scene, &Vec::from_iter(built_in));
    }

    fn selection(&mut self, ui: &mut Ui, scene: &mut Scene) {
        widgets::heading(ui, "Selection");
        let selection = status::selection(scene.session);
        hint(ui, selection.clone().unwrap_or("Drag with the Select tool (F4) to make one.".into()));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            widgets::icon_actions(ui, scene, &toolbar::TRANSFORMS);
            let more = [(actions::SHRINK, icons::SHRINK), (actions::SAVE_STAMP, icons::STAMP)];
            widgets::icon_actions(ui, scene, &more);
        });
        self.turns.mirror("1".into());
        form_row(ui, "Advance", |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            self.turns.edit(ui, "Turns to advance a part", "1", 52.0);
            let turns = self.turns.value::<Count>().filter(|_| selection.is_some());
            let parts: [(_, fn(_) -> _, _); 2] = [
                ("Inside", Command::Advance, "Plays the selection alone. The turn stays."),
                (
                    "Outside",
                    Command::AdvanceOutside,
                    "Plays all but the selection. The turn stays.",
                ),
            ];
            for (label, command, about) in parts {
                if ui
                    .add_enabled(turns.is_some(), Button::new(label))
                    .on_hover_text(about)
                    .clicked()
                {
                    scene.commands.extend(turns.clone().map(command));
                }
            }
        });
        self.turns.show_error::<Count>(ui);
    }

    fn stamps(&mut self, ui: &mut Ui, scene: &mut Scene, stamps: &[Stamp]) {
        let width = ((ui.available_width() + GAP) / COLUMNS as f32 - GAP).floor();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, GAP);
            for row in stamps.chunks(COLUMNS) {
                ui.horizontal(|ui| {
                    row.iter().for_each(|stamp| self.stamp(ui, scene, stamp, width));
                });
            }
        });
    }

    fn stamp(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        (name, source, preview): &Stamp,
        width: f32,
    ) {
        let size = vec2(width, PICTURE_HEIGHT + CAPTION_HEIGHT + 4.0);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Stamp: {name}")));
        if ui.is_rect_visible(rect) {
            let ink = widgets::ground(ui, &response, Emphasis::Plain);
            let room =
                Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(width - 8.0, PICTURE_HEIGHT));
            if let Some(thumbnail) = &preview.thumbnail {
                self.thumbnails.paint(ui, thumbnail, room, false);
            }
            let mut caption = widgets::truncated(ui, name, TextStyle::Small, ink, width, 2);
            caption.halign = Align::Center;
            let top = room.center_bottom() + vec2(0.0, 3.0);
            ui.painter().galley(top, ui.painter().layout_job(caption), ink);
        }
        // On the desktop they are files like any other.
        if let Some(path) = source.path().filter(|_| IS_BROWSER) {
            response.context_menu(|ui| {
                if ui.button("Delete this stamp").clicked() {
                    scene.send(Command::DeleteStamp(path.into()));
                }
            });
        }
        if widgets::with_preview(response, name, preview, "A click picks it up.").clicked() {
            scene.send(Command::Paste(source.clone()));
        }
    }
}

fn drawing(ui: &mut Ui, scene: &mut Scene) {
    widgets::heading(ui, "Draw");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().interact_size.y = widgets::ICON_BUTTON.y;
        widgets::icon_actions(ui, scene, &toolbar::FIGURES);
        ui.add_space(10.0);
        widgets::action(ui, scene, &actions::FILLED, |ui, mut is_on| {
            ui.checkbox(&mut is_on, actions::FILLED.label).on_hover_text("Rectangles and ellipses")
        });
    });
    widgets::choice(ui, scene, "Symmetry", actions::SYMMETRIES, ui.available_width());
    if scene.session.tab.symmetry.0 != Symmetry::None {
        hint(ui, "About the mark. Choose it again to move that to the middle of the selection.");
    }
}
