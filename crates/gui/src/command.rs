//! Everything that a user can ask for. [`Session::apply`](crate::Session::apply) carries it out.

use std::path::{Path, PathBuf};

use gridgame_core::{Count, Edges, PasteMode, Rect, Transform};
use gridgame_formats::{AutomatonSpec, Format};

use crate::camera::{Cell, Pixel};
use crate::figure::Figure;
use crate::prompt::{Dialog, Notice};
use crate::speed::Speed;
use crate::store::Appearance;
use crate::symmetry::Symmetry;

/// One wish of the user's, free of how it was put.
#[derive(Clone, Debug)]
pub enum Command {
    /// Play on at the chosen speed.
    Run,
    /// Stop the run.
    Pause,
    /// Stop the run and any other work.
    Stop,
    /// Play so many turns.
    Step(Count),
    /// Go one turn back or, at the start, offer to look for a parent.
    StepBack,
    /// Look for cells that become the present ones in a turn, and make them the start.
    FindParent {
        /// Whether they must be as few as can be.
        wants_fewest: bool,
    },
    /// Go back to the start, and forget changes that were made after it.
    Reset,
    /// Go to a turn.
    GoTo(Count),
    /// Go to a turn, as part of a gesture.
    Scrub(Count),
    /// Set the turn that the puzzle asks for.
    SetK(Count),
    /// Change the speed.
    SetSpeed(Speed),
    /// Let a run show only every so many turns.
    SetStep(Count),

    /// Change the rule and, if it has a suffix, the size and edges.
    SetRule(AutomatonSpec),
    /// The same for a rule as it was typed, which may be the name of a rule file.
    LookUpRule(String),
    /// Stop looking for rule files in the folder that was chosen.
    ForgetRuleFolder,
    /// Change the size or the edges.
    Reshape(Shape),
    /// Set the cells along a path, as part of a gesture.
    Draw {
        /// Cells that are joined by straight lines.
        path: Vec<Cell>,
        /// What the cells become.
        state: u8,
    },
    /// Put the cells of a figure between two cells into a state.
    DrawFigure(Figure, [Cell; 2], u8),
    /// Put a cell into a state, and all that it is joined to by cells like it.
    Flood(Cell, u8),
    /// End a gesture, all of which is one step for Undo.
    EndGesture,
    /// Select a rectangle, or nothing.
    Select(Option<Rect>),
    /// Select the whole grid or pattern.
    SelectAll,
    /// Shrink the selection to its live cells, and then fit it in the view if that is `true`.
    Shrink(bool),
    /// Drag the selection's cells until their top-left one is here, as part of a gesture.
    MoveSelection(Cell),
    /// Move the floating cells, or else the selection's, by so many cells.
    Nudge(Cell),
    /// Play the floating cells alone, or else the selection's.
    Advance(Count),
    /// Play all cells but the selection's.
    AdvanceOutside(Count),
    /// Put the selection, or else everything, on the clipboard.
    Copy,
    /// The same, in a format of choice.
    CopyAs(Format),
    /// The same for everything, whatever is selected.
    CopyAnswer(Format),
    /// Copy the selection, and clear it.
    Cut,
    /// Put the selected cells in state 0.
    Clear,
    /// Do that to all cells but the selected ones.
    ClearOutside,
    /// Fill the selection, or else the grid, at random.
    Fill(Soup),
    /// Turn or mirror the floating cells, or else the selection.
    Transform(Transform),
    /// Let cells float over the world. A puzzle, and whatever needs another grid, is opened.
    Paste(Source),
    /// The same, but put them down at once where they came from.
    PasteInPlace(Source),
    /// Bring the middle of the floating cells to this cell.
    MoveFloating(Cell),
    /// Take the floating cells one phase back.
    Rewind,
    /// Put the floating cells down.
    PutDown,
    /// Put them down, and let them float on.
    PutDownCopy,
    /// Keep the selection as a stamp of this name.
    SaveStamp(String),
    /// Delete the stamp that has this file.
    DeleteStamp(PathBuf),
    /// Drop the floating cells, or else the selection.
    Cancel,
    /// Take back the last step.
    Undo,
    /// Take back the last Undo.
    Redo,

    /// Show new work, in a new tab unless the present one was only looked at.
    Open(Source),
    /// Bring back the tabs that an earlier session left.
    Restore,
    /// Add a tab with an empty world.
    NewTab,
    /// Bring the tab with this index to the front.
    ShowTab(usize),
    /// Close the tab with this index, after asking if it is not saved.
    CloseTab(usize),
    /// Save to the file that the work came from, or ask for one.
    Save,
    /// Save to that file, whatever is lost by it.
    Overwrite,
    /// Ask for a file.
    Choose(Purpose),
    /// Use a file that has been chosen.
    UseFile(Purpose, PathBuf),
    /// Ask for the clipboard's text.
    ReadClipboard(ClipboardUse),
    /// Make a link to the turn on the screen, and offer it.
    Share,
    /// Choose the address that links begin with.
    SetSite(String),
    /// Put a text on the clipboard, and say that this, such as "the link", was copied.
    CopyText(&'static str, String),
    /// End the session, after asking about each tab that is not saved.
    Quit,
    /// Open a dialog.
    Show(Dialog),
    /// Agree to lose what the dialog asks about.
    Discard,
    /// Close the dialog, and drop what waited for it.
    Dismiss,
    /// Tell the user something, or withdraw it.
    Notify(Option<Notice>),

    /// Tell the camera about its screen.
    Resize {
        /// In pixels.
        size: [f64; 2],
        /// The screen's density.
        pixels_per_point: f64,
    },
    /// Drag the plane by so many pixels.
    Pan([f64; 2]),
    /// Magnify by two to this power, about a pixel.
    Zoom(f64, Pixel),
    /// Show the whole grid or pattern.
    Fit,
    /// Show the selection.
    FitSelection,
    /// Turn the side panel to a page.
    ShowPage(Page),
    /// Choose what the pointer does.
    SetTool(Tool),
    /// Choose whether rectangles and ellipses are filled.
    FillFigures(bool),
    /// Choose the symmetry of drawing.
    SetSymmetry(Symmetry),
    /// Choose how a paste combines with the cells under it.
    SetPasteMode(PasteMode),
    /// Choose the state to draw, and the tool for that.
    SetPen(u8),
    /// Change what is shown, and how.
    SetAppearance(Appearance),

    /// Start a study of the present turn, or close the one that is shown.
    Study(Option<Question>),
}

/// A size and edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Width and height. Without them a grid keeps its own, and a pattern gets its bounding box.
    pub size: Option<(usize, usize)>,
    /// What lies beyond the border.
    pub edges: Edges,
}

/// A random fill. One seed always gives one picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    /// The share of cells that are filled, from 0 to 1.
    pub density: f64,
    /// What they become. Without it, each gets any state but 0.
    pub state: Option<u8>,
    /// The seed.
    pub seed: u64,
}

/// Where cells come from.
#[derive(Clone, Debug)]
pub enum Source {
    /// An empty world, with its rule as it was typed.
    New(Shape, String),
    /// A file in any format.
    File(PathBuf),
    /// The same from a list in the side panel, where it can be found again.
    Listed(PathBuf),
    /// The pattern with this name in a zip.
    Member(PathBuf, String),
    /// Text in any format.
    Text(String),
    /// A link, with or without its address.
    Link(String),
    /// The built-in example with this index.
    Example(usize),
    /// The built-in pattern with this name.
    Pattern(&'static str),
}

impl Source {
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Listed(path) | Self::Member(path, _) => Some(path),
            _ => None,
        }
    }
}

/// What the side panel shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Page {
    /// The rules, the turns and the grid.
    #[default]
    Game,
    /// The tools and the stamps.
    Build,
    /// The built-in patterns.
    Patterns,
    /// The patterns in a folder.
    Folder,
    /// The built-in examples, each held to its expected grid.
    Examples,
}

/// What a file is wanted for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To open it.
    Open,
    /// To save the work in.
    Save,
    /// To look for rule files in. It is a folder.
    RuleFolder,
    /// To list its patterns. It is a folder.
    Browse,
    /// For a picture of this turn.
    Png,
    /// For an animation from this turn on.
    Gif {
        /// How many turns it shows.
        turns: Count,
        /// How fast it plays.
        frames_per_second: u32,
    },
}

impl Purpose {
    /// The title of the dialog that asks for the file.
    pub(crate) fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::Save => "Save as",
            Self::RuleFolder => "Rule folder",
            Self::Browse => "Browse a folder",
            Self::Png => "Export PNG",
            Self::Gif { .. } => "Export GIF",
        }
    }
}

/// What the clipboard's text is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClipboardUse {
    /// [`Command::Paste`].
    Paste,
    /// [`Command::PasteInPlace`].
    PasteInPlace,
    /// [`Command::Open`].
    Open,
}

/// What the pointer does on the canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Draws, or erases if the stroke begins on a cell that has the pen's state already.
    #[default]
    Draw,
    /// Erases.
    Erase,
    /// Draws a figure.
    Figure(Figure),
    /// Fills an enclosed area.
    Flood,
    /// Selects a rectangle, and drags its cells.
    Select,
    /// Drags the view.
    Pan,
    /// Takes the state of a cell to draw with.
    Pick,
}

/// What a study asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// What becomes of these cells, within so many turns?
    Identify(u64),
    /// What does each of the 512 rule lists make of them in so many turns?
    Atlas(u64),
    /// And each rule that is one transition from their own?
    Variations(u64),
}
