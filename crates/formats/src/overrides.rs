//! Putting a document under another rule, other edges or another size.

use gridgame_core::{Cells, Edges, Grid, Rect, World};

use crate::document::{BOUNDED_B0, bounded_b0_note};
use crate::error::{Error, Result};
use crate::rule_spec::normalised;
use crate::{Document, Format, RuleSpec};

/// What a user asks for in place of what a file says. See [`Document::with`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overrides {
    /// Another rule. A suffix on it stands for `edges` and `size`, and must agree with them.
    pub rule: Option<RuleSpec>,
    /// Other edges.
    pub edges: Option<Edges>,
    /// The width and height of a grid to centre the cells in.
    pub size: Option<(usize, usize)>,
}

impl Overrides {
    fn edges(&self) -> Result<Option<Edges>> {
        self.agreed("edges", self.edges, RuleSpec::edges)
    }

    fn size(&self) -> Result<Option<(usize, usize)>> {
        self.agreed("size", self.size, RuleSpec::size)
    }

    fn agreed<T: PartialEq>(
        &self,
        what: &str,
        asked: Option<T>,
        in_suffix: fn(&RuleSpec) -> Option<T>,
    ) -> Result<Option<T>> {
        match (asked, self.rule.as_ref().and_then(in_suffix)) {
            (Some(asked), Some(in_suffix)) if asked != in_suffix => {
                Err(Error::input(format!("the rule's suffix contradicts the {what} given with it"))
                    .with_hint(
                        "a suffix gives both the edges and the size: leave out one or the other",
                    ))
            }
            (asked, in_suffix) => Ok(asked.or(in_suffix)),
        }
    }
}

impl Document {
    /// A random soup of the size that `overrides` must give. See [`Grid::random`].
    pub fn random(density: f64, seed: u64, overrides: &Overrides) -> Result<Self, Error> {
        let (width, height) = overrides.size()?.ok_or_else(|| {
            Error::input("a random grid needs a size").with_hint("give one, such as 64x64")
        })?;
        let grid = Grid::random(width, height, density, seed)?;
        let edges = overrides.edges()?.unwrap_or(Edges::Dead);
        let mut soup = Self::of_grid(grid, edges, Format::Text)?;
        if let Some(spec) = overrides.rule {
            soup.set_rule(spec.rule());
        }
        Ok(soup)
    }

    /// The document with `overrides` in place of what its file says.
    ///
    /// | Given | Result |
    /// |---|---|
    /// | a rule without a suffix | the edges stay |
    /// | a size | the cells are centred, with an odd margin's extra cell right or below |
    /// | a size, but no edges | the file's edges if they are bounded, else dead ones |
    /// | bounded edges for an open pattern, but no size | its header's size, else its bounding box |
    /// | open edges for a bounded grid | the grid is laid on the plane at (0, 0) |
    ///
    /// Live cells that do not fit are an error.
    pub fn with(mut self, overrides: &Overrides) -> Result<Self, Error> {
        let (rule, edges) = (self.rule(), self.edges());
        let size = overrides.size()?;
        let new_edges = overrides.edges()?.unwrap_or(match edges {
            Edges::Open if size.is_some() => Edges::Dead,
            own => own,
        });
        if size.is_some() && !new_edges.is_bounded() {
            return Err(Error::input("a size has no effect on the open plane")
                .with_hint("leave out the size, or choose `dead` or `wrap` edges"));
        }
        let own_size = self.world.grid().map(|grid| (grid.width(), grid.height()));
        let reshapes = new_edges != edges || size.is_some() && size != own_size;
        if reshapes {
            self.reshape(new_edges, size)?;
        }
        if let Some(spec) = overrides.rule {
            self.set_rule(spec.rule());
        }
        let changes_answer = reshapes || rule.is_some() && rule != self.rule();
        if changes_answer {
            self.details.expected = None;
        }
        self.notes.retain(|note| note != BOUNDED_B0);
        self.notes.extend(bounded_b0_note(&self.world, self.format));
        Ok(self)
    }

    fn reshape(&mut self, edges: Edges, size: Option<(usize, usize)>) -> Result<()> {
        let live = match self.cells() {
            Cells::Bounded(grid) => grid.bounds().unwrap_or_default(),
            Cells::Open(pattern) => pattern.bounding_rect()?,
        };
        let claimed = self.world.grid().map(Grid::rect).or(self.frame);
        let whole = claimed.map_or(live, |claimed| claimed.union(live));
        let grid = match size {
            None => {
                if claimed.is_some_and(|claimed| claimed != whole) {
                    self.notes.push(format!(
                        "the cells overflow the size in the header, so the grid is {}x{}",
                        whole.width, whole.height
                    ));
                }
                self.world.read(whole)?
            }
            Some(size) => self.centred(whole, live, size)?,
        };
        self.frame = Some(grid.rect()).filter(|_| !edges.is_bounded());
        let edges = normalised(edges, (grid.width(), grid.height()));
        let mut world = World::new(grid, self.world.rule(), edges)?;
        world.set_turn(self.world.turn());
        self.world = world;
        Ok(())
    }

    /// A grid with `whole` in its middle or, if that is too large, with just the `live` part.
    fn centred(&mut self, whole: Rect, live: Rect, size: (usize, usize)) -> Result<Grid> {
        let (width, height) = (size.0 as u64, size.1 as u64);
        let fits = |rect: Rect| rect.width <= width && rect.height <= height;
        if !fits(live) {
            return Err(Error::input(format!(
                "the live cells span {}x{}, and do not fit a grid of {width}x{height}",
                live.width, live.height
            ))
            .with_hint("choose a larger size; live cells are never cut off"));
        }
        if !fits(whole) {
            self.notes.push(format!(
                "the input is {}x{}: its dead margins were cut to fit {width}x{height}",
                whole.width, whole.height
            ));
        }
        let kept = if fits(whole) { whole } else { live };
        let mut grid = Grid::new(size.0, size.1)?;
        let (x, y) = ((width - kept.width) / 2, (height - kept.height) / 2);
        grid.paste(x as i64, y as i64, &self.world.read(kept)?);
        Ok(grid)
    }
}
