//! The dialog that offers a link.

use egui::{Label, RichText, Ui};

use super::Dialogs;
use crate::command::Command;
use crate::text;
use crate::ui::host::Host;
use crate::ui::widgets::{form_row, hint};
use crate::ui::{Scene, player};

/// A release is built with the address of its site. The other is that of `cargo xtask web --serve`.
const DEFAULT_SITE: &str = match option_env!("GRIDGAME_SITE") {
    Some(site) => site,
    None => "http://127.0.0.1:8080/",
};

/// Chats and mails are known to cut longer ones.
const SAFE_LENGTH: usize = 2000;
const SHOWN_LENGTH: usize = 120;

impl Dialogs {
    pub(super) fn share(&mut self, ui: &mut Ui, scene: &mut Scene, link: &str) {
        ui.heading("Share");
        let turn = scene.session.shown().turn();
        let rest = match scene.session.tab.sheet.k.as_ref().filter(|&k| k >= turn) {
            Some(k) => format!(", the edges and k = {}", text::number(k)),
            None => " and the edges".into(),
        };
        let turn = text::number(turn);
        ui.label(format!(
            "The link holds the cells of turn {turn}, the rule{rest}. No server sees them."
        ));
        let site = Host::site().unwrap_or_else(|| self.site(ui, scene));
        let address = format!("{}{link}", site.trim().split('#').next().unwrap_or_default());
        let start = &address[..address.floor_char_boundary(SHOWN_LENGTH)];
        ui.add(Label::new(RichText::new(start).monospace().weak()).truncate());
        if address.len() > SAFE_LENGTH {
            let length = text::counted(address.len() as u64, "character");
            hint(ui, format!("It has {length}, which a chat or a mail may cut short."));
        }
        let copy = |what, text| vec![Command::Dismiss, Command::CopyText(what, text)];
        let answers = [
            ("Copy the link", copy("the link", address.clone())),
            ("Embed", copy("the HTML of a compact player", frame(&address))),
            ("Close", vec![Command::Dismiss]),
        ];
        self.answers(ui, scene, answers);
    }

    fn site(&mut self, ui: &mut Ui, scene: &mut Scene) -> String {
        let site = scene.session.preferences.site.as_deref().unwrap_or(DEFAULT_SITE);
        if !self.field.is_edited() {
            self.field.mirror(site.into());
        }
        let width = ui.available_width() - 70.0;
        let field = form_row(ui, "Site", |ui| self.field.edit(ui, "Site", DEFAULT_SITE, width));
        if field.on_hover_text("Where gridgame's page is served").changed() {
            scene.send(Command::SetSite(self.field.text().into()));
        }
        self.field.text().into()
    }
}

fn frame(address: &str) -> String {
    let source = format!("{address}{}", player::FLAG);
    let source = source.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;");
    format!(r#"<iframe src="{source}" title="gridgame" width="480" height="360"></iframe>"#)
}
