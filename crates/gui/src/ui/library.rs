//! The lists of well-known patterns and of examples.

use egui::{Atom, Button, CollapsingHeader, Frame, Margin, Response, TextEdit, Ui, vec2};
use gridgame_formats::Document;

use super::{Scene, icons, widgets};
use crate::command::{Command, Source};
use crate::library::{EXAMPLES, SHELVES};
use crate::text;

fn entry(ui: &mut Ui, name: &str, is_open: bool) -> Response {
    ui.add(
        Button::selectable(is_open, (name, Atom::grow()))
            .min_size(vec2(ui.available_width(), 0.0))
            .truncate(),
    )
}

/// What is said under the entry that is open.
fn details(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::new().inner_margin(Margin::symmetric(10, 6)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        contents(ui);
    });
}

pub(super) fn patterns(ui: &mut Ui, scene: &mut Scene) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for (shelf, entries) in SHELVES {
        widgets::heading(ui, shelf);
        ui.add_space(4.0);
        for pattern in entries {
            let is_open = scene.session.title() == pattern.name;
            if entry(ui, pattern.name, is_open).on_hover_text(pattern.about).clicked() {
                scene.send(Command::Open(Source::Pattern(pattern.name)));
            }
            if is_open {
                details(ui, |ui| widgets::hint(ui, pattern.about));
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Examples {
    search: String,
}

impl Examples {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let checked = &scene.session.examples_checked;
        let matching = checked.iter().filter(|&&matches| matches).count();
        let so_far = if checked.len() < EXAMPLES.len() { " so far" } else { "" };
        widgets::hint(
            ui,
            format!(
                "Puzzles with known answers. Played here{so_far}, {matching} of {} give their expected grid.",
                checked.len()
            ),
        );
        let search =
            TextEdit::singleline(&mut self.search).hint_text("Search").margin(vec2(6.0, 4.0));
        ui.add(search.desired_width(f32::INFINITY)).accessible_name("Search");

        let wanted = self.search.trim().to_lowercase().replace(' ', "-");
        let found: Vec<_> = EXAMPLES
            .iter()
            .enumerate()
            .filter(|(_, example)| name(example).contains(&wanted))
            .collect();
        ui.spacing_mut().item_spacing.y = 0.0;
        for group in found.chunk_by(|(_, a), (_, b)| group_and_case(a).0 == group_and_case(b).0) {
            let (first, title) = (group[0].0, group_and_case(group[0].1).0.replace('-', " "));
            let header = CollapsingHeader::new(text::capitalised(&title))
                .default_open(first == 0)
                .open((!wanted.is_empty()).then_some(true));
            header.show(ui, |ui| {
                for &(index, document) in group {
                    example(ui, scene, index, document);
                }
            });
        }
    }
}

fn name(example: &Document) -> &str {
    example.details.name.as_deref().unwrap_or_default()
}

/// An example is named `group/case`.
fn group_and_case(example: &Document) -> (&str, &str) {
    name(example).split_once('/').unwrap_or(("other", name(example)))
}

fn example(ui: &mut Ui, scene: &mut Scene, index: usize, example: &Document) {
    let (session, about) =
        (scene.session, example.details.description.as_deref().unwrap_or_default());
    let is_open = session.title() == name(example);
    let row = entry(ui, group_and_case(example).1, is_open);
    let mark = row.rect.right_center() - vec2(14.0, 0.0);
    match session.examples_checked.get(index) {
        Some(true) => icons::TICK.paint(ui.painter(), mark, scene.palette.good),
        Some(false) => icons::CROSS.paint(ui.painter(), mark, scene.palette.bad),
        None => {}
    }
    if row.on_hover_text(about).clicked() {
        scene.send(Command::Open(Source::Example(index)));
    }
    if let Some(turn) = session.tab.expected_turn().filter(|_| is_open) {
        details(ui, |ui| {
            widgets::hint(ui, about);
            if session.matches_expected().is_some() {
                expectation(ui, scene);
            } else if ui.button(format!("Go to turn {}", text::number(&turn))).clicked() {
                scene.send(Command::GoTo(turn));
            }
        });
    }
}

/// Whether the grid is the one that the puzzle expects.
pub(super) fn expectation(ui: &mut Ui, scene: &Scene) {
    let Some(turn) = scene.session.tab.expected_turn() else {
        return;
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let (icon, colour, message) = match scene.session.matches_expected() {
            Some(true) => (icons::TICK, scene.palette.good, "Matches the expected grid"),
            Some(false) => (icons::CROSS, scene.palette.bad, "Differs from the expected grid"),
            None => {
                return widgets::hint(
                    ui,
                    format!("The answer is checked at turn {}.", text::number(&turn)),
                );
            }
        };
        widgets::icon(ui, &icon, colour);
        ui.colored_label(colour, message);
    });
}
