//! From keys to commands.

use egui::{Context, Event, FocusDirection, Key, Modifiers};

use super::action::{Action, Shortcut};
use super::actions;
use crate::command::Command;
use crate::platform::IS_BROWSER;
use crate::prompt::Notice;
use crate::session::Session;

/// The share of the screen that an arrow key moves.
const PAN_SHARE: f64 = 0.1;

/// Which way each drags the plane.
const ARROWS: [(Key, [f64; 2]); 4] = [
    (Key::ArrowLeft, [1.0, 0.0]),
    (Key::ArrowRight, [-1.0, 0.0]),
    (Key::ArrowUp, [0.0, 1.0]),
    (Key::ArrowDown, [0.0, -1.0]),
];

/// Who had the keyboard when the last frame ended. By the time that a frame is drawn, Esc has
/// already taken the focus away and closed the menus.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Owner {
    #[default]
    Nobody,
    /// Nobody, and the pointer was on the cells. Tab then steps, as in Golly.
    Canvas,
    /// A control that was reached with Tab, and needs the keys that work it.
    Control,
    /// A text field or a menu, which needs them all.
    Text,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Keyboard {
    owner: Owner,
    /// As they were before this frame's events.
    modifiers: Modifiers,
}

impl Keyboard {
    pub(super) fn end_frame(&mut self, context: &Context, is_over_canvas: bool) {
        self.modifiers = context.input(|input| input.modifiers);
        self.owner = if context.text_edit_focused() || egui::Popup::is_any_open(context) {
            Owner::Text
        } else if context.egui_wants_keyboard_input() {
            Owner::Control
        } else if is_over_canvas {
            Owner::Canvas
        } else {
            Owner::Nobody
        };
    }

    pub(super) fn is_taken(self) -> bool {
        self.owner == Owner::Text
    }

    /// The first key of this frame that is left, as a command. Keys are read one at a time, as what
    /// one means may depend on the one before.
    pub(super) fn next_command(self, context: &Context, session: &Session) -> Option<Command> {
        if self.is_taken() || session.dialog().is_some() {
            return None;
        }
        let (event, command) = context.input_mut(|input| {
            let mut held = self.modifiers;
            let (index, command) = input.events.iter().enumerate().find_map(|(index, event)| {
                if let Event::ModifiersChanged(modifiers) = event {
                    held = *modifiers;
                }
                Some((index, self.meaning(event, held, session)?))
            })?;
            Some((input.events.remove(index), command))
        })?;
        if matches!(event, Event::Key { .. }) {
            context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        Some(command)
    }

    fn meaning(self, event: &Event, held: Modifiers, session: &Session) -> Option<Command> {
        let perform = |action: &Action| match action.objection(session) {
            Some(objection) => Some(Command::Notify(Some(Notice::Info(objection.into())))),
            None => action.command(session),
        };
        let find = |wanted: &dyn Fn(Shortcut) -> bool| {
            let owners = actions::all().filter(|action| action.shortcuts().any(wanted));
            owners.min_by_key(|action| action.objection(session).is_some()).and_then(perform)
        };
        match event {
            Event::Copy => perform(&actions::COPY),
            // On Windows the toolkit turns Shift+Delete into this.
            Event::Cut if held.shift => perform(&actions::CLEAR_OUTSIDE),
            Event::Cut => perform(&actions::CUT),
            Event::Text(text) => state_of(text, session).map(Command::SetPen).or_else(|| {
                find(&|shortcut| matches!(shortcut, Shortcut::Symbol(symbol) if symbol == text))
            }),
            &Event::Key { key, modifiers, pressed: true, repeat, .. } => {
                let action = || {
                    find(
                        &|shortcut| matches!(shortcut, Shortcut::Key(wanted, own) if own == key && modifiers.matches_exact(wanted)),
                    )
                };
                let direction = ARROWS.iter().find(|(arrow, _)| *arrow == key);
                let works_controls = direction.is_some() || matches!(key, Key::Enter | Key::Space);
                match key {
                    _ if IS_BROWSER && is_for_clipboard(modifiers, key) => None,
                    Key::Enter if repeat => None,
                    Key::Tab if modifiers.is_none() && self.owner != Owner::Canvas => None,
                    _ if works_controls && self.owner == Owner::Control => None,
                    Key::Escape => action().or(Some(Command::Cancel)),
                    _ => action()
                        .or_else(|| direction.map(|&(_, direction)| pan(session, direction))),
                }
            }
            _ => None,
        }
    }
}

/// A browser reports such a key, and then what it means for the clipboard as well.
fn is_for_clipboard(modifiers: Modifiers, key: Key) -> bool {
    modifiers.command && matches!(key, Key::C | Key::X | Key::V)
}

/// Whether a browser must leave this key to the application. Text fields need the plain ones.
#[cfg(target_family = "wasm")]
pub(crate) fn is_shortcut(held: Modifiers, key: Key) -> bool {
    let is_plain = !held.command && !held.alt && !(Key::F1..=Key::F12).contains(&key);
    let is_it =
        |it| matches!(it, Shortcut::Key(wanted, own) if own == key && held.matches_exact(wanted));
    !is_plain
        && !is_for_clipboard(held, key)
        && actions::all().flat_map(Action::shortcuts).any(is_it)
}

/// With more than two states, the digits choose among them.
pub(super) fn state_of(typed: &str, session: &Session) -> Option<u8> {
    typed.parse().ok().filter(|_| session.automaton().states() > 2)
}

fn pan(session: &Session, direction: [f64; 2]) -> Command {
    let [x, y] = session.camera().middle();
    Command::Pan(direction.map(|sign| (sign * 2.0 * PAN_SHARE * x.min(y)).round()))
}
