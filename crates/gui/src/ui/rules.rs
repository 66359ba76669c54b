//! The nine switches, and the field that takes any rule.

use egui::{Align2, ComboBox, FontId, RichText, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use gridgame_core::{Counts, Neighbourhood, Rule};
use gridgame_formats::RuleSpec;

use super::Scene;
use super::theme::RADIUS;
use super::widgets::{self, Emphasis, Field};
use crate::command::Command;
use crate::verdict::Verdict;

const SWITCH_GAP: f32 = 3.0;
const SWITCH_HEIGHT: f32 = 30.0;

#[derive(Default)]
pub(super) struct Rules {
    /// Whether two rows are wanted even while they are equal.
    is_split: bool,
    field: Field,
    /// Kept, as looking a rule's name up is too slow for every frame.
    heading: Option<(Rule, String)>,
}

impl Rules {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene, verdict: Option<Verdict>) {
        let rule = scene.session.work.now.world.rule();
        self.heading.take_if(|(named, _)| *named != rule);
        let (_, heading) = self.heading.get_or_insert_with(|| {
            (rule, rule.name().map_or("Rules".into(), |name| format!("Rules: {name}")))
        });
        widgets::heading(ui, heading);
        match rule.birth_and_survival() {
            Some(counts) => {
                let (birth, survival) = self.switches(ui, counts, rule.neighbourhood(), verdict);
                if (birth, survival) != counts {
                    scene.send(Command::SetRule(
                        Rule::totalistic(rule.neighbourhood(), birth, survival).into(),
                    ));
                }
            }
            None => widgets::hint(
                ui,
                "This rule depends on where the live neighbours are, so no row of counts can show it.",
            ),
        }
        self.text(ui, scene, rule);
        let session = scene.session;
        widgets::hint(
            ui,
            match session.work.now.world.edges().is_bounded() {
                _ if session.replays_rules() => format!(
                    "A change replays from turn {}.",
                    crate::text::number(session.work.timeline.start().turn())
                ),
                true => "After the edit, a change applies from now on.".into(),
                false => "A change applies from now on (open plane).".into(),
            },
        );
    }

    fn switches(
        &mut self,
        ui: &mut Ui,
        (mut birth, mut survival): (Counts, Counts),
        neighbourhood: Neighbourhood,
        verdict: Option<Verdict>,
    ) -> (Counts, Counts) {
        let deciding = |alive: Option<bool>| {
            verdict
                .filter(|verdict| alive.is_none_or(|alive| alive == verdict.alive))
                .map(|verdict| verdict.neighbours)
        };
        let mut is_split = self.is_split || birth != survival;
        if is_split {
            ui.label("A dead cell is born on");
            birth = row(ui, "Birth", birth, neighbourhood, deciding(Some(false)));
            ui.label("A live cell survives on");
            survival = row(ui, "Survival", survival, neighbourhood, deciding(Some(true)));
        } else {
            ui.label("Alive next turn, by live neighbours");
            birth = row(ui, "Rule", birth, neighbourhood, deciding(None));
            survival = birth;
        }
        let split = ui.checkbox(&mut is_split, "Split birth and survival");
        if split
            .on_hover_text(
                "In the Grid Game a cell's own state plays no part. In Life and its kin it does.",
            )
            .changed()
        {
            survival = birth;
            self.is_split = is_split;
        }
        (birth, survival)
    }

    fn text(&mut self, ui: &mut Ui, scene: &mut Scene, rule: Rule) {
        self.field.mirror(rule.to_string());
        ui.horizontal(|ui| {
            let field = self.field.edit(ui, "Rule text", "B3/S23", ui.available_width() - 100.0);
            if field.lost_focus() && self.field.is_edited() {
                scene.commands.extend(self.field.value().map(Command::SetRule));
            }
            field.on_hover_text(
                "Any rule, then Enter: B36/S23, 23/3, highlife, B2-a/S12, B3/S23:T64,64",
            );
            let presets = ComboBox::from_id_salt("presets")
                .width(92.0)
                .selected_text("Presets")
                .show_ui(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.set_min_width(270.0);
                    let example =
                        ("Published example", Rule::game(Counts::from_bits(1 << 3 | 1 << 5)));
                    for (name, preset) in [example].into_iter().chain(Rule::named()) {
                        let button = egui::Button::selectable(preset == rule, name)
                            .right_text(RichText::new(preset.to_string()).small().weak());
                        if ui.add(button).clicked() {
                            scene.send(Command::SetRule(preset.into()));
                        }
                    }
                });
            presets.response.accessible_name("Presets");
        });
        self.field.show_error::<RuleSpec>(ui);
    }
}

/// One switch for each count. The one that decides the cell under the pointer is ringed.
fn row(
    ui: &mut Ui,
    name: &str,
    counts: Counts,
    neighbourhood: Neighbourhood,
    deciding: Option<u8>,
) -> Counts {
    let (palette, mut bits) = (widgets::palette(ui), counts.bits());
    let size = vec2((ui.available_width() + SWITCH_GAP) / 9.0 - SWITCH_GAP - 0.05, SWITCH_HEIGHT);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = SWITCH_GAP;
        for count in 0..=neighbourhood.size() {
            let is_on = counts.contains(count);
            let (rect, switch) = ui.allocate_exact_size(size, Sense::click());
            switch.widget_info(|| {
                WidgetInfo::selected(Role::CheckBox, true, is_on, format!("{name} {count}"))
            });
            ui.painter().rect_filled(rect, RADIUS, palette.control);
            let ink = widgets::ground(
                ui,
                &switch,
                if is_on { Emphasis::Primary } else { Emphasis::Plain },
            );
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                count,
                FontId::monospace(15.0),
                ink,
            );
            if deciding == Some(count) {
                ui.painter().rect_stroke(
                    rect,
                    RADIUS,
                    (2.0, palette.spotlight),
                    StrokeKind::Outside,
                );
            }
            bits ^= u16::from(switch.clicked()) << count;
            switch.on_hover_text(format!(
                "{name} {count} is {}",
                if is_on { "alive" } else { "dead" }
            ));
        }
    });
    Counts::from_bits(bits)
}
