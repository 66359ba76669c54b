//! The panel for Identify and the rule atlas.

use std::sync::Arc;

use egui::{Align, Button, Label, Layout, ProgressBar, RichText, ScrollArea, Ui};
use gridgame_core::Count;
use gridgame_core::study::Analysis;

use super::atlas::Atlas;
use super::widgets::{self, Emphasis, Field};
use super::{Scene, icons};
use crate::command::{Command, Question};
use crate::session::Study;
use crate::text;

#[derive(Default)]
pub(super) struct StudyPanel {
    turns: Field,
    atlas: Atlas,
}

impl StudyPanel {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene, study: &Study) {
        let (turn, rule) = (text::number(study.subject.turn()), study.subject.universe.automaton());
        match study.question {
            Question::Identify(turns) => {
                title(ui, scene, "Identify");
                widgets::hint(
                    ui,
                    format!(
                        "What becomes of turn {turn} under {}.",
                        rule.rule()
                            .and_then(|rule| rule.name())
                            .map_or_else(|| text::rule(&rule), Into::into)
                    ),
                );
                self.controls(ui, scene, "Within", turns, Question::Identify);
                state(ui, scene, study);
                if let Some(analysis) = &study.answer.analysis {
                    report(ui, scene, study, analysis);
                }
            }
            Question::Atlas(turns) | Question::Variations(turns) => {
                title(ui, scene, "Rule atlas");
                self.atlas(ui, scene, study, turns);
            }
        }
    }

    fn atlas(&mut self, ui: &mut Ui, scene: &mut Scene, study: &Study, turns: u64) {
        let (universe, is_list) =
            (&study.subject.universe, study.question == Question::Atlas(turns));
        let (turn, rule) = (text::number(universe.turn()), universe.automaton());
        if rule.states() > 2 {
            let states = rule.states();
            ui.label(format!(
                "The atlas tries rules which have two states. This rule has {states}."
            ));
            return widgets::hint(ui, "Change to a rule with two states, and press F7 again.");
        }
        let questions =
            [("Rule lists", Question::Atlas(turns)), ("Neighbours", Question::Variations(turns))];
        let segments = questions.map(|(name, question)| (name, Command::Study(Some(question))));
        widgets::segments(ui, scene, usize::from(!is_list), segments);
        let rules = match is_list {
            true if universe.edges().is_bounded() => "of the 512 rule lists".into(),
            true => "of the 512 rule lists, on a grid with dead edges".into(),
            false if universe.world().is_some() => {
                format!("rule one transition from {}", text::rule(&rule))
            }
            false => {
                return widgets::hint(
                    ui,
                    "This is for rules on the nearest cells, and not for a strip.",
                );
            }
        };
        widgets::hint(ui, format!("Turn {turn} under each {rules}. A click adopts one."));
        let question = if is_list { Question::Atlas } else { Question::Variations };
        self.controls(ui, scene, "After", turns, question);
        state(ui, scene, study);
        self.atlas.show(ui, scene, study);
    }

    fn controls(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        label: &str,
        turns: u64,
        question: fn(u64) -> Question,
    ) {
        self.turns.mirror(text::exact(&turns.into()));
        widgets::form_row(ui, label, |ui| {
            let field = self.turns.edit(ui, "Turns to study", "1000", 96.0);
            ui.weak("turns");
            let turns = self.turns.value::<Count>().map(|turns| turns.to_u64().unwrap_or(u64::MAX));
            let again = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add_enabled(turns.is_some(), Button::new("Update"))
            });
            if again.inner.on_hover_text("Start again from the present turn").clicked()
                || widgets::was_entered(&field)
            {
                scene.commands.extend(turns.map(|turns| Command::Study(Some(question(turns)))));
            }
        });
        self.turns.show_error::<Count>(ui);
    }
}

fn title(ui: &mut Ui, scene: &mut Scene, title: &str) {
    ui.horizontal(|ui| {
        ui.heading(title);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::icon_button(ui, &icons::CROSS, "Close the study", Emphasis::Plain).clicked()
            {
                scene.send(Command::Study(None));
            }
        });
    });
}

fn state(ui: &mut Ui, scene: &Scene, study: &Study) {
    if let Some(failure) = &study.failure {
        ui.colored_label(scene.palette.bad, failure);
    } else if study.is_working() {
        ui.add(
            ProgressBar::new(study.progress as f32).desired_height(4.0).fill(scene.palette.accent),
        );
    }
}

fn report(ui: &mut Ui, scene: &mut Scene, study: &Study, analysis: &Analysis) {
    let report = analysis.numbered_from(study.subject.turn()).to_string();
    let (headline, details) = report.split_once('\n').unwrap_or((&report, ""));
    ui.separator();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add(
            Label::new(
                RichText::new(text::capitalised(headline)).size(16.0).color(scene.palette.accent),
            )
            .selectable(true),
        );
        ui.add(Label::new(RichText::new(details.trim_end()).monospace()).selectable(true));
        if study.subject.universe.world().is_none() {
            widgets::hint(
                ui,
                "The census and the names of objects are for two-state rules on the eight nearest \
                 cells, and not for a strip.",
            );
        }
        if ui.button("Copy the report").clicked() {
            scene.send(Command::CopyText("the report", report.clone()));
        }
        if !Arc::ptr_eq(&study.subject, scene.session.shown()) {
            widgets::hint(ui, "The world has moved on since. F6 identifies it as it is now.");
        }
    });
}
