//! The controls for a world's edges and size.

use egui::{Align, Button, ComboBox, DragValue, Layout, Ui};
use gridgame_core::{Axis, Edges, Rect, limits};

use super::Scene;
use super::widgets::{self, form_row};
use crate::command::{Command, Shape};
use crate::edit;

/// The room that a pattern from the open plane gets on a strip.
const STRIP_MARGIN: u64 = 32;

/// The side panel's section.
#[derive(Default)]
pub(super) struct GridSection {
    /// What is being typed, and the world's own shape when that began.
    typed: Option<(Shape, Shape)>,
}

impl GridSection {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        widgets::heading(ui, "Grid");
        let universe = &scene.session.tab.work.now.universe;
        let own = Shape { size: universe.size(), edges: universe.edges() };
        let breadths = || {
            let Rect { width, height, .. } = edit::everything(universe).unwrap_or_default();
            let margin = if own.size.is_some() { 0 } else { STRIP_MARGIN };
            [width, height].map(|side| side.saturating_add(margin))
        };
        let mut edges = own.edges;
        if form_row(ui, "Edges", |ui| edges_choice(ui, &mut edges, breadths)) {
            scene.send(Command::Reshape(Shape { size: None, edges }));
        }
        if own.edges == Edges::Open {
            return;
        }
        self.typed.take_if(|(_, mirrored)| *mirrored != own);
        let (typed, _) = self.typed.get_or_insert((own, own));
        form_row(ui, "Size", |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 6.0;
            size_fields(ui, typed);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add_enabled(*typed != own, Button::new("Resize")).clicked() {
                    scene.send(Command::Reshape(*typed));
                }
            });
        });
    }
}

/// The width and height of a grid, or the breadth of a strip.
pub(super) fn size_fields(ui: &mut Ui, Shape { size, edges }: &mut Shape) {
    let side = |ui: &mut Ui, field: DragValue, name: &str| {
        ui.add(field.range(1..=limits::MAX_SIDE).clamp_existing_to_range(false))
            .accessible_name(name);
    };
    match (edges, size) {
        (Edges::Strip { breadth, .. }, _) => {
            side(ui, DragValue::new(breadth), "Breadth");
            ui.weak("across");
        }
        (_, Some((width, height))) => {
            side(ui, DragValue::new(width), "Width");
            ui.weak("×");
            side(ui, DragValue::new(height), "Height");
        }
        (_, None) => {}
    }
}

/// Returns whether other edges were chosen. `sides` gives the width and height that a new strip
/// takes its breadth from.
pub(super) fn edges_choice(
    ui: &mut Ui,
    edges: &mut Edges,
    sides: impl FnOnce() -> [u64; 2],
) -> bool {
    let before = *edges;
    let choices = |ui: &mut Ui| {
        let [width, height] = sides().map(|side| side.clamp(1, limits::MAX_SIDE) as u32);
        let strip = |along, breadth, wraps| match before {
            Edges::Strip { along: own, breadth, .. } if own == along => {
                Edges::Strip { along, breadth, wraps }
            }
            _ => Edges::Strip { along, breadth, wraps },
        };
        for choice in [
            Edges::Dead,
            Edges::Wrap,
            Edges::Open,
            Edges::KleinBottle { twisted: Axis::X, shifted: false },
            Edges::CrossSurface,
            Edges::Sphere,
            strip(Axis::X, height, false),
            strip(Axis::Y, width, false),
            strip(Axis::X, height, true),
            strip(Axis::Y, width, true),
        ] {
            ui.selectable_value(edges, choice, edges_name(choice));
        }
    };
    let choice = ComboBox::from_id_salt("edges")
        .width(ui.available_width())
        .selected_text(edges_name(before));
    choice.show_ui(ui, choices).response.accessible_name("Edges");
    *edges != before
}

fn edges_name(edges: Edges) -> &'static str {
    match edges {
        Edges::Dead => "Dead: nothing beyond",
        Edges::Wrap => "Wrap: a torus",
        Edges::Open => "Open: an endless plane",
        Edges::ShiftedTorus { .. } => "Shifted torus",
        Edges::KleinBottle { .. } => "Klein bottle",
        Edges::CrossSurface => "Cross-surface",
        Edges::Sphere => "Sphere",
        Edges::Strip { along: Axis::X, wraps: false, .. } => "Strip, endlessly wide",
        Edges::Strip { along: Axis::Y, wraps: false, .. } => "Strip, endlessly tall",
        Edges::Strip { along: Axis::X, wraps: true, .. } => "Tube, endlessly wide",
        Edges::Strip { along: Axis::Y, wraps: true, .. } => "Tube, endlessly tall",
        other => other.name(),
    }
}
