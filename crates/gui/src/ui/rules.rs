//! The nine switches, and the field that takes any rule.

use egui::{Align2, ComboBox, FontId, RichText, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use gridgame_core::{Automaton, Counts, Family, Neighbourhood, Rule};

use super::Scene;
use super::rule_field::RuleField;
use super::theme::RADIUS;
use super::widgets::{self, Emphasis};
use crate::command::Command;
use crate::text;
use crate::verdict::Verdict;

const SWITCH_GAP: f32 = 3.0;
const SWITCH_HEIGHT: f32 = 30.0;

#[derive(Default)]
pub(super) struct Rules {
    /// Whether two rows are wanted even while they are equal.
    is_split: bool,
    field: RuleField,
    /// Kept, as looking a rule's name up is too slow for every frame.
    heading: Option<(Automaton, String)>,
}

impl Rules {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene, verdict: Option<Verdict>) {
        let automaton = &scene.session.automaton();
        self.heading.take_if(|(named, _)| named != automaton);
        let (_, heading) = self.heading.get_or_insert_with(|| {
            let name = name(automaton);
            (automaton.clone(), name.map_or("Rules".into(), |name| format!("Rules: {name}")))
        });
        widgets::heading(ui, heading);
        if let Some(base) = automaton.base()
            && let Some(counts) = base.birth_and_survival()
        {
            let (birth, survival) = self.switches(ui, counts, base.neighbourhood(), verdict);
            if (birth, survival) != counts {
                let base = Rule::totalistic(base.neighbourhood(), birth, survival);
                scene.commands.extend(automaton.with_base(base).map(set));
            }
        } else if automaton.base().is_some() {
            widgets::hint(
                ui,
                "This rule depends on where the live neighbours are, so no row of counts can show it.",
            );
        }
        if let Some(about) = about_family(automaton) {
            widgets::hint(ui, about);
        }
        self.text(ui, scene);
        let session = scene.session;
        widgets::hint(
            ui,
            match session.tab.work.now.universe.edges().is_bounded() {
                _ if session.replays_rules() => format!(
                    "A change replays from turn {}.",
                    text::number(session.tab.work.timeline.start().turn())
                ),
                true => "After the edit, a change applies from now on.".into(),
                false => "A change applies from now on (endless grid).".into(),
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

    fn text(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let own = &scene.session.automaton();
        let is_long = own.family() == Family::LargerThanLife;
        let width = ui.available_width() - if is_long { 0.0 } else { 100.0 };
        ui.horizontal_wrapped(|ui| {
            let field = self.field.edit(ui, "Rule text", own, width);
            scene.commands.extend(self.field.finished(&field).map(Command::LookUpRule));
            field.on_hover_text(
                "Any rule, then Enter: B36/S23, highlife, B2-a/S12, B3/S23:T64,64, 345/2/4, W110, \
                 LifeHistory, WireWorld, or the name of a rule file",
            );
            if is_long {
                ui.end_row();
            }
            let presets = ComboBox::from_id_salt("presets").width(92.0).selected_text("Presets");
            presets.show_ui(ui, |ui| list_presets(ui, scene)).response.accessible_name("Presets");
        });
        self.field.show_remark(ui);
    }
}

fn set(rule: impl Into<Automaton>) -> Command {
    Command::SetRule(rule.into().into())
}

fn name(automaton: &Automaton) -> Option<&'static str> {
    match automaton.family() {
        Family::TwoState => automaton.rule()?.name(),
        Family::Generations => {
            Automaton::named().find(|(_, named)| named == automaton).map(|(name, _)| name)
        }
        // A table's name is its text.
        _ => None,
    }
}

/// What the switches do not tell.
fn about_family(automaton: &Automaton) -> Option<String> {
    let states = automaton.states();
    Some(match automaton.family() {
        Family::TwoState => return None,
        Family::Generations => format!(
            "Generations: a cell that dies fades for {}, in which it neither counts nor is born.",
            text::counted(states as u64 - 2, "turn")
        ),
        family @ (Family::History | Family::Super) => {
            format!("{family}: the odd states are alive, and the others are trails and marks.")
        }
        Family::LargerThanLife => format!(
            "Larger than Life: a cell counts its live neighbours up to {} away, so nine switches \
             cannot show the rule.",
            text::counted(automaton.range() as u64, "cell")
        ),
        family => format!("A {family} rule with {states} states, which nine switches cannot show."),
    })
}

fn list_presets(ui: &mut Ui, scene: &mut Scene) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.set_min_width(270.0);
    let example = ("Published example", Rule::game(Counts::from_bits(1 << 3 | 1 << 5)));
    let rules = [example].into_iter().chain(Rule::named()).map(|(name, rule)| (name, rule.into()));
    for (name, preset) in rules.chain(Automaton::named()) {
        let about = match preset.base() {
            Some(_) => preset.to_string(),
            None => format!("{} states", preset.states()),
        };
        let button = egui::Button::selectable(preset == scene.session.automaton(), name)
            .right_text(RichText::new(about).small().weak());
        if ui.add(button).clicked() {
            scene.send(set(preset));
        }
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
