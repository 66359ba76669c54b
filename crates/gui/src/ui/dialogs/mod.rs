//! Questions that hold the window until they are answered.

mod files;
mod share;
mod turns;

use egui::{Align, Context, DragValue, Frame, Id, Key, Layout, Margin, Modal, Slider, Ui};
use gridgame_core::{Count, Edges};

use super::rule_field::RuleField;
use super::widgets::{self, Field, form_row, hint};
use super::{Scene, help, shape};
use crate::command::{Command, Purpose, Shape, Soup, Source};
use crate::prompt::Dialog;
use crate::{states, text};

const WIDTH: f32 = 380.0;
const WIDE: f32 = 560.0;

/// What has been entered, which a dialog offers again the next time.
pub(super) struct Dialogs {
    /// The dialog of the last frame. One that has just opened ignores the key that opened it.
    open: Option<Dialog>,
    is_fresh: bool,
    shape: Shape,
    percent: u8,
    mixes_states: bool,
    seed: u64,
    frames_per_second: u32,
    field: Field,
    rule: RuleField,
}

impl Default for Dialogs {
    fn default() -> Self {
        Self {
            open: None,
            is_fresh: false,
            shape: Shape { size: Some((64, 40)), edges: Edges::Open },
            mixes_states: false,
            percent: 50,
            seed: 1,
            frames_per_second: 10,
            field: Field::default(),
            rule: RuleField::default(),
        }
    }
}

impl Dialogs {
    pub(super) fn show(&mut self, context: &Context, scene: &mut Scene) {
        let dialog = scene.session.dialog();
        self.is_fresh = self.open.as_ref() != dialog;
        if self.is_fresh {
            (self.open, self.field, self.rule) =
                (dialog.cloned(), Field::focused(), RuleField::focused());
        }
        let Some(dialog) = dialog else {
            return;
        };
        let width = match dialog {
            Dialog::Keys => help::KEYS_WIDTH,
            Dialog::Path(_) | Dialog::Replace(_) | Dialog::Members(..) => WIDE,
            Dialog::Share(_) | Dialog::Error { .. } => WIDE,
            _ => WIDTH,
        };
        let frame =
            Frame::popup(&context.global_style()).inner_margin(Margin::same(18)).corner_radius(10);
        let modal = Modal::new(Id::unique(std::mem::discriminant(dialog))).frame(frame).show(
            context,
            |ui| {
                ui.set_width(width.min(context.content_rect().width() - 70.0));
                ui.spacing_mut().item_spacing.y = 8.0;
                self.contents(ui, scene, dialog);
            },
        );
        // Enter has taken the focus from a field whose text was refused.
        if scene.commands.is_empty() && context.input(|input| input.key_pressed(Key::Enter)) {
            self.field.focus();
        }
        if modal.should_close() {
            scene.send(Command::Dismiss);
        }
    }

    fn contents(&mut self, ui: &mut Ui, scene: &mut Scene, dialog: &Dialog) {
        match dialog {
            Dialog::Keys => {
                help::keys(ui);
                self.answers(ui, scene, [("Close", vec![Command::Dismiss])]);
            }
            Dialog::About => {
                help::about(ui);
                self.answers(ui, scene, [("Close", vec![Command::Dismiss])]);
            }
            Dialog::New => self.new_world(ui, scene),
            Dialog::GoTo => self.go_to(ui, scene),
            Dialog::Fill => self.fill(ui, scene),
            Dialog::Gif => self.gif(ui, scene),
            Dialog::Path(purpose) => self.path(ui, scene, purpose),
            Dialog::Choosing(purpose) => {
                ui.heading(purpose.title());
                ui.label("Choose in the system's dialog, which may be behind this window.");
                self.answers(ui, scene, [cancel()]);
            }
            Dialog::Step => self.step(ui, scene),
            Dialog::Parent => self.parent(ui, scene),
            Dialog::Stamp => self.stamp(ui, scene),
            Dialog::Unsaved => self.unsaved(ui, scene),
            Dialog::Replace(losses) => self.replace(ui, scene, losses),
            Dialog::Recover(titles) => self.recover(ui, scene, titles),
            Dialog::Members(zip, names) => self.members(ui, scene, zip, names),
            Dialog::Share(link) => self.share(ui, scene, link),
            Dialog::RuleFolder => self.rule_folder(ui, scene),
            Dialog::Error { title, report, lacks_rule } => {
                self.error(ui, scene, title, report, *lacks_rule);
            }
        }
    }

    /// The row of buttons. Enter gives the first answer, and an answer without commands is greyed.
    fn answers<const N: usize>(
        &self,
        ui: &mut Ui,
        scene: &mut Scene,
        answers: [(&str, Vec<Command>); N],
    ) {
        let is_entered = !self.is_fresh
            && !ui.ctx().egui_wants_keyboard_input()
            && ui.input(|input| input.key_pressed(Key::Enter));
        ui.add_space(4.0);
        ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), 26.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                for (index, (label, commands)) in answers.into_iter().enumerate() {
                    let button = |ui: &mut Ui| {
                        if index == 0 {
                            widgets::primary_button(ui, label)
                        } else {
                            ui.button(label)
                        }
                    };
                    if ui.add_enabled(!commands.is_empty(), button).clicked()
                        || is_entered && index == 0
                    {
                        scene.commands.extend(commands);
                    }
                }
            },
        );
    }

    fn new_world(&mut self, ui: &mut Ui, scene: &mut Scene) {
        ui.heading("New world");
        let (width, height) = self.shape.size.unwrap_or_default();
        form_row(ui, "Edges", |ui| {
            shape::edges_choice(ui, &mut self.shape.edges, || [width as u64, height as u64])
        });
        ui.add_enabled_ui(self.shape.edges != Edges::Open, |ui| {
            form_row(ui, "Size", |ui| shape::size_fields(ui, &mut self.shape));
        });
        form_row(ui, "Rule", |ui| {
            let own = &scene.session.automaton();
            self.rule.edit(ui, "Rule of the new world", own, ui.available_width())
        });
        self.rule.show_remark(ui);
        let create = self
            .rule
            .value()
            .map(|rule| vec![Command::Dismiss, Command::Open(Source::New(self.shape, rule))]);
        self.answers(ui, scene, [("Create", create.unwrap_or_default()), cancel()]);
    }

    fn fill(&mut self, ui: &mut Ui, scene: &mut Scene) {
        ui.heading("Random fill");
        form_row(ui, "Density", |ui| {
            ui.spacing_mut().slider_width = 240.0;
            ui.add(Slider::new(&mut self.percent, 0..=100).suffix("%")).accessible_name("Density");
        });
        let (automaton, pen) = (&scene.session.automaton(), scene.session.pen());
        if automaton.states() > 2 {
            form_row(ui, "With", |ui| {
                let chosen = format!("State {}", states::label(automaton, pen));
                ui.radio_value(&mut self.mixes_states, true, "Every state");
                ui.radio_value(&mut self.mixes_states, false, chosen);
            });
        }
        form_row(ui, "Seed", |ui| {
            self.field.mirror(self.seed.to_string());
            self.field.edit(ui, "Seed", "1", 180.0);
        });
        self.field.show_error::<u64>(ui);
        hint(
            ui,
            match (scene.session.selection(), scene.session.tab.work.now.universe.size()) {
                (Some(_), _) => "Fills the selection. One seed always gives one picture.",
                (None, Some(_)) => "Fills the whole grid. One seed always gives one picture.",
                (None, None) => {
                    "Fills a square in the middle of the view. Select a rectangle to fill that."
                }
            },
        );
        let (density, seed) = (f64::from(self.percent) / 100.0, self.field.value::<u64>());
        let state = (!self.mixes_states).then_some(pen);
        let fill =
            seed.map(|seed| vec![Command::Dismiss, Command::Fill(Soup { density, state, seed })]);
        self.answers(ui, scene, [("Fill", fill.unwrap_or_default()), cancel()]);
        if let Some(used) = seed.filter(|_| matches!(scene.commands.last(), Some(Command::Fill(_))))
        {
            self.seed = used.wrapping_add(1);
        }
    }

    fn gif(&mut self, ui: &mut Ui, scene: &mut Scene) {
        ui.heading("Export GIF");
        self.field.mirror("100".into());
        form_row(ui, "Turns", |ui| self.field.edit(ui, "Turns to animate", "100", 180.0));
        self.field.show_error::<Count>(ui);
        form_row(ui, "Speed", |ui| {
            ui.add(DragValue::new(&mut self.frames_per_second).range(1..=50))
                .accessible_name("Frames a second");
            ui.weak("frames a second");
        });
        hint(
            ui,
            format!(
                "It loops, begins at turn {} and holds the whole run in view. A whole period loops without a seam.",
                text::number(scene.session.shown().turn())
            ),
        );
        let export = self.field.value().map(|turns| {
            vec![Command::Choose(Purpose::Gif { turns, frames_per_second: self.frames_per_second })]
        });
        self.answers(ui, scene, [("Export…", export.unwrap_or_default()), cancel()]);
    }
}

fn cancel() -> (&'static str, Vec<Command>) {
    ("Cancel", vec![Command::Dismiss])
}
