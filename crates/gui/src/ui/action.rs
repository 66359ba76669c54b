//! Something that the user can ask for by name or by key.

use egui::{Context, Key, KeyboardShortcut, Modifiers};
use gridgame_core::Universe;

use crate::command::Command;
use crate::platform::IS_BROWSER;
use crate::session::Session;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shortcut {
    None,
    Key(Modifiers, Key),
    /// A character, whichever keys the layout needs for it.
    Symbol(&'static str),
}

pub(super) struct Action {
    pub(super) label: &'static str,
    /// The one that menus show.
    pub(super) shortcut: Shortcut,
    other_shortcuts: &'static [Shortcut],
    /// What it does just now, if it can be done.
    command: fn(&Session) -> Option<Command>,
    /// For a choice or a switch, whether it is on.
    is_on: Option<fn(&Session) -> bool>,
    scope: Option<Scope>,
}

/// The worlds in which an action makes sense, and what it says in the others.
#[derive(Clone, Copy)]
pub(super) struct Scope(pub(super) fn(&Universe) -> bool, pub(super) &'static str);

impl Action {
    pub(super) const fn new(
        label: &'static str,
        shortcut: Shortcut,
        command: fn(&Session) -> Option<Command>,
    ) -> Self {
        let shortcut = shortcut.here();
        Self { label, shortcut, other_shortcuts: &[], command, is_on: None, scope: None }
    }

    pub(super) const fn also(self, other_shortcuts: &'static [Shortcut]) -> Self {
        Self { other_shortcuts, ..self }
    }

    pub(super) const fn on_if(self, is_on: fn(&Session) -> bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }

    pub(super) const fn only_for(self, scope: Scope) -> Self {
        Self { scope: Some(scope), ..self }
    }

    /// Why it makes no sense for the present rule or grid.
    pub(super) fn objection(&self, session: &Session) -> Option<&'static str> {
        let Scope(holds, objection) = self.scope?;
        (!holds(&session.tab.work.now.universe)).then_some(objection)
    }

    pub(super) fn command(&self, session: &Session) -> Option<Command> {
        (self.command)(session).filter(|_| self.objection(session).is_none())
    }

    /// A switch that makes no sense is off, whatever it was left at.
    pub(super) fn is_on(&self, session: &Session) -> bool {
        self.is_on.is_some_and(|is_on| is_on(session)) && self.objection(session).is_none()
    }

    pub(super) fn shortcuts(&self) -> impl Iterator<Item = Shortcut> {
        let all =
            [self.shortcut].into_iter().chain(self.other_shortcuts.iter().map(|it| it.here()));
        all.filter(|&shortcut| shortcut != Shortcut::None)
    }
}

impl Shortcut {
    const fn here(self) -> Self {
        if IS_BROWSER { self.in_a_browser() } else { self }
    }

    /// A browser keeps its keys for reloading, the address bar, finding, tabs and windows. Alt
    /// takes the place of Ctrl in those.
    pub(super) const fn in_a_browser(self) -> Self {
        use Key::{F, F5, L, M, N, Num5, PageDown, PageUp, Q, R, T, Tab, W};
        match self {
            Self::Key(_, F5) => Self::Key(Modifiers::NONE, M),
            Self::Key(held, Tab) if held.ctrl => Self::None,
            Self::Key(held, key @ (R | L | F | T | W | N | Q | PageUp | PageDown | Num5))
                if held.command =>
            {
                Self::Key(Modifiers { command: false, alt: true, ..held }, key)
            }
            own => own,
        }
    }

    pub(super) fn name(self, context: &Context) -> Option<String> {
        match self {
            Self::None => None,
            Self::Symbol(symbol) => Some(symbol.to_owned()),
            Self::Key(modifiers, key) => {
                let name = context.format_shortcut(&KeyboardShortcut::new(modifiers, key));
                Some(
                    name.replace("Escape", "Esc")
                        .replace("OpenBracket", "[")
                        .replace("CloseBracket", "]"),
                )
            }
        }
    }
}
