//! The dialogs about turns: how many, and whether to go back before the first.

use egui::Ui;
use gridgame_core::Count;

use super::{Dialogs, cancel};
use crate::command::Command;
use crate::session::Session;
use crate::text;
use crate::ui::Scene;
use crate::ui::widgets::{self, hint};

impl Dialogs {
    pub(super) fn go_to(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let session = scene.session;
        ui.heading("Go to turn");
        self.field.mirror(session.tab.sheet.k.as_ref().map(text::exact).unwrap_or_default());
        self.field.edit(ui, "Turn to go to", "1000, 10^100, +30 or -10", ui.available_width());
        let about = "Any number up to 10^1000. With + or -, it counts from the turn on the screen. \
                     Esc stops a long journey where it is.";
        self.confirm(ui, scene, "Go", about, journey(self.field.text().trim(), session));
    }

    pub(super) fn step(&mut self, ui: &mut Ui, scene: &mut Scene) {
        ui.heading("Step size");
        self.field.mirror(text::exact(&scene.session.tab.step));
        self.field.edit(ui, "Turns in a step", "30", ui.available_width());
        let step = match self.field.text().parse::<Count>() {
            Ok(turns) if turns.is_zero() => Err("a step is at least one turn".into()),
            turns => turns.map(|it| vec![Command::SetStep(it)]).map_err(|error| error.to_string()),
        };
        let about = "At any speed, a run shows only every so many turns: 30 holds a Gosper gun \
                     still. Space goes on stepping one turn.";
        self.confirm(ui, scene, "Set", about, step);
    }

    pub(super) fn parent(&self, ui: &mut Ui, scene: &mut Scene) {
        ui.heading("Look for a parent?");
        ui.label(
            "This is the start. A search can find cells that become these in one turn, or prove \
             that there are none.",
        );
        hint(
            ui,
            "The parent becomes the new start, and Undo takes that back. A large pattern may take \
             very long, and its smallest parent longer still: Esc stops the search.",
        );
        let find = |wants_fewest| vec![Command::Dismiss, Command::FindParent { wants_fewest }];
        self.answers(
            ui,
            scene,
            [("Find any", find(false)), ("Find the smallest", find(true)), cancel()],
        );
    }

    fn confirm(
        &self,
        ui: &mut Ui,
        scene: &mut Scene,
        verb: &str,
        about: &str,
        commands: Result<Vec<Command>, String>,
    ) {
        if let (Err(mistake), false) = (&commands, self.field.text().trim().is_empty()) {
            widgets::mistake(ui, mistake);
        }
        hint(ui, about);
        let commands = commands.map(|own| [Command::Dismiss].into_iter().chain(own).collect());
        self.answers(ui, scene, [(verb, commands.unwrap_or_default()), cancel()]);
    }
}

fn journey(typed: &str, session: &Session) -> Result<Vec<Command>, String> {
    let (now, earliest) = (session.shown().turn(), session.tab.work.timeline.earliest());
    let count = |digits: &str| digits.parse::<Count>().map_err(|error| error.to_string());
    let turn = match (typed.strip_prefix('+'), typed.strip_prefix(['-', '−'])) {
        (Some(ahead), _) => Some(now + count(ahead)?),
        (_, Some(back)) => now.checked_sub(&count(back)?),
        _ => Some(count(typed)?),
    };
    let journey = turn.filter(|turn| turn >= earliest).map(|turn| vec![Command::GoTo(turn)]);
    journey.ok_or_else(|| format!("the timeline begins at turn {}", text::number(earliest)))
}
