//! The order in which commands and work under way take turns.

use crate::command::{Command, Purpose};

/// What a command has to wait for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    /// It does not touch the work.
    Never,
    /// It needs the result of an edit or a file that a worker is busy with.
    ForJobs,
    /// It also means the cells on the screen, which a jump in time is about to replace.
    ForFirstFrame,
}

impl Wait {
    #[rustfmt::skip]
    pub(super) fn of(command: &Command) -> Self {
        use Command::*;
        match command {
            Stop | SetSpeed(_) | ReadClipboard(_) | Show(_) | Dismiss | Notify(_) => Self::Never,
            SetSite(_) | CopyText(..) => Self::Never,
            Resize { .. } | Pan(_) | Zoom(..) | ShowPage(_) | SetAppearance(_) => Self::Never,
            Run | Pause | Step(_) | StepBack | Reset | GoTo(_) | Scrub(_) | SetK(_) | SetStep(_)
            | EndGesture | Select(_) | MoveFloating(_) | Rewind | Cancel | Undo | Redo | Open(_)
            | Restore | NewTab | ShowTab(_) | CloseTab(_) | Choose(_) | Quit | Discard | Fit
            | FitSelection | SetTool(_) | SetPen(_) | FillFigures(_) | SetSymmetry(_)
            | SetPasteMode(_) | ForgetRuleFolder | DeleteStamp(_) | Paste(_) => Self::ForJobs,
            SetRule(_) | LookUpRule(_) | Reshape(_) | Draw { .. } | DrawFigure(..) | Flood(..)
            | SelectAll | Shrink(_) | MoveSelection(_) | Nudge(_) | Advance(_) | AdvanceOutside(_)
            | Copy | CopyAs(_) | CopyAnswer(_) | Cut | Clear | ClearOutside | Fill(_)
            | Transform(_) | PasteInPlace(_) | PutDown | PutDownCopy | SaveStamp(_) | Save
            | Overwrite | UseFile(..) | Share | Study(_) | FindParent { .. } => Self::ForFirstFrame,
        }
    }
}

/// Whether `next` leaves nothing of `last`, which then need not be carried out.
pub(super) fn supersedes(next: &Command, last: &Command) -> bool {
    use Command::{MoveFloating, MoveSelection};
    matches!(
        (next, last),
        (MoveFloating(_), MoveFloating(_)) | (MoveSelection(_), MoveSelection(_))
    )
}

/// Whether it may be carried out while the user is asked about saving.
pub(super) fn is_answer(command: &Command) -> bool {
    use Command::{Choose, Discard, Overwrite, Quit, Save, UseFile};
    Wait::of(command) == Wait::Never
        || matches!(
            command,
            Save | Overwrite | Discard | Choose(_) | UseFile(Purpose::Save, _) | Quit
        )
}
