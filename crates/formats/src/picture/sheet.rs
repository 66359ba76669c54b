//! The outcomes of a survey, side by side.

use std::fmt;
use std::io::Write;

use gridgame_core::study::{Kind, Outcome};
use gridgame_core::{Edges, Grid, World};

use super::PictureError;
use super::thumbnails::{LETTERS, Thumbnails};
use super::view::View;

/// A PNG with a thumbnail of each final grid, labelled with its rule and what became of it.
///
/// ```
/// use std::ops::ControlFlow::Continue;
/// use gridgame_core::study::{Shard, Survey};
/// use gridgame_core::{Edges, Grid, Rule, World};
/// use gridgame_formats::picture::ContactSheet;
///
/// let soup = Grid::random(32, 32, 0.5, 1)?;
/// let world = World::new(soup.clone(), Rule::LIFE, Edges::Wrap)?;
/// let shard = Shard::new(1, 32).unwrap();
/// let survey = Survey::new(&world, 100)?.with_shard(shard).with_grids(true);
///
/// let mut sheet = ContactSheet::new(&soup, survey.rule_count())?;
/// survey.run(|outcome| Continue(sheet.add(&outcome).unwrap()), |_| Continue(()))?;
/// sheet.write_png(std::io::sink())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ContactSheet {
    view: View,
    thumbnails: Thumbnails,
    capacity: usize,
}

impl ContactSheet {
    /// An empty sheet with room for `capacity` grids of the size of `start`.
    pub fn new(start: &Grid, capacity: usize) -> Result<Self, PictureError> {
        let view = View::new(&start.rect().into(), &Thumbnails::style())?;
        Ok(Self { view, thumbnails: Thumbnails::new(capacity, view.height)?, capacity })
    }

    /// Draws an outcome in the next free place, in reading order. One without a grid gets only its
    /// label.
    ///
    /// # Panics
    /// If the sheet is full.
    pub fn add(&mut self, outcome: &Outcome) -> Result<(), PictureError> {
        assert!(self.thumbnails.filled < self.capacity, "the contact sheet is full");
        let picture = outcome.grid.clone().map(|grid| {
            let world = World::new(grid, outcome.rule, Edges::Dead);
            (self.view, world.expect("dead edges suit any grid").into())
        });
        self.thumbnails.add(picture, [&outcome.rule.to_string(), &caption(outcome)], outcome.kind)
    }

    /// Writes the sheet as it stands.
    pub fn write_png(&self, out: impl Write) -> Result<(), PictureError> {
        self.thumbnails.write_png(out)
    }
}

fn caption(outcome: &Outcome) -> String {
    let Some(cycle) = outcome.cycle else {
        return "unsettled".to_owned();
    };
    let (turn, period) = (cycle.settles_at, cycle.period);
    match outcome.kind {
        Kind::Dies => format!("dies at {turn}"),
        Kind::Still => format!("still from {turn}"),
        _ => Some(format!("period {period} from {turn}"))
            .filter(|text| text.len() <= LETTERS)
            .unwrap_or_else(|| format!("period {period}")),
    }
}

impl fmt::Debug for ContactSheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ContactSheet")
            .field("capacity", &self.capacity)
            .field("filled", &self.thumbnails.filled)
            .finish_non_exhaustive()
    }
}
