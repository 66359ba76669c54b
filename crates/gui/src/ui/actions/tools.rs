//! The Tools menu.

use gridgame_core::Family;
use gridgame_core::study::DEFAULT_MAX_TURNS;

use super::*;
use crate::command::{Question, Tool};
use crate::figure::Figure;
use crate::symmetry::Symmetry;

const DEFAULT_ATLAS_TURNS: u64 = 100;

pub(super) const TOOLS_MENU: &[Group] = &[
    rows(&[DRAW, ERASE, SELECT, PAN, NEXT_TOOL]),
    rows(&[LINE, RECTANGLE, ELLIPSE, FLOOD, FILLED]),
    submenu("Symmetry", SYMMETRIES),
    submenu("States", &[PICK, NEXT_STATE, PREVIOUS_STATE, KEEP_HISTORY, DROP_HISTORY]),
    rows(&[IDENTIFY, ATLAS, VARIATIONS]),
];

macro_rules! tool {
    ($label:literal, $shortcut:expr, $tool:expr) => {
        choice!($label, $shortcut, Command::SetTool, $tool, Session::tool)
    };
}

macro_rules! symmetry {
    ($label:literal, $symmetry:ident) => {
        choice!(
            $label,
            Shortcut::None,
            Command::SetSymmetry,
            Symmetry::$symmetry,
            |it: &Session| it.tab.symmetry.0
        )
    };
}

macro_rules! study {
    ($label:literal, $shortcut:expr, $question:path, $turns:expr) => {
        always!($label, $shortcut, Command::Study(Some($question($turns)))).on_if(|session| {
            session.tab.study.as_ref().is_some_and(|study| matches!(study.question, $question(_)))
        })
    };
}

fn pen(session: &Session, by: i32) -> Option<Command> {
    let state = (i32::from(session.pen()) + by).rem_euclid(session.automaton().states() as i32);
    u8::try_from(state).ok().map(Command::SetPen)
}

pub(in crate::ui) const DRAW: Action = tool!("Draw", key(Key::F2), Tool::Draw);
pub(in crate::ui) const ERASE: Action = tool!("Erase", key(Key::F3), Tool::Erase);
pub(in crate::ui) const SELECT: Action = tool!("Select", key(Key::F4), Tool::Select);
pub(in crate::ui) const PAN: Action = tool!("Pan", key(Key::F5), Tool::Pan);
const NEXT_TOOL: Action = Action::new("Next tool", key(Key::C), |session| {
    Some(Command::SetTool(match session.tool() {
        Tool::Draw => Tool::Erase,
        Tool::Erase => Tool::Select,
        Tool::Select => Tool::Pan,
        _ => Tool::Draw,
    }))
});

pub(in crate::ui) const LINE: Action =
    tool!("Line", Shortcut::Symbol("/"), Tool::Figure(Figure::Line));
pub(in crate::ui) const RECTANGLE: Action =
    tool!("Rectangle", key(Key::R), Tool::Figure(Figure::Rectangle));
pub(in crate::ui) const ELLIPSE: Action =
    tool!("Ellipse", key(Key::O), Tool::Figure(Figure::Ellipse));
pub(in crate::ui) const FLOOD: Action = tool!("Flood fill", key(Key::G), Tool::Flood);
pub(in crate::ui) const FILLED: Action = Action::new("Filled", Shortcut::None, |session| {
    Some(Command::FillFigures(!session.fills_figures))
})
.on_if(|session| session.fills_figures);

pub(in crate::ui) const SYMMETRIES: &[Action] = &[
    symmetry!("No symmetry", None),
    symmetry!("Mirror left and right", LeftRight),
    symmetry!("Mirror top and bottom", TopBottom),
    symmetry!("Both mirrors", BothMirrors),
    symmetry!("Diagonal mirror", Diagonal),
    symmetry!("Rotate by 180°", HalfTurn),
    symmetry!("All rotations", Rotation),
    symmetry!("All rotations and mirrors", Full),
];

pub(in crate::ui) const PICK: Action =
    tool!("Pick a cell's state", key(Key::F8), Tool::Pick).only_for(MORE_STATES);
const NEXT_STATE: Action =
    Action::new("Next state", Shortcut::Symbol("."), |session| pen(session, 1))
        .only_for(MORE_STATES);
const PREVIOUS_STATE: Action =
    Action::new("Previous state", Shortcut::Symbol(","), |session| pen(session, -1))
        .only_for(MORE_STATES);
const KEEP_HISTORY: Action = Action::new("Keep a history", alt(Key::H), |session| {
    session.automaton().rule().map(|rule| Command::LookUpRule(format!("{rule}History")))
})
.only_for(RULES);
const DROP_HISTORY: Action = Action::new("Drop the history", alt(Key::J), |session| {
    session.automaton().base().map(|rule| Command::LookUpRule(rule.to_string()))
})
.only_for(Scope(
    |universe| matches!(universe.automaton().family(), Family::History | Family::Super),
    "This is for History and Super rules",
));

pub(in crate::ui) const IDENTIFY: Action =
    study!("Identify", key(Key::F6), Question::Identify, DEFAULT_MAX_TURNS);
pub(in crate::ui) const ATLAS: Action =
    study!("Rule atlas", key(Key::F7), Question::Atlas, DEFAULT_ATLAS_TURNS);
const VARIATIONS: Action =
    study!("Neighbouring rules", shift(Key::F7), Question::Variations, DEFAULT_ATLAS_TURNS);
