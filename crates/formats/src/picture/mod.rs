//! Pictures of a world or a universe: PNG and SVG of one turn, a looping GIF of a run, and contact
//! sheets of a survey and a census.
//!
//! ```
//! use gridgame_core::{Edges, Rule, World};
//! use gridgame_formats::picture::{Style, write_png};
//!
//! let world = World::new(".#./..#/###".parse()?, Rule::LIFE, Edges::Open)?;
//! let mut style = Style::default();
//! style.cell_size = Some(16);
//! style.alive = "#fc3".parse()?;
//!
//! let mut png = Vec::new();
//! write_png(&world, &style, &mut png)?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animation;
mod census;
mod colour;
mod font;
mod palette;
mod raster;
mod sheet;
mod states;
mod svg;
mod thumbnails;
mod view;

use std::collections::BTreeMap;
use std::io::{self, Write};

use gridgame_core::limits::default_memory_budget;
use gridgame_core::{AdvanceError, Automaton, Count, Rect, TooLarge, Universe, World};

pub use animation::{Animation, AnimationProgress, write_gif, write_universe_gif};
pub use census::{MAX_CENSUS_OBJECTS, write_census_png};
pub use colour::{Colour, ParseColourError};
pub use sheet::ContactSheet;
pub use states::state_colours;
pub use svg::{write_svg, write_universe_svg};

use palette::Palette;
use view::View;

/// The longest side of a picture, in pixels.
pub const MAX_SIDE: u64 = 65_535;

/// The most pixels in a picture: 8192 by 8192.
pub const MAX_PIXELS: u64 = 1 << 26;

/// The most frames in an animation.
pub const MAX_FRAMES: u64 = 10_000;

/// How cells are drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// The side of a cell in pixels, at least one. `None` makes the picture fit within
    /// [`fit`](Self::fit).
    pub cell_size: Option<u32>,
    /// The longest side in pixels, if there is no cell size. Where cells do not get a pixel each, a
    /// pixel is shaded by how many of its cells are alive.
    pub fit: u32,
    /// The colour of live cells, unless the rule has its own. See [`state_colours`].
    pub alive: Colour,
    /// The colour of dead cells.
    pub dead: Colour,
    /// Colours for single states, which are used as they are, whatever the rule's own.
    pub state_colours: BTreeMap<u8, Colour>,
    /// Whether lines part the cells, which needs three pixels a cell. `None` draws them from eight.
    pub grid_lines: Option<bool>,
    /// The cells to show. `None` shows a whole bounded grid, or all life on the open plane with a
    /// margin.
    pub viewport: Option<Rect>,
    /// The title of an SVG. It may be any text, and is never taken for markup.
    pub title: Option<String>,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            cell_size: None,
            fit: 1024,
            alive: Colour([0x7c, 0xe3, 0xb6]),
            dead: Colour([0x11, 0x16, 0x20]),
            state_colours: BTreeMap::new(),
            grid_lines: None,
            viewport: None,
            title: None,
        }
    }
}

impl Style {
    /// With the [`state_colours`](Self::state_colours) of 0 and 1 for [`dead`](Self::dead) and
    /// [`alive`](Self::alive). Failing that, `dead` is the rule's own.
    #[must_use]
    pub fn with_base_colours(self, automaton: &Automaton) -> Self {
        let given = |state| self.state_colours.get(&state).copied();
        let dead = given(0).or(automaton.colour(0).map(Colour)).unwrap_or(self.dead);
        Self { alive: given(1).unwrap_or(self.alive), dead, ..self }
    }

    /// The width and height in pixels of a picture of the world's present turn.
    pub fn picture_size(&self, world: &World) -> Result<(usize, usize), PictureError> {
        self.universe_picture_size(&world.clone().into())
    }

    /// The same for a universe.
    pub fn universe_picture_size(
        &self,
        universe: &Universe,
    ) -> Result<(usize, usize), PictureError> {
        View::of(universe, self).map(|view| (view.width, view.height))
    }
}

/// Writes the world's present turn as a PNG.
pub fn write_png(world: &World, style: &Style, out: impl Write) -> Result<(), PictureError> {
    write_universe_png(&world.clone().into(), style, out)
}

/// Like [`write_png`], with each state in [its colour](state_colours).
pub fn write_universe_png(
    universe: &Universe,
    style: &Style,
    out: impl Write,
) -> Result<(), PictureError> {
    let (view, palette) = (View::of(universe, style)?, Palette::new(&universe.automaton(), style));
    check_memory((view.width, view.height), 2)?;
    view.paint(&view.inks(universe, &palette)?).write_png(&palette, out)
}

/// Why a picture was not written. Sizes are checked before anything is drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// It is beyond [`MAX_SIDE`] or [`MAX_PIXELS`].
    #[error(
        "a picture of {width}x{height} pixels is too large: the limits are {MAX_SIDE} a side and \
         {MAX_PIXELS} in all"
    )]
    Size {
        /// The width that it would have.
        width: Count,
        /// The height that it would have.
        height: Count,
    },
    /// It has more than [`MAX_FRAMES`].
    #[error("an animation of {frames} frames is too long: the limit is {MAX_FRAMES}")]
    Frames {
        /// The frames that it would have.
        frames: Count,
    },
    /// The run was stopped, or the cells are beyond a limit.
    #[error(transparent)]
    Advance(#[from] AdvanceError),
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It does not fit the memory budget.
    #[error("a picture of {width}x{height} pixels is too large for the memory limit of {} MiB", budget >> 20)]
    #[non_exhaustive]
    Memory {
        /// The width that it would have.
        width: usize,
        /// The height that it would have.
        height: usize,
        /// The bytes that are allowed.
        budget: u64,
    },
}

impl From<TooLarge> for PictureError {
    fn from(error: TooLarge) -> Self {
        Self::Advance(error.into())
    }
}

/// The sides, if a picture may have them.
fn check_size(width: Count, height: Count) -> Result<(usize, usize), PictureError> {
    if width > MAX_SIDE || height > MAX_SIDE || &width * &height > MAX_PIXELS {
        return Err(PictureError::Size { width, height });
    }
    check_memory((width.to_f64() as usize, height.to_f64() as usize), 1)
}

/// The sides, if that many `copies` of the picture, at a byte a pixel, fit the memory budget.
fn check_memory(
    (width, height): (usize, usize),
    copies: u64,
) -> Result<(usize, usize), PictureError> {
    let budget = default_memory_budget();
    if copies * width as u64 * height as u64 > budget {
        return Err(PictureError::Memory { width, height, budget });
    }
    Ok((width, height))
}
