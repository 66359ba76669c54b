//! The side panel: the game's rules, turns and grid, or one of the other pages.

use egui::{
    Align2, Button, ComboBox, Frame, Margin, Rect, RichText, Role, ScrollArea, Sense, TextStyle,
    Ui, Vec2, WidgetInfo, vec2,
};
use gridgame_core::{Count, Lattice};
use gridgame_formats::Format;

use super::action::Action;
use super::browser::Browser;
use super::build::BuildPage;
use super::library::{self, Examples};
use super::rules::Rules;
use super::shape::GridSection;
use super::theme::Palette;
use super::widgets::{self, Emphasis, Field};
use super::{Scene, actions, layout};
use crate::command::{Command, Page};
use crate::store::Appearance;
use crate::text;
use crate::verdict::Verdict;

/// A longer description is folded away.
const SHORT_DESCRIPTION: usize = 200;
const MOST_DESCRIPTION_LINES: usize = 400;

const TABS: [Page; 4] = [Page::Game, Page::Build, Page::Patterns, Page::Examples];

#[derive(Default)]
pub(super) struct SidePanel {
    build: BuildPage,
    browser: Browser,
    examples: Examples,
    rules: Rules,
    k: Field,
    /// The k that is being typed, whose spelling the field keeps.
    typed_k: Option<Count>,
    /// Whether to scroll to the answer once it is there.
    awaits_answer: bool,
    grid: GridSection,
}

impl SidePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene, verdict: Option<Verdict>) {
        let (session, page) = (scene.session, scene.session.page);
        let padded = |ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui)| {
            Frame::new().inner_margin(Margin::symmetric(14, 12)).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 6.0;
                contents(ui);
            });
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        tabs(ui, scene);
        if let (Page::Folder, Some(folder)) = (page, &session.browsed) {
            return padded(ui, &mut |ui| {
                pattern_sources(ui, scene);
                self.browser.show(ui, scene, folder);
            });
        }
        ScrollArea::vertical().id_salt(page).auto_shrink(false).show(ui, |ui| {
            padded(ui, &mut |ui| match page {
                Page::Game => self.game(ui, scene, verdict),
                Page::Build => self.build.show(ui, scene),
                Page::Patterns | Page::Folder => {
                    pattern_sources(ui, scene);
                    library::patterns(ui, scene);
                }
                Page::Examples => self.examples.show(ui, scene),
            });
        });
    }

    fn game(&mut self, ui: &mut Ui, scene: &mut Scene, verdict: Option<Verdict>) {
        description(ui, scene);
        self.rules.show(ui, scene, verdict);
        self.turns(ui, scene);
        self.grid.show(ui, scene);
        display(ui, scene);
    }

    fn turns(&mut self, ui: &mut Ui, scene: &mut Scene) {
        widgets::heading(ui, "Turns");
        let k = scene.session.tab.sheet.k.as_ref();
        if k.is_none() || k != self.typed_k.as_ref() {
            self.k.mirror(k.map(text::exact).unwrap_or_default());
        }
        ui.horizontal(|ui| {
            ui.add_sized([24.0, 24.0], egui::Label::new(RichText::new("k =").weak()));
            let field = self.k.edit(ui, "Turn k", "1000 or 10^100", ui.available_width() - 60.0);
            let turn = self.k.value::<Count>();
            let go = ui.add_enabled(turn.is_some(), Button::new("Go").min_size(vec2(52.0, 0.0)));
            let goes = go.on_hover_text("Shows the grid after k turns").clicked()
                || widgets::was_entered(&field);
            self.typed_k = turn.clone().or(self.typed_k.take()).filter(|_| field.has_focus());
            self.awaits_answer |= goes;
            if goes || field.changed() || field.lost_focus() {
                scene.commands.extend(turn.clone().map(Command::SetK));
            }
            scene.commands.extend(turn.filter(|_| goes).map(Command::GoTo));
        });
        self.k.show_error::<Count>(ui);
        library::expectation(ui, scene);
        if k == Some(scene.session.shown().turn()) {
            answer(ui, scene);
            if std::mem::take(&mut self.awaits_answer) {
                ui.scroll_to_cursor(None);
            }
        }
    }
}

fn answer(ui: &mut Ui, scene: &mut Scene) {
    ui.horizontal(|ui| {
        if ui.button("Copy the answer").on_hover_text("As [[0,1],[1,0]]").clicked() {
            scene.send(Command::CopyAnswer(Format::Json));
        }
        let formats = ComboBox::from_id_salt("answer").width(ui.available_width());
        let formats = formats.selected_text("Copy as").show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.set_min_width(190.0);
            for action in actions::COPY_AS {
                if ui.selectable_label(false, action.label).clicked()
                    && let Some(Command::CopyAs(format)) = action.command(scene.session)
                {
                    scene.send(Command::CopyAnswer(format));
                }
            }
        });
        formats.response.accessible_name("Copy the answer as");
    });
}

fn pattern_sources(ui: &mut Ui, scene: &mut Scene) {
    let sources = [("Built in", Page::Patterns), ("Folder", Page::Folder)];
    let chosen = usize::from(scene.session.page == Page::Folder);
    widgets::segments(
        ui,
        scene,
        chosen,
        sources.map(|(name, page)| (name, Command::ShowPage(page))),
    );
}

/// On a phone, the tab that is open folds the panel away.
pub(super) fn tabs(ui: &mut Ui, scene: &mut Scene) {
    let (palette, page) = (scene.palette, scene.session.page);
    let appearance = scene.session.appearance();
    let open = if page == Page::Folder { Page::Patterns } else { page };
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::hover());
    ui.painter().hline(row.x_range(), row.bottom() - 0.5, (1.0, palette.border));
    let size = vec2(row.width() / TABS.len() as f32, row.height());
    for (index, which) in TABS.into_iter().enumerate() {
        let (name, rect) = (
            &format!("{which:?}"),
            Rect::from_min_size(row.min + vec2(index as f32 * size.x, 0.0), size),
        );
        let (tab, is_open) = (
            ui.interact(rect.shrink2(vec2(1.0, 4.0)), ui.scope_id().with(name), Sense::click()),
            open == which && appearance.side_panel,
        );
        tab.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_open, name));
        widgets::ground(ui, &tab, Emphasis::Plain);
        let (font, colour) = (
            TextStyle::Button.resolve(ui.style()),
            if is_open { palette.text } else { palette.faint },
        );
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, name, font, colour);
        if is_open {
            ui.painter().rect_filled(
                Rect::with_min_y(rect, rect.bottom() - 2.0),
                0,
                palette.accent,
            );
        }
        if tab.clicked() && is_open && layout::is_narrow(ui.ctx()) {
            scene.send(Command::SetAppearance(Appearance { side_panel: false, ..appearance }));
        } else if tab.clicked() {
            scene.send(Command::ShowPage(which));
        }
    }
}

fn description(ui: &mut Ui, scene: &Scene) {
    let details = &scene.session.tab.sheet.details;
    ui.add(egui::Label::new(RichText::new(scene.session.title()).heading()).truncate());
    if let Some(author) = &details.author {
        widgets::hint(ui, format!("By {}", text::excerpt(author)));
    }
    let Some(description) = &details.description else {
        return;
    };
    let lines = |ui: &mut Ui| {
        let lines: Vec<_> =
            description.lines().take(MOST_DESCRIPTION_LINES).map(text::excerpt).collect();
        widgets::hint(ui, lines.join("\n"));
    };
    if description.len() <= SHORT_DESCRIPTION {
        lines(ui);
    } else {
        ui.collapsing("Comments", lines);
    }
}

fn display(ui: &mut Ui, scene: &mut Scene) {
    widgets::heading(ui, "Show");
    ui.spacing_mut().item_spacing.y = 0.0;
    let switch = |ui: &mut Ui, scene: &mut Scene, action: Action, about: &str| {
        widgets::action(ui, scene, &action, |ui, mut is_on| {
            ui.checkbox(&mut is_on, action.label).on_hover_text(about)
        });
    };
    let universe = &scene.session.tab.work.now.universe;
    if universe.automaton().states() > 2 {
        switch(
            ui,
            scene,
            actions::STATE_NUMBERS,
            "Written in each cell that is large enough. A state with a direction has an arrow.",
        );
    } else {
        switch(ui, scene, actions::COUNTS, "Written in each cell, when cells are large enough");
        ui.horizontal(|ui| {
            switch(ui, scene, actions::TINT, "Tints the cells that the last turn changed");
            tints(ui, scene.palette);
        });
    }
    switch(ui, scene, actions::GRID_LINES, "Every tenth is stronger");
    if universe.automaton().lattice() == Lattice::Hexagonal {
        switch(ui, scene, actions::HEXAGONS, "Off, the cells are the squares that files hold");
    }
    switch(
        ui,
        scene,
        actions::AUTO_FIT,
        "Follows a pattern on the open plane as it grows or travels",
    );
    if universe.automaton().states() == 2 {
        switch(ui, scene, actions::STEADY, "Runs a rule that strobes two turns at a time");
    }
}

fn tints(ui: &mut Ui, palette: &Palette) {
    ui.spacing_mut().item_spacing.x = 4.0;
    for (colour, name) in [(palette.born, "born"), (palette.died, "died")] {
        let (swatch, _) = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover());
        ui.painter().rect(swatch, 2, colour, (1.0, palette.border), egui::StrokeKind::Outside);
        ui.label(RichText::new(name).small().weak());
        ui.add_space(2.0);
    }
}
