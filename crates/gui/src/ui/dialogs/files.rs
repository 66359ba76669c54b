//! The dialogs about files and folders, and about what went wrong with one.

use std::path::{Path, PathBuf};

use egui::{Atom, Button, Frame, Label, RichText, ScrollArea, Ui, vec2};

use super::{Dialogs, cancel};
use crate::command::{Command, Purpose, Source};
use crate::platform::{IS_BROWSER, files};
use crate::text;
use crate::ui::widgets::{self, hint};
use crate::ui::{Scene, host};

const MEMBER_HEIGHT: f32 = 24.0;
const MOST_LISTED: usize = 8;

impl Dialogs {
    pub(super) fn path(&mut self, ui: &mut Ui, scene: &mut Scene, purpose: &Purpose) {
        ui.heading(purpose.title());
        let suggestion = expanded(scene.session.suggested_path(purpose));
        self.field.mirror(suggestion.to_string_lossy().into_owned());
        // A download has only a name.
        let (name, prompt) =
            if IS_BROWSER { ("Name", "The file's name") } else { ("Path", "The file's path") };
        self.field.edit(ui, name, prompt, ui.available_width());

        let wants_folder = matches!(purpose, Purpose::RuleFolder | Purpose::Browse);
        let path = self
            .field
            .value()
            .map(expanded)
            .filter(|path| !path.as_os_str().is_empty() && files::is_dir(path) == wants_folder);
        let verb = match purpose {
            Purpose::Open => "Open",
            Purpose::RuleFolder | Purpose::Browse => "Choose",
            _ if IS_BROWSER => "Download",
            _ if path.as_ref().is_some_and(|path| files::is_taken(path)) => {
                ui.colored_label(scene.palette.bad, "This file exists, and will be replaced.");
                "Replace"
            }
            _ => "Save",
        };
        match purpose {
            Purpose::Open => {
                hint(ui, "Any puzzle, table or pattern. A file can also be dropped on the window.");
            }
            Purpose::Save => hint(
                ui,
                format!(
                    "The ending chooses the format: {}. Add .gz to compress it.",
                    host::saved_extensions().join(", ")
                ),
            ),
            Purpose::RuleFolder => hint(ui, "A folder that holds .rule, .table or .tree files."),
            Purpose::Browse | Purpose::Png | Purpose::Gif { .. } => {}
        }
        let commands = path.map(|path| Command::UseFile(purpose.clone(), path));
        self.answers(ui, scene, [(verb, commands.into_iter().collect()), cancel()]);
    }

    pub(super) fn unsaved(&self, ui: &mut Ui, scene: &mut Scene) {
        ui.heading("Save your changes?");
        ui.label(format!("“{}” has changes that are not saved.", scene.session.title()));
        let work = &scene.session.tab.work;
        if let Some(later) = work.timeline.change_after(work.now.turn()) {
            let turn = text::number(later.turn());
            hint(
                ui,
                format!("Save writes the turn on the screen, so not the edit at turn {turn}."),
            );
        }
        let (save, discard) = (vec![Command::Save], vec![Command::Discard]);
        self.answers(ui, scene, [("Save", save), ("Discard", discard), cancel()]);
    }

    pub(super) fn replace(&self, ui: &mut Ui, scene: &mut Scene, losses: &[String]) {
        ui.heading("Save under a new name?");
        ui.label(format!("Saving to “{}” would lose something.", scene.session.title()));
        for loss in losses.iter().take(MOST_LISTED) {
            ui.weak(format!("• {}", text::capitalised(&text::excerpt(loss))));
        }
        let (rename, replace) = (vec![Command::Choose(Purpose::Save)], vec![Command::Overwrite]);
        self.answers(ui, scene, [("Save as…", rename), ("Replace", replace), cancel()]);
    }

    pub(super) fn recover(&self, ui: &mut Ui, scene: &mut Scene, titles: &[String]) {
        ui.heading("Restore your work?");
        ui.label(match titles {
            [title] => format!("gridgame ended last time before “{title}” was saved."),
            _ => format!("gridgame ended last time with {} tabs open.", titles.len()),
        });
        if titles.len() > 1 {
            let more = if titles.len() > MOST_LISTED { ", and more" } else { "" };
            ui.weak(format!("{}{more}", titles[..titles.len().min(MOST_LISTED)].join(", ")));
        }
        let [restore, discard, later] =
            [Command::Restore, Command::Discard, Command::Dismiss].map(|it| vec![it]);
        self.answers(ui, scene, [("Restore", restore), ("Discard", discard), ("Later", later)]);
    }

    pub(super) fn stamp(&mut self, ui: &mut Ui, scene: &mut Scene) {
        ui.heading("Save as a stamp");
        self.field.edit(ui, "Name of the stamp", "Its name", ui.available_width());
        let (name, path) = (self.field.text(), scene.session.stamp_path(self.field.text()));
        let exists = path.as_ref().is_ok_and(|path| files::is_taken(path));
        match &path {
            Err(cause) if !name.is_empty() => widgets::mistake(ui, cause),
            _ if exists => widgets::mistake(ui, "this stamp exists, and will be replaced."),
            _ => hint(ui, "The selection is kept as an RLE file, and listed under Build."),
        }
        let save = path.map(|_| vec![Command::Dismiss, Command::SaveStamp(name.into())]);
        let verb = if exists { "Replace" } else { "Save" };
        self.answers(ui, scene, [(verb, save.unwrap_or_default()), cancel()]);
    }

    pub(super) fn members(&self, ui: &mut Ui, scene: &mut Scene, zip: &Path, names: &[String]) {
        ui.heading("Which pattern?");
        ui.label(format!("This zip holds {} patterns. Click the one to open.", names.len()));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let list = ScrollArea::vertical().max_height(10.5 * MEMBER_HEIGHT);
            list.show_rows(ui, MEMBER_HEIGHT, names.len(), |ui, visible| {
                for name in &names[visible] {
                    let row = Button::selectable(false, (text::excerpt(name), Atom::grow()));
                    let row = row.min_size(vec2(ui.available_width(), MEMBER_HEIGHT)).truncate();
                    if ui.add(row).clicked() {
                        scene.send(Command::Dismiss);
                        scene.send(Command::Open(Source::Member(zip.into(), name.clone())));
                    }
                }
            });
        });
        self.answers(ui, scene, [cancel()]);
    }

    pub(super) fn rule_folder(&self, ui: &mut Ui, scene: &mut Scene) {
        ui.heading("Rule folder");
        let folder = scene.session.preferences.rule_folder.as_ref();
        match folder {
            Some(folder) => ui.monospace(text::excerpt(&folder.to_string_lossy())),
            None => ui.label("None is chosen."),
        };
        let places = match IS_BROWSER {
            true => {
                "among the files that were opened or dropped, in this folder, and among the built-in rules"
            }
            false => {
                "beside the open file, in this folder, in those of GRIDGAME_RULES, among the built-in rules, and then in an installed Golly"
            }
        };
        hint(ui, format!("A rule's name is looked up {places}."));
        let forget = folder.map(|_| Command::ForgetRuleFolder).into_iter().collect();
        let close = vec![Command::Dismiss];
        self.answers(
            ui,
            scene,
            [("Choose…", choose_folder()), ("Forget", forget), ("Close", close)],
        );
    }

    pub(super) fn error(
        &self,
        ui: &mut Ui,
        scene: &mut Scene,
        title: &str,
        report: &str,
        lacks_rule: bool,
    ) {
        explain(ui, title, report);
        if lacks_rule {
            if IS_BROWSER {
                ui.label("In a browser, pick or drop the rule's file together with the pattern.");
            }
            self.answers(ui, scene, [("Choose a rule folder…", choose_folder()), cancel()]);
        } else {
            self.answers(ui, scene, [("OK", vec![Command::Dismiss])]);
        }
    }
}

fn choose_folder() -> Vec<Command> {
    vec![Command::Choose(Purpose::RuleFolder)]
}

/// No shell stands between the user and this path, so `~` is read here. A download has no folder.
fn expanded(path: PathBuf) -> PathBuf {
    if IS_BROWSER {
        return path.file_name().unwrap_or_default().into();
    }
    path.strip_prefix("~")
        .ok()
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)))
        .unwrap_or(path)
}

fn explain(ui: &mut Ui, title: &str, report: &str) {
    let (report, advice) = report.split_once("\nhint: ").unwrap_or((report, ""));
    let (cause, details) = report.split_once('\n').unwrap_or((report, ""));
    ui.heading(title);
    ui.add(Label::new(text::capitalised(cause)).selectable(true));
    if !details.trim().is_empty() {
        Frame::new().fill(widgets::palette(ui).field).inner_margin(8).corner_radius(5).show(
            ui,
            |ui| {
                ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
                    ui.add(
                        Label::new(RichText::new(details.trim_end()).monospace())
                            .extend()
                            .selectable(true),
                    );
                });
            },
        );
    }
    if !advice.is_empty() {
        ui.weak(text::capitalised(advice.trim_end()));
    }
}
