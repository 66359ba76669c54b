//! What the session has to say: to the user, and to the desktop or the page.

use std::path::PathBuf;

use crate::command::{ClipboardUse, Purpose};

/// Something that holds the window until it is answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dialog {
    /// The list of keys.
    Keys,
    /// What this program is.
    About,
    /// The size and edges of a new world.
    New,
    /// The turn to go to.
    GoTo,
    /// The turns from one frame of a run to the next.
    Step,
    /// Whether to look for a parent of the start.
    Parent,
    /// The name of a new stamp.
    Stamp,
    /// The density and seed of a random fill.
    Fill,
    /// The length and speed of an animation.
    Gif,
    /// A path to type, where the system has no file dialog.
    Path(Purpose),
    /// The system's file dialog is open, and the work must stay as it is.
    Choosing(Purpose),
    /// Whether to save the work before it goes.
    Unsaved,
    /// Whether to save to the work's file, although this would be lost.
    Replace(Vec<String>),
    /// Whether to bring back the tabs with these names from an earlier session.
    Recover(Vec<String>),
    /// Which pattern to open, of those with these names in a zip.
    Members(PathBuf, Vec<String>),
    /// The folder in which rule files are looked for.
    RuleFolder,
    /// A link, from its `#` on.
    Share(String),
    /// What went wrong.
    Error {
        /// What could not be done.
        title: String,
        /// Why, with the place if there is one.
        report: String,
        /// Whether another rule folder might help.
        lacks_rule: bool,
    },
}

/// A line for the user that needs no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Something that happened.
    Info(String),
    /// Something that could not be done, or was lost on the way.
    Warning(String),
}

/// What the session needs from the desktop or the page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Put this on the clipboard.
    WriteClipboard(String),
    /// Fetch the clipboard's text.
    ReadClipboard(ClipboardUse),
    /// Ask for a file, and answer with [`UseFile`](crate::Command::UseFile) or [`Dismiss`](crate::Command::Dismiss).
    ChooseFile(Purpose),
    /// Put this link in the address bar, if there is one.
    ShowLink(String),
    /// Close the window.
    Close,
}
