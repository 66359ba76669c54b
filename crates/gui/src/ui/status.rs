//! The status bar.

use egui::{Align, Label, Layout, RichText, Ui};

use super::{Scene, layout};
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
        if layout::is_narrow(ui.ctx()) {
            return;
        }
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

/// For those who cannot see the canvas of a page.
#[cfg(target_family = "wasm")]
pub(super) fn in_words(session: &Session) -> String {
    use crate::prompt::{Dialog, Notice};
    let (turn, population) = (session.shown().turn(), &session.shown().population);
    let state = match () {
        () if session.is_running() => "running",
        () if session.is_stoppable_work() => "working",
        () => "paused",
    };
    let message = match (session.dialog(), session.notice()) {
        (Some(Dialog::Error { title, report, .. }), _) => format!("{title}: {report}"),
        (Some(_), _) => "A dialog is open".into(),
        (_, Some(Notice::Info(text) | Notice::Warning(text))) => text.clone(),
        _ => String::new(),
    };
    let [turn, population] = [turn, population].map(text::number);
    format!("Turn {turn}, population {population}, {state}. {message}")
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
