//! The View menu.

use gridgame_core::Lattice;

use super::*;
use crate::command::Page;
use crate::store::{Appearance, Theme};

pub(super) const VIEW_MENU: &[Group] = &[
    rows(&[ZOOM_IN, ZOOM_OUT, FIT, FIT_SELECTION, AUTO_FIT]),
    submenu("Scale", SCALES),
    rows(&[COUNTS, STATE_NUMBERS, TINT, GRID_LINES, HEXAGONS, STEADY]),
    rows(&[SIDE_PANEL, INFO, PLOT]),
    submenu("Theme", THEMES),
];

/// An action that flips one field of the [`Appearance`].
macro_rules! switch {
    ($label:literal, $shortcut:expr, $field:ident) => {
        Action::new($label, $shortcut, |session| {
            let was = session.appearance();
            Some(Command::SetAppearance(Appearance { $field: !was.$field, ..was }))
        })
        .on_if(|session| session.appearance().$field)
    };
}

macro_rules! theme {
    ($label:literal, $theme:expr) => {
        Action::new($label, Shortcut::None, |session| {
            Some(Command::SetAppearance(Appearance { theme: $theme, ..session.appearance() }))
        })
        .on_if(|session| session.appearance().theme == $theme)
    };
}

macro_rules! scale {
    ($pixels:literal, $digit:literal) => {
        Action::new(concat!("Scale 1:", $pixels), Shortcut::Symbol($digit), |session| {
            zoom(session, session.camera().doublings_to($pixels.into()))
        })
    };
}

fn zoom(session: &Session, doublings: f64) -> Option<Command> {
    Some(Command::Zoom(doublings, session.camera().middle()))
}

pub(in crate::ui) const ZOOM_IN: Action =
    Action::new("Zoom in", Shortcut::Symbol("]"), |session| zoom(session, 1.0))
        .also(&[ctrl(Key::CloseBracket)]);
pub(in crate::ui) const ZOOM_OUT: Action =
    Action::new("Zoom out", Shortcut::Symbol("["), |session| zoom(session, -1.0))
        .also(&[ctrl(Key::OpenBracket)]);
pub(in crate::ui) const FIT: Action =
    always!("Fit", key(Key::F), Command::Fit).also(&[ctrl(Key::F)]);
const FIT_SELECTION: Action = Action::new("Fit the selection", shift(Key::F), |session| {
    on_selection(session, Command::FitSelection)
})
.also(&[ctrl_shift(Key::F)]);
pub(in crate::ui) const AUTO_FIT: Action =
    switch!("Auto-fit", key(Key::T), auto_fit).also(&[ctrl(Key::T)]);
const SCALES: &[Action] = &[
    scale!(1, "1"),
    scale!(2, "2"),
    scale!(4, "4"),
    scale!(8, "8"),
    scale!(16, "6"),
    scale!(32, "3"),
];

pub(in crate::ui) const COUNTS: Action =
    switch!("Neighbour counts", key(Key::N), counts).only_for(NEAREST_CELLS);
pub(in crate::ui) const STATE_NUMBERS: Action =
    switch!("State numbers", key(Key::N), state_numbers).only_for(MORE_STATES);
pub(in crate::ui) const TINT: Action =
    switch!("Births and deaths", key(Key::B), tint).only_for(TWO_STATES);
pub(in crate::ui) const GRID_LINES: Action =
    switch!("Grid lines", key(Key::L), grid_lines).also(&[ctrl(Key::L)]);
pub(in crate::ui) const HEXAGONS: Action =
    switch!("Hexagons", Shortcut::None, hexagons).only_for(Scope(
        |universe| universe.automaton().lattice() == Lattice::Hexagonal,
        "This is for hexagonal rules",
    ));
pub(in crate::ui) const STEADY: Action =
    switch!("Steady display", Shortcut::None, steady).only_for(RULES);

const SIDE_PANEL: Action = switch!("Side panel", key(Key::F9), side_panel);
const INFO: Action =
    always!("Comments and rules", key(Key::I), Command::ShowPage(Page::Game)).also(&[ctrl(Key::I)]);
const PLOT: Action = switch!("Population plot", key(Key::P), plot);
const THEMES: &[Action] = &[
    theme!("System theme", Theme::System),
    theme!("Light theme", Theme::Light),
    theme!("Dark theme", Theme::Dark),
];
