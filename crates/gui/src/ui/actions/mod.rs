//! Every named action with its keys. The menus, the toolbar, the keyboard and F1 all read this.
//!
//! Where Golly has a default key for one of them, it has that key too.

/// An action that can always be done.
macro_rules! always {
    ($label:literal, $shortcut:expr, $command:expr) => {
        Action::new($label, $shortcut, |_| Some($command))
    };
}

/// One of several values, which is ticked while `$own` gives it.
macro_rules! choice {
    ($label:literal, $shortcut:expr, $command:path, $value:expr, $own:expr) => {
        always!($label, $shortcut, $command($value)).on_if(|session| $own(session) == $value)
    };
}

mod build;
mod edit;
mod file;
mod time;
mod tools;
mod view;

use egui::{Key, Modifiers};

pub(super) use self::build::*;
pub(super) use self::edit::*;
pub(super) use self::file::*;
pub(super) use self::time::*;
pub(super) use self::tools::*;
pub(super) use self::view::*;
use super::action::{Action, Scope, Shortcut};
use crate::command::Command;
use crate::prompt::Dialog;
use crate::session::Session;

/// Actions that stand together in a menu.
pub(super) struct Group {
    /// The name of the submenu that holds them, if one does.
    pub(super) submenu: Option<&'static str>,
    pub(super) actions: &'static [Action],
}

const fn rows(actions: &'static [Action]) -> Group {
    Group { submenu: None, actions }
}

const fn submenu(name: &'static str, actions: &'static [Action]) -> Group {
    Group { submenu: Some(name), actions }
}

pub(super) const MENUS: [(&str, &[Group]); 7] = [
    ("File", FILE_MENU),
    ("Edit", EDIT_MENU),
    ("Build", BUILD_MENU),
    ("Time", TIME_MENU),
    ("View", VIEW_MENU),
    ("Tools", TOOLS_MENU),
    ("Help", &[rows(&[KEYS, ABOUT])]),
];

const KEYS: Action = always!("Keys", key(Key::F1), Command::Show(Dialog::Keys))
    .also(&[key(Key::H), Shortcut::Symbol("?")]);
const ABOUT: Action = always!("About gridgame", Shortcut::None, Command::Show(Dialog::About));

pub(super) fn all() -> impl Iterator<Item = &'static Action> {
    MENUS.iter().flat_map(|(_, groups)| *groups).flat_map(|group| group.actions)
}

const TWO_STATES: Scope =
    Scope(|universe| universe.automaton().states() == 2, "This is for rules with two states");
const MORE_STATES: Scope = Scope(
    |universe| universe.automaton().states() > 2,
    "This is for rules with more than two states",
);
const RULES: Scope = Scope(
    |universe| universe.automaton().rule().is_some(),
    "This is for two-state rules on the eight nearest cells",
);
const NEAREST_CELLS: Scope = Scope(
    |universe| universe.world().is_some(),
    "Neighbours are counted under two-state rules on the eight nearest cells, and not on a strip",
);

const fn key(key: Key) -> Shortcut {
    Shortcut::Key(Modifiers::NONE, key)
}

const fn shift(key: Key) -> Shortcut {
    Shortcut::Key(Modifiers::SHIFT, key)
}

const fn ctrl(key: Key) -> Shortcut {
    Shortcut::Key(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> Shortcut {
    Shortcut::Key(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

const fn alt(key: Key) -> Shortcut {
    Shortcut::Key(Modifiers::ALT, key)
}

fn on_selection(session: &Session, command: Command) -> Option<Command> {
    session.selection().map(|_| command)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_actions_for_different_rules_share_a_key() {
        let either = |it: Shortcut| [it, it.in_a_browser()];
        for shortcut in all().flat_map(Action::shortcuts).flat_map(either) {
            let owners =
                all().filter(|it| it.shortcuts().flat_map(either).any(|own| own == shortcut));
            let owners = owners.filter(|_| shortcut != Shortcut::None);
            let labels = Vec::from_iter(owners.map(|action| action.label));
            assert!(
                labels.len() <= 1 || labels == [COUNTS.label, STATE_NUMBERS.label],
                "{labels:?}"
            );
        }
    }
}
