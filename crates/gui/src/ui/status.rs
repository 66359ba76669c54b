//! The status bar.

use egui::{Align, Label, Layout, RichText, Ui};

use super::Scene;
use crate::camera::{Cell, Viewport};
use crate::session::Session;
use crate::{states, text};

pub(super) fn show(ui: &mut Ui, scene: &Scene, hovered: Option<Cell>) {
    let session = scene.session;
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 18.0;
        for (name, count) in
            [("Turn", session.shown().turn()), ("Population", &session.shown().population)]
        {
            let figure = ui.label(format!("{name} {}", text::number(count)));
            if count.to_u64().is_none_or(|small| small >= 10u64.pow(18)) {
                figure.on_hover_text(count.to_string());
            }
        }
        ui.weak(match session.rate() {
            Some(rate) => format!("{} turns/s", text::roughly(rate)),
            None if session.is_running() => "Running".into(),
            None => "Paused".into(),
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.weak(scale(session.camera().viewport())).on_hover_text("Cells to pixels");
            if let Some([x, y]) = hovered {
                let universe = &session.shown().universe;
                ui.label(match universe.automaton() {
                    automaton if automaton.states() > 2 => {
                        format!(
                            "x {x}, y {y}: state {}",
                            states::label(&automaton, universe.get(x, y))
                        )
                    }
                    _ => format!("x {x}, y {y}"),
                });
            }
            if let Some(selection) = selection(session) {
                ui.add(
                    Label::new(RichText::new(format!("Selection {selection}")).weak()).truncate(),
                );
            }
            if let Some(repetition) = session.repetition() {
                let label =
                    Label::new(RichText::new(repetition).color(scene.palette.good)).truncate();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label));
            }
        });
    });
}

/// Its size and population.
pub(super) fn selection(session: &Session) -> Option<String> {
    let rect = session.selection()?;
    let population =
        session.selected_population().map(|count| format!(", population {}", text::number(count)));
    Some(format!("{} × {}{}", rect.width, rect.height, population.unwrap_or_default()))
}

fn scale(Viewport { scale, block, .. }: Viewport) -> String {
    match scale {
        0 => format!("1:{block}"),
        1..=10 => format!("{}:1", 1 << scale),
        _ => format!("2^{scale}:1"),
    }
}
