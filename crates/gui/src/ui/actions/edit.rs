//! The Edit menu.

use gridgame_core::PasteMode;
use gridgame_formats::Format;

use super::*;
use crate::command::{ClipboardUse, Soup};

pub(super) const EDIT_MENU: &[Group] = &[
    rows(&[UNDO, REDO]),
    rows(&[CUT, COPY, PASTE, PASTE_IN_PLACE]),
    submenu("Copy as", COPY_AS),
    submenu("Paste mode", PASTE_MODES),
    rows(&[SELECT_ALL, DESELECT, SHRINK, SHRINK_AND_FIT]),
    rows(&[CLEAR, CLEAR_OUTSIDE, FILL_SELECTION, FILL]),
];

pub(in crate::ui) const UNDO: Action = Action::new("Undo", ctrl(Key::Z), |session| {
    session.tab.history.can_undo().then_some(Command::Undo)
})
.also(&[key(Key::Z)]);
pub(in crate::ui) const REDO: Action = Action::new("Redo", ctrl_shift(Key::Z), |session| {
    session.tab.history.can_redo().then_some(Command::Redo)
})
.also(&[ctrl(Key::Y), shift(Key::Z)]);

pub(in crate::ui) const CUT: Action =
    Action::new("Cut", ctrl(Key::X), |session| on_selection(session, Command::Cut));
pub(in crate::ui) const COPY: Action = always!("Copy", ctrl(Key::C), Command::Copy);
const PASTE: Action = always!("Paste", ctrl(Key::V), Command::ReadClipboard(ClipboardUse::Paste))
    .also(&[key(Key::V)]);
const PASTE_IN_PLACE: Action = always!(
    "Paste in place",
    ctrl_shift(Key::V),
    Command::ReadClipboard(ClipboardUse::PasteInPlace)
);

macro_rules! copy_as {
    ($($label:literal: $format:ident,)*) => {
        &[$(always!($label, Shortcut::None, Command::CopyAs(Format::$format))),*]
    };
}

pub(in crate::ui) const COPY_AS: &[Action] = copy_as! {
    "Array: [[0,1],[1,0]]": Json,
    "Rows: 01": Text,
    "Rows with spaces: 0 1": Judge,
    "CSV: 0,1": Csv,
    "RLE": Rle,
    "Plaintext: .O": Cells,
    "Life 1.05": Life105,
    "Life 1.06": Life106,
    "Macrocell": Macrocell,
    "PBM bitmap": Pbm,
    "JSON object": Puzzle,
    "Summary": Summary,
};

macro_rules! mode {
    ($label:literal, $mode:ident) => {
        choice!($label, Shortcut::None, Command::SetPasteMode, PasteMode::$mode, |it: &Session| it
            .paste_mode)
    };
}

/// The modes, and then the action that goes through them.
pub(in crate::ui) const PASTE_MODES: &[Action] = &[
    mode!("Or", Or),
    mode!("Copy over", Copy),
    mode!("Xor", Xor),
    mode!("And", And),
    Action::new("Next paste mode", shift(Key::M), |session| {
        let mut later =
            PasteMode::ALL.iter().cycle().skip_while(|&&mode| mode != session.paste_mode);
        later.nth(1).copied().map(Command::SetPasteMode)
    }),
];

const SELECT_ALL: Action =
    always!("Select all", ctrl(Key::A), Command::SelectAll).also(&[key(Key::A)]);
const DESELECT: Action = Action::new("Select nothing", ctrl(Key::K), |session| {
    on_selection(session, Command::Select(None))
})
.also(&[key(Key::K)]);
pub(in crate::ui) const SHRINK: Action =
    Action::new("Shrink the selection", shift(Key::S), |session| {
        on_selection(session, Command::Shrink(false))
    });
const SHRINK_AND_FIT: Action = Action::new("Shrink and fit", key(Key::S), |session| {
    on_selection(session, Command::Shrink(true))
});

const CLEAR: Action =
    Action::new("Clear", key(Key::Delete), |session| on_selection(session, Command::Clear));
pub(in crate::ui) const CLEAR_OUTSIDE: Action =
    Action::new("Clear outside", shift(Key::Delete), |session| {
        on_selection(session, Command::ClearOutside)
    });
const FILL_SELECTION: Action = Action::new("Fill the selection", shift(Key::G), |session| {
    on_selection(session, Command::Fill(Soup { density: 1.0, state: Some(session.pen()), seed: 0 }))
});
const FILL: Action = always!("Random fill…", ctrl(Key::Num5), Command::Show(Dialog::Fill));
