//! The lines that float over the canvas: notices, progress and what the pointer is on.

use std::time::Duration;

use egui::{Align2, Area, Color32, Frame, Id, Label, Margin, Order, ProgressBar, Rect, Ui, vec2};
use web_time::Instant;

use crate::command::{Command, Page, Tool};
use crate::prompt::Notice;
use crate::text;
use crate::timeline::plotted;
use crate::ui::widgets::{self, Emphasis};
use crate::ui::{Scene, actions, icons, layout, toolbar};
use crate::verdict::Verdict;

const INFO_TIME: Duration = Duration::from_secs(4);
const WARNING_TIME: Duration = Duration::from_secs(12);

/// A jump that takes less is not announced.
const UNNOTICED_JUMP: Duration = Duration::from_millis(300);

const MARGIN: f32 = 12.0;
const HEIGHT_FOR_PASTE_HINT: f32 = 360.0;

const FIRST_STEPS: &str =
    "Space steps, Enter runs and F1 lists the keys. Click a cell to change it.";
const FIRST_TOUCHES: &str = "Tap a cell to change it. The rules and k are under Game.";

#[derive(Default)]
pub(super) struct Messages {
    /// The notice that is shown, and since when.
    notice: Option<(Notice, Instant)>,
    jumping_since: Option<Instant>,
    /// Whether the user has done anything yet.
    has_moved: bool,
}

impl Messages {
    pub(super) fn without_first_steps() -> Self {
        Self { has_moved: true, ..Self::default() }
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        scene: &mut Scene,
        canvas: Rect,
        verdict: Option<Verdict>,
    ) {
        let session = scene.session;
        self.has_moved |= session.tab.history.can_undo()
            || session.selection().is_some()
            || session.page != Page::Game;
        let is_phone = layout::is_phone(ui.ctx());
        let hint = if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            Some("Drop the file to open it".to_owned())
        } else if session.floating.is_some() {
            let how = match is_phone {
                true => "Drag the cells, and tap to paste them.",
                false => "Click to paste, or Shift+click for several. Shift+arrows nudge.",
            };
            (canvas.height() > HEIGHT_FOR_PASTE_HINT).then(|| how.into())
        } else if session.tool() == Tool::Pick {
            Some("Click a cell to draw with its state".to_owned())
        } else {
            let is_newcomer = !self.has_moved
                && session.dialog().is_none()
                && session.notice().is_none()
                && !(is_phone && session.appearance().side_panel);
            let first_steps = if is_phone { FIRST_TOUCHES } else { FIRST_STEPS };
            verdict
                .map(|verdict| verdict.sentence())
                .or_else(|| is_newcomer.then(|| first_steps.into()))
        };
        let above = match &session.floating {
            Some(floating) => paste_controls(ui, scene, canvas, floating.phase),
            None => canvas,
        };
        if let Some(hint) = hint {
            paint_hint(ui, scene, above, hint);
        }
        self.jumping_since =
            session.target().map(|_| self.jumping_since.unwrap_or_else(Instant::now));
        if let Some((label, share)) = self.progress(scene) {
            card(ui, "progress", Align2::CENTER_TOP, canvas, |ui| {
                progress(ui, scene, label, share);
            });
        } else {
            self.notice(ui, scene, canvas);
        }
    }

    fn progress(&self, scene: &Scene) -> Option<(String, Option<f64>)> {
        let session = scene.session;
        if let Some(activity) = session.activity().filter(|activity| activity.is_noticeable) {
            return Some((format!("{}…", activity.label), activity.progress));
        }
        let target = session
            .target()
            .filter(|_| self.jumping_since.is_some_and(|since| since.elapsed() > UNNOTICED_JUMP))?;
        let turn = session.tab.work.now.turn();
        let seconds = session.rate().map(|rate| plotted(&target.saturating_sub(turn)) / rate);
        let left = seconds
            .filter(|seconds| seconds.is_finite())
            .map(|seconds| format!(", {} left", text::duration(seconds)));
        Some((
            format!("Going to turn {}{}", text::number(target), left.unwrap_or_default()),
            Some(plotted(turn) / plotted(target)),
        ))
    }

    fn notice(&mut self, ui: &Ui, scene: &mut Scene, canvas: Rect) {
        self.notice.take_if(|(shown, _)| Some(&*shown) != scene.session.notice());
        let Some(notice) = scene.session.notice() else {
            return;
        };
        let (message, colour, time) = match notice {
            Notice::Info(message) => (message, scene.palette.text, INFO_TIME),
            Notice::Warning(message) => (message, scene.palette.bad, WARNING_TIME),
        };
        let (_, since) = self.notice.get_or_insert_with(|| (notice.clone(), Instant::now()));
        let left = time.saturating_sub(since.elapsed());
        ui.ctx().request_repaint_after(left);
        let is_closed = card(ui, "notice", Align2::CENTER_TOP, canvas, |ui| {
            wrapped(ui, message, colour, canvas.width() - 6.0 * MARGIN - widgets::ICON_BUTTON.x);
            widgets::icon_button(ui, &icons::CROSS, "Dismiss", Emphasis::Plain).clicked()
        });
        if is_closed || left.is_zero() {
            scene.send(Command::Notify(None));
        }
    }
}

fn wrapped(ui: &mut Ui, text: &str, colour: Color32, width: f32) {
    let font = egui::TextStyle::Body.resolve(ui.style());
    ui.add(Label::new(ui.painter().layout(text.to_owned(), font, colour, width)));
}

/// Returns the part of the canvas above them.
fn paste_controls(ui: &Ui, scene: &mut Scene, canvas: Rect, phase: u64) -> Rect {
    let top = card(ui, "paste", Align2::CENTER_BOTTOM, canvas, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.add_space(-8.0);
        widgets::icon_actions(ui, scene, &toolbar::TRANSFORMS);
        widgets::icon_actions(ui, scene, &[(actions::REWIND, icons::STEP_BACK)]);
        ui.label(text::brief(&phase.into()))
            .on_hover_text("The phase: turns since it was picked up");
        widgets::icon_actions(ui, scene, &[(actions::ADVANCE, icons::STEP)]);
        widgets::choice(ui, scene, "Paste mode", actions::PASTE_MODES, 56.0);
        let cancel = widgets::icon_button(ui, &icons::CROSS, "Cancel the paste", Emphasis::Plain);
        if cancel.on_hover_text("Cancel the paste (Esc)").clicked() {
            scene.send(Command::Cancel);
        }
        ui.min_rect().top()
    });
    canvas.with_max_y(top)
}

fn card<R>(
    ui: &Ui,
    name: &str,
    side: Align2,
    canvas: Rect,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let area = Area::new(Id::unique(name))
        .order(Order::Middle)
        .pivot(side)
        .fixed_pos(side.pos_in_rect(&canvas.shrink(MARGIN)));
    let frame =
        Frame::popup(ui.style()).inner_margin(Margin { left: 14, right: 6, top: 4, bottom: 4 });
    area.show(ui.ctx(), |ui| {
        frame
            .show(ui, |ui| {
                ui.spacing_mut().interact_size.y = widgets::ICON_BUTTON.y;
                ui.horizontal(contents).inner
            })
            .inner
    })
    .inner
}

fn progress(ui: &mut Ui, scene: &mut Scene, label: String, share: Option<f64>) {
    ui.add(Label::new(label).extend());
    if let Some(share) = share {
        ui.visuals_mut().extreme_bg_color = scene.palette.hovered;
        ui.add(
            ProgressBar::new(share as f32)
                .desired_width(80.0)
                .desired_height(5.0)
                .fill(scene.palette.accent),
        );
    }
    if widgets::icon_button(ui, &icons::CROSS, "Stop", Emphasis::Plain)
        .on_hover_text("Stop (Esc)")
        .clicked()
    {
        scene.send(Command::Stop);
    }
}

/// Painted and not laid out, so that it never comes between the pointer and the cells.
fn paint_hint(ui: &Ui, scene: &Scene, canvas: Rect, hint: String) {
    let font = egui::TextStyle::Body.resolve(ui.style());
    let galley = ui.painter().layout(hint, font, scene.palette.text, canvas.width() - 4.0 * MARGIN);
    let rect = Align2::CENTER_BOTTOM
        .anchor_size(canvas.center_bottom() - vec2(0.0, MARGIN + 6.0), galley.size());
    ui.painter().add(Frame::popup(ui.style()).inner_margin(Margin::symmetric(12, 6)).paint(rect));
    ui.interact(rect, ui.scope_id().with("hint"), egui::Sense::hover())
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, galley.text()));
    ui.painter().galley(rect.min, galley, scene.palette.text);
}
