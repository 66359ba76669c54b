//! The Build menu. Its actions are for the floating cells or, without any, for the selection.

use gridgame_core::{Count, Transform};

use super::*;
use crate::command::Page;
use crate::edit;

pub(super) const BUILD_MENU: &[Group] = &[
    rows(&[STAMPS, SAVE_STAMP]),
    rows(&[ROTATE_RIGHT, ROTATE_LEFT, FLIP_X, FLIP_Y]),
    rows(&[
        nudge!("Move left", ArrowLeft, [-1, 0]),
        nudge!("Move right", ArrowRight, [1, 0]),
        nudge!("Move up", ArrowUp, [0, -1]),
        nudge!("Move down", ArrowDown, [0, 1]),
    ]),
    rows(&[ADVANCE, ADVANCE_OUTSIDE, REWIND]),
    rows(&[PUT_DOWN]),
];

fn on_cells(session: &Session, command: Command) -> Option<Command> {
    (session.selection().is_some() || session.floating.is_some()).then_some(command)
}

fn least_turns(session: &Session) -> Count {
    let snapshot = session.floating.as_ref().map_or(&session.tab.work.now, |it| &it.preview);
    edit::least_turns(&snapshot.universe).into()
}

macro_rules! nudge {
    ($label:literal, $key:ident, $offset:expr) => {
        Action::new($label, shift(Key::$key), |session| on_cells(session, Command::Nudge($offset)))
    };
}
use nudge;

macro_rules! transform {
    ($label:literal, $shortcut:expr, $how:ident) => {
        Action::new($label, $shortcut, |session| {
            on_cells(session, Command::Transform(Transform::$how))
        })
    };
}

const STAMPS: Action = always!("Stamps and tools", shift(Key::B), Command::ShowPage(Page::Build));
pub(in crate::ui) const SAVE_STAMP: Action =
    Action::new("Save as a stamp…", ctrl(Key::D), |session| {
        on_selection(session, Command::Show(Dialog::Stamp))
    });

pub(in crate::ui) const ROTATE_RIGHT: Action =
    transform!("Rotate right", Shortcut::Symbol(">"), Clockwise);
pub(in crate::ui) const ROTATE_LEFT: Action =
    transform!("Rotate left", Shortcut::Symbol("<"), Anticlockwise);
pub(in crate::ui) const FLIP_X: Action = transform!("Flip left to right", key(Key::X), FlipX);
pub(in crate::ui) const FLIP_Y: Action = transform!("Flip top to bottom", key(Key::Y), FlipY);

// The real Ctrl, as macOS keeps Cmd+Space. Input methods may take that too, hence the brackets.
pub(in crate::ui) const ADVANCE: Action =
    Action::new("Advance these cells", Shortcut::Key(Modifiers::CTRL, Key::Space), |session| {
        on_cells(session, Command::Advance(least_turns(session)))
    })
    .also(&[Shortcut::Symbol(")")]);
const ADVANCE_OUTSIDE: Action = Action::new(
    "Advance the outside",
    Shortcut::Key(Modifiers::CTRL.plus(Modifiers::SHIFT), Key::Space),
    |session| {
        let turns = edit::least_turns(&session.tab.work.now.universe);
        on_selection(session, Command::AdvanceOutside(turns.into()))
    },
);
pub(in crate::ui) const REWIND: Action =
    Action::new("Previous phase", Shortcut::Symbol("("), |session| {
        session.floating.as_ref().map(|_| Command::Rewind)
    });
const PUT_DOWN: Action = Action::new("Put the paste down", shift(Key::Enter), |session| {
    session.floating.as_ref().map(|_| Command::PutDown)
});
