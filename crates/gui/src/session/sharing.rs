//! Links to the turn on the screen.

use gridgame_formats::{Error, Format};

use super::Session;
use crate::prompt::{Dialog, Notice, Request};

impl Session {
    pub(super) fn share(&mut self) {
        self.halt();
        let document = self.tab.document(&self.tab.work.now);
        let write = move || {
            let mut link = Vec::new();
            let notes = document.write(Format::Link, &mut link)?;
            Ok::<_, Error>((String::from_utf8_lossy(link.trim_ascii_end()).into_owned(), notes))
        };
        self.start_job("Making the link", write, |session, written| match written {
            Ok((link, notes)) => {
                session.report(None, &notes);
                session.requests.push(Request::ShowLink(link.clone()));
                session.dialog = Some(Dialog::Share(link));
            }
            Err(error) => session.fail("Cannot make a link".into(), error.report()),
        });
    }

    /// `what` is the text's name, for the user.
    pub(super) fn copy_text(&mut self, what: &str, text: String) {
        self.requests.push(Request::WriteClipboard(text));
        self.notice = Some(Notice::Info(format!("Copied {what}")));
    }
}
