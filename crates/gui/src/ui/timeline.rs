//! The timeline, with the population plotted along it.

use egui::{Align2, Key, Rect, Response, Sense, TextStyle, Ui, WidgetInfo, pos2, vec2};
use egui_plot::{Line, Plot, PlotBounds, VLine};
use gridgame_core::Count;

use super::{Scene, layout};
use crate::command::Command;
use crate::text;
use crate::timeline::{Timeline, plotted};

const LABELS_WIDTH: f32 = 74.0;
const END_WIDTH: f32 = 44.0;
const PLOT_HEIGHT: f32 = 56.0;
const RAIL_HEIGHT: f32 = 20.0;
const KNOB: f32 = 7.0;

/// A lower window has no room for the plot.
const HEIGHT_FOR_PLOT: f32 = 520.0;

/// The places along the rail that can be told apart.
const NOTCHES: u64 = 1 << 20;

pub(super) fn show(ui: &mut Ui, scene: &mut Scene) {
    let has_room =
        ui.ctx().content_rect().height() >= HEIGHT_FOR_PLOT && !layout::is_narrow(ui.ctx());
    let has_plot = scene.session.appearance().plot && has_room;
    let height = RAIL_HEIGHT + if has_plot { PLOT_HEIGHT } else { 0.0 };
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let (labels, track) = whole.split_left_right_at_x(whole.left() + LABELS_WIDTH);
    let (track, end) = track.split_left_right_at_x(track.right() - END_WIDTH);
    let track = track.shrink2(vec2(KNOB, 0.0));
    let (chart, rail) = track.split_top_bottom_at_y(track.bottom() - RAIL_HEIGHT);

    let (font, colour) = (TextStyle::Small.resolve(ui.style()), scene.palette.faint);
    let label = |ui: &Ui, x: f32, y: f32, text: &str| {
        ui.painter().text(pos2(x, y), Align2::LEFT_CENTER, text, font.clone(), colour)
    };
    label(ui, labels.left(), rail.center().y, "Timeline");
    label(
        ui,
        end.left() + 2.0,
        rail.center().y,
        &text::brief(scene.session.tab.work.timeline.furthest()),
    );
    if has_plot {
        let most = plot(ui, scene, chart);
        label(ui, labels.left(), chart.center().y, "Population");
        label(ui, end.left() + 2.0, chart.top() + 7.0, &text::roughly(most));
    }
    let response = ui.interact(
        track.expand2(vec2(KNOB, 0.0)),
        ui.scope_id().with("rail"),
        Sense::click_and_drag(),
    );
    paint_rail(ui, scene, rail, response.hovered() || response.has_focus());
    scrub(scene, response, rail);
}

fn length(timeline: &Timeline) -> Count {
    timeline.furthest().saturating_sub(timeline.earliest())
}

fn share_of(timeline: &Timeline, turn: &Count) -> f32 {
    let notch = turn.saturating_sub(timeline.earliest()) * NOTCHES / length(timeline).max(1.into());
    (notch.to_f64() / NOTCHES as f64).min(1.0) as f32
}

fn turn_at(timeline: &Timeline, share: f32) -> Count {
    let notch = (share.clamp(0.0, 1.0) * NOTCHES as f32) as u64;
    timeline.earliest() + (length(timeline) * notch + NOTCHES / 2) / NOTCHES
}

/// Returns the largest population.
fn plot(ui: &mut Ui, scene: &Scene, rect: Rect) -> f64 {
    let (timeline, palette) = (&scene.session.tab.work.timeline, scene.palette);
    let most = timeline.samples().iter().map(|sample| sample.population).fold(0.0, f64::max);
    let (first, length) = (plotted(timeline.earliest()), plotted(&length(timeline)).max(1.0));
    // In shares of the rectangle, as the plot has no axes and turns may be beyond any float.
    let points = timeline
        .samples()
        .iter()
        .map(|sample| [(sample.turn - first) / length, sample.population / most.max(1.0)]);
    let mut points: Vec<_> = points.collect();
    points.dedup_by(|next, kept| (next[0] - kept[0]) * f64::from(rect.width()) < 1.0);
    let line = Line::new("Population", points)
        .allow_band(false)
        .color(palette.accent)
        .width(1.5)
        .fill(0.0)
        .fill_alpha(0.12);
    let now = VLine::new("Now", share_of(timeline, scene.session.shown().turn()))
        .color(palette.faint)
        .width(1.0);

    ui.painter().rect_filled(rect, 3, palette.field);
    let plot =
        Plot::new("population").width(rect.width()).height(rect.height()).min_size(vec2(1.0, 1.0));
    let plot = plot
        .show_axes(false)
        .show_grid(false)
        .show_background(false)
        .show_x(false)
        .show_y(false)
        .sense(Sense::hover());
    plot.allow_zoom(false).allow_scroll(false).allow_drag(false).show(
        &mut ui.new_child(egui::UiBuilder::new().max_rect(rect)),
        |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max([0.0, -0.02], [1.0, 1.12]));
            plot.line(line);
            plot.vline(now);
        },
    );
    most
}

fn paint_rail(ui: &Ui, scene: &Scene, rect: Rect, is_lit: bool) {
    let (timeline, palette, painter) =
        (&scene.session.tab.work.timeline, scene.palette, ui.painter());
    let place = |turn: &Count| rect.lerp_inside([share_of(timeline, turn), 0.5]);
    let (rail, knob) = (
        Rect::from_center_size(rect.center(), vec2(rect.width(), 4.0)),
        place(scene.session.destination()),
    );
    painter.rect_filled(rail, 2, palette.hovered);
    painter.rect_filled(rail.with_max_x(knob.x), 2, palette.accent);
    for change in &timeline.changes()[1..] {
        painter.rect_filled(
            Rect::from_center_size(place(change.turn()), vec2(2.0, 12.0)),
            0,
            palette.spotlight,
        );
    }
    painter.circle(
        knob,
        if is_lit { KNOB } else { KNOB - 1.0 },
        palette.accent,
        (2.0, palette.panel),
    );
}

fn scrub(scene: &mut Scene, response: Response, rail: Rect) {
    let (session, timeline) = (scene.session, &scene.session.tab.work.timeline);
    let turn_under =
        |pointer: egui::Pos2| turn_at(timeline, (pointer.x - rail.left()) / rail.width());
    response.widget_info(|| WidgetInfo::slider(true, plotted(session.destination()), "Timeline"));
    if let Some(turn) =
        response.interact_pointer_pos().map(turn_under).filter(|turn| turn != session.destination())
    {
        scene.send(Command::Scrub(turn));
    }
    if response.drag_stopped() || response.clicked() {
        scene.send(Command::EndGesture);
    }
    if response.has_focus() {
        let filter = egui::EventFilter { horizontal_arrows: true, ..Default::default() };
        response.ctx.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let moves =
            [(Key::ArrowLeft, Command::StepBack), (Key::ArrowRight, Command::Step(1.into()))];
        let pressed = moves
            .into_iter()
            .filter(|(key, _)| response.ctx.input(|input| input.key_pressed(*key)));
        scene.commands.extend(pressed.map(|(_, command)| command));
    }
    if let Some(turn) = response.hover_pos().map(turn_under) {
        let sample = timeline.samples().iter().find(|sample| sample.turn == plotted(&turn));
        let population =
            sample.map(|sample| format!(": {} alive", text::roughly(sample.population)));
        response.on_hover_text_at_pointer(format!(
            "Turn {}{}",
            text::number(&turn),
            population.unwrap_or_default()
        ));
    }
}
