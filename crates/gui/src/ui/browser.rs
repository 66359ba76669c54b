//! The side panel's list of the patterns in a folder.

use std::path::PathBuf;

use egui::{Label, Rect, Role, ScrollArea, Sense, TextStyle, Ui, Vec2, WidgetInfo, vec2};
use gridgame_formats::golly_patterns;

use super::thumbnails::Thumbnails;
use super::widgets::{self, Emphasis, hint};
use super::{Scene, icons};
use crate::command::{Command, Purpose, Source};
use crate::folder::{Entry, Folder};
use crate::session::file_name;
use crate::text;

const FOLDER_HEIGHT: f32 = 28.0;
const FILE_HEIGHT: f32 = 72.0;
const PADDING: f32 = 5.0;

#[derive(Default)]
pub(super) struct Browser {
    thumbnails: Thumbnails,
    /// Golly's collection, once it has been looked for.
    golly: Option<Option<PathBuf>>,
}

impl Browser {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene, folder: &Folder) {
        self.places(ui, scene, folder);
        if let Some(failure) = &folder.failure {
            return widgets::mistake(ui, &format!("this folder cannot be read: {failure}"));
        } else if folder.entries.is_empty() && !folder.is_reading() {
            return hint(ui, "There are no patterns here. Choose another folder.");
        }
        let list = ScrollArea::vertical().id_salt(&folder.path).auto_shrink(false);
        list.show_viewport(ui, |ui, visible| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let (corner, mut top) = (ui.min_rect().min, 0.0);
            for entry in &folder.entries {
                let height = if entry.is_folder { FOLDER_HEIGHT } else { FILE_HEIGHT };
                // One more on each side, so that Tab can go on to it.
                if visible.y_range().expand(FILE_HEIGHT).intersects((top..=top + height).into()) {
                    let size = vec2(ui.available_width(), height);
                    self.entry(
                        ui,
                        scene,
                        entry,
                        Rect::from_min_size(corner + vec2(0.0, top), size),
                    );
                }
                top += height;
            }
            ui.set_min_height(top);
        });
    }

    fn places(&mut self, ui: &mut Ui, scene: &mut Scene, folder: &Folder) {
        let browse = |path: PathBuf| Command::UseFile(Purpose::Browse, path);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let parent = folder.path.parent().filter(|_| folder.path.file_name().is_some());
            if ui.add_enabled(parent.is_some(), egui::Button::new("Up")).clicked() {
                scene.commands.extend(parent.map(Into::into).map(browse));
            }
            if ui.button("Choose…").clicked() {
                scene.send(Command::Choose(Purpose::Browse));
            }
            if let Some(golly) = self.golly.get_or_insert_with(golly_patterns)
                && ui.button("Golly's").on_hover_text("The patterns that came with Golly").clicked()
            {
                scene.send(browse(golly.clone()));
            }
        });
        // A page has the files that it was given in a folder without a name.
        let name = Some(file_name(&folder.path)).filter(|name| !["", "."].contains(&&**name));
        ui.add(Label::new(name.unwrap_or("Your files".into())).truncate())
            .on_hover_text(text::excerpt(&folder.path.to_string_lossy()));
    }

    fn entry(&mut self, ui: &mut Ui, scene: &mut Scene, entry: &Entry, rect: Rect) {
        let (Entry { path, is_folder, preview }, palette) = (entry, scene.palette);
        let (name, is_open) =
            (file_name(path), scene.session.tab.sheet.origin.as_ref() == Some(path));
        let row = ui.interact(rect, ui.scope_id().with(path), Sense::click());
        row.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, &name));
        if row.gained_focus() {
            row.scroll_to_me(None);
        }
        let ink = widgets::ground(ui, &row, Emphasis::chosen_if(is_open));
        let side = rect.height() - 2.0 * PADDING;
        let picture = Rect::from_min_size(rect.min + Vec2::splat(PADDING), Vec2::splat(side));
        match &preview.thumbnail {
            Some(thumbnail) => self.thumbnails.paint(ui, thumbnail, picture, false),
            None if *is_folder => {
                icons::FOLDER.paint(ui.painter(), picture.center(), palette.accent);
            }
            None => _ = ui.painter().rect_filled(picture, 0, palette.control),
        }
        let mut corner = picture.right_top() + vec2(8.0, 0.0);
        let width = rect.right() - corner.x - PADDING;
        let comments = preview.comments.replace('\n', " ");
        let summary_lines = if comments.is_empty() { 3 } else { 1 };
        for (text, style, colour, lines) in [
            (&name, TextStyle::Body, ink, 1),
            (&preview.summary, TextStyle::Small, palette.accent, summary_lines),
            (&comments, TextStyle::Small, palette.faint, 2),
        ] {
            let text = widgets::truncated(ui, text, style, colour, width, lines);
            let text = ui.painter().layout_job(text);
            let height = text.size().y;
            ui.painter().galley(corner, text, colour);
            corner.y += height;
        }
        if *is_folder {
            scene
                .commands
                .extend(row.clicked().then(|| Command::UseFile(Purpose::Browse, path.clone())));
        } else if row.clicked() {
            scene.send(Command::Open(Source::Listed(path.clone())));
        } else if row.secondary_clicked() {
            scene.send(Command::Paste(Source::Listed(path.clone())));
        } else {
            widgets::with_preview(
                row,
                &name,
                preview,
                "A click opens it, and a right click pastes it.",
            );
        }
    }
}
