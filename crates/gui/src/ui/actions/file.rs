//! The File menu.

use super::*;
use crate::command::{ClipboardUse, Page, Purpose};
use crate::platform::IS_BROWSER;

pub(super) const FILE_MENU: &[Group] = &[
    rows(match IS_BROWSER {
        true => &[NEW, OPEN, OPEN_CLIPBOARD, BROWSE],
        false => &[NEW, OPEN, OPEN_PATH, OPEN_CLIPBOARD, BROWSE],
    }),
    rows(&[NEW_TAB, NEXT_TAB, PREVIOUS_TAB, CLOSE_TAB]),
    rows(&[SAVE, SAVE_AS, SHARE, EXPORT_PNG, EXPORT_GIF]),
    rows(if IS_BROWSER { &[RULE_FOLDER] } else { &[RULE_FOLDER, QUIT] }),
];

fn tab(session: &Session, backwards: bool) -> Option<Command> {
    let count = session.tab_count();
    let next = session.front_tab() + if backwards { count - 1 } else { 1 };
    (count > 1).then_some(Command::ShowTab(next % count))
}

const NEW: Action = always!("New…", ctrl(Key::N), Command::Show(Dialog::New));
const OPEN: Action = always!("Open…", ctrl(Key::O), Command::Choose(Purpose::Open));
const OPEN_PATH: Action =
    always!("Open path…", Shortcut::None, Command::Show(Dialog::Path(Purpose::Open)));
const OPEN_CLIPBOARD: Action =
    always!("Open clipboard", ctrl_shift(Key::O), Command::ReadClipboard(ClipboardUse::Open));
const BROWSE: Action =
    always!("Browse a folder", ctrl_shift(Key::B), Command::ShowPage(Page::Folder));

pub(in crate::ui) const NEW_TAB: Action = always!("New tab", ctrl_shift(Key::N), Command::NewTab);
const NEXT_TAB: Action =
    Action::new("Next tab", ctrl(Key::PageDown), |session| tab(session, false))
        .also(&[Shortcut::Key(Modifiers::CTRL, Key::Tab)]);
const PREVIOUS_TAB: Action =
    Action::new("Previous tab", ctrl(Key::PageUp), |session| tab(session, true))
        .also(&[Shortcut::Key(Modifiers::CTRL.plus(Modifiers::SHIFT), Key::Tab)]);
const CLOSE_TAB: Action = Action::new("Close tab", ctrl(Key::W), |session| {
    (!session.awaits_other_tab()).then(|| Command::CloseTab(session.front_tab()))
});

const SAVE: Action = always!("Save", ctrl(Key::S), Command::Save);
const SAVE_AS: Action = always!("Save as…", ctrl_shift(Key::S), Command::Choose(Purpose::Save));
pub(in crate::ui) const SHARE: Action = always!("Share…", shift(Key::L), Command::Share);
const EXPORT_PNG: Action = always!("Export PNG…", Shortcut::None, Command::Choose(Purpose::Png));
const EXPORT_GIF: Action = always!("Export GIF…", Shortcut::None, Command::Show(Dialog::Gif));
const RULE_FOLDER: Action =
    always!("Rule folder…", Shortcut::None, Command::Show(Dialog::RuleFolder));
const QUIT: Action = always!("Quit", ctrl(Key::Q), Command::Quit);
