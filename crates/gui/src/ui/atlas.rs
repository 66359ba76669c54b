//! The thumbnails of the rule atlas.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use egui::{
    Align2, ComboBox, FontId, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2,
};
use gridgame_core::Automaton;
use gridgame_core::study::Kind;

use super::Scene;
use super::theme::RADIUS;
use super::thumbnails::Thumbnails;
use super::widgets::{self, Emphasis};
use crate::command::{Command, Question};
use crate::session::{Study, Tile};
use crate::text;

const LEAST_TILE_WIDTH: f32 = 92.0;
const GAP: f32 = 4.0;
const PADDING: f32 = 4.0;
const CAPTION_HEIGHT: f32 = 32.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Order {
    #[default]
    Rule,
    Outcome,
    Population,
    Activity,
    Period,
}

impl Order {
    const ALL: [Self; 5] =
        [Self::Rule, Self::Outcome, Self::Population, Self::Activity, Self::Period];

    fn name(self) -> &'static str {
        match self {
            Self::Rule => "By rule",
            Self::Outcome => "By outcome",
            Self::Population => "By population",
            Self::Activity => "By activity",
            Self::Period => "By period",
        }
    }

    fn sort(self, tiles: &mut [&Tile]) {
        match self {
            Self::Rule => {}
            Self::Outcome => tiles.sort_by_key(|tile| (tile.kind, tile.period)),
            Self::Population => tiles.sort_by_key(|tile| Reverse(tile.population)),
            Self::Activity => tiles.sort_by(|a, b| b.activity.total_cmp(&a.activity)),
            Self::Period => tiles.sort_by_key(|tile| Reverse(tile.period)),
        }
    }
}

#[derive(Default)]
pub(super) struct Atlas {
    only: Option<Kind>,
    order: Order,
    thumbnails: Thumbnails,
}

impl Atlas {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene, study: &Study) {
        self.filters(ui, &study.answer.tiles);
        let mut tiles: Vec<_> = study
            .answer
            .tiles
            .iter()
            .filter(|tile| self.only.is_none_or(|kind| kind == tile.kind))
            .collect();
        self.order.sort(&mut tiles);
        let Some([width, height]) = tiles.first().map(|tile| tile.thumbnail.size) else {
            return;
        };
        // On the open plane each outcome has a size of its own.
        let is_framed =
            study.subject.universe.size().is_some() || matches!(study.question, Question::Atlas(_));
        let shape = if is_framed { height as f32 / width as f32 } else { 1.0 };

        let columns = ((ui.available_width() + GAP) / (LEAST_TILE_WIDTH + GAP)).floor().max(1.0);
        let tile_width = ((ui.available_width() + GAP) / columns - GAP).floor();
        let picture_height = (tile_width - 2.0 * PADDING) * shape.clamp(0.4, 1.0);
        let size = vec2(tile_width, (picture_height + PADDING + CAPTION_HEIGHT).round());
        let rows: Vec<_> = tiles.chunks(columns as usize).collect();
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            size.y,
            rows.len(),
            |ui, visible| {
                for row in &rows[visible] {
                    ui.horizontal(|ui| {
                        for tile in *row {
                            if self.tile(ui, scene, tile, size, is_framed) {
                                adopt(scene, tile, study.question);
                            }
                        }
                    });
                }
            },
        );
    }

    fn filters(&mut self, ui: &mut Ui, tiles: &[Tile]) {
        let mut counts = BTreeMap::from([(None, tiles.len())]);
        for tile in tiles {
            *counts.entry(Some(tile.kind)).or_default() += 1;
        }
        let name = |kind: Option<Kind>| {
            let name = kind.map_or_else(|| "All".into(), |kind| text::capitalised(kind.name()));
            format!("{name} ({})", counts.get(&kind).unwrap_or(&0))
        };
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        ui.horizontal(|ui| {
            let filter = ComboBox::from_id_salt("outcome")
                .width(width)
                .selected_text(name(self.only))
                .show_ui(ui, |ui| {
                    for &kind in counts.keys() {
                        ui.selectable_value(&mut self.only, kind, name(kind));
                    }
                });
            let order = ComboBox::from_id_salt("order")
                .width(width)
                .selected_text(self.order.name())
                .show_ui(ui, |ui| {
                    for order in Order::ALL {
                        ui.selectable_value(&mut self.order, order, order.name());
                    }
                });
            filter.response.accessible_name("Outcome");
            order.response.accessible_name("Order");
        });
    }

    /// Returns whether it was clicked.
    fn tile(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        tile: &Tile,
        size: egui::Vec2,
        is_framed: bool,
    ) -> bool {
        let (palette, is_adopted) =
            (scene.palette, Some(tile.rule) == scene.session.automaton().rule());
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_adopted, tile.rule));
        widgets::ground(ui, &response, Emphasis::chosen_if(is_adopted));

        let room = Rect::from_min_max(
            rect.min + vec2(PADDING, PADDING),
            rect.max - vec2(PADDING, CAPTION_HEIGHT),
        );
        self.thumbnails.paint(ui, &tile.thumbnail, room, is_framed);
        let painter = ui.painter();
        let caption = |y: f32, text: String, font, colour| {
            painter.text(
                room.center_bottom() + vec2(0.0, y),
                Align2::CENTER_CENTER,
                text,
                font,
                colour,
            )
        };
        caption(10.0, tile.caption.clone(), FontId::monospace(12.0), palette.text);
        caption(23.0, outcome(tile), FontId::proportional(11.0), palette.faint);
        if is_adopted {
            painter.rect_stroke(rect, RADIUS, (1.0, palette.accent), StrokeKind::Inside);
        }
        response
            .on_hover_ui(|ui| {
                let (cells, activity) =
                    (text::counted(tile.population, "live cell"), tile.activity * 100.0);
                ui.label(format!(
                    "{}: {}\n{cells}, {activity:.0}% of the grid about to change",
                    tile.rule,
                    outcome(tile)
                ));
            })
            .clicked()
    }
}

fn adopt(scene: &mut Scene, tile: &Tile, question: Question) {
    scene.send(Command::SetRule(Automaton::from(tile.rule).into()));
    // The next click goes on from the new rule.
    if let Question::Variations(_) = question {
        scene.send(Command::Study(Some(question)));
    }
}

fn outcome(tile: &Tile) -> String {
    match (tile.kind, tile.period) {
        (Kind::Oscillator, Some(period)) => format!("period {period}"),
        (Kind::Spaceship, Some(period)) => format!("ship, period {period}"),
        (kind, _) => kind.name().into(),
    }
}
